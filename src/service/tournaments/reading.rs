//! Reading tournaments and their rounds.

use super::Tournaments;
use crate::game::{PlayerId, TournamentId};
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::tournaments::entrants::{self, Identity};
use crate::store::tournaments::pairings::{self, StoredPairing};
use crate::store::{players, tournaments};
use crate::tournament::{Status, Tournament};

/// A pairing with its one or two players.
pub struct RoundRow {
    pub stored: StoredPairing,
    pub players: Vec<Identity>,
    pub scores: Option<[i16; 2]>,
}

impl Tournaments {
    pub async fn get(&self, id: TournamentId) -> Result<Tournament> {
        let found = tournaments::find(&mut *self.store.acquire().await?, id).await?;
        self.with_winners(found.ok_or(Error::NO_TOURNAMENT)?).await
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
        let mut complete = Vec::new();
        for tournament in found {
            complete.push(self.with_winners(tournament).await?);
        }
        Ok(Page::cut(complete, limit, |it| it.id))
    }

    /// A round's pairings after the table and replay `cursor`: all, or those of one `player`.
    pub async fn round(
        &self,
        id: TournamentId,
        round: u16,
        player: Option<PlayerId>,
        cursor: Option<[u16; 2]>,
        limit: Option<u8>,
    ) -> Result<Page<RoundRow, [u16; 2]>> {
        let (tournament, results) = self.results(id).await?;
        let results = results
            .filter(|_| (1..=tournament.round).contains(&round))
            .ok_or(Error::NotFound("round"))?;
        let mut connection = self.store.acquire().await?;
        let key = match &player {
            Some(id) => players::find(&mut connection, id).await?.map(|it| it.key),
            None => None,
        };
        let keys_of = |it: &StoredPairing| {
            Vec::from_iter(
                it.pairing.meeting.players().iter().map(|seed| results.entrants[*seed].0),
            )
        };
        let seed = results.entrants.iter().position(|(other, _)| Some(*other) == key);
        let is_wanted = |it: &&StoredPairing| {
            player.is_none()
                || seed.is_some_and(|seed| it.pairing.meeting.players().contains(&seed))
        };

        let after = cursor
            .map_or([round - 1, u16::MAX, u16::MAX], |[table, replay]| [round, table, replay]);
        let later =
            &results.pairings[results.pairings.partition_point(|it| it.pairing.place() <= after)..];
        let mut wanted = later.iter().take_while(|it| it.pairing.round == round).filter(is_wanted);
        let stored: Vec<_> =
            wanted.by_ref().take(limit.map_or(usize::MAX, usize::from)).copied().collect();
        let next = wanted.next().and(stored.last()).map(|it| [it.pairing.table, it.pairing.replay]);

        let keys: Vec<_> = stored.iter().flat_map(keys_of).collect();
        let mut identities = entrants::identities(&mut connection, &keys).await?.into_iter();
        let scores = pairings::scores(&mut connection, &stored).await?;
        let row = |(stored, scores): (StoredPairing, _)| RoundRow {
            players: identities.by_ref().take(stored.pairing.meeting.players().len()).collect(),
            stored,
            scores,
        };
        Ok(Page { items: stored.into_iter().zip(scores).map(row).collect(), next })
    }

    /// A tournament that finished under stored format 2 has no winners recorded. A job finds them; this finds them at
    /// once if they are asked for first.
    async fn with_winners(&self, tournament: Tournament) -> Result<Tournament> {
        let lacks_them = tournament.status == Status::Finished && tournament.winners.is_none();
        if lacks_them { self.settle(tournament.id).await } else { Ok(tournament) }
    }
}
