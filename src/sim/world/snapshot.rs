//! The world as plain data, and the way back. Loading rebuilds the indexes and plans nothing.

use std::sync::Arc;

use super::{
    Bay, Body, Building, BuildingId, Colony, Entities, Indexes, Life, Serial, Stack, Stock, Task, TaskId, Unit, UnitId,
    World, land::footing, ledger::Entry,
};
use crate::{
    defs::Defs,
    sim::map::{Pos, SavedMap},
};

pub struct Snapshot {
    pub colony: Colony,
    pub map: SavedMap,
    pub piles: Vec<(Pos, Stack)>,
    pub units: Vec<(UnitId, Unit, Body, Life)>,
    pub buildings: Vec<(BuildingId, Building)>,
    pub tasks: Vec<(TaskId, Task)>,
    pub last_serial: Serial,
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
            last_serial: self.last_serial(),
        }
    }

    /// The error says what makes no sense.
    pub fn restore(snapshot: Snapshot, defs: Arc<Defs>) -> Result<Self, &'static str> {
        const BAD_MAP: &str = "the map does not match its size";
        let terrain = snapshot.map.terrain().ok_or(BAD_MAP)?;
        snapshot.check(terrain.bounds())?;
        let Snapshot { colony, map, piles, units, buildings, tasks, last_serial } = snapshot;
        let mut footings = terrain.map(|terrain| footing(&defs[terrain], None));
        for (_, building) in buildings.iter().filter(|(_, building)| building.built) {
            for at in building.area.tiles() {
                footings[at] = footing(&defs[terrain[at]], Some(&defs[building.kind]));
            }
        }
        let map = map.restore(terrain, &footings).ok_or(BAD_MAP)?;
        let roster: Vec<_> = units.iter().map(|unit| unit.0).collect();
        let mut entities = Entities::after(last_serial);
        for (id, unit, body, life) in units {
            entities.spawn_as(id, (unit, body, life));
        }
        for (id, building) in buildings {
            entities.spawn_as(id, (building,));
        }
        for (id, task) in tasks {
            entities.spawn_as(id, (task,));
        }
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
