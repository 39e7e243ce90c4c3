use super::Timestamp;
use crate::bot::Level;
use crate::game::{
    AbortReason, Clock, FinishReason, Game, GameId, Kind, Metadata, Name, Occupant, PlayerId,
    PoolName, Reason, State, Status, TournamentId, Visibility,
};
use crate::rules::{Edge, Grid, Orientation, Outcome, Seat, Size};
use serde::Serialize;
use utoipa::ToSchema;

/// Who is looking at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The app itself, by a key or a webhook. Only it sees metadata.
    Owner,
    /// Someone who is seated in the game or invited to it.
    Insider,
    /// Anyone else, who sees no player ids.
    Outsider,
}

/// A game as it stands.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView<'a> {
    /// The game's id.
    #[schema(value_type = Uuid)]
    pub id: GameId,
    pub status: Status,
    pub kind: Kind,
    /// Whether it was imported with a result and no moves. Its seats' `score` and its `first_seat` then mean nothing.
    pub result_only: bool,
    /// Grows with every change to the game.
    version: i64,
    pub board: Size,
    /// Seats 1 and 2.
    #[schema(min_items = 2, max_items = 2)]
    pub seats: [SeatView<'a>; 2],
    pub first_seat: Seat,
    /// The seat that moves next. Null unless the game is active.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    turn: Option<Seat>,
    /// How many moves have been made.
    ply: u16,
    /// How many edges are undrawn.
    edges_left: u16,
    /// `horizontal[row][col]` is the seat that drew the edge right of that dot, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    horizontal: Grid<'a>,
    /// `vertical[row][col]` is the seat that drew the edge below that dot, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    vertical: Grid<'a>,
    /// `boxes[row][col]` is the seat that owns the box, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    boxes: Grid<'a>,
    /// The edge of the latest move.
    #[schema(required)]
    last_edge: Option<Edge>,
    /// Null until the game has finished.
    #[schema(required)]
    pub result: Option<ResultView>,
    /// Null unless the game was aborted.
    #[schema(required)]
    pub abort_reason: Option<AbortReason>,
    /// The seat that cancelled the game, declined it or did not show. Null for any other ending.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    aborted_by: Option<Seat>,
    /// When the game was struck from the record. It then counts in no figure, whatever its `result`.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    pub voided_at: Option<Timestamp>,
    /// Why it was voided. Null for outsiders. Erasing one of its players clears it.
    #[schema(value_type = Option<String>, required)]
    pub void_reason: Option<&'a Reason>,
    /// The seat whose draw offer stands.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    draw_offered_by: Option<Seat>,
    /// The seat that declined the latest draw offer.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    draw_declined_by: Option<Seat>,
    /// The game that this one is the rematch of.
    #[schema(value_type = Option<Uuid>, required)]
    rematch_of: Option<GameId>,
    /// The seat whose rematch offer stands.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    rematch_offered_by: Option<Seat>,
    /// The seat that declined the latest rematch offer.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    rematch_declined_by: Option<Seat>,
    /// This game's rematch, once it is made.
    #[schema(value_type = Option<Uuid>, required)]
    rematch_game_id: Option<GameId>,
    /// Null in a game with no clock.
    #[schema(required)]
    pub clock: Option<ClockView>,
    /// Whether the result changes the players' ratings, unless it is a forfeit.
    pub rated: bool,
    /// Whether it is a matchmaking search, began as one, or is a rematch of such a game.
    matchmade: bool,
    /// The pool that its search named. Null for outsiders.
    #[schema(value_type = Option<String>, required)]
    pool: Option<&'a PoolName>,
    /// The `rating_range` that its search began with. Null for outsiders.
    #[schema(required)]
    rating_range: Option<u16>,
    /// Whether it is shown in the lobby while it waits.
    listed: bool,
    /// Whether a seat may not abort it, and loses on time at any ply.
    strict: bool,
    /// The tournament that it counts for.
    #[schema(value_type = Option<Uuid>, required)]
    tournament_id: Option<TournamentId>,
    /// Its round in that tournament. Null in an arena.
    #[schema(required)]
    round: Option<u16>,
    visibility: Visibility,
    /// The integrator's own notes. Empty for all but keys.
    #[schema(value_type = BTreeMap<String, String>)]
    pub metadata: &'a Metadata,
    /// When the game was created.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When its last seat was taken.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    pub started_at: Option<Timestamp>,
    /// When it finished or was aborted.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    pub ended_at: Option<Timestamp>,
}

/// A seat of a game, and who is in it.
#[derive(Serialize, ToSchema)]
#[schema(as = GameSeat)]
pub struct SeatView<'a> {
    seat: Seat,
    /// The seated or invited player. Null for a guest, and for outsiders.
    #[schema(value_type = Option<String>, required)]
    player_id: Option<&'a PlayerId>,
    /// The name in this game.
    #[schema(value_type = Option<String>, required)]
    name: Option<&'a Name>,
    /// The level of the bot that plays this seat. Null for a person.
    #[schema(required)]
    bot: Option<Level>,
    /// Whether the seat waits to be taken.
    open: bool,
    /// Whether its player has been erased.
    erased: bool,
    /// How many boxes it owns.
    score: u16,
    /// The score that its record gave, in a game that was imported with only a result. Null in any other.
    #[schema(required)]
    reported_score: Option<i32>,
    /// Null unless the game has moved its player's rating. A voiding leaves it as it was.
    #[schema(required)]
    rating: Option<SeatRating>,
}

