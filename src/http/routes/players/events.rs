use crate::game::{Event, Game};
use crate::http::code::Code;
use crate::http::input::{PlayerPath, Query, keywords};
use crate::http::problem::Result;
use crate::http::routes::event_stream::{self, frame};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::live::{Live, PlayerWatcher, Step};
use crate::view::{Audience, GameView, PlayerEvent, PlayerTournamentEvent, TournamentView};
use actix_web::get;
use actix_web::web::{Bytes, Data};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use strum::VariantNames;

const UPDATED: &str = "game.updated";

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// Only events of these types, with commas between them. The snapshot always comes.
    #[param(example = "game.started,tournament.finished")]
    types: Option<String>,
}

/// The types that a stream sends, or `None` for all.
struct Wanted(Option<Vec<&'static str>>);

struct Type(&'static str);

impl std::str::FromStr for Type {
    type Err = ();

    fn from_str(name: &str) -> std::result::Result<Self, ()> {
        all_types().into_iter().find(|it| *it == name).map(Self).ok_or(())
    }
}

fn all_types() -> Vec<&'static str> {
    [Event::VARIANTS, &[UPDATED]].concat()
}

impl Wanted {
    fn types_of(&self, step: &Step) -> Vec<&'static str> {
        let mut types = match step {
            Step::Game(_, events) if events.is_empty() => vec![UPDATED],
            Step::Game(_, events) => events.iter().map(<&str>::from).collect(),
            Step::Tournament(happening) => vec![happening.event.into()],
        };
        types.retain(|it| self.0.as_ref().is_none_or(|wanted| wanted.contains(it)));
        types
    }
}

/// Follow a player
///
/// Server-sent events for a home screen. The first, on every connection, is `snapshot`: the player's
/// waiting and active games, invitations included. Then each `game` event has one of the player's
/// games, with a `type` as a webhook has, or `game.updated` for any other change. A change that is
/// several of those comes once for each. A slow client may miss a version, but never a game's latest, and of
/// several changes of turn or rematch offers it may hear only the last. No event comes twice.
///
/// Each `tournament` event has a `tournament.*` type, and a tournament that the player has entered. It may come two seconds late.
///
/// A comment is sent every 10 quiet seconds. The stream closes when its token expires or is signed
/// out, and when the service stops. `EventSource` cannot set headers, so give it the token as `?token=`.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath, StreamQuery),
    responses((status = 200, description = "The stream. The schema is that of one event.", body = ref("#/components/schemas/PlayerServerSentEvent"), content_type = "text/event-stream")),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayerStreams)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/events")]
pub async fn stream_player_events(
    live: Data<Live>,
    caller: Caller,
    path: PlayerPath,
    query: Query<StreamQuery>,
) -> Result {
    let types: Vec<Type> = keywords("types", query.0.types.as_deref(), &all_types())?;
    let wanted = Wanted((!types.is_empty()).then(|| types.iter().map(|it| it.0).collect()));
    let audience = caller.own_audience();
    let (games, watcher) = live.into_inner().follow_player(caller, path.id).await?;
    let mut frames = Frames { watcher, wanted, audience, listed: Some(0) };
    let start = [b"event: snapshot\ndata: {\"games\":[".as_slice(), &frames.list(&games)].concat();
    let rest = stream::unfold(frames, async |mut frames| Some((frames.next().await?, frames)));
    Ok(event_stream::respond(stream::iter([start.into()]).chain(rest)))
}

/// What follows the start of the snapshot. That is one `PlayerSnapshot`, written a part at a time.
struct Frames {
    watcher: PlayerWatcher,
    wanted: Wanted,
    audience: Audience,
    /// How many games the snapshot has had, or `None` once it has ended.
    listed: Option<usize>,
}

impl Frames {
    async fn next(&mut self) -> Option<Bytes> {
        if self.listed.is_some() {
            // A client passes over an event that is cut short, and connects again.
            return Some(match Box::pin(self.watcher.more_of_snapshot()).await.ok()? {
                Some(games) => self.list(&games).into(),
                None => {
                    self.listed = None;
                    Bytes::from_static(b"]}\n\n")
                }
            });
        }
        let Self { watcher, wanted, audience, .. } = self;
        let steps = watcher.next(|step| !wanted.types_of(step).is_empty()).await?;
        let typed = steps
            .iter()
            .flat_map(|step| wanted.types_of(step).into_iter().map(move |it| (step, it)));
        let frames: Vec<u8> =
            typed.flat_map(|(step, r#type)| frame_of(step, r#type, *audience)).collect();
        Some(if frames.is_empty() { event_stream::HEARTBEAT } else { frames.into() })
    }

    fn list(&mut self, games: &[Game]) -> Vec<u8> {
        let (mut json, listed) = (Vec::new(), self.listed.get_or_insert(0));
        for game in games {
            json.extend((*listed > 0).then_some(b','));
            // Writing our own views to memory cannot fail.
            let _ = serde_json::to_writer(&mut json, &GameView::new(game, self.audience));
            *listed += 1;
        }
        json
    }
}

fn frame_of(step: &Step, r#type: &'static str, audience: Audience) -> Vec<u8> {
    match step {
        Step::Game(game, _) => {
            frame("event: game", &PlayerEvent { r#type, game: GameView::new(game, audience) })
        }
        Step::Tournament(happening) => {
            let tournament = TournamentView::new(&happening.tournament, audience);
            frame(
                "event: tournament",
                &PlayerTournamentEvent { r#type: happening.event, tournament },
            )
        }
    }
}

/// The schema of one event, which utoipa has no way to write.
pub fn frame_schema() -> Value {
    let schemas = ["PlayerSnapshot", "PlayerEvent", "PlayerTournamentEvent"]
        .map(|name| json!({"$ref": format!("#/components/schemas/{name}")}));
    json!({
        "type": "object",
        "description": "One event of a player's stream.",
        "properties": {
            "event": {"type": "string", "description": "`snapshot`, `game` or `tournament`."},
            "data": {
                "type": "string",
                "description": "A `PlayerSnapshot`, a `PlayerEvent` or a `PlayerTournamentEvent`, as JSON.",
                "contentMediaType": "application/json",
                "contentSchema": {"oneOf": schemas},
            },
        },
    })
}
