//! Reading tournaments and their rounds.

use super::Tournaments;
use crate::game::{PlayerId, TournamentId};
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::tournaments::entrants::{self, Identity};
use crate::store::tournaments::pairings::{self, StoredPairing};
use crate::store::{self, tournaments};
use crate::tournament::{Status, Tournament};

/// A pairing with its one or two players.
pub struct RoundRow {
    pub stored: StoredPairing,
    pub players: Vec<Identity>,
}

impl Tournaments {
    pub async fn get(&self, id: TournamentId) -> Result<Tournament> {
        tournaments::find(&mut *self.store.acquire().await?, id).await?.ok_or(Error::NO_TOURNAMENT)
    }

    /// Newest first, from before `cursor`. With no `statuses`, any will do.
    pub async fn list(
        &self,
        caller: &Caller,
        statuses: &[Status],
        player: Option<PlayerId>,
        cursor: Option<TournamentId>,
        limit: u8,
    ) -> Result<Page<Tournament, TournamentId>> {
        caller.acting_player(player.clone())?;
        let mut transaction = self.store.begin_planned().await?;
        let (player, wanted) = (player.as_ref(), i64::from(limit) + 1);
        let found = tournaments::list(&mut transaction, statuses, player, cursor, wanted).await?;
        transaction.commit().await?;
        Ok(Page::cut(found, limit, |it| it.id))
    }

    pub async fn round(&self, id: TournamentId, round: u16) -> Result<Vec<RoundRow>> {
        if !(1..=self.get(id).await?.round).contains(&round) {
            return Err(Error::NotFound("round"));
        }
        let mut connection = self.store.acquire().await?;
        let stored = pairings::load(&mut connection, id, round..=round).await?;
        let by_seed = entrants::all(&mut connection, id).await?;
        let seeds = stored.iter().flat_map(|it| it.pairing.meeting.players());
        let keys: Option<Vec<_>> = seeds.map(|seed| Some(by_seed.get(*seed)?.player)).collect();
        let mut identities =
            entrants::identities(&mut connection, &keys.ok_or(store::Error::Corrupt("pairing"))?)
                .await?
                .into_iter();
        let row = |stored: StoredPairing| RoundRow {
            players: identities.by_ref().take(stored.pairing.meeting.players().len()).collect(),
            stored,
        };
        Ok(stored.into_iter().map(row).collect())
    }
}
