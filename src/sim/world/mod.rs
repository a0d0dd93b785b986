//! The state of a colony, and the indexes that follow it.
//!
//! Every change goes through a method here, which keeps the indexes true and leaves a [`Stir`]
//! for the systems to answer. Nothing here decides anything.

mod agenda;
mod board;
mod body;
mod building;
mod clock;
mod colony;
mod crew;
mod entities;
mod goods;
mod land;
mod ledger;
mod life;
mod log;
mod order;
mod plan;
mod research;
mod room;
mod sieve;
mod snapshot;
mod soundness;
mod stir;
mod stock;
mod store;
mod story;
mod task;

use std::{collections::BTreeSet, sync::Arc};

pub use board::{Board, Demand, Desk, Lane};
pub use body::{Body, Odometer};
pub use building::{Building, BuildingId, Damage, Sign, Trade};
pub use clock::{Clock, Tick};
pub use colony::{Colony, Feature, Outcome, Power, Target};
pub use crew::{Crew, Duty, MOST_UNITS, Unit, UnitId, WorkPriority};
use entities::Entities;
pub use entities::{Handle, Serial};
pub use goods::{Flow, Tally};
use hecs::{Component, Ref};
pub use ledger::{Berth, Claim, Ledger, Way};
pub use life::{Gauge, Life};
pub use log::{Log, LogEntry, Tone};
pub use order::{Order, OrderEvent, OrderId, OrderResult, OrderTarget, Orders};
pub use plan::{Aim, Deed, Effort, Place, Plan, Purpose, Step, Stint, Verb};
pub use research::Research;
pub use room::{Air, Room};
use rustc_hash::FxHashMap;
pub use sieve::Sieve;
pub use snapshot::Snapshot;
pub use stir::Stir;
pub use stock::{Bay, Role, Shelf, Stack, Stock};
pub use store::{Priority, Store, Zone, ZoneId};
pub use story::{Omen, Raider, Story};
pub use task::{Goal, Job, JobKind, Share, Standing, Status, Subject, Task, TaskId, Why};

use crate::{
    defs::{Defs, ItemDef, TerrainId},
    sim::map::{Directory, Grid, Map, Pos},
};

pub struct World {
    pub defs: Arc<Defs>,
    pub map: Map,
    pub colony: Colony,
    entities: Entities,
    piles: FxHashMap<Pos, Stack>,
    index: Indexes,
    stirs: BTreeSet<Stir>,
    /// The latest shots, from where and to where. They are only for show, and are not saved.
    pub shots: Vec<(Tick, Pos, Pos)>,
    pub odometer: Odometer,
}

/// Derived from the saved state alone, so that a loaded game has the same.
#[derive(Default)]
struct Indexes {
    ledger: Ledger,
    board: Board,
    crew: Crew,
    stocks: Directory<Shelf, Stock>,
    buildings: Directory<Sign, BuildingId>,
    building_at: FxHashMap<Pos, BuildingId>,
    zone_at: FxHashMap<Pos, ZoneId>,
    /// Terrain that bears food, by its kind.
    fruit: Directory<TerrainId, Pos>,
    alarms: BTreeSet<(Tick, UnitId)>,
    residents: FxHashMap<BuildingId, smallvec::SmallVec<[(u8, UnitId); 4]>>,
    housed: usize,
    room_at: FxHashMap<Pos, Pos>,
    air: Directory<(), Pos>,
    /// By item.
    tallies: Vec<Tally>,
}

impl Indexes {
    fn new(defs: &Defs, map: &Map) -> Self {
        let mut new = Self { tallies: vec![Tally::default(); defs.ids::<ItemDef>().count()], ..Self::default() };
        let bears: Vec<_> = defs.ids().map(|terrain| defs.bears_food(terrain)).collect();
        for (at, &terrain) in map.bounds().tiles().zip(map.terrain().cells()).filter(|tile| bears[tile.1.index()]) {
            new.fruit.file(at, at, &[terrain]);
        }
        new
    }
}

impl World {
    pub fn new(defs: Arc<Defs>, colony: Colony, terrain: Grid<TerrainId>) -> Self {
        let footings = terrain.map(|terrain| land::footing(&defs[terrain], None));
        let mut map = Map::new(terrain, &footings);
        if colony.without.contains(&Feature::Fog) {
            map.lift_all_fog();
        }
        let (entities, piles, stirs) = Default::default();
        Self {
            index: Indexes::new(&defs, &map),
            defs,
            map,
            colony,
            entities,
            piles,
            stirs,
            shots: Vec::new(),
            odometer: Odometer::default(),
        }
    }

    pub fn now(&self) -> Tick {
        self.colony.clock.now
    }

    pub fn last_serial(&self) -> Serial {
        self.entities.last_serial()
    }

    pub fn has(&self, feature: Feature) -> bool {
        !self.colony.without.contains(&feature)
    }

    pub fn stir(&mut self, stir: Stir) {
        self.stirs.insert(stir);
    }

    pub fn next_stir(&mut self, is_due: impl Fn(Stir) -> bool) -> Option<Stir> {
        self.stirs.first().filter(|&&stir| is_due(stir))?;
        self.stirs.pop_first()
    }

    /// For a handle that may have outlived its entity.
    pub fn find<T: Component>(&self, handle: Handle<T>) -> Option<Ref<'_, T>> {
        self.entities.find(handle)
    }

    pub fn all<T: Component>(&self) -> Vec<Handle<T>> {
        self.entities.those(|_| true)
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

    pub fn life(&self, id: UnitId) -> Ref<'_, Life> {
        self.entities.get(id)
    }

    pub fn fruit(&self) -> &Directory<TerrainId, Pos> {
        &self.index.fruit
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

    pub fn stocks(&self) -> &Directory<Shelf, Stock> {
        &self.index.stocks
    }

    pub fn buildings(&self) -> &Directory<Sign, BuildingId> {
        &self.index.buildings
    }
}

#[cfg(test)]
impl World {
    /// A few tiles of bare ground.
    pub fn meadow() -> Self {
        let defs = Defs::load(&[]).unwrap();
        let colony =
            Colony::new(defs.world.colony_names[0].clone(), 1, defs.world.mode, crate::defs::TimeOfDay::hour(8));
        let terrain = Grid::filled((8, 2), defs.world.ground);
        Self::new(defs, colony, terrain)
    }
}
