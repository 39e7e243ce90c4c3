//! Who has won.

use super::results::Results;
use super::standings::TOP;
use crate::service::Result;
use crate::store::Connection;
use crate::store::players::PlayerKey;
use crate::store::tournaments::arena::{self, Ranked};
use crate::tournament::{Demotion, Tournament};
use sha2::{Digest, Sha256};

const MAX_WINNERS: usize = 100;

/// The players who rank first, and a digest that changes whenever they or any rank does. There is no winner if nobody
/// came, nobody scored, or nobody won the final.
pub async fn find(
    connection: &mut Connection,
    tournament: &Tournament,
) -> Result<(Vec<PlayerKey>, String)> {
    let (top, mut ranks) = if tournament.is_arena() {
        let top = arena::page(connection, tournament.id, TOP, 0, MAX_WINNERS).await?;
        (top, arena::ranks(connection, tournament.id).await?)
    } else {
        let all = Results::load(connection, tournament, 1..=u16::MAX).await?.ranking;
        let ranks = all.iter().map(|it| (it.player, it.rank)).collect();
        (all, ranks)
    };
    let won_final = |it: &Ranked| it.score.round_reached > Some(tournament.round);
    let was_in_final = |it: &Ranked| it.score.round_reached >= Some(tournament.round);
    let is_decided = top.iter().all(|it| it.score.round_reached.is_none())
        || top.iter().any(|it| won_final(it) || was_in_final(it) && it.entrant.is_disqualified());
    let has_won = |it: &&Ranked| {
        is_decided
            && it.rank == 1
            && it.entrant.demotion == Demotion::None
            && (it.score.half_points > 0 || won_final(it))
    };
    let winners: Vec<_> =
        top.iter().filter(has_won).take(MAX_WINNERS).map(|it| it.player).collect();

    ranks.sort_unstable();
    let numbers = ranks
        .iter()
        .flat_map(|(player, rank)| [player.0, *rank])
        .chain(winners.iter().map(|it| it.0));
    let digest =
        numbers.fold(Sha256::new(), |digest, number| digest.chain_update(number.to_le_bytes()));
    Ok((winners, hex::encode(digest.finalize())))
}
