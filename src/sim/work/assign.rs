//! Matches idle units with open work.

use smallvec::SmallVec;

use super::{
    choice, duty, ending,
    planning::{self, Prospect},
};
use crate::{
    defs::UnitKind,
    sim::{
        core::{Goal, KindSet, Status, Stir, Task, TaskId, UNREACHABLE, UnitId, Why, World},
        map::Distance,
    },
};

/// How often a job is passed on to someone nearer before whoever has it keeps it.
const MOST_PASSES: usize = 3;

/// Finds an idle unit for an open task.
pub fn offer_to_the_idle(world: &mut World, id: TaskId) {
    let task = world.task(id);
    let taker = idle_last_worker(world, &task).or_else(|| nearest_idle(world, &task, Distance::ANY));
    drop(task);
    // The unit may prefer another job, and then this one is offered to the next.
    if taker.is_some_and(|unit| engage(world, unit)) {
        world.stir(Stir::Opened(id));
    }
}

/// Finds work for a unit if it is idle. Returns whether any job was tried.
pub fn engage(world: &mut World, seeker: UnitId) -> bool {
    if !world.crew().idle.lists(seeker) {
        return false;
    }
    let (mut unit, mut passes) = (seeker, 0);
    let job = loop {
        if let Some(job) = job_to_resume(world, unit) {
            break job;
        }
        let Some(job) = choice::preferred(world, unit) else { return false };
        match better_placed(world, unit, job) {
            Some(rival) if passes < MOST_PASSES => (unit, passes) = (rival, passes + 1),
            _ => break job,
        }
    };
    start(world, unit, job);
    world.stir(Stir::Free(seeker));
    true
}

/// Gives a unit a task of its own, suspending any that it has. Returns whether it could be planned.
pub fn give(world: &mut World, unit: UnitId, goal: Goal) -> bool {
    let id = world.post(goal, Status::Waiting(Why::of(&UNREACHABLE)));
    start(world, unit, id);
    world.unit(unit).task == Some(id)
}

/// The same, but nothing is broken off for a goal that cannot be planned.
pub fn try_to_give(world: &mut World, unit: UnitId, goal: Goal) -> bool {
    match planning::prospect(world, unit, goal) {
        Prospect::Impossible => false,
        Prospect::PlanAfterLettingGo => give(world, unit, goal),
        Prospect::Planned(plan) => {
            let id = world.post(goal, Status::Waiting(Why::of(&UNREACHABLE)));
            hand_over(world, unit, id);
            planning::follow(world, id, unit, plan);
            true
        }
    }
}

fn job_to_resume(world: &World, unit: UnitId) -> Option<TaskId> {
    let id = world.unit(unit).resume?;
    let task = world.find(id)?;
    (task.status == Status::Open && may_take(world, unit, &task)).then_some(id)
}

fn may_take(world: &World, unit: UnitId, task: &Task) -> bool {
    world.crew().idle.lists(unit)
        && task.pools().any(|pool| world.does(unit, pool.work))
        && world.map.reaches(world.body(unit).at, task.at)
        && duty::permits(world, unit, task)
}

fn idle_last_worker(world: &World, task: &Task) -> Option<UnitId> {
    task.last_worker.filter(|&unit| may_take(world, unit, task))
}

fn nearest_idle(world: &World, task: &Task, limit: Distance) -> Option<UnitId> {
    let (job, idle) = (task.job?, &world.crew().idle);
    let could_take = |&(kind, works): &(UnitKind, KindSet)| {
        job.works().any(|work| works.may_hold(work)) && duty::could_take(world, kind, job)
    };
    let search = |from| {
        idle.nearest(&world.map, from, idle.tags().filter(could_take), limit, |unit| may_take(world, unit, task))
    };
    // A wall can be worked on from either side.
    let mut sides: SmallVec<[_; 4]> = world.map.footholds(task.at).collect();
    sides.dedup_by_key(|side| world.map.island(*side));
    Some(sides.into_iter().filter_map(search).min_by_key(|found| found.distance)?.thing)
}

/// An idle unit that has worked on the task, or is clearly nearer to it.
fn better_placed(world: &World, unit: UnitId, id: TaskId) -> Option<UnitId> {
    let task = world.task(id);
    let limit = world.body(unit).at.distance(task.at).minus(Distance::steps(2));
    let mut rival = idle_last_worker(world, &task);
    if rival.is_none() && limit > Distance::ZERO {
        rival = nearest_idle(world, &task, limit);
    }
    rival.filter(|&rival| rival != unit)
}

pub(super) fn start(world: &mut World, unit: UnitId, id: TaskId) {
    hand_over(world, unit, id);
    planning::replan(world, id);
    let job = world.find(id).filter(|task| task.worker().is_some()).and_then(|task| task.job);
    if let Some(job) = job {
        world.colony.last_served.insert(job.work, world.now());
    }
}

fn hand_over(world: &mut World, unit: UnitId, id: TaskId) {
    if world.unit(unit).resume == Some(id) {
        world.set_resume(unit, None);
    }
    ending::interrupt(world, unit);
    world.edit_task(id, |task| task.status = Status::Running(unit));
    world.set_task(unit, Some(id));
}
