//! A few hundred mixed games on two instances, and every route held against the model.

use super::model::{self, Ended};
use crate::support::*;
use chrono::{DateTime, TimeDelta, Utc, Weekday};
use futures_util::future::join_all;
use rand::prelude::*;

pub const PLAYERS: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

/// Plays one random game to a random kind of ending. A timeout is dated at its deadline, so moving
/// that into the past spreads the games over days.
pub async fn play_one(app: &App, client: &Client, rng: &mut StdRng) -> Value {
    let (rows, cols) = *[(1, 1), (1, 2), (2, 1)].choose(rng).unwrap();
    // The last player is rare, and so stays provisional.
    let pool = if rng.random_bool(0.05) { &PLAYERS[4..] } else { &PLAYERS[..6] };
    let mut seats: Vec<Value> = pool.sample(rng, 2).map(|id| json!({"player_id": id})).collect();
    let with_guest = rng.random_bool(0.15);
    if with_guest {
        seats[rng.random_range(0..2)] = json!({});
    }
    let request = json!({"board": board(rows, cols), "seats": seats, "rated": !with_guest && rng.random_bool(0.8), "first_seat": rng.random_range(1..=2), "metadata": {"table": rng.random_range(0..4).to_string()}});
    let (game, edges) = (client.create(request).await, shuffled_edges(rows, cols, rng));
    let ending = rng.random_range(0..10);
    let plies = if ending < 4 { edges.len() } else { rng.random_range(0..edges.len()) };
    client.play(&game, &edges[..plies]).await;
    match ending {
        4 => drop(client.resign(&game, rng.random_range(1..=2)).await),
        5 => {
            drop(
                join_all([1, 2].map(|seat| {
                    client.act(&game, "draw", json!({"seat": seat, "action": "offer"}))
                }))
                .await,
            )
        }
        6 => drop(client.act(&game, "abort", json!({})).await.expect(200)),
        7.. => {
            app.database.age(&game, 30 * 86_400 + rng.random_range(0..12) * 86_400 + 43_200).await
        }
        _ => {}
    }
    client.refresh(&game).await
}

async fn play_a_bot(client: &Client, rng: &mut StdRng) -> Value {
    let (player, level) = (PLAYERS[..6].choose(rng), ["easy", "hard"].choose(rng));
    let seats = json!([{"player_id": player}, {"bot": level}]);
    let game =
        client.create(json!({"board": board(1, rng.random_range(1..=2)), "seats": seats})).await;
    // The bot's moves are not seeded, so they must not decide what `rng` gives next.
    client.play_carefully(game, 1, &mut StdRng::from_rng(rng)).await
}

pub async fn play_many(app: &App, clients: &[Client], each: usize, seed: u64) -> Vec<Value> {
    let table = async |number: usize| {
        let (mut rng, mut games) = (StdRng::seed_from_u64(seed + number as u64), Vec::new());
        for _ in 0..each {
            let client = &clients[number % clients.len()];
            games.push(play_one(app, client, &mut rng).await);
            if rng.random_bool(0.1) {
                games.push(play_a_bot(client, &mut rng).await);
            }
            let earlier = games.choose(&mut rng).filter(|game| game["status"] == "finished");
            if let Some(game) = earlier.filter(|_| rng.random_bool(0.15)) {
                client.act(game, "void", json!({})).await.expect(200);
            }
        }
        games
    };
    join_all((0..10).map(table)).await.concat()
}

/// The games in the order that their endings were recorded, with days at a fixed offset from UTC.
pub async fn in_order(app: &App, games: &[Value], offset: TimeDelta) -> Vec<Ended> {
    type Row = (String, DateTime<Utc>, i64, Option<i64>, Option<DateTime<Utc>>);
    let rows = "select id::text, ended_at, g.end_seq, v.end_seq, voided_at
                from games g left join voidings v on v.game_id = g.id order by g.end_seq";
    let rows: Vec<Row> =
        sqlx::query_as(rows).fetch_all(&mut app.database.connect().await).await.unwrap();
    let mut ended = Vec::new();
    for (id, exact_end, number, voiding, voided_at) in rows {
        let game = games.iter().find(|game| game["id"] == id).unwrap().clone();

        ended.push(Ended {
            opening: app.read(&path(&game, "/moves")).await["data"][0]["edge"].clone(),
            exact_end,
            game,
            number,
            voiding: voiding.zip(voided_at),
            offset,
        });
    }
    ended
}

