use super::captures::{Capture, Choice};
use super::coins::Coins;
use super::engine::Verdict;
use super::graph::Graph;
use crate::rules::{Edge, Position};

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

    /// The least and the most that the whole position is worth, given a verdict on the rest.
    pub fn bounds(&self, Verdict { lower, upper, .. }: Verdict) -> [i16; 2] {
        let values = (lower..=upper)
            .step_by(2)
            .map(|rest| self.captured + self.choice.map_or(rest, |it| it.decide(rest).1));
        [values.clone().min(), values.max()].map(Option::unwrap_or_default)
    }

    /// The next edge of a seat that means to have control, if `winner` is the link that wins it in
    /// the rest. `None` if it cannot have it.
    pub fn edge_for_control(&self, winner: Option<usize>) -> Option<Edge> {
        let edge = match self.choice {
            Some(choice) => {
                if winner.is_some() {
                    choice.take
                } else {
                    choice.decline
                }
            }
            None => self.cuts[winner?],
        };
        Some(self.first_capture.unwrap_or(edge))
    }

    /// Whether the seat on turn may take or decline, and so has control whatever the rest is.
    pub const fn has_choice(&self) -> bool {
        self.choice.is_some()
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

/// How many more boxes the seat on turn has than the other.
pub fn lead(position: &Position) -> i16 {
    let [own, other] = [position.mover(), position.mover().other()]
        .map(|seat| position.scores()[seat.index()].cast_signed());
    own - other
}
