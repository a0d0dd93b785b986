//! What must hold of a snapshot before any of it is used, so that no file can cause a panic.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Goal, OrderTarget, Snapshot, Stock, Subject, Task, Verb};
use crate::sim::map::{Area, Pos};

impl Snapshot {
    pub(super) fn check(&self, bounds: Area) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        require(self.positions().all(|at| bounds.contains(at)), "something lies off the map")?;
        require(self.colony.rooms.iter().all(|(key, room)| room.tiles.first() == Some(key)), "a room is misfiled")?;
        require(self.handles_resolve(), "it refers to something that is not there")?;
        let sane = self.units.iter().all(|(_, _, body, _)| body.pace > 0 && body.pace.max(body.stride) < 1 << 20);
        require(sane && self.colony.clock.now.0 < 1 << 48, "a number is out of range")
    }

    fn positions(&self) -> impl Iterator<Item = Pos> {
        let colony = &self.colony;
        (self.piles.iter().map(|pile| pile.0))
            .chain([colony.home])
            .chain(colony.rooms.values().flat_map(|room| room.tiles.iter().copied()))
            .chain(colony.story.omens.iter().map(|omen| omen.at))
            .chain(colony.raiders.values().map(|raider| raider.exit))
            .chain(colony.zones.values().flat_map(|zone| zone.tiles.iter().copied()))
            .chain(colony.targets.values().flat_map(|target| target.marks.iter().copied()))
            .chain(colony.growing.iter().map(|growth| growth.1))
            .chain(colony.strays().map(|stray| stray.0))
            .chain(colony.orders.events().into_iter().map(|event| event.at))
            .chain(colony.orders.running.values().filter_map(|order| match order.target {
                OrderTarget::Tile(at) | OrderTarget::Terrain(at, _) => Some(at),
                OrderTarget::Building(_) | OrderTarget::Unit(_) => None,
            }))
            .chain(colony.log.iter().filter_map(|entry| entry.at))
            .chain(self.units.iter().flat_map(|unit| [unit.2.at, unit.1.waits_at.unwrap_or_default()]))
            .chain(self.buildings.iter().flat_map(|(_, building)| [building.area.min, building.area.max]))
            .chain(self.tasks.iter().flat_map(|(_, task)| mentions(task)).filter_map(|subject| match subject {
                Subject::Tile(at) => Some(at),
                Subject::Building(_) => None,
            }))
    }

    fn handles_resolve(&self) -> bool {
        let buildings: FxHashSet<_> = self.buildings.iter().map(|building| building.0).collect();
        let by_tasks: FxHashMap<_, _> =
            self.tasks.iter().filter_map(|(id, task)| Some((*id, task.worker()?))).collect();
        let by_units: Vec<_> = self.units.iter().filter_map(|(id, unit, ..)| Some((unit.task?, *id))).collect();
        let homes = self.units.iter().filter_map(|unit| Some(Subject::Building(unit.3.home?.building)));
        let mut subjects = self.tasks.iter().flat_map(|(_, task)| mentions(task)).chain(homes);
        let units: FxHashSet<_> = self.units.iter().map(|unit| unit.0).collect();
        let passengers = self.units.iter().filter_map(|unit| unit.2.passenger);
        let mut named = passengers
            .chain(self.colony.steered)
            .chain(self.colony.downed.iter().chain(self.colony.raiders.keys()).copied());
        named.all(|unit| units.contains(&unit))
            && self
                .colony
                .orders
                .running
                .values()
                .all(|order| order.task.is_some_and(|task| by_tasks.contains_key(&task)))
            && by_tasks.len() == by_units.len()
            && by_units.iter().all(|(task, unit)| by_tasks.get(task) == Some(unit))
            && subjects.all(|subject| !matches!(subject, Subject::Building(id) if !buildings.contains(&id)))
    }
}

/// Every tile and building that a task would touch.
fn mentions(task: &Task) -> impl Iterator<Item = Subject> {
    // No plan names any other kind of stock, so one that does is sent off the map to be refused.
    let of_stock = |stock| match stock {
        Stock::Tile(at) => Subject::Tile(at),
        Stock::Bay(id, _) => Subject::Building(id),
        Stock::Load(_) | Stock::Stray(_) => Subject::Tile(Pos::new(-1, -1)),
    };
    let of_goal = match task.goal {
        Goal::Haul(stock, _) | Goal::Fetch(stock, _) => Some(of_stock(stock)),
        Goal::Walk(at) | Goal::Stroll(at) => Some(Subject::Tile(at)),
        goal => goal.subject(),
    };
    let of_steps = task.plan.steps.iter().flat_map(move |step| {
        let object = match step.verb {
            Verb::Take(stock, ..) | Verb::Put(stock, _) => of_stock(stock),
            Verb::Work(deed, _) => deed.subject().unwrap_or(Subject::Tile(step.at)),
            Verb::Arrive | Verb::Drop => Subject::Tile(step.at),
        };
        [Subject::Tile(step.at), object]
    });
    let place = task.plan.place.map(|place| Subject::Building(place.building));
    of_steps.chain(of_goal).chain(place).chain([Subject::Tile(task.at)])
}
