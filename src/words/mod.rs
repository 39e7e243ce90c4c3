//! The words of the pages and the pictures, in each language. A language is a JSON file that maps keys to
//! sentences. A key's prefix, such as `game.`, names the page that needs it.

mod language;

pub use language::Language;

use icu_locale::Locale;

const BUILT_IN: [(&str, &str); 2] =
    [("en", include_str!("en.json")), ("fa", include_str!("fa.json"))];

/// English comes first.
pub struct Languages {
    english: Language,
    others: Vec<Language>,
}

impl Languages {
    pub fn built_in() -> Result<Self, String> {
        let [(tag, file), others @ ..] = BUILT_IN;
        let english = Language::new(
            &parse_tag(tag)?,
            serde_json::from_str(file).map_err(|it| it.to_string())?,
        );
        let mut languages = Self { english, others: Vec::new() };
        for (tag, file) in others {
            languages.add(tag, file)?;
        }
        Ok(languages)
    }

    /// One of our own files, for an app to begin from.
    pub fn own_file(tag: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(own, _)| *own == tag).map(|(_, file)| *file)
    }

    /// Adds a language, or replaces some words of one. Returns the keys that nothing uses.
    pub fn add(&mut self, tag: &str, file: &str) -> Result<Vec<String>, String> {
        let locale = parse_tag(tag)?;
        let (sentences, unknown) = self.english.check(file)?;
        let tag = locale.to_string();
        let known =
            std::iter::once(&mut self.english).chain(&mut self.others).find(|it| it.tag == tag);
        if let Some(known) = known {
            known.replace(sentences);
        } else {
            // A regional file, such as fa-AF, need only hold what differs from its language.
            let base = self.all().find(|it| it.tag == locale.id.language.as_str());
            let mut added =
                Language::new(&locale, base.unwrap_or(&self.english).sentences().clone());
            added.replace(sentences);
            self.others.push(added);
        }
        Ok(unknown)
    }

    pub fn all(&self) -> impl Iterator<Item = &Language> {
        std::iter::once(&self.english).chain(&self.others)
    }

    /// The first of these that we have, in any regional form, or else English.
    pub fn choose<'a>(&self, wishes: impl IntoIterator<Item = &'a str>) -> &Language {
        let base = |tag: &str| tag.split('-').next().map(str::to_ascii_lowercase);
        let find = |wish: &str| {
            let wish = wish.replace('_', "-");
            let exact = self.all().find(|it| it.tag.eq_ignore_ascii_case(&wish));
            exact.or_else(|| self.all().find(|it| base(&it.tag) == base(&wish)))
        };
        wishes.into_iter().find_map(find).unwrap_or(&self.english)
    }
}

fn parse_tag(tag: &str) -> Result<Locale, String> {
    tag.replace('_', "-").parse().map_err(|_| {
        format!("{tag:?} is no language tag; name the file like de.json or pt-BR.json")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn each_of_our_languages_has_every_word_and_no_other() {
        let keys = |file| {
            Vec::from_iter(
                serde_json::from_str::<Value>(file).unwrap().as_object().unwrap().keys().cloned(),
            )
        };
        assert!(BUILT_IN.iter().all(|(_, file)| keys(file) == keys(BUILT_IN[0].1)));
        assert_eq!(Languages::built_in().unwrap().choose(["de", "FA_ir"]).digits(120), "۱۲۰");
    }
}
