//! Where tiles are quicker than plain ground, and whether a walk could gain by them.

use smallvec::SmallVec;

use super::{Area, Chunk, Distance, Map, PLAIN, Patch, Pos};

/// How far to the side of a walk a road is looked for.
const ASIDE: i16 = Chunk::SIDE / 2;

/// Where to get on a road and off it, and the cost of its tiles.
pub(super) struct Ride {
    pub on: Pos,
    pub off: Pos,
    pub cost: u8,
}

/// The tiles of one chunk that are quicker than plain ground.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Roads {
    tiles: Patch,
    count: u16,
    /// What the quickest of them saves on plain ground.
    saving: u8,
}

impl Map {
    pub(super) fn find_roads(&mut self, chunk: Chunk) {
        let roads = chunk.area().tiles().filter(|&at| (1..PLAIN).contains(&self.cost(at)));
        let (tiles, saving) = (Patch::of(roads.clone()), roads.map(|at| PLAIN - self.cost(at)).max().unwrap_or(0));
        self.roads[chunk.place()] = Roads { tiles, count: tiles.count() as u16, saving };
    }

    /// The best use of the roads near a walk, if by the crow's measure that would save so many percent.
    pub(super) fn ride(&self, from: Pos, to: Pos, percent: u32) -> Option<Ride> {
        let (mut near, mut laid, mut saving) = (SmallVec::<[Chunk; 6]>::new(), 0, 0);
        Chunk::covering(Area::between(from, to).grown(ASIDE).within(self.bounds())).for_each(|chunk| {
            let roads = &self.roads[chunk.place()];
            if roads.count > 0 {
                near.push(chunk);
                (laid, saving) = (laid + u32::from(roads.count), saving.max(roads.saving));
            }
        });
        let cost = |a: Pos, b: Pos, cost: u8| a.distance(b).0 * u32::from(cost);
        let (to_beat, road) = (cost(from, to, PLAIN) / 100 * (100 - percent), PLAIN - saving);
        if cost(from, to, PLAIN) - to_beat >= Distance::steps(laid).0 * u32::from(saving) * 3 / 2 {
            return None;
        }
        let tiles = near.iter().flat_map(|&chunk| self.roads[chunk.place()].tiles.tiles(chunk));
        let (at_best, on) = tiles.clone().map(|on| (cost(from, on, PLAIN) + cost(on, to, road), on)).min()?;
        let offs = tiles.map(|off| (cost(on, off, road) + cost(off, to, PLAIN), off));
        if at_best >= to_beat {
            return None;
        }
        let (rest, off) = offs.min()?;
        (cost(from, on, PLAIN) + rest < to_beat).then_some(Ride { on, off, cost: road })
    }
}
