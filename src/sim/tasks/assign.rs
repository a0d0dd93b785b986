//! Matches idle units with open work, and plans each task for its worker.

use super::{choice, end, stage};
use crate::{
    defs::Ticks,
    sim::{
        map::Distance,
        plans::{
            self, Outlook, Worker, duty,
            queue::{self, Hindrance},
        },
        world::{Goal, JobKind, OrderId, Plan, Sieve, Status, Stir, Task, TaskId, UnitId, Why, World},
    },
};

/// How often a job is passed on to someone nearer before whoever has it keeps it.
const MOST_PASSES: usize = 3;

/// Finds an idle unit for an open task.
pub fn offer(world: &mut World, id: TaskId) {
    let Some(task) = world.find(id).filter(|task| task.status == Status::Open) else { return };
    let taker = idle_last_worker(world, &task).or_else(|| nearest_idle(world, &task, Distance::ANY));
    drop(task);
    // The unit may prefer another job, and then this one is offered to the next.
    if taker.is_some_and(|unit| engage(world, unit)) {
        world.stir(Stir::Opened(id));
    }
}

/// Finds work for a unit if it is idle. Returns whether any job was tried.
pub fn engage(world: &mut World, mut unit: UnitId) -> bool {
    if world.find(unit).is_none() || !world.crew().idle.lists(unit) {
        return false;
    }
    let seeker = unit;
    for passes in 0..=MOST_PASSES {
        let is_open = |task: &Task| task.status == Status::Open && may_take(world, unit, task);
        let resumed = world.unit(unit).resume.filter(|&id| world.find(id).is_some_and(|task| is_open(&task)));
        let Some(id) = resumed.or_else(|| choice::preferred(world, unit)) else { return false };
        match better_placed(world, unit, id).filter(|_| resumed.is_none() && passes < MOST_PASSES) {
            Some(rival) => unit = rival,
            None => {
                start(world, unit, id);
                break;
            }
        }
    }
    world.stir(Stir::Free(seeker));
    true
}

/// Gives a unit a task of its own, suspending any that it has. Returns whether it could be planned.
pub fn give(world: &mut World, unit: UnitId, goal: Goal) -> bool {
    let (job, at) = plans::job_for(world, goal);
    let id = world.post(goal, job, at);
    start(world, unit, id);
    world.unit(unit).task == Some(id)
}

fn may_take(world: &World, unit: UnitId, task: &Task) -> bool {
    world.crew().idle.lists(unit)
        && task.job.works().any(|work| world.does(&world.unit(unit), work))
        && world.map.reaches(world.body(unit).at, task.at)
        && duty::permits(world, unit, task)
}

fn idle_last_worker(world: &World, task: &Task) -> Option<UnitId> {
    task.last_worker.filter(|&unit| may_take(world, unit, task))
}

fn nearest_idle(world: &World, task: &Task, limit: Distance) -> Option<UnitId> {
    let mut sides: smallvec::SmallVec<[_; 4]> = world.map.footholds(task.at).collect();
    sides.dedup_by_key(|side| world.map.island(*side));
    let could_take = |&(kind, works): &(_, Sieve)| {
        task.job.works().any(|work| works.may_hold(work))
            && task.job.workplace.is_none_or(|it| duty::ever_works_at(world, kind, it))
    };
    let search = |from| {
        world.crew().idle.nearest(&world.map, from, world.crew().idle.headings().filter(could_take), limit, |unit| {
            may_take(world, unit, task)
        })
    };
    sides.into_iter().filter_map(search).min_by_key(|found| found.distance).map(|found| found.thing)
}

/// An idle unit that has worked on the task, or is clearly nearer to it.
fn better_placed(world: &World, unit: UnitId, id: TaskId) -> Option<UnitId> {
    let task = world.task(id);
    let limit = world.body(unit).at.distance(task.at).minus(Distance::steps(2));
    let nearer = || (limit > Distance::ZERO).then(|| nearest_idle(world, &task, limit))?;
    idle_last_worker(world, &task).or_else(nearer).filter(|&rival| rival != unit)
}

