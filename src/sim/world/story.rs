//! The course of a run: what is coming, and what has been.

use std::collections::{BTreeMap, BTreeSet};

use super::{Outcome, Tick, Tone, World};
use crate::{
    defs::{BuildingKind, EventDef, EventId},
    sim::map::Pos,
};

const MOST_ANNALS: usize = 2000;

/// An event that has been announced.
#[derive(Clone, Copy, Debug)]
pub struct Omen {
    pub event: EventId,
    pub due: Tick,
    pub at: Pos,
    pub raiders: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Raider {
    /// Where it came from, and means to get back to.
    pub exit: Pos,
    pub gives_up: Tick,
    /// It has done harm, so the wardens no longer wait for it.
    pub has_struck: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Story {
    /// When chance next brings an event. `None` before the first.
    pub next: Option<Tick>,
    pub omens: Vec<Omen>,
    /// The events that last, and when each ends.
    pub weather: BTreeMap<EventId, Tick>,
    /// The kinds of site that have drawn their event.
    pub drawn: BTreeSet<BuildingKind>,
    pub deaths: Vec<Tick>,
    pub raiders_killed: u32,
    /// The worth of all that raiders have carried off.
    pub stolen: u64,
    pub ended: Option<Tick>,
    /// What the chronicle tells.
    pub annals: Vec<(Tick, String)>,
}

impl World {
    /// Logs something that the chronicle will tell too.
    pub fn record(&mut self, tone: Tone, text: String, at: Option<Pos>) {
        let (now, annals) = (self.now(), &mut self.colony.story.annals);
        // The first days and the last are the ones to keep.
        if annals.len() >= MOST_ANNALS {
            annals.remove(MOST_ANNALS / 2);
        }
        annals.push((now, text.clone()));
        self.note(tone, text, at);
    }

    /// A run ends once. Whatever follows a win does not take it back.
    pub fn end(&mut self, outcome: Outcome) {
        let name = &self.colony.name;
        let text = match outcome {
            Outcome::Won => format!("The spire stands, and the sky is finished. {name} breathes free."),
            Outcome::Lost | Outcome::Playing => format!("Nobody is left. {name} is lost."),
        };
        if self.colony.outcome == Outcome::Playing {
            (self.colony.outcome, self.colony.story.ended) = (outcome, Some(self.now()));
            self.record(if outcome == Outcome::Won { Tone::Notable } else { Tone::Trouble }, text, None);
        }
    }

    pub fn weather(&self) -> impl Iterator<Item = (EventId, &EventDef)> {
        self.colony.story.weather.keys().map(|&event| (event, &self.defs[event]))
    }
}
