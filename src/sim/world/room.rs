//! The rooms that hold air. Each follows its walls tile by tile, and takes its air along.

use rustc_hash::FxHashMap;

use super::{Stir, World, ledger::Entry};
use crate::sim::map::{Area, Directory, Pos};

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
        self.tiles.iter().map(|&at| Area::from(at)).reduce(Area::around).unwrap_or(Pos::default().into())
    }
}

impl World {
    pub fn room_at(&self, at: Pos) -> Option<&Room> {
        self.colony.rooms.get(self.index.room_at.get(&at)?)
    }

    /// The ways into air: the tiles just inside each breathable room's doors.
    pub fn air(&self) -> &Directory<(), Pos> {
        &self.index.air
    }

    /// Begins to follow the air of the room around a tile, if it is in one. Returns the room's key.
    pub fn adopt_room(&mut self, at: Pos) -> Option<Pos> {
        if !self.index.room_at.contains_key(&at) {
            self.add_room(Room {
                tiles: self.map.room(at)?,
                air: Air::NONE,
                is_breathable: false,
                serves: 0,
                people: 0,
            });
        }
        self.index.room_at.get(&at).copied()
    }

    /// Sets a room's air. One with none, and none coming, is forgotten.
    pub fn set_air(&mut self, key: Pos, air: Air, serves: u32, people: u32) {
        let thin = self.defs.rules.thin_air;
        let Some(room) = self.colony.rooms.get_mut(&key) else { return };
        (room.air, room.serves, room.people) = (air, serves, people);
        let is_kept = air > Air::NONE || serves > 0;
        let is_breathable = air.percent() >= if room.is_breathable { thin } else { thin + 10 };
        if is_breathable == room.is_breathable && is_kept {
            return;
        }
        let Some(room) = self.take_room(key) else { return };
        if is_breathable != room.is_breathable {
            self.air_changed(&room.tiles, is_breathable);
        }
        if is_kept {
            self.add_room(Room { is_breathable, ..room });
        }
    }

    /// Finds again the rooms at these tiles, whose walls have changed.
    pub fn resurvey(&mut self, changed: impl IntoIterator<Item = Pos>) {
        let keys: Vec<_> = changed.into_iter().filter_map(|at| self.index.room_at.get(&at).copied()).collect();
        let old: Vec<_> = keys.into_iter().filter_map(|key| self.take_room(key)).collect();
        let was_in: FxHashMap<_, _> =
            old.iter().flat_map(|room| room.tiles.iter().map(move |&at| (at, room))).collect();
        let mut outdoors = Vec::new();
        for &at in old.iter().flat_map(|room| &room.tiles) {
            let part = self.map.room_part(at);
            if part.is_none() || outdoors.contains(&part) || self.index.room_at.contains_key(&at) {
                continue;
            }
            let Some(tiles) = self.map.room(at) else {
                outdoors.push(part);
                continue;
            };
            let source = |at: &Pos| was_in.get(at).copied();
            let air =
                tiles.iter().filter_map(source).map(|room| u64::from(room.air.0)).sum::<u64>() / tiles.len() as u64;
            let air = Air(air as u32);
            let is_breathable = tiles.iter().filter_map(source).any(|room| room.is_breathable)
                && air.percent() >= self.defs.rules.thin_air;
            let (serves, people) = source(&at).map_or((0, 0), |room| (room.serves, room.people));
            let gained: Vec<_> = tiles
                .iter()
                .copied()
                .filter(|at| is_breathable && source(at).is_none_or(|room| !room.is_breathable))
                .collect();
            self.air_changed(&gained, true);
            self.add_room(Room { tiles, air, is_breathable, serves, people });
        }
        for room in old.iter().filter(|room| room.is_breathable) {
            let lost = room.tiles.iter().copied().filter(|&at| !self.map.has_air(at) && !self.map.is_sealed(at));
            self.air_changed(&lost.collect::<Vec<_>>(), false);
        }
    }

    fn air_changed(&mut self, tiles: &[Pos], is_gained: bool) {
        let Some(bounds) = tiles.iter().map(|&at| Area::from(at)).reduce(Area::around) else { return };
        let inside = self.units_in(bounds).filter(|(at, _)| tiles.binary_search(at).is_ok());
        let stirs: Vec<_> = inside.map(|(_, id)| if is_gained { Stir::Rouse(id) } else { Stir::Gasp(id) }).collect();
        stirs.into_iter().for_each(|stir| self.stir(stir));
        if !is_gained {
            self.stir(Stir::AirLost(tiles[tiles.len() / 2]));
        }
    }

    fn add_room(&mut self, room: Room) {
        self.file_room(&room, Entry::Add);
        self.colony.rooms.insert(room.tiles[0], room);
    }

    fn take_room(&mut self, key: Pos) -> Option<Room> {
        self.colony.rooms.remove(&key).inspect(|room| self.file_room(room, Entry::Remove))
    }

    pub(super) fn file_room(&mut self, room: &Room, entry: Entry) {
        let has_air = entry == Entry::Add && room.is_breathable;
        for &at in &room.tiles {
            self.map.set_air(at, has_air);
            if entry == Entry::Add {
                self.index.room_at.insert(at, room.tiles[0]);
            } else {
                self.index.room_at.remove(&at);
                self.index.air.remove(at);
            }
        }
        let floor = room.tiles.iter().copied().filter(|&at| has_air && self.map.is_open(at));
        let inside_doors = floor.clone().filter(|at| at.sides().into_iter().any(|side| self.map.is_door(side)));
        for at in inside_doors.chain(floor.take(1)).collect::<Vec<_>>() {
            self.index.air.file(at, at, &[()]);
        }
    }
}
