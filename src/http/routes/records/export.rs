use crate::http::input::Query;
use crate::http::problem::{Problem, Result};
use crate::http::routes::games::listing::GameFilter;
use crate::service::auth::AccessPolicy;
use crate::service::records::Records;
use actix_web::web::{Bytes, Data};
use actix_web::{HttpResponse, get};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;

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
    extensions(("x-access" = json!(AccessPolicy::Operators))),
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
