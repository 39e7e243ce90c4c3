//! Standings and rounds.

use crate::game::{FinishReason, GameId, Name, PlayerId};
use crate::http::code::Code;
use crate::http::input::{Paging, Query, TournamentPath};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer::{self, IfNoneMatchHeader};
use crate::http::routes::stats::table::{Format, whole_csv};
use crate::rules::Outcome;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::{RoundRow, StandingsRow, Start, Tournaments};
use crate::tournament::{Meeting, Progress, Withdrawal};
use crate::view::ResultView;
use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Around {
    /// A player's id. The page then has that player in its middle, or is empty if they have not entered.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    around: Option<PlayerId>,
}

/// An entrant, and how they have done.
#[derive(Default, Serialize, ToSchema)]
struct Standing {
    /// From 1. Ties share a rank, and the next rank skips as many.
    rank: i64,
    /// The player's id. Null once they have been erased.
    #[schema(value_type = Option<String>, required)]
    player_id: Option<PlayerId>,
    /// The player's name.
    #[schema(value_type = Option<String>, required)]
    name: Option<Name>,
    /// 1 for a win, a walkover or a Swiss bye, and 0.5 for a draw.
    points: f64,
    /// Their finished games. A voided one counts only if one of its players is disqualified, as the other's win.
    games: u32,
    /// The games that they won.
    wins: u32,
    /// The games that they lost.
    losses: u32,
    /// The games that were drawn.
    draws: u32,
    /// In a Swiss, the sum of their opponents' points.
    #[schema(required)]
    buchholz: Option<f64>,
    /// In a Swiss or a round robin, the points of those whom they beat, and half of those with whom they drew.
    #[schema(required)]
    sonneborn_berger: Option<f64>,
    /// Whether they are paired no more.
    withdrawn: bool,
    #[schema(required)]
    withdrawn_because: Option<Withdrawal>,
    /// From 1. It is null in an arena, and before the start unless the organiser has given one.
    #[schema(required)]
    seed: Option<u32>,
    /// Whether they have been disqualified, and so are below all others.
    disqualified: bool,
    /// Whether they have checked in.
    checked_in: bool,
}

