//! One embedded Postgres for the whole run, and a fresh database in it for each test.

use super::sql::ask;
use super::{Server, build_at, citus, dotbox};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Weak};
use tokio::sync::{Semaphore, SemaphorePermit};

struct Postgres {
    url: String,
    programs: PathBuf,
    /// It reads a pipe from us, so it stops Postgres however this process ends.
    _keeper: Child,
}

static POSTGRES: LazyLock<Postgres> = LazyLock::new(|| {
    let Postgres { url, _keeper: mut keeper, .. } = start_postgres();
    // Three tests with three instances each need more than the usual hundred, which takes a restart.
    ask(&url, "alter system set max_connections = 300");
    // Making and dropping a database for each test can hold the disk up for seconds, which the other tests'
    // instances would rightly count as an outage. Benchmarks do wait for the disk, and tests of crashes have their own Postgres.
    let fsync = env!("CARGO_CRATE_NAME") != "api";
    ask(&url, &format!("alter system set fsync = {fsync}"));
    keeper.wait().unwrap();
    start_postgres()
});

fn start_postgres() -> Postgres {
    let mut keeper = dotbox()
        .args(["exec", "--data-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/postgres")])
        .args(["sh", "-c", r#"echo "$DATABASE_URL"; command -v initdb; cat"#])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(keeper.stdout.take().unwrap()).lines();
    let mut line = || lines.next().expect("the embedded Postgres did not start").unwrap();
    Postgres {
        url: line(),
        programs: Path::new(&line()).parent().unwrap().to_owned(),
        _keeper: keeper,
    }
}

/// Keeps a machine with many cores within Postgres's connections.
static AT_ONCE: Semaphore = Semaphore::const_new(3);

thread_local! {
    /// A test's databases share one turn, or tests that each want a second would wait for each other.
    static TURN: RefCell<Weak<SemaphorePermit<'static>>> = RefCell::default();
}

pub fn programs_dir() -> &'static Path {
    &POSTGRES.programs
}

pub struct Database {
    pub url: String,
    pub name: String,
    /// A URL of each Postgres that has it, the one with its `url` first.
    servers: Vec<String>,
    _turn: Arc<SemaphorePermit<'static>>,
}

impl Database {
    /// On [Citus](citus) if a cluster is given, and then with its history distributed.
    pub async fn create() -> Self {
        let Some(nodes) = citus::nodes() else { return Self::empty().await };
        let database = Self::empty_on_citus(&nodes).await;
        database.command(&["migrate", "--distribute"]);
        database
    }

    /// With no tables, on the embedded Postgres.
    pub async fn empty() -> Self {
        Self::create_with("").await
    }

    pub async fn create_with(options: &str) -> Self {
        Self::made_by(vec![POSTGRES.url.clone()], |name| {
            ask(&POSTGRES.url, &format!("create database {name} {options}"));
            POSTGRES.url.replacen("/dotbox?", &format!("/{name}?"), 1)
        })
        .await
    }

    pub async fn empty_on_citus(nodes: &[url::Url]) -> Self {
        Self::made_by(nodes.iter().map(ToString::to_string).collect(), |name| {
            citus::create_database(nodes, name)
        })
        .await
    }

    async fn made_by(servers: Vec<String>, create: impl FnOnce(&str) -> String) -> Self {
        let turn = match TURN.with_borrow(Weak::upgrade) {
            Some(turn) => turn,
            None => Arc::new(AT_ONCE.acquire().await.unwrap()),
        };
        TURN.set(Arc::downgrade(&turn));
        let name = format!("test_{}", uuid::Uuid::now_v7().simple());
        Self { url: create(&name), name, servers, _turn: turn }
    }

    /// The program, pointed at this database.
    pub fn dotbox(&self) -> Command {
        self.build(env!("CARGO_BIN_EXE_dotbox"))
    }

    /// As [`Self::dotbox`], for any build of it.
    pub fn build(&self, path: &str) -> Command {
        let mut command = build_at(path);
        command.env("DATABASE_URL", &self.url);
        command
    }

    /// One more instance, with the API key.
    pub fn serve(&self, flags: &[&str]) -> Server {
        Server::start(self.dotbox().arg("serve").args(flags))
    }

    /// An instance that listens to another database, and so hears no notice.
    pub fn serve_deaf(&self) -> Server {
        let elsewhere = self
            .url
            .replacen("/test_", "/postgres?application_name=", 1)
            .replacen("?host", "&host", 1);
        self.serve(&["--direct-database-url", &elsewhere])
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }

