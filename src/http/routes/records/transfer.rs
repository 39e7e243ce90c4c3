use crate::game::Imported;
use crate::http::code::Code;
use crate::http::headers::NEW_GAMES;
use crate::http::input::{IdempotencyHeader, Query, board_side, read_bytes};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer;
use crate::http::routes::games::listing::GameFilter;
use crate::record::{self, Format, Hints, History};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::records::Records;
use crate::view::GameView;
use actix_web::web::{self, Bytes, Data, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use futures_util::stream;
use serde::Deserialize;
use tokio::sync::Semaphore;
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Resumption {
    /// The `cursor` of the last whole line that you have.
    #[param(value_type = Option<String>, pattern = "^[0-9]{1,18}$")]
    cursor: Option<i64>,
}

/// Export ended games
///
/// One replay a line, streamed in the order that the endings were recorded, up to the last that had
/// been when you asked. `since` and `until` are on `ended_at`.
///
/// To resume, or to fetch what has ended since, send the `cursor` of your last whole line: you get
/// each game exactly once. A failure breaks the connection, so a short export never looks whole.
#[utoipa::path(
    tag = "Replays",
    params(GameFilter, Resumption),
    responses((status = 200, description = "A file with an `ExportedReplay` on each line.", content_type = "application/x-ndjson")),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/replays")]
pub async fn export_replays(
    records: Data<Records>,
    filter: Query<GameFilter>,
    resumption: Query<Resumption>,
) -> Result {
    let export = records.start_export(filter.0.checked()?, resumption.0.cursor).await?;
    let pages = stream::try_unfold((records, export), async |(records, mut export)| {
        let lines = records.continue_export(&mut export).await.map_err(Problem::from)?;
        Ok::<_, Problem>(lines.map(|lines| (Bytes::from(lines), (records, export))))
    });
    Ok(HttpResponse::Ok().content_type("application/x-ndjson").streaming(pages))
}

/// An export as a file. Typed as one of its lines, generated clients would read only the first.
pub fn export_content() -> serde_json::Value {
    serde_json::json!({
        "schema": {"type": "string", "format": "binary"},
        "x-item-schema": {"$ref": "#/components/schemas/ExportedReplay"},
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ImportQuery {
    /// Detected unless it is given.
    #[param(inline)]
    format: Option<Format>,
    /// Rows of boxes, if the record does not say; 8 by default.
    #[param(minimum = 1, maximum = 32)]
    box_rows: Option<i64>,
    /// Columns of boxes, if the record does not say; 8 by default.
    #[param(minimum = 1, maximum = 32)]
    box_cols: Option<i64>,
    /// Whether this is your own service's history, whose `game_id`, `player_id`s and `rated` are to be kept.
    link_players: Option<bool>,
}

/// More would hold up the endings of live games.
const MAX_GAMES: usize = 1000;

/// The record as a file, which is the form that client generators know.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Upload(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

/// Import a game
///
/// The body is one record of up to 4 MiB: a replay, CSV, OpenSpiel actions, or a ccgc record. Every
/// move is replayed under the rules, and a stated mover, score or winner must agree.
///
/// An unfinished record with no result becomes an active game. Imports are private and unrated, and
/// their names never become player ids, unless you give `link_players`.
///
/// **With `link_players`,** the game goes into its players' lists, figures and ratings. The record's
/// `game_id` is then required, and is its identity. It may have a result and no moves. A CSV may hold
/// up to 1,000 games, which are stored all or none; the answer is the last of them.
#[utoipa::path(
    tag = "Replays",
    params(ImportQuery, IdempotencyHeader),
    request_body(description = "The record, in UTF-8, UTF-16 or GBK.", content((String = "text/plain",
        example = json!("orientation,row,col,box_rows,box_cols\nh,0,0,1,1\nh,1,0\nv,0,0\nv,0,1\n")), (inline(Upload) = "application/octet-stream"))),
    responses(
        (status = 201, description = "The new game.", body = GameView,
            headers(("X-New-Games" = u32, description = "How many games the record has added."))),
        (status = 200, description = "The game that this ended record, or this `Idempotency-Key`, made before.", body = GameView),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::InvalidRecord, Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/imports")]
pub async fn import_record(
    records: Data<Records>,
    query: Query<ImportQuery>,
    caller: Caller,
    key: IdempotencyHeader,
    request: HttpRequest,
    body: Payload,
) -> Result {
    let ImportQuery { format, box_rows, box_cols, link_players } = query.0;
    let hints = Hints {
        format,
        box_rows,
        box_cols,
        link_players: link_players == Some(true),
        now: Some(chrono::Utc::now()),
    };
    board_side("box_rows", box_rows).and(board_side("box_cols", box_cols))?;
    let bytes = read_bytes(&request, body.into_inner(), record::MAX_BYTES).await?;
    // The largest record takes long enough to read that it would hold up other requests, and
    // several times its size in memory.
    static READERS: Semaphore = Semaphore::const_new(2);
    let permit = READERS.acquire().await;
    let read = web::block(move || {
        let _permit = permit;
        read_games(&bytes, hints)
    })
    .await;
    let games =
        read.map_err(|_| Problem::new(Code::InternalError, Code::InternalError.meaning()))?;
    let games = games.map_err(|cause| Problem::new(Code::InvalidRecord, cause))?;
    let describe =
        |game: &Imported| game.identity() + game.link.as_ref().map_or("", |link| &link.record_id);
    let key = key.bound_to(|| format!("import {}", games.iter().map(describe).collect::<String>()));
    let (last, new) = records.import_all(&caller, &games, key).await?;
    let mut response = answer::either(&caller, last);
    response.headers_mut().insert(NEW_GAMES, new.into());
    Ok(response)
}

fn read_games(bytes: &[u8], hints: Hints) -> std::result::Result<Vec<Imported>, String> {
    let Some(mut history) = History::begin(bytes, hints) else {
        return record::read(bytes, hints)
            .map(|game| vec![game])
            .map_err(|cause| cause.to_string());
    };
    let games = history.read(bytes, true).map_err(|cause| cause.to_string())?;
    if games.len() > MAX_GAMES {
        return Err(format!(
            "the record: must have at most {MAX_GAMES} games; `dotbox import` takes any number"
        ));
    }
    games
        .into_iter()
        .map(|(line, game)| game.map_err(|cause| format!("the game from line {line}: {cause}")))
        .collect()
}
