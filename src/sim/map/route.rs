//! Routes: a corridor of regions first, then A* over the tiles inside it.

use std::{array::from_fn, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Chunk, Direction, Distance, Map, PLAIN, Pos,
    frontier::Frontier,
    regions::RegionId,
    roads::Ride,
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
    /// Its place along the corridor, or 0 if that is short.
    stage: u32,
    /// A tile further along the corridor, what each tile is hoped to cost as far as that, and the cost from there.
    aim: Pos,
    hope: u32,
    beyond: u32,
}

impl Leg {
    /// Leaning on the estimate keeps the search from going back far for a small gain.
    /// Over a long way small losses add up, so it leans less there.
    #[inline]
    fn estimate(&self, at: Pos) -> u32 {
        let left = (at.distance(self.aim).0 * self.hope).saturating_add(self.beyond);
        left.saturating_add(left >> if self.stage == 0 { 2 } else { 3 })
    }
}

/// A tile that the search has come to.
#[derive(Clone, Copy)]
struct Arrival {
    at: Pos,
    leg: u32,
    cost: u32,
}

#[derive(Default)]
pub struct RouteScratch {
    leg_of_region: Scratch<u32>,
    /// The cost so far, or 0 once it is settled, and the step that led here, for each tile of each leg.
    tiles: Scratch<(u32, u8)>,
    frontier: Frontier<Arrival>,
}

/// A longer route looks for roads region by region.
const FAR: Distance = Distance::steps(48);
/// A corridor this short is widened by its neighbours, because a detour would be plain to see.
const SHORT: usize = 4;

/// After a step in a direction, from a tile with these exits: the directions that lead back to that tile or to
/// one that it could step to itself. Nothing is gained by trying those again.
static SHARED: LazyLock<[[u8; 256]; 8]> = LazyLock::new(|| {
    Direction::ALL.map(|step| {
        from_fn(|exits| {
            let is_shared = |&onward: &Direction| {
                let both = Pos::default().step(step).step(onward);
                both == Pos::default()
                    || Direction::of(both.x, both.y).is_some_and(|direct| exits >> direct as u8 & 1 != 0)
            };
            Direction::ALL.into_iter().filter(is_shared).map(|onward| 1 << onward as u8).sum()
        })
    })
});

fn slot(leg: u32, at: Pos) -> usize {
    const SIDE: usize = Chunk::SIDE as usize;
    (leg as usize * SIDE + at.y as usize % SIDE) * SIDE + at.x as usize % SIDE
}

impl Map {
    pub fn route(&self, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
        if !reach.is_met(from, to) && (!self.reaches(from, to) || reach == Reach::On && !self.is_open(to)) {
            return None;
        }
        if from.distance(to) > FAR {
            let has_roads = !self.roads.is_empty();
            return (!has_roads)
                .then(|| self.beeline(from, to, reach))
                .flatten()
                .or_else(|| self.search(from, to, reach, &self.corridor(from, to, PLAIN)?));
        }
        let direct = self.stretch(from, to, reach, PLAIN)?;
        let cost = |route: &Route| {
            route
                .tiles(from)
                .zip(route.steps())
                .map(|(at, step)| u64::from(self.cost(at)) * u64::from(step.length().0))
                .sum::<u64>()
        };
        Some(self.by_road(from, to, reach).filter(|by_road| cost(by_road) < cost(&direct)).unwrap_or(direct))
    }

    /// A search that hopes for a road all the way looks very wide. So it is told where to get on and off.
    fn by_road(&self, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
        let Ride { on, off, cost } =
            self.ride(from, to, 5).filter(|ride| self.reaches(from, ride.on) && self.reaches(from, ride.off))?;
        let last_first = [
            self.stretch(off, to, reach, PLAIN)?,
            self.stretch(on, off, Reach::On, cost)?,
            self.stretch(from, on, Reach::On, PLAIN)?,
        ];
        Some(Route(last_first.map(|route| route.0).concat()))
    }

    /// `hope` is what each tile is expected to cost.
    fn stretch(&self, from: Pos, to: Pos, reach: Reach, hope: u8) -> Option<Route> {
        let straight = (hope == PLAIN || reach.is_met(from, to)).then(|| self.beeline(from, to, reach)).flatten();
        straight.or_else(|| self.search(from, to, reach, &self.corridor(from, to, hope)?))
    }

    /// Straight on, stepping around whatever is in the way, provided that this is not much longer than the crow's flight.
    fn beeline(&self, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
        let flight = from.distance(to);
        let (mut steps, mut at, mut walked) =
            (Vec::with_capacity(flight.in_steps().min(60) as usize + 4), from, Distance::ZERO);
        let is_easy = |at: Pos, direction| {
            self.can_step(at, direction) && (self.costs[at.step(direction)] <= PLAIN || at.step(direction) == to)
        };
        let mut line = from.line_to(to);
        while !reach.is_met(at, to) {
            let straight = line.next().filter(|&direction| is_easy(at, direction));
            let aside = || {
                self.exits(at)
                    .filter(|&direction| is_easy(at, direction))
                    .min_by_key(|&direction| direction.length() + at.step(direction).distance(to))
            };
            let direction = straight.or_else(aside)?;
            steps.push(direction);
            (at, walked) = (at.step(direction), walked + direction.length());
            if straight.is_none() {
                line = at.line_to(to);
                if (walked + at.distance(to)).minus(flight) > Distance(flight.0 / 16).min(Distance::steps(3)) {
                    return None;
                }
            }
        }
        steps.reverse();
        Some(Route(steps))
    }

