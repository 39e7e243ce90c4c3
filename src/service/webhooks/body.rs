//! What a delivery says.

use crate::game::Event;
use crate::store::games::StoredGames;
use crate::store::webhooks::outbox::Due;
use crate::store::{self, Connection, Error, Result};
use crate::view::{TournamentEvent, WebhookEvent};

/// The JSON body of a delivery. `games` must hold the delivery's game, if it is about one.
pub async fn body_of(
    connection: &mut Connection,
    due: &Due,
    games: &StoredGames,
) -> Result<Vec<u8>> {
    let (event, at) = (due.event, due.created_at);
    let body = if event.is_of_tournament() {
        let tournament = store::tournaments::events::load_as_of(connection, &due.kept).await?;
        serde_json::to_vec(&TournamentEvent::new(event, at, &tournament))
    } else {
        let game = games.as_of(due.game_id, &due.kept)?;
        let game = if event == Event::Invited { game.before_anyone_joined() } else { game };
        serde_json::to_vec(&WebhookEvent::new(event, at, &game))
    };
    body.map_err(|_| Error::Corrupt("delivery"))
}
