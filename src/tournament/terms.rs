//! What the organiser chooses.

use crate::game::{
    Clock, InTournament, Metadata, Place, Setup, Time, TournamentId, TournamentName, matching,
};
use crate::rules::{Seat, Size};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const DEFAULT_CLOCK: Clock = Clock::PerMove { seconds: 60 };
pub(super) const DEFAULT_PAUSE_SECONDS: i32 = 30;
const DEFAULT_GAMES_PER_PAIR: u16 = 3;
/// How far the organiser's clock may be behind the database's.
const CLOCK_SKEW: TimeDelta = TimeDelta::seconds(60);
const FURTHEST: TimeDelta = TimeDelta::days(3650);

/// How a tournament pairs its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentFormat)]
pub enum FormatName {
    Swiss,
    RoundRobin,
    Knockout,
    Arena,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Swiss,
    RoundRobin,
    Knockout,
    Arena { ends_at: Time, max_games_per_pair: u16 },
}

/// Whether a player's token may enter its player. The API key always may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentEntry)]
pub enum Entry {
    #[default]
    Open,
    Closed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub name: TournamentName,
    pub format: Format,
    /// The number of rounds. Before the start it is set only for a Swiss that has asked for one.
    pub rounds: Option<u16>,
    pub size: Size,
    pub clock: Clock,
    pub first_move_seconds: Option<i32>,
    pub check_in_seconds: Option<i32>,
    pub rated: bool,
    pub entry: Entry,
    pub max_players: u32,
    pub starts_at: Option<Time>,
    pub round_pause_seconds: i32,
    pub metadata: Metadata,
}

