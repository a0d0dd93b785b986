//! The sections `air` and `climate`.

use serde::{Deserialize, Serialize};

use super::loader::{Name, on_map};
use crate::{
    defs::SeasonDef,
    sim::{
        core::{Tick, World},
        habitat::{
            climate,
            fire::Fires,
            interior,
            rooms::{self, Air, Room, Rooms, Seal, Warmth},
        },
        map::Pos,
    },
};

#[derive(Serialize, Deserialize)]
pub struct Atmosphere {
    rooms: Vec<RoomRecord>,
    stuffiest: Option<Pos>,
    /// Without it, every way to air is measured again.
    ways_changed: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RoomRecord {
    tiles: Vec<Pos>,
    /// In millionths.
    air: u32,
    breathable: bool,
    serves: u32,
    people: u32,
    losing_air: bool,
    /// The tick at which it was.
    breached: Option<u64>,
    vented: bool,
    /// In hundredths of a degree. Without it, the room is as warm as the outside.
    warmth: Option<i32>,
    air_settled: bool,
    heat_settled: bool,
}

impl Atmosphere {
    pub fn of(world: &World) -> Self {
        let rooms = world.part::<Rooms>();
        let record = |(key, room): (&Pos, &Room)| RoomRecord {
            tiles: room.tiles.clone(),
            air: room.air.0,
            breathable: room.is_breathable,
            serves: room.serves,
            people: room.people,
            losing_air: room.is_losing_air,
            breached: if let Seal::Breached(since) = room.seal { Some(since.0) } else { None },
            vented: room.seal == Seal::Vented,
            warmth: Some(room.warmth.0),
            air_settled: !rooms.air_unsettled.contains(key),
            heat_settled: !rooms.heat_unsettled.contains(key),
        };
        Self {
            rooms: rooms.all.iter().map(record).collect(),
            stuffiest: rooms.stuffiest,
            ways_changed: Some(rooms.ways_changed.0),
        }
    }

    pub fn complete(self, world: &mut World) -> Result<(), &'static str> {
        for saved in self.rooms {
            for &at in &saved.tiles {
                on_map(world, at)?;
            }
            let Some(&key) = saved.tiles.first() else { continue };
            let room = Room {
                air: Air(saved.air).min(Air::FULL),
                is_breathable: saved.breathable,
                serves: saved.serves,
                people: saved.people,
                is_losing_air: saved.losing_air,
                seal: match saved.breached {
                    Some(since) => Seal::Breached(Tick(since)),
                    None if saved.vented => Seal::Vented,
                    None => Seal::Whole,
                },
                warmth: saved
                    .warmth
                    .map_or(climate::mean(world).into(), |warmth| Warmth(warmth.clamp(-20_000, 20_000))),
                interior: interior::of(world, &saved.tiles),
                tiles: saved.tiles,
            };
            rooms::add(world, room);
            if !saved.air_settled {
                world.part_mut::<Rooms>().air_unsettled.insert(key);
            }
            if !saved.heat_settled {
                world.part_mut::<Rooms>().heat_unsettled.insert(key);
            }
        }
        world.part_mut::<Rooms>().stuffiest = self.stuffiest;
        world.part_mut::<Rooms>().ways_changed = self.ways_changed.map_or(world.now(), Tick);
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Climate {
    /// With the tick at which it ends. Without one, a colony that has seasons begins the first.
    season: Option<(Name<SeasonDef>, u64)>,
    /// Each with the tick since which it has.
    burning: Vec<(Pos, u64)>,
    blazes: Vec<Pos>,
    to_vent: Vec<Pos>,
}

impl Climate {
    pub fn of(world: &World) -> Self {
        let Fires { burning, blazes, to_vent } = world.part();
        Self {
            season: world.colony.season.map(|(season, ends)| (season.into(), ends.0)),
            burning: burning.iter().map(|(&at, since)| (at, since.0)).collect(),
            blazes: blazes.iter().copied().collect(),
            to_vent: to_vent.iter().copied().collect(),
        }
    }

    pub fn complete(self, world: &mut World) -> Result<(), &'static str> {
        world.colony.season = self.season.and_then(|(season, ends)| Some((season.known()?, Tick(ends))));
        for &at in self.burning.iter().map(|(at, _)| at).chain(&self.blazes).chain(&self.to_vent) {
            on_map(world, at)?;
        }
        *world.part_mut() = Fires {
            burning: self.burning.into_iter().map(|(at, since)| (at, Tick(since))).collect(),
            blazes: self.blazes.into_iter().collect(),
            to_vent: self.to_vent.into_iter().collect(),
        };
        Ok(())
    }
}
