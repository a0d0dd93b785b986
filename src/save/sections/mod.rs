//! What a save holds, as named sections of records. These types are the file format, and nothing else uses them.
//!
//! Each record is made from the world by `of`, and turned back by `restore`. So the game's own types can change freely,
//! and a change to the format is always a change in this folder.

mod buildings;
mod carrying;
mod colony;
mod goods;
mod habitat;
mod land;
mod life;
mod loader;
mod memorial;
mod orders;
mod perils;
mod person;
mod phrase;
mod script;
mod story;
mod tasks;
mod units;
mod words;

use std::{collections::BTreeSet, sync::Arc};

use loader::Loader;
use serde::{Deserialize, Serialize};

use crate::{
    defs::Defs,
    sim::{
        Game,
        core::{Serial, Snapshot, World},
        game::registry::{self, HOOKS},
    },
};

pub use words::Word;

/// All that affects the future.
#[derive(Serialize, Deserialize)]
pub struct Sections {
    colony: colony::Founding,
    power: colony::PowerRecord,
    research: colony::Studies,
    map: land::Terrain,
    air: habitat::Atmosphere,
    #[serde(default)]
    climate: habitat::Climate,
    #[serde(default)]
    logistics: carrying::Carrying,
    goods: goods::Goods,
    zones: goods::Zones,
    story: story::History,
    #[serde(default)]
    perils: perils::Perils,
    #[serde(default)]
    memorial: memorial::Memorial,
    log: Vec<story::LogLine>,
    buildings: Vec<buildings::BuildingRecord>,
    units: Vec<units::UnitRecord>,
    orders: orders::OrderBook,
    tasks: Vec<tasks::TaskRecord>,
    script: Vec<script::Scripted>,
}

/// Whether plans can be taken up as they were saved. Under other definitions they cannot.
#[derive(Clone, Copy, PartialEq)]
pub enum Plans {
    Kept,
    Dropped,
}

impl Sections {
    pub fn of(game: &Game) -> Self {
        let world = game.world();
        Self {
            colony: colony::Founding::of(world),
            power: colony::PowerRecord::of(world),
            research: colony::Studies::of(world),
            map: land::Terrain::of(world),
            air: habitat::Atmosphere::of(world),
            climate: habitat::Climate::of(world),
            logistics: carrying::Carrying::of(world),
            goods: goods::Goods::of(world),
            zones: goods::Zones::of(world),
            story: story::History::of(world),
            perils: perils::Perils::of(world),
            memorial: memorial::Memorial::of(world),
            log: world.colony.log.iter().map(story::LogLine::of).collect(),
            buildings: world.all().into_iter().map(|id| buildings::BuildingRecord::of(world, id)).collect(),
            units: world.all().into_iter().map(|id| units::UnitRecord::of(world, id)).collect(),
            orders: orders::OrderBook::of(world),
            tasks: world.all().into_iter().map(|id| tasks::TaskRecord::of(world, id)).collect(),
            script: game
                .script()
                .iter()
                .map(|(tick, command)| script::Scripted::of(&world.defs, *tick, command))
                .collect(),
        }
    }

    /// Also returns what the player had earned or set, and the definitions have no place for.
    pub fn restore(mut self, defs: &Arc<Defs>, plans: Plans) -> Result<(Game, BTreeSet<String>), &'static str> {
        let last_serial = Serial(self.colony.last_id);
        let buildings = self.buildings.iter().map(|building| building.id);
        let ids = buildings.chain(self.units.iter().map(|unit| unit.id)).chain(self.tasks.iter().map(|task| task.id));
        let mut loader = Loader::new(defs, ids, last_serial, plans)?;
        let (colony, map) = (self.colony.restore(&mut loader), self.map.restore(&mut loader));
        let (piles, units, buildings, tasks) = Default::default();
        let mut state = Snapshot { colony, map, piles, units, buildings, tasks, last_serial };

        // First the core's state, from which a world can be made.
        state.colony.power = self.power.restore();
        state.colony.log = self.log.into_iter().map(story::LogLine::restore).collect();
        self.goods.restore(&mut state, &mut loader);
        self.zones.restore(&mut state.colony, &mut loader);
        self.story.restore(&mut state.colony, &mut loader);
        self.perils.restore(&mut state.colony);
        // Each of these may name those before it.
        for building in self.buildings {
            building.restore(&mut state, &mut loader);
        }
        for unit in &mut self.units {
            unit.restore(&mut state, &mut loader);
        }
        let mut orders = self.orders.restore(&mut loader);
        tasks::restore_all(self.tasks, &mut state, &mut orders, &mut loader);
        let mut world = World::restore(state, Arc::clone(defs), &HOOKS)?;

        // Then the features' own.
        *world.part_mut() = self.research.restore(&mut loader);
        self.map.complete(&mut world)?;
        self.climate.complete(&mut world)?;
        self.logistics.complete(&mut world)?;
        self.memorial.complete(&mut world, &loader)?;
        self.air.complete(&mut world)?;
        self.goods.complete(&mut world, &mut loader)?;
        self.story.complete(&mut world);
        self.perils.complete(&mut world, &loader)?;
        orders::complete(orders, &mut world)?;
        for unit in self.units {
            unit.complete(&mut world, &mut loader)?;
        }
        registry::build_indexes(&mut world);
        let script = self.script.into_iter().filter_map(|line| line.restore(&mut loader)).collect();
        Ok((Game::resume(world, script), loader.forgotten))
    }
}
