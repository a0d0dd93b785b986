//! The land: what each tile is, what it costs to cross, and what can be reached and seen from where.

mod detour;
mod directory;
mod flight;
mod frontier;
pub mod generate;
mod geometry;
mod grid;
mod page;
mod patch;
mod regions;
mod roads;
mod rooms;
mod route;
mod saved;
mod scratch;
mod search;
mod sight;
mod survey;

use std::collections::VecDeque;

pub use directory::{Directory, Found, Tags};
pub use geometry::{Area, Chunk, Direction, Distance, Pos};
pub use grid::Grid;
use patch::Patch;
pub use regions::Island;
use regions::Regions;
use roads::Roads;
pub use rooms::{LARGEST_ROOM, TileAir};
pub use route::{Reach, Route};
use rustc_hash::FxHashSet;
pub use saved::SavedMap;
use sight::Fog;

use crate::defs::{BuildingDef, TerrainDef, TerrainId};

/// The longest side of a map.
pub const LONGEST_SIDE: i16 = 2048;
/// The cost of plain ground.
pub const PLAIN: u8 = 10;

/// An island of fewer tiles is a nook.
const NOOK: usize = 200;

/// What a tile does to those who would cross it, once any building on it is counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// 0 if nobody can.
    pub cost: u8,
    /// It blocks sight and bounds a room.
    pub sealed: bool,
}

impl Footing {
    pub fn of(terrain: &TerrainDef, built: Option<&BuildingDef>) -> Self {
        Self {
            cost: built.map_or(terrain.walk, |building| building.walk),
            sealed: terrain.solid || built.is_some_and(|building| building.seals),
        }
    }
}

/// All that a step asks of a tile, side by side in memory.
#[derive(Clone, Copy, PartialEq)]
struct Tile {
    cost: u8,
    /// A bit for each direction in which one can step from it.
    exits: u8,
    fog: Fog,
    /// Recent footsteps.
    traffic: u8,
    air: TileAir,
    sealed: bool,
}

pub struct Map {
    terrain: Grid<TerrainId>,
    tiles: Grid<Tile>,
    /// By chunk.
    roads: Grid<Roads>,
    regions: Regions,
    rooms: Regions,
}

impl Map {
    pub fn new(terrain: Grid<TerrainId>, footing: &Grid<Footing>) -> Self {
        let mut map = Self {
            terrain,
            tiles: footing.map(|Footing { cost, sealed }| Tile {
                cost,
                sealed,
                exits: 0,
                fog: Fog::Hidden,
                traffic: 0,
                air: TileAir::None,
            }),
            roads: footing.by_chunk(Roads::default()),
            regions: Regions::new(&footing.map(|footing| footing.cost > 0)),
            rooms: Regions::new(&footing.map(|footing| !footing.sealed)),
        };
        for chunk in Chunk::covering(map.bounds()) {
            map.find_roads(chunk);
        }
        map.find_exits(map.bounds());
        map
    }

    /// Changes a tile. Returns whether that joined or parted any islands.
    pub fn set(&mut self, at: Pos, terrain: TerrainId, footing: Footing) -> bool {
        (self.terrain[at], self.tiles[at].sealed) = (terrain, footing.sealed);
        let old_cost = std::mem::replace(&mut self.tiles[at].cost, footing.cost);
        if [old_cost, footing.cost].iter().any(|cost| (1..PLAIN).contains(cost)) {
            self.find_roads(Chunk::of(at));
        }
        if (old_cost > 0) != (footing.cost > 0) {
            self.find_exits(Area::from(at).grown(1).within(self.bounds()));
        }
        self.rooms.set(at, !footing.sealed);
        self.regions.set(at, footing.cost > 0)
    }

    /// Nobody cuts a corner.
    fn find_exits(&mut self, area: Area) {
        for at in area.tiles() {
            let is_clear = |(dx, dy)| self.is_open(at.offset(dx, dy));
            let sides = Direction::ALL.map(|direction| is_clear(direction.offset()));
            let bits = Direction::ALL.into_iter().map(|direction| {
                let number = direction as usize;
                // The diagonals are listed in the order of the sides that they lie between.
                u8::from(sides[number] && (!direction.is_diagonal() || sides[number % 4] && sides[(number + 1) % 4]))
                    << number
            });
            self.tiles[at].exits = bits.sum();
        }
    }

    pub fn bounds(&self) -> Area {
        self.terrain.bounds()
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.terrain.contains(at)
    }

