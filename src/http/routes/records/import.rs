use crate::game::Imported;
use crate::http::code::Code;
use crate::http::headers::{IGNORED_FIELDS, NEW_GAMES};
use crate::http::input::{IdempotencyHeader, Query, board_side, read_bytes};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer;
use crate::record::{self, Calendar, Dates, Format, Found, Hints, Report};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::records::{Matcher, Records};
use crate::view::{GameView, Timestamp};
use actix_web::http::header::HeaderValue;
use actix_web::web::{self, Data, Payload};
use actix_web::{HttpRequest, HttpResponse, post};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use tokio::sync::Mutex;
use utoipa::{IntoParams, ToSchema};

/// More would hold up the endings of live games.
const MAX_GAMES: usize = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ImportQuery {
    /// Detected unless it is given.
    #[param(inline)]
    format: Option<Format>,
    /// Rows of boxes, if the record does not say. It is 8 by default, except for OpenSpiel actions.
    #[param(minimum = 1, maximum = 32)]
    box_rows: Option<i64>,
    /// Columns of boxes, if the record does not say. It is 8 by default, except for OpenSpiel actions.
    #[param(minimum = 1, maximum = 32)]
    box_cols: Option<i64>,
    /// Whether this is your own service's history, whose `player_id`s and `rated` are to be kept.
    link_players: Option<bool>,
    /// Whether to check everything and store nothing. The answer is then 200 with an `ImportReport`.
    dry_run: Option<bool>,
    /// The body's encoding by its WHATWG label, such as `windows-1256`. It is UTF-8 by default, and a byte-order mark comes first.
    #[param(example = "utf-8")]
    encoding: Option<String>,
    /// The `strftime` form of the dates.
    #[param(example = "%d/%m/%Y %H:%M")]
    date_format: Option<String>,
    /// `persian` reads dates in the Solar Hijri calendar.
    #[param(inline)]
    calendar: Option<Calendar>,
}

impl ImportQuery {
    fn hints(&self, time_zone: &str) -> Result<Hints> {
        let Self { format, box_rows, box_cols, .. } = *self;
        board_side("box_rows", box_rows).and(board_side("box_cols", box_cols))?;
        let encoding = self.encoding.as_deref().map(record::encoding).transpose();
        let date_format = self.date_format.as_deref().map(str::parse).transpose();
        Ok(Hints {
            format,
            box_rows,
            box_cols,
            link_players: self.link_players == Some(true),
            encoding: encoding.map_err(|cause| Problem::invalid(format!("encoding: {cause}")))?,
            dates: Dates {
                format: date_format
                    .map_err(|cause| Problem::invalid(format!("date_format: {cause}")))?,
                calendar: self.calendar.unwrap_or_default(),
                zone: record::time_zone(time_zone),
            },
            now: Some(chrono::Utc::now()),
            max_games: Some(MAX_GAMES),
        })
    }
}

/// The record as a file, which is the form that client generators know.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Upload(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

/// What an import would do. Its dates, results and players are those of the records that are not refused.
#[derive(Serialize, ToSchema)]
struct ImportReport {
    /// The games that would be added.
    new: usize,
    /// The games that were imported without their players, and would get them.
    linked: usize,
    /// The records whose games are there already.
    already_there: usize,
    /// How many of those have another `ended_at` or `rated` than their games, which stay as they are.
    with_other_details: usize,
    /// The records that are refused. If there is one, nothing would be stored.
    refused: usize,
    /// Why each is refused.
    refusals: Vec<String>,
    /// The games that are older than the last one counted for one of their players. They would move no rating and no streak.
    out_of_order: usize,
    /// When the first game ended.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    first_ended_at: Option<Timestamp>,
    /// When the last game ended.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    last_ended_at: Option<Timestamp>,
    /// The wins of seats 1 and 2.
    #[schema(min_items = 2, max_items = 2)]
    wins: [usize; 2],
    /// The games that nobody won.
    draws: usize,
    /// How many players the games have.
    players: usize,
    /// The first 50 columns or fields that were not read.
    ignored_fields: Vec<String>,
}

/// A game, or with `dry_run` the report.
#[derive(ToSchema, Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes a body")]
enum ImportAnswer<'a> {
    Game(Box<GameView<'a>>),
    Report(ImportReport),
}

