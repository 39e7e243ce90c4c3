//! What Postgres does with no service in front of it, over the same socket.

use crate::load::Load;
use crate::support::{Database, programs_dir};
use std::process::Command;

const INSERT: &str = "insert into baseline (client, seat) values (:client_id, 1);";

pub struct Pgbench<'a> {
    database: &'a Database,
    insert_script: tempfile::NamedTempFile,
}

impl<'a> Pgbench<'a> {
    pub async fn prepare(database: &'a Database) -> Self {
        database.run("create table baseline (id bigserial primary key, client int, seat int, at timestamptz default now())").await;
        let bench = Self { database, insert_script: tempfile::NamedTempFile::new().unwrap() };
        std::fs::write(&bench.insert_script, INSERT).unwrap();
        bench.run(&["--initialize", "--quiet"]);
        bench
    }

    /// Single-row INSERTs a second, each its own transaction.
    pub fn inserts(&self, load: Load) -> f64 {
        self.rate(load, &format!("--file={}", self.insert_script.path().display()))
    }

    /// Single-row SELECTs a second: `pgbench -S`.
    pub fn selects(&self, load: Load) -> f64 {
        self.rate(load, "--select-only")
    }

    fn rate(&self, load: Load, script: &str) -> f64 {
        let (clients, seconds) = (load.connections.to_string(), load.time.as_secs().to_string());
        let output = self.run(&[
            "--no-vacuum",
            "--jobs=2",
            "--client",
            &clients,
            "--time",
            &seconds,
            script,
        ]);
        output
            .lines()
            .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok())
            .unwrap()
    }

    fn run(&self, flags: &[&str]) -> String {
        let output = Command::new(programs_dir().join("pgbench"))
            .args(flags)
            .arg(&self.database.url)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}
