//! When ticks and frames are due.

use std::time::{Duration, Instant};

use crate::play::Speed;

/// No more than ten frames a second: at normal speed that is every tick.
const FRAME: Duration = Duration::from_millis(100);
/// Frames are spaced out so that a colony at a high speed sends no more bytes a second than this.
const BUDGET: u32 = 3500;
/// No frame holds back the next for longer.
const LONGEST_GAP: Duration = Duration::from_millis(1500);
/// How often to look whether another game wants the colony.
const LOOK: Duration = Duration::from_millis(100);
/// The longest that ticks run without a look at the keys.
const SLICE: Duration = Duration::from_millis(1);
/// A machine that cannot keep up runs slower, instead of owing ticks for ever.
const MOST_ARREARS: Duration = Duration::from_millis(250);

pub struct Pacer {
    next_tick: Instant,
    next_frame: Instant,
    next_look: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        Self { next_tick: Instant::now(), next_frame: Instant::now(), next_look: Instant::now() }
    }

    pub fn sent(&mut self, bytes: usize) {
        let cost = (Duration::from_secs(bytes as u64) / BUDGET).min(LONGEST_GAP);
        if cost > FRAME {
            self.next_frame = Instant::now() + cost;
        }
    }

    pub fn is_time_to_look(&mut self) -> bool {
        let is_time = Instant::now() >= self.next_look;
        if is_time {
            self.next_look = Instant::now() + LOOK;
        }
        is_time
    }

    /// How long there is nothing to do but wait for input. `None` is for ever.
    pub fn rest(&self, speed: Option<Speed>) -> Option<Duration> {
        speed.map(|_| self.next_tick.saturating_duration_since(Instant::now()))
    }

    /// Runs the ticks that are due, for one slice at most. `tick` says whether to go on. Returns whether a frame is due.
    pub fn run(&mut self, speed: Speed, mut tick: impl FnMut() -> bool) -> bool {
        let start = Instant::now();
        let period = speed.ticks_a_second().map_or(Duration::ZERO, |rate| Duration::from_secs(1) / rate);
        if start.saturating_duration_since(self.next_tick) > MOST_ARREARS {
            self.next_tick = start;
        }
        let mut ticked = false;
        while self.next_tick <= Instant::now() && start.elapsed() < SLICE {
            self.next_tick += period;
            ticked = true;
            if !tick() {
                return true;
            }
        }
        let is_due = ticked && (period >= FRAME || start >= self.next_frame);
        if is_due {
            self.next_frame = start + FRAME;
        }
        is_due
    }
}
