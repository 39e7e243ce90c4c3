use crate::support::*;

fn dots(from: (i64, i64), to: (i64, i64)) -> Value {
    json!({"seat": 1, "from": {"row": from.0, "col": from.1}, "to": {"row": to.0, "col": to.1}})
}

#[tokio::test]
async fn a_double_box_scores_two_and_gives_one_more_move() {
    let app = App::start().await;
    let game = app
        .play(&app.guests(2, 2).await, &[h(0, 0), h(0, 1), h(1, 0), h(1, 1), v(0, 0), v(0, 2)])
        .await;
    assert_eq!(
        game["boxes"],
        json!([[0, 0], [0, 0]]),
        "a box with three sides is not taken by itself"
    );

    let answer = app.act(&game, "moves", dots((1, 1), (0, 1))).await.expect(201);
    assert_has(
        &answer["move"],
        json!({
            "ply": 7, "seat": 1, "edge": v(0, 1), "boxes": [{"row": 0, "col": 0}, {"row": 0, "col": 1}],
            "extra_turn": true, "scores": [2, 0],
        }),
    );
    assert_has(&answer["game"], json!({"turn": 1, "boxes": [[1, 1], [0, 0]]}));
    assert_eq!(app.play(&answer["game"], &[h(2, 0)]).await["turn"], 2);
}

#[tokio::test]
async fn what_is_no_edge_is_refused_with_its_reason() {
    let app = App::start().await;
    let game = app.guests(8, 8).await;
    let edge = |way: &str, row: Value, col: i64| json!({"seat": 1, "edge": {"orientation": way, "row": row, "col": col}});
    for (request, code) in [
        (edge("h", json!(-1), 0), "edge_out_of_bounds"),
        (edge("h", json!(256), 0), "edge_out_of_bounds"),
        (edge("h", json!(u64::MAX), 0), "edge_out_of_bounds"),
        (edge("h", json!(0), 8), "edge_out_of_bounds"),
        (edge("v", json!(8), 0), "edge_out_of_bounds"),
        (dots((0, 0), (0, -1)), "edge_out_of_bounds"),
        (dots((i64::MIN, 0), (i64::MAX, 0)), "edge_out_of_bounds"),
        (dots((0, 0), (1, 1)), "diagonal_edge"),
        (dots((0, 0), (0, 2)), "dots_not_adjacent"),
        (dots((4, 4), (4, 4)), "dots_not_adjacent"),
    ] {
        assert_eq!(app.act(&game, "moves", request).await.refused(code)["status"], 422);
    }
    app.act(&game, "moves", edge("d", json!(0), 0))
        .await
        .invalid("edge.orientation: must be one of h, v");
    app.act(&game, "moves", json!({"seat": 1, "edge": {"orientation": "h", "row": 0}}))
        .await
        .invalid("edge.col: required");
    app.act(&game, "moves", json!({"seat": 1, "from": {"row": 0, "col": 0}}))
        .await
        .invalid("from and to");
    app.act(&game, "moves", json!({"edge": h(0, 0)})).await.invalid("seat: required");
    assert_eq!(app.refresh(&game).await, game);
}

#[tokio::test]
async fn refusals_come_in_order_and_carry_the_ply_and_turn() {
    let app = App::start().await;
    let game = app.play(&app.guests(1, 1).await, &ONE_BOX[..1]).await;
    for (request, code) in [
        (json!({"seat": 1, "edge": h(0, 0), "ply": 3}), "ply_mismatch"),
        (json!({"seat": 2, "edge": h(0, 0), "ply": 1}), "ply_mismatch"),
        (json!({"seat": 1, "edge": h(0, 0), "ply": 65_537}), "ply_mismatch"),
        (json!({"seat": 1, "edge": h(0, 0), "ply": 2}), "not_your_turn"),
        (json!({"seat": 1, "edge": h(0, 0)}), "not_your_turn"),
        (json!({"seat": 2, "edge": h(0, 0), "ply": 2}), "edge_already_drawn"),
    ] {
        assert_has(
            &app.act(&game, "moves", request).await.refused(code),
            json!({"status": 409, "ply": 1, "turn": 2}),
        );
    }
    let game = app.play(&game, &ONE_BOX[1..]).await;
    app.act(&game, "moves", json!({"seat": 1, "edge": h(5, 5), "ply": 9}))
        .await
        .refused("edge_out_of_bounds");
    let late = app.act(&game, "moves", json!({"seat": 1, "edge": h(0, 0), "ply": 3})).await;
    assert_has(&late.refused("game_not_active"), json!({"ply": 4, "turn": null}));
}

#[tokio::test]
async fn a_repeated_move_is_200_with_the_recorded_move_even_after_the_end() {
    let app = App::start().await;
    let start = app.guests(1, 1).await;
    let first = app.draw(&start, h(0, 0)).await.expect(201);
    assert_eq!(app.draw(&start, h(0, 0)).await.expect(200), first);

    let end = app.play(&first["game"], &ONE_BOX[1..]).await;
    assert_eq!(
        app.draw(&start, h(0, 0)).await.expect(200),
        json!({"move": first["move"], "game": end})
    );
    assert_eq!(app.read("/v1/stats").await["finished"], 1);
}

#[tokio::test]
async fn legal_moves_say_what_each_edge_closes_and_gives_away() {
    let app = App::start().await;
    let game =
        app.play(&app.guests(1, 3).await, &[h(0, 0), h(1, 0), h(0, 1), h(1, 1), v(0, 0)]).await;
    assert_eq!(
        app.read(&path(&game, "/legal-moves")).await["data"],
        json!([
            {"edge": h(0, 2), "completes": 0, "gives_away": 2},
            {"edge": h(1, 2), "completes": 0, "gives_away": 2},
            {"edge": v(0, 1), "completes": 1, "gives_away": 0},
            {"edge": v(0, 2), "completes": 0, "gives_away": 2},
            {"edge": v(0, 3), "completes": 0, "gives_away": 2},
        ])
    );
    app.resign(&game, 1).await;
    assert!(items(&app.read(&path(&game, "/legal-moves")).await).is_empty());
    assert_eq!(
        items(&app.read(&path(&app.guests(32, 32).await, "/legal-moves")).await).len(),
        2112
    );
}
