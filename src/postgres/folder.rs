use super::account::Account;
use super::{Error, at};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use std::fs::{self, File, TryLockError};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A socket's whole path must fit in about 100 bytes.
const MAX_SOCKET_DIR_BYTES: usize = 80;

/// The data folder, and where things are in it.
pub struct Folder {
    path: PathBuf,
    pub account: Account,
}

#[derive(Clone, Copy)]
pub enum Lock {
    /// Held by one command while it creates, starts or stops the server.
    Control,
    /// Shared by every command that uses the server.
    Users,
    /// Held by the server's own processes, which inherit it as their standard input.
    Running,
}

/// A way to [`Folder::home`] that the account can use. It lasts as long as this value.
pub struct HomePath {
    pub path: PathBuf,
    _inherited: Option<File>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(path).map_err(at(path))?;
        let path = path.canonicalize().map_err(at(path))?;
        let folder = Self { account: Account::for_files_in(&path.join("postgres"))?, path };
        folder.account.claim_dir(&folder.home())?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The part of the folder that belongs to the account.
    pub fn home(&self) -> PathBuf {
        self.path.join("postgres")
    }

    pub fn cluster(&self) -> PathBuf {
        self.home().join("data")
    }

    pub fn log(&self) -> PathBuf {
        self.path.join("postgres.log")
    }

    /// Where downloaded programs are kept. They find their own files by their real path, so a
    /// [`HomePath`] is no use to them.
    pub fn downloads(&self) -> PathBuf {
        if self.account.can_reach(&self.path) {
            self.path.join("programs")
        } else {
            PathBuf::from("/var/cache/dotbox")
        }
    }

    /// The same place every time, so that clients find a restarted server.
    pub fn socket_dir(&self) -> Result<PathBuf, Error> {
        let home = self.home();
        let plain =
            |path: &str| path.len() <= MAX_SOCKET_DIR_BYTES && !path.contains([',', '"', '\n']);
        if self.account.can_reach(&home) && home.to_str().is_some_and(plain) {
            return Ok(home);
        }
        let identity = fs::metadata(&home).map_err(at(&home))?;
        let (owner, device, inode) = (identity.uid(), identity.dev(), identity.ino());
        Ok(PathBuf::from(format!("/tmp/dotbox-{owner}-{device:x}-{inode:x}")))
    }

    /// Root's folders are usually closed to the account. An inherited handle leads past them
    /// without opening them to anyone.
    pub fn reachable_home(&self) -> Result<HomePath, Error> {
        let home = self.home();
        if self.account.can_reach(&home) {
            return Ok(HomePath { path: home, _inherited: None });
        }
        let handle = File::open(&home).map_err(at(&home))?;
        fcntl(&handle, FcntlArg::F_SETFD(FdFlag::empty()))
            .map_err(|errno| at(&home)(errno.into()))?;
        let path = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
        Ok(HomePath { path, _inherited: Some(handle) })
    }

    pub fn lock_file(&self, lock: Lock) -> Result<File, Error> {
        let path = self.path.join(match lock {
            Lock::Control => "control.lock",
            Lock::Users => "users.lock",
            Lock::Running => "running.lock",
        });
        let mut options = File::options();
        options.read(true).append(true).create(true).mode(0o600).open(&path).map_err(at(&path))
    }

    /// The lock, if nobody holds it. It lasts until the file is closed.
    pub fn try_take(&self, lock: Lock) -> Result<Option<File>, Error> {
        let file = self.lock_file(lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(at(&self.path)(error)),
        }
    }

    pub async fn wait_for(&self, lock: Lock) -> Result<File, Error> {
        loop {
            match self.try_take(lock)? {
                Some(file) => return Ok(file),
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    }
}
