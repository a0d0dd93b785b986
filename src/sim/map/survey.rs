//! The walk over the region graph that every estimate and every route starts from.

use std::{cell::RefMut, cmp::Reverse, collections::BinaryHeap};

use super::{Area, Chunk, Distance, Map, Pos, regions::RegionId, scratch::Scratch};

/// How a region was reached.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub entry: Pos,
    pub walked: Distance,
    /// The entry of the region before, and which of its links led here.
    pub came_by: Option<(Pos, u8)>,
    settled: bool,
}

/// Yields regions, the most promising first: the nearest, or the nearest to a goal.
pub struct Survey<'a> {
    map: &'a Map,
    goal: Option<Pos>,
    visits: RefMut<'a, Scratch<Visit>>,
    // Ties go by tile, since region numbers differ between a loaded game and an unbroken one.
    frontier: BinaryHeap<Reverse<(Distance, Pos)>>,
    last: Option<(RegionId, Visit)>,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, from: Pos, goal: Option<Pos>) -> Self {
        let mut visits = map.region_scratch.borrow_mut();
        visits.begin(map.regions.capacity());
        let mut survey = Self { map, goal, visits, frontier: BinaryHeap::new(), last: None };
        if let Some(start) = map.regions.at(from) {
            survey.offer(start, Visit { entry: from, ..Visit::default() });
        }
        survey
    }

    pub fn visit(&self, region: RegionId) -> Option<Visit> {
        self.visits.get(region.index())
    }

    fn promise(&self, visit: Visit) -> Distance {
        let left = self.goal.map_or(0, |goal| visit.entry.distance(goal).0);
        // Leaning a little on the estimate ends the search much sooner on open ground.
        visit.walked + Distance(left + left / 32)
    }

    fn offer(&mut self, region: RegionId, visit: Visit) {
        let promise = self.promise(visit);
        if self.visit(region).is_none_or(|old| !old.settled && promise < self.promise(old)) {
            self.visits.set(region.index(), visit);
            self.frontier.push(Reverse((promise, visit.entry)));
        }
    }

    fn expand(&mut self, region: RegionId, visit: Visit) {
        for (number, link) in self.map.regions[region].links.iter().enumerate() {
            if self.visit(link.to).is_some_and(|old| old.settled) {
                continue;
            }
            let entry = match self.goal {
                Some(goal) => crossing(visit.entry, link.gate, goal),
                None => link.gate.nearest_to(visit.entry),
            };
            // Only the first region is measured around its obstacles: there a wall matters most.
            let across = match visit.came_by {
                None => self.map.walk_within(region, visit.entry, entry),
                Some(_) => visit.entry.distance(entry),
            };
            let came_by = Some((visit.entry, number as u8));
            self.offer(link.to, Visit { entry, walked: visit.walked + across, came_by, settled: false });
        }
    }
}

impl Iterator for Survey<'_> {
    type Item = (RegionId, Visit);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((region, visit)) = self.last.take() {
            self.expand(region, visit);
        }
        while self.last.is_none() {
            let Reverse((_, entry)) = self.frontier.pop()?;
            let region = self.map.regions.at(entry)?;
            if let Some(visit) = self.visit(region).filter(|visit| !visit.settled) {
                self.visits.set(region.index(), Visit { settled: true, ..visit });
                self.last = Some((region, visit));
            }
        }
        self.last
    }
}

/// Where a straight walk from `from` to `to` would pass through `gate`.
pub fn crossing(from: Pos, gate: Area, to: Pos) -> Pos {
    let along = |(from_out, from_along): (i16, i16), line: i16, (to_out, to_along): (i16, i16)| {
        let (before, after) = (i32::from(from_out.abs_diff(line)), i32::from(to_out.abs_diff(line)));
        from_along + (i32::from(to_along - from_along) * before / (before + after).max(1)) as i16
    };
    gate.nearest_to(if gate.min.x == gate.max.x {
        Pos::new(gate.min.x, along((from.x, from.y), gate.min.x, (to.x, to.y)))
    } else {
        Pos::new(along((from.y, from.x), gate.min.y, (to.y, to.x)), gate.min.y)
    })
}

impl Map {
    /// About how far it is to walk from `from` to `to`, or to its side if it is blocked.
    pub fn walk(&self, from: Pos, to: Pos) -> Option<Distance> {
        if !self.reaches(from, to) {
            return None;
        }
        let (region, visit) = Survey::new(self, from, Some(to)).find(|&(region, _)| self.serves(region, to))?;
        Some(visit.walked + self.walk_within(region, visit.entry, to))
    }

    /// Whether someone in `region` can work on the tile `at`.
    pub(super) fn serves(&self, region: RegionId, at: Pos) -> bool {
        self.footholds(at).any(|foothold| self.regions.at(foothold) == Some(region))
    }

    /// The walk from a tile of `region` to another in it or on its rim.
    pub(super) fn walk_within(&self, region: RegionId, from: Pos, to: Pos) -> Distance {
        let straight = from.distance(to);
        if self.regions[region].is_rectangle() || self.line(from, to).all(|at| at == to || self.is_open(at)) {
            return straight;
        }
        // A wave through the chunk, one row of tiles to a word, with a margin for the rim.
        const ROWS: usize = Chunk::SIDE as usize + 4;
        let origin = Chunk::of(from).area().min.offset(-2, -2);
        let place = |at: Pos| ((at.y - origin.y) as usize, 1u32 << (at.x - origin.x));
        let (mut open, mut wet) = ([0u32; ROWS], [0u32; ROWS]);
        for (row, bit) in self.regions[region].bounds.tiles().filter(|&at| self.is_open(at)).map(place) {
            open[row] |= bit;
        }
        let ((from_row, from_bit), (to_row, to_bit)) = (place(from), place(to));
        open[to_row] |= to_bit;
        wet[from_row] = from_bit;
        let mut steps = 0;
        while wet[to_row] & to_bit == 0 && steps < 256 {
            let wide: [u32; ROWS] = std::array::from_fn(|row| (wet[row] | wet[row] << 1 | wet[row] >> 1) & open[row]);
            (1..ROWS - 1).for_each(|row| wet[row] = (wide[row - 1] | wide[row] | wide[row + 1]) & open[row]);
            steps += 1;
        }
        straight.max(Distance::steps(steps))
    }

    /// The tiles after `from` on the straight way to `to`.
    pub(super) fn line(&self, from: Pos, to: Pos) -> impl Iterator<Item = Pos> + Clone + use<> {
        let (dx, dy) = (i32::from(to.x - from.x), i32::from(to.y - from.y));
        let steps = dx.abs().max(dy.abs());
        let share = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps) as i16;
        (1..=steps).map(move |step| from.offset(share(dx, step), share(dy, step)))
    }
}
