use crate::support::*;
use futures_util::future::join_all;

#[tokio::test]
async fn a_block_parts_two_players_both_ways_until_it_is_lifted() {
    let app = App::start().await;
    let (a, b) = (app.player("a").await, app.player("b").await);
    let played = app.resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    let invitations = [a.invite("a", "b").await.expect(201), b.invite("b", "a").await.expect(201)];
    let by_key = app.invite("a", "b").await.expect(201);
    let open = a.create(json!({"seats": [{"player_id": "a"}, {"open": true}]})).await;
    a.act(&played, "rematch", json!({})).await.expect(200);

    for _ in 0..2 {
        a.block("a", "b").await.expect(204);
    }
    for (game, reason) in invitations.iter().zip(["cancelled", "declined"]) {
        assert_eq!(app.refresh(game).await["abort_reason"], reason);
    }
    a.invite("a", "b").await.refused("blocked");
    b.invite("b", "a").await.refused("blocked");
    b.act(&open, "join", json!({})).await.refused("blocked");
    b.act(&played, "rematch", json!({})).await.refused("blocked");
    let searches = [a.search(json!({})).await.expect(201), b.search(json!({})).await.expect(201)];
    a.search(json!({})).await.expect(200);

    let joined = b.act(&by_key, "join", json!({})).await.expect(200);
    b.act(&app.resign(&joined, 1).await, "rematch", json!({})).await.refused("blocked");
    app.resign(&app.act(&joined, "rematch", json!({})).await.expect(201), 1).await;

    a.delete("/v1/players/a/blocks/b").await.expect(204);
    assert_has(
        &a.search(json!({})).await.expect(200),
        json!({"id": searches[1]["id"], "status": "active"}),
    );
    assert_eq!(app.refresh(&searches[0]).await["abort_reason"], "cancelled");
}

#[tokio::test]
async fn blocks_are_listed_limited_and_erased() {
    let app = App::start().await;
    let a = app.player("a").await;
    app.database
        .run("insert into players (id, name) select n, 'P' || n from generate_series(1, 1001) n")
        .await;
    app.database
        .run("insert into blocks select 1, key from players where id not in ('a', '1', '2')")
        .await;
    a.block("a", "nobody").await.expect(204);
    app.get("/v1/players/nobody").await.refused("player_not_found");
    a.block("a", "a").await.invalid("other");
    a.block("a", "1").await.expect(204);
    a.block("a", "2").await.refused("too_many_blocks");
    a.block("a", "1").await.expect(204);
    let all = a.all_pages("/v1/players/a/blocks?limit=200").await;
    assert_eq!((all.len(), &all[0]), (1000, &json!({"player_id": "1", "name": "P1"})));

    app.block("1", "a").await.expect(204);
    app.delete("/v1/players/1").await.expect(204);
    assert_eq!(app.database.number("select count(*) from blocks").await, 999);
}

#[tokio::test]
async fn no_invitation_outlives_a_block_that_races_it() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let race = async |n: u32| {
        let (from, to) = (format!("from{n}"), format!("to{n}"));
        let (inviter, blocker) = (app.player(&from).await, app.player(&to).await.at(&second));
        let (invited, blocked) =
            tokio::join!(inviter.invite(&from, &to), blocker.block(&to, &from));
        assert!(
            [201, 403].contains(&invited.status) && blocked.status == 204,
            "{invited:?} {blocked:?}"
        );
    };
    join_all((0..40).map(race)).await;
    assert!(items(&app.read("/v1/games?status=waiting").await).is_empty());
}

#[tokio::test]
async fn in_a_crowd_with_blocks_everyone_who_can_meet_does() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    // Two of every three players have blocked each other, so many are left over.
    app.database
        .run(
            "insert into players (id) select generate_series(1, 150);
              insert into blocks select a.key, b.key from players a, players b
              where a.key < b.key and a.key % 3 > 0 and b.key % 3 > 0",
        )
        .await;
    let instances = [app.clone(), app.at(&second)];
    let search = async |n: usize| {
        instances[n / 150].search(json!({"player_id": (n % 150 + 1).to_string()})).await
    };
    for reply in join_all((0..300).map(search)).await {
        assert!(reply.status < 300, "{}", reply.text);
    }
    let in_play = "from seats where end_seq is null and player is not null";
    assert_eq!(
        app.database.ask(&format!("select count(*), count(distinct player) {in_play}")),
        "150|150"
    );
    let parted = |status: &str, games: &str| {
        format!(
        "select count(*) from seats a, seats b, games g, games h
         where a.game_id = g.id and b.game_id = h.id and g.status = '{status}' and h.status = '{status}'
           and a.player < b.player and {games} exists (select from blocks where (player, other) = (a.player, b.player))")
    };
    assert_eq!(app.database.number(&parted("active", "g.id = h.id and")).await, 0);
    assert_eq!(app.database.number(&parted("waiting", "not")).await, 0);
    assert!(app.database.number("select count(*) from searches").await >= 50);
}
