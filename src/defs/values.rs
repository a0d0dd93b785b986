//! The small values of a definition, each of which refuses what it cannot be.

use std::{borrow::Cow, fmt, ops::Deref};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Visitor},
};
use unicode_width::UnicodeWidthChar;

/// Parses inside a visitor, which is how an error comes to carry its place in the file.
pub fn parse_text<'de, D: Deserializer<'de>, T>(
    from: D,
    expecting: &'static str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Parser<F>(&'static str, F);
    impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Parser<F> {
        type Value = T;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str(self.0)
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            self.1(text).map_err(E::custom)
        }
    }
    from.deserialize_str(Parser(expecting, parse))
}

/// Takes a number in a range however it is written: `5` and `5.0` are the same.
pub(super) struct Number {
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl Visitor<'_> for Number {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whole = if self.whole { "whole " } else { "" };
        write!(f, "a {whole}number from {} to {}", self.least, self.most)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        if (self.least..=self.most).contains(&number) && (!self.whole || number.fract() == 0.0) {
            return Ok(number);
        }
        Err(E::custom(format!("{number} is not {}", &self as &dyn serde::de::Expected)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }
}

/// A whole number in a range. As `#[serde(with = "Within::<1, 9>")]` it guards a plain integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Within<const LEAST: i64, const MOST: i64>(pub i64);

impl<const LEAST: i64, const MOST: i64> Within<LEAST, MOST> {
    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<i64>>(from: D) -> Result<T, D::Error> {
        let range = Number { least: LEAST as f64, most: MOST as f64, whole: true };
        let number = from.deserialize_any(range)?;
        T::try_from(number as i64).map_err(|_| D::Error::custom("the number is too large"))
    }

    /// A schema shows a field's default by this.
    pub fn serialize<S: Serializer, T: Serialize>(number: &T, to: S) -> Result<S::Ok, S::Error> {
        number.serialize(to)
    }
}

impl<'de, const LEAST: i64, const MOST: i64> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from).map(Self)
    }
}

impl<const LEAST: i64, const MOST: i64> JsonSchema for Within<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("whole_{LEAST}_to_{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
    }
}

/// A decimal, kept in hundredths so that the simulation needs no floats. The bounds are hundredths too.
#[derive(Clone, Copy, Debug, Hash, Default, PartialEq, Eq)]
pub struct Hundredths<const LEAST: u32, const MOST: u32>(pub u32);

impl<'de, const LEAST: u32, const MOST: u32> Deserialize<'de> for Hundredths<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (least, most) = (f64::from(LEAST) / 100.0, f64::from(MOST) / 100.0);
        let number = from.deserialize_any(Number { least, most, whole: false })?;
        Ok(Self((number * 100.0).round() as u32))
    }
}

impl<const LEAST: u32, const MOST: u32> JsonSchema for Hundredths<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("hundredths_{LEAST}_to_{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let (least, most) = (f64::from(LEAST) / 100.0, f64::from(MOST) / 100.0);
        json_schema!({ "type": "number", "minimum": least, "maximum": most })
    }
}

/// One line of a user's words, safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Text(#[schemars(length(min = 1, max = 200))] String);

impl Text {
    const LONGEST: usize = 200;

    pub fn new(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            Err("this text is empty".into())
        } else if text.chars().count() > Self::LONGEST {
            Err(format!("this text is longer than {} characters", Self::LONGEST))
        } else if let Some(control) = text.chars().find(|letter| letter.is_control()) {
            Err(format!("this text holds the control character {}", control.escape_unicode()))
        } else {
            Ok(Self(text.into()))
        }
    }

    /// "Ada 2".
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = format!(" {number}");
        Self(self.chars().take(Self::LONGEST - suffix.len()).chain(suffix.chars()).collect())
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "text in quotes", Self::new)
    }
}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A character that fills exactly one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
pub struct Glyph(pub char);

impl Glyph {
    pub fn new(letter: char) -> Result<Self, String> {
        match letter.width() {
            Some(1) if !letter.is_control() => Ok(Self(letter)),
            _ => Err(format!("{letter:?} does not fill exactly one cell")),
        }
    }
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "one character in quotes", |text| {
            let one_cell = || format!("a glyph is one character in one cell, and {text:?} is not");
            text.parse().map_err(|_| one_cell()).and_then(Self::new)
        })
    }
}

/// A pattern for a word. The patterns of a schema take no flags.
pub(super) fn in_any_case(word: &str) -> String {
    word.chars().map(|letter| format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase())).collect()
}

/// A value that only the screen reads, so that changing it cannot change a colony's future.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Shown<T>(pub T);
