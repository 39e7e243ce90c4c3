//! The fight for control: whoever must first open a long chain or a loop nearly always loses.
//!
//! That is the game of Nimstring, in which only short links are moves. A long link stays long, so
//! it parts the board into regions that cannot affect each other. Each region then has a nimber,
//! and the seat on turn loses if they cancel out. This sees much further than a search of the score.

use super::budget::{Budget, OutOfTime, Timed};
use super::graph::{End, FIRST_JOINT, GROUND, Graph, Groups, Link};
use super::shape::Shape;
use std::collections::HashMap;

/// A larger region is never solved in time. This also keeps every nimber below 64.
const MOST_LINKS: usize = 56;
/// About 20 MB.
const MOST_REGIONS: usize = 800_000;

/// For each region seen, a bit for each nimber that it may still have.
#[derive(Default)]
pub struct Control(HashMap<u64, u64>);

struct Region {
    graph: Graph,
    key: u64,
}

impl Control {
    /// The cheapest links that win control, or none if it is lost. Sacrifices are among them.
    pub fn winning_links(&mut self, graph: &Graph, budget: Budget<'_>) -> Timed<Vec<usize>> {
        if parts(graph).iter().any(|part| part.links.len() > MOST_LINKS) {
            return Err(OutOfTime);
        }
        let mut options: Vec<(usize, Vec<Region>)> = Vec::new();
        for index in graph.short_links() {
            budget.check()?;
            options.push((index, regions(&graph.without(index).0)));
        }
        options.sort_by_key(|(index, regions)| (graph.links[*index].coins, effort(regions)));

        let mut winners: Vec<usize> = Vec::new();
        for (index, regions) in options {
            if winners.first().is_some_and(|it| graph.links[*it].coins < graph.links[index].coins) {
                break;
            }
            // One winner is enough; others only give a choice.
            let budget = if winners.is_empty() { budget } else { budget.share(0.02) };
            match self.sum_is(&regions, 0, budget) {
                Ok(true) => winners.push(index),
                Ok(false) => {}
                Err(OutOfTime) if winners.is_empty() => return Err(OutOfTime),
                Err(OutOfTime) => break,
            }
        }
        Ok(winners)
    }

    /// The largest region needs only a yes or a no, which is far cheaper than its nimber.
    fn sum_is(&mut self, regions: &[Region], mut nimber: u8, budget: Budget<'_>) -> Timed<bool> {
        let Some((largest, others)) = regions.split_last() else { return Ok(nimber == 0) };
        for region in others {
            let mut own = 0;
            while !self.is(region, own, budget)? {
                own += 1;
            }
            nimber ^= own;
        }
        self.is(largest, nimber, budget)
    }

    /// A region has a nimber if it has no lesser one, and no move leads to that one.
    fn is(&mut self, region: &Region, nimber: u8, budget: Budget<'_>) -> Timed<bool> {
        if let Some(known) = self.recall(region, nimber) {
            return Ok(known);
        }
        budget.check()?;
        if self.0.len() > MOST_REGIONS {
            return Err(OutOfTime);
        }
        let found = !self.can_reach(region, nimber, budget)?;
        let possible = self.0.entry(region.key).or_insert(u64::MAX);
        *possible = if found { 1 << nimber } else { *possible & !(1 << nimber) };
        Ok(found)
    }

    fn can_reach(&mut self, region: &Region, nimber: u8, budget: Budget<'_>) -> Timed<bool> {
        let Region { graph, .. } = region;
        let mut options = Vec::new();
        for index in graph.short_links() {
            let regions = regions(&graph.without(index).0);
            match self.recall_sum(&regions, nimber) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => options.push(regions),
            }
        }
        options.sort_by_key(|regions| effort(regions));
        for regions in options {
            if self.sum_is(&regions, nimber, budget)? {
                return Ok(true);
            }
        }
        for lesser in 0..nimber {
            if self.is(region, lesser, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn recall(&self, region: &Region, nimber: u8) -> Option<bool> {
        let possible = *self.0.get(&region.key)?;
        let may_be = possible >> nimber & 1 == 1;
        (!may_be || possible.is_power_of_two()).then_some(may_be)
    }

    fn recall_sum(&self, regions: &[Region], mut nimber: u8) -> Option<bool> {
        let Some((largest, others)) = regions.split_last() else { return Some(nimber == 0) };
        for region in others {
            nimber ^=
                self.0.get(&region.key).filter(|it| it.is_power_of_two())?.trailing_zeros() as u8;
        }
        self.recall(largest, nimber)
    }
}

fn effort(regions: &[Region]) -> usize {
    regions
        .iter()
        .map(|region| region.graph.links.iter().filter(|it| it.is_short()).count().pow(3))
        .sum()
}

/// Largest last.
fn regions(graph: &Graph) -> Vec<Region> {
    let mut parts = parts(graph);
    parts.sort_unstable_by_key(|part| part.links.len());
    parts.into_iter().map(|graph| Region { key: Shape::of(&graph).key, graph }).collect()
}

/// The parts that have a move. A long link is cut into a stub at each of its joints.
fn parts(graph: &Graph) -> Vec<Graph> {
    let short = || graph.links.iter().copied().filter(|link| link.is_short());
    let mut groups = Groups::of(graph);
    for link in short() {
        groups.connect(link);
    }

    let mut parts: Vec<Graph> = Vec::new();
    let mut part_of_group: Vec<Option<usize>> = vec![None; graph.end_count];
    let mut renumbered: Vec<End> = vec![GROUND; graph.end_count];
    for link in short() {
        let mut new_part = || {
            parts.push(Graph { links: Vec::with_capacity(8), end_count: FIRST_JOINT.into() });
            parts.len() - 1
        };
        let part = match link.joints().next() {
            Some(joint) => {
                *part_of_group[usize::from(groups.find(joint))].get_or_insert_with(new_part)
            }
            None => new_part(),
        };
        let part = &mut parts[part];
        for joint in link.joints().map(usize::from) {
            if renumbered[joint] == GROUND {
                renumbered[joint] = part.end_count as End;
                part.end_count += 1;
            }
        }
        part.links.push(Link { ends: link.ends.map(|end| renumbered[usize::from(end)]), ..link });
    }
    for joint in graph.links.iter().filter(|link| !link.is_short()).flat_map(|link| link.joints()) {
        if let Some(part) = part_of_group[usize::from(groups.find(joint))] {
            parts[part]
                .links
                .push(Link { ends: [renumbered[usize::from(joint)], GROUND], coins: 3 });
        }
    }
    parts
}
