//! Open tiles, grouped into regions (connected within a chunk) and islands (connected at all).
//!
//! Nobody cuts corners, so tiles connect by their four sides. Region and island numbers depend on
//! the order of past edits: they may be compared, and must never break a tie.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Area, Chunk, Direction, Grid, Patch, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegionId(u32);

impl RegionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Island(u64);

impl Island {
    const UNKNOWN: Self = Self(0);
}

/// An unbroken stretch of border with another region.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: RegionId,
    /// The tiles on the far side.
    pub gate: Area,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub island: Island,
    pub links: SmallVec<[Link; 4]>,
    pub chunk: Chunk,
    pub tiles: Patch,
}

impl Region {
    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        self.tiles.tiles(self.chunk)
    }
}

pub struct Regions {
    /// A chunk seldom has more than two, so asking each is quick, and far smaller than a label on every tile.
    of_chunk: Grid<SmallVec<[RegionId; 4]>>,
    regions: Vec<Region>,
    unused: Vec<RegionId>,
    islands_named: u64,
}

impl Regions {
    pub fn new(open: &Grid<bool>) -> Self {
        let of_chunk = open.by_chunk(SmallVec::new());
        let mut new = Self { of_chunk, regions: Vec::new(), unused: Vec::new(), islands_named: 0 };
        for chunk in Chunk::covering(open.bounds()) {
            new.divide(chunk, Patch::of(chunk.area().within(open.bounds()).tiles().filter(|&at| open[at])));
        }
        for chunk in Chunk::covering(open.bounds()) {
            new.link(chunk);
        }
        for id in (0..new.regions.len() as u32).map(RegionId) {
            if new[id].island == Island::UNKNOWN {
                let island = new.name_island();
                new.flood(id, island);
            }
        }
        new
    }

    #[inline]
    pub fn at(&self, at: Pos) -> Option<RegionId> {
        let chunk = Some(Chunk::of(at).place()).filter(|&chunk| self.of_chunk.contains(chunk))?;
        self.of_chunk[chunk].iter().copied().find(|&id| self[id].tiles.has(at))
    }

    pub fn island(&self, at: Pos) -> Option<Island> {
        self.at(at).map(|id| self[id].island)
    }

    /// One more than the highest region number.
    pub fn capacity(&self) -> usize {
        self.regions.len()
    }

    /// Opens or closes a tile. Returns whether that joined or parted any islands.
    pub fn set(&mut self, at: Pos, open: bool) -> bool {
        if self.at(at).is_some() == open {
            return false;
        }
        if self.set_within(at, open) {
            return false;
        }
        let chunk = Chunk::of(at);
        let around = at.sides().map(|side| self.island(side));
        let old = std::mem::take(&mut self.of_chunk[chunk.place()]);
        let before: Vec<_> = old.iter().map(|&id| (self[id].tiles, self[id].island)).collect();
        self.unused.extend(old);
        self.divide(chunk, before.iter().fold(Patch::default(), |all, old| all.union(old.0)).with(at, open));
        let neighbours = chunk.area().min.sides().into_iter().zip(chunk.area().max.sides());
        for near in neighbours.flat_map(<[Pos; 2]>::from).map(Chunk::of).filter(|&near| near != chunk) {
            self.link(near);
        }
        self.link(chunk);
        for &id in &self.of_chunk[chunk.place()] {
            let region = &mut self.regions[id.index()];
            let former = before.iter().find(|old| region.tiles.without(old.0) != region.tiles);
            // One that the opened tile has joined to others is labelled anew, with all of them.
            region.island = former.filter(|_| !region.tiles.has(at)).map_or(Island::UNKNOWN, |old| old.1);
        }
        if open { self.join(at, around) } else { self.part(at) }
    }

    /// Most changes only add a tile to a region or take one from it. Returns whether this was one.
    fn set_within(&mut self, at: Pos, open: bool) -> bool {
        let mut sides = at.sides().into_iter().filter_map(|side| Some((side, self.at(side)?)));
        let Some((side, id)) = sides.next().filter(|_| !Chunk::of(at).area().is_edge(at)) else { return false };
        let tiles = self[id].tiles.with(at, open);
        let is_simple = sides.all(|other| other.1 == id) && tiles.part(side) == tiles;
        if is_simple {
            self.regions[id.index()].tiles = tiles;
        }
        is_simple
    }

    /// Sorts a chunk's open tiles into new regions.
    fn divide(&mut self, chunk: Chunk, mut unsorted: Patch) {
        while let Some(seed) = unsorted.tiles(chunk).next() {
            let id = self.unused.pop().unwrap_or(RegionId(self.regions.len() as u32));
            let region = Region { island: Island::UNKNOWN, links: SmallVec::new(), chunk, tiles: unsorted.part(seed) };
            self.of_chunk[chunk.place()].push(id);
            unsorted = unsorted.without(region.tiles);
            match self.regions.get_mut(id.index()) {
                Some(unused) => *unused = region,
                None => self.regions.push(region),
            }
        }
    }

