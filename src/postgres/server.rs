//! Starting and stopping the Postgres process.

use super::folder::{Folder, Lock};
use super::programs::Programs;
use super::{Error, PORT, at, cluster};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

/// Long enough to recover from a crash, or to write out every buffer.
const TIMEOUT: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(10);

pub struct Server {
    pub folder: Folder,
    pub programs: Programs,
    /// The server, if it was we who started it.
    child: Option<Child>,
}

/// What the server says of itself in `postmaster.pid`.
struct Postmaster {
    pid: Pid,
    cluster: PathBuf,
    socket_dir: PathBuf,
    port: String,
    ready: bool,
}

impl Server {
    pub const fn new(folder: Folder, programs: Programs) -> Self {
        Self { folder, programs, child: None }
    }

    /// Returns the socket's folder once the server takes connections. Needs [`Lock::Control`].
    pub async fn ensure_running(&mut self) -> Result<PathBuf, Error> {
        let give_up = Instant::now() + TIMEOUT;
        let mut started = false;
        while Instant::now() < give_up {
            match self.folder.try_take(Lock::Running)? {
                Some(_) if started => break,
                Some(running) => {
                    self.start(running)?;
                    started = true;
                }
                None => match self.postmaster().filter(|server| server.ready && server.listens()) {
                    Some(server) => return Ok(server.socket_dir),
                    None => tokio::time::sleep(POLL).await,
                },
            }
        }
        let path = self.folder.log();
        let log = fs::read(&path).map_err(at(&path))?;
        let log = String::from_utf8_lossy(&log);
        Err(Error::DidNotStart(format!("{}; see {}", cluster::error_line(&log), path.display())))
    }

    pub async fn revive(&mut self) -> Result<(), Error> {
        let _control = self.folder.wait_for(Lock::Control).await?;
        if self.folder.try_take(Lock::Running)?.is_some() {
            tracing::warn!("the embedded Postgres has died; starting it again");
            self.ensure_running().await?;
        }
        Ok(())
    }

    /// Asks for a clean shutdown and waits for it. Needs [`Lock::Control`].
    pub fn stop(&mut self) -> Result<(), Error> {
        let give_up = Instant::now() + TIMEOUT;
        let mut asked = false;
        while self.folder.try_take(Lock::Running)?.is_none() && Instant::now() < give_up {
            asked = asked
                || self.postmaster().is_some_and(|server| kill(server.pid, Signal::SIGINT).is_ok());
            std::thread::sleep(POLL);
        }
        self.reap();
        // This removes only a folder that held nothing but the socket.
        let _ = fs::remove_dir(self.folder.socket_dir()?);
        Ok(())
    }

    fn start(&mut self, running: File) -> Result<(), Error> {
        self.reap();
        if self
            .postmaster()
            .is_some_and(|server| server.cluster == self.folder.cluster() && server.listens())
        {
            let cause = "a Postgres that dotbox did not start is using the data folder; stop it";
            return Err(Error::DidNotStart(cause.to_owned()));
        }
        let folder = &self.folder;
        let socket_dir = folder.socket_dir()?;
        folder.account.claim_dir(&socket_dir)?;
        cluster::write_access_rules(folder)?;
        // We hold the lock, so these are left from a crash. Postgres would take any process that
        // has reused their pid for a running server.
        let _ = fs::remove_file(folder.cluster().join("postmaster.pid"));
        let _ = fs::remove_file(socket_dir.join(format!(".s.PGSQL.{PORT}.lock")));

        let log = folder.log();
        let _ = fs::rename(&log, log.with_extension("log.old"));
        let log =
            File::options().append(true).create(true).mode(0o600).open(&log).map_err(at(&log))?;
        let home = folder.reachable_home()?;
        let postgres = self.programs.dir.join("postgres");
        let mut command = folder.account.command(&postgres);
        command.arg("-D").arg(home.path.join("data")).arg("-k").arg(&socket_dir).args(["-p", PORT]);
        for setting in [
            "listen_addresses=",
            "unix_socket_permissions=0700",
            "fsync=on",
            "synchronous_commit=on",
        ] {
            command.args(["-c", setting]);
        }
        command.stdin(running).stdout(Stdio::null()).stderr(log);
        self.child = Some(command.spawn().map_err(at(&postgres))?);
        Ok(())
    }

    /// Collects a child that has closed its files, and so is ending.
    fn reap(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.wait();
        }
    }

    fn postmaster(&self) -> Option<Postmaster> {
        let text = fs::read_to_string(self.folder.cluster().join("postmaster.pid")).ok()?;
        let line = |index| text.lines().nth(index);
        Some(Postmaster {
            pid: Pid::from_raw(line(0)?.parse().ok().filter(|pid| *pid > 1)?),
            cluster: line(1)?.into(),
            port: line(3)?.to_owned(),
            socket_dir: line(4)?.into(),
            ready: line(7).is_some_and(|status| status.trim() == "ready"),
        })
    }
}

impl Postmaster {
    fn listens(&self) -> bool {
        UnixStream::connect(self.socket_dir.join(format!(".s.PGSQL.{}", self.port))).is_ok()
    }
}
