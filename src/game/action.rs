//! Everything that can be asked of a game, and the one function that decides it.

use super::{
    Event, Game, Metadata, Move, Name, PlayerId, Reason, State, Time, Timeouts, Visibility, Voiding,
};
use crate::rules::{Edge, Seat};
use chrono::TimeDelta;
use serde::Deserialize;
use utoipa::ToSchema;

/// What a decision needs from the outside world.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub now: Time,
    /// When clocks stopped, if there is an outage now.
    pub clocks_stopped_at: Option<Time>,
    pub random: u64,
    pub timeouts: Timeouts,
    /// Whether the one who acts is held to the rules of fair play.
    pub fair_play: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// One move or several, from `ply` on. Each but the last must close a box.
    Turn {
        seat: Seat,
        edges: Vec<Edge>,
        ply: Option<i64>,
    },
    /// With no `player`, a guest joins.
    Join {
        seat: Option<Seat>,
        player: Option<PlayerId>,
        name: Option<Name>,
    },
    Resign(Seat),
    Draw(Seat, DrawAction),
    /// With no seat, it is the API key, staff or the service that aborts.
    Abort(Option<Seat>),
    /// With no seat, the API key acts for itself.
    Rematch(Option<Seat>, RematchAction),
    Share(Visibility),
    /// Replaces the metadata, and perhaps the visibility with it.
    Describe(Metadata, Option<Visibility>),
    AddTime(Seat, TimeDelta),
    Void(Option<Reason>),
    /// Gives a matchmaking search its full life again.
    Renew,
    /// Ends the game as if this seat had walked away.
    Abandon(Seat),
}

/// What a seat does about a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DrawAction {
    Offer,
    Accept,
    Decline,
}

/// What a seat does about a rematch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RematchAction {
    #[default]
    Offer,
    Decline,
}

/// The next version of a game, with all that must be stored together with it.
#[derive(Clone, Debug)]
pub struct Change {
    pub game: Game,
    pub played: Vec<Move>,
    pub effect: Effect,
    pub events: Vec<Event>,
    /// When it was decided.
    pub at: Time,
    /// The deadline of the version before. It tells that version from another with the same number,
    /// as a database that was restored from a backup could have.
    pub previous_deadline: Option<Time>,
}

/// What kind of change it is, which decides what must be stored besides the game's row.
#[derive(Clone, Debug)]
pub enum Effect {
    RowOnly,
    /// Moves that do not end the game.
    Moved,
    Ended,
    Voided,
    Described,
    Seated(Seat),
    RematchOffered,
    Rematched(Box<Game>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is {}, not active", <&str>::from(.0))]
    NotActive(super::Status),
    #[error("ply: the next move is number {next}, not {given}")]
    PlyMismatch { next: u16, given: i64 },
    #[error("seat: it is seat {0}'s turn")]
    NotYourTurn(Seat),
    #[error("edge: {0} is already drawn")]
    AlreadyDrawn(Edge),
    #[error("edges: {0} closes no box, so it must be the last")]
    EndsTurn(Edge),
    #[error("version: the game is at version {current}, not {given}")]
    VersionMismatch { current: i64, given: i64 },
    #[error("the seat is already taken")]
    Full,
    #[error("player_id: the open seat is kept for an invited player")]
    Reserved,
    #[error("player_id: one player cannot hold both seats")]
    AlreadySeated,
    #[error("player_id: a guest cannot join a rated game")]
    GuestInRatedGame,
    #[error("the other seat has no draw offer standing")]
    NoDrawOffer,
    #[error("this seat's last offer was declined, so it must move before it offers again")]
    DrawOfferTooSoon,
    #[error("a seat may abort only until both have moved; resign instead")]
    AbortNotAllowed,
    #[error("a seat may not abort a strict game")]
    Strict,
    #[error("only a finished game has a rematch or a review, or can be voided")]
    NotFinished,
    #[error("a player of this game has been erased")]
    PlayerErased,
    #[error("a tournament's game has no rematch")]
    NoRematch,
    #[error("add_seconds: the game has no clock")]
    NoClock,
    #[error("add_seconds: a game may be given at most {} days in all", Game::MAX_CREDIT.num_days())]
    TooMuchTime,
}

impl Change {
    /// The first version of a game.
    pub fn creating(mut game: Game) -> Self {
        let events = game.record_events(None);
        let (played, effect, at) = (Vec::new(), Effect::RowOnly, game.created_at);
        Self { game, played, effect, events, at, previous_deadline: None }
    }

