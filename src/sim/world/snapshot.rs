//! The world as plain data, and the way back. Loading rebuilds the indexes and plans nothing.

use std::sync::Arc;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::{
    Bay, Body, Building, BuildingId, Colony, Entities, Indexes, Life, Stack, Stock, Task, TaskId, Unit, UnitId, World,
    land::footing, ledger::Entry,
};
use crate::{
    defs::Defs,
    sim::map::{Pos, SavedMap},
};

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) colony: Colony,
    map: SavedMap,
    pub(super) piles: Vec<(Pos, Stack)>,
    pub(super) units: Vec<(UnitId, Unit, Body, Life)>,
    pub(super) buildings: Vec<(BuildingId, Building)>,
    pub(super) tasks: Vec<(TaskId, Task)>,
    /// The handles that the next entities will get.
    pub(super) free: Vec<Entity>,
}

impl World {
    pub fn snapshot(&self) -> Snapshot {
        let unit = |id| (id, Unit::clone(&self.unit(id)), Body::clone(&self.body(id)), Life::clone(&self.life(id)));
        Snapshot {
            colony: self.colony.clone(),
            map: self.map.saved(),
            piles: self.piles(),
            units: self.crew().roster.iter().chain(self.colony.raiders.keys()).copied().map(unit).collect(),
            buildings: self.all().into_iter().map(|id| (id, Building::clone(&self.building(id)))).collect(),
            tasks: self.all().into_iter().map(|id| (id, Task::clone(&self.task(id)))).collect(),
            free: self.entities.0.freelist().collect(),
        }
    }

    /// The error says what makes no sense.
    pub fn restore(snapshot: Snapshot, defs: Arc<Defs>) -> Result<Self, &'static str> {
        const BAD_MAP: &str = "the map does not match its size";
        let terrain = snapshot.map.terrain().ok_or(BAD_MAP)?;
        snapshot.check(terrain.bounds())?;
        let Snapshot { colony, map, piles, units, buildings, tasks, free } = snapshot;
        let mut footings = terrain.map(|terrain| footing(&defs[terrain], None));
        for (_, building) in buildings.iter().filter(|(_, building)| building.built) {
            for at in building.area.tiles() {
                footings[at] = footing(&defs[terrain[at]], Some(&defs[building.kind]));
            }
        }
        let map = map.restore(terrain, &footings).ok_or(BAD_MAP)?;
        let roster: Vec<_> = units.iter().map(|unit| unit.0).collect();
        let entities = respawn(units, buildings, tasks, &free);
        let (index, piles) = (Indexes::new(&defs, &map), piles.into_iter().collect());
        let mut world = Self {
            defs,
            map,
            colony,
            entities,
            piles,
            index,
            stirs: Default::default(),
            shots: Vec::new(),
            odometer: Default::default(),
        };
        world.build_indexes(&roster);
        Ok(world)
    }

    fn build_indexes(&mut self, roster: &[UnitId]) {
        let mut stocks: Vec<_> = self.piles.keys().map(|&at| Stock::Tile(at)).collect();
        stocks.extend(self.colony.strays().map(|stray| Stock::Stray(stray.0)));
        for (&id, zone) in &self.colony.zones {
            self.index.zone_at.extend(zone.tiles.iter().map(|&at| (at, id)));
            stocks.extend(zone.tiles.iter().map(|&at| Stock::Tile(at)));
        }
        for id in self.all::<Building>() {
            let area = self.building(id).area;
            self.index.building_at.extend(area.tiles().map(|at| (at, id)));
            self.signpost(id);
            stocks.extend(Bay::ALL.map(|bay| Stock::Bay(id, bay)));
        }
        self.colony.rooms.clone().values().for_each(|room| self.file_room(room, Entry::Add));
        roster.iter().for_each(|&id| self.enrol(id));
        self.find_crewed_islands();
        for id in self.all::<Task>() {
            let task = Task::clone(&self.task(id));
            self.index.board.pin(id, &task, Entry::Add);
            self.book_plan(id, &task.plan, Entry::Add);
            stocks.push(Stock::Load(id));
        }
        stocks.sort_unstable();
        stocks.dedup();
        for stock in stocks {
            for (item, count) in self.contents(stock) {
                self.index.tallies[item.index()].count(stock, count.into());
            }
            self.shelve(stock);
        }
        self.stirs.clear();
    }

    /// The first index that differs from one rebuilt from the saved state.
    pub fn stale_index(&self) -> Option<&'static str> {
        let rebuilt = match Self::restore(self.snapshot(), Arc::clone(&self.defs)) {
            Ok(rebuilt) => rebuilt,
            Err(fault) => return Some(fault),
        };
        let (ours, fresh) = (&self.index, &rebuilt.index);
        let comparisons = [
            ("the regions", self.map.agrees_with(&rebuilt.map)),
            ("the ledger", ours.ledger == fresh.ledger),
            ("the board", ours.board == fresh.board),
            ("the crew", ours.crew.agrees_with(&fresh.crew)),
            ("the stocks", ours.stocks == fresh.stocks),
            ("the tallies", ours.tallies == fresh.tallies),
            ("the buildings", ours.buildings == fresh.buildings && ours.building_at == fresh.building_at),
            ("the alarms", ours.alarms == fresh.alarms),
            ("the homes", (&ours.residents, ours.housed) == (&fresh.residents, fresh.housed)),
            ("the air", ours.room_at == fresh.room_at && ours.air == fresh.air),
            (
                "the rooms",
                self.colony.rooms.iter().all(|(&key, room)| self.map.room(key).as_ref() == Some(&room.tiles)),
            ),
            ("the fruit", ours.fruit == fresh.fruit),
            ("the zones", ours.zone_at == fresh.zone_at),
        ];
        comparisons.into_iter().find(|comparison| !comparison.1).map(|comparison| comparison.0)
    }
}

fn respawn(
    units: Vec<(UnitId, Unit, Body, Life)>,
    buildings: Vec<(BuildingId, Building)>,
    tasks: Vec<(TaskId, Task)>,
    free: &[Entity],
) -> Entities {
    let mut world = hecs::World::new();
    // In any other order than by number, hecs takes quadratic time. So all are made first, and filled afterwards.
    let mut all: Vec<_> = (units.iter().map(|unit| unit.0.entity()))
        .chain(buildings.iter().map(|it| it.0.entity()))
        .chain(tasks.iter().map(|it| it.0.entity()))
        .collect();
    all.sort_unstable_by_key(|entity| entity.id());
    all.into_iter().for_each(|entity| world.spawn_at(entity, ()));
    units.into_iter().for_each(|(id, unit, body, life)| _ = world.insert(id.entity(), (unit, body, life)));
    buildings.into_iter().for_each(|(id, building)| _ = world.insert_one(id.entity(), building));
    tasks.into_iter().for_each(|(id, task)| _ = world.insert_one(id.entity(), task));
    world.set_freelist(free);
    Entities(world)
}
