//! What has happened in a tournament's rounds. A player is their index
//! in the order of seeding, from 0 for the best.

use super::Format;
use crate::rules::{Outcome, Seat};

pub struct Crosstable {
    pub format: Format,
    /// For each player.
    pub withdrawn: Vec<bool>,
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

impl Meeting {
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
            let place = |it: &Pairing| (it.round, it.table, it.replay);
            match self.pairings.binary_search_by_key(&place(pairing), place) {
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
            for (seat, last) in [(starter, 1), (starter.other(), -1)] {
                let own = &mut starts[players[seat.index()]];
                *own = Starts { balance: own.balance + last, last };
            }
        }
        starts
    }
}

/// How often a player has started. Of two players, the lesser is due to start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Starts {
    /// The games that they started, less those that their opponents did.
    pub balance: i32,
    /// 1 if they started their last game, and -1 if their opponent did.
    last: i32,
}

impl Starts {
    /// The seat that is due to start. Where neither is, tables take turns.
    pub fn due([one, two]: [Self; 2], table: usize) -> Seat {
        if one < two || one == two && table.is_multiple_of(2) { Seat::One } else { Seat::Two }
    }
}
