//! Alpha-beta with a null window. Each probe asks whether the seat on turn can reach a target, and
//! returns a bound: a lower one that is at least the target, or an upper one that is below it.

use super::budget::{Budget, Timed};
use super::graph::{Gift, Graph};
use super::shape::Shapes;
use super::table::Table;
use super::{endgame, playouts};
use rand::prelude::*;

/// As a depth: to the end of the game, so that every bound is proven.
pub const WHOLE: u8 = u8::MAX;

pub struct Search {
    table: Table<Known>,
    shapes: Shapes,
    /// Lists that no call is using, so that a search allocates next to nothing.
    spare: Vec<Vec<Child>>,
    /// For the playouts that value the horizon.
    pub rng: SmallRng,
}

/// A graph's value lies between these two, by a search of this depth.
#[derive(Clone, Copy, Default)]
struct Known {
    lower: i16,
    upper: i16,
    depth: u8,
}

/// What opening a link leads to.
#[derive(Default)]
struct Child {
    gift: Gift,
    rest: Graph,
    coins: i16,
    key: u64,
    /// Those that give away the least are tried first, and of those the simplest, whose proof is shortest.
    order: (i16, usize),
}

/// How far the value of a graph has been narrowed down.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// In the order that they are tried. The first gains at least `lower`.
    pub links: Vec<usize>,
    /// The link that was being tried last. Refuting one is quicker than proving it, so it is likely good.
    pub unrefuted: usize,
    pub lower: i16,
    pub upper: i16,
}

impl Bounds {
    /// With nothing known. The links are tried in this order.
    pub fn new(graph: &Graph, links: Vec<usize>) -> Self {
        let coins = endgame::coins_in(graph);
        Self { unrefuted: links.first().copied().unwrap_or(0), links, lower: -coins, upper: coins }
    }

    pub const fn have_met(&self) -> bool {
        self.lower >= self.upper
    }
}

impl Search {
    pub fn new(seed: u64) -> Self {
        Self {
            table: Table::default(),
            shapes: Shapes::default(),
            spare: Vec::new(),
            rng: SmallRng::seed_from_u64(seed),
        }
    }

