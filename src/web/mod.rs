//! The pages. `client/` has the API client, `shared/` and `board/` what several pages use, and each page has
//! a folder with its `body.html`, `style.css` and `main.js`.

pub mod files;
mod folder;
mod style;

use crate::record::picture::{Look, Palette, escaped};
use crate::words::{Language, Languages};
use files::Asset;
use folder::Folder;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::Path;

const OWN_STYLE: &str = "style.css";
const OWN_LOGO: &str = "files/logo.svg";

/// Our files, with those of the app over them.
pub struct Site {
    /// Changes whenever any file does. It is part of their addresses, so that browsers can keep them.
    pub version: String,
    pub languages: Languages,
    folder: Folder,
    light: Palette,
    dark: Palette,
}

impl Site {
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        let folder = path.map(Folder::read).transpose()?.unwrap_or_default();
        let (ours, own) = (files::text("shared/base.css"), folder.text(OWN_STYLE)?);
        let palette = |is_dark| {
            style::palette(&[&ours, &own], is_dark)
                .map_err(|cause| folder.mistake(OWN_STYLE, &cause))
        };
        let languages = folder.languages()?;
        let words = serde_json::json!(languages.all().map(Language::sentences).collect::<Vec<_>>());
        let hash = Sha256::new().chain_update(files::hash()).chain_update(words.to_string());
        let hash = folder
            .files
            .iter()
            .fold(hash, |hash, (name, content)| hash.chain_update(name).chain_update(content));
        Ok(Self {
            version: hex::encode(&hash.finalize()[..6]),
            languages,
            light: palette(false)?,
            dark: palette(true)?,
            folder,
        })
    }

    pub fn look(&self, language: Option<&str>, is_dark: bool) -> Look<'_> {
        Look {
            palette: if is_dark { &self.dark } else { &self.light },
            language: self.languages.choose(language),
        }
    }

    /// One of our files, one of the app's under `own/`, or a page's words as `words/LANGUAGE/PAGE.js`.
    pub fn asset(&self, path: &str) -> Option<Asset> {
        if let Some(name) = path.strip_prefix("own/").filter(|name| !name.starts_with("words/")) {
            let media_type =
                mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
            return Some(Asset { media_type, bytes: self.folder.files.get(name)?.clone().into() });
        }
        let Some((tag, file)) = path.strip_prefix("words/").and_then(|it| it.split_once('/'))
        else {
            return files::asset(path);
        };
        let page = file.strip_suffix(".js")?;
        let is_needed = |key: &str| key.split_once('.').is_none_or(|(prefix, _)| prefix == page);
        let words: BTreeMap<_, _> = self
            .languages
            .choose([tag])
            .sentences()
            .iter()
            .filter(|(key, _)| is_needed(key))
            .collect();
        let languages: Vec<_> = self.languages.all().map(|it| &it.tag).collect();
        let script = format!(
            "globalThis.dotboxWords = {};",
            serde_json::json!({"languages": languages, "words": words})
        );
        Some(Asset { media_type: files::SCRIPT, bytes: script.into_bytes().into() })
    }

    /// The HTML of the page in `folder`. It finds its files under `assets`, and exchanges messages
    /// with a framing page of one of `origins`.
    pub fn page(
        &self,
        folder: &str,
        language: &Language,
        assets: &str,
        origins: &[String],
    ) -> String {
        // Without these, a slow network would pay a round trip for each level of imports.
        let modules = files::imports_of(format!("{folder}/main.js"));
        let preloads: String = modules
            .iter()
            .map(|path| format!(r#"<link rel="modulepreload" href="{assets}/{path}" />"#))
            .collect();
        let has = |name| self.folder.files.contains_key(name);
        let own_style = format!(r#"<link rel="stylesheet" href="{assets}/own/{OWN_STYLE}" />"#);
        files::text("shared/page.html")
            .replace("{preloads}", &preloads)
            .replace("{own style}", if has(OWN_STYLE) { &own_style } else { "" })
            .replace("{body}", &files::text(&format!("{folder}/body.html")))
            .replace(
                "{logo}",
                &if has(OWN_LOGO) {
                    format!("own/{OWN_LOGO}")
                } else {
                    "shared/icon.svg".to_owned()
                },
            )
            .replace("{page}", folder)
            .replace("{assets}", assets)
            .replace("{language}", &language.tag)
            .replace("{direction}", if language.is_right_to_left { "rtl" } else { "ltr" })
            .replace("{origins}", &escaped(&origins.join(" ")).replace('"', "&quot;"))
            .replace("{needsScript}", &escaped(&language.say("needsScript", &[])))
            .replace("{title}", &escaped(&language.say("title", &[])))
    }
}
