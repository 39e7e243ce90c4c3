//! Counting every game again, to check the figures or to mend them, while games go on.
//!
//! The recount goes into temporary tables that have the real tables' names. Postgres looks among
//! temporary tables first, so on this one connection the live path's own code fills them. Nothing
//! real but the index of metadata changes before the last commit of [`Audit::mend`].

mod arenas;
mod leaderboards;
mod tables;

use super::Figures;
use super::count::count_all;
use super::ledger::{self, last_end_seq};
use crate::store::connection::session::PLAN_FREELY;
use crate::store::games::metadata;
use crate::store::{Connection, Result, Store, Transaction};
use sqlx::{Connection as _, Executor};
use tables::TABLES;

const GAMES_AT_ONCE: i64 = 5000;

/// How many rows of a table are not as the games say.
pub struct Difference {
    pub table: &'static str,
    pub rows: i64,
}

pub struct Audit {
    connection: Connection,
    recount: Recount,
    arenas_differ: bool,
}

struct Recount {
    time_zone: String,
    /// The last `end_seq` that has been counted.
    counted: i64,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("Postgres knows no time zone {0:?}; give one such as Asia/Tehran or UTC")]
    UnknownZone(String),
    #[error("another `dotbox stats` command is running on this database; wait for it to end")]
    Busy,
    #[error(
        "`dotbox stats` needs a session of its own, which a pooler does not give; set --direct-database-url"
    )]
    Pooled,
    #[error(
        "`dotbox stats` makes temporary tables, which this role may not; as the database's owner, run: {0}"
    )]
    NoTemporaryTables(String),
}

impl Audit {
    /// Starts a recount that counts days in `time_zone`, or else in the stored one.
    pub async fn start(
        store: &Store,
        time_zone: Option<&str>,
    ) -> Result<std::result::Result<Self, StartError>> {
        let Some(mut connection) = store.connect_for_long_work().await? else {
            return Ok(Err(StartError::Pooled));
        };
        let stored = ledger::time_zone(&mut connection).await?;
        let wanted = unambiguous_zone(time_zone.unwrap_or(&stored));
        let start = sqlx::query!(
            r#"select pg_try_advisory_lock(hashtextextended('dotbox stats', 'ledger'::regclass::oid::bigint)) as "alone!",
                      case when not has_database_privilege(current_database(), 'temporary')
                           then format('grant temporary on database %I to %I;', current_database(), current_user) end as lacking_grant,
                      (select min(name) from pg_timezone_names where lower(name) = lower($1)) as time_zone"#,
            wanted,
        )
        .fetch_one(&mut connection)
        .await?;
        if let Some(grant) = start.lacking_grant {
            return Ok(Err(StartError::NoTemporaryTables(grant)));
        }
        let time_zone =
            match (start.alone, start.time_zone.or((wanted == stored).then(|| stored.clone()))) {
                (_, None) => {
                    return Ok(Err(StartError::UnknownZone(wanted.to_owned())));
                }
                (false, _) => return Ok(Err(StartError::Busy)),
                (true, Some(time_zone)) => time_zone,
            };
        let set_up = "set temp_buffers = '128MB';
                      create temporary table suspects (player bigint primary key);
                      create temporary table uncounted_streaks (player bigint);
                      create temporary view real_backfills as table backfills;
                      create temporary table backfills (like real_backfills)";
        connection.execute(set_up).await?;
        for table in TABLES {
            table.shadow(&mut connection).await?;
        }
        Ok(Ok(Self {
            connection,
            recount: Recount { time_zone, counted: 0 },
            arenas_differ: false,
        }))
    }

    pub fn time_zone(&self) -> &str {
        &self.recount.time_zone
    }

    /// Counts up to the latest ending, telling `progress` how far it is, and out of how many.
    pub async fn catch_up(&mut self, progress: impl FnMut(i64, i64)) -> Result<()> {
        // What an ending or a voiding counts never changes, so this needs no snapshot, and holds back no vacuum.
        let last = last_end_seq(&mut self.connection).await?;
        self.recount.count_to(&mut self.connection, last, progress).await
    }

