//! Standings. An arena's are kept by its endings. Those of rounds are worked out from the games,
//! since one result changes many tie-breaks, and are cached until the next.

use super::Tournaments;
use crate::game::{PlayerId, TournamentId};
use crate::service::Result;
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::store::players::{self, PlayerKey};
use crate::store::tournaments::arena::{self, Ranked, RowKey};
use crate::store::tournaments::entrants::{self, Entrant, Identity};
use crate::store::tournaments::{self, pairings};
use crate::store::{self, Connection};
use crate::tournament::{Crosstable, Score, Tournament};
use futures_util::{Stream, StreamExt};
use quick_cache::sync::Cache;
use std::ops::RangeInclusive;
use std::sync::Arc;

const CACHED_STANDINGS: usize = 32;
const MAX_WINNERS: usize = 100;
const TOP: RowKey = [i64::MIN; 4];

/// By a tournament's id, its version, and the number of its last ending or voiding.
pub struct StandingsCache(Cache<(TournamentId, i64, i64), Arc<[Ranked]>>);

impl Default for StandingsCache {
    fn default() -> Self {
        Self(Cache::new(CACHED_STANDINGS))
    }
}

pub enum Start {
    Top,
    From(RowKey),
    Around(PlayerId),
}

pub struct StandingsRow {
    pub ranked: Ranked,
    pub player: Identity,
}

impl Tournaments {
    pub async fn standings(
        &self,
        id: TournamentId,
        start: Start,
        limit: u8,
    ) -> Result<Page<StandingsRow, RowKey>> {
        let (tournament, limit) = (self.get(id).await?, usize::from(limit));
        let all = if tournament.is_arena() {
            None
        } else {
            Some(self.cached_ranking(&tournament).await?)
        };
        let mut connection = self.store.acquire().await?;
        let (from, above) = match start {
            Start::Top => (Some(TOP), 0),
            Start::From(key) => (Some(key), 0),
            Start::Around(player) => {
                let key = match (players::find(&mut connection, &player).await?, &all) {
                    (Some(player), Some(all)) => {
                        all.iter().find(|it| it.player == player.key).map(|it| it.key)
                    }
                    (Some(player), None) => arena::key_of(&mut connection, id, player.key).await?,
                    (None, _) => None,
                };
                (key, (limit - 1) / 2)
            }
        };
        let mut rows = match (from, all) {
            (Some(from), Some(all)) => all
                [all.partition_point(|it| it.key < from).saturating_sub(above)..]
                .iter()
                .take(limit + 1)
                .copied()
                .collect(),
            (Some(from), None) => arena::page(&mut connection, id, from, above, limit + 1).await?,
            (None, _) => Vec::new(),
        };
        let next = rows.get(limit).map(|it| it.key);
        rows.truncate(limit);
        Ok(Page { items: with_names(&mut connection, rows).await?, next })
    }

    /// Every row from `first` down, in parts.
    pub async fn whole_standings(
        &self,
        caller: &Caller,
        id: TournamentId,
        first: Option<RowKey>,
    ) -> Result<impl Stream<Item = Result<Vec<StandingsRow>>> + use<>> {
        let (download, tournament) = (self.downloads.start(caller)?, self.get(id).await?);
        let mut rows = if tournament.is_arena() {
            let mut transaction = self.store.begin_planned().await?;
            let rows = arena::all(&mut transaction, id).await?;
            transaction.commit().await?;
            in_order_of_rank(rows, |it| [it.key[0], it.key[1]])
        } else {
            self.cached_ranking(&tournament).await?.to_vec()
        };
        rows.retain(|it| it.key >= first.unwrap_or(TOP));
        let store = self.store.clone();
        Ok(download.in_parts(rows).then(move |rows| {
            let store = store.clone();
            async move { with_names(&mut *store.acquire().await?, rows).await }
        }))
    }

    async fn cached_ranking(&self, tournament: &Tournament) -> Result<Arc<[Ranked]>> {
        let last =
            tournaments::last_end_seq(&mut *self.store.acquire().await?, tournament.id).await?;
        let rank =
            async { Ok(ranking(&mut *self.store.acquire().await?, tournament).await?.into()) };
        self.standings.0.get_or_insert_async(&(tournament.id, tournament.version, last), rank).await
    }
}

async fn with_names(connection: &mut Connection, rows: Vec<Ranked>) -> Result<Vec<StandingsRow>> {
    let players: Vec<_> = rows.iter().map(|it| it.player).collect();
    let named = rows.into_iter().zip(entrants::identities(connection, &players).await?);
    Ok(named.map(|(ranked, player)| StandingsRow { ranked, player }).collect())
}

/// Some rounds of a tournament, and all its entrants, of whom the crosstable has those with a seed.
pub(super) async fn crosstable(
    connection: &mut Connection,
    tournament: &Tournament,
    rounds: RangeInclusive<u16>,
) -> Result<(Crosstable, Vec<Entrant>)> {
    // In this order, every player of a pairing has their seed, and every no-show is withdrawn.
    let pairings: Vec<_> = pairings::load(connection, tournament.id, rounds)
        .await?
        .iter()
        .map(|it| it.pairing)
        .collect();
    let entrants = entrants::all(connection, tournament.id).await?;
    let seeded = entrants.iter().filter(|it| it.is_seeded || tournament.started_at.is_none());
    let withdrawn: Vec<_> = seeded.map(|it| it.withdrawn).collect();
    if pairings.iter().flat_map(|it| it.meeting.players()).any(|seed| *seed >= withdrawn.len()) {
        return Err(store::Error::Corrupt("pairing").into());
    }
    Ok((Crosstable { format: tournament.terms.format, withdrawn, pairings }, entrants))
}

/// The whole standings of a tournament with rounds.
async fn ranking(connection: &mut Connection, tournament: &Tournament) -> Result<Vec<Ranked>> {
    let (crosstable, entrants) = crosstable(connection, tournament, 1..=u16::MAX).await?;
    let scores = crosstable.scores().into_iter().chain(std::iter::repeat(Score::default()));
    let row = |((entrant, score), seed): ((&Entrant, Score), i64)| {
        let [first, second, third] = score.order();
        Ranked {
            key: [first, second, third, seed],
            rank: 0,
            player: entrant.player,
            score,
            withdrawn: entrant.withdrawn,
        }
    };
    let rows = entrants.iter().zip(scores).zip(0..).map(row).collect();
    Ok(in_order_of_rank(rows, |it| it.score.order()))
}

/// Sorts and ranks the rows. Those of equal `merit` share a rank.
fn in_order_of_rank<M: Eq>(mut rows: Vec<Ranked>, merit: impl Fn(&Ranked) -> M) -> Vec<Ranked> {
    rows.sort_by_key(|it| it.key);
    let mut rank = 1;
    for tied in rows.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        tied.iter_mut().for_each(|it| it.rank = rank);
        rank += tied.len() as i64;
    }
    rows
}

/// Those who rank first. Where nobody has scored, or won the final, nobody has won.
pub(super) async fn winners(
    connection: &mut Connection,
    tournament: &Tournament,
) -> Result<Vec<PlayerKey>> {
    let top = match tournament.is_arena() {
        true => arena::page(connection, tournament.id, TOP, 0, MAX_WINNERS).await?,
        false => ranking(connection, tournament).await?,
    };
    let has_won = |it: &&Ranked| {
        it.rank == 1
            && it
                .score
                .round_reached
                .map_or(it.score.half_points > 0, |round| round > tournament.round)
    };
    Ok(top.iter().take_while(has_won).take(MAX_WINNERS).map(|it| it.player).collect())
}
