//! What has happened in a tournament's rounds. A player is their index
//! in the order of seeding, from 0 for the best.

use super::Format;
use super::starts::Starts;
use crate::rules::{Outcome, Seat};

pub struct Crosstable {
    pub format: Format,
    /// How many there are to be.
    pub rounds: u16,
    /// For each player.
    pub withdrawn: Vec<bool>,
    pub disqualified: Vec<bool>,
    /// In the order of their round, table and replay.
    pub pairings: Vec<Pairing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub round: u16,
    pub table: u16,
    /// How many drawn games this table has had before.
    pub replay: u16,
    pub meeting: Meeting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    Bye(usize),
    /// One or both have withdrawn.
    Walkover {
        players: [usize; 2],
        winner: Option<Seat>,
    },
    Game {
        players: [usize; 2],
        starter: Seat,
        progress: Progress,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    InPlay,
    Aborted,
    Finished {
        outcome: Outcome,
        /// Whether the loser ran out of time without having moved.
        is_no_show: bool,
        is_voided: bool,
    },
}

impl Pairing {
    pub const fn place(&self) -> [u16; 3] {
        [self.round, self.table, self.replay]
    }
}

impl Meeting {
    pub const fn has_no_show(&self) -> bool {
        matches!(self, Self::Game { progress: Progress::Finished { is_no_show: true, .. }, .. })
    }

    pub const fn is_game(&self) -> bool {
        matches!(self, Self::Game { .. })
    }

    pub fn players(&self) -> &[usize] {
        match self {
            Self::Bye(player) => std::slice::from_ref(player),
            Self::Walkover { players, .. } | Self::Game { players, .. } => players,
        }
    }
}

impl Crosstable {
    pub fn latest_round(&self) -> u16 {
        self.pairings.last().map_or(0, |it| it.round)
    }

    /// The last pairing of each table of the latest round.
    pub(super) fn tables(&self) -> impl Iterator<Item = &Pairing> {
        let first = self.pairings.partition_point(|it| it.round < self.latest_round());
        self.pairings[first..].chunk_by(|a, b| a.table == b.table).filter_map(<[_]>::last)
    }

    /// Takes in new pairings of the latest round, or of the next.
    pub fn add(&mut self, pairings: &[Pairing]) {
        for pairing in pairings {
            match self.pairings.binary_search_by_key(&pairing.place(), Pairing::place) {
                Ok(index) => self.pairings[index] = *pairing,
                Err(index) => self.pairings.insert(index, *pairing),
            }
        }
    }

    /// A game between two, or a walkover if either has withdrawn.
    pub(super) fn meet(&self, players: [usize; 2], starter: Seat) -> Meeting {
        let winner = match players.map(|player| self.withdrawn[player]) {
            [false, false] => {
                return Meeting::Game { players, starter, progress: Progress::InPlay };
            }
            [false, true] => Some(Seat::One),
            [true, false] => Some(Seat::Two),
            [true, true] => None,
        };
        Meeting::Walkover { players, winner }
    }

    pub(super) fn starts(&self) -> Vec<Starts> {
        let mut starts = vec![Starts::default(); self.withdrawn.len()];
        for pairing in &self.pairings {
            let Meeting::Game { players, starter, .. } = pairing.meeting else { continue };
            for seat in Seat::BOTH {
                let own = &mut starts[players[seat.index()]];
                *own = own.after(seat == starter);
            }
        }
        starts
    }
}
