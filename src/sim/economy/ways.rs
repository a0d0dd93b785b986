//! Answers changes in what can be reached.

use super::{
    fetch::FETCH,
    gather::GATHER,
    haul::{HAUL, NO_SPACE},
    hauling, marks,
};
use crate::sim::{
    core::{Access, BuildingTag, Status, Stir, Target, Task, Wakes, World},
    map::Pos,
    work::{planning, posting},
};

/// Islands have joined or parted. That is rare enough to glance at every task, but few need a second look.
pub fn changed(world: &mut World) {
    let has_space: Vec<_> = world.defs.ids().map(|item| !world.space_tags(item).is_empty()).collect();
    for id in world.those(|task: &Task| needs_a_second_look(world, task, &has_space)) {
        let Some((goal, worker)) = world.find(id).map(|task| (task.goal, task.worker())) else { continue };
        match goal.tile() {
            _ if worker.is_some() => world.upset(id),
            Some(at) if goal.is(&GATHER) => marks::review(world, at),
            _ => posting::review(world, goal),
        }
    }
    // Fetches are settled all together.
    for item in world.defs.ids() {
        world.stir(Stir::Item(item));
    }
    hauling::review_stored(world);
    for id in world.buildings().sorted(BuildingTag::Damaged) {
        world.stir(Stir::Building(id));
    }
    for unit in world.crew().roster.clone() {
        if world.crew().idle.lists(unit) {
            // A stroller may have been parted from the place where it was listed.
            world.list_if_idle(unit);
            world.stir(Stir::Free(unit));
        }
    }
}

/// `has_space` says of each item whether any store has space for it.
fn needs_a_second_look(world: &World, task: &Task, has_space: &[bool]) -> bool {
    let goal = task.goal;
    let is_reached = || world.crew_reaches(task.at);
    match task.status {
        Status::Running(_) => is_cut_off(world, task),
        Status::Open if goal.is(&GATHER) || goal.is(&HAUL) || goal.is(&FETCH) => {
            !is_reached() || is_cut_off(world, task)
        }
        Status::Waiting(why) if why.kind.access == Access::CutOff => is_reached(),
        Status::Waiting(why) if why.is(&NO_SPACE) => {
            why.item().is_some_and(|item| has_space[item.index()]) || !is_reached()
        }
        Status::Waiting(why) if why.kind.wakes == Wakes::WithAShare => !is_reached(),
        Status::Open | Status::Waiting(_) => true,
    }
}

pub fn is_cut_off(world: &World, task: &Task) -> bool {
    let from = task.worker().map_or(task.at, |worker| world.body(worker).at);
    !planning::is_within_reach(world, from, &task.plan)
}

/// A tile has opened or closed, or come into reach or gone out of it, and with it the way to whatever is worked from there.
pub fn tile_changed(world: &mut World, at: Pos) {
    for side in at.sides().into_iter().chain([at]) {
        let mut jobs = world.board().about(Target::Tile(side)).to_vec();
        world.stir(Stir::Mark(side));
        if let Some(building) = world.building_at(side) {
            jobs.extend(world.board().about(Target::Building(building)));
            world.stir(Stir::Building(building));
        }
        for job in jobs {
            if is_cut_off(world, &world.task(job.task)) {
                world.upset(job.task);
            }
            // Someone who could not get at it before may now.
            world.stir(Stir::Opened(job.task));
        }
    }
}
