//! Turns JSON, or the texts of a query, into request types. It forgives what cannot be
//! misunderstood (letter case, `3.0` for 3), and words its errors for the API's users.

use crate::http::problem::Problem;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde_json::Value;

pub fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    read(Reader { value, all_text: false })
}

/// For an object whose numbers and booleans are written as text.
pub fn from_texts<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    read(Reader { value, all_text: true })
}

fn read<T: DeserializeOwned>(reader: Reader<'_>) -> Result<T, Problem> {
    serde_path_to_error::deserialize(reader).map_err(explain)
}

fn explain(error: serde_path_to_error::Error<Mistake>) -> Problem {
    let path = error.path().to_string();
    let at_top = error.path().iter().next().is_none();
    Problem::invalid(match (error.into_inner(), at_top) {
        (Mistake::Missing(field), true) => format!("{field}: required"),
        (Mistake::Missing(field), false) => format!("{path}.{field}: required"),
        (mistake, true) => format!("the body {mistake}"),
        (mistake, false) => format!("{path}: {mistake}"),
    })
}

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("{0}: required")]
    Missing(&'static str),
    #[error("{0}")]
    Other(String),
}

impl de::Error for Mistake {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self::Other(match expected {
            [] => "unknown field; this request takes none".to_owned(),
            _ => format!("unknown field; the known ones are {}", expected.join(", ")),
        })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    all_text: bool,
}

impl<'a> Reader<'a> {
    fn text(self) -> Option<&'a str> {
        self.value.as_str().filter(|_| self.all_text)
    }

    fn must_be(expected: &str) -> Mistake {
        Mistake::Other(format!("must be {expected}"))
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.value.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let found = self.value.as_bool().or_else(|| self.text()?.to_ascii_lowercase().parse().ok());
        visitor.visit_bool(found.ok_or_else(|| Self::must_be("true or false"))?)
    }

    /// A number too large for 64 bits saturates, and is then refused by its own range.
    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let float = || self.value.as_f64().or_else(|| self.text()?.parse().ok());
        let found = self
            .value
            .as_i64()
            .or_else(|| float().filter(|it| it.fract() == 0.0).map(|it| it as i64));
        visitor.visit_i64(found.ok_or_else(|| Self::must_be("a whole number"))?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_borrowed_str(self.value.as_str().ok_or_else(|| Self::must_be("a string"))?)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let items = self.value.as_array().ok_or_else(|| Self::must_be("an array"))?;
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(|value| Self { value, ..self })))
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let fields = self.value.as_object().ok_or_else(|| Self::must_be("an object"))?;
        visitor.visit_map(MapDeserializer::new(
            fields.iter().map(|(name, value)| (name.as_str(), Self { value, ..self })),
        ))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let given = self.value.as_str().unwrap_or_default();
        let found = variants.iter().find(|variant| variant.eq_ignore_ascii_case(given));
        visitor.visit_enum(
            found
                .ok_or_else(|| Self::must_be(&format!("one of {}", variants.join(", "))))?
                .into_deserializer(),
        )
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Mistake> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
