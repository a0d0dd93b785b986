//! Who and what a wall would shut in.

use rustc_hash::FxHashSet;

use super::build;
use crate::sim::{
    core::{BuildingId, Rank, UnitId, Upheaval, Urgency, Why, World},
    map::Pos,
    work::{
        queue::{self, Entry},
        walk,
    },
};

/// A preview of more walls than this would lag behind the cursor. Each still waits, when its turn comes.
const MOST_FORESEEN: usize = 1000;

/// The tiles that finishing this site would cut off.
fn pocket(world: &World, site: BuildingId) -> Vec<Pos> {
    if !world.def_of(site).blocks() {
        return Vec::new();
    }
    let wall = world.building(site).area.min;
    world.map.pockets_behind(&[wall], |at| at != wall && world.map.is_open(at)).concat()
}

/// The tiles that these walls would cut off, together with those that are planned already. The fog is taken to be clear.
pub fn shut_off_by(world: &World, walls: &[Pos]) -> Vec<Pos> {
    if walls.len() > MOST_FORESEEN {
        return Vec::new();
    }
    let new: FxHashSet<_> = walls.iter().copied().collect();
    let stays_open = |at: Pos| match world.building_at(at) {
        _ if new.contains(&at) || !world.map.contains(at) => false,
        Some(id) => !world.def_of(id).blocks(),
        None => world.map.is_open(at) || !world.map.is_seen(at),
    };
    world.map.pockets_behind(walls, stays_open).concat()
}

pub fn is_or_will_be_sealed(world: &World, at: Pos) -> bool {
    world.map.is_sealed(at) || world.building_at(at).is_some_and(|id| world.def_of(id).seals)
}

/// Why a wall must wait, if it would cut the crew off from what it lives on.
pub fn objection(world: &World, site: BuildingId) -> Option<Why> {
    let pocket = pocket(world, site);
    if pocket.is_empty() { None } else { world.objection(Upheaval::ShutOff(&pocket)) }
}

/// The site that this one would cut off, if it were finished first. A wall that lives depend on waits only for its like.
pub fn would_cut_off(world: &World, site: BuildingId) -> Option<BuildingId> {
    let is_vital = |id| world.is_vital(build::on(id));
    let mut behind = pocket(world, site).into_iter().filter_map(|at| world.building_at(at));
    behind.find(|&other| !world.building(other).built && (is_vital(other) || !is_vital(site)))
}

/// Whoever would be buried or walled in if this site were finished now.
pub fn trapped_by(world: &World, site: BuildingId) -> Vec<UnitId> {
    let will_have_a_hatch = world.is_vital(build::on(site)) && objection(world, site).is_some();
    let mut tiles = if will_have_a_hatch { Vec::new() } else { pocket(world, site) };
    if world.def_of(site).blocks() {
        tiles.push(world.building(site).area.min);
    }
    tiles.into_iter().flat_map(|at| world.units_in(at.into())).map(|(_, unit)| unit).collect()
}

/// The tile beside a wall's site that stays outside, and is best to build from.
pub fn way_out(world: &World, site: BuildingId, from: Pos) -> Option<Pos> {
    let (inside, sides) = (pocket(world, site), world.building(site).area.min.sides());
    let is_another_wall = |at| world.building_at(at).is_some_and(|other| world.def_of(other).blocks());
    let outside = sides.into_iter().filter(|side| world.map.is_open(*side) && !inside.contains(side));
    outside.min_by_key(|&side| (is_another_wall(side), from.distance(side)))
}

/// Sends idle units out of the way of a wall that waits for them.
pub fn clear_the_way(world: &mut World, site: BuildingId) {
    if world.find(site).is_none_or(|site| site.built) {
        return;
    }
    for unit in trapped_by(world, site) {
        let outside = way_out(world, site, world.body(unit).at);
        if let Some(goal) = outside.map(walk::to) {
            queue::propose(world, unit, Entry { rank: Rank::plain(Urgency::Job), ..Entry::of(world, goal) });
        }
    }
}
