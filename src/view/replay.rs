use super::game::{ClockView, ResultView, SeatView};
use super::{Audience, GameView, MoveView, Timestamp};
use crate::game::{AbortReason, Game, GameId, Kind, Metadata, Move, Reason, Status};
use crate::rules::{Seat, Size};
use serde::Serialize;
use utoipa::ToSchema;

/// Enough to rebuild a game. Fields that a Game also has mean the same here.
#[derive(Serialize, ToSchema)]
pub struct Replay<'a> {
    /// Always `dotbox-replay`.
    format: &'static str,
    /// 1.
    format_version: u8,
    /// The game's id.
    #[schema(value_type = Uuid)]
    game_id: GameId,
    status: Status,
    kind: Kind,
    /// Whether the game was imported with a result and no moves.
    result_only: bool,
    board: Size,
    /// Seats 1 and 2.
    #[schema(min_items = 2, max_items = 2)]
    seats: [SeatView<'a>; 2],
    first_seat: Seat,
    /// Whether the game was rated.
    rated: bool,
    /// Null in a game with no clock.
    #[schema(required)]
    clock: Option<ClockView>,
    /// The integrator's own notes. Empty for all but keys.
    #[schema(value_type = BTreeMap<String, String>)]
    metadata: &'a Metadata,
    /// Null until the game has finished.
    #[schema(required)]
    result: Option<ResultView>,
    /// Null unless the game was aborted.
    #[schema(required)]
    abort_reason: Option<AbortReason>,
    /// When the game was struck from the record, if it was.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    voided_at: Option<Timestamp>,
    /// Why it was voided. Null for outsiders.
    #[schema(value_type = Option<String>, required)]
    void_reason: Option<&'a Reason>,
    /// When the game was created.
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// When its last seat was taken.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    started_at: Option<Timestamp>,
    /// When it finished or was aborted.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    ended_at: Option<Timestamp>,
    /// Every move, in order.
    moves: Vec<MoveView>,
}

impl<'a> Replay<'a> {
    pub const FORMAT: &'static str = "dotbox-replay";
    pub const FORMAT_VERSION: u8 = 1;

    pub fn new(game: &'a Game, moves: Vec<Move>, audience: Audience) -> Self {
        let game = GameView::new(game, audience);
        Self {
            format: Self::FORMAT,
            format_version: Self::FORMAT_VERSION,
            game_id: game.id,
            status: game.status,
            kind: game.kind,
            result_only: game.result_only,
            board: game.board,
            seats: game.seats,
            first_seat: game.first_seat,
            rated: game.rated,
            clock: game.clock,
            metadata: game.metadata,
            result: game.result,
            abort_reason: game.abort_reason,
            voided_at: game.voided_at,
            void_reason: game.void_reason,
            created_at: game.created_at,
            started_at: game.started_at,
            ended_at: game.ended_at,
            moves: moves.into_iter().map(MoveView::from).collect(),
        }
    }
}

/// A line of an export: a replay, and where it stands among all endings.
#[derive(Serialize, ToSchema)]
pub struct ExportedReplay<'a> {
    #[serde(flatten)]
    pub replay: Replay<'a>,
    /// An export with this `cursor` begins with the next game. It is good for ever.
    pub cursor: String,
}
