//! Finding the Postgres programs.

use super::folder::Folder;
use super::{Error, Settings, download};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const OLDEST_MAJOR: u32 = 14;

/// Where packages put Postgres, as a folder and the start of a name in it.
const PACKAGE_HOMES: [(&str, &str); 8] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/usr/local", "pgsql"),
    ("/opt", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
];
const CONDA_HOMES: [&str; 6] =
    [".conda", "miniconda3", "anaconda3", "miniforge3", "micromamba", "/opt/conda"];

/// A folder with `postgres` and `initdb` of one version.
pub struct Programs {
    pub dir: PathBuf,
    pub major: u32,
}

/// Programs that do not run here, and what they said.
struct Broken(String);

impl Programs {
    /// Programs of the `needed` major version, or the newest if any will do. Downloads them if
    /// none are installed.
    pub async fn provide(
        folder: &Folder,
        needed: Option<u32>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let installed = settings.programs_dir.clone().map_or_else(usual_places, |dir| vec![dir]);
        let places = installed.into_iter().chain(bins_under(&folder.downloads(), ""));
        let broken = match Self::find(folder, places, needed) {
            Ok(found) => return Ok(found),
            Err(broken) => broken,
        };
        let other_major =
            |major, state| Error::OtherMajor { folder: folder.path().to_owned(), major, state };
        if let Some(major) = needed.filter(|major| *major != download::MAJOR) {
            let also = broken.map(|Broken(cause)| format!(", or does not run ({cause})"));
            return Err(other_major(
                major,
                format!("is not installed{}", also.unwrap_or_default()),
            ));
        }
        let cause = match download::install(&settings.mirror, &folder.downloads()).await {
            Err(cause) => format!("downloading it failed ({cause})"),
            Ok(dir) => match Self::find(folder, [dir.join("bin")], needed) {
                Ok(found) => return Ok(found),
                Err(Some(Broken(cause))) => {
                    format!("the downloaded one does not run here ({cause})")
                }
                Err(None) => format!(
                    "the download in {} has no Postgres {}; delete it",
                    dir.display(),
                    download::MAJOR
                ),
            },
        };
        Err(match needed {
            Some(major) => other_major(major, format!("is not installed, and {cause}")),
            None => Error::NoPrograms { cause },
        })
    }

    /// The newest that fits, or else why one that was found does not run.
    fn find(
        folder: &Folder,
        places: impl IntoIterator<Item = PathBuf>,
        needed: Option<u32>,
    ) -> Result<Self, Option<Broken>> {
        let (mut seen, mut broken) = (HashSet::new(), None);
        (places.into_iter())
            // Links on the PATH lead to the folder that has the other programs too.
            .filter_map(|dir| dir.join("postgres").canonicalize().ok())
            .filter(|postgres| seen.insert(postgres.clone()))
            .filter_map(|postgres| {
                Self::probe(folder, &postgres)?.map_err(|it| broken = Some(it)).ok()
            })
            .filter(|found| {
                needed.map_or(found.major >= OLDEST_MAJOR, |major| found.major == major)
            })
            .min_by_key(|found| std::cmp::Reverse(found.major))
            .ok_or(broken)
    }

    /// Asks as the account, which passes over programs that it could not run.
    fn probe(folder: &Folder, postgres: &Path) -> Option<Result<Self, Broken>> {
        let dir = postgres.parent().filter(|dir| dir.join("initdb").is_file())?;
        let major = major_of(folder.account.command(postgres))
            .and_then(|_| major_of(folder.account.command(&dir.join("initdb"))));
        Some(major.map(|major| Self { dir: dir.to_owned(), major }))
    }

    /// Where `pg_dump` is new enough for this server, if the server has none beside it.
    pub fn clients_elsewhere(&self) -> Option<PathBuf> {
        let can_dump = |dir: &PathBuf| {
            major_of(Command::new(dir.join("pg_dump"))).is_ok_and(|major| major >= self.major)
        };
        if self.dir.join("pg_dump").is_file() {
            None
        } else {
            usual_places().into_iter().find(can_dump)
        }
    }
}

/// The major version that a program reports. A missing library shows here, in the loader's words.
fn major_of(mut program: Command) -> Result<u32, Broken> {
    let name = Path::new(program.get_program()).display().to_string();
    let output =
        program.arg("--version").output().map_err(|error| Broken(format!("{name}: {error}")))?;
    let banner = String::from_utf8_lossy(&output.stdout);
    let major = banner.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    major.ok_or_else(|| {
        let said = String::from_utf8_lossy(&output.stderr);
        Broken(
            said.lines().next().map_or_else(|| format!("{name}: {}", output.status), str::to_owned),
        )
    })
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