    /// Narrows the bounds until they meet. It first asks whether `aim` can be reached, and steps on from there.
    pub fn narrow(
        &mut self,
        graph: &Graph,
        bounds: &mut Bounds,
        aim: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<()> {
        let coins = endgame::coins_in(graph);
        let mut target = aim + ((aim + coins) & 1);
        while !bounds.have_met() {
            let is_reached = self.ask(
                graph,
                bounds,
                target.clamp(bounds.lower + 2, bounds.upper),
                depth,
                budget,
            )?;
            target = if is_reached { bounds.lower + 2 } else { bounds.upper };
        }
        Ok(())
    }

    /// Narrows the bounds from both ends, where proofs are cheapest.
    pub fn close_in(
        &mut self,
        graph: &Graph,
        bounds: &mut Bounds,
        budget: Budget<'_>,
    ) -> Timed<()> {
        while !bounds.have_met() {
            let target = if -bounds.lower > bounds.upper { bounds.lower + 2 } else { bounds.upper };
            self.ask(graph, bounds, target, WHOLE, budget)?;
        }
        Ok(())
    }

    /// Whether `target` can be reached. The answer moves one of the bounds.
    fn ask(
        &mut self,
        graph: &Graph,
        bounds: &mut Bounds,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<bool> {
        let mut best = -endgame::coins_in(graph);
        for (tried, link) in bounds.links.clone().into_iter().enumerate() {
            bounds.unrefuted = link;
            best = best.max(self.probe_link(graph, link, target, depth, budget)?);
            if best >= target {
                bounds.links[..=tried].rotate_right(1);
                bounds.lower = best;
                return Ok(true);
            }
        }
        bounds.upper = best;
        Ok(false)
    }

    /// A bound on what opening a link gains.
    pub fn probe_link(
        &mut self,
        graph: &Graph,
        link: usize,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<i16> {
        let (mut child, coins) = (Child::default(), endgame::coins_in(graph));
        if let Some(most) = most_for_long_link(graph, link, coins).filter(|most| *most < target) {
            return Ok(most);
        }
        self.open(graph, link, coins, &mut child);
        self.probe_child(&child, target, depth, budget)
    }

    fn open(&mut self, graph: &Graph, link: usize, coins: i16, child: &mut Child) {
        child.rest.links.clone_from(&graph.links);
        child.rest.end_count = graph.end_count;
        child.gift = child.rest.open(link);
        child.coins = coins - child.gift.coins;
        child.key = self.shapes.key(&child.rest.links, graph.end_count, 0);
    }

    /// A bound on the margin of whoever has opened the link.
    fn probe_child(
        &mut self,
        child: &Child,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<i16> {
        let (gift, depth) = (child.gift, one_less(depth));
        let Some(back) = gift.declinable else {
            return Ok(-gift.coins - self.probe(child, 1 - target - gift.coins, depth, budget)?);
        };
        let if_declined = 2 * back - gift.coins
            + self.probe(child, target + gift.coins - 2 * back, depth, budget)?;
        if if_declined < target {
            return Ok(if_declined);
        }
        Ok(if_declined
            .min(-gift.coins - self.probe(child, 1 - target - gift.coins, depth, budget)?))
    }

    fn recall(&self, node: &Child, depth: u8) -> Known {
        self.table.get(node.key).filter(|it| it.depth >= depth).unwrap_or(Known {
            lower: -node.coins,
            upper: node.coins,
            depth,
        })
    }

    /// A bound on the margin of whoever moves in `node.rest`.
    fn probe(&mut self, node: &Child, target: i16, depth: u8, budget: Budget<'_>) -> Timed<i16> {
        let (graph, mut known) = (&node.rest, self.recall(node, depth));
        // A margin is odd or even as the number of coins is.
        let target = target + ((target + node.coins) & 1);
        if known.lower >= target || known.upper < target {
            return Ok(if known.lower >= target { known.lower } else { known.upper });
        }
        if graph.is_simple() {
            let value = endgame::simple_value(&graph.links);
            self.table.put(node.key, 1, Known { lower: value, upper: value, depth: WHOLE });
            return Ok(value);
        }
        if let Some(ceiling) = endgame::ceiling(graph).filter(|ceiling| *ceiling < target) {
            return Ok(ceiling);
        }
        budget.check()?;
        if depth == 0 {
            return Ok(playouts::playout(graph.clone(), &mut self.rng));
        }
        let mut children = self.spare.pop().unwrap_or_default();
        // A safe move is nearly always the one that will do, so the others are not even looked at before.
        let mut bound = Ok(-node.coins);
        for are_safe in [true, false] {
            if let Ok(best) = bound
                && best < target
            {
                let links = graph
                    .distinct_links()
                    .filter(|link| (graph.links[*link].coins == 0) == are_safe);
                bound = self
                    .try_links(node, links, &mut children, target, depth, budget)
                    .map(|it| it.max(best));
            }
        }
        self.spare.push(children);
        let bound = bound?;
        *if bound >= target { &mut known.lower } else { &mut known.upper } = bound;
        // A guess must never get into an entry that holds proofs.
        if known.depth == depth {
            self.table.put(node.key, graph.links.len(), known);
        }
        Ok(bound)
    }

    /// Looks every child up before it searches any, since one is often known to be good enough.
    fn try_links(
        &mut self,
        node: &Child,
        links: impl Iterator<Item = usize>,
        children: &mut Vec<Child>,
        target: i16,
        depth: u8,
        budget: Budget<'_>,
    ) -> Timed<i16> {
        let graph = &node.rest;
        let (mut best, mut count) = (-node.coins, 0);
        children.resize_with(children.len().max(graph.links.len()), Child::default);
        for link in links {
            if let Some(most) =
                most_for_long_link(graph, link, node.coins).filter(|most| *most < target)
            {
                best = best.max(most);
                continue;
            }
            let child = &mut children[count];
            self.open(graph, link, node.coins, child);
            let Known { lower, upper, .. } = self.recall(child, one_less(depth));
            let (least, most) = child.gift.margins(lower, upper);
            if least >= target {
                return Ok(least);
            } else if most < target {
                best = best.max(most);
                continue;
            }
            child.order = (graph.links[link].cost(), child.rest.open_questions());
            count += 1;
        }
        let children = &mut children[..count];
        children.sort_unstable_by_key(|it| it.order);

        for child in children {
            best = best.max(self.probe_child(child, target, depth, budget)?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }
}

const fn one_less(depth: u8) -> u8 {
    if depth == WHOLE { WHOLE } else { depth - 1 }
}

/// The most that opening a long link gains: whoever may choose between taking and declining gets at
/// least the mean of the two.
fn most_for_long_link(graph: &Graph, link: usize, coins: i16) -> Option<i16> {
    let offered = graph.links[link].gift();
    offered.declinable.map(|back| back - offered.coins).map(|most| most - ((most + coins) & 1))
}
