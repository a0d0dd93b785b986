//! Rooms: what walls, doors and rock close in.

use rustc_hash::FxHashSet;

use super::{Map, Pos};

/// Anything larger is the open air.
const LARGEST_ROOM: u32 = 1500;

impl Map {
    /// The size in tiles of the room that holds `at`, or `None` outdoors and inside a wall.
    pub fn room_size(&self, at: Pos) -> Option<u32> {
        let inland = self.bounds().grown(-1);
        let mut frontier = vec![self.rooms.at(at)?];
        let mut found: FxHashSet<_> = frontier.iter().copied().collect();
        let mut tiles = 0;
        while let Some(id) = frontier.pop() {
            let region = &self.rooms[id];
            tiles += region.tiles;
            if tiles > LARGEST_ROOM || region.bounds.within(inland) != region.bounds {
                return None;
            }
            frontier.extend(region.links.iter().map(|link| link.to).filter(|&next| found.insert(next)));
        }
        Some(tiles)
    }
}