pub async fn compare_every_route(app: &App, all: &[Ended], erased: Option<&str>) {
    let day = |back| (Utc::now() - TimeDelta::days(back)).date_naive();
    let players: Vec<&str> = PLAYERS.into_iter().filter(|player| Some(*player) != erased).collect();
    for filter in [
        String::new(),
        "rated=true".into(),
        "rated=false&kind=human".into(),
        "kind=bot".into(),
        "box_rows=1".into(),
        "box_cols=2&box_rows=1".into(),
        format!("since={}", day(3)),
        format!("until={}", day(3)),
        format!("since={}&until={}&rated=true&box_cols=1", day(9), day(2)),
    ] {
        let games: Vec<&Ended> = all.iter().filter(|it| it.passes(&filter)).collect();
        compare_games(app, &games, &filter).await;
        if !filter.contains("since") && !filter.contains("until") {
            compare_list(app, all, &filter).await;
        }
        compare_players(app, all, &games, &players, &filter).await;
        compare_leaderboard(app, all, &games, &players, &format!("by=wins&{filter}")).await;
    }
    compare_leaderboard(app, all, &all.iter().collect::<Vec<_>>(), &players, "by=rating").await;
    for (query, week) in [
        ("", None),
        ("period=week", Some(Weekday::Mon)),
        ("period=week&week_starts=saturday", Some(Weekday::Sat)),
    ] {
        assert_eq!(
            app.read(&format!("/v1/stats/players?{query}")).await["data"],
            model::activity(&PLAYERS, all, week)
        );
    }
}

/// The list of games goes by what a game says, so a forfeit is among the rated ones.
async fn compare_list(app: &App, all: &[Ended], filter: &str) {
    let list = format!("/v1/games?metadata_key=table&metadata_value=2&limit=30&{filter}");
    let found = app.all_pages(&list).await;
    let passes = |it: &Ended, part: &str| match part.strip_prefix("rated=") {
        Some(rated) => it.game["rated"] == (rated == "true"),
        None => it.passes(part),
    };
    let mut expected: Vec<_> = all
        .iter()
        .filter(|it| it.game["metadata"]["table"] == "2")
        .filter(|it| filter.split('&').all(|part| passes(it, part)))
        .map(|it| text(&it.game["id"]))
        .collect();
    expected.sort();
    assert!(found.iter().rev().map(|it| text(&it["id"])).eq(expected), "{filter}");
}

async fn compare_games(app: &App, games: &[&Ended], filter: &str) {
    assert_has(&app.read(&format!("/v1/stats?{filter}")).await, model::overall(games));
    let rows = |groups: Vec<Vec<&Ended>>, label: fn(&Ended) -> Value| -> Vec<Value> {
        groups.iter().map(|group| merged(model::overall(group), label(group[0]))).collect()
    };
    let by_day = model::grouped(games, |it| Some(it.day()));
    let mut days = rows(by_day.clone(), |it| json!({"date": it.day()}));
    for (row, games) in days.iter_mut().zip(by_day) {
        row["active_players"] = PLAYERS
            .iter()
            .filter(|id| games.iter().any(|it| it.seat_of(id).is_some()))
            .count()
            .into();
    }
    let bots = ["easy", "medium", "hard", "expert"].map(|level| model::bot(level, games));
    assert_eq!(app.read(&format!("/v1/stats/bots?{filter}")).await["data"], json!(bots));
    assert_has(&app.read(&format!("/v1/stats/daily?{filter}")).await, json!({"data": days}));
    let boards = rows(model::grouped(games, |it| Some(it.game["board"].to_string())), |it| {
        it.game["board"].clone()
    });
    assert_has(&app.read(&format!("/v1/stats/boards?{filter}")).await, json!({"data": boards}));

    if !filter.contains("box_") {
        let counts =
            |it: &Ended| it.finished() && it.game["board"] == board(1, 2) && !it.opening.is_null();
        let groups = model::grouped(games, |it| counts(it).then(|| it.opening.to_string()));
        let row = |group: &Vec<&Ended>| {
            merged(
                model::by_starter(group),
                json!({"edge": group[0].opening, "games": group.len()}),
            )
        };
        let openings =
            app.read(&format!("/v1/stats/openings?box_rows=1&box_cols=2&{filter}")).await;
        assert_has(&openings, json!({"data": groups.iter().map(row).collect::<Vec<_>>()}));
    }
}