/// Import games
///
/// The body has up to 4 MiB and 1,000 games: replays, a CSV, OpenSpiel actions, or ccgc records. Every
/// move is replayed under the rules, and a stated mover, score or winner must agree. The games are stored all or
/// none, and the answer is the last of them. Try a history with `dry_run` first.
///
/// A record with a `game_id` is that game and no other. An unfinished record with no result becomes an active game.
/// Imports are private and unrated, and their names never become player ids.
///
/// **With `link_players`,** the games go into their players' lists, figures and ratings, oldest first. A record
/// then needs its `game_id`, a player and `ended_at`. It may have a result and no moves.
#[utoipa::path(
    tag = "Replays",
    params(ImportQuery, IdempotencyHeader),
    request_body(description = "The records.", content((String = "text/plain",
        example = json!("orientation,row,col,box_rows,box_cols\nh,0,0,1,1\nh,1,0\nv,0,0\nv,0,1\n")), (inline(Upload) = "application/octet-stream"))),
    responses(
        (status = 201, description = "The last record's game.", body = GameView, headers(
            ("X-New-Games" = u32, description = "How many games the body has added."),
            ("X-Ignored-Fields" = String, description = "The columns or fields that were not read, if there are any: percent-encoded, with commas between."),
        )),
        (status = 200, description = "The game that this record, or this `Idempotency-Key`, made before. With `dry_run`, the report.", body = ImportAnswer,
            headers(("X-Ignored-Fields" = String, description = "As for 201."))),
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
    let hints = query.0.hints(&records.time_zone().await?)?;
    let bytes = read_bytes(&request, body.into_inner(), record::MAX_BYTES).await?;
    // The largest body takes many times its size in memory until it is stored, and long enough to read that it
    // would hold up other requests. The database stores one import at a time anyway.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
    let turn = ONE_AT_A_TIME.lock().await;
    let (mut body, _turn) = web::block(move || (Body::read(&bytes, &hints), turn)).await?;
    let ignored = ignored_header(&body.ignored);

    let mut response = if query.0.dry_run == Some(true) {
        HttpResponse::Ok().json(body.report(&records).await?)
    } else if body.refusals.is_empty() {
        let describe =
            |game: &Imported| game.content() + game.record_id.as_deref().unwrap_or_default();
        let key = key
            .bound_to(|| format!("import {}", body.games.iter().map(describe).collect::<String>()));
        let (last, new) = records.import_all(&caller, &body.games, key).await?;
        let mut response = answer::either(&caller, last);
        response.headers_mut().insert(NEW_GAMES, new.into());
        response
    } else {
        return Err(Problem::new(Code::InvalidRecord, body.refusals.swap_remove(0)));
    };
    if let Some(ignored) = ignored {
        response.headers_mut().insert(IGNORED_FIELDS, ignored);
    }
    Ok(response)
}

#[derive(Default)]
struct Body {
    games: Vec<Imported>,
    refusals: Vec<String>,
    ignored: BTreeSet<String>,
}

impl Body {
    fn read(bytes: &[u8], hints: &Hints) -> Self {
        let Self { mut games, mut refusals, mut ignored } = Self::default();
        let read = record::read_each(bytes, hints, &mut ignored, &mut |Found { line, record }| {
            match (record, line) {
                (Ok(game), _) => games.push(game),
                (Err(cause), Some(line)) => {
                    refusals.push(format!("the game from line {line}: {cause}"))
                }
                (Err(cause), None) => refusals.push(cause.to_string()),
            }
            Ok(())
        });
        match read {
            Ok(()) => Self { games, refusals, ignored },
            Err(cause) => Self { games: Vec::new(), refusals: vec![cause.to_string()], ignored },
        }
    }

    async fn report(self, records: &Records) -> Result<ImportReport> {
        let Self { games, mut refusals, ignored } = self;
        let checked = records.check(&Vec::from_iter(&games), &mut Matcher::for_a_request()).await?;
        let (mut report, mut players) = (Report::default(), HashSet::new());
        for (game, checked) in games.iter().zip(checked) {
            report.add(game, checked.verdict, checked.is_out_of_order);
            match checked.verdict.refusal(game) {
                Some(refusal) => refusals.push(refusal),
                None => players.extend(game.linked_players().into_iter().flatten()),
            }
        }
        let Report { counts, dates, wins, draws, .. } = report;
        Ok(ImportReport {
            new: counts.new,
            linked: counts.linked,
            already_there: counts.already_there,
            with_other_details: counts.with_other_details,
            refused: refusals.len(),
            refusals,
            out_of_order: counts.out_of_order,
            first_ended_at: dates.map(|[first, _]| Timestamp(first)),
            last_ended_at: dates.map(|[_, last]| Timestamp(last)),
            wins,
            draws,
            players: players.len(),
            ignored_fields: ignored.into_iter().collect(),
        })
    }
}

fn ignored_header(names: &BTreeSet<String>) -> Option<HeaderValue> {
    /// Proxies refuse an answer whose headers have over 4 KiB.
    const MAX_BYTES: usize = 2048;
    const ESCAPED: &AsciiSet = &CONTROLS.add(b',').add(b'%').add(b'"');
    let mut bytes = 0;
    let names = names.iter().map(|name| utf8_percent_encode(name, ESCAPED).to_string()).take_while(
        |name| {
            bytes += name.len() + 2;
            bytes <= MAX_BYTES
        },
    );
    names.collect::<Vec<_>>().join(", ").parse().ok().filter(|_| bytes > 0)
}
