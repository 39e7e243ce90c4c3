//! Swiss pairing, as a perfect matching of least cost.

use super::crosstable::{Crosstable, Meeting};
use super::look_ahead::{Outlook, Pair};
use super::starts::Starts;
use std::cmp::Reverse;
use std::collections::HashSet;

/// Matching takes cubic time, so a field of twice this or more is matched in blocks of at least this
/// many neighbours by score. That loses no round: in 32 rounds nobody has met half of a block, and
/// such a graph always has a perfect matching (Dirac, 1952).
const BLOCK: usize = 128;
const BYE: usize = usize::MAX;

// The costs of a pairing, from the worst down. Each outweighs as many of the next as a block can be expected to have.
// The least is 1, for each table that a pair is from the ideal order.
const FORBIDDEN: i64 = 1 << 55;
const BYE_A_HALF_POINT_UP: i64 = 1 << 48;
const UNFAIR_START: i64 = 1 << 40;
const SCORE_GAP_SQUARED: i64 = 1 << 23;
const BOTH_DUE_THE_SAME: i64 = 1 << 15;

struct Field {
    half_points: Vec<u32>,
    starts: Vec<Starts>,
    met: HashSet<Pair>,
    /// The players with each beside their ideal opponent, and last any bye.
    order: Vec<usize>,
}

/// `None` if every pairing has a repeat or a second bye.
pub fn pair(crosstable: &Crosstable) -> Option<Vec<Meeting>> {
    let field = Field::of(crosstable)?;
    let rounds_left = crosstable.rounds.saturating_sub(crosstable.latest_round());
    let mut pairs = field.looking_ahead(field.best(None)?, rounds_left.into());
    pairs.sort_by_key(|[_, other]| *other == BYE);
    let meeting = |(table, [one, two]): (usize, [usize; 2])| match two {
        BYE => Meeting::Bye(one),
        _ => {
            crosstable.meet([one, two], Starts::due([field.starts[one], field.starts[two]], table))
        }
    };
    Some(pairs.into_iter().enumerate().map(meeting).collect())
}

fn sorted([one, two]: [usize; 2]) -> Pair {
    [one.min(two), one.max(two)]
}

/// A score group's upper half meets its lower half, and a player who is left over meets the best of the next group.
fn ideal_order(mut active: Vec<usize>, half_points: &[u32]) -> Vec<usize> {
    active.sort_by_key(|it| (Reverse(half_points[*it]), *it));
    let mut order = Vec::new();
    for group in active.chunk_by(|a, b| half_points[*a] == half_points[*b]) {
        let (for_floater, group) = group.split_at(order.len() % 2);
        let (upper, lower) = group.split_at(group.len() / 2);
        let folded = upper.iter().zip(lower).flat_map(|(a, b)| [a, b]);
        order.extend(for_floater.iter().chain(folded).chain(lower.get(upper.len())));
    }
    order.resize(order.len().next_multiple_of(2), BYE);
    order
}

impl Field {
    fn of(crosstable: &Crosstable) -> Option<Self> {
        let met = crosstable.pairings.iter().map(|pairing| {
            sorted([0, 1].map(|seat| *pairing.meeting.players().get(seat).unwrap_or(&BYE)))
        });
        let half_points: Vec<_> = crosstable.scores().iter().map(|it| it.half_points).collect();
        let active: Vec<_> =
            (0..half_points.len()).filter(|it| !crosstable.withdrawn[*it]).collect();
        (active.len() >= 2).then(|| Self {
            order: ideal_order(active, &half_points),
            half_points,
            starts: crosstable.starts(),
            met: met.collect(),
        })
    }

    /// The pairing of least cost, without the pair `avoided`.
    fn best(&self, avoided: Option<Pair>) -> Option<Vec<[usize; 2]>> {
        let (mut pairs, mut rest) = (Vec::new(), &self.order[..]);
        while !rest.is_empty() {
            let block;
            (block, rest) = rest.split_at(if rest.len() < 2 * BLOCK { rest.len() } else { BLOCK });
            pairs.extend(self.match_block(block, avoided)?);
        }
        Some(pairs)
    }

    /// `best`, unless it would leave no pairing for a later round, and another would.
    fn looking_ahead(&self, best: Vec<[usize; 2]>, rounds_left: usize) -> Vec<[usize; 2]> {
        if self.order.len() >= BLOCK {
            return best;
        }
        let mut outlook = Outlook { players: self.order.clone(), met: self.met.clone() };
        outlook.players.sort_unstable();
        let later = rounds_left.min(outlook.fewest_left()).saturating_sub(1);
        let leaves_enough = |pairs: &Vec<[usize; 2]>| {
            outlook.plan(&Vec::from_iter(pairs.iter().copied().map(sorted)), later).is_some()
        };
        // While everyone has half of the field left to meet, there is always a round.
        if outlook.fewest_left() >= later + self.order.len() / 2 || leaves_enough(&best) {
            return best;
        }
        let mut others: Vec<_> =
            best.iter().filter_map(|it| self.best(Some(sorted(*it)))).collect();
        others.sort_by_key(|pairs| pairs.iter().map(|it| self.cost(*it)).sum::<i64>());
        others
            .into_iter()
            .find(leaves_enough)
            .or_else(|| outlook.plan(&[], later + 1))
            .unwrap_or(best)
    }

    fn match_block(&self, block: &[usize], avoided: Option<Pair>) -> Option<Vec<[usize; 2]>> {
        let size = block.len();
        let mut costs = vec![0; size * size];
        for (i, j) in (0..size).flat_map(|i| (i + 1..size).map(move |j| (i, j))) {
            let pair = sorted([block[i], block[j]]);
            costs[i * size + j] = match self.met.contains(&pair) || avoided == Some(pair) {
                true => FORBIDDEN,
                false => self.cost(pair) + (j / 2 - i / 2) as i64,
            };
        }
        let partners = integer_blossom::min_weight_perfect_matching(&costs, size);
        let pairs = partners.into_iter().enumerate().filter(|(i, j)| i < j);
        pairs
            .map(|(i, j)| (costs[i * size + j] < FORBIDDEN).then_some([block[i], block[j]]))
            .collect()
    }

    fn cost(&self, [one, two]: [usize; 2]) -> i64 {
        let own = i64::from(self.half_points[one]);
        if two == BYE {
            return BYE_A_HALF_POINT_UP * own;
        }
        let gap = own - i64::from(self.half_points[two]);
        let starts = [self.starts[one], self.starts[two]];
        let [own, others] = starts.map(|it| it.balance);
        SCORE_GAP_SQUARED * gap * gap
            + UNFAIR_START * Starts::unfairness(starts, Starts::due(starts, 0))
            + BOTH_DUE_THE_SAME * i64::from(own * others > 0)
    }
}
