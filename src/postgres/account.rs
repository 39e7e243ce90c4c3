use super::{Error, at};
use nix::unistd::{Uid, User};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

/// The user that Postgres runs as: our own, unless that is root, which Postgres refuses.
pub enum Account {
    Own,
    Borrowed { uid: u32, gid: u32 },
}

impl Account {
    /// The account for the Postgres files in `home`, which need not exist yet.
    pub fn for_files_in(home: &Path) -> Result<Self, Error> {
        if !Uid::effective().is_root() {
            return Ok(Self::Own);
        }
        if let Some(owned) = fs::metadata(home).ok().filter(|home| home.uid() != 0) {
            return Ok(Self::Borrowed { uid: owned.uid(), gid: owned.gid() });
        }
        let user =
            ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok()?);
        let user = user.ok_or(Error::NoAccount)?;
        Ok(Self::Borrowed { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    /// A command that runs as this account, and sees none of our secrets or `PG*` variables.
    pub fn command(&self, program: &Path) -> Command {
        let kept =
            std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH");
        let mut command = Command::new(program);
        command.env_clear().envs(kept).env("LC_ALL", "C").current_dir("/").stdin(Stdio::null());
        // In a group of its own, Ctrl-C does not reach it before our last commit.
        command.process_group(0);
        if let Self::Borrowed { uid, gid } = *self {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// Whether the account may walk down to `path`.
    pub fn can_reach(&self, path: &Path) -> bool {
        let Self::Borrowed { uid, .. } = *self else { return true };
        let passable = |dir: fs::Metadata| dir.uid() == uid || dir.mode() & 0o001 != 0;
        path.ancestors().all(|dir| fs::metadata(dir).is_ok_and(passable))
    }

    /// Makes `path` a folder that only this account can enter. One that someone else made is
    /// refused, since it may be in `/tmp`.
    pub fn claim_dir(&self, path: &Path) -> Result<(), Error> {
        let claim = || {
            match fs::DirBuilder::new().mode(0o700).create(path) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
            let found = fs::symlink_metadata(path)?;
            let ours = found.uid() == Uid::effective().as_raw();
            match *self {
                _ if !found.is_dir() => Err(io::ErrorKind::NotADirectory.into()),
                Self::Borrowed { uid, .. } if found.uid() == uid => Ok(()),
                _ if !ours => Err(io::Error::other("it belongs to another user")),
                _ => self.give(path),
            }
        };
        claim().map_err(at(path))
    }

    /// Hands over a file of ours.
    pub fn give(&self, path: &Path) -> io::Result<()> {
        match *self {
            Self::Own => Ok(()),
            Self::Borrowed { uid, gid } => std::os::unix::fs::lchown(path, Some(uid), Some(gid)),
        }
    }
}
