use super::filter::StatsFilter;
use super::table::Format;
use crate::bot::Level;
use crate::http::input::Query;
use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::stats::Stats;
use actix_web::get;
use actix_web::web::Data;
use serde::Serialize;
use utoipa::ToSchema;

/// One level's finished games against people, from the bot's side.
#[derive(Serialize, ToSchema)]
struct BotStats {
    bot: Level,
    /// All of them.
    games: i64,
    /// Those that the bot won.
    wins: i64,
    /// Those that the bot lost.
    losses: i64,
    /// Those that nobody won.
    draws: i64,
}

/// Statistics by the bot's level.
#[derive(Serialize, ToSchema)]
struct BotStatsList {
    /// Every level, from the easiest.
    data: [BotStats; 4],
}

/// List statistics by bot level
///
/// How each level has done against players and guests. Games between two bots do not count.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter, Format),
    responses((status = 200, description = "The levels.", content((BotStatsList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats/bots")]
pub async fn list_bot_stats(
    stats: Data<Stats>,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let found = stats.bots(&filter.0.checked()?).await?;
    let row = |bot| {
        let [wins, losses, draws] = found.iter().find(|it| it.0 == bot).map_or([0; 3], |it| it.1);
        BotStats { bot, games: wins + losses + draws, wins, losses, draws }
    };
    let data = [Level::Easy, Level::Medium, Level::Hard, Level::Expert].map(row);
    Ok(format.0.list("bots", &BotStatsList { data }, &row(Level::Easy)))
}
