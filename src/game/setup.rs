use super::{
    Clock, Context, EventVersions, Game, GameId, Kind, Metadata, Place, PoolName, State,
    TournamentId, Visibility,
};
use crate::rules::{Position, Seat, Size};

/// What the creator of a game chooses.
#[derive(Clone, Debug)]
pub struct Setup {
    pub size: Size,
    pub seats: [Place; 2],
    /// `None` leaves it to chance.
    pub first_seat: Option<Seat>,
    pub rated: bool,
    pub matchmade: bool,
    pub pool: Option<PoolName>,
    pub rating_range: Option<u16>,
    pub listed: bool,
    pub by_token: bool,
    pub strict: bool,
    pub tournament: Option<InTournament>,
    pub visibility: Visibility,
    pub clock: Option<Clock>,
    pub first_move_seconds: Option<i32>,
    pub metadata: Metadata,
}

/// The tournament that a game counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InTournament {
    pub id: TournamentId,
    /// `None` in an arena.
    pub round: Option<u16>,
}

/// A game as it was asked for. What was left out is `None` where that matters to who may ask.
pub struct NewGame {
    pub size: Size,
    pub seats: [Place; 2],
    pub first_seat: Option<Seat>,
    pub rated: bool,
    pub listed: bool,
    pub strict: bool,
    pub visibility: Visibility,
    pub clock: Option<Clock>,
    pub metadata: Option<Metadata>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("seats: one player cannot hold both seats")]
    SamePlayer,
    #[error(
        "rated: each seat of a rated game needs a player_id or must be open, so no guest or bot"
    )]
    RatedGuest,
    #[error("listed: only a game with a seat that anyone may take can be listed")]
    NothingToList,
}

impl NewGame {
    pub fn checked(self, by_token: bool) -> Result<Setup, SetupError> {
        let [one, two] = &self.seats;
        if one.player_id().is_some() && one.player_id() == two.player_id() {
            return Err(SetupError::SamePlayer);
        }
        if self.rated && self.seats.iter().any(|place| !place.open && place.player_id().is_none()) {
            return Err(SetupError::RatedGuest);
        }
        if self.listed && !self.seats.iter().any(Place::is_open_to_anyone) {
            return Err(SetupError::NothingToList);
        }
        Ok(Setup {
            first_seat: self.first_seat,
            rated: self.rated,
            listed: self.listed,
            by_token,
            strict: self.strict,
            visibility: self.visibility,
            clock: self.clock,
            metadata: self.metadata.unwrap_or_default(),
            ..Setup::new(self.size, self.seats)
        })
    }
}

impl Setup {
    /// A private, unrated game with no clock.
    pub fn new(size: Size, seats: [Place; 2]) -> Self {
        Self {
            size,
            seats,
            first_seat: None,
            rated: false,
            matchmade: false,
            pool: None,
            rating_range: None,
            listed: false,
            by_token: false,
            strict: false,
            tournament: None,
            visibility: Visibility::Private,
            clock: None,
            first_move_seconds: None,
            metadata: Metadata::default(),
        }
    }
}

impl Game {
    /// A game that is active at once, or waiting if a seat is open.
    pub fn new(setup: Setup, context: &Context) -> Self {
        // The starter comes from the top bit, which the id leaves unused.
        let by_chance = if context.random >> 63 == 0 { Seat::One } else { Seat::Two };
        let first_seat = setup.first_seat.unwrap_or(by_chance);
        let life = if setup.matchmade { Self::SEARCH_LIFE } else { context.timeouts.waiting };
        let id = GameId::new(context.now, context.random);
        let mut game = Self {
            id,
            version: 1,
            kind: if setup.seats.iter().any(|place| place.bot().is_some()) {
                Kind::Bot
            } else {
                Kind::Human
            },
            result_only: false,
            reported_scores: None,
            seats: setup.seats,
            first_seat,
            rated: setup.rated,
            matchmade: setup.matchmade,
            pool: setup.pool,
            rating_range: setup.rating_range,
            listed: setup.listed,
            by_token: setup.by_token,
            strict: setup.strict,
            tournament: setup.tournament,
            visibility: setup.visibility,
            metadata: setup.metadata,
            clock: setup.clock,
            first_move_seconds: setup.first_move_seconds,
            remaining_ms: [setup.clock.map_or(0, Clock::starting_ms); 2],
            credited_ms: 0,
            credited_to: None,
            position: Position::new(setup.size, first_seat),
            last_edge: None,
            state: State::Waiting { deadline: context.now + life },
            forfeit: false,
            voiding: None,
            draw_declined_by: None,
            declined_at_edges: [None; 2],
            series: id,
            rematch_of: None,
            created_at: context.now,
            started_at: None,
            event_versions: EventVersions::default(),
            rating_changes: None,
        };
        game.start_if_full(context);
        game
    }

    /// A game that has not started, with `seat` as its starter.
    pub fn with_starter(self, seat: Seat) -> Self {
        Self { first_seat: seat, position: Position::new(self.position.size(), seat), ..self }
    }

    pub(super) fn start_if_full(&mut self, context: &Context) {
        if self.seats.iter().all(|place| !place.open) {
            self.started_at = Some(context.now);
            self.state =
                State::Active { deadline: self.turn_deadline(context), draw_offered_by: None };
        }
    }
}
