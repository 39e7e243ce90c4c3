//! A private Postgres in the data folder, shared by every dotbox command that uses the folder.
//!
//! The first command starts it and the last one stops it. File locks keep the count, because the
//! kernel releases them however a process ends.

mod account;
mod advice;
mod cluster;
mod download;
mod folder;
mod programs;
mod server;

pub use download::DEFAULT_MIRROR;

use folder::{Folder, Lock};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use programs::Programs;
use server::Server;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The name of both the role and the database.
const NAME: &str = "dotbox";
/// No TCP port is opened: this number is only part of the socket's file name.
const PORT: &str = "5432";

#[derive(Clone, Debug)]
pub struct Settings {
    pub data_dir: PathBuf,
    /// The only place to look for installed Postgres programs.
    pub programs_dir: Option<PathBuf>,
    pub mirror: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use {}: {source}; fix that, or choose another --data-dir", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(
        "Postgres is not installed, and {cause}; install it with `{}`, or set DATABASE_URL",
        advice::install_server(None)
    )]
    NoPrograms { cause: String },
    #[error(
        "the data in {} was made by Postgres {major}, which {state}; install Postgres {major} with \
         `{}` (--postgres-bin names its folder), and to upgrade, `dotbox exec pg_dump` it into a \
         new --data-dir",
        folder.display(),
        advice::install_server(Some(*major))
    )]
    OtherMajor { folder: PathBuf, major: u32, state: String },
    #[error(
        "Postgres cannot run as root, and there is no `postgres` or `nobody` user to run it; \
         run dotbox as another user, or set DATABASE_URL"
    )]
    NoAccount,
    #[error("the embedded Postgres did not start: {0}")]
    DidNotStart(String),
}

/// A share in the running server. Dropping the last one stops it.
pub struct Embedded {
    server: Server,
    socket_dir: PathBuf,
    share: File,
}

impl Embedded {
    /// Attaches to the folder's server, after creating and starting it if need be.
    pub async fn open(settings: &Settings) -> Result<Self, Error> {
        let folder = Folder::open(&settings.data_dir)?;
        // Declared first so that it is dropped last: its `drop` takes the control lock again.
        let mut embedded;
        let _control = folder.wait_for(Lock::Control).await?;
        let programs = Programs::provide(&folder, cluster::major(&folder)?, settings).await?;
        cluster::create_if_missing(&folder, &programs)?;
        let share = folder.lock_file(Lock::Users)?;
        share.lock_shared().map_err(at(folder.path()))?;
        let server = Server::new(folder, programs);
        embedded = Self { server, socket_dir: PathBuf::new(), share };
        embedded.socket_dir = embedded.server.ensure_running().await?;
        Ok(embedded)
    }

    /// Restarts the server whenever it has died. Never returns.
    pub async fn supervise(&mut self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            if let Err(error) = self.server.revive().await {
                tracing::error!(%error);
            }
        }
    }

    /// A URL that both sqlx and psql accept. It holds no secret: the kernel vouches for the user.
    pub fn url(&self) -> String {
        let host = self.socket_dir.to_string_lossy();
        let host = utf8_percent_encode(&host, NON_ALPHANUMERIC);
        format!("postgres:///{NAME}?host={host}&port={PORT}&user={NAME}&sslmode=disable")
    }

    /// The variables that point Postgres's own client programs at this server.
    pub fn client_variables(&self) -> [(&str, &std::ffi::OsStr); 4] {
        [
            ("PGHOST", self.socket_dir.as_os_str()),
            ("PGPORT", PORT.as_ref()),
            ("PGUSER", NAME.as_ref()),
            ("PGDATABASE", NAME.as_ref()),
        ]
    }

    pub fn data_dir(&self) -> &Path {
        self.server.folder.path()
    }

    /// The folder of the server's programs, and of client programs that can talk to it.
    pub fn program_dirs(&self) -> Vec<PathBuf> {
        let programs = &self.server.programs;
        [programs.dir.clone()].into_iter().chain(programs.clients_elsewhere()).collect()
    }

    /// What to install, if `program` is one of Postgres's clients.
    pub fn advice_on_missing(&self, program: &std::ffi::OsStr) -> Option<String> {
        let (name, major) = (program.to_str()?, self.server.programs.major);
        (name == "psql" || name.starts_with("pg")).then(|| {
            format!(
                "this Postgres has no client programs; install those of version {major} or later with `{}`",
                advice::install_clients(major)
            )
        })
    }

    fn leave(&mut self) -> Result<(), Error> {
        let folder = &self.server.folder;
        let control = folder.lock_file(Lock::Control)?;
        control.lock().and_then(|()| self.share.unlock()).map_err(at(folder.path()))?;
        if folder.try_take(Lock::Users)?.is_some() {
            self.server.stop()?;
        }
        Ok(())
    }
}

impl Drop for Embedded {
    fn drop(&mut self) {
        if let Err(error) = self.leave() {
            tracing::error!(%error, "could not stop the embedded Postgres");
        }
    }
}

/// Names the file that an I/O error is about.
fn at(path: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    let path = path.to_owned();
    |source| Error::File { path, source }
}
