//! Rooms: what walls, doors and rock close in.

use rustc_hash::FxHashSet;

use super::{Island, Map, Pos, regions::RegionId};

/// Anything larger is the open air.
pub const LARGEST_ROOM: u32 = 1500;

impl Map {
    /// Whether a tile bounds rooms: rock, a wall or a door.
    pub fn is_sealed(&self, at: Pos) -> bool {
        self.tiles.get(at).is_none_or(|tile| tile.sealed)
    }

    pub fn is_door(&self, at: Pos) -> bool {
        self.is_sealed(at) && self.is_open(at)
    }

    /// The size in tiles of the room that holds `at`, or `None` outdoors and inside a wall.
    pub fn room_size(&self, at: Pos) -> Option<u32> {
        Some(self.room_regions(at)?.into_iter().map(|id| self.rooms[id].tiles.count()).sum())
    }

    /// The tiles of the room that holds `at`, in reading order.
    pub fn room(&self, at: Pos) -> Option<Vec<Pos>> {
        let mut tiles: Vec<_> = self.room_regions(at)?.into_iter().flat_map(|id| self.rooms[id].tiles()).collect();
        tiles.sort_unstable();
        Some(tiles)
    }

    /// Equal for two tiles that no wall parts.
    pub fn room_part(&self, at: Pos) -> Option<Island> {
        self.rooms.island(at)
    }

    fn room_regions(&self, at: Pos) -> Option<FxHashSet<RegionId>> {
        let inland = self.bounds().grown(-1);
        let mut frontier = vec![self.rooms.at(at)?];
        let mut found: FxHashSet<_> = frontier.iter().copied().collect();
        let mut tiles = 0;
        while let Some(id) = frontier.pop() {
            let region = &self.rooms[id];
            tiles += region.tiles.count();
            let area = region.chunk.area();
            if tiles > LARGEST_ROOM || area.within(inland) != area && region.tiles().any(|at| !inland.contains(at)) {
                return None;
            }
            frontier.extend(region.links.iter().map(|link| link.to).filter(|&next| found.insert(next)));
        }
        Some(found)
    }

    /// Whether the tile is in a room that can be breathed in.
    pub fn has_air(&self, at: Pos) -> bool {
        self.tiles[at].air == TileAir::Breathable
    }

    pub fn air(&self, at: Pos) -> TileAir {
        self.tiles.get(at).map_or(TileAir::None, |tile| tile.air)
    }

    pub fn set_air(&mut self, at: Pos, air: TileAir) {
        self.tiles[at].air = air;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TileAir {
    /// Outdoors, or in a room that has no air and none coming.
    None,
    Thin,
    Breathable,
}
