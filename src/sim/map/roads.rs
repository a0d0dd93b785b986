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
        for chunk in Chunk::covering(Area::between(from, to).grown(ASIDE).within(self.bounds())) {
            let roads = &self.roads[chunk.place()];
            if roads.count > 0 {
                near.push(chunk);
                (laid, saving) = (laid + u32::from(roads.count), saving.max(roads.saving));
            }
        }
        let (to_beat, road) = (cost(from, to, PLAIN) / 100 * (100 - percent), PLAIN - saving);
        if cost(from, to, PLAIN) - to_beat >= Distance::steps(laid).0 * u32::from(saving) * 3 / 2 {
            return None;
        }
        let on = self.best_road_tile(&near, (from, PLAIN), (to, road), to_beat)?;
        let off = self.best_road_tile(&near, (on, road), (to, PLAIN), to_beat - cost(from, on, PLAIN))?;
        Some(Ride { on, off, cost: road })
    }

    /// The one by way of which two ends are joined most cheaply, each at its own cost a step, if that is below `to_beat`.
    fn best_road_tile(&self, chunks: &[Chunk], from: (Pos, u8), to: (Pos, u8), to_beat: u32) -> Option<Pos> {
        let (mut best, mut most) = (None, to_beat.checked_sub(1)?);
        for &chunk in chunks {
            let area = chunk.area();
            if cost(from.0, area.nearest_to(from.0), from.1) + cost(area.nearest_to(to.0), to.0, to.1) > most {
                continue;
            }
            for at in self.roads[chunk.place()].tiles.tiles(chunk) {
                let total = cost(from.0, at, from.1) + cost(at, to.0, to.1);
                if total < most || total == most && best.is_none_or(|best| at < best) {
                    (best, most) = (Some(at), total);
                }
            }
        }
        best
    }
}

fn cost(from: Pos, to: Pos, each_step: u8) -> u32 {
    from.distance(to).0 * u32::from(each_step)
}
