//! Game time.

use std::{
    hash::Hash,
    ops::{Add, Sub},
};

use crate::defs::{Ticks, TimeOfDay};

/// A moment, in ticks since the colony began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u64);

impl Tick {
    pub fn is_every(self, period: Ticks) -> bool {
        self.0.is_multiple_of(period.0.into())
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, ticks: Ticks) -> Self {
        Self(self.0 + u64::from(ticks.0))
    }
}

impl Sub for Tick {
    type Output = Ticks;

    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0).try_into().unwrap_or(u32::MAX))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Tick,
    pub start: TimeOfDay,
}

impl Clock {
    /// The day, from 1, and the time of day.
    pub fn date(self, tick: Tick) -> (u64, TimeOfDay) {
        let (since_midnight, day) = (tick.0 + u64::from(self.start.0), u64::from(Ticks::DAY.0));
        (since_midnight / day + 1, TimeOfDay((since_midnight % day) as u32))
    }

    pub fn day(self) -> u64 {
        self.date(self.now).0
    }

    pub fn time(self) -> TimeOfDay {
        self.date(self.now).1
    }
}
