use crate::support::*;
use dotbox::rules::{Edge, Size};
use futures_util::future::select;
use nix::sys::signal::Signal;

/// On 2x3 boxes these leave two chains of three, one in each row.
const TWO_CHAINS: [Edge; 9] =
    [h(0, 0), h(0, 1), h(0, 2), h(1, 0), h(1, 1), h(1, 2), h(2, 0), h(2, 1), h(2, 2)];

async fn analyse(app: &App, size: Value, edges: &[Edge]) -> Value {
    app.post("/v1/analysis", json!({"board": size, "edges": edges, "time_ms": 10_000}))
        .await
        .expect(200)
}

#[tokio::test]
async fn a_position_has_its_value_its_best_edges_and_its_parts() {
    let app = App::start().await;
    let empty = analyse(&app, board(2, 2), &[]).await;
    assert_has(
        &empty,
        json!({"value": 2, "exact": true, "chains": [], "loops": [], "safe_edges": 12}),
    );
    assert_has(
        &analyse(&app, board(2, 3), &TWO_CHAINS).await,
        json!({"value": -2, "chains": [3, 3], "safe_edges": 0}),
    );

    let two_left = [&TWO_CHAINS[..], &[v(0, 0), v(0, 1)]].concat();
    let double_deal = json!({"value": 1, "exact": true, "best_edges": [v(0, 3)], "chains": [3, 2]});
    assert_has(&analyse(&app, board(2, 3), &two_left).await, double_deal);

    let border = [h(0, 0), h(0, 1), h(2, 0), h(2, 1), v(0, 0), v(1, 0), v(0, 2), v(1, 2)];
    assert_has(
        &analyse(&app, board(2, 2), &border).await,
        json!({"value": -4, "chains": [], "loops": [4]}),
    );

    let all: Vec<Edge> = Size::new(32, 32).unwrap().edges().collect();
    assert_has(
        &analyse(&app, board(32, 32), &all).await,
        json!({"value": 0, "exact": true, "best_edges": []}),
    );
    let guess = app.post("/v1/analysis", json!({"time_ms": 20})).await.expect(200);
    assert_has(&guess, json!({"exact": false, "best_edges": [{}], "safe_edges": 144}));
}

#[tokio::test]
async fn a_bad_position_is_refused_by_field() {
    let app = App::start().await;
    app.post("/v1/analysis", json!({"edges": [h(0, 0), h(0, 0)]})).await.invalid("edges[1]");
    app.post("/v1/analysis", json!({"edges": [h(0, 8)]})).await.refused("edge_out_of_bounds");
    app.post("/v1/analysis", json!({"time_ms": 10_001})).await.invalid("time_ms");
    let game = app.guests(1, 1).await;
    app.get(&path(&game, "/analysis?ply=1")).await.invalid("ply");
    app.get(&path(&game, "/review")).await.refused("game_not_finished");
}

#[tokio::test]
async fn a_game_is_analysed_with_one_more_edge_if_that_is_free() {
    let app = App::start().await;
    let game = app.play(&app.guests(1, 1).await, &[h(0, 0), h(1, 0)]).await;
    let with = async |edge: &str| app.get(&path(&game, &format!("/analysis?edge={edge}"))).await;
    assert_has(&with("v,0,1").await.expect(200), json!({"value": 1, "best_edges": [v(0, 0)]}));
    for edge in ["h,1,0", "h,9,9", "x,0,0", "v,0"] {
        with(edge).await.invalid("edge: must be a free edge");
    }
}

#[tokio::test]
async fn a_review_finds_the_greedy_move_that_threw_a_win_away() {
    let app = App::start().await;
    let game =
        app.create(between("a", "b", json!({"board": board(2, 3), "visibility": "public"}))).await;
    // Seat 1 takes a second box of the first chain, and can then no longer decline it.
    let greedy = [v(0, 0), v(0, 1), v(0, 2)];
    let game = app.play(&game, &[&TWO_CHAINS[..], &greedy].concat()).await;
    app.resign(&game, 1).await;

    let a = app.player("a").await;
    assert_has(
        &a.read(&path(&game, "/analysis?ply=11")).await,
        json!({"value": 1, "best_edges": [v(0, 3)]}),
    );
    let review = a.read(&path(&game, "/review?time_ms=10000")).await;
    assert_has(&review, json!({"from_ply": 1, "verdict": "not_lost_on_board", "losing_ply": null}));
    let mistake = json!({
        "ply": 12, "seat": 1, "edge": v(0, 2), "better_edge": v(0, 3),
        "boxes_lost": 1, "margin_before": 2, "margin_after": 0,
    });
    assert_eq!(items(&review).last(), Some(&mistake));
    app.anonymous().get(&path(&game, "/review")).await.refused("unauthorized");
}

