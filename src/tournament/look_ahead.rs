//! Whether a Swiss can still play all its rounds. Pairing each round by itself may leave, for example,
//! two triangles of players who have not met, and no round can be made of those.

use rand::prelude::*;
use std::collections::HashSet;

/// If the rounds exist, each attempt finds them about half of the time or more.
const ATTEMPTS: u64 = 32;
const MET: i64 = 1 << 40;

/// Two players, with the lower number first. The bye is a player too.
pub type Pair = [usize; 2];

pub struct Outlook {
    /// An even number of them, in ascending order.
    pub players: Vec<usize>,
    pub met: HashSet<Pair>,
}

impl Outlook {
    /// The fewest opponents that any player has left.
    pub fn fewest_left(&self) -> usize {
        let left = |&own: &usize| {
            let is_new = |&&other: &&usize| {
                other != own && !self.met.contains(&[own.min(other), own.max(other)])
            };
            self.players.iter().filter(is_new).count()
        };
        self.players.iter().map(left).min().unwrap_or(0)
    }

    /// The first of `rounds` rounds that can follow `next`, or `None` if none were found. Each attempt's choices depend
    /// only on how many rounds are left, so what has been found once is found again a round later.
    pub fn plan(&self, next: &[Pair], rounds: usize) -> Option<Vec<Pair>> {
        (0..ATTEMPTS).find_map(|attempt| {
            let mut met = self.met.clone();
            met.extend(next);
            let mut first = None;
            for left in (1..=rounds).rev() {
                let round =
                    self.any_round(&met, StdRng::seed_from_u64(attempt << 32 | left as u64))?;
                met.extend(&round);
                first.get_or_insert(round);
            }
            Some(first.unwrap_or_default())
        })
    }

    fn any_round(&self, met: &HashSet<Pair>, mut rng: StdRng) -> Option<Vec<Pair>> {
        let size = self.players.len();
        let pair = |i: usize, j: usize| [self.players[i], self.players[j]];
        let mut costs = vec![0; size * size];
        for (i, j) in (0..size).flat_map(|i| (i + 1..size).map(move |j| (i, j))) {
            costs[i * size + j] =
                if met.contains(&pair(i, j)) { MET } else { rng.random_range(0..1 << 20) };
        }
        let partners = integer_blossom::min_weight_perfect_matching(&costs, size);
        let pairs = partners.into_iter().enumerate().filter(|(i, j)| i < j);
        pairs.map(|(i, j)| Some(pair(i, j)).filter(|it| !met.contains(it))).collect()
    }
}
