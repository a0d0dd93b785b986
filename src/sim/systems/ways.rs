//! Answers changes in what can be reached.

use super::{gathering, hauling};
use crate::sim::{
    map::Pos,
    tasks,
    world::{Goal, Sign, Status, Stir, Subject, Task, Why, World},
};

/// Islands have joined or parted, which is rare enough to look at every task.
pub fn changed(world: &mut World) {
    for id in world.all::<Task>() {
        let Some(task) = world.find(id) else { continue };
        let (goal, status, at) = (task.goal, task.status, world.task_at(id));
        let is_cut_off = task.plan.steps.iter().any(|step| !world.map.reaches(at, step.at));
        drop(task);
        match (goal, status) {
            (_, Status::Running(_)) if is_cut_off => world.upset(id),
            (_, Status::Running(_)) => {}
            (Goal::Gather(at), Status::Open) if world.crew_reaches(at) => {}
            (Goal::Gather(at), Status::Waiting(Why::Behind)) if !world.crew_reaches(at) => {}
            (Goal::Gather(at), _) => gathering::review(world, at),
            (goal, _) => tasks::review(world, goal),
        }
    }
    hauling::review_stored(world);
    for id in world.buildings().sorted(Sign::Damaged) {
        world.stir(Stir::Building(id));
    }
    for unit in world.crew().roster.clone() {
        // A stroller may have been parted from the place where it was listed.
        world.list_if_idle(unit);
        world.stir(Stir::Free(unit));
    }
}

/// A tile has opened or closed, and with it the way to whatever is worked from there.
pub fn tile_changed(world: &mut World, at: Pos) {
    for side in at.sides() {
        let building = world.building_at(side);
        let subjects = [Subject::Tile(side)].into_iter().chain(building.map(Subject::Building));
        // Someone who could not get at these before may now.
        let offers = subjects.flat_map(|subject| world.board().about(subject)).map(|job| Stir::Opened(job.task));
        let stirs: Vec<_> = offers.chain([Stir::Mark(side)]).chain(building.map(Stir::Building)).collect();
        stirs.into_iter().for_each(|stir| world.stir(stir));
    }
}
