//! Real games from outside the project, in the folder that `DOTBOX_RECORDS` names.

use crate::records::imports::import;
use crate::support::*;
use dotbox::rules::{Edge, Size};
use std::path::PathBuf;

fn record(name: &str) -> Vec<u8> {
    let folder =
        PathBuf::from(std::env::var_os("DOTBOX_RECORDS").expect("DOTBOX_RECORDS is not set"));
    std::fs::read(folder.join(name)).unwrap()
}

#[tokio::test]
#[ignore = "needs DOTBOX_RECORDS"]
async fn a_real_8x8_game_ends_17_47_and_outlives_sigkill() {
    let all: Vec<Edge> = Size::default().edges().collect();
    let actions = String::from_utf8(record("openspiel/8x8.txt")).unwrap();
    let edges: Vec<Edge> =
        actions.split_whitespace().map(|action| all[action.parse::<usize>().unwrap()]).collect();

    let folder = Folder::new();
    let mut server = Server::start(&mut folder.dotbox());
    let game = server.client().play(&server.client().guests(8, 8).await, &edges).await;
    assert_has(&game, json!({"seats": [{"score": 17}, {"score": 47}], "result": {"winner": 2}}));
    server.kill();
    folder.kill_postgres();

    let server = Server::start(&mut folder.dotbox());
    assert_eq!(server.client().refresh(&game).await, game);
    let moves: Vec<Value> = edges.iter().map(|edge| json!({"edge": edge})).collect();
    assert_eq!(moves.len(), 144);
    assert_has(&server.client().read(&path(&game, "/replay")).await, json!({"moves": moves}));
    assert_has(
        &server.client().read("/v1/stats").await,
        json!({"finished": 1, "second_mover_wins": 1, "average_margin": 30.0}),
    );
}

#[tokio::test]
#[ignore = "needs DOTBOX_RECORDS"]
async fn every_real_record_gives_its_known_result() {
    let app = App::start().await;
    let numbered = [(15, 10), (19, 6), (11, 14), (15, 10), (15, 10), (8, 17), (12, 13), (11, 14)];
    let numbered =
        (1..).zip(numbered).map(|(number, scores)| (format!("ccgc/{number:03}.txt"), scores));
    for (file, (one, two)) in numbered
        .chain([("ccgc/older-form.txt".into(), (4, 21)), ("openspiel/8x8.txt".into(), (17, 47))])
    {
        let game = import(&app, "", record(&file)).await.expect(201);
        assert_has(
            &game,
            json!({"status": "finished", "first_seat": 1, "seats": [{"score": one}, {"score": two}]}),
        );
    }
    for (file, cause) in [
        ("ccgc/wrong-winner.txt", "the moves give 4-21"),
        ("ccgc/wrong-movers.txt", "as the mover"),
    ] {
        let problem = import(&app, "", record(file)).await.refused("invalid_record");
        assert!(text(&problem["detail"]).contains(cause), "{problem}");
    }
}
