//! Putting the service together, and taking it down in order.

use crate::postgres::Embedded;
use crate::service::Service;
use crate::store::Store;
use crate::{http, service, store};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::task::TaskTracker;

/// A failure that ends a command, as one line that says what to do.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A migrated database, and our share in the embedded Postgres if that is where it is.
pub struct Database {
    pub store: Store,
    embedded: Option<Embedded>,
}

impl Database {
    /// Opens the database of `settings`, which is in `embedded` if that is given.
    pub async fn open(
        settings: &store::Settings,
        embedded: Option<Embedded>,
    ) -> Result<Self, Failure> {
        Ok(Self { store: Store::open(settings).await?, embedded })
    }

    pub fn place(&self) -> String {
        match &self.embedded {
            Some(embedded) => format!("{} (embedded Postgres)", embedded.data_dir().display()),
            None => self.store.place(),
        }
    }

    /// Never returns.
    async fn supervise(&mut self) {
        match &mut self.embedded {
            Some(embedded) => embedded.supervise().await,
            None => std::future::pending().await,
        }
    }
}

/// Takes the port. This comes before the database, so that a mistake here is reported at once.
pub fn listen(bind: &str) -> Result<TcpListener, Failure> {
    let addresses = resolve(bind)?;
    // The standard library's queue of 128 is too short for a crowd of phones that reconnect at once.
    let deepen =
        |listener: TcpListener| socket2::SockRef::from(&listener).listen(4096).map(|()| listener);
    TcpListener::bind(addresses.as_slice()).and_then(deepen).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => format!(
            "{bind} is in use; stop the program that has it, or choose another port with --bind"
        )
        .into(),
        _ => format!("cannot listen on {bind}: {error}; choose another address with --bind").into(),
    })
}

pub fn resolve(bind: &str) -> Result<Vec<SocketAddr>, Failure> {
    let addresses = bind
        .to_socket_addrs()
        .map_err(|error| format!("--bind {bind:?}: {error}; write it like 127.0.0.1:8080"))?;
    Ok(addresses.collect())
}

/// Where this machine reaches a service that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    address
}

/// Serves until `stop`, then finishes the requests and webhooks that it has begun. `folder_key` is the API key,
/// if that is the data folder's.
pub async fn serve(
    listener: TcpListener,
    mut database: Database,
    (service_settings, http_settings): (service::Settings, http::Settings),
    folder_key: Option<String>,
    stop: impl Future<Output = ()>,
) -> Result<(), Failure> {
    allow_many_connections();
    let address = listener.local_addr()?;
    // Before the jobs start, since they may take every connection that the database allows.
    let time_zone =
        crate::store::stats::ledger::time_zone(&mut *database.store.acquire().await?).await?;
    let service = Arc::new(Service::start(&database.store, service_settings));
    let jobs = service.start_jobs().await?;
    let requests = TaskTracker::new();
    let server = http::server(listener, Arc::clone(&service), http_settings, requests.clone())?;
    let handle = server.handle();
    let mut server = tokio::spawn(server);
    announce(address, &database, &time_zone, folder_key.as_deref());

    tokio::select! {
        () = stop => tracing::info!("stopping"),
        ended = &mut server => return Ok(ended??),
        () = database.supervise() => {}
    }
    // Jobs finish after the last request, since one of them sends its notices. A pooled connection
    // belongs to the thread that opened it, so no thread may stop before the pool is closed.
    service.stopping.cancel();
    requests.close();
    requests.wait().await;
    jobs.finish().await;
    database.store.close().await;
    handle.stop(true).await;
    Ok(server.await??)
}

/// Catches the signals that ask a program to end, from now on, and waits for the first.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Only on a terminal, so that `nohup` keeps its meaning.
    let on_terminal = io::stderr().is_terminal();
    let mut hang_up =
        signal(if on_terminal { SignalKind::hangup() } else { SignalKind::terminate() })?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}

fn announce(address: SocketAddr, database: &Database, time_zone: &str, folder_key: Option<&str>) {
    // Whatever is not a terminal may be a log, which must never get a key.
    let shown = folder_key.filter(|_| io::stdout().is_terminal());
    let fragment = shown.map(|key| format!("#token={key}")).unwrap_or_default();
    let access = match folder_key {
        Some(_) => {
            "the API key that `dotbox key` prints (give it the same --data-dir, if any), or a token"
        }
        None => "an API key or a token",
    };
    let site = reachable(address);
    // Nobody may be reading, which is no reason to stop.
    let _ = writeln!(
        io::stdout(),
        "dotbox is listening on http://{address}\n  \
         play:   http://{site}/play{fragment}\n  \
         docs:   http://{site}/docs/{fragment}\n  \
         stats:  http://{site}/stats{fragment}\n  \
         staff:  http://{site}/console{fragment}\n  \
         data:   {}\n  \
         days:   begin at midnight in {time_zone}\n  \
         access: {access}",
        database.place(),
    );
}

/// Every stream is an open file, and the usual soft limit is 1024.
fn allow_many_connections() {
    const PLENTY: u64 = 1 << 20;
    let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) else { return };
    // macOS calls its hard limit unlimited, and yet refuses more than `kern.maxfilesperproc`.
    let _raised_to = std::iter::successors(Some(hard.min(PLENTY)), |tried| Some(tried / 2))
        .take_while(|limit| *limit > soft)
        .find(|limit| setrlimit(Resource::RLIMIT_NOFILE, *limit, hard).is_ok());
}
