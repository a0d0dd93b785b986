//! The section `map`.

use std::mem::take;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::loader::{Loader, Name, on_map};
use crate::{
    defs::TerrainDef,
    sim::{
        core::{Tick, World},
        economy::growth::Growth,
        map::{Pos, SavedMap},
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
            growing: world.part::<Growth>().growing.iter().map(|&(ripe, at, from)| (ripe.0, at, from.into())).collect(),
        }
    }

    /// Terrain that is gone becomes plain ground.
    pub fn restore(&mut self, loader: &mut Loader) -> SavedMap {
        let ground = loader.defs.world.ground;
        SavedMap {
            size: self.size,
            legend: self.legend.iter().map(|name| loader.keep("the terrain", name).unwrap_or(ground)).collect(),
            terrain: take(&mut self.terrain).into_vec(),
            fog: take(&mut self.fog).into_vec(),
            traffic: take(&mut self.traffic).into_vec(),
        }
    }

    pub fn complete(self, world: &mut World) -> Result<(), &'static str> {
        for (ripe, at, from) in self.growing {
            let at = on_map(world, at)?;
            world.part_mut::<Growth>().growing.extend(from.known().map(|from| (Tick(ripe), at, from)));
        }
        Ok(())
    }
}
