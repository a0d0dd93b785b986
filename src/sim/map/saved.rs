//! The part of a map that goes into a save. The rest is derived again.

use super::{Fog, Footing, Grid, LONGEST_SIDE, Map, Tile};
use crate::defs::TerrainId;

pub struct SavedMap {
    pub size: (i16, i16),
    /// The terrain in use. Each tile is an index into this.
    pub legend: Vec<TerrainId>,
    pub terrain: Vec<u8>,
    pub fog: Vec<u8>,
    pub traffic: Vec<u8>,
}

impl Map {
    pub fn saved(&self) -> SavedMap {
        let mut legend = Vec::new();
        let mut codes = [None; 256];
        let mut code = |terrain: &TerrainId| {
            *codes[terrain.index()].get_or_insert_with(|| {
                legend.push(*terrain);
                (legend.len() - 1) as u8
            })
        };
        let terrain = self.terrain.cells().iter().map(&mut code).collect();
        let bytes = |of: fn(&Tile) -> u8| self.tiles.cells().iter().map(of).collect();
        SavedMap {
            size: self.terrain.size(),
            legend,
            terrain,
            fog: bytes(|tile| tile.fog as u8),
            traffic: bytes(|tile| tile.traffic),
        }
    }
}

impl SavedMap {
    pub fn terrain(&self) -> Option<Grid<TerrainId>> {
        self.decode(&self.terrain, &self.legend).filter(|_| self.size.0.max(self.size.1) <= LONGEST_SIDE)
    }

    pub fn restore(self, terrain: Grid<TerrainId>, footing: &Grid<Footing>) -> Option<Map> {
        let fog = self.decode(&self.fog, &Fog::ALL)?;
        let traffic = Grid::from_cells(self.size, self.traffic)?;
        let mut map = Map::new(terrain, footing);
        for (tile, (&fog, &traffic)) in map.tiles.cells_mut().iter_mut().zip(fog.cells().iter().zip(traffic.cells())) {
            (tile.fog, tile.traffic) = (fog, traffic);
        }
        Some(map)
    }

    fn decode<T: Copy>(&self, codes: &[u8], legend: &[T]) -> Option<Grid<T>> {
        let cells = codes.iter().map(|&code| legend.get(usize::from(code)).copied());
        Grid::from_cells(self.size, cells.collect::<Option<_>>()?)
    }
}
