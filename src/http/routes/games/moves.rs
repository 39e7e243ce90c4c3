use crate::http::code::Code;
use crate::http::input::{Body, GamePath, Query};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer;
use crate::rules::{Edge, Orientation, Seat};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::{EdgeInput, Games, Moved};
use crate::view::{GameView, MoveView};
use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpResponse, get, post};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// A move: either `edge`, or the two dots `from` and `to` in either order.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    /// The seat that moves. A token implies its own.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// The edge to draw.
    edge: Option<EdgeRequest>,
    /// One end of the edge.
    from: Option<Dot>,
    /// The other end.
    to: Option<Dot>,
    /// The number that you expect this move to get: the game's `ply` plus 1. It makes a retry safe,
    /// and keeps a delayed request from landing in a later position.
    #[schema(minimum = 1)]
    ply: Option<i64>,
}

/// An edge, named by its top or left dot.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EdgeRequest {
    pub orientation: Orientation,
    /// The dot's row, from 0 at the top.
    #[schema(minimum = 0, maximum = 32)]
    pub row: i64,
    /// The dot's column, from 0 at the left.
    #[schema(minimum = 0, maximum = 32)]
    pub col: i64,
}

/// A dot of the board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Dot {
    /// From 0 at the top.
    #[schema(minimum = 0, maximum = 32)]
    row: i64,
    /// From 0 at the left.
    #[schema(minimum = 0, maximum = 32)]
    col: i64,
}

/// A move, and the game after it.
#[derive(Serialize, ToSchema)]
struct MoveAnswer<'a> {
    r#move: MoveView,
    game: GameView<'a>,
}

