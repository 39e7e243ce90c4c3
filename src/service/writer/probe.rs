//! Finding out whether a move could be stored now, without storing one.

use super::GameWriter;
use crate::game::GameId;
use crate::service::{Error, Result};
use crate::store::games::uptime;
use crate::store::{self, Priority};
use std::sync::atomic::Ordering;

impl GameWriter {
    /// Fails if a game could not be read now, a move not stored, or a game not created.
    pub async fn check_ready(&self) -> Result<()> {
        self.probe().await?;
        self.creations.probe().await?;
        self.loads.submit(GameId::default(), Priority::Background).await?;
        self.heartbeat.fault.lock().map(Error::Busy).map_or(Ok(()), Err)
    }

    /// Remembers that a creation found the disk full. With no new games, there may be no move to show it.
    pub(super) fn note_failed_creation(&self, error: &store::Error) {
        self.creation_found_no_room.fetch_or(error.is_storage_failure(), Ordering::Relaxed);
    }

    pub(super) async fn probe(&self) -> Result<()> {
        let Self { tokens, loads, moves, endings, .. } = self;
        tokio::try_join!(tokens.lookups.probe(), loads.probe(), moves.probe(), endings.probe())?;
        if self.creation_found_no_room.load(Ordering::Relaxed) {
            // A role that may not make temporary tables cannot tell, and the next creation will.
            match self.store.dedicated_connection().run(uptime::check_room).await {
                Err(error @ store::Error::Unavailable(_)) => return Err(error.into()),
                _ => self.creation_found_no_room.store(false, Ordering::Relaxed),
            }
        }
        Ok(())
    }
}