    /// Finds anew the links of every region that reaches the chunk's edge.
    fn link(&mut self, chunk: Chunk) {
        let Area { min, max } = chunk.area();
        let edges = [
            (Direction::North, Area::between(min, Pos::new(max.x, min.y))),
            (Direction::West, Area::between(min, Pos::new(min.x, max.y))),
            (Direction::East, Area::between(Pos::new(max.x, min.y), max)),
            (Direction::South, Area::between(Pos::new(min.x, max.y), max)),
        ];
        for tile in edges.iter().flat_map(|(_, edge)| edge.tiles()) {
            if let Some(id) = self.at(tile) {
                self.regions[id.index()].links.clear();
            }
        }
        for (outward, edge) in edges {
            let mut in_gate = false;
            for tile in edge.tiles() {
                let beyond = tile.step(outward);
                let crossing = self.at(tile).zip(self.at(beyond));
                if let Some((from, to)) = crossing {
                    let links = &mut self.regions[from.index()].links;
                    match links.last_mut().filter(|_| in_gate) {
                        Some(link) => link.gate.max = beyond,
                        None => links.push(Link { to, gate: beyond.into() }),
                    }
                }
                in_gate = crossing.is_some();
            }
        }
    }

    fn name_island(&mut self) -> Island {
        self.islands_named += 1;
        Island(self.islands_named)
    }

    /// Spreads a label from a region through all that do not bear it yet.
    fn flood(&mut self, from: RegionId, island: Island) {
        let mut frontier = vec![from];
        self.regions[from.index()].island = island;
        while let Some(id) = frontier.pop() {
            for link in self[id].links.clone() {
                if std::mem::replace(&mut self.regions[link.to.index()].island, island) != island {
                    frontier.push(link.to);
                }
            }
        }
    }

    fn join(&mut self, opened: Pos, around: [Option<Island>; 4]) -> bool {
        // The oldest label is nearly always the mainland's, which then needs no visit.
        let oldest = around.into_iter().flatten().min();
        let island = oldest.unwrap_or_else(|| self.name_island());
        if let Some(region) = self.at(opened) {
            self.flood(region, island);
        }
        around.into_iter().flatten().any(|other| other != island)
    }

    fn part(&mut self, closed: Pos) -> bool {
        let sides = closed.sides().into_iter().filter_map(|side| self.at(side));
        let pockets = pockets(sides, |id, visit| self[id].links.iter().for_each(|link| visit(link.to)));
        for pocket in &pockets {
            let island = self.name_island();
            for id in pocket.iter() {
                self.regions[id.index()].island = island;
            }
        }
        !pockets.is_empty()
    }

    /// Whether both group the tiles and link the regions in the same way.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let (mut there, mut back) = (FxHashMap::default(), FxHashMap::default());
        let mut pairs = FxHashMap::default();
        let same_count = self.of_chunk.cells().iter().zip(other.of_chunk.cells()).all(|(ours, theirs)| {
            let twin = |id: RegionId| theirs.iter().find(|&&twin| other[twin].tiles == self[id].tiles);
            ours.len() == theirs.len() && ours.iter().all(|&id| twin(id).map(|&twin| pairs.insert(id, twin)).is_some())
        });
        same_count
            && pairs.iter().all(|(&a, &b)| {
                let (a, b) = (&self[a], &other[b]);
                let links = a.links.iter().map(|link| (pairs.get(&link.to).copied(), link.gate));
                a.chunk == b.chunk
                    && links.eq(b.links.iter().map(|link| (Some(link.to), link.gate)))
                    && *there.entry(a.island).or_insert(b.island) == b.island
                    && *back.entry(b.island).or_insert(a.island) == a.island
            })
    }
}

impl std::ops::Index<RegionId> for Regions {
    type Output = Region;

    fn index(&self, id: RegionId) -> &Region {
        &self.regions[id.index()]
    }
}

/// Floods from all the seeds at an equal pace, and returns each connected part but the largest.
///
/// The largest is never explored to its end, so the cost follows the size of the pockets.
pub fn pockets<T: Copy + Eq + std::hash::Hash>(
    seeds: impl Iterator<Item = T>,
    neighbours: impl Fn(T, &mut dyn FnMut(T)),
) -> Vec<Vec<T>> {
    let mut found_by: FxHashMap<T, usize> = FxHashMap::default();
    let mut floods: Vec<(VecDeque<T>, Vec<T>)> = Vec::new();
    for seed in seeds {
        found_by.entry(seed).or_insert_with(|| {
            floods.push((VecDeque::from([seed]), Vec::new()));
            floods.len() - 1
        });
    }
    let mut leader: Vec<usize> = (0..floods.len()).collect();
    let mut running = leader.clone();
    let mut pockets = Vec::new();
    while running.len() > 1
        && let Some(&flood) = running.iter().min_by_key(|&&flood| floods[flood].1.len())
    {
        let Some(node) = floods[flood].0.pop_front() else {
            pockets.push(std::mem::take(&mut floods[flood].1));
            running.retain(|&other| other != flood);
            continue;
        };
        floods[flood].1.push(node);
        neighbours(node, &mut |next| match found_by.get(&next).map(|&finder| leader[finder]) {
            None => {
                found_by.insert(next, flood);
                floods[flood].0.push_back(next);
            }
            Some(met) if met != flood => {
                let (frontier, visited) = std::mem::take(&mut floods[met]);
                floods[flood].0.extend(frontier);
                floods[flood].1.extend(visited);
                for led in leader.iter_mut().filter(|led| **led == met) {
                    *led = flood;
                }
                running.retain(|&other| other != met);
            }
            Some(_) => {}
        });
    }
    pockets
}
