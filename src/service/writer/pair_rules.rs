//! Blocks, and the rules of fair play for two players. They are checked after the writes and before the
//! commit, and whatever seats a player has them locked, so they hold across instances and under races.

use super::Rules;
use crate::game::fair_play::{MAX_INVITATIONS, MAX_RATED_GAMES};
use crate::game::{Change, Effect};
use crate::service::{Error, Result};
use crate::store::Transaction;
use crate::store::players::pairs::{self, Relation};

/// Whether a change brings two players together by the wish of one of them.
pub fn apply_to(change: &Change) -> bool {
    let game = &change.game;
    // The API key chose both players of an invitation that it made, so accepting it is not checked.
    let is_keys_choice =
        matches!(change.effect, Effect::Seated(_)) && game.is_invitation() && !game.by_token;
    // The game that a rematch comes from is checked in its place.
    let is_new_rematch = game.version == 1 && game.rematch_of.is_some();
    let withdraws_offer = matches!(change.effect, Effect::RowOnly) && game.version > 1;
    !(is_keys_choice || is_new_rematch || withdraws_offer) && game.players().is_some()
}

/// Whether checking this change needs the two players' recent games.
pub const fn need_history(change: &Change, rules: Rules) -> bool {
    rules.fair_play
        && change.game.rated
        && matches!(change.effect, Effect::RematchOffered | Effect::Rematched(_))
}

/// Refuses a change that brings two players together against a block, or against fair play.
pub async fn check(
    transaction: &mut Transaction<'_>,
    change: &Change,
    relation: &Relation,
    rules: Rules,
) -> Result<()> {
    let (game, pair) = (&change.game, relation.players);
    if relation.is_blocked {
        return Err(Error::Blocked);
    }
    match change.effect {
        _ if !rules.fair_play => Ok(()),
        _ if need_history(change, rules) => {
            let not_stored = i64::from(matches!(change.effect, Effect::RematchOffered));
            let is_over = relation.history.rated_games + not_stored > MAX_RATED_GAMES;
            if is_over { Err(Error::PairLimitReached) } else { Ok(()) }
        }
        _ if game.version == 1 => {
            let [inviter, invited] = if game.seats[0].open { [pair[1], pair[0]] } else { pair };
            let waiting = pairs::invitations_from(transaction, inviter).await?;
            let to_same = waiting.iter().filter(|(_, other)| *other == invited).count();
            let is_over = to_same > 1 || waiting.len() as i64 > MAX_INVITATIONS;
            if is_over { Err(Error::TooManyInvitations) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}
