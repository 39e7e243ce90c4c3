//! What must happen next in a tournament's rounds.

use super::crosstable::{Crosstable, Meeting, Pairing, Progress};
use super::{Format, knockout, round_robin, swiss};

impl Crosstable {
    /// What must be played again in the latest round, which is all that this looks at.
    pub fn replays(&self) -> Vec<Pairing> {
        let replay = |pairing: &Pairing| {
            let Meeting::Game { players, starter, progress } = pairing.meeting else { return None };
            let (replay, starter) = match progress {
                Progress::Aborted => (pairing.replay, starter),
                Progress::Finished { .. }
                    if self.format == Format::Knockout && knockout::winner(pairing).is_none() =>
                {
                    (pairing.replay + 1, starter.other())
                }
                Progress::InPlay | Progress::Finished { .. } => return None,
            };
            Some(Pairing { replay, meeting: self.meet(players, starter), ..*pairing })
        };
        self.tables().filter_map(replay).collect()
    }

    /// Whether it is a game in play for which the round does not wait, since both players have withdrawn.
    pub fn is_deserted(&self, pairing: &Pairing) -> bool {
        matches!(pairing.meeting, Meeting::Game { players, progress: Progress::InPlay, .. }
            if players.iter().all(|it| self.withdrawn[*it] && !self.disqualified[*it]))
    }

    pub fn is_round_over(&self) -> bool {
        let is_in_play =
            |it: &Pairing| matches!(it.meeting, Meeting::Game { progress: Progress::InPlay, .. });
        !self.tables().any(is_in_play) && self.replays().is_empty()
    }

    /// The round after one that is over, or `None` if no pairing is left.
    pub fn next_round(&self) -> Option<Vec<Pairing>> {
        let meetings = match self.format {
            Format::Swiss => swiss::pair(self)?,
            Format::RoundRobin => round_robin::pair(self)?,
            Format::Knockout => knockout::pair(self)?,
            Format::Arena { .. } => return None,
        };
        let round = self.latest_round() + 1;
        Some(
            meetings
                .into_iter()
                .zip(0..)
                .map(|(meeting, table)| Pairing { round, table, replay: 0, meeting })
                .collect(),
        )
    }
}
