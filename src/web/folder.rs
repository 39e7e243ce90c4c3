//! The folder of `--pages`, with an app's own words, colours and files.

use crate::words::Languages;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The whole folder is held in memory.
const MAX_BYTES: u64 = 32 << 20;
const PARTS: [&str; 3] = ["words", "style.css", "files"];

/// Each file by its path within the folder.
#[derive(Default)]
pub struct Folder {
    root: PathBuf,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    pub fn read(root: &Path) -> Result<Self, String> {
        let mut folder = Self { root: root.to_owned(), files: BTreeMap::new() };
        let mut unread: Vec<_> =
            PARTS.into_iter().filter(|part| root.join(part).exists()).map(str::to_owned).collect();
        if unread.is_empty() {
            return Err(format!(
                "--pages {}: must be a folder with words/, style.css or files/ in it",
                root.display()
            ));
        }
        let whole = root.canonicalize().map_err(|cause| folder.mistake("", &cause.to_string()))?;
        let mut bytes = 0;
        while let Some(name) = unread.pop() {
            let (path, mistake) = (root.join(&name), |cause: std::io::Error| {
                folder.mistake(&name, &cause.to_string())
            });
            // Anyone may fetch these files.
            if !path.canonicalize().map_err(mistake)?.starts_with(&whole) {
                return Err(folder.mistake(&name, "is a link out of the folder; copy it in"));
            }
            let about = fs::metadata(&path).map_err(mistake)?;
            bytes += about.len();
            if bytes > MAX_BYTES {
                return Err(folder.mistake(&name, "the folder may hold 32 MiB in all"));
            }
            if about.is_dir() {
                for entry in fs::read_dir(&path).map_err(mistake)? {
                    let inner = entry.map_err(mistake)?.file_name().to_string_lossy().into_owned();
                    // Hidden files are an editor's or a system's, and must not be served.
                    unread.extend((!inner.starts_with('.')).then(|| format!("{name}/{inner}")));
                }
            } else {
                let content = fs::read(&path).map_err(mistake)?;
                folder.files.insert(name, content);
            }
        }
        Ok(folder)
    }

    pub fn mistake(&self, name: &str, cause: &str) -> String {
        format!("{}: {cause}", self.root.join(name).display())
    }

    /// A file's text, or none if there is no such file.
    pub fn text(&self, name: &str) -> Result<String, String> {
        let (text, _, is_broken) =
            encoding_rs::UTF_8.decode(self.files.get(name).map_or(&[], Vec::as_slice));
        if is_broken { Err(self.mistake(name, "save it as UTF-8")) } else { Ok(text.into_owned()) }
    }

    pub fn languages(&self) -> Result<Languages, String> {
        let mut files: Vec<_> = self
            .files
            .keys()
            .filter_map(|name| Some((name, name.strip_prefix("words/")?)))
            .collect();
        // English and each language come before those that fall back on them.
        files.sort_by_key(|(_, file)| (file.len(), !file.eq_ignore_ascii_case("en.json")));
        let mut languages = Languages::built_in()?;
        for (name, file) in files {
            let tag =
                file.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("json"));
            let (tag, _) =
                tag.ok_or_else(|| self.mistake(name, "name it like de.json or pt-BR.json"))?;
            for key in
                languages.add(tag, &self.text(name)?).map_err(|cause| self.mistake(name, &cause))?
            {
                tracing::warn!(
                    "{}",
                    self.mistake(
                        name,
                        &format!("{key:?} is not one of the keys of /words/en.json")
                    )
                );
            }
        }
        Ok(languages)
    }
}
