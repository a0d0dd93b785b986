//! What it would take to close a room around a tile.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::sim::{
    core::{BuildingId, World},
    economy::walls,
    map::{LARGEST_ROOM, Pos},
};

pub enum Enclosure {
    Closed,
    /// It will be, once these sites are built.
    Planned(Vec<BuildingId>),
    /// It would be with a door and walls on these tiles, which lie in a row.
    Gap(Vec<Pos>),
    Open,
}

const WIDEST_GAP: i16 = 8;

/// So many gaps are tried, among so many of the nearest tiles.
const MOST_TRIED: usize = 40;
const SEARCHED: usize = 600;

pub fn around(world: &World, at: Pos) -> Enclosure {
    if world.map.room_size(at).is_some() {
        return Enclosure::Closed;
    }
    if let Some(sites) = planned_around(world, at) {
        return Enclosure::Planned(sites);
    }
    let gaps =
        world.map.outward(at).take(SEARCHED).flat_map(|tile| [(1, 0), (0, 1)].map(|way| gap_from(world, tile, way)));
    let mut gaps: Vec<_> = gaps.flatten().collect();
    gaps.sort_by_key(Vec::len);
    // A wall across the room would close it too, and leave half of it without air.
    let walls_used = |gap: Vec<Pos>| Some((Reverse(bounds(world, at, &gap)?.len() - gap.len()), gap));
    let closing = gaps
        .into_iter()
        .take(MOST_TRIED)
        .filter_map(walls_used)
        .min_by_key(|(used, gap)| (*used, gap.len()))
        .map(|(_, gap)| gap);
    closing.map_or(Enclosure::Open, Enclosure::Gap)
}

/// The sites that would close the room, if any would.
pub fn planned_around(world: &World, at: Pos) -> Option<Vec<BuildingId>> {
    let mut sites: Vec<_> = bounds(world, at, &[])?
        .into_iter()
        .filter(|&at| !world.map.is_sealed(at))
        .filter_map(|at| world.building_at(at))
        .collect();
    sites.sort_unstable();
    Some(sites)
}

/// Whether a wall is part of a room around a tile that is not closed now, but soon could be.
pub fn would_need(world: &World, at: Pos, wall: Pos) -> bool {
    let gap = match around(world, at) {
        Enclosure::Planned(_) => Vec::new(),
        Enclosure::Gap(tiles) => tiles,
        Enclosure::Closed | Enclosure::Open => return false,
    };
    bounds(world, at, &gap).is_some_and(|walls| walls.contains(&wall))
}

/// The free tiles from a wall to the next, if they are few and go on in the line of both.
fn gap_from(world: &World, first: Pos, (dx, dy): (i16, i16)) -> Option<Vec<Pos>> {
    let is_wall = |at: Pos| world.map.contains(at) && walls::is_or_will_be_sealed(world, at);
    let is_free =
        |at: Pos| world.map.is_open(at) && world.building_at(at).is_none() && world.terrain(at).can_be_built_on();
    if !is_wall(first.offset(-dx, -dy)) {
        return None;
    }
    let gap: Vec<_> =
        (0..WIDEST_GAP).map(|step| first.offset(dx * step, dy * step)).take_while(|&at| is_free(at)).collect();
    is_wall(gap.last()?.offset(dx, dy)).then_some(gap)
}

/// A room that is nearly closed.
pub struct Leak {
    pub inside: Vec<Pos>,
    pub gaps: Vec<Pos>,
}

pub fn leak(world: &World, at: Pos) -> Option<Leak> {
    let closing = match around(world, at) {
        Enclosure::Planned(_) => Vec::new(),
        Enclosure::Gap(tiles) => tiles,
        Enclosure::Closed | Enclosure::Open => return None,
    };
    let (mut all, walls) = flood(world, at, &closing)?;
    for wall in &walls {
        all.remove(wall);
    }
    Some(Leak {
        inside: all.into_iter().collect(),
        gaps: walls.into_iter().filter(|&at| !world.map.is_sealed(at)).collect(),
    })
}

/// The rock, walls and doors that bound the room, if with those that are planned and with `sealed` there is one.
fn bounds(world: &World, from: Pos, sealed: &[Pos]) -> Option<Vec<Pos>> {
    flood(world, from, sealed).map(|(_, walls)| walls)
}

/// The room with its bounds, and the bounds alone.
fn flood(world: &World, from: Pos, sealed: &[Pos]) -> Option<(FxHashSet<Pos>, Vec<Pos>)> {
    let (mut found, mut frontier, mut walls) = (FxHashSet::from_iter([from]), vec![from], Vec::new());
    while let Some(at) = frontier.pop() {
        if found.len() - walls.len() > LARGEST_ROOM as usize || world.map.bounds().is_edge(at) {
            return None;
        }
        for side in at.sides().into_iter().filter(|&side| found.insert(side)) {
            if walls::is_or_will_be_sealed(world, side) || sealed.contains(&side) {
                walls.push(side);
            } else {
                frontier.push(side);
            }
        }
    }
    Some((found, walls))
}