    /// Compares the recount with the real figures as of one moment, and notes who is affected.
    pub async fn compare(&mut self) -> Result<Vec<Difference>> {
        for table in TABLES {
            table.analyze(&mut self.connection).await?;
        }
        let mut snapshot =
            self.connection.begin_with("begin isolation level repeatable read").await?;
        let last = last_end_seq(&mut snapshot).await?;
        self.recount.count_to(&mut snapshot, last, |_, _| ()).await?;
        snapshot.execute(PLAN_FREELY).await?;

        let mut differences = Vec::new();
        // A table whose backfill is unfinished is not compared, since reads add what it lacks.
        let pending: Vec<String> =
            sqlx::query_scalar("select task from real_backfills").fetch_all(&mut *snapshot).await?;
        let is_due = |name: &str| !pending.iter().any(|task| task == name);
        differences.push(Difference {
            table: "metadata_entries",
            rows: metadata::count_wrong(&mut snapshot, is_due("metadata")).await?,
        });
        for table in TABLES.iter().filter(|table| is_due(table.name)) {
            differences
                .push(Difference { table: table.name, rows: table.compare(&mut snapshot).await? });
        }
        differences.extend(leaderboards::compare(&mut snapshot).await?);
        let rows = arenas::count_wrong(&mut snapshot).await?;
        self.arenas_differ = rows > 0;
        differences.push(Difference { table: "entrants", rows });
        snapshot.execute("insert into uncounted_streaks select player from real_standings where wins > 0 and streaks = '{}'").await?;
        snapshot.commit().await?;
        differences.retain(|difference| difference.rows > 0);
        Ok(differences)
    }

    /// After [`Self::compare`], makes the real figures equal to the recount, in one commit. Endings
    /// wait for it, so it looks only at the players who were found to be affected, and at those who
    /// have ended a game since.
    pub async fn mend(&mut self) -> Result<()> {
        let compared = self.recount.counted;
        let mut transaction = Transaction::begin(&mut self.connection).await?;
        transaction.execute(PLAN_FREELY).await?;
        metadata::mend(&mut transaction).await?;
        transaction.commit().await?;
        self.catch_up(|_, _| ()).await?;
        let mut transaction = Transaction::begin(&mut self.connection).await?;
        let last = ledger::lock(&mut transaction).await?;
        self.recount.count_to(&mut transaction, last, |_, _| ()).await?;
        transaction.execute(PLAN_FREELY).await?;
        sqlx::query(
            "insert into suspects
             select s.player from games g join seats s on s.game_id = g.id
             where g.end_seq > $1 and s.player is not null
             union select player from voidings v join seats using (game_id) where v.end_seq > $1 and player is not null
             union select player from uncounted_streaks
             on conflict do nothing",
        )
        .bind(compared)
        .execute(&mut *transaction)
        .await?;
        transaction.execute("analyze suspects").await?;

        for table in TABLES {
            table.mend(&mut transaction).await?;
        }
        leaderboards::mend(&mut transaction).await?;
        if self.arenas_differ {
            arenas::mend(&mut transaction).await?;
        }
        transaction
            .execute("delete from real_backfills where task in ('abort_totals', 'bot_totals', 'active_totals', 'game_totals')")
            .await?;
        sqlx::query!("update ledger set time_zone = $1", self.recount.time_zone)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await
    }

    /// Releases the lock, so that the next command can start at once. Closing the connection would release it only
    /// after dropping the temporary tables.
    pub async fn finish(mut self) -> Result<()> {
        self.connection.execute("select pg_advisory_unlock_all()").await?;
        Ok(())
    }
}

/// Postgres reads these names as abbreviations, which have no summer time. Each stands for a city
/// that keeps that zone's rules.
fn unambiguous_zone(name: &str) -> &str {
    match name.to_ascii_uppercase().as_str() {
        "CET" | "MET" => "Europe/Paris",
        "EET" => "Europe/Athens",
        "WET" => "Europe/Lisbon",
        _ => name,
    }
}

impl Recount {
    async fn count_to(
        &mut self,
        connection: &mut Connection,
        last: i64,
        mut progress: impl FnMut(i64, i64),
    ) -> Result<()> {
        while self.counted < last {
            let until = last.min(self.counted + GAMES_AT_ONCE);
            count_all(connection, self.counted + 1..=until, &self.time_zone, Figures::Recount)
                .await?;
            self.counted = until;
            progress(until, last);
        }
        Ok(())
    }
}
