//! Finished buildings: their staff, deliveries, batches and wear.

use smallvec::SmallVec;

use super::research;
use crate::{
    defs::{Errand, RecipeId},
    sim::{
        map::Distance,
        plans, tasks,
        world::{Bay, BuildingId, Goal, Lane, Sign, Stack, Stock, Subject, TaskId, Tone, Trade, World},
    },
};

pub fn review(world: &mut World, id: BuildingId) {
    if world.find(id).is_none_or(|building| !building.built) {
        return;
    }
    let input = Stock::Bay(id, Bay::Input);
    let wanted = world.kept(id).map(|(item, _)| Goal::Fetch(input, item));
    let posted = world.board().about(Subject::Building(id)).iter().map(|pinned| pinned.goal);
    let mut fetches: SmallVec<[_; 4]> =
        wanted.chain(posted.filter(|goal| matches!(goal, Goal::Fetch(to, _) if *to == input))).collect();
    fetches.sort_unstable();
    fetches.dedup();
    fetches.into_iter().for_each(|fetch| tasks::review(world, fetch));
    clear_output(world, id);
    dismiss_surplus_staff(world, id);
    tasks::review(world, Goal::Shift(id));
    call_for_errands(world, id);
}

/// Once a producer is full, ordinary haulers empty it to the last.
fn clear_output(world: &mut World, id: BuildingId) {
    let output = Stock::Bay(id, Bay::Output);
    let goods = world.contents(output);

    let was_emptying = world.building(id).emptying;
    let emptying =
        world.is_output_full(id) || was_emptying && goods.iter().any(|held| world.unclaimed(output, held.0) > 0);
    if emptying != was_emptying {
        world.edit_building(id, |building| building.emptying = emptying);
        goods.into_iter().for_each(|(item, _)| tasks::review(world, Goal::Haul(output, item)));
    }
}

fn dismiss_surplus_staff(world: &mut World, id: BuildingId) {
    let staff = world.board().towards(Goal::Shift(id)).filter(|pinned| pinned.running);
    let staff: Vec<TaskId> = staff.map(|pinned| pinned.task).collect();
    if !staff.is_empty() {
        let kept =
            if plans::stoppage(world, id).is_some() { 0 } else { plans::staff_limit(world, &world.building(id)) };
        staff.into_iter().skip(kept.into()).for_each(|shift| tasks::suspend(world, shift));
    }
}

/// Wakes the nearest building whose staff would come for this one's output or damage.
fn call_for_errands(world: &mut World, id: BuildingId) {
    let (at, output) = (world.entrance(id), Stock::Bay(id, Bay::Output));
    let wants_output = |shift| match world.task(shift).goal {
        Goal::Shift(storage) => plans::worth_collecting(world, storage, output).is_some(),
        _ => false,
    };
    let nearest = |errand, suits: &dyn Fn(TaskId) -> bool| {
        let found = world.board().lanes.nearest(&world.map, at, [Lane::NoErrand(errand)], Distance::ANY, suits)?;
        Some(world.task(found.thing).goal)
    };
    let porter = plans::has_load_ready(world, output).then(|| nearest(Errand::Collect, &wants_output));
    let mender = world.buildings().lists_under(id, Sign::Damaged).then(|| nearest(Errand::Repair, &|_| true));
    [porter, mender].into_iter().flatten().flatten().for_each(|shift| tasks::review(world, shift));
}

pub fn make_batch(world: &mut World, id: BuildingId) {
    let (defs, kind, input) = (world.defs.clone(), world.building(id).kind, Stock::Bay(id, Bay::Input));
    let Some(recipe) = world.trade(id).map(|recipe| &defs[recipe]) else { return };
    if recipe.inputs.iter().any(|(item, count)| world.unclaimed(input, item) < count) {
        return;
    }
    recipe.inputs.iter().for_each(|(item, count)| world.use_up(input, Stack { item, count }));
    recipe.outputs.iter().for_each(|(item, count)| world.make(Stock::Bay(id, Bay::Output), Stack { item, count }));
    let wear = defs[kind].wear.0.div_ceil(defs[kind].places.into());
    world.edit_building(id, |building| building.damage = building.damage.worn_by(wear));
    if recipe.studies {
        research::study(world, recipe.cycle);
    }
}

/// Switches a building to another recipe. Inputs that it no longer has a use for are put outside.
pub fn set_trade(world: &mut World, id: BuildingId, recipe: RecipeId) {
    let input = Stock::Bay(id, Bay::Input);
    let claimants = world.ledger().claims_on(input).iter().map(|claim| claim.task);
    let staff = world.board().towards(Goal::Shift(id)).map(|shift| shift.task);
    claimants.chain(staff).collect::<Vec<_>>().into_iter().for_each(|task| world.upset(task));
    world.edit_building(id, |building| building.trade = Trade::Chosen(recipe));
    for (item, count) in world.contents(input) {
        world.spill(input, Stack { item, count: count.saturating_sub(world.keeps(id, item)) }, world.entrance(id));
    }
}

pub fn repair(world: &mut World, task: TaskId, id: BuildingId) {
    let Some(stones) = world.task(task).load else { return };
    world.use_up(Stock::Load(task), stones);
    let mended = stones.count * world.defs.rules.repair_mends;
    world.edit_building(id, |building| building.damage = building.damage.mended_by(mended));
    world.colony.count_done("repair");
    let text = format!("{} repaired.", world.defs[world.building(id).kind].name);
    world.note(Tone::Routine, text, Some(world.entrance(id)));
}
