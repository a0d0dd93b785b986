//! The ways in which a task and its worker part.

use super::posting;
use crate::sim::{
    core::{Ending, Plan, Status, Stir, Stock, Task, TaskId, UNREACHABLE, UnitId, Why, World},
    map::Pos,
};

/// Puts the load down, releases the claims, and returns the task to the board with its progress.
pub fn suspend(world: &mut World, id: TaskId) {
    break_off(world, id, Ending::Interrupted);
}

/// Takes a unit out of the world. Whatever it was doing is left for another.
pub fn remove_unit(world: &mut World, unit: UnitId) {
    let task = world.unit(unit).task;
    if let Some(task) = task {
        break_off(world, task, Ending::WorkerGone);
    }
    world.remove_unit(unit);
}

/// Suspends a unit's task, if it has one.
pub fn interrupt(world: &mut World, unit: UnitId) {
    let task = world.unit(unit).task;
    if let Some(task) = task {
        suspend(world, task);
    }
}

fn break_off(world: &mut World, id: TaskId, ending: Ending) {
    let Some(unit) = world.task(id).worker() else { return };
    let Task { goal, load, .. } = *world.task(id);
    let dropped_at = put_down(world, id);
    let leftover = goal.kind.job.as_ref().and_then(|rules| rules.leftover);
    // A haul or an order becomes the job of fetching what it dropped.
    if let (Some(leftover), Some(load), Some(at)) = (leftover, load, dropped_at) {
        world.set_goal(id, leftover(at, load.item));
        (goal.kind.ended)(world, goal, ending);
    } else if goal.board_rules().is_none() {
        return end(world, id, ending);
    }
    // It waits only until the upset below has it reviewed, which finds how it really stands.
    wait(world, id, Why::of(&UNREACHABLE));
    world.edit_task(id, |task| task.last_worker = Some(unit));
    // The job that an order interrupted keeps its turn.
    if goal.board_rules().is_some() || world.unit(unit).resume.is_none() {
        world.set_resume(unit, Some(id));
    }
    world.stir(Stir::Upset(id));
}

/// Ends a task however far it has come.
pub fn abandon(world: &mut World, id: TaskId) {
    put_down(world, id);
    end(world, id, Ending::Over);
}

fn put_down(world: &mut World, id: TaskId) -> Option<Pos> {
    world.set_plan(id, Plan::default());
    world.spill_all(Stock::Load(id), world.task_at(id))
}

fn free_the_worker(world: &mut World, id: TaskId) {
    let worker = world.task(id).worker();
    if let Some(unit) = worker {
        world.set_task(unit, None);
    }
}

/// Ends a task with empty hands.
pub(super) fn end(world: &mut World, id: TaskId, ending: Ending) {
    let goal = world.task(id).goal;
    free_the_worker(world, id);
    world.remove_task(id);
    (goal.kind.ended)(world, goal, ending);
    if world.is_vital(goal) {
        world.stir(Stir::Lives);
    }
}

/// The worker cannot go on, and puts down any load.
pub(super) fn hold_up(world: &mut World, id: TaskId, why: Why) {
    put_down(world, id);
    wait(world, id, why);
}

/// Frees the worker, and leaves the task on the board until its cause changes.
pub(super) fn wait(world: &mut World, id: TaskId, why: Why) {
    let goal = world.task(id).goal;
    if goal.board_rules().is_none() {
        return end(world, id, Ending::HeldUp(why));
    }
    world.set_plan(id, Plan::default());
    free_the_worker(world, id);
    posting::set_status(world, id, Status::Waiting(why));
    if world.board().towards(goal).filter(|posting| !posting.running).count() > 1 {
        world.stir(Stir::Upset(id));
    }
}