    fn corridor(&self, from: Pos, to: Pos, hope: u8) -> Option<Vec<Leg>> {
        let (survey, mut region, mut visit) = Survey::until_serving(self, from, to, Distance::ANY)?;
        // From the goal backwards: each region, and the tile by which it is left.
        let mut way = vec![(region, to)];
        while let Some((before, link)) = visit.came_by {
            region = self.regions.at(before)?;
            let gate = self.regions[region].links[usize::from(link)].gate;
            way.push((region, crossing(before, gate, way.last()?.1)));
            visit = survey.visit(region)?;
        }
        if way.len() <= SHORT {
            let neighbours = way.iter().flat_map(|&(region, _)| &self.regions[region].links);
            let widened = neighbours.map(|link| link.to).chain(way.iter().map(|leg| leg.0));
            let hope = hope.into();
            return Some(widened.map(|region| Leg { region, stage: 0, aim: to, hope, beyond: 0 }).collect());
        }
        let (mut aim, mut beyond) = (to, 0u32);
        let leg = |(index, &(region, exit)): (usize, &(RegionId, Pos))| {
            let hope = self
                .ride(way.get(index + 1).map_or(from, |before| before.1), aim, 25)
                .map_or(PLAIN, |ride| ride.cost)
                .into();
            let leg = Leg { region, stage: (way.len() - index) as u32, aim, hope, beyond };
            (aim, beyond) = (exit, beyond.saturating_add(exit.distance(aim).0 * hope));
            leg
        };
        Some(way.iter().enumerate().map(leg).collect())
    }

    fn search(&self, from: Pos, to: Pos, reach: Reach, legs: &[Leg]) -> Option<Route> {
        let RouteScratch { leg_of_region, tiles, frontier } = &mut *self.route_scratch.borrow_mut();
        leg_of_region.begin(self.regions.capacity());
        tiles.begin(slot(legs.len() as u32, Pos::default()));
        frontier.clear();
        legs.iter().zip(0..).for_each(|(leg, number)| leg_of_region.set(leg.region.index(), number));
        let leg_at = |at: Pos| leg_of_region.get(self.regions.at(at)?.index());
        // A step that stays in the chunk stays in the region.
        let leg_after =
            |leg: u32, at: Pos, next: Pos| if Chunk::of(at) == Chunk::of(next) { Some(leg) } else { leg_at(next) };

        let start = Arrival { at: from, leg: leg_at(from)?, cost: 1 };
        tiles.set(slot(start.leg, from), (start.cost, 0));
        frontier.push(legs[start.leg as usize].estimate(from), start);
        let mut furthest = 0;
        let (mut at, mut leg) = 'search: loop {
            let Arrival { at, leg, cost } = frontier.pop()?;
            let ((known, came_by), stage) = (tiles.get(slot(leg, at))?, legs[leg as usize].stage);
            // Regions are connected inside, so those left well behind are never needed again.
            if known != cost || stage + 1 < furthest {
                continue;
            }

            furthest = furthest.max(stage);
            tiles.set(slot(leg, at), (0, came_by));
            let (dx, dy) = Direction::from(came_by).offset();
            let known_ways = if at == from {
                0
            } else {
                SHARED[usize::from(came_by)][usize::from(self.exits[Pos::new(at.x - dx, at.y - dy)])]
            };
            for direction in Direction::each_of(self.exits[at] & !known_ways) {
                let next = at.step(direction);
                let Some(leg) = leg_after(leg, at, next) else { continue };
                let cost = cost.saturating_add(self.step_cost(at, direction));
                if tiles.get(slot(leg, next)).is_none_or(|(known, _)| cost < known) {
                    tiles.set(slot(leg, next), (cost, direction.into()));
                    // The last tile must be paid for whichever way one comes, so there is no better way to wait for.
                    if reach.is_met(next, to) {
                        break 'search (next, leg);
                    }
                    frontier
                        .push(cost.saturating_add(legs[leg as usize].estimate(next)), Arrival { at: next, leg, cost });
                }
            }
        };

        let mut steps = Vec::with_capacity(from.distance(to).in_steps() as usize + 8);
        while at != from {
            let direction = Direction::from(tiles.get(slot(leg, at))?.1);
            let (dx, dy) = direction.offset();
            let before = Pos::new(at.x - dx, at.y - dy);
            steps.push(direction);
            (at, leg) = (before, leg_after(leg, at, before)?);
        }
        Some(Route(steps))
    }
}
