use super::captures::{Capture, Choice};
use super::coins::Coins;
use super::engine::Verdict;
use super::graph::Graph;
use crate::rules::Edge;

/// A position as the forced captures, the choice that ends them, and the quiet rest.
pub struct Line {
    first_capture: Option<Edge>,
    captured: i16,
    choice: Option<Choice>,
    pub rest: Graph,
    /// The edge that opens each link of `rest`.
    pub cuts: Vec<Edge>,
}

impl Line {
    pub fn of(mut coins: Coins) -> Self {
        let (mut first_capture, mut captured) = (None, 0);
        let choice = loop {
            match coins.capture() {
                Some(Capture::Forced(edge)) => {
                    first_capture = first_capture.or(Some(edge));
                    captured += coins.cut(edge);
                }
                Some(Capture::Choice(choice)) => break Some(choice),
                None => break None,
            }
        };
        let (rest, cuts) = Graph::of(&coins.swept());
        Self { first_capture, captured, choice, rest, cuts }
    }

    /// Whether nothing can be taken, so that the move is one of `rest`.
    pub const fn is_quiet(&self) -> bool {
        self.first_capture.is_none() && self.choice.is_none()
    }

    /// The best edge and the value of the whole position, given a verdict on the rest.
    pub fn outcome(&self, verdict: Verdict) -> (Option<Edge>, i16) {
        let (edge, value) = match self.choice.map(|choice| choice.decide(verdict.value)) {
            Some((edge, value)) => (Some(edge), value),
            None => (verdict.link.map(|link| self.cuts[link]), verdict.value),
        };
        (self.first_capture.or(edge), self.captured + value)
    }
}
