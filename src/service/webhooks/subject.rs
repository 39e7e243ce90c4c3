//! What a delivery is about, and the body that says so.

use crate::game::{Event, PlayerId};
use crate::service::Result;
use crate::store::games::StoredGames;
use crate::store::webhooks::outbox::Due;
use crate::store::{self, Connection};
use crate::tournament::Tournament;
use crate::view::{TournamentEvent, WebhookEvent};
use std::sync::Arc;

/// All that the body needs from the database, so that a waiting delivery holds no connection.
pub enum Subject {
    /// The games of all this round's deliveries. `Due::game_id` says which is this one's.
    Game(Arc<StoredGames>),
    Tournament {
        tournament: Box<Tournament>,
        winners: Vec<PlayerId>,
    },
}

impl Subject {
    pub async fn load(
        connection: &mut Connection,
        due: &Due,
        games: &Arc<StoredGames>,
    ) -> Result<Self> {
        if !due.event.is_of_tournament() {
            return Ok(Self::Game(Arc::clone(games)));
        }
        let (tournament, winners) = store::tournaments::load_as_of(connection, &due.kept).await?;
        Ok(Self::Tournament { tournament: tournament.into(), winners })
    }

    pub fn body(&self, due: &Due) -> Result<Vec<u8>> {
        let (event, at) = (due.event, due.created_at);
        let mut body = Vec::with_capacity(2048);
        let written = match self {
            Self::Game(games) => {
                let game = games.as_of(due.game_id, &due.kept)?;
                let game = if event == Event::Invited { game.before_anyone_joined() } else { game };
                serde_json::to_writer(&mut body, &WebhookEvent::new(event, at, &game))
            }
            Self::Tournament { tournament, winners } => serde_json::to_writer(
                &mut body,
                &TournamentEvent::new(event, at, tournament, winners),
            ),
        };
        Ok(written.map(|()| body).map_err(|_| store::Error::Corrupt("delivery"))?)
    }
}
