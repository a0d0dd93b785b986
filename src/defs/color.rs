//! Colours, as people write them.

use std::{borrow::Cow, fmt};

use anstyle::Ansi256Color;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer,
    de::{Error, Visitor},
};

use super::{
    spelling::unknown,
    values::{Number, in_any_case},
};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

/// A unit type's colour, or `"own"`: each unit has one of the theme's for people.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnitColor {
    Own,
    Fixed(Color),
}

const OWN: &str = "own";

/// Each with its number among a terminal's 256.
const NAMES: [(&str, u8); 13] = [
    ("white", 255),
    ("gray", 246),
    ("grey", 246),
    ("black", 238),
    ("red", 203),
    ("orange", 215),
    ("yellow", 227),
    ("brown", 137),
    ("green", 114),
    ("cyan", 87),
    ("blue", 75),
    ("purple", 141),
    ("magenta", 213),
];

impl Color {
    /// As most terminals show the colour of this number.
    pub fn numbered(number: u8) -> Self {
        let rgb = anstyle_lossy::xterm_to_rgb(Ansi256Color(number), anstyle_lossy::palette::VGA);
        Self([rgb.0, rgb.1, rgb.2])
    }

    /// From six hex digits, or three.
    fn from_hex(digits: &str) -> Option<Self> {
        let values: Vec<u8> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
        match values[..] {
            [red, green, blue] => Some(Self([red * 17, green * 17, blue * 17])),
            [a, b, c, d, e, f] => Some(Self([a * 16 + b, c * 16 + d, e * 16 + f])),
            _ => None,
        }
    }
}

struct AnyColor;

impl Visitor<'_> for AnyColor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a colour's name, \"#rrggbb\", or a number from 0 to 255")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Color, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Color, E> {
        Number { least: 0.0, most: 255.0, whole: true }.visit_f64(number).map(|number| Color::numbered(number as u8))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Color, E> {
        if let Some(digits) = name.strip_prefix('#') {
            return Color::from_hex(digits)
                .ok_or_else(|| E::custom(format!("{name:?} is not a colour such as \"#ff8800\"")));
        }
        let found = NAMES.iter().find(|color| color.0.eq_ignore_ascii_case(name));
        found
            .map(|color| Color::numbered(color.1))
            .ok_or_else(|| E::custom(unknown("colour", name, &NAMES.map(|it| it.0))))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyColor)
    }
}

impl<'de> Deserialize<'de> for UnitColor {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct OwnOrAny;
        impl Visitor<'_> for OwnOrAny {
            type Value = UnitColor;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                AnyColor.expecting(f)
            }
            fn visit_i64<E: Error>(self, number: i64) -> Result<UnitColor, E> {
                AnyColor.visit_i64(number).map(UnitColor::Fixed)
            }
            fn visit_f64<E: Error>(self, number: f64) -> Result<UnitColor, E> {
                AnyColor.visit_f64(number).map(UnitColor::Fixed)
            }
            fn visit_str<E: Error>(self, name: &str) -> Result<UnitColor, E> {
                if name.eq_ignore_ascii_case(OWN) {
                    Ok(UnitColor::Own)
                } else {
                    AnyColor.visit_str(name).map(UnitColor::Fixed)
                }
            }
        }
        from.deserialize_any(OwnOrAny)
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names = NAMES.map(|color| in_any_case(color.0)).join("|");
        json_schema!({ "anyOf": [
            { "enum": NAMES.map(|color| color.0) },
            { "type": "string", "pattern": format!("^({names}|#([0-9a-fA-F]{{3}}){{1,2}})$") },
            { "type": "integer", "minimum": 0, "maximum": 255 },
        ] })
    }
}

impl JsonSchema for UnitColor {
    fn schema_name() -> Cow<'static, str> {
        "unit_color".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "enum": [OWN] }, generator.subschema_for::<Color>()] })
    }
}
