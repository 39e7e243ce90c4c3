//! Choosing among the ways to judge a position.

use super::budget::Budget;
use super::control::{Control, Fight};
use super::graph::Graph;
use super::search::{Bounds, Search, WHOLE};
use super::{endgame, playouts};
use rand::prelude::*;
use std::cmp::Reverse;
use std::convert::identity;

/// Beyond these, a search to the end never finishes: short links at joints, and links of any kind.
const MOST_OPEN_QUESTIONS: usize = 38;
const MOST_LINKS: usize = 160;
/// Whoever lacks control steers for a narrow loss, so playouts overrate it. Against solved positions,
/// they are about twice too high where this many boxes are open, and more so with fewer.
const COINS_AT_HALF_WORTH: f64 = 45.0;

/// Each stage of a judgement takes a share of the time that is left when it begins.
mod share {
    /// The fight for control comes first. Where the score cannot be proven, it is the best there is.
    pub const CONTROL_OUT_OF_REACH: f64 = 0.92;
    pub const CONTROL_IN_PLAY: f64 = 0.6;
    pub const CONTROL_IN_ANALYSIS: f64 = 0.1;
    pub const PLAYOUTS_BEFORE_PROOF: f64 = 0.05;
    /// A proof leaves time for what follows if it fails: deepening, or closer bounds.
    pub const PROOF_BEFORE_DEEPENING: f64 = 0.8;
    pub const PROOF_IN_ANALYSIS: f64 = 0.92;
    pub const PROOF_IN_PLAY: f64 = 0.98;
}

/// What the engine makes of a graph, for the seat on turn.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The link to open. `None` if there is none.
    pub link: Option<usize>,
    /// A margin that the graph can end in, between the two bounds.
    pub value: i16,
    /// These two are proven. If they meet, the link gains that.
    pub lower: i16,
    pub upper: i16,
}

/// What a verdict is wanted for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Analysis,
    /// A move, by a seat that wins with this margin.
    Play {
        needed: i16,
    },
}