async fn compare_players(
    app: &App,
    all: &[Ended],
    games: &[&Ended],
    players: &[&str],
    filter: &str,
) {
    let ratings = model::ratings(all);
    for (&player, &other) in players.iter().zip(players.iter().cycle().skip(1)) {
        let history = ratings.get(player);
        let stats = app.read(&format!("/v1/players/{player}/stats?{filter}")).await;
        assert_has(&stats, merged(model::record(player, games, None), model::streaks(player, all)));
        assert_has(
            &stats,
            json!({
                "form": model::form(player, all),
                "as_first": model::record(player, games, Some(true)),
                "as_second": model::record(player, games, Some(false)),
                "rating": history.and_then(|it| it.at(Utc::now())).as_ref().map(model::shown),
            }),
        );

        if !filter.contains("rated") {
            let listed = app
                .all_pages(&format!("/v1/games?order=ended&player_id={player}&limit=40&{filter}"))
                .await;
            let expected = model::by_ending(player, games.iter().copied());
            assert!(
                listed.iter().map(|it| &it["id"]).eq(expected.iter().map(|it| &it.game["id"])),
                "{filter}"
            );
        }

        let versus = model::tally(player, games.iter().filter(|it| it.seat_of(other).is_some()));
        assert_eq!(
            app.read(&format!("/v1/players/{player}/versus/{other}?{filter}")).await,
            versus
        );

        let mut steps: Vec<_> = history
            .iter()
            .flat_map(|it| &it.steps)
            .filter(|step| step.game.passes_at(step.at, filter))
            .collect();
        if filter.contains("since") || filter.contains("until") {
            steps.sort_by_key(|step| step.at);
        }
        let steps = steps.into_iter().rev();
        let steps = steps
            .map(|it| json!({"game_id": it.game.game["id"], "voided": it.voided, "rating": model::shown(&it.rating)}));
        assert_has(
            &app.all_pages(&format!("/v1/players/{player}/ratings?limit=25&{filter}")).await.into(),
            steps.collect(),
        );
    }
}

/// Two decimals would show a difference in the sixth only in one run of twenty.
async fn compare_stored_ratings(app: &App, all: &[Ended]) {
    let steps = "select rating, deviation from ratings join players on key = player
                 where id = $1 and not voided order by end_seq";
    let mut connection = app.database.connect().await;
    for (player, history) in model::ratings(all) {
        let stored: Vec<(f64, f64)> =
            sqlx::query_as(steps).bind(player).fetch_all(&mut connection).await.unwrap();
        let games = history.steps.iter().filter(|step| !step.voided);
        assert_eq!(stored, Vec::from_iter(games.map(|it| (it.rating.rating, it.rating.deviation))));
    }
}

