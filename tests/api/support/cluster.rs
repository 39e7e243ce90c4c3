//! A Postgres of one test's own on a loopback port, as an operator would run one.

use super::{Server, dotbox, programs_dir, sql};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, Uid, User};
use std::fs;
use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::{Duration, Instant};

pub struct Cluster {
    pub port: u16,
    folder: tempfile::TempDir,
    postmaster: Option<Child>,
}

/// A port that stays free: it is given only once, and lies below those that the system hands out for port 0.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| rand::random_range(20_000..30_000).into());
    let mut ports = std::iter::repeat_with(|| NEXT.fetch_add(1, Ordering::Relaxed));
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

/// A folder that [`unprivileged`] commands can write to.
pub fn open_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
    folder
}

/// A command in `folder`, run as `nobody` if the tests run as root.
pub fn unprivileged(program: impl AsRef<Path>, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(folder).env("LC_ALL", "C").stdin(Stdio::null());
    if Uid::effective().is_root() {
        let nobody = User::from_name("nobody").unwrap().unwrap();
        command.uid(nobody.uid.as_raw()).gid(nobody.gid.as_raw());
    }
    command
}

impl Cluster {
    /// It has yet to be started.
    pub fn create() -> Self {
        let cluster = Self { port: free_port(), folder: open_folder(), postmaster: None };
        let flags = ["-D", "data", "-U", "postgres", "-E", "UTF8", "--auth=trust", "--no-sync"];
        cluster.run(programs_dir().join("initdb"), &flags);
        cluster
    }

    /// A standby of this cluster, which must not be running.
    pub fn standby(&self) -> Self {
        let standby = Self { port: free_port(), folder: open_folder(), postmaster: None };
        standby.run("cp", &["-Rp", self.file("data").to_str().unwrap(), "data"]);
        standby.run("touch", &["data/standby.signal"]);
        standby
            .set(&format!("primary_conninfo = 'host=127.0.0.1 port={} user=postgres'", self.port));
        standby
    }

    /// Runs a program in the cluster's folder, as its owner.
    pub fn run(&self, program: impl AsRef<Path>, arguments: &[&str]) {
        let output = unprivileged(program, self.folder.path()).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Adds lines to the settings of its next start.
    pub fn set(&self, settings: &str) {
        let file = fs::File::options().append(true).open(self.file("data/postgresql.conf"));
        writeln!(file.unwrap(), "{settings}").unwrap();
    }

    pub fn start(&mut self) {
        let mut command = unprivileged(programs_dir().join("postgres"), self.folder.path());
        command.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        let log = fs::File::create(self.file("log")).unwrap();
        self.postmaster = Some(command.process_group(0).stderr(log).spawn().unwrap());
        let give_up = Instant::now() + Duration::from_secs(60);
        while sql::try_ask(&self.url_as("postgres", "sslmode=disable"), "select").is_err() {
            assert!(Instant::now() < give_up, "{:?}", fs::read_to_string(self.file("log")));
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// SIGQUIT ends every process at once, as a crash would, and SIGINT shuts down cleanly.
    pub fn stop(&mut self, signal: Signal) {
        if let Some(mut postmaster) = self.postmaster.take() {
            killpg(Pid::from_raw(postmaster.id().cast_signed()), signal).unwrap();
            postmaster.wait().unwrap();
        }
    }

    pub fn url_as(&self, role: &str, parameters: &str) -> String {
        format!("postgres://{role}@127.0.0.1:{}/postgres?{parameters}", self.port)
    }

    #[track_caller]
    pub fn ask(&self, statement: &str) -> String {
        sql::ask(&self.url_as("postgres", "sslmode=disable"), statement)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.stop(Signal::SIGQUIT);
    }
}

/// An instance with the API key, on the database at `url`.
pub fn serve_at(url: &str, flags: &[&str]) -> Server {
    Server::start(dotbox().env("DATABASE_URL", url).args(flags))
}
