//! Seeds from the calendar and the clock.

use jiff::{Timestamp, tz::TimeZone};

/// Today's date in UTC, as in 20270102, so that it is the same for everyone.
pub fn daily() -> u64 {
    let date = TimeZone::UTC.to_datetime(Timestamp::now()).date();
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

/// Short enough to tell a friend.
pub fn fresh() -> u64 {
    Timestamp::now().as_microsecond().unsigned_abs() % 1_000_000
}