/// A page of a tournament's standings.
#[derive(Serialize, ToSchema)]
struct Standings {
    /// Best first.
    data: Vec<Standing>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

impl From<StandingsRow> for Standing {
    fn from(StandingsRow { ranked, player }: StandingsRow) -> Self {
        let (score, entrant) = (ranked.score, ranked.entrant);
        let withdrawal =
            player.id.as_ref().map_or(Some(Withdrawal::Erased), |_| entrant.withdrawal);
        Self {
            rank: ranked.rank,
            withdrawn: withdrawal.is_some(),
            withdrawn_because: withdrawal,
            seed: entrant.seed,
            disqualified: entrant.is_disqualified(),
            checked_in: entrant.checked_in,
            player_id: player.id,
            name: player.name,
            points: f64::from(score.half_points) / 2.0,
            games: score.games(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            buchholz: score.buchholz_halves.map(|it| f64::from(it) / 2.0),
            sonneborn_berger: score.sonneborn_berger_quarters.map(|it| f64::from(it) / 4.0),
        }
    }
}

/// List a tournament's standings
///
/// Every entrant, from before the start on. A result is in them when the request that ended its game
/// returns, and leaves them when the game is voided, also after the tournament's end.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, Around, Paging, Format, IfNoneMatchHeader),
    responses(
        (status = 200, description = "A page of the standings.", content((Standings = "application/json"), (String = "text/csv")), headers(("ETag" = String, description = "For `If-None-Match`, with JSON."))),
        (status = 304, description = "The page has not changed."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[get("/v1/tournaments/{id}/standings")]
pub async fn list_standings(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    Query(query): Query<Around>,
    Query(paging): Query<Paging>,
    Query(format): Query<Format>,
    request: HttpRequest,
) -> Result {
    if format.is_whole_csv(&paging) {
        let parts = tournaments.whole_standings(&caller, path.id, paging.cursor()?).await?;
        let rows = parts.map_ok(|rows| rows.into_iter().map(Standing::from).collect());
        return Ok(whole_csv("standings", &Standing::default(), rows));
    }
    let start = match (paging.cursor()?, query.around) {
        (Some(key), _) => Start::From(key),
        (None, Some(player)) => Start::Around(player),
        (None, None) => Start::Top,
    };
    let page = tournaments.standings(path.id, start, paging.limit()?).await?;
    let standings = Standings {
        data: page.items.into_iter().map(Standing::from).collect(),
        next_cursor: Paging::encode(page.next),
    };
    Ok(if format.is_csv() {
        format.list("standings", &standings, &Standing::default())
    } else {
        answer::unless_known(&request, &standings)
    })
}

/// A game of a round, a walkover or a bye.
#[derive(Serialize, ToSchema)]
struct Pairing {
    /// From 1. A knockout's replays have the table of their drawn game, and the winners of tables 1 and 2 meet next.
    table: u16,
    /// Null for a bye, and for a walkover against a player who has withdrawn.
    #[schema(value_type = Option<Uuid>, required)]
    game_id: Option<GameId>,
    /// The ids in seats 1 and 2, or the one of a bye. That of an erased player is null.
    #[schema(value_type = Vec<Option<String>>, min_items = 1, max_items = 2)]
    players: Vec<Option<PlayerId>>,
    /// Their names.
    #[schema(value_type = Vec<Option<String>>, min_items = 1, max_items = 2)]
    names: Vec<Option<Name>>,
    /// Null for a bye, and until the game has finished. A walkover is a win by `resignation`, or null if both have withdrawn.
    #[schema(required)]
    result: Option<ResultView>,
    /// The boxes that each seat has so far. Null if there is no game.
    #[schema(value_type = Option<Vec<i16>>, min_items = 2, max_items = 2, required)]
    scores: Option<[i16; 2]>,
    /// Whether the game has been voided.
    voided: bool,
}

/// A round of a tournament.
#[derive(Serialize, ToSchema)]
struct Round {
    /// By table.
    data: Vec<Pairing>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfPlayer {
    /// Only this player's pairing, with its replays.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
}

impl From<RoundRow> for Pairing {
    fn from(RoundRow { stored, players, scores }: RoundRow) -> Self {
        let (outcome, voided) = match stored.pairing.meeting {
            Meeting::Walkover { winner, .. } => (winner.map(Outcome::Win), false),
            Meeting::Game { progress: Progress::Finished { outcome, is_voided, .. }, .. } => {
                (Some(outcome), is_voided)
            }
            Meeting::Bye(_) | Meeting::Game { .. } => (None, false),
        };
        let reason = stored.reason.unwrap_or(FinishReason::Resignation);
        let result = outcome.map(|outcome| ResultView::new(outcome, reason, stored.forfeit));
        let (players, names) = players.into_iter().map(|it| (it.id, it.name)).unzip();
        Self {
            table: stored.pairing.table + 1,
            game_id: stored.game,
            players,
            names,
            result,
            scores,
            voided,
        }
    }
}

/// Get a round
///
/// Its pairings, once it has begun. With no `limit` and no `cursor` they all come at once.
/// If the key aborts a game, the game that replaces it is shown instead.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, ("round" = u16, Path, description = "The round's number.", minimum = 1, example = 1), OfPlayer, Paging, IfNoneMatchHeader),
    responses(
        (status = 200, description = "The round.", body = Round, headers(("ETag" = String, description = "For `If-None-Match`."))),
        (status = 304, description = "It has not changed."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[get("/v1/tournaments/{id}/rounds/{round}")]
pub async fn get_round(
    tournaments: Data<Tournaments>,
    path: TournamentPath,
    Query(query): Query<OfPlayer>,
    Query(paging): Query<Paging>,
    request: HttpRequest,
) -> Result {
    let round = request
        .match_info()
        .query("round")
        .parse()
        .map_err(|_| Problem::invalid("round: must be the number of a round"))?;
    let limit = paging.is_asked_for().then(|| paging.limit()).transpose()?;
    let page = tournaments.round(path.id, round, query.player_id, paging.cursor()?, limit).await?;
    let data = page.items.into_iter().map(Pairing::from).collect();
    Ok(answer::unless_known(&request, &Round { data, next_cursor: Paging::encode(page.next) }))
}
