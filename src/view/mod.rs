//! The JSON that callers see. No I/O.

mod event;
mod game;
mod moves;
mod position;
mod replay;
mod timestamp;
mod tournament;

pub use event::{
    MovesEvent, PlayerEvent, PlayerSnapshot, PlayerTournamentEvent, StreamEvent, WebhookEvent,
};
pub use game::{Audience, GameView, ResultView, two_decimals};
pub use moves::MoveView;
pub use position::PositionView;
pub use replay::{ExportedReplay, Replay};
pub use timestamp::Timestamp;
pub use tournament::{TournamentEvent, TournamentView};