/// Make a move
///
/// The answer is sent only once the move is durably stored. A move that closes a box gives the same
/// seat one more move.
///
/// Send `ply`, and repeat the request until you get an answer: if that ply already holds this seat
/// and edge, the answer is 200 with the recorded move, even after the game has ended.
///
/// The edge is checked first, then the game's status, `ply`, the turn, and whether the edge is
/// free. Each 409 carries the game's `ply` and `turn`.
#[utoipa::path(
    tag = "Moves",
    params(GamePath),
    request_body(content = MoveRequest, examples(
        ("ply_1" = (summary = "1. Seat 1 draws the top", value = json!({"seat": 1, "edge": {"orientation": "h", "row": 0, "col": 0}, "ply": 1}))),
        ("ply_2" = (summary = "2. Seat 2 draws the bottom", value = json!({"seat": 2, "edge": {"orientation": "h", "row": 1, "col": 0}, "ply": 2}))),
        ("ply_3" = (summary = "3. Seat 1 draws the left, by its two dots", value = json!({"seat": 1, "from": {"row": 0, "col": 0}, "to": {"row": 1, "col": 0}, "ply": 3}))),
        ("ply_4" = (summary = "4. Seat 2 closes the box", value = json!({"seat": 2, "edge": {"orientation": "v", "row": 0, "col": 1}, "ply": 4}))),
    )),
    responses(
        (status = 201, description = "The move was made.", body = MoveAnswer, headers(("ETag" = String, description = "The game's, for `If-None-Match`."))),
        (status = 200, description = "The move had been made before. `game` is the game as it is now.", body = MoveAnswer),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-never-queued" = json!(true)),
        ("x-error-codes" = json!([
            Code::GameNotFound, Code::EdgeOutOfBounds, Code::DiagonalEdge, Code::DotsNotAdjacent,
            Code::GameNotActive, Code::PlyMismatch, Code::NotYourTurn, Code::EdgeAlreadyDrawn,
        ])),
    ),
)]
#[post("/v1/games/{id}/moves")]
pub async fn make_move(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<MoveRequest>,
) -> Result {
    let MoveRequest { seat, edge, from, to, ply } = body.fields;
    let input = match (edge, from, to) {
        (Some(edge), None, None) => EdgeInput::Edge(edge.orientation, edge.row, edge.col),
        (None, Some(from), Some(to)) => EdgeInput::Dots((from.row, from.col), (to.row, to.col)),
        _ => return Err(Problem::invalid("edge: give either edge, or both from and to")),
    };
    let mut moved = games.play(&caller, path.id, seat, &[input], ply).await?;
    let r#move = moved.moves.swap_remove(0).into();
    Ok(answer_with(&moved, &MoveAnswer { r#move, game: moved.visible.view() }))
}

fn answer_with(moved: &Moved, body: &impl Serialize) -> HttpResponse {
    let status = if moved.repeated { StatusCode::OK } else { StatusCode::CREATED };
    answer::json(&mut answer::about(&moved.visible, status), body)
}

/// Several moves of one seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TurnRequest {
    /// The edges in their order. Each but the last must close a box.
    #[schema(min_items = 1, max_items = 1025)]
    edges: Vec<EdgeRequest>,
    /// The number that the first is to get.
    #[schema(minimum = 1)]
    ply: i64,
    /// The seat that moves. A token implies its own.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
}

/// The moves of a turn, and the game after them.
#[derive(Serialize, ToSchema)]
struct TurnAnswer<'a> {
    /// One for each edge, also for those that stood already.
    moves: Vec<MoveView>,
    game: GameView<'a>,
}

/// Make a whole turn
///
/// Draws several edges in one request, all or none. Afterwards they are ordinary moves, each with its
/// increment and its step of `version`.
///
/// Edges that already stand at their plies are passed over. So a repeat gives 200, and a longer list draws only the rest.
#[utoipa::path(
    tag = "Moves",
    params(GamePath),
    request_body(content = TurnRequest, example = json!({"seat": 1, "edges": [{"orientation": "h", "row": 0, "col": 0}], "ply": 1})),
    responses(
        (status = 201, description = "The moves were made.", body = TurnAnswer, headers(("ETag" = String, description = "The game's, for `If-None-Match`."))),
        (status = 200, description = "They had all been made before. `game` is the game as it is now.", body = TurnAnswer),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-never-queued" = json!(true)),
        ("x-error-codes" = json!([
            Code::GameNotFound, Code::EdgeOutOfBounds, Code::GameNotActive, Code::PlyMismatch, Code::NotYourTurn, Code::EdgeAlreadyDrawn,
        ])),
    ),
)]
#[post("/v1/games/{id}/turn")]
pub async fn make_turn(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<TurnRequest>,
) -> Result {
    /// Every box of the largest board, and one more edge.
    const MAX_EDGES: usize = 1025;
    let TurnRequest { edges, ply, seat } = body.fields;
    if !(1..=MAX_EDGES).contains(&edges.len()) {
        return Err(Problem::invalid(format!("edges: must have 1 to {MAX_EDGES} edges")));
    }
    let inputs: Vec<_> =
        edges.iter().map(|it| EdgeInput::Edge(it.orientation, it.row, it.col)).collect();
    let mut moved = games.play(&caller, path.id, seat, &inputs, Some(ply)).await?;
    let moves = moved.moves.drain(..).map(MoveView::from).collect();
    Ok(answer_with(&moved, &TurnAnswer { moves, game: moved.visible.view() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct MovesQuery {
    /// Only the moves after this ply.
    #[param(minimum = 0, default = 0)]
    after: Option<i64>,
}

/// Moves of one game.
#[derive(Serialize, ToSchema)]
struct MoveList {
    /// In the order that they were made.
    data: Vec<MoveView>,
}

/// List a game's moves
///
/// All moves after a ply, in one answer. A client that has been away catches up with this.
#[utoipa::path(
    tag = "Moves",
    params(GamePath, MovesQuery),
    responses((status = 200, description = "The moves.", body = MoveList)),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/moves")]
pub async fn list_moves(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    query: Query<MovesQuery>,
) -> Result {
    let after = query.0.after.unwrap_or(0);
    if after < 0 {
        return Err(Problem::invalid("after: must not be negative"));
    }
    let (_, moves) = games.history(&caller, path.id, after.try_into().unwrap_or(u16::MAX)).await?;
    Ok(HttpResponse::Ok().json(MoveList { data: moves.into_iter().map(MoveView::from).collect() }))
}

/// An undrawn edge, and what drawing it would do.
#[derive(Serialize, ToSchema)]
struct LegalMove {
    edge: Edge,
    /// How many boxes it closes.
    #[schema(maximum = 2)]
    completes: u8,
    /// How many boxes the opponent could then take in a row; 0 if it closes one, as the turn stays.
    /// Null in an active game that is `rated` or `strict`, except for the API key.
    #[schema(required)]
    gives_away: Option<u16>,
}

/// The moves that can be made now.
#[derive(Serialize, ToSchema)]
struct LegalMoveList {
    /// Horizontal edges row by row, then vertical ones.
    data: Vec<LegalMove>,
}

/// List the legal moves
///
/// Every undrawn edge, since nobody has to take a box. Empty unless the game is active.
#[utoipa::path(
    tag = "Moves",
    params(GamePath),
    responses((status = 200, description = "The legal moves.", body = LegalMoveList)),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/legal-moves")]
pub async fn list_legal_moves(games: Data<Games>, caller: Caller, path: GamePath) -> Result {
    let (moves, with_advice) = games.legal_moves(&caller, path.id).await?;
    let data = (moves.into_iter())
        .map(|it| LegalMove {
            edge: it.edge,
            completes: it.completes,
            gives_away: with_advice.then_some(it.gives_away),
        })
        .collect();
    Ok(HttpResponse::Ok().json(LegalMoveList { data }))
}
