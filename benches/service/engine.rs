//! What the engine proves, what its reviews find, and how it plays against another build's.

use crate::baseline;
use crate::report::{Report, Target};
use crate::support::{App, Value, board, edge_of, items, json, path};
use dotbox::rules::{Edge, Position, Seat, Size};
use futures_util::{StreamExt, stream};
use rand::prelude::*;
use std::time::Instant;

const POSITIONS: u64 = 50;
const MATCH_GAMES: u64 = 40;
const REVIEWS: u64 = 40;
/// One for each core, so that every move gets its full time.
const AT_ONCE: usize = 2;
const THREADS: &[&str] = &["--bot-threads", "2"];

/// The first edges of a 5x5 game in which both take every box, and give away the least.
fn sensible_edges(count: usize, rng: &mut StdRng) -> Vec<Edge> {
    let mut position = Position::new(Size::new(5, 5).unwrap(), Seat::One);
    let play = |_| {
        let mut legal = position.legal_moves();
        legal.shuffle(rng);
        let best = legal.iter().min_by_key(|it| (it.completes == 0, it.gives_away)).unwrap();
        position.play(best.edge).unwrap().edge
    };
    (0..count).map(play).collect()
}

pub async fn proofs(report: &mut Report) {
    for (whose, app, target) in [
        ("", App::start().await, Target::AtLeast(1.0)),
        (", by the baseline", App::start_build(&baseline::program(), &[]).await, Target::None),
    ] {
        let started = Instant::now();
        let empty = app
            .post("/v1/analysis", json!({"board": board(3, 4), "time_ms": 10_000}))
            .await
            .expect(200);
        let measured = format!("value {} in {:.1?}", empty["value"], started.elapsed());
        report.row(
            &format!("The empty 3x4 is proven in 10 s{whose}"),
            &measured,
            f64::from(empty["exact"] == true),
            target,
        );

        let mut proven = 0;
        for seed in 0..POSITIONS {
            let request = json!({"board": board(5, 5), "edges": sensible_edges(60 - 38, &mut StdRng::seed_from_u64(seed)), "time_ms": 2000});
            proven +=
                u32::from(app.post("/v1/analysis", request).await.expect(200)["exact"] == true);
        }
        report.ratio(
            &format!("5x5 positions with 38 edges left that are proven in 2 s{whose}"),
            (proven.into(), POSITIONS as f64),
            "positions",
            target,
        );
    }
}

pub async fn reviews(report: &mut Report) {
    let app = App::start_with(THREADS).await;
    let review = async |number: u64| {
        let game = app
            .create(json!({"seats": [{"bot": "expert"}, {}], "first_seat": 1 + number % 2}))
            .await;
        let game = app.play_carefully(game, 2, &mut StdRng::seed_from_u64(number)).await;
        assert_eq!(game["result"]["winner"], 1);
        app.read(&path(&game, "/review")).await
    };
    let reviews: Vec<Value> =
        stream::iter(0..REVIEWS).map(review).buffer_unordered(AT_ONCE).collect().await;
    assert!(reviews.iter().all(|it| it["verdict"] == "mistake" || it["verdict"] == "lost_earlier"));
    let named = reviews
        .iter()
        .filter(|it| it["verdict"] == "mistake" || it["control_lost"].is_object())
        .count();
    report.ratio(
        "8x8 losses to `expert` whose review names a losing move or the loss of control",
        (named as f64, REVIEWS as f64),
        "games",
        Target::AtLeast(0.5),
    );
}

pub async fn against_baseline(report: &mut Report) {
    let apps =
        [App::start_with(THREADS).await, App::start_build(&baseline::program(), THREADS).await];
    for side in [5, 8] {
        let games: Vec<Value> = stream::iter(0..MATCH_GAMES)
            .map(|number| duel(&apps, side, 1 + number % 2))
            .buffer_unordered(AT_ONCE)
            .collect()
            .await;
        let count =
            |winner: Value| games.iter().filter(|game| game["result"]["winner"] == winner).count();
        let (wins, draws) = (count(json!(1)), count(Value::Null));
        let measured = format!("{wins} won and {draws} drawn of {MATCH_GAMES}");
        eprintln!("{side}x{side}: {measured}");
        report.row(
            &format!("`expert` against the baseline's on {side}x{side}"),
            &measured,
            wins as f64 / MATCH_GAMES as f64,
            Target::AtLeast(0.65),
        );
    }
}

/// Each service has its own bot in its own seat, and is sent the other's moves.
async fn duel(apps: &[App; 2], side: u8, first_seat: u64) -> Value {
    let mut games = Vec::new();
    for (app, seats) in
        apps.iter().zip([json!([{"bot": "expert"}, {}]), json!([{}, {"bot": "expert"}])])
    {
        games.push(
            app.create(
                json!({"board": board(side, side), "seats": seats, "first_seat": first_seat}),
            )
            .await,
        );
    }
    let mut thinker = first_seat as usize - 1;
    while games[thinker]["status"] == "active" {
        let (app, other) = (&apps[thinker], 1 - thinker);
        while games[thinker]["turn"] == thinker + 1 {
            games[thinker] = app.changed(&games[thinker]).await;
        }
        let moves = app
            .read(&path(&games[thinker], &format!("/moves?after={}", games[other]["ply"])))
            .await;
        let edges: Vec<_> = items(&moves).iter().map(|it| edge_of(&it["edge"])).collect();
        games[other] = apps[other].play(&games[other], &edges).await;
        thinker = other;
    }
    games.swap_remove(0)
}
