//! Tiles, directions, rectangles and distances.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Add,
};

use serde::{Deserialize, Serialize};

/// A tile, counted from the top left. Tiles sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Pos {
    pub y: i16,
    pub x: i16,
}

impl Pos {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    pub fn step_back(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x - dx, self.y - dy)
    }

    /// The step that points most nearly at another tile.
    #[inline]
    pub fn towards(self, to: Self) -> Option<Direction> {
        let (dx, dy) = (i32::from(to.x - self.x), i32::from(to.y - self.y));
        let along = |own: i32, across: i32| if 2 * own.abs() < across.abs() { 0 } else { own.signum() as i16 };
        Direction::of(along(dx, dy), along(dy, dx))
    }

    /// The steps of the straight way to another tile.
    pub fn line_to(self, to: Self) -> impl Iterator<Item = Direction> {
        let (dx, dy) = (to.x - self.x, to.y - self.y);
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let straight = if dx.abs() > dy.abs() { Direction::of(dx.signum(), 0) } else { Direction::of(0, dy.signum()) };
        let (diagonal, mut drift) = (Direction::of(dx.signum(), dy.signum()), long / 2);
        (0..long).filter_map(move |_| {
            drift += short;
            if drift < long {
                return straight;
            }
            drift -= long;
            diagonal
        })
    }

    /// The four tiles that share an edge with this one.
    pub fn sides(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(-1, 0), self.offset(1, 0), self.offset(0, 1)]
    }

    /// "north-east", as seen from `home`.
    pub fn bearing(self, home: Self) -> &'static str {
        let (dx, dy) = (i32::from(self.x - home.x), i32::from(self.y - home.y));
        let side =
            |along: i32, across: i32| if 2 * along.abs() < across.abs() { 1 } else { (along.signum() + 1) as usize };
        let rose =
            [["north-west", "north", "north-east"], ["west", "middle", "east"], ["south-west", "south", "south-east"]];
        rose[side(dy, dx)][side(dx, dy)]
    }

    /// The walk to `other` if nothing were in the way.
    #[inline]
    pub fn distance(self, other: Self) -> Distance {
        let apart = |a: i16, b: i16| (i32::from(a) - i32::from(b)).unsigned_abs();
        let (dx, dy) = (apart(self.x, other.x), apart(self.y, other.y));
        Distance((dx + dy) * Distance::STRAIGHT - dx.min(dy) * (2 * Distance::STRAIGHT - Distance::DIAGONAL))
    }
}

/// As one word, since tiles are looked up all the time.
impl Hash for Pos {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(u32::from(self.y as u16) << 16 | u32::from(self.x as u16));
    }
}

impl From<(i16, i16)> for Pos {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for (i16, i16) {
    fn from(at: Pos) -> Self {
        (at.x, at.y)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North = 0,
    East = 1,
    South = 2,
    West = 3,
    NorthEast = 4,
    SouthEast = 5,
    SouthWest = 6,
    NorthWest = 7,
}

impl Direction {
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    pub const fn offset(self) -> (i16, i16) {
        const OFFSETS: &[(i16, i16); 8] = &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        OFFSETS[self as usize]
    }

    #[inline]
    pub fn of(dx: i16, dy: i16) -> Option<Self> {
        use Direction::*;
        const ROSE: &[[Option<Direction>; 3]; 3] = &[
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        *ROSE.get(dy.wrapping_add(1) as usize)?.get(dx.wrapping_add(1) as usize)?
    }

    /// Those whose bits are set.
    pub fn each_of(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let number = bits.trailing_zeros() as u8;
            bits &= bits.checked_sub(1)?;
            Some(Self::from(number))
        })
    }

    pub fn is_diagonal(self) -> bool {
        self as u8 >= Self::NorthEast as u8
    }

