//! Guessing a value by playing on plainly.

use super::budget::Budget;
use super::endgame;
use super::graph::Graph;
use rand::prelude::*;

/// More than this tells little more, and would only make a quiet opening slow.
const MOST_PLAYOUTS: usize = 2000;

/// The margin of the seat on turn if both always open one of the cheapest links, until the endgame
/// is simple enough to be valued exactly.
pub fn playout(mut graph: Graph, rng: &mut impl Rng) -> i16 {
    let mut gifts = Vec::with_capacity(graph.links.len());
    while !graph.is_simple()
        && let Some(index) = cheapest(&graph, rng)
    {
        gifts.push(graph.open(index));
    }
    gifts.iter().rev().fold(endgame::simple_value(&graph.links), |rest, gift| gift.margin(rest))
}

/// One of the links that give away the least, at random.
pub fn cheapest(graph: &Graph, rng: &mut impl Rng) -> Option<usize> {
    if graph.links.is_empty() {
        return None;
    }
    let mut tied = graph.cheapest_links();
    tied.nth(rng.random_range(0..tied.clone().count()))
}

/// The one of `candidates` that does best, and its mean margin. `judge` turns the result of a
/// playout into the value of the position that it began in.
pub fn best_of(
    graph: &Graph,
    candidates: &[usize],
    judge: impl Fn(i16) -> i16,
    budget: Budget<'_>,
    rng: &mut impl Rng,
) -> Option<(usize, f64)> {
    let mut candidates = candidates.to_vec();
    candidates.shuffle(rng);
    let mut best_mean = |candidates: &[usize], playouts: usize, budget: Budget<'_>| {
        let mut tallies = vec![(0.0, 0.0); candidates.len()];
        for turn in (0..candidates.len()).cycle().take(playouts) {
            let (rest, gift) = graph.without(candidates[turn]);
            let (sum, count) = &mut tallies[turn];
            *sum += f64::from(gift.margin(judge(playout(rest, rng))));
            *count += 1.0;
            if budget.check().is_err() {
                break;
            }
        }
        let tried = candidates.iter().zip(tallies).filter(|(_, (_, count))| *count > 0.0);
        tried.map(|(link, (sum, count))| (*link, sum / count)).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (best, _) =
        best_mean(&candidates, MOST_PLAYOUTS.min(100 * candidates.len()), budget.share(0.8))?;
    // The best of many means is partly luck, so the winner is measured afresh.
    best_mean(&[best], MOST_PLAYOUTS / 4, budget)
}
