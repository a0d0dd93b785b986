//! The rooms that hold air, or are being filled.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::sim::{
    core::{Fault, Stir, Tick, UnitId, World, require},
    map::{Area, Directory, Pos, TileAir},
};

/// How full a room is, in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Air(pub u32);

impl Air {
    pub const NONE: Self = Self(0);
    pub const FULL: Self = Self(1_000_000);

    pub fn percent(self) -> u32 {
        (self.0 / 10_000).min(100)
    }

    /// With so many parts of a `whole` added or taken.
    pub fn changed_by(self, parts: i64, whole: i64) -> Self {
        let full = i64::from(Self::FULL.0);
        Self((i64::from(self.0) + parts * full / whole.max(1)).clamp(0, full) as u32)
    }
}

#[derive(Clone, Debug)]
pub struct Room {
    /// In reading order. The first is the room's key.
    pub tiles: Vec<Pos>,
    pub air: Air,
    pub is_breathable: bool,
    /// How many its generators served, and how many were in it, when its air last changed.
    pub serves: u32,
    pub people: u32,
}

impl Room {
    pub fn bounds(&self) -> Area {
        bounds_of(&self.tiles).unwrap_or(Pos::default().into())
    }
}

fn bounds_of(tiles: &[Pos]) -> Option<Area> {
    tiles.iter().map(|&at| Area::from(at)).reduce(Area::around)
}

#[derive(Default)]
pub struct Rooms {
    pub all: BTreeMap<Pos, Room>,
    /// The key of the one in use that has least air.
    pub stuffiest: Option<Pos>,
    key_at: FxHashMap<Pos, Pos>,
    /// The ways into air: the tiles just inside each breathable room's doors.
    pub ways_in: Directory<(), Pos>,
    /// When air was last lost, or land cut off. A way to air that was measured before then may be gone.
    pub ways_changed: Tick,
}

/// A room that has run out must refill to this much above the limit, so that it does not flicker.
pub const RECOVERY_PERCENT: u32 = 10;

pub fn at(world: &World, tile: Pos) -> Option<&Room> {
    world.part::<Rooms>().all.get(&key_at(world, tile)?)
}

pub fn key_at(world: &World, tile: Pos) -> Option<Pos> {
    world.part::<Rooms>().key_at.get(&tile).copied()
}

/// Begins to follow the air of the room around a tile, if it is in one. Returns the room's key.
pub fn adopt(world: &mut World, tile: Pos) -> Option<Pos> {
    if key_at(world, tile).is_none() {
        add(world, Room { tiles: world.map.room(tile)?, air: Air::NONE, is_breathable: false, serves: 0, people: 0 });
    }
    key_at(world, tile)
}

/// Sets a room's air. One with none, and none coming, is forgotten.
pub fn set_air(world: &mut World, key: Pos, air: Air, serves: u32, people: u32) {
    let thin = world.defs.rules.thin_air;
    let Some(room) = world.part_mut::<Rooms>().all.get_mut(&key) else { return };
    (room.air, room.serves, room.people) = (air, serves, people);
    let is_kept = air > Air::NONE || serves > 0;
    let is_breathable = air.percent() >= if room.is_breathable { thin } else { thin + RECOVERY_PERCENT };
    if is_breathable == room.is_breathable && is_kept {
        return;
    }
    let Some(room) = take(world, key) else { return };
    if is_breathable != room.is_breathable {
        tell_of_air(world, &room.tiles, is_breathable);
    }
    if is_kept {
        add(world, Room { is_breathable, ..room });
    }
}

/// `tiles` are in reading order.
pub fn units_on(world: &World, tiles: &[Pos]) -> impl Iterator<Item = UnitId> {
    let near = bounds_of(tiles).into_iter().flat_map(|bounds| world.units_in(bounds));
    near.filter(|(at, _)| tiles.binary_search(at).is_ok()).map(|(_, unit)| unit)
}

/// Tells whoever stands on these tiles that they have gained air, or lost it.
pub(super) fn tell_of_air(world: &mut World, tiles: &[Pos], is_gained: bool) {
    for unit in units_on(world, tiles).collect::<Vec<_>>() {
        world.stir(if is_gained { Stir::Rouse(unit) } else { Stir::Airless(unit) });
    }
    if !is_gained && !tiles.is_empty() {
        doubt_the_ways(world);
        world.stir(Stir::AirLost(tiles[tiles.len() / 2]));
    }
}

pub fn doubt_the_ways(world: &mut World) {
    world.part_mut::<Rooms>().ways_changed = world.now();
}

pub fn add(world: &mut World, room: Room) {
    let Some(&key) = room.tiles.first() else { return };
    for &at in &room.tiles {
        world.map.set_air(at, if room.is_breathable { TileAir::Breathable } else { TileAir::Thin });
    }
    let ways_in = ways_into(world, &room);
    let rooms = world.part_mut::<Rooms>();
    for at in ways_in {
        rooms.ways_in.file(at, at, &[()]);
    }
    rooms.key_at.extend(room.tiles.iter().map(|&at| (at, key)));
    rooms.all.insert(key, room);
}

pub(super) fn take(world: &mut World, key: Pos) -> Option<Room> {
    let rooms = world.part_mut::<Rooms>();
    let room = rooms.all.remove(&key)?;
    for at in &room.tiles {
        rooms.key_at.remove(at);
        rooms.ways_in.remove(*at);
    }
    for &at in &room.tiles {
        world.map.set_air(at, TileAir::None);
    }
    Some(room)
}

/// One tile more than those by the doors, for a room that has none.
fn ways_into(world: &World, room: &Room) -> Vec<Pos> {
    let floor = room.tiles.iter().copied().filter(|&at| room.is_breathable && world.map.is_open(at));
    let inside_doors = floor.clone().filter(|at| at.sides().into_iter().any(|side| world.map.is_door(side)));
    inside_doors.chain(floor.take(1)).collect()
}

pub fn audit(world: &World) -> Result<(), Fault> {
    let (rooms, mut ways_in) = (world.part::<Rooms>(), Directory::default());
    for (&key, room) in &rooms.all {
        require!(world.map.room(key).as_ref() == Some(&room.tiles), "the room at {key} has lost track of its walls");
        let is_filed = |&at: &Pos| key_at(world, at) == Some(key) && world.map.has_air(at) == room.is_breathable;
        require!(room.tiles.iter().all(is_filed), "the room at {key} is wrongly filed");
        for at in ways_into(world, room) {
            ways_in.file(at, at, &[()]);
        }
    }
    let tiles: usize = rooms.all.values().map(|room| room.tiles.len()).sum();
    require!(tiles == rooms.key_at.len() && ways_in == rooms.ways_in, "a rebuild differs in the rooms");
    Ok(())
}
