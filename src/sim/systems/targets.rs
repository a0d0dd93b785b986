//! "Keep so many in stock": producers stop above the target, and below it the colony marks for itself.

use super::gathering;
use crate::{
    defs::{BuildingDef, ItemId},
    sim::{
        map::Pos,
        world::{Sign, Stir, World},
    },
};

/// How many tiles around home are searched for something to gather.
const SEARCHED: usize = 20_000;

/// 0 removes the target.
pub fn set(world: &mut World, item: ItemId, count: u32) {
    withdraw_marks(world, item);
    if count == 0 {
        world.colony.targets.remove(&item);
    } else {
        world.colony.targets.entry(item).or_default().count = count;
    }
    stir_producers(world, item);
    review(world, item);
    mark_for(world, item);
}

/// What counts towards a target: everything that is not already promised to a site or a use.
fn in_stock(world: &World, item: ItemId) -> u64 {
    let tally = world.tally(item);
    tally.total - tally.on_site - tally.claimed
}

pub fn review(world: &mut World, item: ItemId) {
    let stock = in_stock(world, item);
    let Some(target) = world.colony.targets.get_mut(&item) else { return };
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
            world.buildings().sorted(Sign::Built(kind)).into_iter().for_each(|id| world.stir(Stir::Building(id)));
        }
    }
}

fn withdraw_marks(world: &mut World, item: ItemId) {
    let marks = world.colony.targets.get_mut(&item).map(|target| std::mem::take(&mut target.marks));
    marks.into_iter().flatten().for_each(|at| gathering::unmark(world, at));
}

/// The player has marked or unmarked this tile, so it is no longer the colony's own to withdraw.
pub fn disown(world: &mut World, at: Pos) {
    world.colony.targets.values_mut().for_each(|target| _ = target.marks.remove(&at));
}

pub fn mark_for_all(world: &mut World) {
    let items: Vec<_> = world.colony.targets.keys().copied().collect();
    items.into_iter().for_each(|item| mark_for(world, item));
}

/// Rock that bounds a room, or stands as thin as a wall and so may be meant to. Only the player marks that.
fn serves_as_a_wall(world: &World, at: Pos) -> bool {
    let [north, west, east, south] = at.sides().map(|side| world.map.is_sealed(side));
    let is_thin = !west && !east && (north || south) || !north && !south && (west || east);
    world.map.is_sealed(at) && (is_thin || at.sides().into_iter().any(|side| world.room_at(side).is_some()))
}

fn mark_for(world: &mut World, item: ItemId) {
    let Some(target) = world.colony.targets.get(&item).filter(|target| !target.met) else { return };
    let yields = |at: Pos| {
        let gathering = (world.map.is_seen(at) && !serves_as_a_wall(world, at))
            .then(|| world.terrain(at).gather.as_ref())
            .flatten();
        gathering.filter(|gathering| !gathering.spared).map_or(0, |gathering| u64::from(gathering.yields.of(item)))
    };
    let mut marks = target.marks.clone();
    marks.retain(|&at| world.board().mark(at).is_some());
    let mut expected = in_stock(world, item) + marks.iter().map(|&at| yields(at)).sum::<u64>();
    let mut counted = std::collections::BTreeSet::new();
    let around = world.map.outward(world.colony.home).take(SEARCHED).flat_map(Pos::sides);
    for at in around.filter(|&at| yields(at) > 0) {
        if expected >= target.count.into() {
            break;
        }
        // Whatever the player has marked nearby will count too.
        let is_new = if world.board().mark(at).is_some() {
            !marks.contains(&at) && counted.insert(at)
        } else {
            marks.insert(at)
        };
        expected += if is_new { yields(at) } else { 0 };
    }
    marks.iter().for_each(|&at| gathering::mark(world, at));
    world.colony.targets.entry(item).or_default().marks = marks;
}
