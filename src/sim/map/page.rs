//! The things under one heading of a directory, by chunk, and the chunks by block.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Area, Chunk, Distance, Patch, Pos};

/// A square with no more chunks in use than this is not worth quartering. It is at least 4, the chunks of the smallest square.
const FEW: u32 = 16;
/// The blocks within so many chunks are looked at first, and the others only if it comes to that.
const AROUND: i16 = 4;

#[derive(Debug, PartialEq)]
pub struct Page<T> {
    pub count: usize,
    /// Sorted, so that history leaves no trace.
    chunks: FxHashMap<Chunk, Vec<(Pos, T)>>,
    /// A block is to chunks what a chunk is to tiles. This says which of its chunks have anything.
    blocks: FxHashMap<Chunk, Patch>,
    /// Which blocks those are. No map has more than one patch of them.
    summary: Patch,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { count: 0, chunks: FxHashMap::default(), blocks: FxHashMap::default(), summary: Patch::default() }
    }
}

/// A blocked tile is worked from its side, which may lie in the next chunk.
fn chunks_touching(at: Pos) -> impl Iterator<Item = Chunk> {
    let own = Chunk::of(at);
    at.sides()
        .into_iter()
        .filter(|side| side.x.min(side.y) >= 0)
        .map(Chunk::of)
        .filter(move |&chunk| chunk != own)
        .chain([own])
}

impl<T: Copy + Ord> Page<T> {
    pub fn add(&mut self, at: Pos, thing: T) {
        self.count += 1;
        for chunk in chunks_touching(at) {
            let things = self.chunks.entry(chunk).or_default();
            things.insert(things.partition_point(|&other| other < (at, thing)), (at, thing));
            if things.len() == 1 {
                self.mark(chunk, true);
            }
        }
    }

    pub fn remove(&mut self, at: Pos, thing: T) {
        self.count -= 1;
        for chunk in chunks_touching(at) {
            let Some(things) = self.chunks.get_mut(&chunk) else { continue };
            if let Ok(index) = things.binary_search(&(at, thing)) {
                things.remove(index);
            }
            if things.is_empty() {
                self.chunks.remove(&chunk);
                self.mark(chunk, false);
            }
        }
    }

    fn mark(&mut self, chunk: Chunk, has_any: bool) {
        let block = Chunk::of(chunk.place());
        let chunks = self.blocks.remove(&block).unwrap_or_default().with(chunk.place(), has_any);
        self.blocks.extend((chunks != Patch::default()).then_some((block, chunks)));
        self.summary = self.summary.with(block.place(), chunks != Patch::default());
    }

    /// What is in a chunk or on its rim.
    pub fn touching(&self, chunk: Chunk) -> &[(Pos, T)] {
        self.chunks.get(&chunk).map_or(&[], Vec::as_slice)
    }

    pub fn inside(&self, chunk: Chunk) -> impl Iterator<Item = (Pos, T)> {
        self.touching(chunk).iter().copied().filter(move |&(at, _)| Chunk::of(at) == chunk)
    }

    pub fn things(&self) -> impl Iterator<Item = (Pos, T)> {
        self.chunks.keys().flat_map(|&chunk| self.inside(chunk))
    }

    /// A quick no, which spares a walk through empty regions.
    pub fn may_have_any_within(&self, from: Pos, limit: Distance) -> bool {
        let reach = limit.in_steps().saturating_add(1).min(u32::from(u8::MAX)) as i16;
        let square = Area::from(from).grown(reach);
        let chunks = Area { min: Chunk::of(square.min).place(), max: Chunk::of(square.max).place() };
        reach == i16::from(u8::MAX)
            || Chunk::covering(chunks)
                .any(|block| self.blocks.get(&block).is_some_and(|has| has.meets(chunks.within(block.area()))))
    }
}

/// The chunks in which any of the pages has anything, nearest first as the crow flies.
/// Those beyond the limit may be left out.
pub fn chunks_by_flight<'a, T>(
    pages: &'a [&Page<T>],
    from: Pos,
    limit: Distance,
) -> impl Iterator<Item = (Distance, Chunk)> + 'a {
    let flight = move |area: Area| from.distance(area.nearest_to(from));
    let tiles_of = |chunks: Area| Chunk::placed(chunks.min).area().around(Chunk::placed(chunks.max).area());
    let has = move |block: Chunk| {
        pages.iter().filter_map(|page| page.blocks.get(&block)).fold(Patch::default(), |all, &has| all.union(has))
    };
    let whole = move |at: Pos| {
        let chunks = Chunk::placed(at).area();
        Reverse((flight(tiles_of(chunks)), chunks.min, Chunk::SIDE))
    };
    let (origin, blocks) =
        (Chunk::placed(Pos::default()), pages.iter().fold(Patch::default(), |all, page| all.union(page.summary)));
    let Area { min, max } = Area::from(Chunk::of(from).place()).grown(AROUND);
    let around = blocks.within(Area::between(Chunk::of(min).place(), Chunk::of(max).place()).within(origin.area()));
    // Squares of chunks, which are quartered as they come up until each is one chunk.
    let mut squares: BinaryHeap<Reverse<(Distance, Pos, i16)>> = BinaryHeap::with_capacity(32);
    squares.extend(around.tiles(origin).map(whole));
    let near = Distance::steps((AROUND * Chunk::SIDE) as u32);
    let mut has_the_rest = limit <= near;
    std::iter::from_fn(move || {
        loop {
            if !has_the_rest && squares.peek().is_none_or(|nearest| nearest.0.0 > near) {
                squares.extend(blocks.without(around).tiles(origin).map(whole));
                has_the_rest = true;
            }
            let Reverse((distance, corner, side)) = squares.pop()?;
            if side == 1 {
                return Some((distance, Chunk::placed(corner)));
            }
            let block = Chunk::of(corner);
            let chunks = has(block).within(Area::sized(corner, (side, side)));
            if chunks.count() <= FEW {
                squares.extend(chunks.tiles(block).map(|at| Reverse((flight(Chunk::placed(at).area()), at, 1))));
            } else {
                let quarters = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| corner.offset(x * side / 2, y * side / 2));
                squares.extend(
                    quarters.map(|at| Reverse((flight(tiles_of(Area::sized(at, (side / 2, side / 2)))), at, side / 2))),
                );
            }
        }
    })
}
