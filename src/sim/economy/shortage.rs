//! Why there is too little of an item.

use super::{
    shift,
    sources::{self, Inputs},
    stoppage,
};
use crate::{
    defs::{BuildingDef, BuildingKind, ItemId, RecipeDef},
    sim::{
        core::{Bay, BuildingId, BuildingTag, Role, Standing, Stock, StockTag, World},
        map::{Distance, Pos},
        work::words,
    },
};

/// "Needs 2 stone, 0 available; 6 are being carried."
pub fn explain(world: &World, item: ItemId, needs: u32, stock: Stock) -> String {
    let (tally, is_for_an_input) = (world.tally(item), matches!(stock, Stock::Bay(_, Bay::Input)));
    let own = if is_for_an_input { u64::from(world.unclaimed(stock, item)) } else { 0 };
    let (available, carried) = (tally.available().saturating_sub(own), tally.carried + tally.claimed + tally.moving);
    let lying = available.saturating_sub(tally.moving);
    let inputs = if is_for_an_input { Inputs::Spared } else { Inputs::AsALastResort };
    let from = world.crew_side(world.stock_at(stock)).unwrap_or(world.stock_at(stock));
    let remark = if lying > 0 && sources::has_any(world, from, item, inputs) {
        "; other work comes first".into()
    } else if lying > tally.cut_off && is_for_an_input && lies_in_other_inputs(world, item, stock) {
        ", but other buildings need them".into()
    } else if carried > 0 {
        format!("; {carried} {} being carried", if carried == 1 { "is" } else { "are" })
    } else if lying > 0 {
        ", but out of reach".into()
    } else {
        String::new()
    };
    let wanted = world.defs.count_of(item, needs);
    match own {
        0 => format!("Needs {wanted}, {available} available{remark}."),
        _ => format!("Needs {wanted} and has {own}; {available} more available{remark}."),
    }
}

fn lies_in_other_inputs(world: &World, item: ItemId, own: Stock) -> bool {
    world.stocks().unordered(StockTag::Supply(item, Role::Consumer)).any(|(_, stock)| stock != own)
}

/// The kinds of building that make an item, unless they are switched to another trade.
pub fn kinds_making(world: &World, item: ItemId) -> impl Iterator<Item = BuildingKind> {
    world.defs.ids().filter(move |&kind| world.defs.recipe_of(kind).is_some_and(|recipe| recipe.outputs.of(item) > 0))
}

/// What a building that is or could be set to make an item is filed under.
fn maker_tags(world: &World, item: ItemId) -> impl Iterator<Item = BuildingTag> {
    let could_make = move |def: &BuildingDef| def.recipes().any(|recipe| world.defs[recipe].outputs.of(item) > 0);
    world.defs.all().filter(move |(_, def)| could_make(def)).map(|(kind, _)| BuildingTag::Built(kind))
}

fn makes(world: &World, id: BuildingId, item: ItemId) -> bool {
    let (def, gives_it) = (world.def_of(id), |recipe: &RecipeDef| recipe.outputs.of(item) > 0);
    world.recipe(id).is_some_and(gives_it) || def.to_order && def.recipes().any(|recipe| gives_it(&world.defs[recipe]))
}

/// The buildings that are set to make an item, and that the crew can get to.
pub fn makers(world: &World, item: ItemId) -> Vec<BuildingId> {
    let built = maker_tags(world, item).flat_map(|tag| world.buildings().sorted(tag));
    built.filter(|&id| makes(world, id, item) && world.crew_reaches(world.entrance(id))).collect()
}

pub fn nearest_maker(world: &World, item: ItemId, from: Pos) -> Option<BuildingId> {
    let found = world
        .buildings()
        .nearest(&world.map, from, maker_tags(world, item), Distance::ANY, |id| makes(world, id, item));
    Some(found?.thing)
}

pub fn makers_reached_from(world: &World, item: ItemId, from: Pos) -> Vec<BuildingId> {
    let mut makers = makers(world, item);
    makers.retain(|&id| world.map.reaches(from, world.entrance(id)));
    makers
}

/// Why none is being made for someone at a tile, if none is: "Kitchen: Needs 5 grain, 0 available."
pub fn explain_none_made(world: &World, item: ItemId, from: Pos) -> Option<String> {
    let own = explain_own_stop(world, item, from)?;
    // One that lacks an input is held up by whatever holds that up.
    let lacking = nearest_maker(world, item, from)
        .and_then(|id| stoppage::of(world, id))
        .filter(|&why| stoppage::is_for_want_of_input(why));
    let before = lacking.and_then(|why| explain_own_stop(world, why.item()?, from));
    Some(before.map_or(own.clone(), |before| format!("{own} {before}")))
}

fn explain_own_stop(world: &World, item: ItemId, from: Pos) -> Option<String> {
    let Some(first) = nearest_maker(world, item, from) else {
        let kind = kinds_making(world, item).next()?;
        let (name, has) = (world.defs[kind].name.to_lowercase(), |tag| world.buildings().has(tag));
        return Some(if has(BuildingTag::Planned(kind)) {
            format!("The {name} is not built yet.")
        } else if has(BuildingTag::Built(kind)) {
            format!("No {name} that makes any can be reached.")
        } else {
            format!("There is no {name}.")
        });
    };
    let is_at_work = |(at, id)| {
        world.ledger().places_in(id).next().is_some() && makes(world, id, item) && world.map.reaches(from, at)
    };
    if maker_tags(world, item).flat_map(|tag| world.buildings().unordered(tag)).any(is_at_work) {
        return None;
    }
    let shift = world.task(world.board().unstarted(shift::at(first))?);
    let (standing, why) = words::explain(world, &shift);
    let is_held_up = standing == Standing::Stuck || shift.why().is_some_and(|why| !stoppage::is_for_want_of_input(why));
    why.filter(|_| is_held_up).map(|why| format!("{}: {why}", world.def_of(first).name))
}
