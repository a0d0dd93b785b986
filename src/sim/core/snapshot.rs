//! The core's state as plain data, and the way back. Loading rebuilds the indexes and plans nothing.

use std::sync::Arc;

use super::{
    Bay, Body, Building, BuildingId, Carried, Colony, Hooks, Labour, Serial, Stack, Stock, Task, TaskId, Unit, UnitId,
    World, entities::Entities, index::Filing,
};
use crate::{
    defs::{Defs, Faction},
    sim::map::{Footing, Pos, SavedMap},
};

pub struct Snapshot {
    pub colony: Colony,
    pub map: SavedMap,
    pub piles: Vec<(Pos, Stack)>,
    pub units: Vec<SavedUnit>,
    pub buildings: Vec<(BuildingId, Building)>,
    pub tasks: Vec<(TaskId, Task)>,
    pub last_serial: Serial,
}

pub struct SavedUnit {
    pub id: UnitId,
    pub unit: Unit,
    pub body: Body,
    pub faction: Faction,
    pub labour: Option<Labour>,
}

impl World {
    /// The features' state and components are theirs to add. The error says what makes no sense.
    pub fn restore(snapshot: Snapshot, defs: Arc<Defs>, hooks: &'static Hooks) -> Result<Self, &'static str> {
        const BAD_MAP: &str = "the map does not match its size";
        let terrain = snapshot.map.terrain().ok_or(BAD_MAP)?;
        snapshot.check(terrain.bounds())?;
        let Snapshot { colony, map, piles, mut units, buildings, tasks, last_serial } = snapshot;
        let mut footings = terrain.map(|terrain| Footing::of(&defs[terrain], None));
        for (_, building) in &buildings {
            for at in building.area.tiles() {
                footings[at] = Footing::of(&defs[terrain[at]], building.standing().map(|kind| &defs[kind]));
            }
        }
        let map = map.restore(terrain, &footings).ok_or(BAD_MAP)?;
        let mut world = Self::bare(defs, colony, map, hooks);
        world.piles = piles.into_iter().collect();
        world.entities = Entities::after(last_serial);
        for (id, building) in buildings {
            world.entities.spawn_as(id, (building,));
        }
        for (id, task) in tasks {
            world.entities.spawn_as(id, (task,));
        }
        units.sort_by_key(|saved| saved.id);
        let passengers: Vec<_> = units.iter().filter_map(|saved| Some((saved.body.passenger?, saved.id))).collect();
        for SavedUnit { id, unit, body, faction, labour } in units {
            match labour {
                Some(labour) => world.entities.spawn_as(id, (unit, body, faction, labour)),
                None => world.entities.spawn_as(id, (unit, body, faction)),
            }
            world.index_unit(id);
        }
        for (passenger, carrier) in passengers {
            world.attach(passenger, Carried(carrier));
        }
        world.build_indexes();
        Ok(world)
    }

    fn build_indexes(&mut self) {
        let mut stocks: Vec<_> = self.piles.keys().map(|&at| Stock::Tile(at)).collect();
        stocks.extend(self.colony.strays().map(|stray| Stock::Stray(stray.0)));
        for (&id, zone) in &self.colony.zones {
            self.index.zone_at.extend(zone.tiles.iter().map(|&at| (at, id)));
            stocks.extend(zone.tiles.iter().map(|&at| Stock::Tile(at)));
        }
        for id in self.all::<Building>() {
            let area = self.building(id).area;
            self.index.building_at.extend(area.tiles().map(|at| (at, id)));
            self.tag_building(id);
            stocks.extend(Bay::ALL.map(|bay| Stock::Bay(id, bay)));
        }
        self.find_crewed_islands();
        for id in self.all::<Task>() {
            let task = Task::clone(&self.task(id));
            self.index.board.file(id, &task, Filing::Add);
            self.book_plan(id, &task.plan, Filing::Add);
            stocks.push(Stock::Load(id));
        }
        stocks.sort_unstable();
        stocks.dedup();
        for stock in stocks {
            for (item, count) in self.contents(stock) {
                self.index.tallies[item.index()].count(stock, count.into());
            }
            self.tag_stock(stock);
        }
        self.stirs.clear();
    }

    fn snapshot(&self) -> Snapshot {
        let unit = |id| SavedUnit {
            id,
            unit: Unit::clone(&self.unit(id)),
            body: Body::clone(&self.body(id)),
            faction: self.faction(id),
            labour: self.get::<Labour>(id).map(|labour| Labour::clone(&labour)),
        };
        Snapshot {
            colony: self.colony.clone(),
            map: self.map.saved(),
            piles: self.piles(),
            units: self.all().into_iter().map(unit).collect(),
            buildings: self.all().into_iter().map(|id| (id, Building::clone(&self.building(id)))).collect(),
            tasks: self.all().into_iter().map(|id| (id, Task::clone(&self.task(id)))).collect(),
            last_serial: self.last_serial(),
        }
    }

    /// The first index that differs from one rebuilt from the state alone.
    pub fn stale_index(&self) -> Option<&'static str> {
        let rebuilt = match Self::restore(self.snapshot(), Arc::clone(&self.defs), self.hooks) {
            Ok(rebuilt) => rebuilt,
            Err(fault) => return Some(fault),
        };
        let (ours, fresh) = (&self.index, &rebuilt.index);
        let comparisons = [
            ("the regions", self.map.agrees_with(&rebuilt.map)),
            ("the ledger", ours.ledger == fresh.ledger),
            ("the board", ours.board == fresh.board),
            ("the crew", ours.crew.agrees_with(&fresh.crew)),
            ("the units", ours.units == fresh.units && ours.walkers.covers(&fresh.walkers)),
            ("the passengers", self.units_with::<Carried>() == rebuilt.units_with::<Carried>()),
            ("the stocks", ours.stocks == fresh.stocks),
            ("the tallies", ours.tallies == fresh.tallies),
            ("the buildings", ours.buildings == fresh.buildings && ours.building_at == fresh.building_at),
            ("the alarms", ours.alarms == fresh.alarms),
            ("the zones", ours.zone_at == fresh.zone_at),
        ];
        comparisons.into_iter().find(|comparison| !comparison.1).map(|comparison| comparison.0)
    }
}
