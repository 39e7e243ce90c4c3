use super::game::ClockView;
use super::{Audience, GameView, MoveView, Timestamp, TournamentView};
use crate::game::{Event, Game, Time};
use crate::rules::Seat;
use serde::Serialize;
use utoipa::ToSchema;

/// The data of a stream's `game` event.
#[derive(Serialize, ToSchema)]
pub struct StreamEvent<'a> {
    pub game: GameView<'a>,
    /// All the moves that this client has not had.
    pub moves: Vec<MoveView>,
}

/// The data of a compact stream's `moves` event. Nothing else about the game has changed.
#[derive(Serialize, ToSchema)]
pub struct MovesEvent {
    /// The game's version after them.
    version: i64,
    turn: Seat,
    /// Null in a game with no clock.
    #[schema(required)]
    clock: Option<ClockView>,
    /// All the moves that this client has not had.
    moves: Vec<MoveView>,
}

impl MovesEvent {
    pub fn new(game: &Game, moves: Vec<MoveView>) -> Self {
        Self {
            version: game.version,
            turn: game.position.mover(),
            clock: ClockView::of(game),
            moves,
        }
    }
}

/// The data of a `tournament` event of a player's stream.
#[derive(Serialize, ToSchema)]
pub struct PlayerTournamentEvent<'a> {
    pub r#type: Event,
    /// The tournament as of the event.
    pub tournament: TournamentView<'a>,
}

/// The data of the `snapshot` event of a player's stream.
#[derive(Serialize, ToSchema)]
pub struct PlayerSnapshot<'a> {
    /// The player's waiting and active games, invitations included: the newest 1,000, newest first.
    pub games: Vec<GameView<'a>>,
}

/// The data of a `game` event of a player's stream.
#[derive(Serialize, ToSchema)]
pub struct PlayerEvent<'a> {
    /// One of a webhook's types, or `game.updated` for any other change.
    #[schema(example = "game.turn_changed")]
    pub r#type: &'static str,
    pub game: GameView<'a>,
}

/// What a webhook is sent.
#[derive(Serialize, ToSchema)]
pub struct WebhookEvent<'a> {
    r#type: Event,
    /// When it happened.
    #[schema(value_type = String, format = DateTime)]
    timestamp: Timestamp,
    data: WebhookData<'a>,
}

/// What an event is about.
#[derive(Serialize, ToSchema)]
struct WebhookData<'a> {
    /// The game as of the event, but with its present `metadata`, and without players who have been erased since.
    game: GameView<'a>,
}

impl<'a> WebhookEvent<'a> {
    pub fn new(event: Event, at: Time, game: &'a Game) -> Self {
        Self {
            r#type: event,
            timestamp: Timestamp(at),
            data: WebhookData { game: GameView::new(game, Audience::Owner) },
        }
    }
}
