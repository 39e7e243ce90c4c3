//! What to do about coins that can be taken. There are never more than two good choices (Barker and
//! Korf, 2012): take them all, or take all but the last few and hand those over with the turn.

use super::coins::{Coins, Run};
use crate::rules::{Edge, Square};

#[derive(Clone, Copy)]
pub enum Capture {
    /// Nothing is better than taking with this string.
    Forced(Edge),
    Choice(Choice),
}

/// The last two coins of a chain, or the last four of a loop.
#[derive(Clone, Copy)]
pub struct Choice {
    pub take: Edge,
    /// The double-dealing move: the opponent gets the coins, and must then open what is next.
    pub decline: Edge,
    pub coins: i16,
}

impl Choice {
    /// The better string and its margin, if whoever moves after these coins gains `rest`.
    pub const fn decide(self, rest: i16) -> (Edge, i16) {
        let margin = self.coins + rest;
        if margin >= 0 { (self.take, margin) } else { (self.decline, -margin) }
    }
}

impl Coins {
    /// `None` if no coin can be taken.
    pub fn capture(&self) -> Option<Capture> {
        let mut choices = Vec::new();
        for (coin, take) in self.size().squares().filter_map(|coin| self.loose(coin)) {
            let Run { strings, end } = self.follow(Some(coin), take);
            let open_at_both_ends = end.is_some_and(|end| self.degree(end) == 1);
            let (decline, coins) = match (strings.as_slice(), open_at_both_ends) {
                (&[_, last], false) => (last, 2),
                (&[_, middle, _], true) => (middle, 4),
                _ => return Some(Capture::Forced(take)),
            };
            // One that is open at both ends is found from each.
            if !choices.iter().any(|(other, _): &(Choice, _)| other.decline == decline) {
                choices.push((Choice { take, decline, coins }, end));
            }
        }
        if choices.len() <= 1 {
            return choices.pop().map(|(choice, _)| Capture::Choice(choice));
        }
        // Only the last can be declined, so the cheapest is kept for last. A chain that hangs from a
        // coin which will itself fall is not yet what it will be.
        let rest = self.swept();
        let (first, _) = choices.into_iter().min_by_key(|(choice, end)| {
            let will_last = end.is_none_or(|end| rest.degree(end) > 0);
            (will_last, choice.coins == 4)
        })?;
        Some(Capture::Forced(first.take))
    }

    /// What is left once every coin that can be taken has been.
    pub fn swept(&self) -> Self {
        let mut rest = self.clone();
        let mut candidates: Vec<Square> = self.size().squares().collect();
        while let Some(coin) = candidates.pop() {
            if let Some((_, string)) = rest.loose(coin) {
                rest.cut(string);
                candidates.extend(self.size().beside(string));
            }
        }
        rest
    }

    /// A coin that hangs by one string, and that string.
    fn loose(&self, coin: Square) -> Option<(Square, Edge)> {
        self.strings_of(coin).next().filter(|_| self.degree(coin) == 1).map(|string| (coin, string))
    }
}
