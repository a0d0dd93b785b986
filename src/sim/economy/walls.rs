//! Who and what a wall would shut in.

use crate::sim::{
    core::{BuildingId, Rank, UnitId, Urgency, World},
    map::Pos,
    work::{
        queue::{self, Entry},
        walk,
    },
};

/// The tiles that finishing this site would cut off.
fn pocket(world: &World, site: BuildingId) -> Vec<Pos> {
    if world.def_of(site).blocks() {
        world.map.pockets_behind(world.building(site).area.min).concat()
    } else {
        Vec::new()
    }
}

/// The site that this one would cut off, if it were finished first.
pub fn would_cut_off(world: &World, site: BuildingId) -> Option<BuildingId> {
    pocket(world, site).into_iter().filter_map(|at| world.building_at(at)).find(|&other| !world.building(other).built)
}

/// Whoever would be buried or walled in if this site were finished now.
pub fn trapped_by(world: &World, site: BuildingId) -> Vec<UnitId> {
    let mut tiles = pocket(world, site);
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
