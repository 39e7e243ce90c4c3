//! Finding the Postgres programs.

use super::folder::Folder;
use super::{Error, Settings, download};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

const OLDEST_MAJOR: u32 = 14;

/// Where packages put Postgres, as a folder and the start of a name in it.
const PACKAGE_HOMES: [(&str, &str); 7] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/usr/local", "pgsql"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
];
const CONDA_HOMES: [&str; 5] =
    ["miniconda3", "anaconda3", "miniforge3", "micromamba", "/opt/conda"];

/// A folder with `postgres` and `initdb` of one version.
pub struct Programs {
    pub dir: PathBuf,
    major: u32,
}

impl Programs {
    /// Programs of the `needed` major version, or the newest if any will do. Downloads them if
    /// none are installed.
    pub async fn provide(
        folder: &Folder,
        needed: Option<u32>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let find = || {
            let installed =
                settings.programs_dir.clone().map_or_else(usual_places, |dir| vec![dir]);
            let mut seen = HashSet::new();
            (installed.into_iter().chain(bins_under(&folder.downloads(), "")))
                // Links on the PATH lead to the folder that has the other programs too.
                .filter_map(|dir| dir.join("postgres").canonicalize().ok())
                .filter(|postgres| seen.insert(postgres.clone()))
                .filter_map(|postgres| Self::probe(folder, &postgres))
                .filter(|found| {
                    needed.map_or(found.major >= OLDEST_MAJOR, |major| found.major == major)
                })
                .min_by_key(|found| std::cmp::Reverse(found.major))
        };
        if let Some(found) = find() {
            return Ok(found);
        }
        if let Some(major) = needed.filter(|major| u64::from(*major) != download::RELEASE.major) {
            return Err(Error::OtherMajor { folder: folder.path().to_owned(), major });
        }
        let downloaded = download::install(&settings.mirror, &folder.downloads()).await;
        downloaded.map_err(|cause| Error::NoPrograms {
            cause: format!("downloading it failed ({cause})"),
        })?;
        find().ok_or_else(|| Error::NoPrograms {
            cause: format!("the copy in {} does not run here", folder.downloads().display()),
        })
    }

    /// Asks as the account, which passes over programs that it could not run.
    fn probe(folder: &Folder, postgres: &Path) -> Option<Self> {
        let dir = postgres.parent().filter(|dir| dir.join("initdb").is_file())?;
        let output = folder.account.command(postgres).arg("--version").output().ok()?;
        let banner = String::from_utf8(output.stdout).ok()?;
        let major =
            banner.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())?;
        Some(Self { dir: dir.to_owned(), major })
    }
}

/// The one command that installs Postgres on this system.
pub fn install_command() -> &'static str {
    if cfg!(target_os = "macos") {
        return "brew install postgresql@17";
    }
    let by_package_manager = [
        ("/usr/bin/apt-get", "sudo apt-get install postgresql"),
        ("/usr/bin/dnf", "sudo dnf install postgresql-server"),
        ("/usr/bin/pacman", "sudo pacman -S postgresql"),
    ];
    let found = by_package_manager.into_iter().find(|(manager, _)| Path::new(manager).exists());
    found.map_or("conda install -c conda-forge postgresql", |(_, command)| command)
}

fn usual_places() -> Vec<PathBuf> {
    let mut places: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    places.push("/usr/bin".into());
    places.extend(PACKAGE_HOMES.iter().flat_map(|(dir, start)| bins_under(Path::new(dir), start)));
    places.extend(env::var_os("CONDA_PREFIX").map(|prefix| Path::new(&prefix).join("bin")));
    for conda in CONDA_HOMES.map(|conda| dirs::home_dir().unwrap_or_default().join(conda)) {
        places.push(conda.join("bin"));
        places.extend(bins_under(&conda.join("envs"), ""));
    }
    places
}

/// The `bin` of each visible entry of `dir` whose name has this start.
fn bins_under(dir: &Path, start: &str) -> Vec<PathBuf> {
    let fits = |name: &str| name.starts_with(start) && !name.starts_with('.');
    (fs::read_dir(dir).into_iter().flatten().flatten())
        .filter(|entry| entry.file_name().to_str().is_some_and(fits))
        .map(|entry| entry.path().join("bin"))
        .collect()
}