    pub fn terrain(&self) -> &Grid<TerrainId> {
        &self.terrain
    }

    pub fn cost(&self, at: Pos) -> u8 {
        self.tiles.get(at).map_or(0, |tile| tile.cost)
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.cost(at) > 0
    }

    pub fn can_step(&self, from: Pos, direction: Direction) -> bool {
        self.tiles[from].exits >> direction as u8 & 1 != 0
    }

    fn exits(&self, from: Pos) -> impl Iterator<Item = Direction> + use<> {
        Direction::each_of(self.tiles[from].exits)
    }

    /// The effort of one step: 1,000 for a straight one onto plain ground.
    pub fn step_cost(&self, from: Pos, direction: Direction) -> u32 {
        u32::from(self.tiles[from.step(direction)].cost) * direction.length().0
    }

    /// Where one can stand to work on a tile: on it, or at its sides if it is blocked.
    pub fn footholds(&self, at: Pos) -> impl Iterator<Item = Pos> {
        let (tiles, count) = if self.is_open(at) { ([at; 4], 1) } else { (at.sides(), 4) };
        tiles.into_iter().take(count).filter(|&tile| self.is_open(tile))
    }

    pub fn island(&self, at: Pos) -> Option<Island> {
        self.regions.island(at)
    }

    /// Whether someone at `from` can get to `to`, or to its side if it is blocked.
    pub fn reaches(&self, from: Pos, to: Pos) -> bool {
        let island = self.island(from);
        island.is_some() && self.footholds(to).any(|foothold| self.island(foothold) == island)
    }

    /// The tiles that can be walked to from `from`, nearest first.
    pub fn outward(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let (mut found, mut frontier) = (FxHashSet::default(), VecDeque::new());
        // The first tile often does, so nothing is looked at before it is asked for.
        let mut last = from;
        std::iter::once(from).chain(std::iter::from_fn(move || {
            let around = self.exits(last).map(|direction| last.step(direction));
            frontier.extend(around.filter(|&next| next != from && found.insert(next)));
            last = frontier.pop_front()?;
            Some(last)
        }))
    }

    /// As the crow flies.
    pub fn nearest_open(&self, at: Pos) -> Option<Pos> {
        let mut squares = (0..12).map(|power| Area::from(at).grown((1 << power) - 1).within(self.bounds()));
        squares
            .find_map(|square| square.tiles().filter(|&tile| self.is_open(tile)).min_by_key(|tile| tile.distance(at)))
    }

    /// The tiles of each part that blocking these tiles would cut off from the largest.
    pub fn pockets_behind(&self, walls: &[Pos], stays_open: impl Fn(Pos) -> bool) -> Vec<Vec<Pos>> {
        let open_sides = |tile: Pos| tile.sides().into_iter().filter(|&side| stays_open(side));
        regions::pockets(walls.iter().copied().flat_map(open_sides), |tile, visit| open_sides(tile).for_each(visit))
    }

    /// The tiles of the small islands beside a blocked tile, provided that just one beside it is large.
    pub fn nooks_beside(&self, at: Pos) -> Option<Vec<Pos>> {
        let mut sides: Vec<_> = self.footholds(at).collect();
        sides.sort_by_key(|&side| self.island(side));
        sides.dedup_by_key(|side| self.island(*side));
        let islands = sides
            .iter()
            .map(|&side| self.outward(side).take(if sides.len() > 1 { NOOK } else { 0 }).collect::<Vec<_>>());
        let (large, small): (Vec<_>, Vec<_>) = islands.partition(|tiles| tiles.len() == NOOK);
        (large.len() == 1).then(|| small.concat())
    }

    pub fn traffic(&self, at: Pos) -> u8 {
        self.tiles[at].traffic
    }

    pub fn tread(&mut self, at: Pos) {
        let traffic = &mut self.tiles[at].traffic;
        *traffic = traffic.saturating_add(1);
    }

    pub fn fade_traffic(&mut self) {
        for tile in self.tiles.cells_mut() {
            tile.traffic /= 2;
        }
    }

    /// Whether everything derived from the terrain is the same in both.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let airless = |tile: &Tile| Tile { air: TileAir::None, ..*tile };
        self.tiles.cells().iter().map(airless).eq(other.tiles.cells().iter().map(airless))
            && self.roads == other.roads
            && self.regions.agrees_with(&other.regions)
            && self.rooms.agrees_with(&other.rooms)
    }
}
