//! Where tiles are quicker than plain ground, and whether a walk could gain by them.

use super::{Area, Chunk, Distance, Map, PLAIN, Patch, Pos};

/// How far to the side of a walk a road is looked for.
const ASIDE: i16 = Chunk::SIDE / 2;

/// Where to get on a road and off it, and the cost of its tiles.
pub(super) struct Ride {
    pub on: Pos,
    pub off: Pos,
    pub cost: u8,
}

impl Map {
    pub(super) fn find_roads(&mut self, chunk: Chunk) {
        let roads = chunk.area().tiles().filter(|&at| (1..PLAIN).contains(&self.cost(at)));
        match roads.clone().map(|at| self.cost(at)).min().map(|cost| (cost, Patch::of(roads))) {
            Some(found) => self.roads.insert(chunk, found),
            None => self.roads.remove(&chunk),
        };
    }

    /// The best use of the roads near a walk, if by the crow's measure that would save so many percent.
    pub(super) fn ride(&self, from: Pos, to: Pos, saving: u32) -> Option<Ride> {
        let chunks = Chunk::covering(Area::between(from, to).grown(ASIDE)).filter(|_| !self.roads.is_empty());
        let near: smallvec::SmallVec<[_; 6]> =
            chunks.filter_map(|chunk| Some((chunk, self.roads.get(&chunk)?))).collect();
        let road = near.iter().map(|(_, found)| found.0).min()?;
        let tiles = near.iter().flat_map(|&(chunk, found)| found.1.tiles(chunk));
        let cost = |a: Pos, b: Pos, cost: u8| a.distance(b).0 * u32::from(cost);
        let to_beat = cost(from, to, PLAIN) / 100 * (100 - saving);
        let laid: u32 = near.iter().map(|(_, found)| found.1.count()).sum();
        if cost(from, to, PLAIN) - to_beat > Distance::steps(laid).0 * u32::from(PLAIN - road) * 3 / 2 {
            return None;
        }
        let on = tiles.clone().min_by_key(|&at| cost(from, at, PLAIN) + cost(at, to, road))?;
        let (rest, off) = tiles.map(|off| (cost(on, off, road) + cost(off, to, PLAIN), off)).min()?;
        (cost(from, on, PLAIN) + rest < to_beat).then_some(Ride { on, off, cost: road })
    }
}
