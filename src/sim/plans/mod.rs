//! Read-only planners. Each says what a goal needs next, or why it must wait.

pub mod air;
mod build;
pub mod care;
pub mod combat;
pub mod day;
pub mod duty;
mod errand;
mod fetch;
mod gather;
pub mod grid;
mod haul;
pub mod leisure;
pub mod mind;
pub mod need;
pub mod omens;
pub mod orders;
pub mod queue;
mod raid;
mod shift;
mod stoppage;
mod why;

pub use build::{outlook as site_outlook, trapped_by, way_out, would_cut_off};
pub use errand::{has_load_ready, worth_collecting};
pub use fetch::{may_raid, sources_by_rank};
pub use need::MAKESHIFT;
pub use stoppage::{staff_limit, stoppage};
pub use why::{explain, explain_idle, explain_lack, name_of, no_power};

use super::{
    map::{Distance, Pos},
    world::{Deed, Goal, Job, JobKind, Plan, Step, Stock, Task, UnitId, Verb, Why, World},
};

use crate::defs::{Category, Ticks};

pub enum Outlook {
    /// It is done, or no longer wanted.
    Needless,
    Ready(Plan),
    Wait(Why),
}

impl From<Result<Plan, Why>> for Outlook {
    fn from(planned: Result<Plan, Why>) -> Self {
        planned.map_or_else(Self::Wait, Self::Ready)
    }
}

impl From<Option<Plan>> for Outlook {
    fn from(planned: Option<Plan>) -> Self {
        planned.map_or(Self::Needless, Self::Ready)
    }
}

/// What a planner needs to know of the unit that will do the work.
#[derive(Clone, Copy)]
pub struct Worker {
    pub id: UnitId,
    pub at: Pos,
    pub carry: u32,
}

impl Worker {
    pub fn of(world: &World, id: UnitId) -> Self {
        Self { id, at: world.body(id).at, carry: world.defs[world.unit(id).kind].carry }
    }

    /// Real walks are about a fifth longer than estimates.
    pub fn time_for(self, world: &World, walk: Distance) -> Ticks {
        Ticks((u64::from(walk.0) * 12 / u64::from(world.body(self.id).pace)).min(100 * u64::from(Ticks::DAY.0)) as u32)
    }

    /// The time that it takes to walk from step to step of a plan.
    pub fn time_to(self, world: &World, plan: &Plan) -> Ticks {
        let legs = plan.steps.iter().scan(self.at, |at, step| Some(std::mem::replace(at, step.at).distance(step.at)));
        self.time_for(world, legs.fold(Distance::ZERO, |walk, leg| walk + leg))
    }
}

/// How a goal stands before anyone takes it up. A ready plan is what it holds meanwhile.
/// `held` is the room that it had until now, which it keeps if that still serves.
pub fn outlook(world: &World, goal: Goal, held: Option<Stock>) -> Outlook {
    match goal {
        Goal::Gather(at) => gather::outlook(world, at).unless_ordered(world, goal),
        Goal::Haul(from, item) => haul::outlook(world, from, item, held),
        Goal::Fetch(to, item) => fetch::outlook(world, to, item),
        Goal::Build(site) => build::outlook(world, site).unless_ordered(world, goal),
        Goal::Demolish(building) => build::demolition(world, building).unplanned(),
        Goal::Shift(building) => shift::plan(world, building, None).unplanned(),
        _ => Outlook::Needless,
    }
}

/// The steps by which this worker would carry the task on from here. The task holds nothing now;
/// `held` is the room that it had reserved until then.
pub fn plan(world: &World, task: &Task, worker: Worker, held: Option<Stock>) -> Outlook {
    match (task.goal, task.load) {
        (Goal::Raid, load) => raid::plan(world, worker, load.is_some()).into(),
        (Goal::Stow, Some(load)) => Outlook::Ready(haul::stow(world, worker, load)),
        (Goal::Fetch(to, _), Some(load)) => fetch::deliver(world, to, load),
        (Goal::Need(need, _), Some(_)) => {
            Outlook::Ready(Plan::from_iter([Step::on(worker.at, need::consume(world, need, None))]))
        }
        // An order is planned by its kind.
        (_, Some(_)) | (Goal::Stow | Goal::Order(_), None) => Outlook::Needless,
        (Goal::Gather(at), None) => gather::plan(world, at),
        (Goal::Haul(from, item), None) => haul::plan(world, from, item, worker, held),
        (Goal::Fetch(to, item), None) => fetch::plan(world, to, item, task.share.count, worker),
        (Goal::Build(site), None) => build::plan(world, site, task.progress, worker),
        (Goal::Demolish(building), None) => build::demolition(world, building),
        (Goal::Shift(building), None) => shift::plan(world, building, Some(worker)),
        (Goal::Walk(to), None) => {
            Some(Plan::from_iter([Step::on(to, Verb::Arrive)])).filter(|_| world.map.is_open(to)).into()
        }
        (Goal::Need(need, pressure), None) => need::plan(world, need, pressure, worker).ok().into(),
        (Goal::Attend(_), None) => leisure::attend(world, worker).into(),
        (Goal::Stroll(to), None) => leisure::stroll(world, to, worker).filter(|_| world.map.is_open(to)).into(),
        (Goal::Heal, None) => care::plan(world, worker).into(),
        (Goal::Fight, None) => combat::fight(world, worker).into(),
        (Goal::Flee, None) => combat::flee(world, worker).into(),
        (Goal::Leave, None) => leisure::leave(world, worker).into(),
    }
}

