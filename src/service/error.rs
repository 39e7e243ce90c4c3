use crate::game::fair_play::{MAX_INVITATIONS, MAX_RATED_GAMES};
use crate::game::{Game, GameId, Refusal};
use crate::rules::{EdgeError, Seat};
use crate::store::{self, BatchError};
use crate::tournament::{ChangeRefusal, EntryRefusal};
use std::time::Duration;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was not carried out. Each message but that of `Store` is fit for the caller to read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unauthorized(&'static str),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such game, or it is private and the request has no credential for it")]
    GameNotFound,
    #[error("there is no such player")]
    PlayerNotFound,
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    BadRecord(String),
    #[error(transparent)]
    Edge(#[from] EdgeError),
    #[error("{refusal}")]
    Refused { refusal: Refusal, ply: Option<u16>, turn: Option<Seat> },
    #[error("the search has already become a game")]
    AlreadyMatched(GameId),
    #[error("Idempotency-Key: this key came with another request before")]
    KeyReused,
    #[error("If-Match: the game has changed since that ETag; fetch it again")]
    PreconditionFailed,
    #[error("Idempotency-Key: another request has this key just now; repeat this one")]
    KeyTaken,
    #[error("the player has {0} games in play, the most that a token may; end one first")]
    TooManyGames(u32),
    #[error("the player is suspended")]
    Suspended,
    #[error("one of the two players has blocked the other, or is suspended")]
    Blocked,
    #[error("the player has blocked {0} others, the most that they may; unblock one first")]
    TooManyBlocks(i64),
    #[error(
        "a player may have one invitation waiting for each other player, and {MAX_INVITATIONS} in all"
    )]
    TooManyInvitations,
    #[error(
        "these two players have had {MAX_RATED_GAMES} rated games against each other in 24 hours"
    )]
    PairLimitReached,
    #[error("the tournament has the {0} players that it takes")]
    TournamentFull(u32),
    #[error("{0}")]
    EntryClosed(&'static str),
    #[error("{0}")]
    TournamentStarted(String),
    #[error("tournament_id: the arena has not started, or is over")]
    TournamentNotRunning,
    #[error("{cause}; repeat the request later")]
    RateLimited { cause: &'static str, wait: Duration },
    #[error("{0}; repeat the request")]
    Busy(&'static str),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    pub const NO_TOURNAMENT: Self = Self::NotFound("tournament");

    pub(super) fn refused(refusal: Refusal, game: &Game) -> Self {
        Self::Refused { refusal, ply: Some(game.ply()), turn: game.turn() }
    }

    pub fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}

impl From<EntryRefusal> for Error {
    fn from(refusal: EntryRefusal) -> Self {
        match refusal {
            EntryRefusal::Closed(cause) => Self::EntryClosed(cause),
            EntryRefusal::Invalid(cause) => Self::invalid(cause),
            EntryRefusal::SeedTooLate => Self::TournamentStarted(refusal.to_string()),
        }
    }
}

impl From<ChangeRefusal> for Error {
    fn from(refusal: ChangeRefusal) -> Self {
        match refusal {
            ChangeRefusal::Started(_) => Self::TournamentStarted(refusal.to_string()),
            ChangeRefusal::Terms(_) | ChangeRefusal::Invalid(_) => Self::invalid(refusal),
        }
    }
}

impl From<BatchError> for Error {
    fn from(error: BatchError) -> Self {
        match error {
            BatchError::Overloaded => Self::Busy("the service is overloaded"),
            BatchError::Interrupted => Self::Busy("the request was interrupted"),
            BatchError::Store(error) => Self::Store(error),
        }
    }
}