/// It keeps what it learns, so a second position of the same game costs less.
pub struct Engine {
    pub search: Search,
    pub control: Control,
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        Self { search: Search::new(seed), control: Control::default() }
    }

    /// The proven verdict, if there is time for it. It comes sooner if `guess` is near.
    pub fn solve(&mut self, graph: &Graph, guess: i16, budget: Budget<'_>) -> Option<Verdict> {
        let mut bounds = Bounds::new(graph, self.links_in_order(graph, &[]));
        is_within_reach(graph)
            .then(|| self.search.narrow(graph, &mut bounds, guess, WHOLE, budget))?
            .ok()?;
        Some(Verdict::of(&bounds, bounds.links.first().copied(), bounds.lower.into()))
    }

    /// A proof if one can be had, and otherwise the best guess.
    pub fn judge(&mut self, graph: &Graph, purpose: Purpose, budget: Budget<'_>) -> Verdict {
        let can_prove = is_within_reach(graph);
        // Control is often settled where the score is not, and tells the search what to try first.
        let fight = self.fight_for_control(graph, purpose, budget);
        let for_playouts = if can_prove { share::PLAYOUTS_BEFORE_PROOF } else { 1.0 };
        let (guessed, estimate) = self.guess(graph, &fight, budget.share(for_playouts)).unzip();
        let favourites = [guessed.as_slice(), &fight.winners].concat();
        let mut bounds = Bounds::new(graph, self.links_in_order(graph, &favourites));
        let (coins, estimate) = (bounds.upper, estimate.unwrap_or(0.0));

        let (aim, is_analysis) = match purpose {
            Purpose::Play { needed } => (needed, false),
            Purpose::Analysis => (0, true),
        };
        let must_deepen =
            fight.winners.is_empty() && !graph.has_safe_move() && graph.links.len() <= MOST_LINKS;
        if can_prove {
            let for_proof = match purpose {
                _ if must_deepen => share::PROOF_BEFORE_DEEPENING,
                Purpose::Analysis => share::PROOF_IN_ANALYSIS,
                Purpose::Play { .. } => share::PROOF_IN_PLAY,
            };
            let _ = self.search.narrow(graph, &mut bounds, aim, WHOLE, budget.share(for_proof));
            if is_analysis && !must_deepen {
                bounds = self.closer_bounds(graph, bounds, budget);
            }
        }

        let link = if bounds.have_met()
            || bounds.lower >= aim.max(1 - coins)
            || is_analysis && bounds.lower > -coins
        {
            bounds.links.first().copied()
        } else if must_deepen && let Some(deepest) = self.deepen(graph, budget) {
            return Verdict::of(&bounds, deepest.links.first().copied(), deepest.lower.into());
        } else if bounds.upper == coins && graph.links[bounds.unrefuted].is_short() {
            Some(bounds.unrefuted)
        } else {
            guessed
        };
        Verdict::of(&bounds, link, estimate)
    }

    fn fight_for_control(&mut self, graph: &Graph, purpose: Purpose, budget: Budget<'_>) -> Fight {
        let share = match purpose {
            _ if graph.is_simple() => return Fight::default(),
            _ if !is_within_reach(graph) => share::CONTROL_OUT_OF_REACH,
            Purpose::Analysis => share::CONTROL_IN_ANALYSIS,
            Purpose::Play { .. } => share::CONTROL_IN_PLAY,
        };
        self.control.fight(graph, budget.share(share))
    }

    /// Spends the rest of the time on bringing the bounds of an unfinished proof together.
    fn closer_bounds(&mut self, graph: &Graph, bounds: Bounds, budget: Budget<'_>) -> Bounds {
        let mut closer = bounds.clone();
        let _ = self.search.close_in(graph, &mut closer, budget);
        // A link that only avoids a rout says less than the one that was being tried.
        let has_lower_bound = bounds.lower > -endgame::coins_in(graph);
        let links = if has_lower_bound { bounds.links } else { vec![bounds.unrefuted] };
        if closer.have_met() { closer } else { Bounds { links, ..closer } }
    }

    /// A good link and a value, by how the fight for control stands and by playouts.
    fn guess(&mut self, graph: &Graph, fight: &Fight, budget: Budget<'_>) -> Option<(usize, f64)> {
        let rng = &mut self.search.rng;
        let coins = f64::from(endgame::coins_in(graph));
        let scaled =
            |(link, mean): (usize, f64)| (link, mean * coins / (coins + COINS_AT_HALF_WORTH));
        let mut cheapest: Vec<usize> = graph.cheapest_links().collect();
        // A playout shows what control is worth, but who gets it there is chance.
        match (fight.is_won(), fight.unrefuted) {
            _ if graph.is_simple() => None,
            (Some(true), _) => {
                playouts::best_of(graph, &fight.winners, |rest| -rest.abs(), budget, rng)
                    .map(scaled)
            }
            (Some(false), _) => {
                // The opponent may not see it yet, so the position is kept as hard as it can be.
                let questions = |link: &usize| graph.without(*link).0.open_questions();
                let most = cheapest.iter().map(questions).max();
                cheapest.retain(|link| Some(questions(link)) == most);
                playouts::best_of(graph, &cheapest, i16::abs, budget, rng).map(scaled)
            }
            (None, Some(link)) => {
                playouts::best_of(graph, &[link], identity, budget, rng).map(scaled)
            }
            (None, None) => playouts::best_of(graph, &cheapest, identity, budget, rng).map(scaled),
        }
    }

    /// Iterative deepening, with playouts at the horizon: the last depth that was finished counts.
    pub fn deepen(&mut self, graph: &Graph, budget: Budget<'_>) -> Option<Bounds> {
        let mut deepest: Option<Bounds> = None;
        for depth in (1..WHOLE).take(graph.links.len()) {
            let (links, aim) = deepest
                .clone()
                .map_or_else(|| (self.links_in_order(graph, &[]), 0), |it| (it.links, it.lower));
            let mut bounds = Bounds::new(graph, links);
            if self.search.narrow(graph, &mut bounds, aim, depth, budget).is_err() {
                break;
            }
            deepest = Some(bounds);
        }
        deepest
    }

    /// The links worth trying, with the `favourites` first. Among equals chance decides which is played.
    fn links_in_order(&mut self, graph: &Graph, favourites: &[usize]) -> Vec<usize> {
        let mut links: Vec<usize> = graph.distinct_links().collect();
        links.shuffle(&mut self.search.rng);
        links.sort_by_cached_key(|link| {
            let place = favourites.iter().position(|it| it == link).map(Reverse);
            let questions =
                if is_within_reach(graph) { graph.without(*link).0.open_questions() } else { 0 };
            (Reverse(place), graph.links[*link].cost(), questions)
        });
        links
    }
}

impl Verdict {
    /// With the possible value that is nearest to `estimate`.
    fn of(bounds: &Bounds, link: Option<usize>, estimate: f64) -> Self {
        let &Bounds { lower, upper, .. } = bounds;
        let steps = ((estimate - f64::from(lower)) / 2.0).round() as i16;
        Self { link, value: (lower + 2 * steps.max(0)).min(upper), lower, upper }
    }

    pub const fn is_exact(self) -> bool {
        self.lower >= self.upper
    }
}

fn is_within_reach(graph: &Graph) -> bool {
    graph.is_simple()
        || graph.links.len() <= MOST_LINKS && graph.open_questions() <= MOST_OPEN_QUESTIONS
}
