//! Lengths of time and times of day, as people write them.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, IntoDeserializer, Visitor},
};

use super::values::{Within, parse_text};

/// A length of time. A tick is 15 game seconds.
#[derive(Clone, Copy, Debug, Hash, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "String", description = "A length of time, such as \"45m\", \"1h30m\" or \"2d\".")]
#[schemars(extend("pattern" = r"^( *\+?([0-9]+\.?[0-9]*|\.[0-9]+) *[dhmsDHMS])+ *$"))]
pub struct Ticks(pub u32);

impl Ticks {
    pub const MINUTE: Self = Self(4);
    pub const HOUR: Self = Self(240);
    pub const DAY: Self = Self(5760);
    const LONGEST: Self = Self(100 * Self::DAY.0);

    pub fn up_to_the_longest(ticks: u64) -> Self {
        Self(ticks.min(Self::LONGEST.0.into()) as u32)
    }

    /// To the minute under two hours, to the hour under two days, and else in days. It never promises too much.
    pub fn roughly(self) -> String {
        match self.0 / Self::HOUR.0 {
            0..2 => self.to_string(),
            hours @ 2..48 => format!("{hours}h"),
            hours => format!("{}d", hours / 24),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        match ticks_in(text)? {
            ticks if (1.0..=f64::from(Self::LONGEST.0)).contains(&ticks) => Ok(Self(ticks.round() as u32)),
            _ => Err(format!("{text:?} is not between 15 seconds and 100 days")),
        }
    }
}

fn ticks_in(text: &str) -> Result<f64, String> {
    let unclear = || format!("{text:?} is not a length of time such as \"45m\", \"1h30m\" or \"2d\"");
    let (minute, mut ticks) = (f64::from(Ticks::MINUTE.0), None);
    let units = [('d', minute * 60.0 * 24.0), ('h', minute * 60.0), ('m', minute), ('s', minute / 60.0)];
    for part in text.trim().to_lowercase().split_inclusive(char::is_alphabetic) {
        let (number, unit) =
            units.iter().find_map(|&(letter, unit)| Some((part.strip_suffix(letter)?, unit))).ok_or_else(unclear)?;
        let number = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0);
        *ticks.get_or_insert(0.0) += number.ok_or_else(unclear)? * unit;
    }
    ticks.ok_or_else(unclear)
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a length of time in quotes, such as \"1h30m\"", Self::parse)
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let minutes = self.0.div_ceil(Self::MINUTE.0);
        match (minutes / 60, minutes % 60) {
            (0, minutes) => write!(f, "{minutes}m"),
            (hours, 0) => write!(f, "{hours}h"),
            (hours, minutes) => write!(f, "{hours}h{minutes}m"),
        }
    }
}

/// So many ticks of a run, written as a number or as a length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "serde_json::Value")]
pub struct TickCount(pub u64);

impl FromStr for TickCount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let as_a_time = |_| ticks_in(text).map(|ticks| ticks.round() as u64);
        let ticks = text.trim().parse().or_else(as_a_time);
        ticks.map(Self).map_err(|complaint| format!("{complaint}, nor a number of ticks"))
    }
}

impl<'de> Deserialize<'de> for TickCount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct NumberOrTime;
        impl Visitor<'_> for NumberOrTime {
            type Value = TickCount;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of ticks, or a length of time such as \"90m\"")
            }
            fn visit_f64<E: Error>(self, number: f64) -> Result<TickCount, E> {
                Within::<0, 1_000_000_000>::deserialize(number.into_deserializer()).map(TickCount)
            }
            fn visit_i64<E: Error>(self, number: i64) -> Result<TickCount, E> {
                self.visit_f64(number as f64)
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<TickCount, E> {
                self.visit_f64(text.parse::<TickCount>().map_err(E::custom)?.0 as f64)
            }
        }
        from.deserialize_any(NumberOrTime)
    }
}

/// Ticks since midnight.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "String", description = "A time of day, such as \"06:00\".")]
#[schemars(extend("pattern" = "^ *([01]?[0-9]|2[0-3]):[0-5]?[0-9](:00)? *$"))]
pub struct TimeOfDay(pub u32);

impl TimeOfDay {
    pub const fn hour(hour: u32) -> Self {
        Self(hour * Ticks::HOUR.0)
    }

    fn parse(text: &str) -> Option<Self> {
        let (hour, minute) = text.trim().split_once(':')?;
        let minute = minute.strip_suffix(":00").unwrap_or(minute);
        let (hour, minute) = (hour.parse::<u32>().ok()?, minute.parse::<u32>().ok()?);
        (hour < 24 && minute < 60).then(|| Self(hour * Ticks::HOUR.0 + minute * Ticks::MINUTE.0))
    }
}

impl<'de> Deserialize<'de> for TimeOfDay {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a time of day in quotes, such as \"06:00\"", |text| {
            Self::parse(text).ok_or_else(|| format!("{text:?} is not a time from \"00:00\" to \"23:59\""))
        })
    }
}

impl Serialize for TimeOfDay {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / Ticks::HOUR.0, self.0 % Ticks::HOUR.0 / Ticks::MINUTE.0)
    }
}
