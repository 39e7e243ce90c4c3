//! The processor time that a service and its Postgres use together.

use crate::support::{Database, Server};
use std::collections::HashMap;

/// Linux counts in hundredths of a second.
const MS_A_TICK: f64 = 10.0;

/// The ticks of each process so far.
pub struct CpuTimes(HashMap<String, f64>);

impl CpuTimes {
    pub fn now(database: &Database, servers: &[&Server]) -> Self {
        let postgres = database.ask("select pid from pg_stat_activity where datname = current_database() or datname is null");
        let services = servers.iter().map(|server| server.pid().to_string());
        let ticks = |pid: String| {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
            let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
            Some((pid, user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum()))
        };
        Self(postgres.lines().map(str::to_owned).chain(services).filter_map(ticks).collect())
    }

    pub fn ms_since(&self, earlier: &Self) -> f64 {
        let ticks = self.0.iter().map(|(pid, ticks)| ticks - earlier.0.get(pid).unwrap_or(&0.0));
        ticks.sum::<f64>() * MS_A_TICK
    }
}
