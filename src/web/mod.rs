//! The pages' files, built into the program. `shared/` has the API client, the words and the
//! theme, and each page has a folder of its own.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "src/web"]
struct Files;

pub struct File {
    pub media_type: &'static str,
    pub bytes: Cow<'static, [u8]>,
    /// Changes whenever the content does.
    pub version: String,
}

/// The file at `path` under this folder.
pub fn file(path: &str) -> Option<File> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let found = Files::get(path)?;
    let hash = found.metadata.sha256_hash();
    let version = hash.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    Some(File { media_type, bytes: found.data, version })
}
