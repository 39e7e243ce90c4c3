use crate::http::code::Code;
use crate::http::input::{GamePath, Query};
use crate::http::problem::Result;
use crate::http::routes::event_stream;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::live::{Live, Progress, Update};
use crate::view::{MoveView, MovesEvent, StreamEvent};
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::stream;
use serde_json::{Value, json};

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// Whether to send ordinary moves as small `moves` events. The first event, and any other change, is still a `game` event.
    compact: Option<bool>,
}

/// Follow a game
///
/// Server-sent events. Each `game` event has an `id`, and as its data the game with all the moves
/// that this client has not had: the whole history first, or the rest after `Last-Event-ID`. A client
/// that falls behind gets fewer events, and still every move once. A comment is sent every 10 quiet
/// seconds.
///
/// The stream closes after the game's end, when its token expires or is signed out, when the game
/// turns private, and when the service stops. `EventSource` then reconnects by itself, and stops at
/// the 204 or the error. It cannot set headers, so give it the token as `?token=`.
#[utoipa::path(
    tag = "Games",
    params(GamePath, StreamQuery, ("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The `id` of the last event that you had.")),
    responses(
        (status = 200, description = "The stream. The schema is that of one event.", body = ref("#/components/schemas/ServerSentEvent"), content_type = "text/event-stream"),
        (status = 204, description = "The game has ended, and you have had all of it."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/events")]
pub async fn stream_events(
    live: Data<Live>,
    caller: Caller,
    path: GamePath,
    query: Query<StreamQuery>,
    request: HttpRequest,
) -> Result {
    let progress =
        request.headers().get("last-event-id").and_then(|id| parse_event_id(id.to_str().ok()?));
    let Some(watcher) =
        live.into_inner().follow(caller, path.id, progress.unwrap_or_default()).await?
    else {
        return Ok(HttpResponse::NoContent().finish());
    };
    let is_compact = query.0.compact == Some(true);
    let events = stream::unfold(watcher, move |mut watcher| async move {
        Some((frame(watcher.next().await?, is_compact), watcher))
    });
    Ok(event_stream::respond(events))
}

/// The schema of one [`frame`], which utoipa has no way to write.
pub fn frame_schema() -> Value {
    json!({
        "type": "object",
        "description": "One event of a stream.",
        "properties": {
            "event": {"type": "string", "description": "`game`, or with `compact` also `moves`."},
            "id": {"type": "string", "description": "For `Last-Event-ID`."},
            "data": {
                "type": "string",
                "description": "A `StreamEvent`, as JSON. That of a `moves` event is a `MovesEvent`.",
                "contentMediaType": "application/json",
                "contentSchema": {"oneOf": [{"$ref": "#/components/schemas/StreamEvent"}, {"$ref": "#/components/schemas/MovesEvent"}]},
            },
        },
    })
}

fn parse_event_id(event_id: &str) -> Option<Progress> {
    let (version, ply) = event_id.trim().split_once('.')?;
    Some(Progress { version: version.parse().ok()?, ply: ply.parse().ok()? })
}

fn frame(update: Update, is_compact: bool) -> Bytes {
    let is_small = is_compact && matches!(update, Update::Moved(..));
    let (Update::Changed(visible, moves) | Update::Moved(visible, moves)) = update else {
        return event_stream::HEARTBEAT;
    };
    let (game, moves) = (&visible.game, moves.into_iter().map(MoveView::from).collect());
    let head = |name| format!("event: {name}\nid: {}.{}", game.version, game.ply());
    Bytes::from(match is_small {
        true => event_stream::frame(&head("moves"), &MovesEvent::new(game, moves)),
        false => event_stream::frame(&head("game"), &StreamEvent { game: visible.view(), moves }),
    })
}
