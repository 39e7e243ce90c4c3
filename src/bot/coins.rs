//! A board as strings and coins: a box is a coin, and an undrawn edge is a string that ties it to
//! its neighbour or, at the border, to the ground. Cutting a coin's last string takes it.

use crate::rules::{Edge, Position, Size, Square};

/// Only what matters to the rest of a game: not the score, the mover, or who drew what.
#[derive(Clone)]
pub struct Coins {
    size: Size,
    uncut: Vec<bool>,
}

/// A way along strings, through coins that have exactly two.
pub struct Run {
    pub strings: Vec<Edge>,
    /// The coin that it stops at, or `None` for the ground.
    pub end: Option<Square>,
}

impl Coins {
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        Self { size, uncut: size.edges().map(|edge| position.drawn_by(edge).is_none()).collect() }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub fn strings(&self) -> impl Iterator<Item = Edge> {
        self.size.edges().zip(&self.uncut).filter_map(|(edge, uncut)| uncut.then_some(edge))
    }

    pub fn strings_of(&self, coin: Square) -> impl Iterator<Item = Edge> {
        coin.sides().into_iter().filter(|side| self.uncut[self.size.edge_index(*side)])
    }

    pub fn degree(&self, coin: Square) -> usize {
        self.strings_of(coin).count()
    }

    /// Whether cutting a string neither takes a coin nor lets the opponent take one.
    pub fn is_safe(&self, string: Edge) -> bool {
        self.size.beside(string).all(|coin| self.degree(coin) > 2)
    }

    /// Returns how many coins that takes.
    pub fn cut(&mut self, string: Edge) -> i16 {
        self.uncut[self.size.edge_index(string)] = false;
        self.size.beside(string).map(|coin| i16::from(self.degree(coin) == 0)).sum()
    }

    /// Follows `first` away from a coin, or from the ground. A loop stops where it began.
    pub fn follow(&self, start: Option<Square>, first: Edge) -> Run {
        let (mut strings, mut string, mut from) = (vec![first], first, start);
        loop {
            let end = self.size.beside(string).find(|coin| Some(*coin) != from);
            let onward = end
                .filter(|coin| end != start && self.degree(*coin) == 2)
                .and_then(|coin| self.strings_of(coin).find(|other| *other != string));
            let Some(onward) = onward else { return Run { strings, end } };
            strings.push(onward);
            (string, from) = (onward, end);
        }
    }
}
