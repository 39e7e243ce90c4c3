//! Choosing among the ways to judge a position.

use super::budget::Budget;
use super::control::Control;
use super::graph::Graph;
use super::playouts;
use super::search::{Bounds, Search, WHOLE};
use std::convert::identity;

/// Beyond these, a search to the end never finishes: short links at joints, and links of any kind.
const MOST_OPEN_QUESTIONS: usize = 36;
const MOST_LINKS: usize = 160;

/// What the engine makes of a graph, for the seat on turn.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The link to open. `None` if there is none.
    pub link: Option<usize>,
    pub value: i16,
    /// Whether the value is proven, and the link achieves it.
    pub exact: bool,
}

/// It keeps what it learns, so a second position of the same game costs less.
pub struct Engine {
    pub search: Search,
    control: Control,
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        Self { search: Search::new(seed), control: Control::default() }
    }

    /// The proven verdict, if there is time for it.
    pub fn solve(&mut self, graph: &Graph, budget: Budget<'_>) -> Option<Verdict> {
        if graph.links.is_empty() {
            return Some(Verdict { link: None, value: 0, exact: true });
        }
        let bounds = is_within_reach(graph).then(|| self.search.narrow(graph, WHOLE, budget))?;
        bounds.have_met().then(|| Verdict::of(bounds, true))
    }

    /// A proof if one can be had, and otherwise the best guess.
    pub fn judge(&mut self, graph: &Graph, budget: Budget<'_>) -> Verdict {
        // On a large board a fight for control is often solved where the score is not.
        let winners = self
            .control
            .winning_links(graph, budget.share(if is_within_reach(graph) { 0.5 } else { 0.9 }));
        if let Some(proven) = self.solve(graph, budget.share(0.8)) {
            return proven;
        }
        let cheapest: Vec<usize> = graph.cheapest_links().collect();
        let rng = &mut self.search.rng;
        // A playout shows what control is worth, but who gets it there is chance.
        let guess = match &winners {
            Ok(winners) if !winners.is_empty() => {
                playouts::best_of(graph, winners, |rest| -rest.abs(), budget, rng)
            }
            _ if !graph.has_safe_move() && graph.links.len() <= MOST_LINKS => {
                return self.deepen(graph, budget);
            }
            Ok(_) => playouts::best_of(graph, &cheapest, i16::abs, budget, rng),
            Err(_) => playouts::best_of(graph, &cheapest, identity, budget, rng),
        };
        let (link, mean) = guess.unwrap_or_default();
        Verdict { link: Some(link), value: mean.round() as i16, exact: false }
    }

    /// Iterative deepening, with playouts at the horizon: the last depth that was finished counts.
    pub fn deepen(&mut self, graph: &Graph, budget: Budget<'_>) -> Verdict {
        let rng = &mut self.search.rng;
        let (link, value) = (playouts::cheapest(graph, rng), playouts::playout(graph.clone(), rng));
        let depths = (1..WHOLE).take(graph.links.len());
        let finished = depths
            .map(|depth| self.search.narrow(graph, depth, budget))
            .take_while(|it| it.have_met());
        finished.last().map_or(Verdict { link, value, exact: false }, |it| Verdict::of(it, false))
    }
}

impl Verdict {
    const fn of(bounds: Bounds, exact: bool) -> Self {
        Self { link: Some(bounds.link), value: bounds.lower, exact }
    }
}

fn is_within_reach(graph: &Graph) -> bool {
    let questions = graph.links.iter().filter(|link| link.is_short() && !link.is_independent());
    graph.is_simple() || questions.count() <= MOST_OPEN_QUESTIONS && graph.links.len() <= MOST_LINKS
}
