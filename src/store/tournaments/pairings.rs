//! The pairings of rounds, each with how its game stands.

use crate::game::{FinishReason, GameId, Status, TournamentId};
use crate::store::columns::{checked, column, keyword, optional, optional_seat, outcome, seat};
use crate::store::{Connection, Result, Transaction};
use crate::tournament::{Meeting, Pairing, Progress};
use serde_json::json;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct StoredPairing {
    pub pairing: Pairing,
    pub game: Option<GameId>,
    /// How its game finished.
    pub reason: Option<FinishReason>,
    pub forfeit: bool,
}

/// Stores pairings with their games, in the place of any with the same round, table and replay.
pub async fn put(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    pairings: &[(Pairing, Option<GameId>)],
) -> Result<()> {
    let row = |(Pairing { round, table, replay, meeting }, game): &(Pairing, Option<GameId>)| {
        let [seed_1, seed_2] =
            [0, 1].map(|seat| meeting.players().get(seat).map(|player| player + 1));
        let walkover_winner =
            if let Meeting::Walkover { winner, .. } = meeting { *winner } else { None };
        json!({"tournament_id": id, "round": round, "table": table, "replay": replay, "seed_1": seed_1, "seed_2": seed_2, "game_id": game, "walkover_winner": walkover_winner})
    };
    sqlx::query!(
        r#"insert into pairings select * from jsonb_populate_recordset(null::pairings, $1)
           on conflict (tournament_id, round, "table", replay)
           do update set game_id = excluded.game_id, walkover_winner = excluded.walkover_winner"#,
        pairings.iter().map(row).collect::<serde_json::Value>(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// The boxes of each seat in each pairing's game.
pub async fn scores(
    connection: &mut Connection,
    pairings: &[StoredPairing],
) -> Result<Vec<Option<[i16; 2]>>> {
    let rows = sqlx::query!(
        r#"select score_1 as "one?", score_2 as "two?" from unnest($1::uuid[]) with ordinality as wanted (game_id, number)
           left join lateral (select * from games where id = game_id offset 0) as g on true order by number"#,
        column(pairings, |it| it.game.map(|id| id.0)) as _,
    );
    Ok(rows
        .fetch_all(connection)
        .await?
        .into_iter()
        .map(|row| Some([row.one?, row.two?]))
        .collect())
}

/// Those of some `rounds`, and those whose games have ended or been voided after `end_seq`, in the order of their
/// round, table and replay.
pub async fn load(
    connection: &mut Connection,
    id: TournamentId,
    rounds: Option<RangeInclusive<u16>>,
    end_seq: i64,
) -> Result<Vec<StoredPairing>> {
    let rows = sqlx::query!(
        r#"select p.round as "round!", "table" as "table!", replay as "replay!", seed_1 as "seed_1!", seed_2, game_id, walkover_winner, g.status as "status?", g.reason,
                  g.winner as "winner: i16", g.first_seat as "first_seat?: i16", g.ply as "ply?", g.voided_at,
                  g.forfeit as "forfeit?"
           from (
               select * from pairings where tournament_id = $1 and round between $2::int and $3::int
               union
               select * from pairings
               where game_id = any (array(select game_id from tournament_games where tournament_id = $1 and end_seq > $4))
           ) as p
           left join lateral (select * from games where id = p.game_id offset 0) as g on true
           order by 1, 2, 3"#,
        id.0,
        rounds.as_ref().map(|it| i32::from(*it.start())),
        rounds.as_ref().map(|it| i32::from(*it.end())),
        end_seq,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        let (one, two) = (checked(row.seed_1 - 1)?, optional(row.seed_2.map(|seed| seed - 1))?);
        let status = row.status.as_deref().map(keyword).transpose()?;
        let reason = row
            .reason
            .as_deref()
            .filter(|_| status == Some(Status::Finished))
            .map(keyword)
            .transpose()?;
        let progress = match status {
            Some(Status::Finished) => Progress::Finished {
                outcome: outcome(row.winner)?,
                is_no_show: reason == Some(FinishReason::Timeout) && row.ply < Some(2),
                is_voided: row.voided_at.is_some(),
            },
            Some(Status::Aborted) => Progress::Aborted,
            _ => Progress::InPlay,
        };
        let meeting = match (two, row.first_seat) {
            (None, _) => Meeting::Bye(one),
            (Some(two), None) => Meeting::Walkover {
                players: [one, two],
                winner: optional_seat(row.walkover_winner)?,
            },
            (Some(two), Some(starter)) => {
                Meeting::Game { players: [one, two], starter: seat(starter)?, progress }
            }
        };
        let pairing = Pairing {
            round: checked(row.round)?,
            table: checked(row.table)?,
            replay: checked(row.replay)?,
            meeting,
        };
        let forfeit = row.forfeit == Some(true);
        Ok(StoredPairing { pairing, game: row.game_id.map(GameId), reason, forfeit })
    })
    .collect()
}
