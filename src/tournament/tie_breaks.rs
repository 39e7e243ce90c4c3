//! Buchholz and Sonneborn-Berger, with FIDE's rule of 2023 for the rounds that a player did not play.

/// One round of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Played {
        opponent: usize,
        half_points: u32,
    },
    /// The player was there, as for a bye or a win by forfeit.
    Unplayed {
        half_points: u32,
    },
    /// The player stayed away.
    Absent {
        half_points: u32,
    },
    /// It counts for nothing yet.
    Pending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TieBreaks {
    pub buchholz_halves: u32,
    pub sonneborn_berger_quarters: u32,
}

impl Cell {
    const fn half_points(self) -> u32 {
        match self {
            Self::Played { half_points, .. }
            | Self::Unplayed { half_points }
            | Self::Absent { half_points } => half_points,
            Self::Pending => 0,
        }
    }
}

fn total(rounds: &[Cell]) -> u32 {
    rounds.iter().map(|it| it.half_points()).sum()
}

/// The tie-breaks of a Swiss. An unplayed round counts as one against an opponent with the player's own score. To their
/// opponents, the rounds after a player has left count as draws.
pub fn swiss(players: &[Vec<Cell>]) -> Vec<TieBreaks> {
    let adjusted = |rounds: &Vec<Cell>| {
        let gone = rounds.iter().rev().take_while(|it| matches!(it, Cell::Absent { .. })).count();
        total(&rounds[..rounds.len() - gone]) + gone as u32
    };
    sums(players, &players.iter().map(adjusted).collect::<Vec<_>>(), total)
}

/// The tie-breaks of a round robin, where a forfeit counts as a game and a bye as nothing.
pub fn round_robin(players: &[Vec<Cell>]) -> Vec<TieBreaks> {
    sums(players, &players.iter().map(|it| total(it)).collect::<Vec<_>>(), |_| 0)
}

fn sums(
    players: &[Vec<Cell>],
    as_opponent: &[u32],
    for_unplayed: fn(&[Cell]) -> u32,
) -> Vec<TieBreaks> {
    let of_player = |rounds: &Vec<Cell>| {
        let mut sum = TieBreaks::default();
        for cell in rounds {
            let opponents_score = match *cell {
                Cell::Played { opponent, .. } => as_opponent[opponent],
                Cell::Unplayed { .. } | Cell::Absent { .. } => for_unplayed(rounds),
                Cell::Pending => 0,
            };
            sum.buchholz_halves += opponents_score;
            sum.sonneborn_berger_quarters += opponents_score * cell.half_points();
        }
        sum
    };
    players.iter().map(of_player).collect()
}
