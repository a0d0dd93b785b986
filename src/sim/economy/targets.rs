//! "Keep so many in stock": producers stop above the target, and below it the colony marks for itself.

use std::collections::{BTreeMap, BTreeSet};

use super::marks;
use crate::{
    defs::{BuildingDef, ItemId},
    sim::{
        core::World,
        map::{Pos, TileAir},
    },
};

/// How many tiles around home are searched for something to gather.
const SEARCHED: usize = 20_000;

#[derive(Default)]
pub struct StockTargets(pub BTreeMap<ItemId, StockTarget>);

#[derive(Clone, Default)]
pub struct StockTarget {
    pub count: u32,
    pub met: bool,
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

/// 0 removes the target.
pub fn set(world: &mut World, item: ItemId, count: u32) {
    withdraw_marks(world, item);
    if count == 0 {
        all_mut(world).remove(&item);
    } else {
        all_mut(world).entry(item).or_default().count = count;
    }
    stir_producers(world, item);
    review(world, item);
    mark_for(world, item);
}

/// What counts towards a target: everything that is not already promised to a site or a use.
fn in_stock(world: &World, item: ItemId) -> u64 {
    let tally = world.tally(item);
    tally.total.saturating_sub(tally.on_site + tally.claimed)
}

pub fn review(world: &mut World, item: ItemId) {
    let stock = in_stock(world, item);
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
    let mut expected = in_stock(world, item) + own.iter().map(|&at| would_yield(world, at, item)).sum::<u64>();
    let mut counted = own.clone();
    for at in world.map.outward(world.colony.home).take(SEARCHED).flat_map(Pos::sides) {
        if expected >= target.count.into() {
            break;
        }
        let yields = would_yield(world, at, item);
        if yields > 0 && counted.insert(at) {
            expected += yields;
            // What the player has marked nearby counts too, and stays the player's.
            if marks::at(world, at).is_none() {
                own.insert(at);
            }
        }
    }
    for &at in &own {
        marks::mark(world, at);
    }
    all_mut(world).entry(item).or_default().marks = own;
}

/// 0 for a tile that the colony does not mark by itself.
fn would_yield(world: &World, at: Pos, item: ItemId) -> u64 {
    if !world.map.is_seen(at) {
        return 0;
    }
    match &world.terrain(at).gather {
        Some(gathering) if !gathering.spared && !serves_as_a_wall(world, at) => gathering.yields.of(item).into(),
        _ => 0,
    }
}

/// Rock that bounds a room, or stands as thin as a wall and so may be meant to. Only the player marks that.
fn serves_as_a_wall(world: &World, at: Pos) -> bool {
    let [north, west, east, south] = at.sides().map(|side| world.map.is_sealed(side));
    let is_thin = !west && !east && (north || south) || !north && !south && (west || east);
    world.map.is_sealed(at) && (is_thin || at.sides().into_iter().any(|side| world.map.air(side) != TileAir::None))
}
