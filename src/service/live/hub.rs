//! Handing changes to this instance's watchers of games and of players.

use super::game_topics::GameTopics;
use super::mailbox::Mailboxes;
use crate::game::Change;
use crate::service::pending::PendingGames;
use crate::store::auth::tokens::Revocations;

#[derive(Default)]
pub struct Hub {
    pub games: GameTopics,
    pub players: Mailboxes,
    /// Games that have changed in a way that this instance must read.
    pub stale: PendingGames,
}

impl Hub {
    pub fn publish(&self, change: &Change, revocations: Option<Revocations>) {
        let Change { game, played, .. } = change;
        self.players.deliver(game);
        let had = self.games.latest(game.id).map_or(game.ply(), |it| it.game.ply());
        if usize::from(had) + played.len() < usize::from(game.ply()) {
            // A move of another instance is missing before this one, so the game is reloaded once for all its watchers.
            self.stale.add([game.id]);
        } else {
            self.games.publish(game, played, revocations);
        }
    }
}
