//! Who has claimed which goods, room and places. It mirrors the tasks' plans and is never saved.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::{Array, SmallVec};

use super::{BuildingId, Deed, Plan, Purpose, Stack, Step, Stir, Stock, Task, TaskId, Verb, World};
use crate::defs::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Leaving(Purpose),
    Arriving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub task: TaskId,
    pub way: Way,
    pub item: ItemId,
    pub count: u32,
}

/// What a task holds in a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Berth {
    Place(u8),
    Repair,
}

#[derive(Debug, Default, PartialEq)]
pub struct Ledger {
    claims: FxHashMap<Stock, SmallVec<[Claim; 1]>>,
    berths: FxHashMap<BuildingId, SmallVec<[(Berth, TaskId); 2]>>,
}

impl Ledger {
    pub fn claims_on(&self, stock: Stock) -> &[Claim] {
        self.claims.get(&stock).map_or(&[], SmallVec::as_slice)
    }

    pub fn berths_in(&self, building: BuildingId) -> &[(Berth, TaskId)] {
        self.berths.get(&building).map_or(&[], SmallVec::as_slice)
    }

    /// In no fixed order.
    pub fn all_claims(&self) -> impl Iterator<Item = (Stock, Claim)> {
        self.claims.iter().flat_map(|(&stock, claims)| claims.iter().map(move |&claim| (stock, claim)))
    }

    pub fn leaving(&self, stock: Stock, item: ItemId) -> u32 {
        let claims = self.claims_on(stock).iter();
        claims.filter(|claim| claim.item == item && claim.way != Way::Arriving).map(|claim| claim.count).sum()
    }

    pub fn arriving(&self, stock: Stock) -> impl Iterator<Item = (ItemId, u32)> {
        let claims = self.claims_on(stock).iter();
        claims.filter(|claim| claim.way == Way::Arriving).map(|claim| (claim.item, claim.count))
    }

    pub fn coming(&self, stock: Stock, item: ItemId) -> u32 {
        self.arriving(stock).filter(|goods| goods.0 == item).map(|goods| goods.1).sum()
    }

    pub fn bringing_to(&self, stock: Stock) -> Vec<TaskId> {
        self.claims_on(stock).iter().filter(|claim| claim.way == Way::Arriving).map(|claim| claim.task).collect()
    }

    /// The places that are taken or spoken for.
    pub fn places_in(&self, building: BuildingId) -> impl Iterator<Item = (u8, TaskId)> {
        self.berths_in(building).iter().filter_map(|&(berth, task)| match berth {
            Berth::Place(number) => Some((number, task)),
            Berth::Repair => None,
        })
    }
}

/// Whether an entry goes into an index or comes out of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Add,
    Remove,
}

/// Keeps each list sorted and none empty, so that an index equals a rebuilt one.
pub(super) fn enter<K: Copy + Eq + Hash, A: Array<Item: Ord>>(
    lists: &mut FxHashMap<K, SmallVec<A>>,
    key: K,
    value: A::Item,
    entry: Entry,
) {
    let list = lists.entry(key).or_default();
    match (entry, list.binary_search(&value)) {
        (Entry::Add, Ok(index) | Err(index)) => list.insert(index, value),
        (Entry::Remove, Ok(index)) => _ = list.remove(index),
        (Entry::Remove, Err(_)) => {}
    }
    if list.is_empty() {
        lists.remove(&key);
    }
}

fn claim_of(task: TaskId, step: Step) -> Option<(Stock, Claim)> {
    let (stock, way, Stack { item, count }) = match step.verb {
        Verb::Take(stock, goods, purpose) => (stock, Way::Leaving(purpose), goods),
        Verb::Put(stock, goods) => (stock, Way::Arriving, goods),
        Verb::Work(..) | Verb::Arrive | Verb::Drop => return None,
    };
    Some((stock, Claim { task, way, item, count }))
}

impl World {
    /// Replaces a task's plan, and with it everything that the task holds.
    pub fn set_plan(&mut self, id: TaskId, plan: Plan) {
        let now = self.now();
        let task = self.entities.get_mut::<Task, _>(id);
        (task.progress, task.working) = (task.progress_at(now), None);
        if task.plan != plan {
            let old = std::mem::replace(&mut task.plan, plan.clone());
            self.book_plan(id, &old, Entry::Remove);
            self.book_plan(id, &plan, Entry::Add);
        }
    }

