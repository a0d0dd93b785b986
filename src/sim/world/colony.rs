//! The colony's plain records, which are saved as they are.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Clock, Flow, Orders, Raider, Research, Room, Story, Tick, UnitId, Zone, ZoneId, log::Log};
use crate::{
    defs::{ItemId, ModeId, TerrainId, Text, TimeOfDay, WorkId},
    sim::{dice::Dice, map::Pos},
};

/// A part of the game that a scenario can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    Events,
    Needs,
    Timetable,
    Air,
    Power,
    Fog,
    Research,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// The one grid, as it stood at its last review.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Power {
    pub made: u64,
    pub used: u64,
    /// Power times ticks.
    pub charge: u64,
    pub capacity: u64,
}

/// "Keep so many in stock."
#[derive(Clone, Debug, Default)]
pub struct Target {
    pub count: u32,
    pub met: bool,
    /// The marks that the colony made by itself to meet it.
    pub marks: BTreeSet<Pos>,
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
    pub story: Story,
    pub research: Research,
    pub power: Power,

    pub orders: Orders,
    /// The captain, while the player walks it by hand.
    pub steered: Option<UnitId>,
    pub downed: BTreeSet<UnitId>,
    pub log: Log,
    /// Finished tasks, by kind.
    pub done: BTreeMap<String, u64>,
    /// When someone last took up each kind of work.
    pub last_served: BTreeMap<WorkId, Tick>,
    pub targets: BTreeMap<ItemId, Target>,
    /// When each tile will turn into something else, if it is still of this terrain.
    pub growing: BTreeSet<(Tick, Pos, TerrainId)>,
    pub flows: BTreeMap<ItemId, Flow>,
    /// The flows as they stood at regular times, oldest first.
    pub history: VecDeque<BTreeMap<ItemId, Flow>>,
    pub raiders: BTreeMap<UnitId, Raider>,
    /// A tile of the room in use that has the least air.
    pub stuffiest: Option<Pos>,
    pub rooms: BTreeMap<Pos, Room>,
    pub zones: BTreeMap<ZoneId, Zone>,
    pub last_zone: ZoneId,
    pub strays: BTreeMap<(Pos, ItemId), u32>,
}

impl Colony {
    pub fn new(name: Text, seed: u64, mode: ModeId, start: TimeOfDay) -> Self {
        Self {
            name,
            seed,
            clock: Clock { now: Tick(0), start },
            dice: Dice::seeded(seed),
            without: BTreeSet::new(),
            home: Pos::default(),
            outcome: Outcome::Playing,
            mode,
            story: Story::default(),
            research: Research::default(),
            power: Power::default(),
            raiders: BTreeMap::new(),
            rooms: BTreeMap::new(),
            stuffiest: None,

            orders: Orders::default(),
            steered: None,
            downed: BTreeSet::new(),
            log: Log::new(),
            done: BTreeMap::new(),
            last_served: BTreeMap::new(),
            targets: BTreeMap::new(),
            growing: BTreeSet::new(),
            flows: BTreeMap::new(),
            history: VecDeque::new(),
            zones: BTreeMap::new(),
            last_zone: ZoneId::default(),
            strays: BTreeMap::new(),
        }
    }

    pub fn zones(&self) -> &BTreeMap<ZoneId, Zone> {
        &self.zones
    }

    pub fn rooms(&self) -> &BTreeMap<Pos, Room> {
        &self.rooms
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
}
