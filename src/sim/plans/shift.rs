//! Staffing a building.

use super::{
    Outlook, Worker, errand,
    stoppage::{staff_limit, stoppage},
};
use crate::{
    defs::{Errand, RecipeDef},
    sim::world::{Bay, BuildingId, Deed, Plan, Step, Stock, Verb, World},
};

/// One cycle or one errand. Without a worker, it only tells whether there is one.
pub fn plan(world: &World, id: BuildingId, worker: Option<Worker>) -> Outlook {
    let Some(building) = world.find(id).filter(|building| building.built) else { return Outlook::Needless };
    let (def, recipe) = (&world.defs[building.kind], world.recipe(id));
    if recipe.map_or(def.errand.is_none() && def.recipe.is_none(), |recipe| {
        recipe.studies && world.colony.research.chosen.is_none()
    }) {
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

/// How many batches the input suffices for.
fn batches(world: &World, id: BuildingId, recipe: &RecipeDef) -> u32 {
    let each = recipe.inputs.iter().map(|(item, count)| world.unclaimed(Stock::Bay(id, Bay::Input), item) / count);
    each.min().unwrap_or(u32::MAX)
}
