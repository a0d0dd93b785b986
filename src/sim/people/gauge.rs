//! Levels as lines in time, which cost nothing from tick to tick.

use crate::{defs::Ticks, sim::core::Tick};

/// A level from 0 to 100 that moves at a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// In millionths of the whole.
    pub value: i32,
    pub since: Tick,
    pub rate: i32,
}

impl Gauge {
    const FULL: i32 = 1_000_000;
    const POINT: i32 = Self::FULL / 100;

    pub fn steady(points: u32) -> Self {
        Self { value: points.min(100) as i32 * Self::POINT, since: Tick(0), rate: 0 }
    }

    /// The rate that goes from 0 to 100 in `time`, scaled by a percentage.
    pub fn rate(time: Ticks, percent: u32) -> i32 {
        (u64::from(percent) * Self::POINT as u64).div_ceil(time.0.into()).min(Self::FULL as u64) as i32
    }

    fn value(self, now: Tick) -> i32 {
        let moved = i64::from(self.rate) * i64::from((now - self.since).0);
        (i64::from(self.value) + moved).clamp(0, Self::FULL.into()) as i32
    }

    /// Rounded up, so that only an empty gauge reads 0.
    pub fn level(self, now: Tick) -> u32 {
        (self.value(now) as u32).div_ceil(Self::POINT as u32)
    }

    pub fn is_falling(self) -> bool {
        self.rate < 0
    }

    /// From now on it moves at `rate` a tick.
    pub fn set_rate(&mut self, now: Tick, rate: i32) {
        *self = Self { value: self.value(now), since: now, rate };
    }

    pub fn add(&mut self, now: Tick, points: u32) {
        let value = (self.value(now) + points.min(100) as i32 * Self::POINT).min(Self::FULL);
        *self = Self { value, since: now, ..*self };
    }

    pub fn take(&mut self, now: Tick, points: u32) {
        let value = (self.value(now) - points.min(100) as i32 * Self::POINT).max(0);
        *self = Self { value, since: now, ..*self };
    }

    /// How long until its level is below `points`, if it is above and falling.
    pub fn falls_below(self, now: Tick, points: u32) -> Option<Ticks> {
        let above = self.value(now) - (points.checked_sub(1)? as i32 * Self::POINT);
        (self.rate < 0 && above > 0).then(|| Ticks((above as u32).div_ceil(self.rate.unsigned_abs())))
    }
}
