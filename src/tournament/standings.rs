//! The players' scores, and their order.

use super::crosstable::{Crosstable, Meeting, Progress};
use super::tie_breaks::{self, Cell};
use super::{Format, knockout};
use crate::rules::{Outcome, Seat};

/// How a player has done. Halves and quarters keep the arithmetic exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// This includes byes and walkovers, which do not count as games.
    pub half_points: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub buchholz_halves: Option<u32>,
    pub sonneborn_berger_quarters: Option<u32>,
    /// In a knockout. The winner has reached the one after the final.
    pub round_reached: Option<u16>,
}

impl Score {
    pub const fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// What orders the standings of a tournament with rounds, from the least. Equals share a rank.
    pub fn order(&self) -> [i64; 3] {
        let merits = match self.round_reached {
            Some(round) => [round.into(), 0, 0],
            None => [
                self.half_points,
                self.buchholz_halves.unwrap_or(0),
                self.sonneborn_berger_quarters.unwrap_or(0),
            ],
        };
        merits.map(|merit| -i64::from(merit))
    }
}

impl Crosstable {
    /// Each player's score, in the order of seeding.
    pub fn scores(&self) -> Vec<Score> {
        let mut scores = vec![Score::default(); self.withdrawn.len()];
        let mut cells =
            vec![vec![Cell::Absent { half_points: 0 }; self.latest_round().into()]; scores.len()];
        for pairing in &self.pairings {
            for (seat, &player) in Seat::BOTH.into_iter().zip(pairing.meeting.players()) {
                let score = &mut scores[player];
                cells[player][usize::from(pairing.round) - 1] =
                    self.count(self.as_it_counts(pairing.meeting), seat, score);
                // Of two who have withdrawn, one keeps a place in the bracket, and gains nothing by it.
                let is_void = matches!(pairing.meeting, Meeting::Walkover { winner: None, .. });
                let goes_on = knockout::winner(pairing) == Some(player) && !is_void;
                if self.format == Format::Knockout
                    && score.round_reached.is_none_or(|it| it >= pairing.round)
                {
                    score.round_reached = Some(pairing.round + u16::from(goes_on));
                }
            }
        }
        let tie_breaks = match self.format {
            Format::Swiss => tie_breaks::swiss(&cells),
            Format::RoundRobin => tie_breaks::round_robin(&cells),
            Format::Knockout | Format::Arena { .. } => Vec::new(),
        };
        for (score, it) in scores.iter_mut().zip(tie_breaks) {
            score.buchholz_halves =
                Some(it.buchholz_halves).filter(|_| self.format == Format::Swiss);
            score.sonneborn_berger_quarters = Some(it.sonneborn_berger_quarters);
        }
        scores
    }

    /// A game of a disqualified player is their opponent's win by forfeit. Between two of them it scores nothing.
    fn as_it_counts(&self, mut meeting: Meeting) -> Meeting {
        if let Meeting::Game { players, progress: progress @ Progress::Finished { .. }, .. } =
            &mut meeting
            && let [one, two] = players.map(|it| self.disqualified[it])
            && (one || two)
        {
            let outcome = Outcome::Win(if one { Seat::Two } else { Seat::One });
            *progress = Progress::Finished { outcome, is_no_show: true, is_voided: one && two };
        }
        meeting
    }

    /// Adds a meeting to the score of the player in `seat`, and returns it as the tie-breaks see it.
    fn count(&self, meeting: Meeting, seat: Seat, score: &mut Score) -> Cell {
        let (players, half_points, is_no_show) = match meeting {
            Meeting::Bye(_) => {
                let half_points = if self.format == Format::Swiss { 2 } else { 0 };
                score.half_points += half_points;
                return Cell::Unplayed { half_points };
            }
            Meeting::Walkover { players, winner } => {
                (players, 2 * u32::from(winner == Some(seat)), true)
            }
            Meeting::Game { progress: Progress::InPlay | Progress::Aborted, .. } => {
                return Cell::Pending;
            }
            Meeting::Game { progress: Progress::Finished { is_voided: true, .. }, .. } => {
                return Cell::Unplayed { half_points: 0 };
            }
            Meeting::Game {
                players,
                progress: Progress::Finished { outcome, is_no_show, .. },
                ..
            } => {
                let (counter, half_points) = match outcome.winner() {
                    Some(winner) if winner == seat => (&mut score.wins, 2),
                    Some(_) => (&mut score.losses, 0),
                    None => (&mut score.draws, 1),
                };
                *counter += 1;
                (players, half_points, is_no_show)
            }
        };
        score.half_points += half_points;
        match (is_no_show && self.format == Format::Swiss, half_points) {
            (false, _) => Cell::Played { opponent: players[seat.other().index()], half_points },
            (true, 0) => Cell::Absent { half_points },
            (true, _) => Cell::Unplayed { half_points },
        }
    }
}
