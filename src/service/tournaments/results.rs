//! All the pairings of a tournament with rounds, and the standings that follow from them. One result changes many
//! tie-breaks, so the standings are recomputed after each. The pairings are cached, and only changes are read.

use super::Tournaments;
use crate::game::TournamentId;
use crate::service::{Error, Result};
use crate::store::players::PlayerKey;
use crate::store::tournaments::arena::Ranked;
use crate::store::tournaments::pairings::{self, StoredPairing};
use crate::store::tournaments::{self, entrants};
use crate::store::{self, Connection};
use crate::tournament::{Crosstable, Entrant, Score, Tournament};
use quick_cache::sync::Cache;
use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::sync::Arc;

const CACHED_TOURNAMENTS: usize = 32;

/// A tournament's version, and the number of its last ending or voiding.
type AsOf = [i64; 2];
/// Whoever holds the lock brings the copy up to date for all who wait.
type Slot = Arc<tokio::sync::Mutex<Option<(AsOf, Arc<Results>)>>>;

pub struct ResultsCache(Cache<TournamentId, Slot>);

impl Default for ResultsCache {
    fn default() -> Self {
        Self(Cache::new(CACHED_TOURNAMENTS))
    }
}

#[derive(Clone, Default)]
pub struct Results {
    /// In the order of their round, table and replay.
    pub pairings: Vec<StoredPairing>,
    /// In the order of seeding.
    pub entrants: Vec<(PlayerKey, Entrant)>,
    pub ranking: Vec<Ranked>,
}

impl Tournaments {
    /// The tournament, and unless it is an arena its results.
    pub(super) async fn results(
        &self,
        id: TournamentId,
    ) -> Result<(Tournament, Option<Arc<Results>>)> {
        let (tournament, wanted) = Self::as_of(&mut *self.store.acquire().await?, id).await?;
        if tournament.is_arena() {
            return Ok((tournament, None));
        }
        let Ok(slot) =
            self.results.0.get_or_insert_with(&id, || Ok::<_, Infallible>(Slot::default()));
        let mut slot = slot.lock().await;
        if let Some((_, results)) = slot.as_ref().filter(|(as_of, _)| *as_of == wanted) {
            return Ok((tournament, Some(Arc::clone(results))));
        }
        let mut connection = self.store.acquire().await?;
        let (tournament, now) = Self::as_of(&mut connection, id).await?;
        let results = match slot.clone() {
            Some((as_of, results)) if as_of == now => results,
            // A copy that is newer than the database means that a backup was restored, so it is loaded afresh below.
            Some(([version, last], results)) if version <= now[0] && last <= now[1] => {
                let mut results = Results::clone(&results);
                results.catch_up(&mut connection, &tournament, version < now[0], last).await?;
                Arc::new(results)
            }
            _ => Arc::new(Results::load(&mut connection, &tournament, 1..=u16::MAX).await?),
        };
        *slot = Some((now, Arc::clone(&results)));
        Ok((tournament, Some(results)))
    }

    async fn as_of(connection: &mut Connection, id: TournamentId) -> Result<(Tournament, AsOf)> {
        let found = tournaments::read(connection, id).await?.ok_or(Error::NO_TOURNAMENT)?;
        let as_of = [found.tournament.version, found.last_end_seq];
        Ok((found.tournament, as_of))
    }
}

impl Results {
    pub async fn load(
        connection: &mut Connection,
        tournament: &Tournament,
        rounds: RangeInclusive<u16>,
    ) -> Result<Self> {
        // Pairings are read before entrants, so that each paired player has a seed and each no-show is withdrawn.
        let pairings = pairings::load(connection, tournament.id, Some(rounds), i64::MAX).await?;
        let entrants = entrants::all(connection, tournament.id).await?;
        let mut results = Self { pairings, entrants, ranking: Vec::new() };
        results.rank(tournament)?;
        Ok(results)
    }

    /// Reads the games that have ended after `last`, and for a new version the entrants and the latest rounds.
    async fn catch_up(
        &mut self,
        connection: &mut Connection,
        tournament: &Tournament,
        is_new_version: bool,
        last: i64,
    ) -> Result<()> {
        let latest = self.pairings.last().map_or(1, |it| it.pairing.round);
        let rounds = is_new_version.then_some(latest..=u16::MAX);
        let changed = pairings::load(connection, tournament.id, rounds, last).await?;
        if is_new_version || changed.iter().any(|it| it.pairing.meeting.has_no_show()) {
            self.entrants = entrants::all(connection, tournament.id).await?;
        }
        for stored in changed {
            match self
                .pairings
                .binary_search_by_key(&stored.pairing.place(), |it| it.pairing.place())
            {
                Ok(index) => self.pairings[index] = stored,
                Err(index) => self.pairings.insert(index, stored),
            }
        }
        self.rank(tournament)
    }

    /// The crosstable of the seeded entrants, or before the start of all entrants.
    pub fn crosstable(&self, tournament: &Tournament) -> Result<Crosstable> {
        let seeded = self
            .entrants
            .iter()
            .map(|(_, it)| it)
            .filter(|it| it.seed.is_some() || tournament.started_at.is_none());
        let (withdrawn, disqualified): (Vec<_>, _) =
            seeded.map(|it| (!it.is_active(), it.is_disqualified())).unzip();
        let pairings: Vec<_> = self.pairings.iter().map(|it| it.pairing).collect();
        if pairings.iter().flat_map(|it| it.meeting.players()).any(|seed| *seed >= withdrawn.len())
        {
            return Err(store::Error::Corrupt("pairing").into());
        }
        let (format, rounds) = (tournament.terms.format, tournament.terms.rounds.unwrap_or(0));
        Ok(Crosstable { format, rounds, withdrawn, disqualified, pairings })
    }

    fn rank(&mut self, tournament: &Tournament) -> Result<()> {
        let scores = self
            .crosstable(tournament)?
            .scores()
            .into_iter()
            .chain(std::iter::repeat(Score::default()));
        let row = |((&(player, entrant), score), seed): ((&(PlayerKey, Entrant), Score), i64)| {
            let [first, second, third] = score.order();
            let key = [first + entrant.demotion.weight(), second, third, seed];
            Ranked { key, rank: 0, player, score, entrant }
        };
        self.ranking =
            in_order_of_rank(self.entrants.iter().zip(scores).zip(0..).map(row).collect());
        Ok(())
    }
}

/// Sorts and ranks the rows. Those that differ only in the last part of their key share a rank.
pub fn in_order_of_rank(mut rows: Vec<Ranked>) -> Vec<Ranked> {
    rows.sort_by_key(|it| it.key);
    let mut rank = 1;
    for tied in rows.chunk_by_mut(|a, b| a.key[..3] == b.key[..3]) {
        tied.iter_mut().for_each(|it| it.rank = rank);
        rank += tied.len() as i64;
    }
    rows
}
