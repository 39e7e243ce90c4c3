//! Alpha-beta with a null window. Each probe asks whether the seat on turn can reach a target, and
//! returns a bound: a lower one that is at least the target, or an upper one that is below it.

use super::budget::{Budget, Timed};
use super::graph::{Graph, Link};
use super::shape::Shape;
use super::table::{Table, TableEntry};
use super::{endgame, playouts};
use rand::prelude::*;

/// As a depth: to the end of the game, so that every bound is proven.
pub const WHOLE: u8 = u8::MAX;

pub struct Search {
    table: Table,
    /// For the playouts that value the horizon.
    pub rng: SmallRng,
}

/// How far the value of a graph has been narrowed down.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// A link that gains at least `lower`.
    pub link: usize,
    pub lower: i16,
    pub upper: i16,
}

impl Bounds {
    pub const fn have_met(self) -> bool {
        self.lower >= self.upper
    }
}

impl Search {
    pub fn new(seed: u64) -> Self {
        Self { table: Table::new(), rng: SmallRng::seed_from_u64(seed) }
    }

    /// Halves the range of the value until it is known or the time is up. The graph has a link.
    pub fn narrow(&mut self, graph: &Graph, depth: u8, budget: Budget<'_>) -> Bounds {
        let coins = endgame::coins_in(graph);
        let mut bounds = Bounds { link: 0, lower: -coins, upper: coins };
        let mut links = moves(graph, &Shape::of(graph), 0);
        // Among equals, the order decides which is played.
        links.shuffle(&mut self.rng);
        links.sort_by_key(|index| graph.links[*index].cost());
        while !bounds.have_met() {
            let target = bounds.lower + 2 * ((bounds.upper - bounds.lower) / 4 + 1);
            match self.first_to_reach(graph, &links, coins, target, depth, budget) {
                Ok((lower, Some(link))) => {
                    bounds = Bounds { link, lower, ..bounds };
                    links.sort_by_key(|index| *index != link);
                }
                Ok((upper, None)) => bounds.upper = upper,
                Err(_) => break,
            }
        }
        bounds
    }

    /// Whether opening a link is proven to gain at least `target`.
    pub fn reaches(
        &mut self,
        graph: &Graph,
        link: usize,
        target: i16,
        budget: Budget<'_>,
    ) -> Timed<bool> {
        Ok(self.probe_link(graph, link, endgame::coins_in(graph), target, WHOLE, budget)? >= target)
    }

    fn probe(
        &mut self,
        graph: &Graph,
        coins: i16,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<i16> {
        // A margin is odd or even as the number of coins is.
        let target = target + ((target + coins) & 1);
        if target > coins || target <= -coins {
            return Ok(if target > coins { coins } else { -coins });
        }
        if graph.is_simple() {
            return Ok(endgame::simple_value(&graph.links));
        }
        if let Some(ceiling) = endgame::ceiling(graph).filter(|ceiling| *ceiling < target) {
            return Ok(ceiling);
        }
        budget.check()?;
        if depth == 0 {
            return Ok(playouts::playout(graph.clone(), &mut self.rng));
        }

        let shape = Shape::of(graph);
        let known = self.table.get(shape.key);
        let mut entry = known.filter(|entry| entry.depth >= depth).unwrap_or(TableEntry {
            key: shape.key,
            lower: -coins,
            upper: coins,
            hint: known.map_or(0, |entry| entry.hint),
            depth,
            links: graph.links.len().try_into().unwrap_or(u8::MAX),
        });
        if entry.lower >= target || entry.upper < target {
            return Ok(if entry.lower >= target { entry.lower } else { entry.upper });
        }
        let links = moves(graph, &shape, entry.hint);
        let (bound, link) = self.first_to_reach(graph, &links, coins, target, depth, budget)?;
        match link {
            Some(link) => (entry.lower, entry.hint) = (bound, shape.name(graph.links[link]) as u16),
            None => entry.upper = bound,
        }
        // A guess must never get into an entry that holds proofs.
        if entry.depth == depth {
            self.table.put(entry);
        }
        Ok(bound)
    }

    /// A bound, and the first of `links` that reaches the target if one does.
    fn first_to_reach(
        &mut self,
        graph: &Graph,
        links: &[usize],
        coins: i16,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<(i16, Option<usize>)> {
        let mut best = -coins;
        for &link in links {
            best = best.max(self.probe_link(graph, link, coins, target, depth, budget)?);
            if best >= target {
                return Ok((best, Some(link)));
            }
        }
        Ok((best, None))
    }

    fn probe_link(
        &mut self,
        graph: &Graph,
        link: usize,
        coins: i16,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<i16> {
        // Whoever may choose between taking and declining gets at least the mean of the two.
        let offered = graph.links[link].gift();
        if let Some(most) =
            offered.declinable.map(|back| back - offered.coins).filter(|it| *it < target)
        {
            return Ok(most - ((most + coins) & 1));
        }
        let (rest, gift) = graph.without(link);
        let depth = if depth == WHOLE { WHOLE } else { depth - 1 };
        let mut probe_rest = |target| self.probe(&rest, coins - gift.coins, target, depth, budget);
        let Some(back) = gift.declinable else {
            return Ok(-gift.coins - probe_rest(1 - target - gift.coins)?);
        };
        let if_declined = 2 * back - gift.coins + probe_rest(target + gift.coins - 2 * back)?;
        if if_declined < target {
            return Ok(if_declined);
        }
        let if_taken = -gift.coins - probe_rest(1 - target - gift.coins)?;
        Ok(if_taken.min(if_declined))
    }
}

/// The links worth trying, likely ones first. Twins count once, and of the independent long chains,
/// or loops, the shortest is as good as any (Buzzard and Ciere).
fn moves(graph: &Graph, shape: &Shape, hint: u16) -> Vec<usize> {
    let sort = |link: Link| match link.is_independent() && !link.is_short() {
        true => u64::from(link.is_loop()),
        false => shape.name(link),
    };
    let mut links: Vec<(i16, u64, usize)> =
        graph.links.iter().enumerate().map(|(index, it)| (it.cost(), sort(*it), index)).collect();
    links.sort_unstable();
    links.dedup_by_key(|(_, sort, _)| *sort);
    let mut is_first = [true; 2];
    links.retain(|(_, sort, _)| is_first.get_mut(*sort as usize).is_none_or(std::mem::take));

    let mut links: Vec<usize> = links.into_iter().map(|(.., index)| index).collect();
    if let Some(hinted) = links.iter().position(|it| shape.name(graph.links[*it]) as u16 == hint) {
        links[..=hinted].rotate_right(1);
    }
    links
}
