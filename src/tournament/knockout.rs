//! A seeded bracket.

use super::crosstable::{Crosstable, Meeting, Pairing, Progress};
use super::starts::Starts;

const MAX_DRAWS: u16 = 3;

pub fn pair(crosstable: &Crosstable) -> Option<Vec<Meeting>> {
    let players = crosstable.withdrawn.len();
    let bracket = match crosstable.latest_round() {
        0 => first_bracket(players),
        _ => crosstable.tables().map(winner).collect::<Option<_>>()?,
    };
    let starts = crosstable.starts();
    let meeting = |(table, &[one, two]): (usize, &[usize; 2])| match two < players {
        true => crosstable.meet([one, two], Starts::due([starts[one], starts[two]], table)),
        false => Meeting::Bye(one),
    };
    (bracket.len() > 1).then(|| bracket.as_chunks().0.iter().enumerate().map(meeting).collect())
}

/// The seeds from the top of the bracket, so that the best meet last. Those beyond the field are byes.
fn first_bracket(players: usize) -> Vec<usize> {
    let mut bracket = vec![0];
    while bracket.len() < players {
        let worst = 2 * bracket.len() - 1;
        bracket = bracket.into_iter().flat_map(|seed| [seed, worst - seed]).collect();
    }
    bracket
}

/// Who goes on from a pairing, if it has settled its table. Voiding a game does not change that.
pub fn winner(pairing: &Pairing) -> Option<usize> {
    let (players, winner) = match pairing.meeting {
        Meeting::Bye(player) => return Some(player),
        Meeting::Walkover { players, winner } => (players, winner),
        Meeting::Game { players, progress: Progress::Finished { outcome, .. }, .. }
            if outcome.winner().is_some() || pairing.replay + 1 >= MAX_DRAWS =>
        {
            (players, outcome.winner())
        }
        Meeting::Game { .. } => return None,
    };
    Some(winner.map_or(players[0].min(players[1]), |seat| players[seat.index()]))
}
