use crate::bot::Level;
use crate::game::{Clock, Metadata, Name, NewGame, Occupant, Place, PlayerId, Visibility};
use crate::http::code::Code;
use crate::http::input::{Body, IdempotencyHeader};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer;
use crate::rules::{Seat, Size};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::Games;
use crate::view::GameView;
use actix_web::post;
use actix_web::web::Data;
use serde::Deserialize;
use utoipa::ToSchema;

/// A game to create. `{}` is an 8x8 game between two guests.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GameRequest {
    /// 8x8 boxes by default.
    board: Option<BoardRequest>,
    /// Seats 1 and 2. One player cannot hold both.
    #[schema(min_items = 2, max_items = 2)]
    seats: Option<Vec<Option<SeatRequest>>>,
    /// The seat that starts. By default it is chosen at random.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    first_seat: Option<Seat>,
    /// Whether the result changes ratings. A rated game has no guest or bot.
    rated: Option<bool>,
    /// Whether the lobby, `GET /v1/games?open=true`, shows it while it has an open seat.
    listed: Option<bool>,
    /// For a game with a prize. A seat may not abort it and loses on time at any ply, and a token gets
    /// no advice in it and no rematch of it.
    strict: Option<bool>,
    /// `private` by default.
    visibility: Option<Visibility>,
    /// With none, a move may take 30 days, unless the service is set otherwise.
    clock: Option<ClockRequest>,
    /// Your own notes, which only keys can read: up to 20 keys, and 4 KiB of keys and values.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    metadata: Option<Metadata>,
}

/// The size of a board, in boxes.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardRequest {
    /// Rows of boxes; 8 by default.
    #[schema(minimum = 1, maximum = 32)]
    pub box_rows: Option<i64>,
    /// Columns of boxes; 8 by default.
    #[schema(minimum = 1, maximum = 32)]
    pub box_cols: Option<i64>,
}

/// A player, a guest (no `player_id`), a bot, an open seat, or an invitation (open, with a `player_id`).
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    /// Your own id of the player, who is registered on first use. It is case-sensitive.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// The name in this game, by default the player's. It also names a player who has no name yet.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 64)]
    name: Option<Name>,
    /// Whether the game waits for someone to join this seat.
    open: Option<bool>,
    /// A bot plays the seat, and moves by itself whenever it is on turn.
    bot: Option<Level>,
}

/// Either `move_seconds`, or `initial_seconds` with `increment_seconds`. An extra move counts as a move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClockRequest {
    /// The time for each move, up to 14 days.
    #[schema(minimum = 1, maximum = 1_209_600)]
    move_seconds: Option<i64>,
    /// The time that each seat starts with, up to 14 days.
    #[schema(minimum = 1, maximum = 1_209_600)]
    initial_seconds: Option<i64>,
    /// The time that a seat gains with each move; 0 by default.
    #[schema(minimum = 0, maximum = 1_209_600)]
    increment_seconds: Option<i64>,
}

impl BoardRequest {
    pub fn size(board: Option<Self>) -> Result<Size> {
        let usual = Size::default();
        let (rows, cols) = board.map_or((None, None), |board| (board.box_rows, board.box_cols));
        Size::new(rows.unwrap_or(usual.box_rows().into()), cols.unwrap_or(usual.box_cols().into()))
            .map_err(|cause| Problem::invalid(format!("board: {cause}")))
    }
}

impl ClockRequest {
    pub fn clock(clock: Option<Self>) -> Result<Option<Clock>> {
        let clock =
            clock.map(|it| Clock::new(it.move_seconds, it.initial_seconds, it.increment_seconds));
        clock.transpose().map_err(|cause| Problem::invalid(format!("clock: {cause}")))
    }
}

impl SeatRequest {
    fn place(self) -> Result<Place> {
        match (self.bot, self.open == Some(true), self.player_id) {
            (None, true, player) => Ok(Place::waiting_for(player, self.name)),
            (None, false, player) => Ok(Place::taken(player, self.name)),
            (Some(level), false, None) => {
                Ok(Place { occupant: Occupant::Bot(level), ..Place::taken(None, self.name) })
            }
            (Some(_), ..) => {
                Err(Problem::invalid("seats: a bot's seat has no player_id, and is not open"))
            }
        }
    }
}

impl GameRequest {
    fn new_game(self) -> Result<NewGame> {
        let seats = self.seats.map_or(Ok([None, None]), <[_; 2]>::try_from);
        let seats = seats.map_err(|given| {
            Problem::invalid(format!("seats: must have 2 seats, not {}", given.len()))
        })?;
        let [one, two] = seats.map(|seat| seat.unwrap_or_default().place());
        Ok(NewGame {
            size: BoardRequest::size(self.board)?,
            seats: [one?, two?],
            first_seat: self.first_seat,
            rated: self.rated.unwrap_or(false),
            listed: self.listed.unwrap_or(false),
            strict: self.strict.unwrap_or(false),
            visibility: self.visibility.unwrap_or_default(),
            clock: ClockRequest::clock(self.clock)?,
            metadata: self.metadata,
        })
    }
}

/// Create a game
///
/// The game is active at once, unless a seat is open: then it waits to be joined, for a day.
///
/// A player's token may create only a game of that player against an open seat, an invitation or
/// a bot, and may not set `first_seat`, `rated`, `strict`, `metadata` or a `name`. Only a player who
/// exists can be invited by a token.
#[utoipa::path(
    tag = "Games",
    params(IdempotencyHeader),
    request_body(content = GameRequest, examples(
        ("1_box" = (summary = "One box: a whole game in four moves", value = json!({
            "board": {"box_rows": 1, "box_cols": 1},
            "seats": [{"player_id": "42", "name": "سارا"}, {"player_id": "43", "name": "Omid"}],
            "first_seat": 1
        }))),
        ("2_guests" = (summary = "Two guests on 8x8 boxes", value = json!({}))),
        ("3_invitation" = (summary = "A rated invitation with a clock", value = json!({
            "seats": [{"player_id": "42"}, {"player_id": "43", "open": true}],
            "rated": true,
            "clock": {"initial_seconds": 300, "increment_seconds": 2},
            "metadata": {"table": "7"}
        }))),
        ("4_bot" = (summary = "Against a bot", value = json!({
            "seats": [{"player_id": "42"}, {"bot": "hard"}]
        }))),
    )),
    responses((status = 201, description = "The game, also for a repeat under one `Idempotency-Key`.", body = GameView, headers(
        ("Location" = String, description = "The game's address."),
        ("ETag" = String, description = "For `If-None-Match`."),
    ))),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayersTakingSeats)),
        ("x-error-codes" = json!([Code::PlayerNotFound, Code::Blocked, Code::Suspended, Code::TooManyInvitations, Code::TooManyGames, Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/games")]
pub async fn create_game(
    games: Data<Games>,
    caller: Caller,
    key: IdempotencyHeader,
    body: Body<GameRequest>,
) -> Result {
    let key = key.with("create", &body);
    Ok(answer::created(&games.create(&caller, body.fields.new_game()?, key).await?))
}