    /// The version that it was decided on. Each move is a step of its own.
    pub fn previous_version(&self) -> i64 {
        self.game.version - self.played.len().max(1) as i64
    }

    /// Whether it is only moves, after which the game goes on.
    pub fn is_ordinary_move(&self) -> bool {
        matches!(self.effect, Effect::Moved)
    }

    pub(super) fn new(before: &Game, after: Game, effect: Effect, at: Time) -> Self {
        let steps = after.ply().saturating_sub(before.ply()).max(1);
        let mut game = Game { version: before.version + i64::from(steps), ..after };
        Self {
            events: game.record_events(Some(before)),
            game,
            played: Vec::new(),
            effect,
            at,
            previous_deadline: before.state.deadline(),
        }
    }
}

impl Game {
    /// The change that `action` makes, or `None` if it has been made already. Whatever is [due](Self::due) must have
    /// been committed first. A repeat is recognised before `version` is compared, because the first request has
    /// advanced the version.
    pub fn decide(
        &self,
        action: &Action,
        version: Option<i64>,
        context: &Context,
    ) -> Result<Option<Change>, Refusal> {
        if self.is_repeat(action) {
            return Ok(None);
        }
        if let Some(given) = version.filter(|given| *given != self.version) {
            return Err(Refusal::VersionMismatch { current: self.version, given });
        }
        let mut game = self.clone();
        let mut played = Vec::new();
        let mut effect = Effect::RowOnly;
        match *action {
            Action::Turn { seat, ref edges, ply } => {
                played = game.play_turn(seat, edges, ply, context)?;
                effect = Effect::Moved;
            }
            Action::Join { seat, ref player, ref name } => {
                effect =
                    Effect::Seated(game.join(seat, player.as_ref(), name.as_ref(), context)?);
            }
            Action::Resign(seat) => game.resign(seat, context.now)?,
            Action::Draw(seat, action) => game.answer_draw(seat, action, context)?,
            Action::Abort(by) => game.abort(by, context.now)?,
            Action::Rematch(by, action) => effect = game.answer_rematch(by, action, context)?,
            Action::Share(visibility) => game.visibility = visibility,
            Action::Void(ref reason) => {
                game.void(Voiding { at: context.now, reason: reason.clone() })?;
                effect = Effect::Voided;
            }
            Action::Describe(ref metadata, visibility) => {
                (game.metadata, game.visibility) =
                    (metadata.clone(), visibility.unwrap_or(self.visibility));
                effect = Effect::Described;
            }
            Action::AddTime(seat, time) => game.add_time(seat, time)?,
            Action::Renew => {
                game.state = State::Waiting { deadline: context.now + Self::SEARCH_LIFE }
            }
            Action::Abandon(seat) => game.abandon(seat, context.now),
        }
        if self.state.in_play() && !game.state.in_play() {
            effect = Effect::Ended;
        }
        Ok(Some(Change { played, ..Change::new(self, game, effect, context.now) }))
    }

    fn is_repeat(&self, action: &Action) -> bool {
        match *action {
            // Only the stored moves can tell which ply drew an edge.
            Action::Turn { .. } => false,
            // Only an idempotency key can tell a repeat from a wish for more.
            Action::AddTime(..) => false,
            Action::Join { ref player, .. } => {
                player.as_ref().is_some_and(|id| self.has_joined(id))
            }
            Action::Resign(seat) => self.has_resigned(seat),
            Action::Draw(seat, action) => self.has_answered_draw(seat, action),
            Action::Abort(by) => self.was_aborted_by(by),
            Action::Rematch(by, action) => self.has_answered_rematch(by, action),
            Action::Share(visibility) => self.visibility == visibility,
            Action::Void(_) => self.voiding.is_some(),
            Action::Describe(ref metadata, visibility) => {
                self.metadata == *metadata && visibility.is_none_or(|it| it == self.visibility)
            }
            Action::Renew => !matches!(self.state, State::Waiting { .. }),
            Action::Abandon(_) => !self.state.in_play(),
        }
    }

    pub(super) fn not_active(&self) -> Refusal {
        Refusal::NotActive(self.state.status())
    }
}
