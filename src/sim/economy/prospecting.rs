//! Finds what the colony may gather without being told to.

use rustc_hash::FxHashSet;

use crate::{
    defs::ItemId,
    sim::{
        core::{Stack, Upheaval, World},
        map::{Pos, TileAir},
    },
};

/// So many tiles are searched, the nearest first.
const SEARCHED: usize = 20_000;

/// The nearest tiles that together would yield so much, as far as there are any. None of them serves as a wall.
pub fn tiles_to_gather(world: &World, from: Pos, Stack { item, count }: Stack) -> Vec<Pos> {
    nearest_sources(world, from, item, count.into(), |at| !serves_as_a_wall(world, at))
}

/// The same, to save a life. Rock that may be meant as a wall will do, if there is no other.
pub fn tiles_to_gather_in_need(world: &World, from: Pos, goods: Stack) -> Vec<Pos> {
    let tiles = tiles_to_gather(world, from, goods);

    if tiles.is_empty() { nearest_sources(world, from, goods.item, goods.count.into(), |_| true) } else { tiles }
}

/// It passes over what would only wait, for the sake of the air behind it.
pub fn nearest_sources(
    world: &World,
    from: Pos,
    item: ItemId,
    mut lacking: u64,
    may_go: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let mut tiles = Vec::new();
    if !world.defs.ids().any(|terrain| world.defs.yields(terrain, item)) {
        return tiles;
    }
    let mut found = FxHashSet::default();
    for at in surroundings(world, from) {
        if lacking == 0 {
            break;
        }
        let yields = would_yield(world, at, item);
        if yields > 0 && found.insert(at) && may_go(at) && world.objection(Upheaval::Open(at)).is_none() {
            lacking = lacking.saturating_sub(yields);
            tiles.push(at);
        }
    }
    tiles
}

/// What can be worked on from the nearest tiles.
pub fn surroundings(world: &World, from: Pos) -> impl Iterator<Item = Pos> {
    world.map.outward(from).take(SEARCHED).flat_map(Pos::sides)
}

/// 0 for a tile that the colony does not mark by itself.
pub fn would_yield(world: &World, at: Pos, item: ItemId) -> u64 {
    if !world.map.is_seen(at) {
        return 0;
    }
    match &world.terrain(at).gather {
        Some(gathering) if !gathering.spared => gathering.yields.of(item).into(),
        _ => 0,
    }
}

/// Rock that bounds a room, or stands as thin as a wall and so may be meant to. Only the player marks that.
pub fn serves_as_a_wall(world: &World, at: Pos) -> bool {
    let is_sealed = |dx, dy| world.map.is_sealed(at.offset(dx, dy));
    let [north, west, east, south] = at.sides().map(|side| world.map.is_sealed(side));
    let is_thin = !west && !east && (north || south) || !north && !south && (west || east);
    let turns = |(dx, dy): (i16, i16)| {
        is_sealed(dx, 0) && is_sealed(0, dy) && !is_sealed(dx, dy) && !is_sealed(-dx, 0) && !is_sealed(0, -dy)
    };
    let is_a_corner = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(turns);
    is_sealed(0, 0)
        && (is_thin || is_a_corner || at.sides().into_iter().any(|side| world.map.air(side) != TileAir::None))
}
