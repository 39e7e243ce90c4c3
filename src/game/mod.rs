//! A game around the rules: its seats, clock, lifecycle and result. No I/O: the time and
//! randomness come in as arguments.

mod action;
mod bots;
mod clock;
mod event;
pub mod fair_play;
mod id;
mod imported;
mod joining;
pub mod matching;
mod move_notice;
mod offers;
mod outages;
mod play;
mod rating;
mod reimport;
mod seating;
mod setup;
mod standing;
mod state;
mod streaks;
#[cfg(test)]
mod tests;
mod text;

pub use action::{Action, Change, Context, DrawAction, Effect, Refusal, RematchAction};
pub use clock::{Clock, Timeouts};
pub use event::{Event, EventVersions};
pub use id::{GameId, TournamentId, time_ordered_id};
pub use imported::{Ending, Imported, ImportedMove};
pub use move_notice::MoveNotice;
pub use outages::{Due, Outages, Uptime};
pub use play::Move;
pub use rating::{RatedGame, Rating, RatingChange, RatingRules};
pub use reimport::{Reimport, Verdict};
pub use seating::{Occupant, Place, SeatEntry};
pub use setup::{InTournament, NewGame, Setup};
pub use standing::{Standing, Tally};
pub use state::{AbortReason, FinishReason, Kind, Rematch, State, Status, Visibility, Voiding};
pub use streaks::{Run, StreakCounts, Streaks};
pub use text::{Metadata, Name, PlayerId, PoolName, Reason, StaffName, Text, TournamentName};

use crate::rules::{Edge, Position, Seat};

/// A moment, always by the database's clock.
pub type Time = chrono::DateTime<chrono::Utc>;

/// All that is known of a game, apart from the order of its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    pub version: i64,
    pub kind: Kind,
    /// Whether it came from a record with a result and no moves, so that nobody knows who started.
    pub result_only: bool,
    /// The scores that such a record gave.
    pub reported_scores: Option<[i32; 2]>,
    pub seats: [Place; 2],
    pub first_seat: Seat,
    pub rated: bool,
    /// Whether the first game of its series began as a matchmaking search.
    pub matchmade: bool,
    /// The pool that its search named.
    pub pool: Option<PoolName>,
    /// The rating range that its search began with.
    pub rating_range: Option<u16>,
    /// Whether it is shown in the lobby while it waits.
    pub listed: bool,
    /// Whether a player's token created it.
    pub by_token: bool,
    /// Whether a seat may not abort it, and loses on time at any ply.
    pub strict: bool,
    pub tournament: Option<InTournament>,
    pub visibility: Visibility,
    pub metadata: Metadata,
    pub clock: Option<Clock>,
    /// Each seat's time for its first move, which is not taken from its clock.
    pub first_move_seconds: Option<i32>,
    /// Each seat's time as of the last move; zero with no clock.
    pub remaining_ms: [i64; 2],
    /// The time that its clock has been given, for outages and on request.
    pub credited_ms: i64,
    /// The game is owed time for the outages that ended after this, or with `None` after its creation.
    pub credited_to: Option<Time>,
    pub position: Position,
    pub last_edge: Option<Edge>,
    pub state: State,
    /// Whether it was resigned or lost on time before both seats had moved. It then counts as unrated.
    pub forfeit: bool,
    /// What its ending did to the ratings of seats 1 and 2. The store works it out, and fills it in.
    pub rating_changes: Option<[RatingChange; 2]>,
    /// Only a finished game can have one.
    pub voiding: Option<Voiding>,
    /// Who declined the latest draw offer, so that their repeated request is recognised.
    pub draw_declined_by: Option<Seat>,
    /// How many edges each seat had drawn when its draw offer was last declined.
    pub declined_at_edges: [Option<u16>; 2],
    /// The first game of the run of rematches that this one is in.
    pub series: GameId,
    pub rematch_of: Option<GameId>,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub event_versions: EventVersions,
}

impl Game {
    pub fn place(&self, seat: Seat) -> &Place {
        &self.seats[seat.index()]
    }

    /// The seat that a player holds or is invited to.
    pub fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.place(*seat).player_id() == Some(player))
    }

    /// The players of seats 1 and 2, if each seat has one or is kept for one.
    pub fn players(&self) -> Option<[&PlayerId; 2]> {
        Some([self.seats[0].player_id()?, self.seats[1].player_id()?])
    }

    pub fn is_invitation(&self) -> bool {
        self.seats.iter().any(|place| place.entry == SeatEntry::Invited)
    }

    pub fn tournament_id(&self) -> Option<TournamentId> {
        self.tournament.map(|it| it.id)
    }

    pub fn ply(&self) -> u16 {
        self.position.ply()
    }

    /// The seat that may move now.
    pub fn turn(&self) -> Option<Seat> {
        self.position.turn().filter(|_| self.state.status() == Status::Active)
    }
}
