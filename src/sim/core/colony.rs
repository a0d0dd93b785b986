//! The colony's plain records.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clock, Flow, Goal, Log, Loss, Tick, Tone, World, Zone, ZoneId};
use crate::{
    defs::{
        BuildingKind, Defs, EventDef, EventId, ItemId, ModeId, SeasonDef, SeasonId, Text, Ticks, TimeOfDay, WorkId,
    },
    sim::{dice::Dice, map::Pos},
};

/// A part of the game that a scenario can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    Events,
    Needs,
    Timetable,
    Air,
    Power,
    Fog,
    Research,
    Seasons,
    Fire,
    Spoilage,
    /// What heat and cold do to people and crops.
    Heat,
    Bonds,
    Breaks,
    /// Habits and spare work.
    Pastimes,
    Wounds,
    Illness,
    Graves,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// The colony's power, as it stood when it was last reckoned.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Power {
    pub made: u64,
    pub used: u64,
    /// Power times ticks.
    pub charge: u64,
    pub capacity: u64,
}

/// An event that is on its way.
#[derive(Clone, Copy, Debug)]
pub struct Announced {
    pub event: EventId,
    pub due: Tick,
    pub at: Pos,
    pub raiders: u32,
}

#[derive(Clone, Debug)]
pub struct Colony {
    pub name: Text,
    pub seed: u64,
    pub mode: ModeId,
    pub clock: Clock,
    pub dice: Dice,
    pub without: BTreeSet<Feature>,
    /// Where the crew began.
    pub home: Pos,
    pub outcome: Outcome,
    pub ended: Option<Tick>,
    pub power: Power,

    pub announced: Vec<Announced>,
    /// The season, and when it ends. `None` in a colony that has none.
    pub season: Option<(SeasonId, Tick)>,
    /// The events that last, and when each ends.
    pub weather: BTreeMap<EventId, Tick>,

    pub log: Log,
    /// What the chronicle tells.
    pub annals: Vec<(Tick, String)>,
    /// Finished tasks, by kind.
    pub done: BTreeMap<String, u64>,
    /// When someone last took up each kind of work.
    pub last_served: BTreeMap<WorkId, Tick>,

    /// The jobs that a life depends on, and when it will be too late for each.
    pub vital: BTreeMap<Goal, Tick>,
    /// Tiles that have proved too far to go to and come back from. The goods there do not count.
    pub out_of_range: BTreeSet<Pos>,
    pub flows: BTreeMap<ItemId, Flow>,
    /// The part of what was used that was lost.
    pub losses: BTreeMap<(ItemId, Loss), u64>,
    /// The flows as they stood at regular times, oldest first.
    pub history: VecDeque<BTreeMap<ItemId, Flow>>,
    pub zones: BTreeMap<ZoneId, Zone>,
    pub last_zone: ZoneId,
    pub strays: BTreeMap<(Pos, ItemId), u32>,
}

impl Colony {
    /// How often the flows of goods are written down.
    pub const HISTORY_STEP: Ticks = Ticks(3 * Ticks::HOUR.0);
    const HISTORY_KEPT: usize = 161;

    pub fn new(name: Text, seed: u64, mode: ModeId, start: TimeOfDay) -> Self {
        Self {
            name,
            seed,
            mode,
            clock: Clock { now: Tick(0), start },
            dice: Dice::seeded(seed),
            without: BTreeSet::new(),
            home: Pos::default(),
            outcome: Outcome::Playing,
            ended: None,
            power: Power::default(),
            announced: Vec::new(),
            season: None,
            losses: BTreeMap::new(),
            weather: BTreeMap::new(),
            log: Log::new(),
            annals: Vec::new(),
            done: BTreeMap::new(),
            last_served: BTreeMap::new(),
            vital: BTreeMap::new(),
            out_of_range: BTreeSet::new(),
            flows: BTreeMap::new(),
            history: VecDeque::new(),
            zones: BTreeMap::new(),
            last_zone: ZoneId::default(),
            strays: BTreeMap::new(),
        }
    }

    /// The lasting event that stops buildings of this kind, if any does.
    pub fn halting(&self, defs: &Defs, kind: BuildingKind) -> Option<EventId> {
        self.weather.keys().copied().find(|&event| defs[event].halts.contains(&kind))
    }

    pub fn zones(&self) -> &BTreeMap<ZoneId, Zone> {
        &self.zones
    }

    pub fn strays(&self) -> impl Iterator<Item = (Pos, ItemId, u32)> {
        self.strays.iter().map(|(&(at, item), &count)| (at, item, count))
    }

    pub fn count_done(&mut self, kind: &str) {
        match self.done.get_mut(kind) {
            Some(count) => *count += 1,
            None => _ = self.done.insert(kind.into(), 1),
        }
    }

    pub fn write_history(&mut self) {
        self.history.push_back(self.flows.clone());
        self.history.drain(..self.history.len().saturating_sub(Self::HISTORY_KEPT));
    }
}

impl World {
    pub fn season(&self) -> Option<&SeasonDef> {
        self.colony.season.map(|(season, _)| &self.defs[season])
    }

    pub fn is_barren(&self) -> bool {
        self.season().is_some_and(|season| season.barren)
    }

    pub fn weather(&self) -> impl Iterator<Item = (EventId, &EventDef)> {
        self.colony.weather.keys().map(|&event| (event, &self.defs[event]))
    }

    /// A run ends once. Whatever follows a win does not take it back.
    pub fn end(&mut self, outcome: Outcome, tone: Tone, news: String) {
        if self.colony.outcome == Outcome::Playing {
            (self.colony.outcome, self.colony.ended) = (outcome, Some(self.now()));
            self.record(tone, news, None);
        }
    }

    /// A line of the definitions' own, with the colony's name filled in.
    pub fn in_our_name(&self, line: &str) -> String {
        line.replace("{colony}", &self.colony.name)
    }

    /// The colony is lost, or nobody is left of one that had won.
    pub fn is_over(&self) -> bool {
        self.colony.outcome == Outcome::Lost || self.colony.outcome == Outcome::Won && self.crew().roster.is_empty()
    }
}
