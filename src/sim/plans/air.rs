//! Where one can breathe, and whether a mask will last.

use super::Worker;
use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::{
        map::{Distance, Found, Pos},
        world::{Feature, Plan, Sign, Verb, World},
    },
};

/// Above this, a mask covers the way back by the way that it came, and nothing need be measured.
const AMPLE: u32 = 60;
/// Points of the mask that are never counted on.
pub const RESERVE: u32 = 5;
/// Nobody stays longer than this in a place without air.
pub const BRIEF: Ticks = Ticks(120);

pub fn is_needed(world: &World) -> bool {
    world.has(Feature::Air) && world.has(Feature::Needs)
}

/// Whether it is right to sleep or idle here: it has air, or nowhere does.
pub fn suits(world: &World, at: Pos) -> bool {
    world.map.has_air(at) || !world.air().has(()) || !is_needed(world)
}

/// Whether people stay so long in this kind of building that it needs air.
pub fn is_for_indoors(world: &World, kind: BuildingKind) -> bool {
    let def = &world.defs[kind];
    def.home || def.heals > 0 || def.serves.iter().any(|(need, _)| world.defs[need].takes > BRIEF)
}

/// What is wrong with the air for a building of this kind on this tile.
pub fn caution(world: &World, kind: BuildingKind, at: Pos) -> Option<&'static str> {
    if world.defs[kind].air > 0 && is_needed(world) && world.map.room_size(at).is_none() {
        return Some("It is not in a closed room, so it fills nothing.");
    }
    (is_for_indoors(world, kind) && !suits(world, at))
        .then_some("Nobody will stay in it without air: a closed room, and an oxygen generator.")
}

pub fn is_gone(world: &World) -> bool {
    !world.air().has(()) && is_needed(world)
}

/// There is no air anywhere, and work could bring it back. So work does not wait for the morning.
pub fn is_emergency(world: &World) -> bool {
    let has = |kind| world.buildings().has(Sign::Built(kind)) || world.buildings().has(Sign::Planned(kind));
    is_gone(world) && world.defs.ids::<BuildingDef>().any(|kind| world.defs[kind].air > 0 && has(kind))
}

/// Whether opening this tile would let a room's air out.
pub fn would_breach(world: &World, at: Pos) -> bool {
    let sides = at.sides().into_iter().filter(|&side| !world.map.is_sealed(side));
    world.map.is_sealed(at)
        && sides.clone().any(|side| world.map.has_air(side))
        && sides.into_iter().any(|side| !world.map.has_air(side))
}

pub fn nearest(world: &World, from: Pos) -> Option<Found<Pos>> {
    if world.map.has_air(from) {
        return Some(Found { thing: from, at: from, distance: Distance::ZERO });
    }
    world.air().nearest(&world.map, from, [()], Distance::ANY, |_| true)
}

/// The points of its mask that a worker would spend between `from` and the nearest air.
fn way_from(world: &World, worker: Worker, from: Pos) -> u32 {
    let air = world
        .map
        .footholds(from)
        .find(|&side| world.map.reaches(worker.at, side))
        .and_then(|side| nearest(world, side));
    air.map_or(0, |air| points(world, worker.time_for(world, air.distance)))
}

fn points(world: &World, time: Ticks) -> u32 {
    let lasts = world.defs[world.defs.rules.breath].lasts;
    lasts.map_or(0, |lasts| (u64::from(time.0) * 100).div_ceil(lasts.0.into()).min(100) as u32)
}

fn level(world: &World, worker: Worker) -> u32 {
    world.life(worker.id).level(world.defs.rules.breath, world.now())
}

/// What a worker must keep for the walk home: from here, or from where it is bound.
pub fn way_home(world: &World, worker: Worker, bound_for: Option<Pos>) -> u32 {
    if !is_needed(world) || world.map.has_air(worker.at) || level(world, worker) >= AMPLE {
        return 0;
    }
    [worker.at].into_iter().chain(bound_for).map(|from| way_from(world, worker, from)).max().unwrap_or(0)
}

#[derive(PartialEq)]
pub enum Cover {
    Enough,
    AfterRefill,
    Never,
}

/// Whether the mask covers a plan that takes so long, and the walk back from it.
pub fn cover(world: &World, worker: Worker, plan: &Plan, takes: Ticks) -> Cover {
    let left = level(world, worker).saturating_sub(points(world, takes));
    if !is_needed(world) || left >= AMPLE || !world.life(worker.id).needs.contains_key(&world.defs.rules.breath) {
        return Cover::Enough;
    }
    let farthest = plan.steps.iter().map(|step| way_from(world, worker, step.at)).max().unwrap_or(0);
    // Work keeps its progress, so only a little of it need fit in one trip. A load must go the whole way.
    let work = if plan.steps.iter().any(|step| matches!(step.verb, Verb::Work(..))) { RESERVE } else { 0 };
    match farthest {
        _ if 2 * farthest + work + 2 * RESERVE > 100 => Cover::Never,
        _ if level(world, worker) < points(world, worker.time_to(world, plan)) + work + farthest + RESERVE => {
            Cover::AfterRefill
        }
        _ => Cover::Enough,
    }
}