impl Outlook {
    fn unless_ordered(self, world: &World, goal: Goal) -> Self {
        let is_ordered = goal.subject().is_some_and(|subject| world.colony.orders.hold(subject));
        if is_ordered && matches!(self, Self::Ready(_)) { Self::Wait(Why::Ordered) } else { self }
    }

    fn unplanned(self) -> Self {
        match self {
            Self::Ready(_) => Self::Ready(Plan::default()),
            other => other,
        }
    }
}

/// What kind of job a goal is, and where it waits.
pub fn job_for(world: &World, goal: Goal) -> (Job, Pos) {
    let rules = &world.defs.rules;
    let job = |kind, work| Job { kind, work, also: None, workplace: None };
    let trade = |building| world.defs[world.building(building).kind].work;
    let haul = job(JobKind::Haul, rules.haul_work);
    match goal {
        Goal::Gather(at) => {
            let work = world.terrain(at).gather.as_ref().map_or(rules.haul_work, |gather| gather.work);
            // Builders clear their own sites.
            let also = world.building_at(at).map(|_| rules.build_work);
            (Job { also, ..job(JobKind::Gather(world.map.terrain()[at]), work) }, at)
        }
        Goal::Fetch(Stock::Bay(site, _), _) if !world.building(site).built => {
            (job(JobKind::Fetch, rules.build_work), world.entrance(site))
        }
        Goal::Haul(Stock::Bay(building, _), _) | Goal::Fetch(Stock::Bay(building, _), _) => {
            (Job { also: trade(building), ..haul }, world.entrance(building))
        }
        Goal::Haul(stock, _) | Goal::Fetch(stock, _) => (haul, world.stock_at(stock)),
        Goal::Stow => (haul, world.colony.home),
        Goal::Order(id) => {
            let order = world.colony.orders.running.get(&id);
            let work = order.and_then(|order| Some(orders::kind(&order.event.kind)?.work(world, order.target)));
            (
                job(JobKind::Order, work.unwrap_or(rules.haul_work)),
                order.map_or(world.colony.home, |order| order.event.at),
            )
        }
        Goal::Build(site) => (job(JobKind::Build, rules.build_work), world.entrance(site)),
        Goal::Demolish(building) => (job(JobKind::Demolish, rules.build_work), world.entrance(building)),
        Goal::Shift(building) => {
            let workplace = Some(world.building(building).kind);
            (
                Job { workplace, ..job(JobKind::Shift, trade(building).unwrap_or(rules.haul_work)) },
                world.entrance(building),
            )
        }
        Goal::Walk(_)
        | Goal::Need(..)
        | Goal::Attend(_)
        | Goal::Stroll(_)
        | Goal::Leave
        | Goal::Heal
        | Goal::Fight
        | Goal::Flee
        | Goal::Raid => (job(JobKind::Own, rules.haul_work), world.colony.home),
    }
}

/// Whether a unit has no task, or one that only passes the time.
pub fn is_at_leisure(world: &World, unit: UnitId) -> bool {
    world.unit(unit).task.is_none_or(|task| queue::Entry::of(world, world.task(task).goal).is_none())
}

pub fn is_asleep(world: &World, unit: UnitId) -> bool {
    match world.deed_in_hand(unit) {
        Some(Deed::Use(need, _)) => world.defs[need].category == Category::Sleep,
        Some(Deed::Attend(_)) => day::today(world, unit).category == Category::Sleep,
        _ => false,
    }
}

/// A meal that has been set out for is always finished.
pub fn is_meal(task: &Task) -> bool {
    let ends_in_eating = |step: &Step| matches!(step.verb, Verb::Work(Deed::Consume(..) | Deed::Gather(..), _));
    matches!(task.goal, Goal::Need(..)) && task.plan.steps.back().is_some_and(ends_in_eating)
}

/// How fast a unit would heal where it lies, in percent, if that is a bed.
pub fn bed_under(world: &World, unit: UnitId) -> Option<u32> {
    let building = world.building(world.building_at(world.body(unit).at)?);
    let def = &world.defs[building.kind];
    let heals = if building.is_working() { def.heals } else { 0 };
    (building.built && (def.home || def.heals > 0)).then_some(heals.max(100))
}

pub fn is_in_bed(world: &World, unit: UnitId) -> bool {
    bed_under(world, unit).is_some()
}