    pub async fn run(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    pub async fn number(&self, sql: &str) -> i64 {
        let sql = AssertSqlSafe(format!("select ({sql})::bigint"));
        sqlx::query_scalar(sql).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// Runs `sql` in a transaction that stays open until the returned connection is dropped.
    pub async fn hold(&self, sql: &str) -> PgConnection {
        let mut connection = self.connect().await;
        sqlx::raw_sql(AssertSqlSafe(format!("begin; {sql}")))
            .execute(&mut connection)
            .await
            .unwrap();
        connection
    }

    /// Waits until some statement waits for a table's lock. The heartbeat's check of an ending's locks does not count.
    pub async fn wait_until_blocked(&self) {
        let waiting = "select count(*) from pg_stat_activity where datname = current_database()
                       and wait_event = 'relation' and query !~ 'perform from ledger for share'";
        super::eventually("a statement is blocked", async || self.number(waiting).await > 0).await;
    }

    pub async fn wait_until_packed(&self) {
        let left =
            "select count(*) from live_moves join games on id = game_id where end_seq is not null";
        super::eventually("they are packed", async || self.number(left).await == 0).await;
    }

    pub async fn lock_game(&self, game: &super::Value) -> PgConnection {
        self.hold(&format!(
            "select from games where id = '{}' for update",
            super::text(&game["id"])
        ))
        .await
    }

    /// As [`Self::run`], outside a runtime too.
    pub fn ask(&self, sql: &str) -> String {
        ask(&self.url, sql)
    }

    /// What a dotbox command that must succeed prints.
    #[track_caller]
    pub fn command(&self, arguments: &[&str]) -> String {
        let output = self.dotbox().args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn verify(&self) {
        self.command(&["stats", "verify"]);
    }

    /// Moves a game's times into the past, as if `seconds` had gone by.
    pub async fn age(&self, game: &super::Value, seconds: u32) {
        let columns = ["deadline", "wake_at", "started_at"];
        let shifts = columns.map(|column| format!("{column} = {column} - interval '{seconds} s'"));
        self.run(&format!(
            "update games set {} where id = '{}'",
            shifts.join(", "),
            super::text(&game["id"])
        ))
        .await;
    }

    /// Stores copies of an ended game and its seats, as later games that are in no statistic.
    pub async fn copy_game(&self, game: &super::Value, copies: u32) {
        self.run(&format!(
            "with numbers as (update ledger set last_end_seq = last_end_seq + {copies} returning last_end_seq),
             new as materialized (
                 select ('f0000000-0000-7000-8000-' || lpad(to_hex(last_end_seq - n), 12, '0'))::uuid as id,
                        last_end_seq - n as end_seq
                 from numbers, generate_series(0, {copies} - 1) as n
             ),
             copied as (
                 insert into games select copy.* from games g, new, jsonb_populate_record(g, to_jsonb(new)) as copy
                 where g.id = '{id}'
             )
             insert into seats (game_id, end_seq, player, seat, open, entry, name, bot)
             select new.id, new.end_seq, player, seat, open, entry, name, bot from seats, new where game_id = '{id}'",
            id = super::text(&game["id"])
        ))
        .await;
    }

    /// Every row of every table in `public`, as text, but for what only background work writes.
    pub fn dump(&self) -> String {
        self.ask(&self.ask(
            "select format('select %L, t::text from %I t order by 2;', tablename, tablename) from pg_tables
             where schemaname = 'public' and tablename not in ('uptime', 'outages', 'followers', 'delivery_leases', 'player_games', 'backfills', 'live_moves', 'packed_moves') order by 1", )) + &self.ask(&self.ask("select 'select m::text from moves m order by 1' where to_regclass('moves') is not null"))
    }

    /// Has new sessions begin read-only, or no longer. The first also ends those that are open.
    pub fn set_read_only(&self, read_only: bool) {
        ask(
            &self.servers[0],
            &format!(
                "alter database {} set default_transaction_read_only = {read_only}",
                self.name
            ),
        );
        if read_only {
            self.end_sessions();
        }
    }

    /// Has storing a move fail as it does on a full disk, or no longer.
    pub async fn set_disk_full(&self, full: bool) {
        let fill = "create function full_disk() returns trigger language plpgsql as 'begin raise disk_full; end';
                    create trigger full_disk before insert on live_moves for each row execute function full_disk()";
        self.run(if full { fill } else { "drop function full_disk cascade" }).await;
    }

    fn end_sessions(&self) {
        let sql = "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname";
        ask(&self.servers[0], &format!("{sql} = '{}'", self.name));
    }

    /// Cuts the connections whose last statement begins so, and returns how many there were.
    pub async fn cut(&self, statement: &str) -> i64 {
        let which = format!("datname = current_database() and query ilike '{statement}%'");
        self.number(&format!(
            "select count(pg_terminate_backend(pid, 5000)) from pg_stat_activity where {which}"
        ))
        .await
    }

    /// Turns every connection away, as a database that is down does, or lets them in again.
    pub fn set_reachable(&self, reachable: bool) {
        ask(
            &self.servers[0],
            &format!("alter database {} allow_connections {reachable}", self.name),
        );
        if !reachable {
            self.end_sessions();
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        for server in &self.servers {
            ask(server, &format!("drop database {} with (force)", self.name));
        }
    }
}
