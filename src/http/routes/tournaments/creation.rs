//! What the organiser does to a tournament.

use crate::game::{Metadata, Time, TournamentName};
use crate::http::code::Code;
use crate::http::input::{Body, IdempotencyHeader, NoBody, TournamentPath, check_calendar, within};
use crate::http::problem::{Problem, Result};
use crate::http::routes::games::creation::{BoardRequest, ClockRequest};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::Tournaments;
use crate::tournament::{Entry, FormatName, NewTournament};
use crate::view::{Audience, TournamentView};
use actix_web::http::header::LOCATION;
use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use chrono::DateTime;
use serde::Deserialize;
use utoipa::ToSchema;

const MAX_PAUSE_SECONDS: i32 = 30 * 24 * 60 * 60;
const MAX_GAMES_PER_PAIR: u16 = 1000;

/// A tournament to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TournamentRequest {
    /// What it is called.
    #[schema(value_type = String, min_length = 1, max_length = 200)]
    name: TournamentName,
    format: FormatName,
    /// For a Swiss: by default enough for one winner. If fewer enter than it needs, it has one
    /// round for each opponent.
    #[schema(minimum = 1, maximum = 32)]
    rounds: Option<i64>,
    /// 8x8 boxes by default.
    board: Option<BoardRequest>,
    /// 60 seconds a move by default.
    clock: Option<ClockRequest>,
    /// Whether its games change ratings. False by default.
    rated: Option<bool>,
    /// `open` by default.
    entry: Option<Entry>,
    /// By default the format's limit: 4,096 for a Swiss or a knockout, 64 for a round robin, and a
    /// million for an arena.
    #[schema(minimum = 2, maximum = 1_000_000)]
    max_players: Option<i64>,
    /// When it starts by itself. With none, it waits for *Start a tournament*.
    #[schema(format = DateTime)]
    starts_at: Option<String>,
    /// For an arena, which needs it: when it stops pairing.
    #[schema(format = DateTime)]
    ends_at: Option<String>,
    /// The time from a round's last result to the next round: 30 by default, and at most 30 days.
    #[schema(minimum = 0, maximum = 2_592_000)]
    round_pause_seconds: Option<i64>,
    /// For an arena: how often two may meet. 3 by default.
    #[schema(minimum = 1, maximum = 1000)]
    max_games_per_pair: Option<i64>,
    /// Your own notes, which only keys see: up to 20 keys, and 4 KiB of keys and values.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    metadata: Option<Metadata>,
}

impl TournamentRequest {
    fn checked(self) -> Result<NewTournament> {
        Ok(NewTournament {
            name: self.name,
            format: self.format,
            rounds: self
                .rounds
                .map(|it| within("rounds", it, 1..=NewTournament::MAX_ROUNDS))
                .transpose()?,
            size: BoardRequest::size(self.board)?,
            clock: ClockRequest::clock(self.clock)?,
            rated: self.rated.unwrap_or(false),
            entry: self.entry.unwrap_or_default(),
            max_players: self
                .max_players
                .map(|it| within("max_players", it, 2..=self.format.max_players()))
                .transpose()?,
            starts_at: self.starts_at.map(|it| time("starts_at", &it)).transpose()?,
            ends_at: self.ends_at.map(|it| time("ends_at", &it)).transpose()?,
            round_pause_seconds: self
                .round_pause_seconds
                .map(|it| within("round_pause_seconds", it, 0..=MAX_PAUSE_SECONDS))
                .transpose()?,
            max_games_per_pair: self
                .max_games_per_pair
                .map(|it| within("max_games_per_pair", it, 1..=MAX_GAMES_PER_PAIR))
                .transpose()?,
            metadata: self.metadata.unwrap_or_default(),
        })
    }
}

/// To the microsecond, as Postgres stores it.
fn time(field: &str, text: &str) -> Result<Time> {
    check_calendar(field, text)?;
    let time = DateTime::parse_from_rfc3339(text)
        .ok()
        .and_then(|it| Time::from_timestamp_micros(it.timestamp_micros()));
    time.ok_or_else(|| {
        Problem::invalid(format!(
            "{field}: must be a time with its zone, such as 2027-01-01T20:00:00+03:30"
        ))
    })
}

/// Create a tournament
///
/// | Format | Pairing | Order of the standings |
/// |---|---|---|
/// | `swiss` | by score, and never the same pair twice | points, Buchholz, Sonneborn-Berger |
/// | `round_robin` | everyone once | points, Sonneborn-Berger |
/// | `knockout` | seeded by rating; a draw is played again, and after three the better seed goes on | the round reached |
/// | `arena` | entrants search with its `tournament_id` until `ends_at` | points, then fewer games |
///
/// Once started it goes from round to round by itself. Its games are `strict`, and have no rematch.
#[utoipa::path(
    tag = "Tournaments",
    params(IdempotencyHeader),
    request_body(content = TournamentRequest, example = json!({"name": "جام جمعه", "format": "swiss", "rounds": 5, "clock": {"initial_seconds": 300, "increment_seconds": 2}, "max_players": 256})),
    responses((status = 201, description = "The tournament, also for a repeat under one `Idempotency-Key`.", body = TournamentView, headers(("Location" = String, description = "Its address.")))),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/tournaments")]
pub async fn create_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    key: IdempotencyHeader,
    body: Body<TournamentRequest>,
) -> Result {
    let key = key.with("tournament", &body);
    let tournament = tournaments.create(&caller, body.fields.checked()?, key).await?;
    Ok(HttpResponse::Created()
        .insert_header((LOCATION, format!("/v1/tournaments/{}", tournament.id.0)))
        .json(TournamentView::new(&tournament, Audience::Owner)))
}

/// Start a tournament
///
/// Starts an open one now, and makes its first round's games. With fewer than two players it is
/// cancelled instead. Any other stays as it is, so look at the answer's `status`.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath),
    responses((status = 200, description = "The tournament.", body = TournamentView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/tournaments/{id}/start")]
pub async fn start_tournament(
    tournaments: Data<Tournaments>,
    path: TournamentPath,
    _: NoBody,
) -> Result {
    Ok(HttpResponse::Ok()
        .json(TournamentView::new(&tournaments.start(path.id).await?, Audience::Owner)))
}

/// Cancel a tournament
///
/// Aborts its games in play. Its results so far stay, and so does a tournament that has finished.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath),
    responses((status = 200, description = "The tournament.", body = TournamentView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/tournaments/{id}/cancel")]
pub async fn cancel_tournament(
    tournaments: Data<Tournaments>,
    path: TournamentPath,
    _: NoBody,
) -> Result {
    Ok(HttpResponse::Ok()
        .json(TournamentView::new(&tournaments.cancel(path.id).await?, Audience::Owner)))
}
