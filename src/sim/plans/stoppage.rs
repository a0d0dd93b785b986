//! Why a finished building cannot be worked.

use crate::sim::world::{Bay, Building, BuildingId, Damage, Stock, Trade, Why, World};

pub fn staff_limit(world: &World, building: &Building) -> u8 {
    world.defs[building.kind].places.min(building.staff_limit.unwrap_or(u8::MAX))
}

/// Why nobody can work in a finished building, if so.
pub fn stoppage(world: &World, id: BuildingId) -> Option<Why> {
    let building = world.building(id);
    if staff_limit(world, &building) == 0 {
        return Some(Why::NoStaffAllowed);
    }
    if !world.crew_reaches(world.entrance(id)) {
        return Some(Why::Unreachable);
    }
    if matches!(building.trade, Trade::Withdrawn(_)) {
        return Some(Why::TradeWithdrawn);
    }
    // Errands go on however worn their building is, or a worn-out colony could never recover.
    let Some(recipe) = world.recipe(id) else { return building.dark.then_some(Why::NoPower) };
    let halted = world.weather().find(|(_, event)| event.halts.contains(&building.kind));
    let is_met = |item| world.colony.targets.get(&item).is_some_and(|target| target.met);
    let lacking = recipe.inputs.iter().find(|&(item, count)| world.unclaimed(Stock::Bay(id, Bay::Input), item) < count);
    if building.damage >= Damage::WORN_OUT {
        Some(Why::WornOut)
    } else if let Some((event, _)) = halted {
        Some(Why::Halted(event))
    } else if !recipe.studies && recipe.outputs.iter().all(|(item, _)| is_met(item)) {
        recipe.outputs.iter().next().map(|(item, _)| Why::TargetMet(item))
    } else if building.dark {
        Some(Why::NoPower)
    } else if world.is_output_full(id) {
        Some(Why::OutputFull)
    } else {
        let is_coming = |item| world.ledger().coming(Stock::Bay(id, Bay::Input), item) > 0;
        lacking.map(|(item, _)| if is_coming(item) { Why::InputComing(item) } else { Why::NoInput(item) })
    }
}
