//! Requests that reach two instances of one database at the same moment.

use crate::support::*;
use futures_util::future::join_all;

const ROUNDS: usize = 15;

struct Pair {
    clients: [Client; 2],
    _second: Server,
    app: App,
}

async fn pair() -> Pair {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    Pair { clients: [app.clone(), app.at(&second)], _second: second, app }
}

fn count(replies: &[Reply], status: u16) -> usize {
    replies.iter().filter(|reply| reply.status == status).count()
}

#[tokio::test]
async fn of_moves_sent_at_once_one_lands_on_the_ply() {
    let Pair { clients, app, .. } = &pair().await;
    for _ in 0..ROUNDS {
        let game = app.guests(8, 8).await;
        let send = |col: u8| {
            clients[usize::from(col % 2)].act(&game, "moves", json!({"seat": 1, "edge": h(0, col)}))
        };
        let replies = join_all((0..8).map(send)).await;
        assert_eq!((count(&replies, 201), count(&replies, 409)), (1, 7));
        let winner = replies.iter().find(|reply| reply.status == 201).unwrap();
        assert_eq!(app.read(&path(&game, "/moves")).await["data"], json!([winner.body["move"]]));

        let same =
            join_all((0..8).map(|n| clients[n % 2].draw(&winner.body["game"], v(4, 4)))).await;
        assert_eq!((count(&same, 201), count(&same, 200)), (1, 7));
    }
}

#[tokio::test]
async fn the_last_move_races_a_resignation() {
    let Pair { clients: [one, two], app, .. } = &pair().await;
    for _ in 0..ROUNDS {
        let game = app.play(&app.guests(1, 1).await, &ONE_BOX[..3]).await;
        let (moved, resigned) =
            tokio::join!(one.draw(&game, v(0, 1)), two.act(&game, "resign", json!({"seat": 2})));
        let expected = match (moved.status, resigned.status) {
            (201, 409) => json!({"ply": 4, "result": {"winner": 2, "reason": "completed"}}),
            (409, 200) => json!({"ply": 3, "result": {"winner": 1, "reason": "resignation"}}),
            other => panic!("{other:?}"),
        };
        assert_has(&app.refresh(&game).await, expected);
    }
    assert_eq!(app.read("/v1/stats").await["finished"], ROUNDS);
}

#[tokio::test]
async fn the_last_move_races_the_deadline() {
    let Pair { clients: [one, two], app, .. } = &pair().await;
    for round in 0..ROUNDS {
        let game = app.play(&app.guests(1, 1).await, &ONE_BOX[..3]).await;
        let soon = format!("now() + interval '{round} ms'");
        app.database
            .run(&format!(
                "update games set deadline = {soon}, wake_at = {soon} where status = 'active'"
            ))
            .await;
        let (moved, _) =
            tokio::join!(one.draw(&game, v(0, 1)), join_all((0..4).map(|_| two.refresh(&game))));
        let expected = match moved.status {
            201 => json!({"ply": 4, "version": 5, "result": {"reason": "completed"}}),
            409 => json!({"ply": 3, "version": 5, "result": {"reason": "timeout"}}),
            other => panic!("{other}"),
        };
        assert_has(&app.refresh(&game).await, expected);
    }
    assert_eq!(app.read("/v1/stats").await["finished"], ROUNDS);
}

#[tokio::test]
async fn of_sixteen_joins_one_wins() {
    let Pair { clients, app, .. } = &pair().await;
    let game = app.create(json!({"seats": [{}, {"open": true}]})).await;
    let replies = join_all(
        (0..16).map(|n| clients[n % 2].act(&game, "join", json!({"player_id": n.to_string()}))),
    )
    .await;
    let winner = replies.iter().position(|reply| reply.status == 200).unwrap();
    assert_eq!(replies.iter().filter(|reply| reply.body["code"] == "game_full").count(), 15);
    assert_eq!(app.refresh(&game).await["seats"][1]["player_id"], winner.to_string());
    assert_eq!(
        app.database.number("select count(*) from players").await,
        1,
        "a refused join registers nobody"
    );
}

#[tokio::test]
async fn sixteen_creates_under_one_key_make_one_game() {
    let Pair { clients, app, .. } = &pair().await;
    let create = async |n: usize| {
        clients[n % 2]
            .with_header("Idempotency-Key", "k")
            .create(between("a", "b", json!({})))
            .await
    };
    let games = join_all((0..16).map(create)).await;
    assert!(games.iter().all(|game| *game == games[0]));
    assert_eq!(app.database.number("select count(*) from games").await, 1);
}

#[tokio::test]
async fn two_rematch_offers_make_one_game() {
    let Pair { clients: [one, two], app, .. } = &pair().await;
    for round in 0..ROUNDS {
        let (a, b) = if round % 2 == 0 { ("a", "b") } else { ("b", "a") };
        let game = app.resign(&app.create(between(a, b, json!({}))).await, 1).await;
        let offer = |n: usize| [one, two][n % 2].act(&game, "rematch", json!({"seat": n % 2 + 1}));
        let replies = join_all((0..4).map(offer)).await;
        assert_eq!((count(&replies, 201), count(&replies, 200)), (1, 3));
    }
    assert_eq!(app.database.number("select count(*) from games").await, 2 * ROUNDS as i64);
}

#[tokio::test]
async fn erasure_races_a_move_a_rematch_and_a_new_game() {
    let Pair { clients: [one, two], app, .. } = &pair().await;
    for _ in 0..ROUNDS {
        let request = json!({"seats": [{"player_id": "gone-id", "name": "gone-name"}, {"player_id": "b"}], "first_seat": 1});
        let ended = app.resign(&app.create(request.clone()).await, 1).await;
        let game = app.play(&app.create(request).await, &ONE_BOX[..2]).await;
        let token = app.player("gone-id").await;
        let (erased, moved, rematched, created) = tokio::join!(
            two.delete("/v1/players/gone-id"),
            one.draw(&game, h(4, 4)),
            one.act(&ended, "rematch", json!({})),
            token.post("/v1/games", json!({"seats": [{"player_id": "gone-id"}, {"open": true}]})),
        );
        erased.expect(204);
        assert!(matches!(
            (moved.status, rematched.status, created.status),
            (201 | 409, 201 | 409, 201 | 401)
        ));
        let ply = if moved.status == 201 { 3 } else { 2 };
        assert_has(
            &app.refresh(&game).await,
            json!({"ply": ply, "result": {"winner": 2, "reason": "timeout"}}),
        );
        assert_eq!(
            app.database.number("select count(*) from games where ended_at is null").await,
            0
        );
        app.get("/v1/players/gone-id").await.refused("player_not_found");
    }
    assert!(!app.database.dump().contains("gone-"));
}
