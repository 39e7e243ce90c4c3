use super::{dotbox, programs_dir};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A data folder whose path has spaces and Persian, and is too long for a socket.
pub struct Folder {
    pub path: PathBuf,
    _parent: tempfile::TempDir,
}

impl Folder {
    pub fn new() -> Self {
        let parent = tempfile::tempdir().unwrap();
        Self {
            path: parent.path().join("my games, بازی ".repeat(6)).join("data"), _parent: parent
        }
    }

    pub fn dotbox(&self) -> Command {
        let mut command = dotbox();
        command.env("DOTBOX_DATA_DIR", &self.path).env("DOTBOX_POSTGRES_BIN", programs_dir());
        command
    }

    pub fn pid_file(&self) -> PathBuf {
        self.path.join("postgres/data/postmaster.pid")
    }

    fn postmaster(&self) -> Pid {
        let text = fs::read_to_string(self.pid_file()).unwrap();
        Pid::from_raw(text.lines().next().unwrap().parse().unwrap())
    }

    pub fn kill_postgres(&self) {
        kill(self.postmaster(), Signal::SIGKILL).unwrap();
    }

    /// Signals every process of this folder's Postgres at one moment.
    pub fn signal_all_of_postgres(&self, signal: Signal) {
        let parent = self.postmaster();
        kill(parent, Signal::SIGSTOP).unwrap();
        let children = Command::new("pgrep").args(["-P", &parent.to_string()]).output().unwrap();
        for child in String::from_utf8(children.stdout).unwrap().lines() {
            // It may have just ended.
            let _ = kill(Pid::from_raw(child.parse().unwrap()), signal);
        }
        kill(parent, signal).unwrap();
    }

    pub fn ask(&self, sql: &str) -> String {
        let mut command = self.dotbox();
        command.args(["exec", "sh", "-c", r#"echo "$DATABASE_URL"; cat"#]);
        // Postgres runs until this child's input is closed.
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let answer = super::sql::ask(&url, sql);
        assert!(child.wait().unwrap().success());
        answer
    }
}