#[tokio::test]
async fn a_review_says_how_a_game_was_lost() {
    let app = App::start().await;
    let review = async |game: &Value| app.read(&path(game, "/review?time_ms=10000")).await;
    let named = |name: &str| {
        let [row, col] = [1, 2].map(|at| name.as_bytes()[at] - b'0');
        if name.starts_with('h') { h(row, col) } else { v(row, col) }
    };
    // Seat 2 threw the win away with move 12, got it back, and now leads 7-1.
    let moves = "h20 v20 v23 h02 v11 h01 v00 h12 v12 h32 h00 h31 v21 h30 v02 v03 h22 v13 v22 h21 h11 v01 h10";
    let edges: Vec<_> = moves.split(' ').map(named).collect();
    let leading = app.play(&app.guests(3, 3).await, &edges).await;
    assert_has(
        &review(&app.resign(&leading, 2).await).await,
        json!({"verdict": "not_lost_on_board", "losing_ply": null}),
    );
    let thrown_away = app.play(&app.guests(3, 3).await, &edges[..12]).await;
    assert_has(
        &review(&app.resign(&thrown_away, 2).await).await,
        json!({"verdict": "mistake", "losing_ply": 12}),
    );
    let mut found = review(&leading).await;
    let worst = found["worst_ply"].take();
    let own = || items(&found).iter().filter(|it| it["seat"] == 2);
    assert_eq!(
        own().find(|it| it["ply"] == worst).map(|it| it["boxes_lost"].as_i64()),
        own().map(|it| it["boxes_lost"].as_i64()).max()
    );

    // A whole 3x3 game may not be solved in time by an unoptimised build on a busy machine.
    let starters = app.play(&app.guests(2, 3).await, &edges[..1]).await;
    assert_has(
        &review(&app.resign(&starters, 1).await).await,
        json!({"verdict": "lost_from_start", "losing_ply": null, "from_ply": 1}),
    );
    assert_has(
        &review(&app.play(&app.guests(1, 2).await, &DRAWN).await).await,
        json!({"verdict": "draw", "control_lost": null, "worst_ply": null}),
    );
    assert_has(
        &review(&app.resign(&app.guests(8, 8).await, 1).await).await,
        json!({"verdict": "not_lost_on_board", "from_ply": null}),
    );
}

#[tokio::test]
async fn a_review_is_worked_out_once_for_each_time_and_still_hidden_from_strangers() {
    let app = App::start().await;
    let game = app.resign(&app.play(&app.guests(4, 4).await, &ONE_BOX).await, 1).await;
    let (watcher, address) =
        (app.token(json!({"game_id": game["id"]})).await, path(&game, "/review?time_ms=200"));
    // Spectators get one analysis at a time, so one of two that were both worked out would be refused.
    let (first, second) = tokio::join!(watcher.read(&address), watcher.read(&address));
    assert_eq!([&first, &second], [&app.read(&address).await; 2]);
    app.player("stranger").await.get(&address).await.refused("game_not_found");
}

#[tokio::test]
async fn a_full_pool_gives_503_keeps_no_bot_waiting_and_does_not_delay_shutdown() {
    let app = App::start_with(&["--analysis-threads", "1"]).await;
    let long = async {
        loop {
            let reply =
                app.post("/v1/analysis", json!({"board": board(4, 4), "time_ms": 10_000})).await;
            if reply.status != 503 {
                return reply.expect(200);
            }
        }
    };
    let others = async {
        let quick = json!({"board": board(1, 1)});
        eventually("the pool is full", async || {
            app.post("/v1/analysis", quick.clone()).await.status == 503
        })
        .await;
        let game = app
            .create(
                json!({"seats": [{"bot": "expert"}, {}], "first_seat": 1, "board": board(1, 1)}),
            )
            .await;
        assert_eq!(app.changed(&game).await["ply"], 1);
        app.post("/v1/analysis", quick).await.refused("unavailable");
        app.server.signal(Signal::SIGTERM);
    };
    assert_eq!(tokio::join!(long, others).0["exact"], false);
}

#[tokio::test]
async fn the_spectators_of_one_game_get_one_analysis_and_hold_up_no_others() {
    let app = App::start_with(&["--analysis-threads", "2"]).await;
    let watch = async |side| {
        let game = app.resign(&app.guests(side, side).await, 1).await;
        (app.token(json!({"game_id": game["id"]})).await, path(&game, "/analysis?time_ms=10000"))
    };
    let ((busy, long), (other, quick)) = (watch(4).await, watch(1).await);
    // One of the two thinks on, and the other is refused.
    let (refusal, _thinking) =
        select(Box::pin(busy.get(&long)), Box::pin(busy.get(&long))).await.factor_first();
    refusal.refused("rate_limited");
    other.get(&quick).await.expect(200);
}

#[tokio::test]
async fn tokens_that_hold_every_thread_give_way_to_the_key_and_to_other_tokens() {
    let app = App::start_with(&["--analysis-threads", "1"]).await;
    let watch = async |side| {
        let game = app.resign(&app.guests(side, side).await, 1).await;
        (app.token(json!({"game_id": game["id"]})).await, path(&game, "/analysis?time_ms=10000"))
    };
    let ((busy, long), (other, quick)) = (watch(4).await, watch(1).await);
    for newcomer in [&other, &*app] {
        // Once one of the two is refused, the other is known to be thinking.
        let (refusal, thinking) =
            select(Box::pin(busy.get(&long)), Box::pin(busy.get(&long))).await.factor_first();
        refusal.refused("rate_limited");
        newcomer.read(&quick).await;
        assert_eq!(thinking.await.expect(200)["exact"], false);
    }
}
