//! Staffing a building.

use super::{Outlook, Worker, errand};
use crate::{
    defs::{Errand, RecipeDef},
    sim::world::{Bay, Building, BuildingId, Damage, Deed, Plan, Step, Stock, Verb, Why, World},
};

/// One cycle or one errand. Without a worker, it only tells whether there is one.
pub fn plan(world: &World, id: BuildingId, worker: Option<Worker>) -> Outlook {
    let Some(building) = world.find(id).filter(|building| building.built) else { return Outlook::Needless };
    let (def, recipe) = (&world.defs[building.kind], world.recipe(id));
    if recipe.map_or(def.errand.is_none(), |recipe| recipe.studies && world.colony.research.chosen.is_none()) {
        return Outlook::Needless;
    }
    if let Some(why) = stoppage(world, id) {
        return Outlook::Wait(why);
    }
    let wanted = recipe.map_or(u32::MAX, |recipe| batches(world, id, recipe)).min(staff_limit(world, &building).into());
    let is_wanted = (world.ledger().places_in(id).count() as u32) < wanted;
    let Some(place) = world.free_place(id).filter(|_| is_wanted) else { return Outlook::Needless };
    let post = world.place_at(id, place.number);
    let errand = match (recipe, def.errand) {
        (Some(recipe), _) => Ok(vec![Step::on(post, Verb::Work(Deed::Produce(id), recipe.cycle.into()))]),
        (None, Some(Errand::Collect)) => errand::collect(world, id, worker),
        (None, _) => errand::repair(world, id, worker),
    };
    let report = recipe.is_none().then_some(Step::on(post, Verb::Arrive));
    let place = Some(place);
    errand.map(|steps| Plan { steps: report.into_iter().chain(steps).chain(report).collect(), place }).into()
}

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
    // Errands go on however worn their building is, or a worn-out colony could never recover.
    let recipe = world.recipe(id)?;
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
    } else if building.bay(Bay::Output).map(|held| held.1).sum::<u32>() >= world.defs.rules.output_holds {
        Some(Why::OutputFull)
    } else {
        let is_coming = |item| world.ledger().arriving(Stock::Bay(id, Bay::Input)).any(|goods| goods.0 == item);
        lacking.map(|(item, _)| if is_coming(item) { Why::InputComing(item) } else { Why::NoInput(item) })
    }
}

/// How many batches the input suffices for.
fn batches(world: &World, id: BuildingId, recipe: &RecipeDef) -> u32 {
    let each = recipe.inputs.iter().map(|(item, count)| world.unclaimed(Stock::Bay(id, Bay::Input), item) / count);
    each.min().unwrap_or(u32::MAX)
}
