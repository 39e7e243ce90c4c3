//! How each level chooses its move.

use super::budget::Budget;
use super::captures::Capture;
use super::coins::Coins;
use super::engine::{Engine, Purpose};
use super::graph::Graph;
use super::line::{Line, lead};
use super::playouts;
use crate::rules::{Edge, Position};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

/// How well a bot plays. `easy` overlooks things, `medium` takes every box and plays safe, `hard`
/// also knows the endgame, and `expert` fights for it from afar.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BotLevel)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

/// How often `easy` draws just any edge. It leaves a child a few gifts, and still plays a game.
const EASY_LAPSES: f64 = 0.25;
/// The part of its time that `hard` uses.
const HARD_SHARE: f64 = 0.25;

impl Level {
    /// The move, if this level makes it without thinking.
    pub fn reflex(self, position: &Position, seed: u64) -> Option<Edge> {
        let (coins, mut rng) = (Coins::of(position), SmallRng::seed_from_u64(seed));
        if self == Self::Easy && rng.random_bool(EASY_LAPSES) {
            return coins.strings().choose(&mut rng);
        }
        let take = match coins.capture() {
            Some(Capture::Forced(edge)) => return Some(edge),
            Some(Capture::Choice(choice)) => Some(choice.take),
            None => None,
        };
        if self == Self::Expert {
            return None;
        }
        let (graph, cuts) = Graph::of(&coins.swept());
        if self == Self::Hard && !graph.has_safe_move() {
            return None;
        }
        take.or_else(|| playouts::cheapest(&graph, &mut rng).map(|link| cuts[link]))
    }

    /// A legal move, or `None` on a full board. The same seed and budget give the same move.
    pub fn choose(self, position: &Position, seed: u64, budget: Budget<'_>) -> Option<Edge> {
        self.reflex(position, seed).or_else(|| {
            let budget = if self == Self::Hard { budget.share(HARD_SHARE) } else { budget };
            let line = Line::of(Coins::of(position));
            // What is to be done about coins that can be taken turns on a margin near 0.
            let needed = if line.is_quiet() { 1 - lead(position) } else { 0 };
            line.outcome(Engine::new(seed).judge(&line.rest, Purpose::Play { needed }, budget)).0
        })
    }
}
