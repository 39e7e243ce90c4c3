use super::{GameId, Reason, Time};
use crate::rules::{Outcome, Seat};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

/// Where a game stands, with the facts that exist only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting {
        deadline: Time,
    },
    Active {
        deadline: Time,
        draw_offered_by: Option<Seat>,
    },
    Finished {
        at: Time,
        outcome: Outcome,
        reason: FinishReason,
        rematch: Rematch,
    },
    /// `by` is the seat that cancelled, declined or did not show, if one did.
    Aborted {
        at: Time,
        reason: AbortReason,
        by: Option<Seat>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    NotOffered,
    /// By this seat, and until this time if it lapses.
    OfferedBy(Seat, Option<Time>),
    DeclinedBy(Seat),
    Made(GameId),
}

/// That a game has been struck from the record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voiding {
    pub at: Time,
    pub reason: Option<Reason>,
}

/// `waiting` while a seat is open, then `active`, and at last `finished` (with a result) or
/// `aborted` (with none).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Waiting,
    Active,
    Finished,
    Aborted,
}

/// Who plays: two people, at least one bot, or the players of an imported record.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Human,
    Bot,
    Imported,
}

/// Anyone who has its id can read a `public` game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Private,
    Public,
}

/// How a game finished: the board was filled, a seat resigned or ran out of time, or both agreed
/// to a draw. A `timeout` is a draw if the seat whose time ran out has at least half of all the boxes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FinishReason {
    Completed,
    Resignation,
    Timeout,
    Agreement,
}

/// Why a game has no result: a seat `cancelled` it or `declined` its invitation, time ran out
/// before the second move (`no_show`), nobody joined (`expired`), or the API key ended it (`admin`).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AbortReason {
    Cancelled,
    Declined,
    NoShow,
    Expired,
    Admin,
}

impl State {
    pub const fn finished(at: Time, outcome: Outcome, reason: FinishReason) -> Self {
        Self::Finished { at, outcome, reason, rematch: Rematch::NotOffered }
    }

    pub const fn status(self) -> Status {
        match self {
            Self::Waiting { .. } => Status::Waiting,
            Self::Active { .. } => Status::Active,
            Self::Finished { .. } => Status::Finished,
            Self::Aborted { .. } => Status::Aborted,
        }
    }

    pub const fn deadline(self) -> Option<Time> {
        match self {
            Self::Waiting { deadline } | Self::Active { deadline, .. } => Some(deadline),
            Self::Finished { .. } | Self::Aborted { .. } => None,
        }
    }

    pub const fn ended_at(self) -> Option<Time> {
        match self {
            Self::Finished { at, .. } | Self::Aborted { at, .. } => Some(at),
            Self::Waiting { .. } | Self::Active { .. } => None,
        }
    }

    pub const fn in_play(self) -> bool {
        self.ended_at().is_none()
    }

    pub const fn draw_offered_by(self) -> Option<Seat> {
        match self {
            Self::Active { draw_offered_by, .. } => draw_offered_by,
            _ => None,
        }
    }

    pub const fn rematch_offered_by(self) -> Option<Seat> {
        match self {
            Self::Finished { rematch: Rematch::OfferedBy(seat, _), .. } => Some(seat),
            _ => None,
        }
    }

    pub const fn rematch_lapses_at(self) -> Option<Time> {
        match self {
            Self::Finished { rematch: Rematch::OfferedBy(_, until), .. } => until,
            _ => None,
        }
    }

    pub const fn rematch_declined_by(self) -> Option<Seat> {
        match self {
            Self::Finished { rematch: Rematch::DeclinedBy(seat), .. } => Some(seat),
            _ => None,
        }
    }

    pub const fn aborted_by(self) -> Option<Seat> {
        if let Self::Aborted { by, .. } = self { by } else { None }
    }

    pub const fn rematch_game_id(self) -> Option<GameId> {
        match self {
            Self::Finished { rematch: Rematch::Made(id), .. } => Some(id),
            _ => None,
        }
    }
}
