//! "Keep so many in stock": producers stop above the target, and below it the colony marks for itself.

use std::collections::{BTreeMap, BTreeSet};

use super::{marks, prospecting, shortage};
use crate::{
    defs::{BuildingDef, BuildingKind, ItemId, NeedId, RecipeDef, Ticks},
    sim::{
        core::{BuildingTag, Feature, Stack, Tone, World},
        map::Pos,
    },
};

#[derive(Default)]
pub struct StockTargets(pub BTreeMap<ItemId, StockTarget>);

#[derive(Clone, Default)]
pub struct StockTarget {
    pub count: u32,
    pub met: bool,
    /// There was nothing to gather or to make it with, when that was last looked into.
    pub is_stuck: bool,
    /// The marks that the colony made by itself to meet it.
    pub marks: BTreeSet<Pos>,
}

fn get(world: &World, item: ItemId) -> Option<&StockTarget> {
    world.part::<StockTargets>().0.get(&item)
}

fn all_mut(world: &mut World) -> &mut BTreeMap<ItemId, StockTarget> {
    &mut world.part_mut::<StockTargets>().0
}

/// 0 if there is no target.
pub fn count(world: &World, item: ItemId) -> u32 {
    get(world, item).map_or(0, |target| target.count)
}

pub fn is_met(world: &World, item: ItemId) -> bool {
    get(world, item).is_some_and(|target| target.met)
}

/// Whether something that a recipe makes has a target, and is short of it.
pub fn calls_for(world: &World, recipe: &RecipeDef) -> bool {
    recipe.outputs.iter().any(|(item, _)| get(world, item).is_some_and(|target| !target.met))
}

/// 0 removes the target.
pub fn set(world: &mut World, item: ItemId, count: u32) {
    withdraw_marks(world, item);
    if count == 0 {
        all_mut(world).remove(&item);
    } else {
        all_mut(world).entry(item).or_default().count = count;
    }
    review(world, item);
    stir_producers(world, item);
    mark_for(world, item);
}

/// The first of a kind of building must not fill the stores with goods that few are needed of.
pub fn set_for_new(world: &mut World, kind: BuildingKind) {
    let defs = world.defs.clone();
    for (item, _) in defs[kind].recipes().flat_map(|recipe| defs[recipe].outputs.iter()) {
        if let Some(enough) = defs[item].enough
            && count(world, item) == 0
            && world.buildings().count(BuildingTag::Built(kind)) == 1
        {
            set(world, item, enough.0 as u32);
        }
    }
}

/// What no trade may take: the target and, of food, two days' worth.
pub fn kept(world: &World, item: ItemId) -> u32 {
    let mut kept = count(world, item);
    for (need, worth) in world.defs[item].satisfies.iter().filter(|_| world.has(Feature::Needs)) {
        kept = kept.max((2 * daily_points(world, need) / u64::from(worth)).try_into().unwrap_or(u32::MAX));
    }
    kept
}

pub fn can_spare(world: &World, Stack { item, count }: Stack) -> bool {
    let kept = u64::from(kept(world, item));
    kept == 0 || world.tally(item).usable() >= kept + u64::from(count)
}

/// How many points of a need the crew uses up in a day.
pub fn daily_points(world: &World, need: NeedId) -> u64 {
    let each = world.defs[need].lasts.map_or(0, |lasts| 100 * u64::from(Ticks::DAY.0) / u64::from(lasts.0));
    let needy = world.crew().kinds().filter(|&kind| world.defs[kind].needs.contains(&need));
    needy.map(|kind| world.crew().count(kind) as u64).sum::<u64>() * each
}

pub fn review(world: &mut World, item: ItemId) {
    let stock = world.tally(item).usable();
    let Some(target) = all_mut(world).get_mut(&item) else { return };
    let met = stock >= target.count.into();
    if std::mem::replace(&mut target.met, met) != met {
        stir_producers(world, item);
        if met {
            withdraw_marks(world, item);
        }
    }
}

fn stir_producers(world: &mut World, item: ItemId) {
    for kind in world.defs.ids::<BuildingDef>() {
        if world.defs[kind].recipes().any(|recipe| world.defs[recipe].outputs.of(item) > 0) {
            world.stir_buildings(kind);
        }
    }
}

fn withdraw_marks(world: &mut World, item: ItemId) {
    let Some(target) = all_mut(world).get_mut(&item) else { return };
    for at in std::mem::take(&mut target.marks) {
        marks::unmark(world, at);
    }
}

/// The player has marked this tile, so it is no longer the colony's own to withdraw.
pub fn disown(world: &mut World, at: Pos) {
    for target in all_mut(world).values_mut() {
        target.marks.remove(&at);
    }
}

pub fn mark_for_all(world: &mut World) {
    for item in world.defs.ids() {
        mark_for(world, item);
    }
}

fn mark_for(world: &mut World, item: ItemId) {
    let Some(target) = get(world, item).filter(|target| !target.met) else { return };
    let mut own = target.marks.clone();
    own.retain(|&at| marks::at(world, at).is_some());
    let marked: u64 = own.iter().map(|&at| prospecting::would_yield(world, at, item)).sum();
    let lacking = u64::from(target.count).saturating_sub(world.tally(item).usable() + marked);
    let more = prospecting::nearest_sources(world, world.colony.home, item, lacking, |at| {
        !own.contains(&at) && !prospecting::serves_as_a_wall(world, at)
    });
    let is_stuck = lacking > 0 && more.is_empty() && own.is_empty() && shortage::makers(world, item).is_empty();
    // What the player has marked nearby counts too, and stays the player's.
    own.extend(more.into_iter().filter(|&at| marks::at(world, at).is_none()));
    for &at in &own {
        marks::mark(world, at);
    }
    let target = all_mut(world).entry(item).or_default();
    target.marks = own;
    if !std::mem::replace(&mut target.is_stuck, is_stuck) && is_stuck {
        world.note_once(Tone::Trouble, explain_stuck(world, item), None);
    }
}

/// Whether it is not met, and there is nothing to gather or to make it with.
pub fn is_stuck(world: &World, item: ItemId) -> bool {
    get(world, item).is_some_and(|target| target.is_stuck && !target.met)
}

pub fn explain_stuck(world: &World, item: ItemId) -> String {
    let is_a_source = |&at: &Pos| world.map.is_seen(at) && world.defs.yields(world.map.terrain()[at], item);
    let wall = prospecting::surroundings(world, world.colony.home)
        .filter(is_a_source)
        .find(|&at| prospecting::serves_as_a_wall(world, at));
    let cause = match wall {
        Some(at) => {
            format!("The only {} in reach serves as a wall, as at {at}.", world.terrain(at).name.to_lowercase())
        }
        None if world.defs.ids().any(|terrain| world.defs.yields(terrain, item)) => {
            "There is none to gather in sight and in reach.".into()
        }
        None => shortage::explain_none_made(world, item, world.colony.home).unwrap_or("Nothing makes any.".into()),
    };
    format!("Cannot keep {}. {cause}", world.defs.count_of(item, count(world, item)))
}
