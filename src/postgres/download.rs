//! Fetching a pinned Postgres, for machines that have none.
//!
//! The build is zonky's, which bundles its libraries and time zones.

use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{BufReader, Cursor};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MAJOR: u32 = 17;
const RELEASE: &str = "17.12.0";
pub const DEFAULT_MIRROR: &str = "https://repo1.maven.org/maven2";
const MAX_DOWNLOAD_BYTES: usize = 256 << 20;
const STALL_TIMEOUT: Duration = Duration::from_secs(30);

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Returns the folder of the release under `downloads`, after downloading it unless that has been
/// done before. A failure is given with all its causes.
pub async fn install(mirror: &str, downloads: &Path) -> Result<PathBuf, String> {
    let target = downloads.join(RELEASE);
    if !target.exists() {
        eprintln!(
            "No Postgres is installed. Downloading Postgres {MAJOR} into {}",
            downloads.display()
        );
        download(mirror.trim_end_matches('/'), downloads, &target).await.map_err(|error| {
            let causes =
                std::iter::successors(Some(&*error as &dyn std::error::Error), |it| it.source());
            causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
        })?;
    }
    Ok(target)
}

async fn download(mirror: &str, downloads: &Path, target: &Path) -> Result<(), Failure> {
    let jar = fetch_verified(&format!("{mirror}/{}", zonky_path())).await?;
    unpack(&tar_in_jar(&jar)?, downloads, target)
}

fn zonky_path() -> String {
    let system = if OS == "macos" { "darwin" } else { OS };
    let processor = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64v8",
        "x86" => "i386",
        "arm" => "arm32v7",
        "powerpc64" => "ppc64le",
        other => other,
    };
    let libc = if cfg!(target_env = "musl") { "-alpine" } else { "" };
    let name = format!("embedded-postgres-binaries-{system}-{processor}{libc}");
    format!("io/zonky/test/postgres/{name}/{RELEASE}/{name}-{RELEASE}.jar")
}

/// A file that matches the SHA-256 published beside it.
async fn fetch_verified(url: &str) -> Result<Vec<u8>, Failure> {
    let listed = fetch(&format!("{url}.sha256"), &ProgressBar::hidden()).await?;
    let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left");
    let progress =
        ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let file = fetch(url, &progress).await?;
    progress.finish_and_clear();

    let checksum = hex::encode(Sha256::digest(&file));
    if !String::from_utf8_lossy(&listed).to_ascii_lowercase().contains(&checksum) {
        return Err("the archive does not match its checksum".into());
    }
    Ok(file)
}

async fn fetch(url: &str, progress: &ProgressBar) -> Result<Vec<u8>, Failure> {
    let client = reqwest::Client::builder()
        .user_agent(concat!("dotbox/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(STALL_TIMEOUT)
        .read_timeout(STALL_TIMEOUT);
    let client = if url.starts_with("http://") { client.tls_certs_only([]) } else { client };
    let client = client
        .build()
        .map_err(|_| "this system has no CA certificates; install ca-certificates")?;
    let mut response = client.get(url).send().await?.error_for_status()?;
    progress.set_length(response.content_length().unwrap_or(0));
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > MAX_DOWNLOAD_BYTES {
            return Err("the download is larger than 256 MiB".into());
        }
        bytes.extend_from_slice(&chunk);
        progress.set_position(bytes.len() as u64);
    }
    Ok(bytes)
}

fn tar_in_jar(jar: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut jar = zip::ZipArchive::new(Cursor::new(jar))?;
    for index in 0..jar.len() {
        let file = jar.by_index(index)?;
        if file.name_raw().ends_with(b".txz") {
            let mut tar = Vec::new();
            lzma_rs::xz_decompress(&mut BufReader::new(file), &mut tar)?;
            return Ok(tar);
        }
    }
    Err("the archive has no Postgres in it".into())
}

/// Unpacks aside and renames, so that an interruption leaves no half of a release.
fn unpack(tar: &[u8], downloads: &Path, target: &Path) -> Result<(), Failure> {
    let unfinished = downloads.join(format!(".unfinished-{}", std::process::id()));
    fs::DirBuilder::new().recursive(true).mode(0o755).create(&unfinished)?;
    let outcome = tar::Archive::new(tar).unpack(&unfinished).and_then(|()| {
        // Another data folder's command may have got there first.
        fs::rename(&unfinished, target)
            .or_else(|error| if target.exists() { Ok(()) } else { Err(error) })
    });
    let _ = fs::remove_dir_all(&unfinished);
    Ok(outcome?)
}
