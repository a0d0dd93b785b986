//! The course of a run: research, power, what is coming, and what has been.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Outcome, Tick, Tone, World};
use crate::{
    defs::{BuildingKind, EventDef, EventId, ProjectDef, ProjectId},
    sim::map::Pos,
};

const MOST_ANNALS: usize = 2000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Research {
    pub chosen: Option<ProjectId>,
    /// Ticks of work on each project that has been begun.
    pub progress: BTreeMap<ProjectId, u32>,
    pub done: BTreeSet<ProjectId>,
}

/// The one grid, as it stood at its last review.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Power {
    pub made: u64,
    pub used: u64,
    /// Power times ticks.
    pub charge: u64,
    pub capacity: u64,
}

/// An event that has been announced.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Omen {
    pub event: EventId,
    pub due: Tick,
    pub at: Pos,
    pub raiders: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Raider {
    /// Where it came from, and means to get back to.
    pub exit: Pos,
    pub gives_up: Tick,
    /// It has done harm, so the wardens no longer wait for it.
    pub has_struck: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    /// The project that must be finished before this can be built.
    pub fn lock_on(&self, kind: BuildingKind) -> Option<ProjectId> {
        self.defs[kind]
            .project
            .filter(|project| self.has(super::Feature::Research) && !self.colony.research.done.contains(project))
    }

    pub fn can_build(&self, kind: BuildingKind) -> bool {
        self.defs[kind].group.is_some() && self.lock_on(kind).is_none()
    }

    pub fn can_research(&self, project: ProjectId) -> bool {
        let done = &self.colony.research.done;
        !done.contains(&project) && self.defs[project].after.iter().all(|first| done.contains(first))
    }

    pub fn percent_researched(&self, project: ProjectId) -> u32 {
        let progress = self.colony.research.progress.get(&project).copied().unwrap_or(0);
        (u64::from(progress) * 100 / u64::from(self.defs[project].takes.0)).min(99) as u32
    }

    pub fn discoveries(&self) -> impl Iterator<Item = &ProjectDef> {
        self.colony.research.done.iter().map(|&project| &self.defs[project])
    }

    pub fn weather(&self) -> impl Iterator<Item = (EventId, &EventDef)> {
        self.colony.story.weather.keys().map(|&event| (event, &self.defs[event]))
    }
}
