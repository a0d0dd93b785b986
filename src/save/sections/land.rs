//! The sections `map` and `air`.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::loader::{Loader, Name};
use crate::{
    defs::TerrainDef,
    sim::{
        map::{Pos, SavedMap},
        world::{Air, Colony, Room, Tick, World},
    },
};

/// Each layer has a byte for each tile, in reading order.
#[derive(Serialize, Deserialize)]
pub struct Terrain {
    size: (i16, i16),
    legend: Vec<Name<TerrainDef>>,
    /// Indexes into the legend.
    terrain: ByteBuf,
    /// 0 is hidden, 1 seen, and 2 looked out from.
    fog: ByteBuf,
    traffic: ByteBuf,
    /// When, where, and from which terrain.
    growing: Vec<(u64, Pos, Name<TerrainDef>)>,
}

impl Terrain {
    pub fn of(world: &World) -> Self {
        let SavedMap { size, legend, terrain, fog, traffic } = world.map.saved();
        Self {
            size,
            legend: legend.into_iter().map(Name::from).collect(),
            terrain: terrain.into(),
            fog: fog.into(),
            traffic: traffic.into(),
            growing: world.colony.growing.iter().map(|&(ripe, at, from)| (ripe.0, at, from.into())).collect(),
        }
    }

    /// Terrain that is gone becomes plain ground.
    pub fn restore(self, colony: &mut Colony, loader: &mut Loader) -> SavedMap {
        for (ripe, at, from) in self.growing {
            if let Some(from) = from.known() {
                colony.growing.insert((Tick(ripe), at, from));
            }
        }
        let ground = loader.defs.world.ground;
        SavedMap {
            size: self.size,
            legend: self.legend.iter().map(|name| loader.keep("the terrain", name).unwrap_or(ground)).collect(),
            terrain: self.terrain.into_vec(),
            fog: self.fog.into_vec(),
            traffic: self.traffic.into_vec(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Rooms {
    rooms: Vec<RoomRecord>,
    stuffiest: Option<Pos>,
}

#[derive(Serialize, Deserialize)]
struct RoomRecord {
    tiles: Vec<Pos>,
    /// In millionths.
    air: u32,
    breathable: bool,
    serves: u32,
    people: u32,
}

impl Rooms {
    pub fn of(world: &World) -> Self {
        let record = |room: &Room| RoomRecord {
            tiles: room.tiles.clone(),
            air: room.air.0,
            breathable: room.is_breathable,
            serves: room.serves,
            people: room.people,
        };
        Self { rooms: world.colony.rooms().values().map(record).collect(), stuffiest: world.colony.stuffiest }
    }

    pub fn restore(self, colony: &mut Colony) {
        for RoomRecord { tiles, air, breathable, serves, people } in self.rooms {
            let Some(&first) = tiles.first() else { continue };
            colony.rooms.insert(first, Room { tiles, air: Air(air), is_breathable: breathable, serves, people });
        }
        colony.stuffiest = self.stuffiest;
    }
}
