//! Blocks, and the rules of fair play for two players. They are checked after the writes and before the
//! commit, and whatever seats a player has them locked, so they hold across instances and under races.

use super::Rules;
use crate::game::fair_play::{MAX_INVITATIONS, MAX_RATED_GAMES};
use crate::game::{Change, Effect};
use crate::service::{Error, Result};
use crate::store::Transaction;
use crate::store::players::pairs;

/// Refuses a change that brings two players together against a block, or against fair play.
pub async fn check_pair(
    transaction: &mut Transaction<'_>,
    change: &Change,
    rules: Rules,
) -> Result<()> {
    let game = &change.game;
    // The key chose both players of its own invitation.
    let is_keys_choice =
        matches!(change.effect, Effect::Seated(_)) && game.is_invitation() && !game.by_token;
    let is_new_rematch = game.version == 1 && game.rematch_of.is_some();
    if is_keys_choice || is_new_rematch || game.players().is_none() {
        return Ok(());
    }
    let Some(pair) = pairs::of_game(transaction, game).await? else { return Ok(()) };
    if pairs::are_blocked(transaction, &[pair]).await? == [true] {
        return Err(Error::Blocked);
    }
    match change.effect {
        _ if !rules.fair_play => Ok(()),
        Effect::RematchOffered | Effect::Rematched(_) if game.rated => {
            let stored = pairs::histories(transaction, &[pair], change.at).await?;
            let not_stored = i64::from(matches!(change.effect, Effect::RematchOffered));
            let is_over = stored.iter().any(|it| it.rated_games + not_stored > MAX_RATED_GAMES);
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
