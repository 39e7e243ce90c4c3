//! Everyone against everyone, by the circle method.

use super::crosstable::{Crosstable, Meeting};
use crate::rules::Seat;

pub fn pair(crosstable: &Crosstable) -> Option<Vec<Meeting>> {
    let (players, round) = (crosstable.withdrawn.len(), usize::from(crosstable.latest_round()));
    // All but one stand in a circle. In an odd field the one outside it is the bye.
    let circle = players.saturating_sub(1) | 1;
    if round >= circle || crosstable.withdrawn.iter().all(|it| *it) {
        return None;
    }
    let (starts, has_walkovers) = (crosstable.starts(), crosstable.withdrawn.contains(&true));
    let meet = |pair: [usize; 2], turn: usize| {
        // Taking turns is even by itself, until walkovers upset it.
        let [by_turn, other] =
            if turn.is_multiple_of(2) { Seat::BOTH } else { [Seat::Two, Seat::One] };
        let [own, others] = [by_turn, other].map(|seat| starts[pair[seat.index()]].balance);
        let would_be_uneven = own > others && has_walkovers;
        crosstable.meet(pair, if would_be_uneven { other } else { by_turn })
    };
    let across = (1..=circle / 2)
        .map(|step| meet([(round + step) % circle, (round + circle - step) % circle], step));
    let last = if circle < players { meet([round, circle], round) } else { Meeting::Bye(round) };
    Some(across.chain([last]).collect())
}
