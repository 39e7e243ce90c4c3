use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;
use icu_locale::{Locale, LocaleDirectionality};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

pub type Sentences = BTreeMap<String, Sentence>;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Sentence {
    Plain(String),
    /// By the plural form of its `{count}`.
    Plural(BTreeMap<String, String>),
}

pub struct Language {
    /// Such as `fa` or `pt-BR`.
    pub tag: String,
    pub is_right_to_left: bool,
    /// From zero to nine.
    digits: Vec<String>,
    sentences: Sentences,
}

impl Sentence {
    fn forms(&self) -> Vec<&String> {
        match self {
            Self::Plain(text) => vec![text],
            Self::Plural(forms) => forms.values().collect(),
        }
    }

    fn gaps(&self) -> Vec<&str> {
        let opened = self.forms().into_iter().flat_map(|text| text.split('{').skip(1));
        opened.filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
    }

    fn is_whole(&self) -> bool {
        let Self::Plural(forms) = self else { return true };
        forms.contains_key("other")
            && forms.keys().all(|form| PLURAL_FORMS.contains(&form.as_str()))
    }
}

impl Language {
    pub(super) fn new(locale: &Locale, sentences: Sentences) -> Self {
        let formatter = DecimalFormatter::try_new(locale.into(), GroupingStrategy::Never.into());
        let digit = |digit: u8| {
            formatter.as_ref().map_or(digit.to_string(), |it| it.format(&digit.into()).to_string())
        };
        Self {
            tag: locale.to_string(),
            is_right_to_left: LocaleDirectionality::new_common().is_right_to_left(&locale.id),
            digits: (0..10).map(digit).collect(),
            sentences,
        }
    }

    /// Holds a file against this language. Returns its sentences, and apart from them the keys that this one lacks.
    pub(super) fn check(&self, file: &str) -> Result<(Sentences, Vec<String>), String> {
        let given: Map<String, Value> =
            serde_json::from_str(file).map_err(|error| error.to_string())?;
        let (mut sentences, mut unknown) = (Sentences::new(), Vec::new());
        for (key, value) in given {
            let Some(own) = self.sentences.get(&key) else {
                unknown.push(key);
                continue;
            };
            let sentence = Sentence::deserialize(value).ok().filter(Sentence::is_whole).ok_or_else(|| {
                format!("{key}: must be a sentence, or an object with \"other\" and any of zero, one, two, few and many")
            })?;
            let allowed = own.gaps();
            if let Some(gap) = sentence.gaps().into_iter().find(|gap| !allowed.contains(gap)) {
                return Err(format!("{key}: has no gap {{{gap}}}; see this key in /words/en.json"));
            }
            if sentence
                .forms()
                .iter()
                .any(|text| text.split('{').skip(1).any(|rest| !rest.contains('}')))
            {
                return Err(format!("{key}: has a {{ with no }} after it"));
            }
            let is_counted = matches!(own, Sentence::Plural(_)) || allowed.contains(&"count");
            if matches!(sentence, Sentence::Plural(_)) && !is_counted {
                return Err(format!(
                    "{key}: must be one sentence, as it has no {{count}} to choose a form by"
                ));
            }
            sentences.insert(key, sentence);
        }
        Ok((sentences, unknown))
    }

    pub(super) fn replace(&mut self, sentences: Sentences) {
        self.sentences.extend(sentences);
    }

    pub const fn sentences(&self) -> &Sentences {
        &self.sentences
    }

    /// A sentence with its gaps filled. Only the pages tell plural forms apart.
    pub fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        let sentence = match self.sentences.get(key) {
            Some(Sentence::Plain(text)) => text,
            Some(Sentence::Plural(forms)) => forms.get("other").map_or(key, String::as_str),
            None => key,
        };
        let mut parts = sentence.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |said, part| {
            let filled = part
                .split_once('}')
                .and_then(|(gap, rest)| Some((values.iter().find(|it| it.0 == gap)?.1, rest)));
            filled.map_or_else(
                || format!("{said}{{{part}"),
                |(value, rest)| format!("{said}{value}{rest}"),
            )
        })
    }

    pub fn digits(&self, number: usize) -> String {
        number
            .to_string()
            .bytes()
            .map(|digit| self.digits[usize::from(digit - b'0')].as_str())
            .collect()
    }
}
