//! The ways in which a task and its worker part.

use super::conclusion::conclude;
use crate::sim::{
    map::Pos,
    plans,
    world::{Goal, OrderResult, Plan, Status, Stir, Stock, Subject, TaskId, UnitId, Why, World},
};

/// Puts the load down, releases the claims, and returns the task to the board with its progress.
pub fn suspend(world: &mut World, id: TaskId) {
    let Some(unit) = world.task(id).worker() else { return };
    let (goal, load) = (world.task(id).goal, world.task(id).load);
    let dropped = put_down(world, id);
    if let Goal::Order(order) = goal {
        conclude(world, order, OrderResult::Failed);
    }
    // What is left of a haul is the pile that it has become.
    if let (Goal::Haul(..) | Goal::Stow | Goal::Order(_), Some((load, at))) = (goal, load.zip(dropped)) {
        let goal = Goal::Haul(Stock::Tile(at), load.item);
        let (job, at) = plans::job_for(world, goal);
        world.edit_task(id, |task| (task.goal, task.job, task.at) = (goal, job, at));
    }
    if world.task(id).goal.subject().is_none() {
        return end(world, id);
    }
    wait(world, id, Why::Unreachable);
    world.edit_task(id, |task| task.last_worker = Some(unit));
    // The task that an order interrupted keeps its turn.
    if !matches!(goal, Goal::Order(_) | Goal::Stow) || world.unit(unit).resume.is_none() {
        world.set_resume(unit, Some(id));
    }
    world.stir(Stir::Upset(id));
}

/// Takes a unit out of the colony. Whatever it was doing is left for another.
pub fn dismiss(world: &mut World, unit: UnitId) {
    let task = world.unit(unit).task;
    if let Some(Goal::Order(order)) = task.map(|task| world.task(task).goal) {
        conclude(world, order, OrderResult::WorkerGone);
    }
    task.into_iter().for_each(|task| suspend(world, task));
    world.remove_unit(unit);
}

/// Ends a task however far it has come.
pub fn abandon(world: &mut World, id: TaskId) {
    put_down(world, id);
    end(world, id);
}

fn put_down(world: &mut World, id: TaskId) -> Option<Pos> {
    world.set_plan(id, Plan::default());
    world.spill_all(Stock::Load(id), world.task_at(id))
}

/// Ends a task with empty hands.
pub(super) fn end(world: &mut World, id: TaskId) {
    let (goal, worker) = (world.task(id).goal, world.task(id).worker());
    worker.into_iter().for_each(|unit| world.set_task(unit, None));
    world.remove_task(id);
    release(world, goal);
}

/// Frees the worker, and leaves the task on the board until its cause changes.
pub(super) fn wait(world: &mut World, id: TaskId, why: Why) {
    let (goal, worker) = (world.task(id).goal, world.task(id).worker());
    if goal.subject().is_none() {
        return end(world, id);
    }
    world.set_plan(id, Plan::default());
    worker.into_iter().for_each(|unit| world.set_task(unit, None));
    super::set_status(world, id, Status::Waiting(why));
    if let (Goal::Build(site), Why::WouldTrap(_)) = (goal, why) {
        world.stir(Stir::Crowded(site));
    }
    if world.board().towards(goal).filter(|pinned| !pinned.running).count() > 1 {
        world.stir(Stir::Upset(id));
    }
}

/// Lets the systems see whether a goal that has lost its task wants another.
pub(super) fn release(world: &mut World, goal: Goal) {
    match (goal, goal.subject()) {
        (Goal::Haul(stock, item) | Goal::Fetch(stock, item), _) => world.stir(Stir::Goods(stock, item)),
        (_, Some(Subject::Building(id))) => world.stir(Stir::Building(id)),
        (_, Some(Subject::Tile(_)) | None) => {}
    }
}