/// Terms as they were asked for, each within its own range.
pub struct NewTournament {
    pub name: TournamentName,
    pub format: FormatName,
    pub rounds: Option<u16>,
    pub size: Size,
    pub clock: Option<Clock>,
    pub first_move_seconds: Option<i32>,
    pub check_in_seconds: Option<i32>,
    pub rated: bool,
    pub entry: Entry,
    pub max_players: Option<u32>,
    pub starts_at: Option<Time>,
    pub ends_at: Option<Time>,
    pub round_pause_seconds: Option<i32>,
    pub max_games_per_pair: Option<u16>,
    pub metadata: Metadata,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TermsError {
    #[error("{0}: only {1} takes it")]
    WrongFormat(&'static str, &'static str),
    #[error("rounds: with max_players {0}, nobody has more than {most} opponents to meet", most = .0 - 1)]
    TooManyRounds(u32),
    #[error("ends_at: an arena needs one")]
    NoEnd,
    #[error("ends_at: must be after starts_at, and in the future")]
    EndsTooSoon,
    #[error("starts_at: is in the past; leave it out to start by request")]
    StartsInThePast,
    #[error("check_in_seconds: a check-in needs starts_at")]
    CheckInWithNoStart,
    #[error("{0}: must be within ten years")]
    TooFar(&'static str),
}

impl FormatName {
    pub const fn max_players(self) -> u32 {
        match self {
            Self::Swiss | Self::Knockout => 4096,
            Self::RoundRobin => 64,
            Self::Arena => 1_000_000,
        }
    }
}

impl NewTournament {
    pub const MAX_ROUNDS: u16 = 32;

    /// Checks the terms. A `starts_at` in the past is allowed if the `earlier` terms had it too.
    pub fn checked(self, earlier: Option<&Self>, now: Time) -> Result<Terms, TermsError> {
        check_near("starts_at", self.starts_at, now)?;
        check_near("ends_at", self.ends_at, now)?;
        let format = self.format_at(now)?;
        let max_players = self.max_players.unwrap_or(self.format.max_players());
        let is_new_start = earlier.is_none_or(|it| it.starts_at != self.starts_at);
        match (self.rounds, self.starts_at) {
            (Some(_), _) if format != Format::Swiss => {
                Err(TermsError::WrongFormat("rounds", "a Swiss"))
            }
            (Some(rounds), _) if u32::from(rounds) >= max_players => {
                Err(TermsError::TooManyRounds(max_players))
            }
            (_, Some(start)) if is_new_start && start < now - CLOCK_SKEW => {
                Err(TermsError::StartsInThePast)
            }
            (_, None) if self.check_in_seconds.is_some() => Err(TermsError::CheckInWithNoStart),
            (rounds, starts_at) => Ok(Terms {
                name: self.name,
                format,
                rounds,
                size: self.size,
                clock: self.clock.unwrap_or(DEFAULT_CLOCK),
                first_move_seconds: self.first_move_seconds,
                rated: self.rated,
                entry: self.entry,
                max_players,
                starts_at,
                check_in_seconds: self.check_in_seconds,
                round_pause_seconds: self.round_pause_seconds.unwrap_or(DEFAULT_PAUSE_SECONDS),
                metadata: self.metadata,
            }),
        }
    }

    fn format_at(&self, now: Time) -> Result<Format, TermsError> {
        let earliest_end = self.starts_at.map_or(now, |start| start.max(now));
        match (self.format, self.ends_at, self.max_games_per_pair) {
            (FormatName::Arena, None, _) => Err(TermsError::NoEnd),
            (FormatName::Arena, Some(end), _) if end <= earliest_end => {
                Err(TermsError::EndsTooSoon)
            }
            (FormatName::Arena, Some(ends_at), most) => Ok(Format::Arena {
                ends_at,
                max_games_per_pair: most.unwrap_or(DEFAULT_GAMES_PER_PAIR),
            }),
            (_, Some(_), _) => Err(TermsError::WrongFormat("ends_at", "an arena")),
            (_, _, Some(_)) => Err(TermsError::WrongFormat("max_games_per_pair", "an arena")),
            (FormatName::Swiss, ..) => Ok(Format::Swiss),
            (FormatName::RoundRobin, ..) => Ok(Format::RoundRobin),
            (FormatName::Knockout, ..) => Ok(Format::Knockout),
        }
    }
}

pub(super) fn check_near(
    field: &'static str,
    time: Option<Time>,
    now: Time,
) -> Result<(), TermsError> {
    if time > Some(now + FURTHEST) { Err(TermsError::TooFar(field)) } else { Ok(()) }
}

impl From<&Terms> for NewTournament {
    fn from(terms: &Terms) -> Self {
        Self {
            name: terms.name.clone(),
            format: terms.format_name(),
            rounds: terms.rounds,
            size: terms.size,
            clock: Some(terms.clock),
            first_move_seconds: terms.first_move_seconds,
            rated: terms.rated,
            entry: terms.entry,
            max_players: Some(terms.max_players),
            starts_at: terms.starts_at,
            check_in_seconds: terms.check_in_seconds,
            ends_at: terms.ends_at(),
            round_pause_seconds: Some(terms.round_pause_seconds),
            max_games_per_pair: terms.max_games_per_pair(),
            metadata: terms.metadata.clone(),
        }
    }
}

impl Terms {
    pub const fn format_name(&self) -> FormatName {
        match self.format {
            Format::Swiss => FormatName::Swiss,
            Format::RoundRobin => FormatName::RoundRobin,
            Format::Knockout => FormatName::Knockout,
            Format::Arena { .. } => FormatName::Arena,
        }
    }

    pub const fn ends_at(&self) -> Option<Time> {
        if let Format::Arena { ends_at, .. } = self.format { Some(ends_at) } else { None }
    }

    pub const fn max_games_per_pair(&self) -> Option<u16> {
        if let Format::Arena { max_games_per_pair, .. } = self.format {
            Some(max_games_per_pair)
        } else {
            None
        }
    }

    pub fn check_in_opens_at(&self) -> Option<Time> {
        Some(self.starts_at? - TimeDelta::seconds(self.check_in_seconds?.into()))
    }

    pub fn has_check_in_opened(&self, now: Time) -> bool {
        self.check_in_opens_at().is_some_and(|at| at <= now)
    }

    /// How many rounds a field of two or more plays.
    pub fn rounds_for(&self, players: usize) -> Option<u16> {
        let to_one_winner = players.next_power_of_two().ilog2() as u16;
        let opponents = u16::try_from(players.saturating_sub(1)).unwrap_or(u16::MAX);
        match self.format {
            Format::Swiss => Some(self.rounds.unwrap_or(to_one_winner).min(opponents)),
            Format::RoundRobin => Some(opponents | 1),
            Format::Knockout => Some(to_one_winner),
            Format::Arena { .. } => None,
        }
    }

    /// A game of a round.
    pub fn game(&self, tournament: InTournament, seats: [Place; 2], first_seat: Seat) -> Setup {
        Setup {
            first_seat: Some(first_seat),
            rated: self.rated,
            strict: true,
            tournament: Some(tournament),
            clock: Some(self.clock),
            first_move_seconds: self.first_move_seconds,
            ..Setup::new(self.size, seats)
        }
    }

    /// What an arena's entrants search for.
    pub const fn search(&self, arena: TournamentId) -> matching::Terms {
        matching::Terms {
            size: self.size,
            clock: Some(self.clock),
            rated: self.rated,
            pool: None,
            arena: Some(arena),
        }
    }
}