    /// Takes the first step off a task's plan, releases what it held, and moves the goods that it takes or puts.
    pub fn take_step(&mut self, id: TaskId) {
        let Some(step) = self.entities.get_mut::<Task, _>(id).plan.steps.pop_front() else { return };
        let Some((stock, claim)) = claim_of(id, step) else { return self.book_step(id, step, Entry::Remove) };
        // The goods take the claim's place, so there is nothing to tell anyone in between.
        self.enter_claim(stock, claim, Entry::Remove);
        let (from, to) = if claim.way == Way::Arriving { (Stock::Load(id), stock) } else { (stock, Stock::Load(id)) };
        self.transfer(from, to, Stack { item: claim.item, count: claim.count });
    }

    /// Drops a plan that can no longer be trusted. The task will be planned again.
    pub fn upset(&mut self, id: TaskId) {
        self.set_plan(id, Plan::default());
        self.stir(Stir::Upset(id));
        let worker = self.task(id).worker();
        worker.into_iter().for_each(|worker| self.halt(worker));
    }

    /// Releases every claim whose task is gone.
    pub fn release_orphans(&mut self) {
        let orphans = self.index.ledger.all_claims().filter(|(_, claim)| self.find(claim.task).is_none());
        for (stock, claim) in orphans.collect::<Vec<_>>() {
            self.book(stock, claim, Entry::Remove);
        }
    }

    pub(super) fn book_plan(&mut self, task: TaskId, plan: &Plan, entry: Entry) {
        plan.steps.iter().for_each(|&step| self.book_step(task, step, entry));
        if let Some(place) = plan.place {
            self.berth(place.building, (Berth::Place(place.number), task), entry);
        }
    }

    fn book_step(&mut self, task: TaskId, step: Step, entry: Entry) {
        if let Some((stock, claim)) = claim_of(task, step) {
            self.book(stock, claim, entry);
        } else if let Verb::Work(Deed::Repair(building), _) = step.verb {
            self.berth(building, (Berth::Repair, task), entry);
        }
    }

    fn enter_claim(&mut self, stock: Stock, claim: Claim, entry: Entry) {
        enter(&mut self.index.ledger.claims, stock, claim, entry);
        if let Way::Leaving(purpose) = claim.way {
            let tally = &mut self.index.tallies[claim.item.index()];
            let claimed = if purpose == Purpose::Using { &mut tally.claimed } else { &mut tally.moving };
            *claimed = match entry {
                Entry::Add => *claimed + u64::from(claim.count),
                Entry::Remove => *claimed - u64::from(claim.count),
            };
        }
    }

    fn book(&mut self, stock: Stock, claim: Claim, entry: Entry) {
        self.enter_claim(stock, claim, entry);
        match (stock, claim.way) {
            // Reserving room in a store changes nothing about the goods that lie there.
            (Stock::Tile(_) | Stock::Bay(_, super::Bay::Store), Way::Arriving) => {
                self.shelve(stock);
                if entry == Entry::Remove {
                    self.offer_room(stock);
                }
            }
            _ => self.restock(stock, claim.item),
        }
    }

    fn berth(&mut self, building: BuildingId, berth: (Berth, TaskId), entry: Entry) {
        enter(&mut self.index.ledger.berths, building, berth, entry);
        self.signpost(building);
        self.stir(Stir::Building(building));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{
        map::Pos,
        world::{Goal, Job, JobKind},
    };

    #[test]
    fn the_sweep_releases_a_claim_that_no_live_task_holds() {
        let mut world = World::meadow();
        let (tile, wood) = (Stock::Tile(Pos::new(1, 0)), world.defs.find("wood_log").unwrap());
        let job = Job { kind: JobKind::Haul, work: world.defs.rules.haul_work, also: None, workplace: None };
        let task = world.post(Goal::Stow, job, Pos::new(0, 0));
        world.remove_task(task);
        world.book(tile, Claim { task, way: Way::Arriving, item: wood, count: 5 }, Entry::Add);
        assert_eq!(world.floor_room(Pos::new(1, 0), wood), 0);

        world.release_orphans();
        assert_eq!(world.floor_room(Pos::new(1, 0), wood), 50);
    }
}
