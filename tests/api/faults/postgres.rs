//! The Postgres that is broken: an embedded one, or else the nodes of a [Citus](citus) cluster.

use super::proxy::Proxy;
use crate::support::*;
use nix::sys::signal::Signal;
use rand::prelude::*;
use std::time::Duration;

/// Longer than the service waits for a silent database.
const FREEZE: Duration = Duration::from_secs(6);

pub enum Postgres {
    /// The server serves no phone. It is there to start Postgres again.
    Embedded {
        _keeper: Server,
        folder: Folder,
    },
    Citus {
        database: Database,
        nodes: Vec<url::Url>,
    },
}

impl Postgres {
    pub async fn start() -> (Self, Proxy) {
        let Some(mut nodes) = citus::nodes() else {
            let folder = Folder::new();
            let _keeper = Server::start(&mut folder.dotbox());
            let socket = format!("{}/.s.PGSQL.5432", folder.ask("show unix_socket_directories"));
            return (Self::Embedded { _keeper, folder }, Proxy::start(socket, ["dotbox"; 2]).await);
        };
        nodes.truncate(3);
        let (database, coordinator) = (Database::create().await, &nodes[0]);
        let socket =
            format!("{}:{}", coordinator.host_str().unwrap(), coordinator.port().unwrap_or(5432));
        let proxy = Proxy::start(socket, [coordinator.username(), &database.name]).await;
        (Self::Citus { database, nodes }, proxy)
    }

    pub fn kill(&self, rng: &mut StdRng) {
        match self {
            Self::Embedded { folder, .. } => folder.signal_all_of_postgres(Signal::SIGKILL),
            // When one of its processes is killed, Postgres ends them all and recovers as from a crash.
            Self::Citus { nodes, .. } => {
                let node = nodes.choose(rng).unwrap().as_str();
                assert!(try_ask(node, "copy (select) to program 'kill -KILL $PPID'").is_err());
                while try_ask(node, "select").is_err() {
                    std::thread::sleep(Duration::from_millis(100));
                }
            }
        }
    }

    pub async fn freeze(&self, rng: &mut StdRng) {
        match self {
            Self::Embedded { folder, .. } => {
                folder.signal_all_of_postgres(Signal::SIGSTOP);
                tokio::time::sleep(FREEZE).await;
                folder.signal_all_of_postgres(Signal::SIGCONT);
            }
            Self::Citus { nodes, .. } => {
                let script = format!(
                    "main=$(ps -o ppid= -p $PPID); all=\"$main $(pgrep -P $main)\"; kill -STOP $all; sleep {}; kill -CONT $all; cat",
                    FREEZE.as_secs()
                );
                try_ask(
                    nodes.choose(rng).unwrap().as_str(),
                    &format!("copy (select) to program '{script}'"),
                )
                .unwrap();
            }
        }
    }

    pub fn ask(&self, sql: &str) -> String {
        match self {
            Self::Embedded { folder, .. } => folder.ask(sql),
            Self::Citus { database, .. } => database.ask(sql),
        }
    }
}
