use super::{Audience, GameView, MoveView, Timestamp};
use crate::game::{Event, Game, Time};
use serde::Serialize;
use utoipa::ToSchema;

/// The data of a stream's `game` event.
#[derive(Serialize, ToSchema)]
pub struct StreamEvent<'a> {
    pub game: GameView<'a>,
    /// All the moves that this client has not had.
    pub moves: Vec<MoveView>,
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
    /// The game as of the event.
    game: GameView<'a>,
}

impl<'a> WebhookEvent<'a> {
    pub fn new(event: Event, at: Time, game: &'a Game) -> Self {
        Self {
            r#type: event,
            timestamp: Timestamp(at),
            data: WebhookData { game: GameView::new(game, Audience::Insider) },
        }
    }
}