fn start(world: &mut World, unit: UnitId, id: TaskId) {
    let current = world.unit(unit).task;
    current.into_iter().for_each(|current| end::suspend(world, current));
    world.edit_task(id, |task| task.status = Status::Running(unit));
    world.set_task(unit, Some(id));
    if world.unit(unit).resume == Some(id) {
        world.set_resume(unit, None);
    }
    replan(world, id);
    let started = world
        .find(id)
        .filter(|task| task.worker().is_some() && task.job.kind != JobKind::Own)
        .map(|task| task.job.work);
    world.colony.last_served.extend(started.map(|work| (work, world.now())));
}

/// Plans a task afresh, whether or not it has a worker.
pub fn replan(world: &mut World, id: TaskId) {
    let Some((goal, worker)) = world.find(id).map(|task| (task.goal, task.worker())) else { return };
    let Some(unit) = worker else { return super::review(world, goal) };
    if let Goal::Order(order) = goal {
        return advance(world, id, order, false);
    }
    let held = world.task(id).plan.room();
    world.set_plan(id, Plan::default());
    world.halt(unit);
    if goal.subject().is_none() && goal != Goal::Stow {
        // It may have been roused from its bed.
        world.stir(Stir::Rouse(unit));
    }
    let worker = Worker::of(world, unit);
    let outlook = match plans::plan(world, &world.task(id), worker, held) {
        Outlook::Ready(plan) if plan.steps.iter().any(|step| !world.map.reaches(worker.at, step.at)) => None,
        outlook => Some(outlook),
    };
    let is_laden = world.task(id).load.is_some();
    match outlook {
        Some(Outlook::Ready(plan)) => {
            let may_wait = !is_laden && goal.subject().is_some();
            match may_wait.then(|| queue::hindrance(world, worker, &plan)).flatten() {
                Some(Hindrance::Need(need)) => _ = give(world, unit, need),
                Some(Hindrance::BeyondAir) => end::wait(world, id, Why::BeyondAir),
                None => {
                    world.set_plan(id, plan);
                    world.wake_in(unit, Ticks(1));
                }
            }
        }
        _ if goal == Goal::Raid => end::abandon(world, id),
        _ if is_laden => stow(world, id),
        Some(Outlook::Needless) => end::end(world, id),
        Some(Outlook::Wait(why)) => end::wait(world, id, why),
        None => {
            // The worker is cut off, but others may not be.
            end::wait(world, id, Why::Unreachable);
            world.stir(Stir::Upset(id));
        }
    }
}

/// Decides what follows a task's last step.
pub fn carry_on(world: &mut World, id: TaskId) {
    let Some(task) = world.find(id).filter(|task| task.plan.steps.is_empty()) else { return };
    let Some(unit) = task.worker() else { return };
    let (goal, is_laden) = (task.goal, task.load.is_some());
    let leaves = !duty::permits(world, unit, &task)
        || matches!(goal, Goal::Shift(_)) && choice::better_than_shift(world, unit, &task);
    drop(task);
    match goal {
        Goal::Order(order) => advance(world, id, order, true),
        Goal::Fight | Goal::Flee | Goal::Raid => replan(world, id),
        Goal::Build(_) | Goal::Shift(_) if !leaves && !is_laden => replan(world, id),
        _ => wind_up(world, id),
    }
}

fn advance(world: &mut World, id: TaskId, order: OrderId, is_finished: bool) {
    if stage::advance(world, id, order, is_finished) {
        wind_up(world, id);
    }
}

/// Ends a task, once any load has been seen to.
pub(super) fn wind_up(world: &mut World, id: TaskId) {
    if world.task(id).load.is_some() { stow(world, id) } else { end::end(world, id) }
}

/// A load left in hand goes on to storage as an ordinary haul.
fn stow(world: &mut World, id: TaskId) {
    world.set_plan(id, Plan::default());
    let (goal, job) = (world.task(id).goal, plans::job_for(world, Goal::Stow).0);
    world.edit_task(id, |task| (task.goal, task.job) = (Goal::Stow, job));
    end::release(world, goal);
    replan(world, id);
}
