//! Finding partners for a batch, by reading only as much of its pool as that takes.

use super::arena::Arena;
use crate::game::matching::{self, Skill, Terms};
use crate::game::{GameId, Time};
use crate::store::players::PlayerKey;
use crate::store::players::pairs::{self, Relation};
use crate::store::{self, Connection, Result};
use std::collections::{HashMap, HashSet};

/// A player in the pool.
#[derive(Clone, Copy)]
pub struct Contender {
    pub player: PlayerKey,
    pub skill: Skill,
    /// Their waiting game, unless their search is new.
    pub search: Option<GameId>,
    /// Their index in the batch, if they are in it.
    pub asking: Option<usize>,
}

pub struct Pool<'a> {
    pub terms: &'a Terms,
    /// The arena, if the pool is one. Its rules replace blocks and fair play.
    pub arena: Option<&'a mut Arena>,
    pub fair_play: bool,
    pub now: Time,
}

/// Whether each pair that has been looked up may meet, with the lower key first.
type Verdicts = HashMap<[PlayerKey; 2], bool>;

impl Pool<'_> {
    /// Returns each pair with the one who has waited longer first, and the players who were kept from meeting someone.
    pub async fn pair(
        &mut self,
        connection: &mut Connection,
        askers: &[Contender],
    ) -> Result<(Vec<[Contender; 2]>, HashSet<PlayerKey>)> {
        let (mut verdicts, mut window) = (Verdicts::new(), askers.len() + 1);
        let skills: Vec<_> = askers.iter().map(|it| it.skill).collect();
        loop {
            let (oldest, has_more) = store::matchmaking::oldest_suiting(
                connection,
                self.terms,
                &skills,
                self.now,
                window as i64,
            )
            .await?;
            let others =
                oldest.iter().filter(|other| askers.iter().all(|it| it.player != other.player));
            let others = others.map(|it| Contender {
                player: it.player,
                skill: it.skill,
                search: Some(it.id),
                asking: None,
            });
            let mut contenders: Vec<_> = others.chain(askers.iter().copied()).collect();
            contenders.sort_by_key(|it| (it.search.is_none(), it.search));

            let pairs = self.pair_among(connection, &contenders, &mut verdicts).await?;
            let paired = pairs.iter().flatten().filter(|it| it.asking.is_some()).count();
            if paired == askers.len() || !has_more {
                return Ok((
                    pairs,
                    verdicts
                        .into_iter()
                        .filter(|(_, may_meet)| !may_meet)
                        .flat_map(|(pair, _)| pair)
                        .collect(),
                ));
            }
            window *= 4;
        }
    }

    /// Nearly all pairs may meet, so this pairs as if all that are not known to be barred could,
    /// and then looks up only those that it chose.
    async fn pair_among(
        &mut self,
        connection: &mut Connection,
        contenders: &[Contender],
        verdicts: &mut Verdicts,
    ) -> Result<Vec<[Contender; 2]>> {
        let key = |a: usize, b: usize| {
            let (a, b) = (contenders[a].player, contenders[b].player);
            [a.min(b), a.max(b)]
        };
        let suits = |a: usize, b: usize| contenders[a].skill.suits(contenders[b].skill);
        let is_asking: Vec<bool> = contenders.iter().map(|it| it.asking.is_some()).collect();
        loop {
            let chosen = matching::pair(&is_asking, |a, b| {
                suits(a, b) && verdicts.get(&key(a, b)) != Some(&false)
            });
            self.look_up(connection, chosen.iter().map(|&(a, b)| key(a, b)).collect(), verdicts)
                .await?;
            let barred: Vec<_> =
                chosen.iter().filter(|(a, b)| verdicts.get(&key(*a, *b)) == Some(&false)).collect();
            if barred.is_empty() {
                return Ok(chosen
                    .iter()
                    .map(|&(a, b)| [contenders[a.min(b)], contenders[a.max(b)]])
                    .collect());
            }
            // A player who may not meet one partner may not meet many, so they are checked against everyone at once.
            let others = |asker: usize| {
                (0..contenders.len()).filter(move |other| *other != asker && suits(asker, *other))
            };
            let wanted = barred
                .iter()
                .flat_map(|&&(asker, _)| others(asker).map(move |other| key(asker, other)));
            self.look_up(connection, wanted.collect(), verdicts).await?;
        }
    }

    async fn look_up(
        &mut self,
        connection: &mut Connection,
        wanted: HashSet<[PlayerKey; 2]>,
        verdicts: &mut Verdicts,
    ) -> Result<()> {
        let unknown: Vec<_> =
            wanted.into_iter().filter(|pair| !verdicts.contains_key(pair)).collect();
        if unknown.is_empty() {
            return Ok(());
        }
        let may_meet = match &mut self.arena {
            Some(arena) => arena.may_meet(connection, &unknown).await?,
            None => {
                let history_at = self.fair_play.then_some(self.now);
                let relations = pairs::relations(connection, &unknown, history_at).await?;
                let may_meet = |it: &Relation| {
                    !it.is_blocked && it.history.may_be_paired(self.terms.rated, self.now)
                };
                relations.iter().map(may_meet).collect()
            }
        };
        verdicts.extend(unknown.into_iter().zip(may_meet));
        Ok(())
    }
}
