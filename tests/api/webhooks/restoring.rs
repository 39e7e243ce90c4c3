//! What a receiver hears from a database that was restored from a backup.

use crate::support::*;
use std::collections::BTreeMap;

#[tokio::test]
async fn a_copy_that_ends_the_same_game_and_tournament_again_sends_the_same_webhook_ids() {
    // Only a database on one server can be copied as a template.
    let (original, receiver) = (Database::empty().await, Receiver::start());
    let mut server = original.serve(Receiver::ALLOW);
    let app = server.client();
    let endings = ["game.finished", "game.voided", "tournament.finished"];
    let webhook = receiver.register(&app, &endings).await;
    let cup = app.begin(&app.tournament("knockout", 2, json!({})).await).await;
    let last = app.games_of(&cup, "active").await.remove(0);
    server.stop();
    let copy = Database::create_with(&format!("template {}", original.name)).await;

    for (database, loser, heard) in [(&original, 1, 3), (&copy, 2, 6)] {
        let server = database.serve(Receiver::ALLOW);
        let client = server.client();
        client.resign(&last, loser).await;
        client.wait_until(&cup, "status", json!("finished")).await;
        client.act(&last, "void", json!({})).await.expect(200);
        let received = receiver.wait_for(heard).await;
        for delivery in items(&client.read(&format!("{webhook}/deliveries")).await) {
            let sent = received.iter().rfind(|it| it.body["type"] == delivery["type"]).unwrap();
            assert_eq!(delivery["message_id"], sent.id);
        }
    }
    let mut types_by_id = BTreeMap::<_, Vec<_>>::new();
    for it in receiver.received() {
        types_by_id.entry(it.id).or_default().push(text(&it.body["type"]).to_owned());
    }
    let mut types: Vec<_> = types_by_id.into_values().collect();
    types.sort();
    assert_eq!(types, endings.map(|it| [it; 2]));
}
