//! Several edges in one request, and the small events that tell of moves.

use crate::support::*;
use dotbox::rules::Edge;
use rand::prelude::*;

/// Seat 2 is on turn at ply 10, and can take the top row with `CHAIN`.
async fn before_chain(app: &App) -> Value {
    let clock = json!({"initial_seconds": 600, "increment_seconds": 100});
    let game = app.create(between("a", "b", json!({"board": board(2, 4), "clock": clock}))).await;
    let sides = (0..4).flat_map(|col| [h(0, col), h(1, col)]);
    app.play(&game, &sides.chain([v(0, 0)]).collect::<Vec<_>>()).await
}

const CHAIN: [Edge; 4] = [v(0, 1), v(0, 2), v(0, 3), v(0, 4)];

async fn turn(caller: &Client, game: &Value, ply: i64, edges: &[Edge]) -> Reply {
    caller.act(game, "turn", json!({"edges": edges, "ply": ply})).await
}

#[tokio::test]
async fn a_turn_is_ordinary_moves_and_a_repeat_draws_only_the_rest() {
    let app = App::start().await;
    let (game, b) = (before_chain(&app).await, app.player("b").await);
    let other = app.database.serve(&[]);
    let mut stream = app.at(&other).follow(&game).await;
    stream.next().await;

    let first = turn(&b, &game, 10, &CHAIN[..2]).await.expect(201);
    assert_has(&first["game"], json!({"version": 12, "ply": 11, "turn": 2}));
    let left = |game: &Value| game["clock"]["remaining_ms"][1].as_i64().unwrap();
    assert!(left(&first["game"]) > left(&game) + 100_000, "each move has its increment");
    assert_eq!(stream.next().await.unwrap()["moves"], first["moves"]);
    assert_eq!(turn(&b, &game, 10, &CHAIN[..2]).await.expect(200), first);

    let edges = [&CHAIN[..], &[h(2, 0)]].concat();
    let whole = turn(&b.at(&other), &game, 10, &edges).await.expect(201);
    assert_has(&whole["game"], json!({"version": 15, "turn": 1, "seats": [{}, {"score": 4}]}));
    assert_eq!(whole["moves"], app.read(&path(&game, "/moves?after=9")).await["data"]);
    b.act(&game, "moves", json!({"edge": CHAIN[2], "ply": 12})).await.expect(200);
}

#[tokio::test]
async fn a_turn_is_drawn_whole_or_not_at_all() {
    let app = App::start().await;
    let (game, b) = (before_chain(&app).await, app.player("b").await);
    turn(&b, &game, 10, &[CHAIN[0], h(2, 0), CHAIN[1]]).await.invalid(&h(2, 0).to_string());
    turn(&b, &game, 10, &[CHAIN[0], CHAIN[0]]).await.refused("edge_already_drawn");
    turn(&b, &game, 10, &[CHAIN[0], h(9, 9)]).await.refused("edge_out_of_bounds");
    for ply in [9, 11, i64::MAX] {
        turn(&b, &game, ply, &CHAIN).await.refused("ply_mismatch");
    }
    turn(&app.player("a").await, &game, 10, &CHAIN).await.refused("not_your_turn");
    for edges in [&[][..], &[CHAIN[0]; 1026]] {
        turn(&b, &game, 10, edges).await.invalid("1 to 1025");
    }
    b.act(&game, "turn", json!({"edges": CHAIN})).await.invalid("ply");
    assert_eq!(app.refresh(&game).await, game);
}

#[tokio::test]
async fn a_turn_can_end_the_game() {
    let app = App::start().await;
    let game = app.create(between("a", "b", json!({"board": board(1, 2)}))).await;
    let game = app.play(&game, &[h(0, 0), h(0, 1), h(1, 0), h(1, 1), v(0, 0)]).await;
    let ended = turn(&app.player("b").await, &game, 6, &CHAIN[..2]).await.expect(201);
    assert_has(&ended["game"], json!({"version": 8, "result": {"winner": 2}}));
    assert_eq!(app.read("/v1/players/b/stats").await["wins"], 1);
}

#[tokio::test]
async fn a_compact_stream_of_a_whole_game_is_small_and_tells_other_changes_in_full() {
    let app = App::start().await;
    let bytes = follow_compactly(&app, None).await;
    assert!(bytes <= 60_000, "{bytes} bytes");
    follow_compactly(&app, Some(5)).await;
}

/// Plays a game, whose move `declining` declines a draw offer. Returns the size of its stream.
async fn follow_compactly(app: &App, declining: Option<i32>) -> usize {
    let clock = json!({"initial_seconds": 600, "increment_seconds": 2});
    let mut game = app.create(between("a", "b", json!({"clock": clock}))).await;
    let mut stream = app.open_stream(&path(&game, "/events?compact=true")).await;
    let mut bytes = 0;
    let mut next = async |name: &str| -> Value {
        let block = loop {
            match stream.block().await.unwrap() {
                block if block.contains("data: ") => break block,
                _ => {}
            }
        };
        bytes += block.len();
        assert!(block.contains(&format!("event: {name}\n")), "{block}");
        block.split_once("data: ").unwrap().1.parse().unwrap()
    };
    next("game").await;
    for (ply, edge) in (1..).zip(shuffled_edges(8, 8, &mut StdRng::seed_from_u64(3))) {
        if Some(ply) == declining {
            let offer = json!({"seat": 3 - game["turn"].as_i64().unwrap(), "action": "offer"});
            app.act(&game, "draw", offer).await.expect(200);
            next("game").await;
        }
        let answer = app.draw(&game, edge).await.expect(201);
        game = answer["game"].clone();
        if Some(ply) == declining || ply == 144 {
            assert_eq!(next("game").await["game"], game);
        } else {
            let [version, turn, clock] = ["version", "turn", "clock"].map(|field| &game[field]);
            assert_eq!(
                next("moves").await,
                json!({"version": version, "turn": turn, "clock": clock, "moves": [answer["move"]]})
            );
        }
    }
    bytes
}

#[tokio::test]
async fn a_players_stream_sends_only_the_types_asked_for_and_their_tournaments() {
    let app = App::start().await;
    let cup = app.tournament("swiss", 2, json!({"metadata": {"prize": "gold"}})).await;
    let (p0, outsider) = (app.player("p0").await, app.player("outsider").await);
    let types = "events?types=game.finished,tournament.finished";
    let mut stream = p0.open_stream(&format!("/v1/players/p0/{types}")).await;
    let mut other = outsider.open_stream(&format!("/v1/players/outsider/{types}")).await;
    for stream in [&mut stream, &mut other] {
        assert_eq!(stream.next_of_player().await.unwrap(), json!({"games": []}));
    }
    app.begin(&cup).await;
    app.play(&app.games_of(&cup, "active").await[0], &[h(0, 0), h(1, 0)]).await;
    app.resign(&app.games_of(&cup, "active").await[0], 1).await;
    assert_eq!(stream.next_of_player().await.unwrap()["type"], "game.finished");
    let event = stream.next_of_player().await.unwrap();
    assert_has(&event, json!({"type": "tournament.finished", "tournament": {"id": cup["id"]}}));
    assert_eq!(event["tournament"]["metadata"], json!({}));

    app.resign(&app.create(between("outsider", "x", json!({}))).await, 1).await;
    assert_eq!(other.next_of_player().await.unwrap()["type"], "game.finished");
    p0.get("/v1/players/p0/events?types=game.won").await.invalid("game.finished");
}
