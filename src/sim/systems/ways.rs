//! Answers changes in what can be reached.

use super::{gathering, hauling};
use crate::sim::{
    map::Pos,
    tasks,
    world::{Goal, Sign, Status, Stir, Subject, Task, TaskId, Why, World},
};

/// Islands have joined or parted, which is rare enough to look at every task.
pub fn changed(world: &mut World) {
    for id in world.all::<Task>() {
        let Some(task) = world.find(id) else { continue };
        let (goal, status, is_reached) = (task.goal, task.status, world.crew_reaches(task.at));
        drop(task);
        match (goal, status) {
            (_, Status::Running(_)) if is_cut_off(world, id) => world.upset(id),
            (_, Status::Running(_)) => {}
            (Goal::Gather(_) | Goal::Haul(..), Status::Open) if is_reached && !is_cut_off(world, id) => {}
            (Goal::Gather(_), Status::Waiting(Why::Behind)) if !is_reached => {}
            (Goal::Gather(at), _) => gathering::review(world, at),
            (goal, _) => tasks::review(world, goal),
        }
    }
    hauling::review_stored(world);
    for id in world.buildings().sorted(Sign::Damaged) {
        world.stir(Stir::Building(id));
    }
    for unit in world.crew().roster.clone() {
        if !world.crew().idle.lists(unit) {
            continue;
        }
        // A stroller may have been parted from the place where it was listed.
        world.list_if_idle(unit);
        world.stir(Stir::Free(unit));
    }
}

fn is_cut_off(world: &World, id: TaskId) -> bool {
    let at = world.task_at(id);
    world.task(id).plan.steps.iter().any(|step| !world.map.reaches(at, step.at))
}

/// A tile has opened or closed, or come into reach or gone out of it, and with it the way to whatever is worked from there.
pub fn tile_changed(world: &mut World, at: Pos) {
    for side in at.sides().into_iter().chain([at]) {
        let building = world.building_at(side);
        let subjects = [Subject::Tile(side)].into_iter().chain(building.map(Subject::Building));
        let jobs: Vec<_> = subjects.flat_map(|subject| world.board().about(subject)).map(|job| job.task).collect();
        jobs.iter()
            .filter(|&&job| is_cut_off(world, job))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|&job| world.upset(job));
        // Someone who could not get at these before may now.
        let offers = jobs.into_iter().map(Stir::Opened);
        let stirs: Vec<_> = offers.chain([Stir::Mark(side)]).chain(building.map(Stir::Building)).collect();
        stirs.into_iter().for_each(|stir| world.stir(stir));
    }
}
