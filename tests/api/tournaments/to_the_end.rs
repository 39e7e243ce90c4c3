//! Each format played out over two instances that are killed on the way.

use super::decide;
use crate::support::*;
use rand::prelude::*;
use std::collections::HashSet;

const PLAYERS: usize = 7;

#[tokio::test]
async fn every_format_ends_with_the_standings_that_a_tally_of_its_games_gives() {
    let (database, mut rng) = (Database::create().await, StdRng::seed_from_u64(1));
    let mut instances = [database.serve(&[]), database.serve(&[])];
    let formats = ["swiss", "round_robin", "knockout", "arena"];
    for (has_trouble, format) in
        [false, true].into_iter().flat_map(|it| formats.map(|format| (it, format)))
    {
        let (most, client) = ((format == "arena").then_some(1), instances[0].client());
        let mut terms = json!({"max_games_per_pair": most});
        if has_trouble {
            let soon = chrono::Utc::now() + chrono::TimeDelta::hours(1);
            terms = merged(terms, json!({"starts_at": soon, "check_in_seconds": 7200}));
        }
        let cup = client.tournament(format, PLAYERS, terms).await;
        for number in (1..PLAYERS).filter(|_| has_trouble) {
            let address = under(&cup, &format!("/players/p{number}"));
            client.send("PUT", &address, r#"{"check_in": true}"#).await.expect(204);
        }
        instances[1].client().begin(&cup).await;
        let mut ended = 0;
        while instances[0].client().read(&under(&cup, "")).await["status"] == "running" {
            let which = rng.random_range(0..2);
            let client = instances[which].client();
            if format == "arena" && ended < if has_trouble { 6 } else { 12 } {
                let search = json!({"player_id": format!("p{}", rng.random_range(0..PLAYERS)), "tournament_id": cup["id"]});
                let status = client.search(search).await.status;
                assert!(status < 300 || has_trouble && status == 403);
            }
            let games = client.games_of(&cup, "active").await;
            let Some(game) = games.choose(&mut rng) else { continue };
            let winner =
                game["seats"].get(rng.random_range(0..3)).map(|seat| text(&seat["player_id"]));
            decide(&client, game, winner).await;
            ended += 1;
            if has_trouble {
                interfere(&client, &cup, ended).await;
            }
            if format == "arena" && ended == if has_trouble { 6 } else { 12 } {
                database.run("update tournaments set ends_at = now(), wake_at = now() where format = 'arena' and status = 'running'").await;
            }
            // After a round's last result, when the instance is about to pair the next or is doing so.
            if games.len() == 1 && rng.random_bool(0.7) {
                tokio::time::sleep(std::time::Duration::from_millis(rng.random_range(0..25))).await;
                instances[which].kill();
                instances[which] = database.serve(&[]);
            }
        }
        let client = instances[1].client();
        if has_trouble {
            client.disqualify(&cup, "p5").await.expect(204);
        } else {
            check_pairings(&client, &cup, ended).await;
        }
        check_standings(&client, &cup).await;
    }
    database.verify();
}

/// A withdrawal, a return, a disqualification, and two who come late. Some formats refuse some of these.
async fn interfere(client: &Client, cup: &Value, ended: usize) {
    let reply = match ended {
        1 => client.withdraw(cup, "p2").await,
        2 => client.enter(cup, "p2").await,
        3 => client.enter(cup, "p0").await,
        4 => client.enter(cup, "late").await,
        5 => client.disqualify(cup, "p3").await,
        _ => return,
    };
    assert!(reply.status == 204 || reply.body["code"] == "entry_closed", "{}", reply.text);
}

async fn all_pairings(client: &Client, cup: &Value) -> Vec<Value> {
    let mut pairings = Vec::new();
    for round in 1..=cup["round"].as_u64().unwrap() {
        pairings
            .extend_from_slice(items(&client.read(&under(cup, &format!("/rounds/{round}"))).await));
    }
    pairings
}

async fn check_pairings(client: &Client, cup: &Value, ended: usize) {
    let (cup, games) =
        (client.read(&under(cup, "")).await, client.games_of(cup, "active,finished").await);
    let (format, pairings) = (text(&cup["format"]), all_pairings(client, &cup).await);
    assert_eq!((text(&cup["status"]), games.len()), ("finished", ended), "{format}");
    let pair = |game: &Value| {
        std::collections::BTreeSet::from(
            [0, 1].map(|seat| game["seats"][seat]["player_id"].to_string()),
        )
    };
    let (pairs, draws) = (
        games.iter().map(pair).collect::<HashSet<_>>().len(),
        games.iter().filter(|it| it["result"]["outcome"] == "draw").count(),
    );
    match format {
        "swiss" => assert_eq!([pairs, ended], [9, 9]),
        "round_robin" => assert_eq!([pairs, ended], [21, 21]),
        "knockout" => assert!(pairs == PLAYERS - 1 && ended <= pairs + draws),
        _ => assert_eq!(pairs, ended),
    }
    assert!(
        format == "arena"
            || pairings.iter().filter(|it| it["game_id"].is_string()).count() == ended
    );

    if format == "knockout" {
        let standings = client.standings(&cup).await;
        assert_eq!(
            json!(Vec::from_iter(standings.iter().map(|it| &it["rank"]))),
            json!([1, 2, 3, 3, 5, 5, 5])
        );
    }
}

async fn check_standings(client: &Client, cup: &Value) {
    let (cup, games) = (client.read(&under(cup, "")).await, client.games_of(cup, "finished").await);
    let (format, pairings) = (text(&cup["format"]), all_pairings(client, &cup).await);
    let standings = client.standings(&cup).await;
    assert_eq!(standings.len(), cup["players"]);
    let is_cheat = |id: &Value| {
        standings.iter().any(|it| it["player_id"] == *id && it["disqualified"] == true)
    };
    let seat_in =
        |game: &Value, id: &Value| (0..2).find(|seat| game["seats"][seat]["player_id"] == *id);
    let has_come = |row: &Value| {
        let has_moved = |game: &Value| {
            seat_in(game, &row["player_id"]).is_some_and(|seat| {
                game["ply"].as_u64() > Some(u64::from(game["first_seat"] != seat + 1))
            })
        };
        row["checked_in"] == true || games.iter().any(has_moved)
    };
    let order = |row: &Value| {
        let tie_break = if format == "arena" {
            -row["games"].as_f64().unwrap()
        } else {
            row["buchholz"].as_f64().unwrap_or(0.0)
        };
        let group = if row["disqualified"] == true { 0 } else { 1 + u8::from(has_come(row)) };
        (group, row["points"].as_f64(), tie_break, row["sonneborn_berger"].as_f64())
    };
    for row in &standings {
        let id = &row["player_id"];
        let half_points = games.iter().filter_map(|game| {
            let seat = seat_in(game, id)?;
            match [seat, 1 - seat].map(|seat| is_cheat(&game["seats"][seat]["player_id"])) {
                [true, true] => None,
                [own, other] if own || other => Some(2 * u8::from(other)),
                _ if game["result"]["winner"].is_null() => Some(1),
                _ => Some(2 * u8::from(game["result"]["winner"] == seat + 1)),
            }
        });
        let [wins, draws, all] = half_points
            .fold([0; 3], |[wins, draws, all], it| [wins + it / 2, draws + it % 2, all + 1]);
        let is_unplayed_win = |it: &&Value| match it["result"]["winner"].as_u64() {
            Some(seat) => it["game_id"].is_null() && it["players"][seat as usize - 1] == *id,
            None => format == "swiss" && it["players"] == json!([id]),
        };
        let unplayed = pairings.iter().filter(is_unplayed_win).count();
        let points = f64::from(wins) + f64::from(draws) / 2.0 + unplayed as f64;
        assert_has(
            row,
            json!({"points": points, "games": all, "wins": wins, "draws": draws, "losses": all - wins - draws}),
        );
        if format != "knockout" {
            assert_eq!(
                row["rank"],
                1 + standings.iter().filter(|other| order(other) > order(row)).count(),
                "{format}"
            );
        }
    }
    let winners = standings.iter().filter(|it| it["rank"] == 1 && it["points"] != 0.0);
    let winners = Vec::from_iter(winners.map(|it| &it["player_id"]));
    assert_eq!(cup["winners"], json!(winners), "{format}");
}
