//! What must hold of a snapshot before any of it is used, so that no file can cause a panic.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Snapshot, Target, Task, Verb};
use crate::sim::map::{Area, Pos};

impl Snapshot {
    pub(super) fn check(&self, bounds: Area) -> Result<(), &'static str> {
        let buildings: FxHashSet<_> = self.buildings.iter().map(|building| building.0).collect();
        let is_there = |target| match target {
            Target::Tile(at) => bounds.contains(at),
            Target::Building(id) | Target::Bay(id, _) => buildings.contains(&id),
            Target::Nothing | Target::Unit(_) => true,
        };
        if !self.positions().into_iter().all(|at| bounds.contains(at)) {
            return Err("something lies off the map");
        }
        if !self.tasks.iter().all(|(_, task)| targets(task).into_iter().all(is_there)) || !self.workers_agree() {
            return Err("it refers to something that is not there");
        }
        if self.units.iter().any(|saved| saved.body.stride >= 1 << 20) || self.colony.clock.now.0 >= 1 << 48 {
            return Err("a number is out of range");
        }
        Ok(())
    }

    fn positions(&self) -> Vec<Pos> {
        let colony = &self.colony;
        let mut positions = vec![colony.home];
        positions.extend(self.piles.iter().map(|pile| pile.0));
        positions.extend(colony.announced.iter().map(|event| event.at));
        positions.extend(colony.zones.values().flat_map(|zone| &zone.tiles));
        positions.extend(&colony.out_of_range);
        positions.extend(colony.strays().map(|stray| stray.0));
        positions.extend(colony.log.iter().filter_map(|entry| entry.at));
        for saved in &self.units {
            positions.push(saved.body.at);
            positions.extend(saved.labour.as_ref().and_then(|labour| labour.waits_at));
        }
        for (_, building) in &self.buildings {
            positions.extend([building.area.min, building.area.max]);
        }
        positions
    }

    /// Each task that is being worked is its worker's, and each passenger is a unit with one carrier.
    fn workers_agree(&self) -> bool {
        let tasks: FxHashMap<_, _> = self.units.iter().map(|saved| (saved.id, saved.unit.task)).collect();
        let mut carried = FxHashSet::default();
        let mut passengers = self.units.iter().filter_map(|saved| saved.body.passenger);
        self.tasks.iter().all(|(id, task)| task.worker().is_none_or(|worker| tasks.get(&worker) == Some(&Some(*id))))
            && passengers.all(|passenger| tasks.contains_key(&passenger) && carried.insert(passenger))
    }
}

/// All that a task holds or goes to. Only a unit, or what a deed is aimed at, may be gone.
fn targets(task: &Task) -> SmallVec<[Target; 8]> {
    let mut targets = SmallVec::from_iter([Target::Tile(task.at), task.goal.about]);
    targets.extend(task.plan.place.map(|place| Target::Building(place.building)));
    if let Some(tile @ Target::Tile(_)) = task.plan.keeps_to_itself {
        targets.push(tile);
    }
    for step in &task.plan.steps {
        targets.push(Target::Tile(step.at));
        match step.verb {
            Verb::Take(stock, ..) | Verb::Put(stock, _) => targets.push(stock.into()),
            Verb::Work(deed, _) => targets.extend(deed.tile().map(Target::Tile)),
            Verb::Arrive | Verb::Drop | Verb::Lift(_) => {}
        }
    }
    targets
}
