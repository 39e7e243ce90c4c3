//! The keys that the service takes: those that are given, or else the one in the data folder.

use super::database::{DatabaseArgs, FolderArg};
use super::{entries, print};
use crate::service::auth::{ApiKey, Keys};
use crate::startup::Failure;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

const API_KEYS: &str = "DOTBOX_API_KEYS";
const READ_KEYS: &str = "DOTBOX_READ_KEYS";
const MIN_KEY_CHARS: usize = 16;
const HOW_TO_MAKE_ONE: &str = "`openssl rand -hex 32` makes one";
const KEY_FILE: &str = "api-key";

#[derive(clap::Args)]
pub struct KeyArgs {
    /// A key that may do everything; repeatable [env: DOTBOX_API_KEYS, comma-separated] [default:
    /// with the embedded Postgres, the one that `dotbox key` prints]
    #[arg(long = "api-key", value_name = "KEY")]
    api_keys: Vec<String>,
    /// A key that may only read, for dashboards; repeatable [env: DOTBOX_READ_KEYS, comma-separated]
    #[arg(long = "read-key", value_name = "KEY")]
    read_keys: Vec<String>,
}

impl KeyArgs {
    /// The keys, and the text of the API key if it is the data folder's.
    pub fn keys(&self, database: &DatabaseArgs) -> Result<(Keys, Option<String>), Failure> {
        let read = given(&self.read_keys, READ_KEYS)?.unwrap_or_default();
        let (api, folder_key) = match (given(&self.api_keys, API_KEYS)?, database.data_dir()?) {
            // That is usually a secret which failed to load, so no other key may take its place.
            (Some(keys), _) if keys.is_empty() => {
                return Err(
                    format!("{API_KEYS} is set but empty; give it a key, or unset it").into()
                );
            }
            (Some(keys), _) => (keys, None),
            (None, Some(data_dir)) => {
                let key = folder_key(&data_dir)?;
                (vec![ApiKey::new(&key)], Some(key))
            }
            (None, None) => {
                return Err(format!(
                    "with DATABASE_URL, dotbox needs an API key in {API_KEYS}; {HOW_TO_MAKE_ONE}"
                )
                .into());
            }
        };
        if read.iter().any(|key| key.is_among(&api)) {
            return Err(format!(
                "a --read-key is also an API key, and so could do everything; {HOW_TO_MAKE_ONE}"
            )
            .into());
        }
        Ok((Keys { api, read, is_from_folder: folder_key.is_some() }, folder_key))
    }
}

/// The command `dotbox key`.
pub fn run(folder: &FolderArg) -> Result<(), Failure> {
    folder.require_embedded("key", "give the service a key in DOTBOX_API_KEYS")?;
    if std::env::var_os(API_KEYS).is_some() {
        let _ = writeln!(io::stderr(), "This key is not valid while {API_KEYS} is set.");
    }
    Ok(print(&format!("{}\n", folder_key(&folder.path()?)?))?)
}

/// The keys in `flags`, or else in `variable`. `None` if neither is given.
fn given(flags: &[String], variable: &str) -> Result<Option<Vec<ApiKey>>, Failure> {
    let keys: Vec<String> = match (flags, std::env::var_os(variable)) {
        ([], None) => return Ok(None),
        ([], Some(list)) => entries(list.to_string_lossy().split(',')).map(str::to_owned).collect(),
        (flags, _) => flags.to_vec(),
    };
    if !keys.iter().all(|key| is_strong(key)) {
        return Err(format!(
            "each key in {variable} or its flag needs at least {MIN_KEY_CHARS} visible ASCII characters; {HOW_TO_MAKE_ONE}"
        )
        .into());
    }
    Ok(Some(keys.iter().map(|key| ApiKey::new(key)).collect()))
}

fn is_strong(key: &str) -> bool {
    key.len() >= MIN_KEY_CHARS && key.bytes().all(|byte| byte.is_ascii_graphic())
}

/// The key in the data folder, which is made if there is none.
fn folder_key(data_dir: &Path) -> Result<String, Failure> {
    let path = data_dir.join(KEY_FILE);
    match read_or_make(data_dir, &path) {
        Ok(key) if is_strong(&key) => Ok(key),
        Ok(_) => Err(format!("{} holds no key; delete it to get a new one", path.display()).into()),
        Err(cause) => Err(format!(
            "cannot use {}: {cause}; fix that, or choose another --data-dir",
            path.display()
        )
        .into()),
    }
}

fn read_or_make(data_dir: &Path, path: &Path) -> io::Result<String> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(data_dir)?;
    // Root must not follow a link that the folder's owner has put here.
    let mut file = (File::options().read(true).append(true).create(true).mode(0o600))
        .custom_flags(nix::libc::O_NOFOLLOW)
        .open(path)?;
    // Commands that start together must agree on one key.
    file.lock()?;
    // A copy of the folder may have opened the file to others.
    file.set_permissions(Permissions::from_mode(0o600))?;
    let mut key = String::new();
    if file.read_to_string(&mut key)? == 0 {
        if nix::unistd::Uid::effective().is_root() {
            fchown(&file, Some(fs::metadata(data_dir)?.uid()), None)?;
        }
        key = hex::encode(rand::random::<[u8; 32]>()) + "\n";
        file.write_all(key.as_bytes())?;
        file.sync_all()?;
    }
    Ok(key.trim().to_owned())
}