/// What a game did to a player's rating, to two decimals.
#[derive(Serialize, ToSchema)]
struct SeatRating {
    /// The rating before the game.
    before: f64,
    /// How much it rose, or if negative fell.
    change: f64,
}

/// Ties go to even as in Postgres, which rounds a rating to rank it.
pub fn two_decimals(number: f64) -> f64 {
    (number * 100.0).round_ties_even() / 100.0
}

/// How a finished game ended.
#[derive(Serialize, ToSchema)]
#[schema(as = GameResult)]
pub struct ResultView {
    outcome: OutcomeView,
    /// Null in a draw.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    winner: Option<Seat>,
    reason: FinishReason,
    /// Whether the game was resigned or lost on time before both seats had moved. It then moves no
    /// rating, and counts as unrated in every figure.
    forfeit: bool,
}

/// Whether a seat won.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Outcome)]
enum OutcomeView {
    Win,
    Draw,
}

/// A game's clock. Compare `deadline` with the `X-Server-Time` header, not with the device's time.
#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    /// The time for each move.
    #[schema(required)]
    move_seconds: Option<i32>,
    /// The time that each seat starts with.
    #[schema(required)]
    initial_seconds: Option<i32>,
    /// The time that a seat gains with each move.
    #[schema(required)]
    increment_seconds: Option<i32>,
    /// The time of seats 1 and 2, as of the last move, with any that they were given since.
    #[schema(min_items = 2, max_items = 2)]
    remaining_ms: [i64; 2],
    /// The time that has been given to the seats in all, for outages and on request.
    credited_ms: i64,
    /// When the seat on turn runs out of time. Null unless the game is active.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    deadline: Option<Timestamp>,
}

impl<'a> GameView<'a> {
    pub fn new(game: &'a Game, audience: Audience) -> Self {
        let position = &game.position;
        Self {
            id: game.id,
            status: game.state.status(),
            kind: game.kind,
            result_only: game.result_only,
            version: game.version,
            board: position.size(),
            seats: Seat::BOTH.map(|seat| SeatView::new(game, seat, audience)),
            first_seat: game.first_seat,
            turn: game.turn(),
            ply: position.ply(),
            edges_left: position.edges_left(),
            horizontal: position.edge_grid(Orientation::Horizontal),
            vertical: position.edge_grid(Orientation::Vertical),
            boxes: position.box_grid(),
            last_edge: game.last_edge,
            result: ResultView::of(game),
            abort_reason: match game.state {
                State::Aborted { reason, .. } => Some(reason),
                _ => None,
            },
            aborted_by: game.state.aborted_by(),
            voided_at: game.voiding.as_ref().map(|voiding| Timestamp(voiding.at)),
            void_reason: game
                .voiding
                .as_ref()
                .and_then(|voiding| voiding.reason.as_ref())
                .filter(|_| audience != Audience::Outsider),
            draw_offered_by: game.state.draw_offered_by(),
            draw_declined_by: game.draw_declined_by,
            rematch_of: game.rematch_of,
            rematch_offered_by: game.state.rematch_offered_by(),
            rematch_declined_by: game.state.rematch_declined_by(),
            rematch_game_id: game.state.rematch_game_id(),
            clock: ClockView::of(game),
            rated: game.rated,
            matchmade: game.matchmade,
            pool: game.pool.as_ref().filter(|_| audience != Audience::Outsider),
            rating_range: game.rating_range.filter(|_| audience != Audience::Outsider),
            listed: game.listed,
            strict: game.strict,
            tournament_id: game.tournament_id(),
            round: game.tournament.and_then(|it| it.round),
            visibility: game.visibility,
            metadata: if audience == Audience::Owner { &game.metadata } else { Metadata::EMPTY },
            created_at: Timestamp(game.created_at),
            started_at: game.started_at.map(Timestamp),
            ended_at: game.state.ended_at().map(Timestamp),
        }
    }
}

impl<'a> SeatView<'a> {
    fn new(game: &'a Game, seat: Seat, audience: Audience) -> Self {
        let place = game.place(seat);
        Self {
            seat,
            player_id: place.player_id().filter(|_| audience != Audience::Outsider),
            name: place.name.as_ref(),
            bot: place.bot(),
            open: place.open,
            erased: place.occupant == Occupant::Erased,
            score: game.position.scores()[seat.index()],
            reported_score: game.reported_scores.map(|scores| scores[seat.index()]),
            rating: game.rating_changes.map(|both| both[seat.index()]).map(|it| SeatRating {
                before: two_decimals(it.before),
                change: two_decimals(it.change),
            }),
        }
    }
}

impl ResultView {
    fn of(game: &Game) -> Option<Self> {
        let State::Finished { outcome, reason, .. } = game.state else { return None };
        Some(Self::new(outcome, reason, game.forfeit))
    }

    pub fn new(outcome: Outcome, reason: FinishReason, forfeit: bool) -> Self {
        let winner = outcome.winner();
        let outcome = match outcome {
            Outcome::Win(_) => OutcomeView::Win,
            Outcome::Draw => OutcomeView::Draw,
        };
        Self { outcome, winner, reason, forfeit }
    }
}

impl ClockView {
    pub(super) fn of(game: &Game) -> Option<Self> {
        let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(Some(game.clock?));
        Some(Self {
            move_seconds,
            initial_seconds,
            increment_seconds,
            remaining_ms: game.remaining_ms,
            credited_ms: game.credited_ms,
            deadline: game.turn().and(game.state.deadline()).map(Timestamp),
        })
    }
}
