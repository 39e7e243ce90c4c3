//! `tournament_tasks`: what has been committed, and has yet to be acted on.

use crate::game::{Reason, TournamentId};
use crate::store::columns::optional;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};

/// A disqualified player whose games have not all been voided yet.
pub struct Disqualification {
    pub player: PlayerKey,
    pub reason: Option<Reason>,
}

/// Asks the job for another step of the tournament, after voiding the games of any `disqualified` player.
pub async fn add(
    connection: &mut Connection,
    id: TournamentId,
    disqualified: Option<&Disqualification>,
) -> Result<()> {
    sqlx::query!(
        "insert into tournament_tasks (tournament_id, disqualified, reason) values ($1, $2, $3)",
        id.0,
        disqualified.map(|it| it.player.0),
        disqualified.and_then(|it| Some(it.reason.as_ref()?.as_str())),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Deletes the tasks that only ask for another step, and returns whether there were any.
pub async fn take_looks(connection: &mut Connection, id: TournamentId) -> Result<bool> {
    let taken = sqlx::query!(
        "delete from tournament_tasks where tournament_id = $1 and disqualified is null",
        id.0
    );
    Ok(taken.execute(connection).await?.rows_affected() > 0)
}

pub async fn disqualifications(
    connection: &mut Connection,
    id: TournamentId,
) -> Result<Vec<Disqualification>> {
    let rows = sqlx::query!(
        r#"select disqualified as "player!", reason from tournament_tasks where tournament_id = $1 and disqualified is not null"#,
        id.0
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        Ok(Disqualification { player: PlayerKey(row.player), reason: optional(row.reason)? })
    })
    .collect()
}

/// Marks the player's games as voided. The task stays, to ask for another step.
pub async fn finish_disqualification(
    connection: &mut Connection,
    id: TournamentId,
    player: PlayerKey,
) -> Result<()> {
    sqlx::query!(
        "update tournament_tasks set disqualified = null, reason = null where tournament_id = $1 and disqualified = $2",
        id.0,
        player.0
    )
    .execute(connection)
    .await?;
    Ok(())
}
