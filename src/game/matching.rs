//! Matchmaking: what two searches must agree on, and who is paired with whom.

use super::{Clock, Game, InTournament, Name, Place, PlayerId, PoolName, Setup, TournamentId};
use crate::rules::Size;
use chrono::TimeDelta;

/// What two searches must agree on. All searches with the same terms are one pool.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub size: Size,
    pub clock: Option<Clock>,
    pub rated: bool,
    pub pool: Option<PoolName>,
    pub arena: Option<TournamentId>,
}

impl Terms {
    pub fn of(game: &Game) -> Self {
        Self {
            size: game.position.size(),
            clock: game.clock,
            rated: game.rated,
            pool: game.pool.clone(),
            arena: game.tournament_id(),
        }
    }

    /// The waiting game that stands for a player's search.
    pub fn search_by(
        &self,
        player: PlayerId,
        name: Option<Name>,
        rating_range: Option<u16>,
    ) -> Setup {
        let seats = [Place::taken(Some(player), name), Place::waiting_for(None, None)];
        Setup {
            rated: self.rated,
            matchmade: true,
            pool: self.pool.clone(),
            rating_range,
            clock: self.clock,
            strict: self.arena.is_some(),
            tournament: self.arena.map(|id| InTournament { id, round: None }),
            ..Setup::new(self.size, seats)
        }
    }
}

/// A searcher's rating, and how far from it a partner's may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub rating: f64,
    pub range: Option<f64>,
}

impl Skill {
    pub const WIDENING_A_SECOND: f64 = 10.0;

    /// Of a search that began with `range`, once it has lasted for `waited`.
    pub fn new(rating: f64, range: Option<u16>, waited: TimeDelta) -> Self {
        let widening = Self::WIDENING_A_SECOND * waited.as_seconds_f64().max(0.0);
        Self { rating, range: range.map(|range| f64::from(range) + widening) }
    }

    /// Whether each is within the other's range.
    pub fn suits(self, other: Self) -> bool {
        [self.range, other.range]
            .into_iter()
            .flatten()
            .all(|range| (self.rating - other.rating).abs() <= range)
    }
}

/// Pairs searches, which are given from the longest waiting on. Each that `is_asking` now gets the
/// longest waiting one that it `may_meet`. Returns each pair as the asker's index and its partner's.
pub fn pair(is_asking: &[bool], may_meet: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
    let mut is_free = vec![true; is_asking.len()];
    let mut pairs = Vec::new();
    for asker in (0..is_asking.len()).filter(|index| is_asking[*index]) {
        let fits = |other: &usize| *other != asker && is_free[*other] && may_meet(asker, *other);
        if is_free[asker]
            && let Some(partner) = (0..is_asking.len()).find(fits)
        {
            (is_free[asker], is_free[partner]) = (false, false);
            pairs.push((asker, partner));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::prelude::*;

    #[test]
    fn nobody_is_paired_twice_or_against_a_bar_and_no_asker_is_left_who_could_meet() {
        for seed in 0..500 {
            let mut rng = StdRng::seed_from_u64(seed);
            let is_asking: Vec<bool> = (0..rng.random_range(0..12)).map(|_| rng.random()).collect();
            let barred: [[bool; 12]; 12] = rng.random();
            let may_meet = |a: usize, b: usize| !barred[a.min(b)][a.max(b)];

            let mut free: Vec<usize> = (0..is_asking.len()).collect();
            for (asker, partner) in pair(&is_asking, may_meet) {
                let oldest = free.iter().find(|other| **other != asker && may_meet(asker, **other));
                assert!(
                    is_asking[asker] && free.contains(&asker) && oldest == Some(&partner),
                    "{seed}"
                );
                free.retain(|it| ![asker, partner].contains(it));
            }
            for asker in free.iter().filter(|it| is_asking[**it]) {
                assert!(
                    free.iter().all(|other| other == asker || !may_meet(*asker, *other)),
                    "{seed}"
                );
            }
        }
    }
}
