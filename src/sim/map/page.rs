//! The things under one heading of a directory, by chunk.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Area, Chunk, Distance, LONGEST_SIDE, Pos};

/// A bit for each chunk in a row of them.
type Row = u128;
const ROWS: i16 = LONGEST_SIDE / Chunk::SIDE;
const _: () = assert!(ROWS as u32 <= Row::BITS);

#[derive(Debug, PartialEq)]
pub struct Page<T> {
    pub count: usize,
    /// Sorted, so that history leaves no trace.
    chunks: FxHashMap<Chunk, SmallVec<[(Pos, T); 1]>>,
    /// Which chunks those are, and a bit for each row that has any.
    rows: Box<[Row; ROWS as usize]>,
    rows_in_use: Row,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { count: 0, chunks: FxHashMap::default(), rows: Box::new([0; _]), rows_in_use: 0 }
    }
}

/// A blocked tile is worked from its side, which may lie in the next chunk.
fn for_chunks_touching(at: Pos, mut visit: impl FnMut(Chunk)) {
    let own = Chunk::of(at);
    visit(own);
    if own.area().is_edge(at) {
        let world = Area::sized(Pos::default(), (LONGEST_SIDE, LONGEST_SIDE));
        let sides = at.sides().into_iter().filter(|&side| world.contains(side));
        sides.map(Chunk::of).filter(|&chunk| chunk != own).for_each(visit);
    }
}

/// The bits from `first` to `last`.
fn span(first: i16, last: i16) -> Row {
    Row::MAX.unbounded_shl(first.max(0) as u32) & !Row::MAX.unbounded_shl((last + 1).max(0) as u32)
}

/// The nearest bit that is set, from `start` on, upward or downward.
fn next_bit(row: Row, start: i16, way: i16) -> Option<i16> {
    let left = row & if way > 0 { span(start, ROWS) } else { span(0, start) };
    (left != 0).then(|| if way > 0 { left.trailing_zeros() } else { left.ilog2() } as i16)
}

impl<T: Copy + Ord> Page<T> {
    pub fn add(&mut self, at: Pos, thing: T) {
        self.count += 1;
        for_chunks_touching(at, |chunk| {
            let things = self.chunks.entry(chunk).or_default();
            let index = things.partition_point(|&other| other < (at, thing));
            things.insert(index, (at, thing));
            if things.len() == 1 {
                self.flip(chunk);
            }
        });
    }

    pub fn remove(&mut self, at: Pos, thing: T) {
        self.count -= 1;
        for_chunks_touching(at, |chunk| {
            let Some(things) = self.chunks.get_mut(&chunk) else { return };
            if let Ok(index) = things.binary_search(&(at, thing)) {
                things.remove(index);
            }
            if things.is_empty() {
                self.chunks.remove(&chunk);
                self.flip(chunk);
            }
        });
    }

    fn flip(&mut self, chunk: Chunk) {
        let Pos { x, y } = chunk.place();
        let row = &mut self.rows[y as usize];
        *row ^= 1 << x;
        self.rows_in_use = self.rows_in_use & !(1 << y) | Row::from(*row != 0) << y;
    }

    /// What is in a chunk or on its rim.
    #[inline]
    pub fn touching(&self, chunk: Chunk) -> &[(Pos, T)] {
        self.chunks.get(&chunk).map_or(&[], SmallVec::as_slice)
    }

    pub fn inside(&self, chunk: Chunk) -> impl Iterator<Item = (Pos, T)> {
        self.touching(chunk).iter().copied().filter(move |&(at, _)| Chunk::of(at) == chunk)
    }

    pub fn things(&self) -> impl Iterator<Item = (Pos, T)> {
        self.chunks.keys().flat_map(|&chunk| self.inside(chunk))
    }
}

/// A quick no, which spares a walk through empty regions.
pub fn may_have_any_within<T>(pages: &[&Page<T>], from: Pos, limit: Distance) -> bool {
    let square = Area::from(from).grown(limit.in_steps().min(LONGEST_SIDE as u32) as i16 + 1);
    let [min, max] = [square.min, square.max].map(|corner| Chunk::of(corner).place());
    let (rows, columns) = (min.y.max(0) as usize..=max.y.min(ROWS - 1) as usize, span(min.x, max.x));
    pages.iter().any(|page| page.rows[rows.clone()].iter().any(|row| row & columns != 0))
}

/// What comes next in one direction: a chunk along its row, or a whole row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    West,
    East,
    North,
    South,
}

/// The chunks in which any of the pages has anything, nearest first as the crow flies.
pub struct ChunksByFlight<'a, T> {
    pages: &'a [&'a Page<T>],
    from: Pos,
    rows_in_use: Row,
    leads: BinaryHeap<Reverse<(Distance, Pos, Lead)>>,
}

impl<'a, T> ChunksByFlight<'a, T> {
    pub fn new(pages: &'a [&'a Page<T>], from: Pos) -> Self {
        let rows_in_use = pages.iter().fold(0, |all, page| all | page.rows_in_use);
        let mut new = Self { pages, from, rows_in_use, leads: BinaryHeap::with_capacity(24) };
        let own = Chunk::of(from).place();
        new.follow(own, Lead::South);
        new.follow(own.offset(0, -1), Lead::North);
        new
    }

    fn follow(&mut self, start: Pos, lead: Lead) {
        let way = if matches!(lead, Lead::West | Lead::North) { -1 } else { 1 };
        let place = if lead < Lead::North {
            let row = self.pages.iter().fold(0, |all, page| all | page.rows[start.y as usize]);
            next_bit(row, start.x, way).map(|x| Pos { x, ..start })
        } else {
            next_bit(self.rows_in_use, start.y, way).map(|y| Pos { y, ..start })
        };
        let flight = |place| self.from.distance(Chunk::placed(place).area().nearest_to(self.from));
        self.leads.extend(place.map(|place| Reverse((flight(place), place, lead))));
    }
}

impl<T> Iterator for ChunksByFlight<'_, T> {
    type Item = (Distance, Chunk);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Reverse((flight, place, lead)) = self.leads.pop()?;
            let (dx, dy) = [(-1, 0), (1, 0), (0, -1), (0, 1)][lead as usize];
            self.follow(Pos::new(place.x + dx, place.y + dy), lead);
            if lead < Lead::North {
                return Some((flight, Chunk::placed(place)));
            }
            self.follow(place, Lead::East);
            self.follow(Pos::new(place.x - 1, place.y), Lead::West);
        }
    }
}
