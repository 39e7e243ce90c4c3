use crate::support::*;

#[tokio::test]
async fn a_picture_shows_any_ply_and_names_as_text() {
    let app = App::start().await;
    let seats = json!([{"name": "<b onload=x>&\u{FFFF}"}, {"name": "سارا (۲)"}]);
    let game = app
        .play(
            &app.create(json!({"board": board(1, 1), "seats": seats, "first_seat": 1})).await,
            &ONE_BOX,
        )
        .await;
    let picture = async |rest: &str| app.get(&path(&game, rest)).await.text;

    let (empty, end, animation) = (
        picture("/board.svg?ply=0").await,
        picture("/board.svg?utm_source=x").await,
        picture("/replay.svg?x").await,
    );
    assert!(empty.contains("Move 0 of 4") && !empty.contains("last-edge"));
    assert!(
        end.contains("\u{2068}سارا (۲)\u{2069} won")
            && end.contains("last-edge")
            && !end.contains("<animate")
    );
    assert!(animation.contains("<animate") && !animation.contains("<script"));
    assert!(
        [empty, end, animation]
            .iter()
            .all(|svg| svg.contains("&lt;b onload=x&gt;&amp;\u{FFFD}") && !svg.contains("<b "))
    );
    app.get(&path(&game, "/board.svg?ply=5")).await.invalid("ply");
}

#[tokio::test]
async fn a_picture_is_cached_only_privately_and_is_checked_before_each_use() {
    let app = App::start().await;
    let game = app
        .create(json!({"seats": [{"player_id": "a", "name": "Sara"}, {}], "visibility": "public"}))
        .await;
    let (address, anyone) = (path(&game, "/board.svg"), app.anonymous());
    assert_eq!(anyone.get(&address).await.header("cache-control"), "private, no-cache");
    app.resign(&game, 1).await;
    let ended = anyone.get(&address).await;
    assert_eq!(ended.header("cache-control"), "private, no-cache");

    let cached = anyone.with_header("If-None-Match", ended.header("etag"));
    cached.get(&address).await.expect(304);
    app.delete("/v1/players/a").await.expect(204);
    let erased = cached.get(&address).await;
    assert!(ended.text.contains("Sara") && erased.status == 200 && !erased.text.contains("Sara"));
    app.share(&game, "private").await.expect(200);
    cached.get(&address).await.refused("game_not_found");
}

#[tokio::test]
async fn a_picture_can_be_persian_and_dark_and_names_an_erased_player() {
    let app = App::start().await;
    let game = app
        .play(&app.create(between("a", "b", json!({"board": board(1, 1)}))).await, &ONE_BOX)
        .await;
    app.delete("/v1/players/a").await.expect(204);
    for picture in ["board.svg", "replay.svg"] {
        let get =
            async |query: &str| app.get(&path(&game, &format!("/{picture}?{query}"))).await.text;
        let (plain, persian) =
            (get("lang=de&theme=pink").await, get("lang=fa-IR&theme=dark").await);
        assert!(
            plain.contains("Deleted player")
                && plain.contains("#ffffff")
                && !plain.contains("Player 1")
        );
        assert!(
            persian.contains("بازیکن ۲\u{2069} برنده شد")
                && persian.contains(">۱<")
                && persian.contains(">صفر<")
                && !persian.contains("#ffffff")
        );
    }
}
