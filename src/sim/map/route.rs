//! Routes: a corridor of regions first, then A* over the tiles inside it.

use std::{cmp::Reverse, collections::BinaryHeap};

use serde::{Deserialize, Serialize};

use super::{
    Area, Chunk, Direction, Distance, Map, PLAIN, Pos,
    regions::RegionId,
    scratch::Scratch,
    survey::{Survey, crossing},
};

/// How close one must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    On,
    Beside,
}

impl Reach {
    pub fn is_met(self, from: Pos, target: Pos) -> bool {
        from.distance(target) <= self.slack()
    }

    fn slack(self) -> Distance {
        Distance::steps(u32::from(self == Self::Beside))
    }
}

/// The steps still to take, last first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route(Vec<Direction>);

impl Route {
    pub fn next(&self) -> Option<Direction> {
        self.0.last().copied()
    }

    pub fn advance(&mut self) {
        self.0.pop();
    }

    pub fn steps(&self) -> impl ExactSizeIterator<Item = Direction> {
        self.0.iter().rev().copied()
    }

    pub fn tiles(&self, from: Pos) -> impl Iterator<Item = Pos> {
        self.steps().scan(from, |at, direction| {
            *at = at.step(direction);
            Some(*at)
        })
    }
}

/// One region that the search may enter.
#[derive(Clone, Copy)]
struct Leg {
    region: RegionId,
    /// Its place along the corridor.
    stage: u32,
    /// A tile further along the corridor, and the walk that remains from there.
    aim: Pos,
    beyond: Distance,
}

#[derive(Default)]
pub struct RouteScratch {
    leg_of_region: Scratch<u32>,
    /// Cost so far, and the step that led here, for each tile of each leg.
    tiles: Scratch<(u32, u8)>,
    frontier: BinaryHeap<Reverse<u64>>,
}

const CHUNK_TILES: usize = (Chunk::SIDE * Chunk::SIDE) as usize;
/// A corridor this short is widened by its neighbours, because a detour would be plain to see.
const SHORT: usize = 4;

impl Map {
    pub fn route(&self, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
        if reach.is_met(from, to) {
            return Some(Route::default());
        }
        if !self.reaches(from, to) || reach == Reach::On && !self.is_open(to) {
            return None;
        }
        let quickest = self.quickest_in(Area::between(from, to).grown(Chunk::SIDE / 2));
        self.beeline(from, to, reach, quickest).or_else(|| self.search(from, to, reach, &self.corridor(from, to)?))
    }

    /// The straight route, if no other could be quicker.
    fn beeline(&self, from: Pos, to: Pos, reach: Reach, quickest: u8) -> Option<Route> {
        let mut steps = Vec::new();
        let mut at = from;
        for next in self.line(from, to) {
            let direction = Direction::of(next.x - at.x, next.y - at.y)?;
            if !self.can_step(at, direction) || self.cost(next) > quickest {
                return None;
            }
            steps.push(direction);
            at = next;
            if reach.is_met(at, to) {
                break;
            }
        }
        steps.reverse();
        Some(Route(steps))
    }

    fn corridor(&self, from: Pos, to: Pos) -> Option<Vec<Leg>> {
        let mut survey = Survey::new(self, from, Some(to));
        let (mut region, mut visit) = survey.find(|&(region, _)| self.serves(region, to))?;
        // From the goal backwards: each region, and the gate and tile by which it is left.
        let mut way = vec![(region, Area::from(to), to)];
        while let Some((before, link)) = visit.came_by {
            region = self.regions.at(before)?;
            let gate = self.regions[region].links[usize::from(link)].gate;
            way.push((region, gate, crossing(before, gate, way.last()?.2)));
            visit = survey.visit(region)?;
        }
        let mut legs: Vec<Leg> = Vec::with_capacity(way.len());
        let (mut aim, mut beyond) = (to, Distance::ZERO);
        for (index, &(region, _, exit)) in way.iter().enumerate() {
            legs.push(Leg { region, stage: (way.len() - index) as u32, aim, beyond });
            (aim, beyond) = (exit, beyond + exit.distance(aim));
        }
        if way.len() <= SHORT {
            let neighbours = way.iter().flat_map(|&(region, ..)| &self.regions[region].links);
            let widened = neighbours.map(|link| link.to).chain(way.iter().map(|leg| leg.0));
            legs = widened.map(|region| Leg { region, stage: 0, aim: to, beyond: Distance::ZERO }).collect();
        }
        Some(legs)
    }

    fn search(&self, from: Pos, to: Pos, reach: Reach, legs: &[Leg]) -> Option<Route> {
        let RouteScratch { leg_of_region, tiles, frontier } = &mut *self.route_scratch.borrow_mut();
        leg_of_region.begin(self.regions.capacity());
        tiles.begin(legs.len() * CHUNK_TILES);
        frontier.clear();
        let mut quickest = PLAIN;
        for (number, leg) in legs.iter().enumerate() {
            leg_of_region.set(leg.region.index(), number as u32);
            quickest = quickest.min(self.quickest_in(self.regions[leg.region].bounds));
        }
        let place = |at: Pos| {
            let leg = leg_of_region.get(self.regions.at(at)?.index())? as usize;
            Some((&legs[leg], leg * CHUNK_TILES + (at.y % Chunk::SIDE * Chunk::SIDE + at.x % Chunk::SIDE) as usize))
        };
        // One word orders the frontier: the whole estimate, then the tile.
        let entry = |at: Pos, leg: &Leg, cost: u32| {
            let left = u64::from((at.distance(leg.aim) + leg.beyond).minus(reach.slack()).0) * u64::from(quickest);
            Reverse((u64::from(cost) + left + left / 64) << 24 | (at.y as u64) << 12 | at.x as u64)
        };

        let (leg, slot) = place(from)?;
        tiles.set(slot, (0, 0));
        frontier.push(entry(from, leg, 0));
        let mut furthest = 0;
        let mut at = loop {
            let popped = frontier.pop()?;
            let at = Pos::new((popped.0 & 0xfff) as i16, (popped.0 >> 12 & 0xfff) as i16);
            let (leg, slot) = place(at)?;
            let (cost, _) = tiles.get(slot)?;
            // Regions are connected inside, so those left well behind are never needed again.
            if leg.stage + 1 < furthest || entry(at, leg, cost) != popped {
                continue;
            }
            if reach.is_met(at, to) {
                break at;
            }
            furthest = furthest.max(leg.stage);
            for direction in self.exits(at) {
                let next = at.step(direction);
                let Some((leg, slot)) = place(next) else { continue };
                let cost = cost.saturating_add(self.step_cost(at, direction));
                if tiles.get(slot).is_none_or(|(known, _)| cost < known) {
                    tiles.set(slot, (cost, direction.into()));
                    frontier.push(entry(next, leg, cost));
                }
            }
        };
        let mut steps = Vec::new();
        while at != from {
            let direction = Direction::from(tiles.get(place(at)?.1)?.1);
            let (dx, dy) = direction.offset();
            steps.push(direction);
            at = at.offset(-dx, -dy);
        }
        Some(Route(steps))
    }
}
