use crate::game::{Event, Game};
use crate::http::code::Code;
use crate::http::input::PlayerPath;
use crate::http::problem::Result;
use crate::http::routes::event_stream::{self, frame};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::live::Live;
use crate::view::{Audience, GameView, PlayerEvent, PlayerSnapshot};
use actix_web::get;
use actix_web::web::{Bytes, Data};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use std::sync::Arc;

/// Follow a player
///
/// Server-sent events for a home screen. The first, on every connection, is `snapshot`: the player's
/// waiting and active games, invitations included. Then each `game` event has one of the player's
/// games, with a `type` as a webhook has, or `game.updated` for any other change. A change that is
/// several of those comes once for each. A slow client may miss a version, but never a game's latest, and of
/// several changes of turn or rematch offers it may hear only the last. No event comes twice.
///
/// A comment is sent every 10 quiet seconds. The stream closes when its token expires or is signed
/// out, and when the service stops. `EventSource` cannot set headers, so give it the token as `?token=`.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath),
    responses((status = 200, description = "The stream. The schema is that of one event.", body = ref("#/components/schemas/PlayerServerSentEvent"), content_type = "text/event-stream")),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayerStreams)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/events")]
pub async fn stream_player_events(live: Data<Live>, caller: Caller, path: PlayerPath) -> Result {
    let audience = caller.own_audience();
    let (games, watcher) = live.into_inner().follow_player(caller, path.id).await?;
    let games = games.iter().map(|game| GameView::new(game, audience)).collect();
    let snapshot = Bytes::from(frame("event: snapshot", &PlayerSnapshot { games }));
    let events = stream::unfold(watcher, move |mut watcher| async move {
        let steps = watcher.next().await?;
        let frames: Vec<u8> = steps.iter().flat_map(|step| frames_of(step, audience)).collect();
        Some((if frames.is_empty() { event_stream::HEARTBEAT } else { frames.into() }, watcher))
    });
    Ok(event_stream::respond(stream::iter([snapshot]).chain(events)))
}

fn frames_of((game, events): &(Arc<Game>, Vec<Event>), audience: Audience) -> Vec<u8> {
    let types = events.iter().map(<&str>::from).chain(events.is_empty().then_some("game.updated"));
    types
        .flat_map(|r#type| {
            frame("event: game", &PlayerEvent { r#type, game: GameView::new(game, audience) })
        })
        .collect()
}

/// The schema of one event, which utoipa has no way to write.
pub fn frame_schema() -> Value {
    let schemas = ["PlayerSnapshot", "PlayerEvent"]
        .map(|name| json!({"$ref": format!("#/components/schemas/{name}")}));
    json!({
        "type": "object",
        "description": "One event of a player's stream.",
        "properties": {
            "event": {"type": "string", "description": "`snapshot` or `game`."},
            "data": {
                "type": "string",
                "description": "A `PlayerSnapshot` or a `PlayerEvent`, as JSON.",
                "contentMediaType": "application/json",
                "contentSchema": {"oneOf": schemas},
            },
        },
    })
}
