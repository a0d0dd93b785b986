//! Finished buildings: their deliveries, their staff, and the player's settings.

use smallvec::SmallVec;

use super::{
    errand::{self, NOTHING_TO_COLLECT, NOTHING_TO_REPAIR},
    fetch, haul, mend, shift, stoppage, targets,
};
use crate::{
    defs::RecipeId,
    sim::{
        core::{Bay, BuildingId, BuildingTag, JobTag, Refusal, Stack, Stir, Stock, Target, Trade, WhyKind, World},
        map::{Distance, Pos},
        work::{ending, posting},
    },
};

/// Posts whatever a building needs next.
pub fn review(world: &mut World, id: BuildingId) {
    if world.find(id).is_none_or(|building| !building.built) {
        return;
    }
    check_the_fuel(world, id);
    take_the_next_order(world, id);
    review_deliveries(world, id);
    clear_output(world, id);
    dismiss_surplus_staff(world, id);
    posting::review(world, shift::at(id));
    if !world.colony.vital.is_empty() {
        posting::review(world, mend::of(id));
    }
    call_for_errands(world, id);
}

/// Of what is called for, a building that works to order turns to the one of which it has made fewest.
fn take_the_next_order(world: &mut World, id: BuildingId) {
    let (defs, kind) = (world.defs.clone(), world.building(id).kind);
    if !defs[kind].to_order || world.recipe(id).is_some_and(|recipe| targets::calls_for(world, recipe)) {
        return;
    }
    let made = |&recipe: &RecipeId| -> u64 {
        defs[recipe].outputs.iter().filter_map(|(item, _)| world.colony.flows.get(&item)).map(|flow| flow.made).sum()
    };
    let next = defs[kind].recipes().filter(|&recipe| targets::calls_for(world, &defs[recipe])).min_by_key(made);
    if let Some(recipe) = next {
        set_trade(world, id, recipe);
    }
}

fn check_the_fuel(world: &mut World, id: BuildingId) {
    let unfuelled =
        world.def_of(id).fuel.iter().any(|(item, count)| world.count(Stock::Bay(id, Bay::Input), item) < count);
    if unfuelled != world.building(id).unfuelled {
        world.edit_building(id, |building| building.unfuelled = unfuelled);
        world.stir(Stir::Power);
    }
}

/// Those that it wants, and those that it has posted and may no longer want.
fn review_deliveries(world: &mut World, id: BuildingId) {
    let mut fetches: SmallVec<[_; 4]> = world.kept(id).map(|(item, _)| fetch::to(id, Bay::Input, item)).collect();
    let posted = world.board().about(Target::Building(id)).iter().map(|posting| posting.goal);
    fetches.extend(posted.filter(|goal| goal.about == Target::Bay(id, Bay::Input)));
    fetches.sort_unstable();
    fetches.dedup();
    for fetch in fetches {
        posting::review(world, fetch);
    }
}

/// Once a producer is full, ordinary haulers empty it to the last.
fn clear_output(world: &mut World, id: BuildingId) {
    let output = Stock::Bay(id, Bay::Output);
    let (goods, was_emptying) = (world.contents(output), world.building(id).emptying);
    let has_more = || goods.iter().any(|&(item, _)| world.unclaimed(output, item) > 0);
    let emptying = world.is_output_full(id) || was_emptying && has_more();
    if emptying != was_emptying {
        world.edit_building(id, |building| building.emptying = emptying);
        for (item, _) in goods {
            posting::review(world, haul::from(output, item));
        }
    }
}

fn dismiss_surplus_staff(world: &mut World, id: BuildingId) {
    let staff: Vec<_> = world.board().towards(shift::at(id)).filter(|shift| shift.running).collect();
    if staff.is_empty() {
        return;
    }
    let kept = if stoppage::of(world, id).is_some() { 0 } else { stoppage::staff_limit(world, &world.building(id)) };
    for shift in staff.into_iter().skip(kept.into()) {
        ending::suspend(world, shift.task);
    }
}

/// Wakes the nearest building whose staff would come for this one's output or damage.
fn call_for_errands(world: &mut World, id: BuildingId) {
    let output = Stock::Bay(id, Bay::Output);
    if errand::loads(world, output).next().is_some() {
        call_the_nearest(world, id, &NOTHING_TO_COLLECT, &|world, storage| {
            errand::worth_collecting(world, storage, output).is_some()
        });
    }
    if world.buildings().lists_under(id, BuildingTag::Damaged) {
        call_the_nearest(world, id, &NOTHING_TO_REPAIR, &|_, _| true);
    }
}

fn call_the_nearest(
    world: &mut World,
    to: BuildingId,
    waiting: &'static WhyKind,
    would_come: &dyn Fn(&World, BuildingId) -> bool,
) {
    let suits = |shift| world.task(shift).goal.building(world).is_some_and(|id| would_come(world, id));
    let tags = [JobTag::waiting(waiting)];
    if let Some(found) = world.board().jobs.nearest(&world.map, world.entrance(to), tags, Distance::ANY, suits) {
        let goal = world.task(found.thing).goal;
        posting::review(world, goal);
    }
}

/// The building at a tile, if it has staff.
pub fn workplace_at(world: &World, at: Pos) -> Result<BuildingId, Refusal> {
    world.building_at(at).filter(|&id| world.def_of(id).work.is_some()).ok_or(Refusal::NoStaff)
}

/// The building at a tile, if it can follow this recipe.
pub fn trader_at(world: &World, at: Pos, recipe: RecipeId) -> Result<BuildingId, Refusal> {
    world.building_at(at).filter(|&id| world.def_of(id).recipes().any(|known| known == recipe)).ok_or(Refusal::NoTrade)
}

/// Switches a building to another recipe. Inputs that it no longer has a use for are put outside.
pub fn set_trade(world: &mut World, id: BuildingId, recipe: RecipeId) {
    let input = Stock::Bay(id, Bay::Input);
    let mut tasks = world.board().tasks_towards(shift::at(id));
    tasks.extend(world.ledger().claims_on(input).iter().map(|claim| claim.task));
    for task in tasks {
        world.upset(task);
    }
    world.edit_building(id, |building| building.trade = Trade::Chosen(recipe));
    for (item, count) in world.contents(input) {
        world.spill(input, Stack { item, count: count.saturating_sub(world.keeps(id, item)) }, world.entrance(id));
    }
}
