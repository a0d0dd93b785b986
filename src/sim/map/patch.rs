//! A set of one chunk's tiles, a bit each, so that a flood moves on all of them at once.

use std::array::from_fn;

use smallvec::SmallVec;

use super::{Area, Chunk, Pos};

const SIDE: usize = Chunk::SIDE as usize;
/// The first tile of each of a word's four rows, and the last.
const WEST_EDGE: u64 = 0x0001_0001_0001_0001;
const EAST_EDGE: u64 = WEST_EDGE << (SIDE - 1);

/// The tiles from each row down.
const FROM_ROW: &[[u64; 4]; SIDE + 1] = &{
    let (mut rows, mut row) = ([[0; 4]; SIDE + 1], SIDE);
    while row > 0 {
        row -= 1;
        rows[row] = rows[row + 1];
        rows[row][row / 4] |= 0xffff << (row % 4 * SIDE);
    }
    rows
};

/// Tiles are given by their place on the map. Which chunk is meant is the caller's to know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patch([u64; 4]);

impl Patch {
    fn place(at: Pos) -> (usize, u64) {
        let number = at.y as usize % SIDE * SIDE + at.x as usize % SIDE;
        (number / 64, 1 << (number % 64))
    }

    pub fn of(tiles: impl IntoIterator<Item = Pos>) -> Self {
        tiles.into_iter().fold(Self::default(), |patch, at| patch.with(at, true))
    }

    /// An area that lies within one chunk.
    fn of_area(Area { min, max }: Area) -> Self {
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|along| along as usize % SIDE);
        let columns = ((2 << right) - (1 << left)) * WEST_EDGE;
        let (top, bottom) = (&FROM_ROW[top], &FROM_ROW[bottom + 1]);
        Self(from_fn(|word| columns & top[word] & !bottom[word]))
    }

    pub fn with(mut self, at: Pos, is_in: bool) -> Self {
        let (word, bit) = Self::place(at);
        self.0[word] = if is_in { self.0[word] | bit } else { self.0[word] & !bit };
        self
    }

    #[inline]
    pub fn has(&self, at: Pos) -> bool {
        let (word, bit) = Self::place(at);
        self.0[word] & bit != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Whether it has any tile of an area that lies within its chunk.
    pub fn meets(self, area: Area) -> bool {
        self.within(area) != Self::default()
    }

    pub fn within(self, area: Area) -> Self {
        let area = Self::of_area(area);
        Self(from_fn(|word| self.0[word] & area.0[word]))
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn without(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// In reading order.
    pub fn tiles(mut self, chunk: Chunk) -> impl Iterator<Item = Pos> + Clone {
        let (corner, mut word) = (chunk.area().min, 0);
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let number = word * 64 + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Pos::new(corner.x + (number % SIDE) as i16, corner.y + (number / SIDE) as i16))
        })
    }

    /// These tiles and those one step from them, within `open`. A diagonal counts if it can be walked as an L.
    #[inline]
    fn spread(self, open: &Self) -> Self {
        let [a, b, c, d] = from_fn(|word| {
            let wet = self.0[word];
            (wet | (wet & !EAST_EDGE) << 1 | (wet & !WEST_EDGE) >> 1) & open.0[word]
        });
        let tall = |before: u64, wet: u64, after: u64| {
            wet | wet << SIDE | before >> (64 - SIDE) | wet >> SIDE | after << (64 - SIDE)
        };
        let all = [tall(0, a, b), tall(a, b, c), tall(b, c, d), tall(c, d, 0)];
        Self(from_fn(|word| all[word] & open.0[word]))
    }

    /// The tiles that have another beside them, above or below. One that stands alone is no obstacle worth measuring.
    fn clumps(self) -> Self {
        let word = |number: usize| self.0.get(number).copied().unwrap_or(0);
        Self(from_fn(|number| {
            let own = word(number);
            let tall = own << SIDE
                | word(number.wrapping_sub(1)) >> (64 - SIDE)
                | own >> SIDE
                | word(number + 1) << (64 - SIDE);
            own & (tall | (own & !EAST_EDGE) << 1 | (own & !WEST_EDGE) >> 1)
        }))
    }

    /// The part that is connected to a tile.
    pub fn part(&self, seed: Pos) -> Self {
        let mut wet = Self::of([seed]);
        while let next = wet.spread(self)
            && next != wet
        {
            wet = next;
        }
        wet
    }
}

/// A flood from one tile of a patch, which spreads only as far as it is asked about.
pub struct Wave {
    open: Patch,
    obstacles: Patch,
    from: Pos,
    /// What is wet after each step.
    layers: SmallVec<[Patch; 16]>,
}

impl Wave {
    pub fn new(open: Patch, from: Pos) -> Self {
        Self { open, obstacles: Patch([u64::MAX; 4]).without(open).clumps(), from, layers: SmallVec::new() }
    }

    /// The steps to a tile of the same chunk, or to its side if it is not in the patch. 0 if nothing is in the way.
    pub fn steps_around(&mut self, to: Pos) -> u32 {
        if self.obstacles == Patch::default() || !self.obstacles.with(to, false).meets(Area::between(self.from, to)) {
            return 0;
        }
        let goal = Patch::of([to]).spread(&self.open.with(to, true)).with(to, false);
        let mut steps = (self.from.x.abs_diff(to.x).max(self.from.y.abs_diff(to.y)) as usize).saturating_sub(1);
        let mut wet = self.layers.last().copied().unwrap_or_default();
        loop {
            while self.layers.len() <= steps {
                let next = if self.layers.is_empty() { Patch::of([self.from]) } else { wet.spread(&self.open) };
                if next == wet {
                    return self.layers.len() as u32;
                }
                self.layers.push(next);
                wet = next;
            }
            if goal.without(self.layers[steps]) != goal {
                return steps as u32 + 1;
            }
            steps += 1;
        }
    }
}
