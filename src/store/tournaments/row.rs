//! A tournament as a row of `tournaments`. It goes both ways as JSON, which Postgres binds by name.

use crate::game::{Clock, Metadata, Time, TournamentId, TournamentName};
use crate::rules::Size;
use crate::store::columns::checked;
use crate::store::{Error, Result};
use crate::tournament::{Entry, Format, FormatName, Status, Terms, Tournament};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TournamentRow {
    id: TournamentId,
    name: TournamentName,
    format: FormatName,
    rounds: Option<u16>,
    box_rows: u8,
    box_cols: u8,
    move_seconds: Option<i32>,
    initial_seconds: Option<i32>,
    increment_seconds: Option<i32>,
    rated: bool,
    entry: Entry,
    max_players: u32,
    starts_at: Option<Time>,
    ends_at: Option<Time>,
    round_pause_seconds: i32,
    max_games_per_pair: Option<u16>,
    metadata: Metadata,
    status: Status,
    round: u16,
    players: u32,
    version: i64,
    wake_at: Option<Time>,
    seen_seq: i64,
    created_at: Time,
    started_at: Option<Time>,
    ended_at: Option<Time>,
    // An event that was stored in format 2 lacks the fields from here on.
    first_move_seconds: Option<i32>,
    check_in_seconds: Option<i32>,
    #[serde(default)]
    revision: u32,
    ranks_digest: Option<String>,
}

const CORRUPT: Error = Error::Corrupt("tournament");

impl TournamentRow {
    pub fn new(tournament: &Tournament) -> Self {
        let &Tournament {
            id,
            ref terms,
            status,
            round,
            players,
            version,
            wake_at,
            seen_seq,
            created_at,
            started_at,
            ended_at,
            revision,
            ..
        } = tournament;
        let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(Some(terms.clock));
        Self {
            id,
            name: terms.name.clone(),
            format: terms.format_name(),
            rounds: terms.rounds,
            box_rows: terms.size.box_rows(),
            box_cols: terms.size.box_cols(),
            move_seconds,
            initial_seconds,
            increment_seconds,
            rated: terms.rated,
            entry: terms.entry,
            max_players: terms.max_players,
            starts_at: terms.starts_at,
            ends_at: terms.ends_at(),
            round_pause_seconds: terms.round_pause_seconds,
            max_games_per_pair: terms.max_games_per_pair(),
            metadata: terms.metadata.clone(),
            first_move_seconds: terms.first_move_seconds,
            check_in_seconds: terms.check_in_seconds,
            revision,
            ranks_digest: tournament.ranks_digest.clone(),
            status,
            round,
            players,
            version,
            wake_at,
            seen_seq,
            created_at,
            started_at,
            ended_at,
        }
    }

    /// Decodes a row with its winners' ids. An erased winner has none, and is left out.
    pub fn read(row: serde_json::Value, winners: Vec<Option<String>>) -> Result<Tournament> {
        let tournament = Self::deserialize(row).map_err(|_| CORRUPT)?.into_tournament()?;
        let winners = winners.into_iter().flatten().map(checked).collect::<Result<_>>()?;
        Ok(Tournament {
            winners: tournament.ranks_digest.as_ref().and(Some(winners)),
            ..tournament
        })
    }

    pub fn into_tournament(self) -> Result<Tournament> {
        let [per_move, initial, increment] =
            [self.move_seconds, self.initial_seconds, self.increment_seconds]
                .map(|it| it.map(i64::from));
        let terms = Terms {
            name: self.name,
            format: match self.format {
                FormatName::Swiss => Format::Swiss,
                FormatName::RoundRobin => Format::RoundRobin,
                FormatName::Knockout => Format::Knockout,
                FormatName::Arena => Format::Arena {
                    ends_at: self.ends_at.ok_or(CORRUPT)?,
                    max_games_per_pair: self.max_games_per_pair.ok_or(CORRUPT)?,
                },
            },
            rounds: self.rounds,
            size: Size::new(self.box_rows.into(), self.box_cols.into()).map_err(|_| CORRUPT)?,
            clock: Clock::new(per_move, initial, increment).map_err(|_| CORRUPT)?,
            rated: self.rated,
            entry: self.entry,
            max_players: self.max_players,
            starts_at: self.starts_at,
            round_pause_seconds: self.round_pause_seconds,
            metadata: self.metadata,
            first_move_seconds: self.first_move_seconds,
            check_in_seconds: self.check_in_seconds,
        };
        let Self {
            id,
            status,
            round,
            players,
            version,
            wake_at,
            seen_seq,
            created_at,
            started_at,
            ended_at,
            ..
        } = self;
        Ok(Tournament {
            winners: None,
            revision: self.revision,
            ranks_digest: self.ranks_digest,
            id,
            terms,
            status,
            round,
            players,
            version,
            wake_at,
            seen_seq,
            created_at,
            started_at,
            ended_at,
        })
    }
}
