//! What has happened lately, for the player to read.

use std::collections::VecDeque;

use super::{Tick, UnitId, World};
use crate::{defs::Ticks, sim::map::Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Routine,
    Notable,
    Trouble,
    /// A life is at stake. The game pauses.
    Danger,
}

#[derive(Clone, Debug)]
pub struct LogEntry {
    pub tick: Tick,
    pub tone: Tone,
    pub text: String,
    pub at: Option<Pos>,
    pub times: u32,
}

/// Oldest first.
pub type Log = VecDeque<LogEntry>;

/// The component of a person: what has happened in their life here, oldest first.
#[derive(Clone, Default)]
pub struct Biography(pub Vec<(Tick, String)>);

pub const LONGEST_BIOGRAPHY: usize = 30;
const KEPT: usize = 500;
/// An event is folded into a like one among this many of the latest, if that was within the hour.
const FOLDED: usize = 8;

const MOST_ANNALS: usize = 2000;

impl World {
    /// Logs something that the chronicle will tell too.
    pub fn record(&mut self, tone: Tone, text: String, at: Option<Pos>) {
        self.chronicle(text.clone());
        self.note(tone, text, at);
    }

    /// The log without its routine, newest first. Only reports have the rest.
    pub fn news(&self) -> impl Iterator<Item = &LogEntry> {
        self.colony.log.iter().rev().filter(|entry| entry.tone != Tone::Routine)
    }

    /// Adds to the chronicle alone.
    pub fn chronicle(&mut self, text: String) {
        let (now, annals) = (self.now(), &mut self.colony.annals);
        // The first days and the last are the ones to keep.
        if annals.len() >= MOST_ANNALS {
            annals.remove(MOST_ANNALS / 2);
        }
        annals.push((now, text));
    }

    /// The same, for news that follows a unit's name.
    pub fn record_of(&mut self, unit: UnitId, tone: Tone, news: &str) {
        let (text, at) = (format!("{} {news}.", self.unit(unit).name), self.body(unit).at);
        self.add_to_biography(unit, &text);
        self.record(tone, text, Some(at));
    }

    pub fn add_to_biography(&mut self, unit: UnitId, text: &str) {
        let now = self.now();
        if let Some(Biography(lines)) = self.get_mut(unit) {
            if lines.len() >= LONGEST_BIOGRAPHY {
                lines.remove(LONGEST_BIOGRAPHY / 3);
            }
            lines.push((now, text.into()));
        }
    }

    /// For a state of affairs that is noticed again and again.
    pub fn note_once(&mut self, tone: Tone, text: String, at: Option<Pos>) {
        let mut recent = self.colony.log.iter().rev().take_while(|entry| self.now() - entry.tick < Ticks::DAY);
        if !recent.any(|entry| entry.text == text) {
            self.note(tone, text, at);
        }
    }

    pub fn note(&mut self, tone: Tone, text: String, at: Option<Pos>) {
        let (now, log) = (self.now(), &mut self.colony.log);
        let like = (log.len().saturating_sub(FOLDED)..log.len())
            .find(|&index| log[index].text == text && now - log[index].tick < Ticks::HOUR);
        let earlier = like.and_then(|index| log.remove(index)).map_or(0, |entry| entry.times);
        if log.len() == KEPT {
            // Chatter makes way first, so that it cannot push out what matters.
            let chatter = log.iter().take(KEPT / 2).position(|entry| entry.tone == Tone::Routine);
            log.remove(chatter.unwrap_or(0));
        }
        log.push_back(LogEntry { tick: now, tone, text, at, times: earlier + 1 });
    }
}
