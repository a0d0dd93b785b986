//! Answers changes in what can be reached.

use super::{gathering, hauling};
use crate::sim::{
    map::Pos,
    tasks,
    world::{Goal, Sign, Status, Stir, Subject, Task, Why, World},
};

/// Islands have joined or parted. That is rare enough to glance at every task, but few need a second look.
pub fn changed(world: &mut World) {
    let has_room: Vec<_> = world.defs.ids().map(|item| !world.room_shelves(item).is_empty()).collect();
    let is_touched = |task: &Task| {
        let is_reached = || world.crew_reaches(task.at);
        match (task.goal, task.status) {
            (_, Status::Running(_)) => is_cut_off(world, task),
            (_, Status::Waiting(Why::Unreachable | Why::Behind)) => is_reached(),
            (Goal::Gather(_) | Goal::Haul(..) | Goal::Fetch(..), Status::Open) => {
                !is_reached() || is_cut_off(world, task)
            }
            (_, Status::Waiting(Why::BeyondAir)) => true,
            (Goal::Haul(_, item), _) => has_room[item.index()] || !is_reached(),
            (Goal::Fetch(..), _) => !is_reached(),
            _ => true,
        }
    };
    for id in world.those(is_touched) {
        let Some((goal, worker)) = world.find(id).map(|task| (task.goal, task.worker())) else { continue };
        match goal {
            _ if worker.is_some() => world.upset(id),
            Goal::Gather(at) => gathering::review(world, at),
            _ => tasks::review(world, goal),
        }
    }
    // Fetches are settled all together.
    world.defs.ids().for_each(|item| world.stir(Stir::Item(item)));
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

fn is_cut_off(world: &World, task: &Task) -> bool {
    let at = || task.worker().map_or(task.at, |worker| world.body(worker).at);
    task.plan.steps.iter().any(|step| !world.map.reaches(at(), step.at))
}

/// A tile has opened or closed, or come into reach or gone out of it, and with it the way to whatever is worked from there.
pub fn tile_changed(world: &mut World, at: Pos) {
    for side in at.sides().into_iter().chain([at]) {
        let building = world.building_at(side);
        let subjects = [Subject::Tile(side)].into_iter().chain(building.map(Subject::Building));
        let jobs: Vec<_> = subjects.flat_map(|subject| world.board().about(subject)).map(|job| job.task).collect();
        jobs.iter()
            .filter(|&&job| is_cut_off(world, &world.task(job)))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|&job| world.upset(job));
        // Someone who could not get at these before may now.
        let offers = jobs.into_iter().map(Stir::Opened);
        let stirs: Vec<_> = offers.chain([Stir::Mark(side)]).chain(building.map(Stir::Building)).collect();
        stirs.into_iter().for_each(|stir| world.stir(stir));
    }
}
