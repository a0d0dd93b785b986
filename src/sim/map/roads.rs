//! Where tiles are quicker than plain ground, and whether a walk could gain by them.

use super::{Area, Chunk, Map, PLAIN, Patch, Pos};

/// How far to the side of a walk a road is looked for.
const ASIDE: i16 = Chunk::SIDE / 2;

impl Map {
    pub(super) fn find_roads(&mut self, chunk: Chunk) {
        let roads = chunk.area().tiles().filter(|&at| (1..PLAIN).contains(&self.cost(at)));
        match roads.clone().map(|at| self.cost(at)).min().map(|cost| (cost, Patch::of(roads))) {
            Some(found) => self.roads.insert(chunk, found),
            None => self.roads.remove(&chunk),
        };
    }

    /// The cost of a tile that a search between two places should hope for. Hoping for a road makes it look
    /// much wider, so it does only where getting on and off one might pay.
    pub(super) fn hope(&self, from: Pos, to: Pos) -> u8 {
        if self.roads.is_empty() {
            return PLAIN;
        }
        let near = Chunk::covering(Area::between(from, to).grown(ASIDE))
            .filter_map(|chunk| Some((chunk, self.roads.get(&chunk)?)));
        let near: smallvec::SmallVec<[_; 6]> = near.collect();
        let Some(road) = near.iter().map(|(_, found)| found.0).min() else { return PLAIN };
        let tiles = near.iter().flat_map(|&(chunk, found)| found.1.tiles(chunk));
        let cost = |a: Pos, b: Pos, cost: u8| a.distance(b).0 * u32::from(cost);
        let on = tiles.clone().min_by_key(|&at| cost(from, at, PLAIN) + cost(at, to, road)).unwrap_or(from);
        let rest = tiles.map(|off| cost(on, off, road) + cost(off, to, PLAIN)).min().unwrap_or(0);
        if cost(from, on, PLAIN) + rest < cost(from, to, PLAIN) * 19 / 20 { road } else { PLAIN }
    }
}
