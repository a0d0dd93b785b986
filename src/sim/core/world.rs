//! The world, and how to read it.

use std::{any::Any, collections::BTreeSet, sync::Arc};

use hecs::{Component, Ref};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Board, Body, Building, BuildingId, BuildingTag, Colony, Crew, Feature, Handle, Hooks, Ledger, Odometer, Parts,
    Serial, Stack, Stir, Stock, StockTag, Tally, Task, TaskId, Tick, Unit, UnitId, ZoneId, agenda::Agenda,
    entities::Entities,
};
use crate::{
    defs::{Defs, Faction, ItemDef},
    sim::map::{Chunk, Directory, Map, Pos},
};

pub struct World {
    pub defs: Arc<Defs>,
    pub map: Map,
    pub colony: Colony,
    pub hooks: &'static Hooks,
    pub odometer: Odometer,
    pub(super) entities: Entities,
    pub(super) piles: FxHashMap<Pos, Stack>,
    pub(super) index: Indexes,
    pub(super) stirs: BTreeSet<Stir>,
    parts: Parts,
}

/// Derived from the saved state alone, so that a loaded game has the same.
#[derive(Default)]
pub(super) struct Indexes {
    pub ledger: Ledger,
    pub board: Board,
    pub crew: Crew,
    /// By faction.
    pub units: [FxHashMap<Chunk, SmallVec<[UnitId; 4]>>; Faction::ALL.len()],
    pub walkers: Agenda<UnitId>,
    pub alarms: BTreeSet<(Tick, UnitId)>,
    pub stocks: Directory<StockTag, Stock>,
    pub buildings: Directory<BuildingTag, BuildingId>,
    pub building_at: FxHashMap<Pos, BuildingId>,
    pub zone_at: FxHashMap<Pos, ZoneId>,
    /// By item.
    pub tallies: Vec<Tally>,
}

impl World {
    /// With nothing on its map yet.
    pub fn bare(defs: Arc<Defs>, colony: Colony, map: Map, hooks: &'static Hooks) -> Self {
        let tallies = vec![Tally::default(); defs.ids::<ItemDef>().count()];
        Self {
            defs,
            map,
            colony,
            hooks,
            odometer: Odometer::default(),
            entities: Entities::default(),
            piles: FxHashMap::default(),
            index: Indexes { tallies, ..Indexes::default() },
            stirs: BTreeSet::new(),
            parts: (hooks.parts)(),
        }
    }

    pub fn now(&self) -> Tick {
        self.colony.clock.now
    }

    pub fn has(&self, feature: Feature) -> bool {
        let is_in = |feature| !self.colony.without.contains(&feature);
        is_in(feature)
            && match feature {
                Feature::Seasons | Feature::Illness => is_in(Feature::Events),
                Feature::Spoilage | Feature::Heat | Feature::Wounds | Feature::Graves => is_in(Feature::Needs),
                Feature::Bonds | Feature::Breaks | Feature::Pastimes => is_in(Feature::Needs),
                _ => true,
            }
    }

    pub fn last_serial(&self) -> Serial {
        self.entities.last_serial()
    }

    pub fn stir(&mut self, stir: Stir) {
        self.stirs.insert(stir);
    }

    pub fn next_stir(&mut self, is_due: impl Fn(Stir) -> bool) -> Option<Stir> {
        if is_due(*self.stirs.first()?) { self.stirs.pop_first() } else { None }
    }

    /// The state that a feature keeps for the whole colony.
    pub fn part<T: Any>(&self) -> &T {
        self.parts.get()
    }

    pub fn part_mut<T: Any>(&mut self) -> &mut T {
        self.parts.get_mut()
    }

    /// For a handle that may have outlived its entity.
    pub fn find<T: Component>(&self, handle: Handle<T>) -> Option<Ref<'_, T>> {
        self.entities.find(handle)
    }

    pub fn exists<T: Component>(&self, handle: Handle<T>) -> bool {
        self.entities.has::<T, T>(handle)
    }

    /// Oldest first.
    pub fn all<T: Component>(&self) -> Vec<Handle<T>> {
        self.entities.those(|_: &T| true)
    }

    pub fn those<T: Component>(&self, passes: impl Fn(&T) -> bool) -> Vec<Handle<T>> {
        self.entities.those(passes)
    }

    pub fn task(&self, id: TaskId) -> Ref<'_, Task> {
        self.entities.get(id)
    }

    pub fn unit(&self, id: UnitId) -> Ref<'_, Unit> {
        self.entities.get(id)
    }

    pub fn body(&self, id: UnitId) -> Ref<'_, Body> {
        self.entities.get(id)
    }

    pub fn building(&self, id: BuildingId) -> Ref<'_, Building> {
        self.entities.get(id)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.index.ledger
    }

    pub fn board(&self) -> &Board {
        &self.index.board
    }

    pub fn crew(&self) -> &Crew {
        &self.index.crew
    }

    pub fn stocks(&self) -> &Directory<StockTag, Stock> {
        &self.index.stocks
    }

    pub fn buildings(&self) -> &Directory<BuildingTag, BuildingId> {
        &self.index.buildings
    }
}