    pub fn length(self) -> Distance {
        const LENGTHS: &[u32; 2] = &[Distance::STRAIGHT, Distance::DIAGONAL];
        Distance(LENGTHS[self as usize / 4])
    }
}

impl From<u8> for Direction {
    fn from(number: u8) -> Self {
        const ALL: &[Direction; 8] = &Direction::ALL;
        ALL[usize::from(number % 8)]
    }
}

/// A length of walk, in hundredths of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(pub u32);

impl Distance {
    const STRAIGHT: u32 = 100;
    const DIAGONAL: u32 = 141;
    pub const ZERO: Self = Self(0);
    pub const ANY: Self = Self(u32::MAX);

    pub const fn steps(steps: u32) -> Self {
        Self(steps.saturating_mul(Self::STRAIGHT))
    }

    pub fn in_steps(self) -> u32 {
        self.0 / Self::STRAIGHT
    }

    /// In the units of [`super::Map::step_cost`].
    pub fn cost_on_plain_ground(self) -> u64 {
        u64::from(self.0) * u64::from(super::PLAIN)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Add for Distance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// A rectangle of tiles, corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Pos,
    pub max: Pos,
}

impl Area {
    pub fn between(a: Pos, b: Pos) -> Self {
        Self { min: Pos::new(a.x.min(b.x), a.y.min(b.y)), max: Pos::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn sized(top_left: Pos, (width, height): (i16, i16)) -> Self {
        Self { min: top_left, max: top_left.offset(width - 1, height - 1) }
    }

    pub fn size(self) -> (i16, i16) {
        (self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    pub fn tile_count(self) -> usize {
        let (width, height) = self.size();
        width.max(0) as usize * height.max(0) as usize
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    pub fn grown(self, by: i16) -> Self {
        Self { min: self.min.offset(-by, -by), max: self.max.offset(by, by) }
    }

    pub fn contains(self, at: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&at.x) && (self.min.y..=self.max.y).contains(&at.y)
    }

    pub fn is_edge(self, at: Pos) -> bool {
        self.contains(at) && !self.grown(-1).contains(at)
    }

    /// The tile of this area that is nearest to `at`.
    pub fn nearest_to(self, at: Pos) -> Pos {
        Pos::new(at.x.max(self.min.x).min(self.max.x), at.y.max(self.min.y).min(self.max.y))
    }

    /// The smallest area that holds both.
    pub fn around(self, other: Self) -> Self {
        Self { min: Self::between(self.min, other.min).min, max: Self::between(self.max, other.max).max }
    }

    /// This area, pushed inside `bounds`.
    pub fn within(self, bounds: Self) -> Self {
        Self { min: bounds.nearest_to(self.min), max: bounds.nearest_to(self.max) }
    }

    pub fn tiles(self) -> impl Iterator<Item = Pos> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Pos::new(x, y)))
    }
}

impl From<Pos> for Area {
    fn from(at: Pos) -> Self {
        Self { min: at, max: at }
    }
}

/// A square of the map. Regions never cross its edge, and indexes file things under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk(Pos);

impl Chunk {
    pub const SIDE: i16 = 16;

    pub fn of(at: Pos) -> Self {
        Self(Pos::new(at.x >> Self::SIDE.ilog2(), at.y >> Self::SIDE.ilog2()))
    }

    pub fn holds_both(a: Pos, b: Pos) -> bool {
        ((a.x ^ b.x) | (a.y ^ b.y)) as u16 >> Self::SIDE.ilog2() == 0
    }

    /// Where it lies among chunks, counted as tiles are.
    pub fn place(self) -> Pos {
        self.0
    }

    pub fn placed(at: Pos) -> Self {
        Self(at)
    }

    pub fn covering(area: Area) -> impl Iterator<Item = Self> {
        Area::between(Self::of(area.min).0, Self::of(area.max).0).tiles().map(Self)
    }

    pub fn area(self) -> Area {
        Area::sized(Pos::new(self.0.x * Self::SIDE, self.0.y * Self::SIDE), (Self::SIDE, Self::SIDE))
    }
}
