//! The walk over the region graph that every estimate and every route starts from.

use std::{cmp::Reverse, collections::BinaryHeap};

use smallvec::SmallVec;

use super::{
    Area, Chunk, Distance, Map, Pos,
    patch::Wave,
    regions::RegionId,
    scratch::{Borrowed, Scratch, Spare},
};

/// How a region was reached.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub entry: Pos,
    pub walked: Distance,
    /// The entry of the region before, and which of its links led here.
    pub came_by: Option<(Pos, u8)>,
    /// The whole walk as it is estimated, or 0 once the region is settled.
    promise: u32,
}

/// Yields regions, the most promising first: the nearest, or the nearest to a goal.
pub struct Survey<'a> {
    map: &'a Map,
    goal: Option<Pos>,
    scratch: Borrowed<SurveyScratch>,
    last: Option<(RegionId, Visit)>,
}

#[derive(Default)]
pub struct SurveyScratch {
    visits: Scratch<Visit>,
    /// Promise and entry in one word. Ties go by tile, since region numbers differ in a loaded game.
    frontier: BinaryHeap<Reverse<u64>>,
}

thread_local! {
    static SCRATCH: Spare<SurveyScratch> = const { Spare::new(None) };
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, from: Pos, goal: Option<Pos>) -> Self {
        let mut scratch = Borrowed::from(&SCRATCH);
        scratch.visits.begin(map.regions.capacity());
        scratch.frontier.clear();
        let mut survey = Self { map, goal, scratch, last: None };
        if let Some(start) = map.regions.at(from) {
            survey.offer(start, from, Distance::ZERO, None, u32::MAX);
        }
        survey
    }

    /// Runs until it comes to a region from which `to` can be worked on, or gives up at a walk of `limit`.
    pub fn until_serving(map: &'a Map, from: Pos, to: Pos, limit: Distance) -> Option<(Self, RegionId, Visit)> {
        let serving: SmallVec<[_; 4]> = map.footholds(to).filter_map(|foothold| map.regions.at(foothold)).collect();
        let mut survey = Self::new(map, from, Some(to));
        let (region, visit) = survey
            .by_ref()
            .take_while(|(_, visit)| visit.walked + visit.entry.distance(to) <= limit)
            .find(|(region, _)| serving.contains(region))?;
        Some((survey, region, visit))
    }

    pub fn visit(&self, region: RegionId) -> Option<Visit> {
        self.scratch.visits.get(region.index())
    }

    fn offer(&mut self, region: RegionId, entry: Pos, walked: Distance, came_by: Option<(Pos, u8)>, to_beat: u32) {
        let left = self.goal.map_or(0, |goal| entry.distance(goal).0);
        // Leaning a little on the estimate ends the search much sooner on open ground.
        let promise = walked.0 + left + left / 32 + 1;
        if promise < to_beat {
            self.scratch.visits.set(region.index(), Visit { entry, walked, came_by, promise });
            self.scratch.frontier.push(Reverse(u64::from(promise) << 32 | (entry.y as u64) << 16 | entry.x as u64));
        }
    }

    fn expand(&mut self, region: RegionId, visit: Visit) {
        let map = self.map;
        // Only the first region is measured around its obstacles: there a wall matters most.
        let mut around = visit.came_by.is_none().then(|| map.walks_within(region, visit.entry));
        for (number, link) in map.regions[region].links.iter().enumerate() {
            let to_beat = self.visit(link.to).map_or(u32::MAX, |old| old.promise);
            if to_beat <= visit.walked.0 {
                continue;
            }
            let entry = match self.goal {
                Some(goal) => crossing(visit.entry, link.gate, goal),
                None => link.gate.nearest_to(visit.entry),
            };
            let across = around.as_mut().map_or_else(|| visit.entry.distance(entry), |walk| walk(entry));
            self.offer(link.to, entry, visit.walked + across, Some((visit.entry, number as u8)), to_beat);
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
            let Reverse(word) = self.scratch.frontier.pop()?;
            let region = self.map.regions.at(Pos::new(word as i16, (word >> 16) as i16))?;
            if let Some(visit) = self.visit(region).filter(|visit| visit.promise > 0) {
                self.scratch.visits.set(region.index(), Visit { promise: 0, ..visit });
                self.last = Some((region, visit));
            }
        }
        self.last
    }
}

/// Where a straight walk from `from` to `to` would pass through `gate`.
pub fn crossing(from: Pos, gate: Area, to: Pos) -> Pos {
    if gate.min == gate.max {
        return gate.min;
    }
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
        self.walk_up_to(from, to, Distance::ANY)
    }

    /// The same, but it may give up on a walk that is longer than `limit`.
    pub fn walk_up_to(&self, from: Pos, to: Pos, limit: Distance) -> Option<Distance> {
        if !self.reaches(from, to) {
            return None;
        }
        if self.is_plain_sailing(from, to) {
            return Some(from.distance(to));
        }
        let (_, region, visit) = Survey::until_serving(self, from, to, limit)?;
        Some(visit.walked + self.walks_within(region, visit.entry)(to))
    }

    /// Whether nothing lies on the straight way but the odd boulder, or the end of a wall.
    fn is_plain_sailing(&self, from: Pos, to: Pos) -> bool {
        let is_slight = |at: Pos| {
            self.is_open(at) || Area::from(at).grown(1).tiles().filter(|&tile| !self.is_open(tile)).count() <= 2
        };
        let mut at = from;
        from.line_to(to).all(|direction| {
            let (before, (dx, dy)) = (at, direction.offset());
            at = at.step(direction);
            self.can_step(before, direction)
                || [before.offset(dx, 0), before.offset(0, dy), at].into_iter().all(is_slight)
        })
    }

    /// Whether someone in `region` can work on the tile `at`.
    pub(super) fn serves(&self, region: RegionId, at: Pos) -> bool {
        self.footholds(at).any(|foothold| self.regions.at(foothold) == Some(region))
    }

    /// Measures walks from a tile of `region` to others in it or on its rim.
    pub(super) fn walks_within(&self, region: RegionId, from: Pos) -> impl FnMut(Pos) -> Distance + use<> {
        let (mut wave, chunk) = (Wave::new(self.regions[region].tiles, from), Chunk::of(from).area());
        move |to| {
            let inside = chunk.nearest_to(to);
            from.distance(to).max(Distance::steps(wave.steps_around(inside) + u32::from(inside != to)))
        }
    }
}
