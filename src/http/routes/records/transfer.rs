use crate::http::code::Code;
use crate::http::input::{IdempotencyHeader, Query, board_side, read_bytes};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer;
use crate::http::routes::games::listing::GameFilter;
use crate::record::{self, Format, Hints};
use crate::service::auth::AccessPolicy;
use crate::service::records::{Records, Unfinished};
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
}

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
/// their names never become player ids.
#[utoipa::path(
    tag = "Replays",
    params(ImportQuery, IdempotencyHeader),
    request_body(description = "The record, in UTF-8, UTF-16 or GBK.", content((String = "text/plain",
        example = json!("orientation,row,col,box_rows,box_cols\nh,0,0,1,1\nh,1,0\nv,0,0\nv,0,1\n")), (inline(Upload) = "application/octet-stream"))),
    responses(
        (status = 201, description = "The new game.", body = GameView),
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
    key: IdempotencyHeader,
    request: HttpRequest,
    body: Payload,
) -> Result {
    let ImportQuery { format, box_rows, box_cols } = query.0;
    board_side("box_rows", box_rows).and(board_side("box_cols", box_cols))?;
    let bytes = read_bytes(&request, body.into_inner(), record::MAX_BYTES).await?;
    // The largest record takes long enough to read that it would hold up other requests, and
    // several times its size in memory.
    static READERS: Semaphore = Semaphore::const_new(2);
    let permit = READERS.acquire().await;
    let read = web::block(move || {
        let _permit = permit;
        record::read(&bytes, Hints { format, box_rows, box_cols })
    })
    .await;
    let record =
        read.map_err(|_| Problem::new(Code::InternalError, Code::InternalError.meaning()))?;
    let record = record.map_err(|cause| Problem::new(Code::InvalidRecord, cause))?;
    let key = key.bound_to(|| format!("import {}", record.identity()));
    Ok(answer::either(&records.import(record, Unfinished::NewGame, key).await?))
}
