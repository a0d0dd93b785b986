//! Sites: their fetches, their completion, and the end of buildings.

use super::{air, gathering};
use crate::defs::BuildingKind;
use crate::sim::{
    map::Pos,
    plans, tasks,
    world::{Bay, Building, BuildingId, Damage, Goal, Lane, Outcome, Sign, Stack, Stir, Stock, TaskId, Tone, World},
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
    let (text, at, wins) = (format!("{} built.", def.name), Some(area.centre()), def.wins);
    match world.buildings().count(Sign::Built(kind)) {
        _ if def.is_one_tile() => world.note(Tone::Routine, text, at),
        1 => world.record(Tone::Notable, text, at),
        _ => world.note(Tone::Notable, text, at),
    }
    if wins {
        world.end(Outcome::Won);
        air::finish_the_sky(world);
    }
}

/// Plans a building. A later stage takes the place of the one under it.
pub fn plan(world: &mut World, kind: BuildingKind, top_left: Pos) {
    let under = world.building_at(top_left).filter(|_| world.defs[kind].over.is_some());
    under.into_iter().for_each(|id| world.remove_building(id));
    world.add_site(kind, top_left);
}

/// A wall or a door that breaks is planned again, urgently. Anything else stops until it is mended.
pub fn harm(world: &mut World, id: BuildingId, percent: u32) {
    let Building { kind, area, built, doomed, damage, .. } = *world.building(id);
    if !built || damage >= Damage::WORN_OUT && !world.defs[kind].seals {
        return;
    }
    world.edit_building(id, |building| building.damage = damage.worn_by(percent * 100));
    if world.building(id).damage < Damage::WORN_OUT {
        return;
    }
    world.note(Tone::Trouble, format!("{} wrecked.", world.defs[kind].name), Some(area.min));
    world.stir(Stir::Grid);
    if world.defs[kind].seals {
        world.remove_building(id);
        if !doomed {
            let site = world.add_site(kind, area.min);
            world.edit_building(site, |site| site.urgent = true);
        }
    }
}

/// Sends idle colonists out of the way of a wall that waits for them.
pub fn clear_the_way(world: &mut World, site: BuildingId) {
    if world.find(site).is_none_or(|site| site.built) {
        return;
    }
    for unit in plans::trapped_by(world, site) {
        let outside = plans::way_out(world, site, world.body(unit).at);
        if let Some(outside) = outside.filter(|_| plans::is_at_leisure(world, unit) && world.is_own_master(unit)) {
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
    let Building { kind, area, .. } = *world.building(id);
    area.tiles().for_each(|at| gathering::unmark(world, at));
    // The stage under it comes back, so the goods are put down while the ground is still taken.
    let (site, door) = (Stock::Bay(id, Bay::Site), world.entrance(id));
    if world.defs[kind].over.is_some() {
        world.spill_all(site, door);
    }
    world.remove_building(id);
    world.defs[kind].over.into_iter().for_each(|under| _ = world.erect(under, area.min));
}
