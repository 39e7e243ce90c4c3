//! Swiss pairing, as a perfect matching of least cost.

use super::crosstable::{Crosstable, Meeting, Starts};
use super::standings::Score;
use std::cmp::Reverse;
use std::collections::HashSet;

/// Matching takes cubic time, so a field of twice this or more is matched in blocks of at least this
/// many neighbours by score. That loses no round: in 32 rounds nobody has met half of a block, and
/// such a graph always has a perfect matching (Dirac, 1952).
const BLOCK: usize = 128;

/// How far a player's starts may be from their opponents', if it can be helped.
const MAX_START_BALANCE: i32 = 2;

// Each cost outweighs the sum of all the lesser ones in a block. The least is 1, for each table
// that a pair is from the ideal order.
const FORBIDDEN: i64 = 1 << 53;
const TOO_MANY_STARTS: i64 = 1 << 45;
const SCORE_GAP_SQUARED: i64 = 1 << 25;
const BOTH_DUE_THE_SAME: i64 = 1 << 15;

struct Field {
    scores: Vec<Score>,
    starts: Vec<Starts>,
    /// Who has met whom, both ways round. `None` is the bye.
    met: HashSet<(usize, Option<usize>)>,
}

/// `None` if every pairing has a repeat or a second bye.
pub fn pair(crosstable: &Crosstable) -> Option<Vec<Meeting>> {
    let field = Field::of(crosstable);
    let active: Vec<_> =
        (0..crosstable.withdrawn.len()).filter(|it| !crosstable.withdrawn[*it]).collect();
    if active.len() < 2 {
        return None;
    }
    let order = field.ideal_order(active);
    let (mut pairs, mut rest) = (Vec::new(), &order[..]);
    while !rest.is_empty() {
        let block;
        (block, rest) = rest.split_at(if rest.len() < 2 * BLOCK { rest.len() } else { BLOCK });
        pairs.extend(field.match_block(block)?);
    }
    pairs.sort_by_key(|(_, other)| other.is_none());
    let meeting = |(table, (one, other)): (usize, (usize, Option<usize>))| match other {
        Some(two) => {
            crosstable.meet([one, two], Starts::due([field.starts[one], field.starts[two]], table))
        }
        None => Meeting::Bye(one),
    };
    Some(pairs.into_iter().enumerate().map(meeting).collect())
}

impl Field {
    fn of(crosstable: &Crosstable) -> Self {
        let met = crosstable.pairings.iter().flat_map(|pairing| {
            let players = pairing.meeting.players();
            players.iter().zip([1, 0]).map(|(own, other)| (*own, players.get(other).copied()))
        });
        Self { scores: crosstable.scores(), starts: crosstable.starts(), met: met.collect() }
    }

    /// The players with each beside their ideal opponent, and last any bye. A score group's upper
    /// half meets its lower half, and a player who is left over meets the best of the next group.
    fn ideal_order(&self, mut active: Vec<usize>) -> Vec<Option<usize>> {
        active.sort_by_key(|it| (Reverse(self.scores[*it].half_points), *it));
        let mut order = Vec::new();
        for group in
            active.chunk_by(|a, b| self.scores[*a].half_points == self.scores[*b].half_points)
        {
            let (for_floater, group) = group.split_at(order.len() % 2);
            let (upper, lower) = group.split_at(group.len() / 2);
            let folded = upper.iter().zip(lower).flat_map(|(a, b)| [a, b]);
            order.extend(
                for_floater.iter().chain(folded).chain(lower.get(upper.len())).copied().map(Some),
            );
        }
        order.resize(order.len().next_multiple_of(2), None);
        order
    }

    fn match_block(&self, block: &[Option<usize>]) -> Option<Vec<(usize, Option<usize>)>> {
        let size = block.len();
        let mut costs = vec![0; size * size];
        for (i, one) in block.iter().map_while(|it| *it).enumerate() {
            for (j, other) in block.iter().enumerate().skip(i + 1) {
                costs[i * size + j] = self.cost(one, *other) + (j / 2 - i / 2) as i64;
            }
        }
        let partners = integer_blossom::min_weight_perfect_matching(&costs, size);
        let pairs = partners.into_iter().enumerate().filter(|(i, j)| i < j);
        pairs
            .map(|(i, j)| Some((block[i]?, block[j])).filter(|_| costs[i * size + j] < FORBIDDEN))
            .collect()
    }

    fn cost(&self, one: usize, other: Option<usize>) -> i64 {
        if self.met.contains(&(one, other)) {
            return FORBIDDEN;
        }
        // The bye counts as an opponent with no points, and so goes to a low score.
        let gap = i64::from(self.scores[one].half_points)
            - other.map_or(0, |it| self.scores[it].half_points.into());
        let [own, others] = [Some(one), other].map(|it| it.map_or(0, |it| self.starts[it].balance));
        // If both lean the same way, the one who leans less must lean further.
        let shared_lean =
            if own.signum() == others.signum() { own.abs().min(others.abs()) } else { 0 };
        let for_starts = if shared_lean >= MAX_START_BALANCE {
            TOO_MANY_STARTS
        } else {
            BOTH_DUE_THE_SAME * i64::from(shared_lean)
        };
        SCORE_GAP_SQUARED * gap * gap + for_starts
    }
}
