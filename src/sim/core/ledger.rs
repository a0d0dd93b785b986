//! Who has claimed which goods, space and places. It mirrors the tasks' plans and is never saved.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Bay, BuildingId, Handle, Plan, Purpose, Serial, Stack, Step, Stir, Stock, Target, Task, TaskId, Verb, World,
    index::{Filing, file_in_list},
};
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
pub enum Booking {
    Place(u8),
    /// It is on its way to see to the building.
    Tending,
}

#[derive(Debug, Default, PartialEq)]
pub struct Ledger {
    claims: FxHashMap<Stock, SmallVec<[Claim; 1]>>,
    bookings: FxHashMap<BuildingId, SmallVec<[(Booking, TaskId); 2]>>,
    kept: FxHashMap<Target, SmallVec<[TaskId; 1]>>,
}

impl Ledger {
    pub fn claims_on(&self, stock: Stock) -> &[Claim] {
        self.claims.get(&stock).map_or(&[], SmallVec::as_slice)
    }

    pub fn bookings_in(&self, building: BuildingId) -> &[(Booking, TaskId)] {
        self.bookings.get(&building).map_or(&[], SmallVec::as_slice)
    }

    pub fn tenders(&self, building: BuildingId) -> impl Iterator<Item = TaskId> {
        self.bookings_in(building).iter().filter(|booking| booking.0 == Booking::Tending).map(|booking| booking.1)
    }

    /// Whether some task keeps this to itself.
    pub fn is_kept(&self, target: Target) -> bool {
        self.kept.contains_key(&target)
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
        self.bookings_in(building).iter().filter_map(|&(booking, task)| match booking {
            Booking::Place(number) => Some((number, task)),
            Booking::Tending => None,
        })
    }
}

fn claim_of(task: TaskId, step: Step) -> Option<(Stock, Claim)> {
    let (stock, way, Stack { item, count }) = match step.verb {
        Verb::Take(stock, goods, purpose) => (stock, Way::Leaving(purpose), goods),
        Verb::Put(stock, goods) => (stock, Way::Arriving, goods),
        Verb::Work(..) | Verb::Arrive | Verb::Drop | Verb::Lift(_) => return None,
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
            self.book_plan(id, &old, Filing::Remove);
            self.book_plan(id, &plan, Filing::Add);
        }
    }

    /// Takes the first step off a task's plan, releases what it held, and moves the goods that it takes or puts.
    pub fn take_step(&mut self, id: TaskId) {
        let Some(step) = self.entities.get_mut::<Task, _>(id).plan.steps.pop_front() else { return };
        let Some((stock, claim)) = claim_of(id, step) else { return self.book_step(id, step, Filing::Remove) };
        // The goods take the claim's place, so there is nothing to tell anyone in between.
        self.enter_claim(stock, claim, Filing::Remove);
        let (from, to) = if claim.way == Way::Arriving { (Stock::Load(id), stock) } else { (stock, Stock::Load(id)) };
        self.transfer(from, to, Stack { item: claim.item, count: claim.count });
    }

    /// Drops a plan that can no longer be trusted. The task will be planned again.
    pub fn upset(&mut self, id: TaskId) {
        self.set_plan(id, Plan::default());
        self.stir(Stir::Upset(id));
        let worker = self.task(id).worker();
        if let Some(worker) = worker {
            self.halt(worker);
        }
    }

    pub fn upset_jobs_about(&mut self, target: Target) {
        for posting in self.board().about(target).to_vec() {
            self.upset(posting.task);
        }
    }

    /// Makes a claim that no task holds, which only a fault could, to show that the sweep releases it.
    pub fn plant_orphan(&mut self, stock: Stock, Stack { item, count }: Stack) {
        let task = Handle::new(Serial(0), None);
        self.book(stock, Claim { task, way: Way::Arriving, item, count }, Filing::Add);
    }

    /// Releases every claim whose task is gone.
    pub fn release_orphans(&mut self) {
        let orphans = self.index.ledger.all_claims().filter(|(_, claim)| self.find(claim.task).is_none());
        for (stock, claim) in orphans.collect::<Vec<_>>() {
            self.book(stock, claim, Filing::Remove);
        }
    }

    pub(super) fn book_plan(&mut self, task: TaskId, plan: &Plan, filing: Filing) {
        for &step in &plan.steps {
            self.book_step(task, step, filing);
        }
        if let Some(target) = plan.keeps_to_itself {
            file_in_list(&mut self.index.ledger.kept, target, task, filing);
            self.stirs.extend(Stir::about(target));
        }
        if let Some(place) = plan.place {
            self.book_in(place.building, (Booking::Place(place.number), task), filing);
        }
    }

    fn book_step(&mut self, task: TaskId, step: Step, filing: Filing) {
        if let Some((stock, claim)) = claim_of(task, step) {
            self.book(stock, claim, filing);
        } else if let Some(deed) = step.deed()
            && deed.kind.tends
            && let Target::Building(building) = deed.about
        {
            self.book_in(building, (Booking::Tending, task), filing);
        }
    }

    fn enter_claim(&mut self, stock: Stock, claim: Claim, filing: Filing) {
        file_in_list(&mut self.index.ledger.claims, stock, claim, filing);
        if let Way::Leaving(purpose) = claim.way {
            let tally = &mut self.index.tallies[claim.item.index()];
            let claimed = if purpose == Purpose::Using { &mut tally.claimed } else { &mut tally.moving };
            *claimed = match filing {
                Filing::Add => *claimed + u64::from(claim.count),
                Filing::Remove => *claimed - u64::from(claim.count),
            };
        }
    }

    fn book(&mut self, stock: Stock, claim: Claim, filing: Filing) {
        self.enter_claim(stock, claim, filing);
        match (stock, claim.way) {
            // Reserving space in a store changes nothing about the goods that lie there.
            (Stock::Tile(_) | Stock::Bay(_, Bay::Store), Way::Arriving) => {
                self.tag_stock(stock);
                if filing == Filing::Remove {
                    self.offer_space(stock);
                }
            }
            _ => self.restock(stock, claim.item),
        }
    }

    fn book_in(&mut self, building: BuildingId, booking: (Booking, TaskId), filing: Filing) {
        file_in_list(&mut self.index.ledger.bookings, building, booking, filing);
        self.tag_building(building);
        self.stir(Stir::Building(building));
    }
}
