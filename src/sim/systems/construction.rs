//! Sites: their fetches, their completion, and the end of buildings.

use super::gathering;
use crate::sim::{
    map::Pos,
    plans, tasks,
    world::{Bay, BuildingId, Goal, Lane, Stack, Stock, TaskId, Tone, World},
};

pub fn review(world: &mut World, id: BuildingId) {
    let found = world.find(id).map(|building| (building.kind, building.area, building.built));
    let Some((kind, area, false)) = found else {
        // An order may have finished what a routine builder was posted for.
        tasks::review(world, Goal::Build(id));
        tasks::review(world, Goal::Demolish(id));
        return tasks::review_lane(world, Lane::After(id));
    };
    for at in area.tiles() {
        if !world.terrain(at).floor {
            clear(world, id, at);
        }
    }
    for (item, _) in world.defs.clone()[kind].cost.iter() {
        tasks::review(world, Goal::Fetch(Stock::Bay(id, Bay::Site), item));
    }
    tasks::review(world, Goal::Build(id));
}

/// Marks what grows on a site. Builders may do it too, and it is as urgent as the site.
fn clear(world: &mut World, site: BuildingId, at: Pos) {
    gathering::mark(world, at);
    let (job, urgent) = (plans::job_for(world, Goal::Gather(at)).0, world.building(site).urgent);
    let differs = |&mark: &TaskId| world.task(mark).job.also != job.also || urgent && !world.task(mark).urgent;
    if let Some(mark) = world.board().mark(at).filter(differs) {
        world.edit_task(mark, |mark| (mark.job, mark.urgent) = (job, mark.urgent || urgent));
    }
}

/// The builder has done the work. The building stands unless that would now do harm.
pub fn complete(world: &mut World, task: TaskId, id: BuildingId) {
    let (kind, area) = (world.building(id).kind, world.building(id).area);
    let is_ready = matches!(plans::site_outlook(world, id), plans::Outlook::Ready(_));
    if !is_ready || !plans::trapped_by(world, id).is_empty() {
        let effort = world.defs[kind].takes.into();
        *world.task_progress(task).0 = effort;
        return;
    }
    let site = Stock::Bay(id, Bay::Site);
    for (item, count) in world.contents(site) {
        world.use_up(site, Stack { item, count });
    }
    world.raise(id);
    world.colony.count_done("build");
    let def = &world.defs[kind];
    let tone = if def.is_one_tile() { Tone::Routine } else { Tone::Notable };
    world.note(tone, format!("{} built.", def.name), Some(area.centre()));
}

/// Sends idle colonists out of the way of a wall that waits for them.
pub fn clear_the_way(world: &mut World, site: BuildingId) {
    if world.find(site).is_none_or(|site| site.built) {
        return;
    }
    for unit in plans::trapped_by(world, site) {
        let outside = plans::way_out(world, site, world.body(unit).at);
        if let Some(outside) = outside.filter(|_| {
            plans::is_at_leisure(world, unit)
                && !world.colony.downed.contains(&unit)
                && world.colony.steered != Some(unit)
        }) {
            tasks::give(world, unit, Goal::Walk(outside));
        }
    }
}

pub fn demolish(world: &mut World, id: BuildingId) {
    let (defs, at) = (world.defs.clone(), world.entrance(id));
    let def = &defs[world.building(id).kind];
    for (item, cost) in def.cost.iter() {
        world.make(Stock::Bay(id, Bay::Site), Stack { item, count: cost * defs.rules.refund / 100 });
    }
    world.remove_building(id);
    world.note(Tone::Routine, format!("{} demolished.", def.name), Some(at));
}

/// Gives up a site, and the clearing that it asked for. What was delivered is left there.
pub fn cancel(world: &mut World, id: BuildingId) {
    let area = world.building(id).area;
    area.tiles().for_each(|at| gathering::unmark(world, at));
    world.remove_building(id);
}
