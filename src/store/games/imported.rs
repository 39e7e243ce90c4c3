//! Storing games that were played elsewhere.

#![expect(clippy::disallowed_methods, reason = "only the writer may call this in turn")]

use super::batch_rows::NewMove;
use super::packed::{self, BareMove, Packed};
use super::{Creation, insert, metadata};
use crate::game::GameId;
use crate::store::columns::column;
use crate::store::{Result, Transaction, stats};

/// Stores the games with their moves, and counts those that have ended, in their order. The games in
/// `replaced` were imported before without their players, and make way for those of the same ids.
/// Returns how many were out of order.
pub async fn insert_imported(
    transaction: &mut Transaction<'_>,
    games: &mut [Creation],
    replaced: &[GameId],
) -> Result<usize> {
    // The moves come first, because the ledger is held from its first use until the commit.
    insert_moves(transaction, games).await?;
    let ids = column(replaced, |id| id.0);
    if !ids.is_empty() {
        stats::wait_for_recount(transaction).await?;
        sqlx::query!("select from games where id = any ($1) order by id for update", &ids)
            .execute(&mut **transaction)
            .await?;
    }

    let numbers_of = |it: &Creation| {
        usize::from(!it.change.game.state.in_play()) + usize::from(it.change.game.voiding.is_some())
    };
    let reserved = stats::ledger::reserve(transaction, games.iter().map(numbers_of).sum()).await?;
    if !ids.is_empty() {
        metadata::unindex(transaction, replaced).await?;
        stats::uncount(transaction, replaced, &reserved.time_zone).await?;
        sqlx::query!(
            "with unseated as (delete from seats where game_id = any ($1)),
             unvoided as (delete from voidings where game_id = any ($1))
             delete from games where id = any ($1)",
            &ids,
        )
        .execute(&mut **transaction)
        .await?;
    }

    let (places, endings): (Vec<_>, Vec<_>) = games
        .iter()
        .enumerate()
        .filter_map(|(place, it)| Some((place, it.change.game.counted_between()?)))
        .unzip();
    let are_out_of_order = stats::are_out_of_order(transaction, &endings).await?;
    for (place, is_out_of_order) in places.into_iter().zip(are_out_of_order) {
        games[place].out_of_order = is_out_of_order;
    }

    let (mut numbers, mut voidings) = (reserved.end_seqs.clone(), Vec::new());
    for Creation { change, end_seq, .. } in
        games.iter_mut().filter(|it| !it.change.game.state.in_play())
    {
        *end_seq = numbers.next();
        voidings.extend(
            change.game.voiding.as_ref().and_then(|_| Some((change.game.id.0, numbers.next()?))),
        );
    }
    insert(transaction, games, &[]).await?;
    if !voidings.is_empty() {
        let (ids, numbers): (Vec<_>, Vec<_>) = voidings.into_iter().unzip();
        sqlx::query!(
            "insert into voidings select * from unnest($1::uuid[], $2::bigint[])",
            &ids,
            &numbers
        )
        .execute(&mut **transaction)
        .await?;
    }
    let mut rating_changes =
        stats::count_all(transaction, reserved.end_seqs, &reserved.time_zone, stats::Figures::Real)
            .await?;
    for game in games.iter_mut().map(|it| &mut it.change.game) {
        game.rating_changes = rating_changes.remove(&game.id);
    }
    Ok(games.iter().filter(|it| it.out_of_order).count())
}

async fn insert_moves(transaction: &mut Transaction<'_>, games: &[Creation]) -> Result<()> {
    let (live, ended): (Vec<_>, Vec<_>) =
        games.iter().map(|it| &it.change).partition(|change| change.game.state.in_play());
    let ended: Vec<_> = ended
        .iter()
        .filter_map(|it| Packed::new(it.game.id, &column(&it.played, BareMove::of)))
        .collect();
    if !ended.is_empty() {
        packed::insert(transaction, &ended).await?;
    }
    // A game that is replaced may still have rows in `live_moves`, if it was imported before there was packing.
    sqlx::query(
        r#"with replaced as (delete from live_moves where game_id = any ($2))
           insert into live_moves (game_id, ply, seat, orientation, "row", col, score_1, score_2, closed_before, closed_after, played_at)
           select * from unnest($1::new_move[])"#,
    )
    .bind(NewMove::all(&live))
    .bind(column(&ended, |it| it.game_id().0))
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
