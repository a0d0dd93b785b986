//! The rooms that the colony has built or put something in, and their air.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::climate;
use crate::{
    defs::{BuildingKind, Celsius, RoomKind},
    sim::{
        core::{Fault, Stir, Tick, UnitId, World, require},
        map::{Area, Directory, Pos, TileAir},
    },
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

    /// With so many parts of a `whole` added or taken. It may come to more than full.
    pub fn changed_by(self, parts: i64, whole: i64) -> Self {
        let full = i64::from(Self::FULL.0);
        Self((i64::from(self.0) + parts * full / whole.max(1)).clamp(0, 1000 * full) as u32)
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
    /// Its air went down in the last reckoning.
    pub is_losing_air: bool,
    pub seal: Seal,
    pub warmth: Warmth,
    /// It follows from the map, and is not saved.
    pub interior: Interior,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seal {
    Whole,
    /// It has been open to the sky since then. It is no room any more, and is remembered until its air is gone.
    Breached(Tick),
    /// The player is letting its air out.
    Vented,
}

/// A temperature, in hundredths of a degree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warmth(pub i32);

impl From<Celsius> for Warmth {
    fn from(degrees: Celsius) -> Self {
        Self(degrees.0 * 100)
    }
}

impl Warmth {
    pub fn rounded(self) -> Celsius {
        Celsius((self.0 + 50).div_euclid(100))
    }
}

/// What is around a room, and in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interior {
    /// The doors and vents come first.
    pub walls: Vec<Wall>,
    pub role: Option<RoomKind>,
    pub beds: u32,
    pub noise: u32,
    /// Each from 0 to 100.
    pub space: u32,
    pub floor: u32,
    pub light: u32,
    pub furniture: u32,
}

/// One tile of what bounds a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub at: Pos,
    pub beyond: Pos,
    /// `None` for rock.
    pub kind: Option<BuildingKind>,
    pub passes: u32,
}

impl Room {
    pub fn new(tiles: Vec<Pos>, warmth: Warmth) -> Self {
        Self {
            tiles,
            air: Air::NONE,
            is_breathable: false,
            serves: 0,
            people: 0,
            is_losing_air: false,
            seal: Seal::Whole,
            warmth,
            interior: Interior::default(),
        }
    }

    pub fn is_breached(&self) -> bool {
        matches!(self.seal, Seal::Breached(_))
    }

    /// Whether it has air, or is meant to.
    pub fn is_aired(&self) -> bool {
        self.air > Air::NONE || self.serves > 0
    }

    pub fn middle(&self) -> Pos {
        self.tiles[self.tiles.len() / 2]
    }

    pub fn openings(&self) -> impl Iterator<Item = &Wall> {
        self.interior.walls.iter().take_while(|wall| wall.passes > 0)
    }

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
    /// The keys of those whose air, and of those whose heat, may yet change by itself. The rest cost nothing.
    pub air_unsettled: BTreeSet<Pos>,
    pub heat_unsettled: BTreeSet<Pos>,
    /// The keys of those that are breached or vented.
    pub draining: BTreeSet<Pos>,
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

/// The same, unless it has been breached.
pub fn closed_at(world: &World, tile: Pos) -> Option<&Room> {
    at(world, tile).filter(|room| !room.is_breached())
}

pub fn edit(world: &mut World, key: Pos, edit: impl FnOnce(&mut Room)) {
    if let Some(room) = world.part_mut::<Rooms>().all.get_mut(&key) {
        edit(room);
    }
}

/// The keys of a room, and of all that vents join to it.
pub fn sharing_air(world: &World, key: Pos) -> BTreeSet<Pos> {
    let (mut found, mut frontier) = (BTreeSet::from([key]), vec![key]);
    while let Some(room) = frontier.pop().and_then(|key| closed_at(world, key)) {
        let vents = room.openings().filter(|wall| wall.kind.is_some_and(|kind| world.defs[kind].is_a_vent()));
        let next_door = vents.filter_map(|vent| closed_at(world, vent.beyond)).map(|next| next.tiles[0]);
        frontier.extend(next_door.filter(|&next| found.insert(next)));
    }
    found
}

/// Whether a breached room has air left to breathe on the way out.
pub fn has_a_last_breath(world: &World, tile: Pos) -> bool {
    !world.part::<Rooms>().draining.is_empty()
        && at(world, tile).is_some_and(|room| room.is_breached() && room.air.percent() >= world.defs.rules.thin_air)
}

pub fn key_at(world: &World, tile: Pos) -> Option<Pos> {
    world.part::<Rooms>().key_at.get(&tile).copied()
}

/// Begins to follow the room around a tile, if it is in one. Returns the room's key.
pub fn adopt(world: &mut World, tile: Pos) -> Option<Pos> {
    if key_at(world, tile).is_none() {
        let room = Room::new(world.map.room(tile)?, climate::mean(world).into());
        add_anew(world, room);
    }
    closed_at(world, tile).map(|room| room.tiles[0])
}

pub fn set_air(world: &mut World, key: Pos, air: Air) {
    let thin = world.defs.rules.thin_air;
    let Some(room) = world.part_mut::<Rooms>().all.get_mut(&key) else { return };
    room.air = air;
    let is_breathable =
        !room.is_breached() && air.percent() >= if room.is_breathable { thin } else { thin + RECOVERY_PERCENT };
    if is_breathable != room.is_breathable
        && let Some(room) = unfile(world, key)
    {
        tell_of_air(world, &room.tiles, is_breathable);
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

/// For a room whose walls are new. What is left of a breached one on its tiles is forgotten.
pub(super) fn add_anew(world: &mut World, room: Room) {
    let Some(&key) = room.tiles.first() else { return };
    if !world.part::<Rooms>().draining.is_empty() {
        for old in BTreeSet::from_iter(room.tiles.iter().filter_map(|&at| key_at(world, at))) {
            take(world, old);
        }
    }
    add(world, room);
    world.stir(Stir::Room(key));
}

pub fn add(world: &mut World, room: Room) {
    let Some(&key) = room.tiles.first() else { return };
    let air = match room.seal {
        Seal::Breached(_) => TileAir::None,
        _ if room.is_breathable => TileAir::Breathable,
        _ => TileAir::Thin,
    };
    for &at in &room.tiles {
        world.map.set_air(at, air);
    }
    let ways_in = ways_into(world, &room);
    let rooms = world.part_mut::<Rooms>();
    for at in ways_in {
        rooms.ways_in.file(at, at, &[()]);
    }
    rooms.key_at.extend(room.tiles.iter().map(|&at| (at, key)));
    if room.seal != Seal::Whole {
        rooms.draining.insert(key);
    }
    rooms.all.insert(key, room);
}

pub(super) fn take(world: &mut World, key: Pos) -> Option<Room> {
    let rooms = world.part_mut::<Rooms>();
    for keys in [&mut rooms.air_unsettled, &mut rooms.heat_unsettled, &mut rooms.draining] {
        keys.remove(&key);
    }
    unfile(world, key)
}

fn unfile(world: &mut World, key: Pos) -> Option<Room> {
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
        require!(
            room.is_breached() || world.map.room(key).as_ref() == Some(&room.tiles),
            "the room at {key} has lost track of its walls"
        );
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
