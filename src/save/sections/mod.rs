//! What a save holds, as named sections of records. These types are the file format, and nothing else uses them.
//!
//! Each record is made from the world by `of`, and turned back by `restore`. So the game's own types can change freely,
//! and a change to the format is always a change in this folder.

mod buildings;
mod colony;
mod goods;
mod land;
mod loader;
mod orders;
mod phrase;
mod script;
mod story;
mod tasks;
mod units;
mod words;

use std::{collections::BTreeSet, sync::Arc};

use loader::Loader;
use serde::{Deserialize, Serialize};
pub use words::Word;

use crate::{
    defs::Defs,
    sim::{
        Game,
        world::{Serial, Snapshot, World},
    },
};

/// All that affects the future.
#[derive(Serialize, Deserialize)]
pub struct Sections {
    colony: colony::Founding,
    power: colony::Grid,
    research: colony::Studies,
    map: land::Terrain,
    air: land::Rooms,
    goods: goods::Goods,
    zones: goods::Zones,
    story: story::History,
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
            power: colony::Grid::of(world),
            research: colony::Studies::of(world),
            map: land::Terrain::of(world),
            air: land::Rooms::of(world),
            goods: goods::Goods::of(world),
            zones: goods::Zones::of(world),
            story: story::History::of(world),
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
    pub fn restore(self, defs: &Arc<Defs>, plans: Plans) -> Result<(Game, BTreeSet<String>), &'static str> {
        let last_serial = Serial(self.colony.last_id);
        let buildings = self.buildings.iter().map(|building| building.id);
        let ids = buildings.chain(self.units.iter().map(|unit| unit.id)).chain(self.tasks.iter().map(|task| task.id));
        let mut loader = Loader::new(defs, ids, last_serial, plans)?;
        let mut colony = self.colony.restore(&mut loader);
        let map = self.map.restore(&mut colony, &mut loader);
        let (piles, units, buildings, tasks) = Default::default();
        let mut state = Snapshot { colony, map, piles, units, buildings, tasks, last_serial };

        state.colony.power = self.power.restore();
        state.colony.research = self.research.restore(&mut loader);
        state.colony.story = self.story.restore(&mut loader);
        state.colony.log = self.log.into_iter().map(story::LogLine::restore).collect();
        self.air.restore(&mut state.colony);
        self.goods.restore(&mut state, &mut loader);
        self.zones.restore(&mut state.colony, &mut loader);
        // Each of these may name those before it.
        for building in self.buildings {
            building.restore(&mut state, &mut loader);
        }
        for unit in self.units {
            unit.restore(&mut state, &mut loader);
        }
        state.colony.orders = self.orders.restore(&mut loader);
        tasks::restore_all(self.tasks, &mut state, &mut loader);
        let script = self.script.into_iter().filter_map(|line| line.restore(&mut loader)).collect();
        Ok((Game::resume(World::restore(state, Arc::clone(defs))?, script), loader.forgotten))
    }
}
