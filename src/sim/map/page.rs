//! The things under one tag of a directory, by chunk.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Area, Chunk, Distance, LONGEST_SIDE, Pos};

/// A bit for each chunk in a row of them.
type Row = u128;
const ROWS: i16 = LONGEST_SIDE / Chunk::SIDE;
const _: () = assert!(ROWS as u32 == Row::BITS);

#[derive(Debug, PartialEq)]
pub struct Page<T> {
    pub count: usize,
    /// Sorted, so that history leaves no trace.
    chunks: FxHashMap<Chunk, SmallVec<[(Pos, T); 1]>>,
    /// Which chunks those are, and how many of them each column has.
    rows: Box<[Row; ROWS as usize]>,
    columns: Box<[u8; ROWS as usize]>,
    rows_in_use: Row,
    columns_in_use: Row,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self {
            count: 0,
            chunks: FxHashMap::default(),
            rows: Box::new([0; _]),
            columns: Box::new([0; _]),
            rows_in_use: 0,
            columns_in_use: 0,
        }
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
    let left = if way > 0 { row.unbounded_shr(start as u32) } else { row.unbounded_shl((ROWS - 1 - start) as u32) };
    (left != 0).then(|| start + way * if way > 0 { left.trailing_zeros() } else { left.leading_zeros() } as i16)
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
        let (row, column) = (&mut self.rows[y as usize], &mut self.columns[x as usize]);
        *row ^= 1 << x;
        *column = if *row >> x & 1 != 0 { *column + 1 } else { *column - 1 };
        self.rows_in_use = self.rows_in_use & !(1 << y) | Row::from(*row != 0) << y;
        self.columns_in_use = self.columns_in_use & !(1 << x) | Row::from(*column != 0) << x;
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
#[derive(Clone, Copy, PartialEq)]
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
    /// The column in use that is nearest to `from`. No row has anything nearer.
    nearest_column: i16,
    /// There are seldom more than a few, and the nearest is last.
    leads: SmallVec<[(Distance, Pos, Lead); 16]>,
}

impl<'a, T> ChunksByFlight<'a, T> {
    pub fn new(pages: &'a [&'a Page<T>], from: Pos) -> Self {
        let (rows, columns) =
            pages.iter().fold((0, 0), |all, page| (all.0 | page.rows_in_use, all.1 | page.columns_in_use));
        let own = Chunk::of(from).place();
        let sides = [-1, 1].into_iter().filter_map(|way| next_bit(columns, own.x, way));
        let nearest_column = sides.min_by_key(|&x| flight(from, Pos { x, ..own })).unwrap_or(own.x);
        let mut new = Self { pages, from, rows_in_use: rows, nearest_column, leads: SmallVec::new() };
        new.next_row(own.y, Lead::South);
        new.next_row(own.y - 1, Lead::North);
        new
    }

    fn next_row(&mut self, y: i16, lead: Lead) {
        let y = next_bit(self.rows_in_use, y, if lead == Lead::North { -1 } else { 1 });
        if let Some(y) = y {
            self.add(Pos::new(self.nearest_column, y), lead);
        }
    }

    fn next_chunk(&mut self, Pos { x, y }: Pos, lead: Lead) {
        let row = self.pages.iter().fold(0, |all, page| all | page.rows[y as usize]);
        let x = next_bit(row, x, if lead == Lead::West { -1 } else { 1 });
        if let Some(x) = x {
            self.add(Pos::new(x, y), lead);
        }
    }

    fn add(&mut self, place: Pos, lead: Lead) {
        let flight = flight(self.from, place);
        let index = self.leads.iter().rposition(|other| other.0 > flight).map_or(0, |farther| farther + 1);
        self.leads.insert(index, (flight, place, lead));
    }
}

fn flight(from: Pos, chunk: Pos) -> Distance {
    from.distance(Chunk::placed(chunk).area().nearest_to(from))
}

impl<T> Iterator for ChunksByFlight<'_, T> {
    type Item = (Distance, Chunk);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (flight, Pos { x, y }, lead) = self.leads.pop()?;
            match lead {
                Lead::West | Lead::East => {
                    self.next_chunk(Pos::new(if lead == Lead::West { x - 1 } else { x + 1 }, y), lead);
                    return Some((flight, Chunk::placed(Pos { x, y })));
                }
                Lead::North | Lead::South => {
                    let own = Chunk::of(self.from).place().x;
                    self.next_row(if lead == Lead::North { y - 1 } else { y + 1 }, lead);
                    self.next_chunk(Pos::new(own, y), Lead::East);
                    self.next_chunk(Pos::new(own - 1, y), Lead::West);
                }
            }
        }
    }
}
