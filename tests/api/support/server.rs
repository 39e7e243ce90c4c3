//! The program as a child process.

use super::Client;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use tempfile::NamedTempFile;

pub const KEY: &str = "an-api-key-for-tests";
pub const READ_KEY: &str = "a-read-key-for-tests";

/// The program, with [`KEY`] and none of the developer's own settings.
pub fn dotbox() -> Command {
    build_at(env!("CARGO_BIN_EXE_dotbox"))
}

/// As [`dotbox`], for any build of it.
pub fn build_at(path: &str) -> Command {
    let mut command = Command::new(path);
    for (name, _) in std::env::vars() {
        let is_setting = name.starts_with("DOTBOX_") && !name.starts_with("DOTBOX_POSTGRES_");
        if is_setting || name == "DATABASE_URL" || name == "RUST_LOG" {
            command.env_remove(name);
        }
    }
    command.env("DOTBOX_BIND", "127.0.0.1:0").env("DOTBOX_API_KEYS", KEY);
    command
}

/// The one line with which a command fails.
#[track_caller]
pub fn failure_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    let errors: Vec<_> =
        message.lines().filter(|line| !line.contains("Downloading Postgres")).collect();
    assert_eq!(errors.len(), 1, "{message}");
    errors[0].to_owned()
}

pub struct Server {
    pub address: String,
    pub banner: String,
    child: Child,
    log: NamedTempFile,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut child =
            command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut banner = String::new();
        for line in BufReader::new(child.stdout.take().unwrap()).lines() {
            banner += &(line.unwrap() + "\n");
            if banner.contains("\n  access: ") {
                break;
            }
        }
        let address = banner
            .lines()
            .next()
            .and_then(|line| line.split_once("http://"))
            .map(|(_, it)| it.to_owned());
        let server = Self { address: address.unwrap_or_default(), banner, child, log };
        assert!(!server.address.is_empty(), "the service did not start");
        server
    }

    pub fn client(&self) -> Client {
        self.anonymous().with_bearer(KEY)
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.address)
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().cast_signed())
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.pid(), signal).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    pub fn kill(&mut self) {
        self.signal(Signal::SIGKILL);
        self.wait();
    }

    pub fn stop(&mut self) {
        self.signal(Signal::SIGTERM);
        assert!(self.wait().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Not SIGKILL, which would leave an embedded Postgres running.
        if self.child.try_wait().unwrap().is_none() {
            self.signal(Signal::SIGTERM);
            self.wait();
        }
        if std::thread::panicking() {
            let log = self.log();
            log.lines()
                .filter(|line| !line.contains("INFO"))
                .for_each(|line| eprintln!("service: {line}"));
        }
    }
}
