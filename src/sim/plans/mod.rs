//! Read-only planners. Each says what a goal needs next, or why it must wait.

mod build;
mod errand;
mod fetch;
mod gather;
mod haul;
mod shift;
mod why;

pub use build::{trapped_by, way_out};
pub use errand::{has_load_ready, worth_collecting};
pub use fetch::{may_raid, sources_by_rank};
pub use shift::{staff_limit, stoppage};
pub use why::{explain, explain_idle};

use super::{
    map::Pos,
    world::{Goal, Job, JobKind, Plan, Step, Stock, Task, UnitId, Verb, Why, World},
};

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
}

/// How a goal stands before anyone takes it up. A ready plan is what it holds meanwhile.
pub fn outlook(world: &World, goal: Goal) -> Outlook {
    match goal {
        Goal::Gather(at) => gather::outlook(world, at),
        Goal::Haul(from, item) => haul::outlook(world, from, item),
        Goal::Fetch(to, item) => fetch::outlook(world, to, item),
        Goal::Build(site) => build::outlook(world, site),
        Goal::Demolish(building) => build::demolition(world, building).unplanned(),
        Goal::Shift(building) => shift::plan(world, building, None).unplanned(),
        Goal::Stow | Goal::StepAside(_) => Outlook::Needless,
    }
}

/// The steps by which this worker would carry the task on from here. The task holds nothing.
pub fn plan(world: &World, task: &Task, worker: Worker) -> Outlook {
    match (task.goal, task.load) {
        (Goal::Stow, Some(load)) => Outlook::Ready(haul::stow(world, worker, load)),
        (Goal::Fetch(to, _), Some(load)) => fetch::deliver(world, to, load),
        (_, Some(_)) | (Goal::Stow, None) => Outlook::Needless,
        (Goal::Gather(at), None) => gather::plan(world, at),
        (Goal::Haul(from, item), None) => haul::plan(world, from, item, worker),
        (Goal::Fetch(to, item), None) => fetch::plan(world, to, item, task.allotted, worker),
        (Goal::Build(site), None) => build::plan(world, site, task.progress, worker),
        (Goal::Demolish(building), None) => build::demolition(world, building),
        (Goal::Shift(building), None) => shift::plan(world, building, Some(worker)),
        (Goal::StepAside(to), None) => Outlook::Ready(Plan::from_iter([Step::on(to, Verb::Arrive)])),
    }
}

impl Outlook {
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
    let job = |kind, work| Job { kind, work, also: None };
    let trade = |building| world.defs[world.building(building).kind].work;
    let haul = job(JobKind::Haul, rules.haul_work);
    match goal {
        Goal::Gather(at) => {
            let work = world.terrain(at).gather.as_ref().map_or(rules.haul_work, |gather| gather.work);
            (job(JobKind::Gather(world.map.terrain()[at]), work), at)
        }
        Goal::Fetch(Stock::Bay(site, _), _) if !world.building(site).built => {
            (job(JobKind::Fetch, rules.build_work), world.entrance(site))
        }
        Goal::Haul(Stock::Bay(building, _), _) | Goal::Fetch(Stock::Bay(building, _), _) => {
            (Job { also: trade(building), ..haul }, world.entrance(building))
        }
        Goal::Haul(stock, _) | Goal::Fetch(stock, _) => (haul, world.stock_at(stock)),
        Goal::Stow => (haul, world.colony.home),
        Goal::Build(site) => (job(JobKind::Build, rules.build_work), world.entrance(site)),
        Goal::Demolish(building) => (job(JobKind::Demolish, rules.build_work), world.entrance(building)),
        Goal::Shift(building) => {
            (job(JobKind::Shift, trade(building).unwrap_or(rules.haul_work)), world.entrance(building))
        }
        Goal::StepAside(to) => (job(JobKind::Walk, rules.build_work), to),
    }
}