async fn compare_leaderboard(
    app: &App,
    all: &[Ended],
    games: &[&Ended],
    players: &[&str],
    query: &str,
) {
    let (ratings, by_rating) = (model::ratings(all), query == "by=rating");
    let row = |player: &&str| {
        let rating = ratings
            .get(player)
            .and_then(|history| history.at(Utc::now()))
            .as_ref()
            .map(model::shown);
        let tally = model::tally(player, games.iter().filter(|it| it.players().is_some()));
        merged(tally, json!({"player_id": player, "rating": rating}))
    };
    let is_ranked = |row: &Value| {
        if by_rating { row["rating"]["provisional"] == false } else { row["games"] != 0 }
    };
    let score = |row: &Value| {
        if by_rating { row["rating"]["value"].as_f64() } else { row["wins"].as_f64() }
    };
    let expected: Vec<Value> = players.iter().map(row).filter(is_ranked).collect();
    assert!(
        !by_rating || (2..players.len()).contains(&expected.len()),
        "the seed must rank some players, not all"
    );

    let listed = app.all_pages(&format!("/v1/leaderboard?limit=2&{query}")).await;
    assert!(
        listed.len() == expected.len() && listed.is_sorted_by(|a, b| score(a) >= score(b)),
        "{query}: {listed:?}"
    );
    for player in players {
        let around = app.read(&format!("/v1/leaderboard?limit=3&around={player}&{query}")).await;
        if by_rating {
            let row = listed.iter().find(|row| row["player_id"] == *player);
            assert_eq!(
                app.read(&format!("/v1/players/{player}/stats")).await["rank"],
                json!(row.map(|it| &it["rank"]))
            );
        }
        let Some(own) = expected.iter().find(|row| row["player_id"] == *player) else {
            assert!(items(&around).is_empty());
            continue;
        };
        let place = listed.iter().position(|row| row["player_id"] == *player).unwrap();
        let rank = 1 + expected.iter().filter(|other| score(other) > score(own)).count();
        assert_has(&listed[place], merged(own.clone(), json!({"rank": rank})));
        assert_eq!(
            items(&around),
            listed.iter().skip(place.saturating_sub(1)).take(3).cloned().collect::<Vec<_>>()
        );
        let (mut page, mut above) = (around, Vec::new());
        while let Some(cursor) = page["previous_cursor"].as_str() {
            page = app.read(&format!("/v1/leaderboard?limit=2&cursor={cursor}&{query}")).await;
            above.splice(..0, items(&page).to_vec());
        }
        assert_eq!(above, listed[..place.saturating_sub(1)]);
    }
}

#[tokio::test]
async fn every_route_agrees_with_a_plain_tally_before_and_after_erasure_and_rebuild() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let games = play_many(&app, &[app.clone(), app.at(&second)], 30, 0).await;
    let ended = in_order(&app, &games, TimeDelta::zero()).await;
    compare_stored_ratings(&app, &ended).await;
    compare_every_route(&app, &ended, None).await;
    app.database.verify();

    // As in a database of the first release, before its backfills and after them.
    drop(second);
    app.database.run("truncate abort_totals, active_totals, metadata_entries;
         update seats set ended_at = null;
         update bot_totals set wins = 0, losses = 0, draws = 0;
         insert into bot_totals select d.day, box_rows, box_cols, rated, kind, bot, -sum(won::int), -sum(lost::int), -sum(drawn::int)
         from bot_results r, lateral (values (ended_at::date), ('infinity')) as d (day)
         where (select voided_at from games where end_seq = r.end_seq) is not null group by 1, 2, 3, 4, 5, 6
         on conflict (day, box_rows, box_cols, kind, rated, bot) do update set wins = excluded.wins, losses = excluded.losses, draws = excluded.draws;
         insert into backfills select unnest('{bot_totals,abort_totals,seats}'::text[]), 1, last_end_seq from ledger;
         insert into backfills values ('active_totals', 1, 99, null), ('metadata', null, null, 'ffffffff-ffff-ffff-ffff-ffffffffffff')").await;
    compare_games(&app, &ended.iter().collect::<Vec<_>>(), "").await;
    compare_players(&app, &ended, &ended.iter().collect::<Vec<_>>(), &PLAYERS, "").await;
    app.database.verify();
    let _restarted = app.database.serve(&[]);
    eventually("the backfills end", async || {
        app.database.number("select count(*) from backfills").await == 0
    })
    .await;

    app.delete("/v1/players/b").await.expect(204);
    compare_every_route(&app, &ended, Some("b")).await;
    app.database.verify();

    app.database.run("truncate standings, ratings, leaderboard_entries, leaderboard_counts").await;
    app.database.command(&["stats", "rebuild", "--time-zone", "asia/tehran"]);
    compare_every_route(&app, &in_order(&app, &games, TimeDelta::minutes(210)).await, Some("b"))
        .await;
}
