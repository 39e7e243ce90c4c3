//! What a position is worth, and what it is made of.

use super::budget::Budget;
use super::coins::Coins;
use super::engine::{Engine, Purpose};
use super::line::Line;
use super::search::WHOLE;
use crate::rules::{Edge, Position, Square};
use serde::Serialize;
use utoipa::ToSchema;

/// What a position is worth to the seat on turn.
#[derive(Debug, Serialize, ToSchema)]
pub struct Analysis {
    /// With best play, how many more of the boxes still open the seat on turn gets than the other.
    pub value: i16,
    /// Whether `value` is proven, and every edge of `best_edges` achieves it. If not, both are guesses, and
    /// `value` is still a margin that the position can end in.
    pub exact: bool,
    /// The value is proven to be at least this.
    pub at_least: i16,
    /// The value is proven to be at most this.
    pub at_most: i16,
    /// Good edges, best first; not always all of them. Empty only on a full board.
    pub best_edges: Vec<Edge>,
    /// The length of each chain, longest first: a row of connected boxes with two or three sides drawn.
    pub chains: Vec<u16>,
    /// The length of each chain that closes on itself, longest first.
    pub loops: Vec<u16>,
    /// How many edges neither close a box nor give one its third side.
    pub safe_edges: u16,
}

pub fn analyse(position: &Position, budget: Budget<'_>) -> Analysis {
    let coins = Coins::of(position);
    let (chains, loops) = chains_and_loops(&coins);
    let safe_edges = coins.strings().filter(|string| coins.is_safe(*string)).count() as u16;
    let (line, mut engine) = (Line::of(coins), Engine::new(0));
    let verdict = engine.judge(&line.rest, Purpose::Analysis, budget);
    let (best, value) = line.outcome(verdict);

    let mut best_edges = Vec::from_iter(best);
    if verdict.is_exact() && line.is_quiet() {
        let budget = budget.share(0.25);
        let others = line.cuts.iter().enumerate().filter(|(_, edge)| Some(**edge) != best);
        for (link, edge) in others.take_while(|_| budget.check().is_ok()) {
            if engine
                .search
                .probe_link(&line.rest, link, value, WHOLE, budget)
                .is_ok_and(|gain| gain >= value)
            {
                best_edges.push(*edge);
            }
        }
    }
    let [at_least, at_most] = line.bounds(verdict);
    Analysis {
        value,
        exact: verdict.is_exact(),
        at_least,
        at_most,
        best_edges,
        chains,
        loops,
        safe_edges,
    }
}

fn chains_and_loops(coins: &Coins) -> (Vec<u16>, Vec<u16>) {
    let size = coins.size();
    let in_chain = |coin: &Square| matches!(coins.degree(*coin), 1 | 2);
    let neighbours = |coin: Square| {
        let beside = coins.strings_of(coin).flat_map(|string| size.beside(string));
        beside.filter(move |other| *other != coin).filter(in_chain)
    };
    let mut seen = vec![false; size.box_count().into()];
    let (mut chains, mut loops) = (Vec::new(), Vec::new());
    for start in size.squares().filter(in_chain) {
        let (mut unvisited, mut length, mut is_closed) = (vec![start], 0, true);
        while let Some(coin) = unvisited.pop() {
            if !std::mem::replace(&mut seen[size.square_index(coin)], true) {
                length += 1;
                is_closed &= neighbours(coin).count() == 2;
                unvisited.extend(neighbours(coin));
            }
        }
        if length > 0 {
            if is_closed { &mut loops } else { &mut chains }.push(length);
        }
    }
    chains.sort_unstable_by(|a, b| b.cmp(a));
    loops.sort_unstable_by(|a, b| b.cmp(a));
    (chains, loops)
}
