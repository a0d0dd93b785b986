//! Routes: which search suits a walk, and the corridor of regions that a long one keeps to.

use super::{
    Direction, Distance, Map, PLAIN, Pos,
    regions::RegionId,
    roads::Ride,
    search::{Bounds, DEAREST, Leg},
    survey::{Survey, crossing},
};

/// How close one must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    On,
    Beside,
}

impl Reach {
    #[inline]
    pub fn is_met(self, from: Pos, target: Pos) -> bool {
        from.x.abs_diff(target.x).saturating_add(from.y.abs_diff(target.y)) <= u16::from(self == Self::Beside)
    }
}

/// The steps still to take, last first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route(Vec<Direction>);

impl Route {
    pub fn of(steps: impl DoubleEndedIterator<Item = Direction>) -> Self {
        Self(steps.rev().collect())
    }

    pub fn next(&self) -> Option<Direction> {
        self.0.last().copied()
    }

    pub fn advance(&mut self) {
        self.0.pop();
    }

    pub fn steps(&self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        self.0.iter().rev().copied()
    }

    pub fn tiles(&self, from: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.steps().scan(from, |at, direction| {
            *at = at.step(direction);
            Some(*at)
        })
    }
}

/// A longer route keeps to a corridor, and looks for roads region by region.
const FAR: Distance = Distance::steps(48);
/// A shorter one turns to a corridor too, after so many tiles at which it could not go straight on.
const PATIENCE: usize = 400;

impl Map {
    /// The effort of walking a route, over the ground that it really crosses.
    pub fn cost_of(&self, route: &Route, from: Pos) -> u64 {
        let steps = route.tiles(from).zip(route.steps());
        steps.map(|(at, step)| u64::from(self.cost(at)) * u64::from(step.length().0)).sum()
    }

    pub fn route(&self, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
        if !reach.is_met(from, to) && (!self.reaches(from, to) || reach == Reach::On && !self.is_open(to)) {
            return None;
        }
        let cost = |route: &Route| self.cost_of(route, from);
        let direct = || self.stretch(from, to, reach, PLAIN);
        let by_road = if from.distance(to) <= FAR { self.by_road(from, to, reach) } else { None };
        match by_road {
            Some(by_road) if cost(&by_road) <= u64::from(from.distance(to).0) * u64::from(PLAIN) => Some(by_road),
            Some(by_road) => Some(std::cmp::min_by_key(direct()?, by_road, cost)),
            None => direct(),
        }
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
        if reach.is_met(from, to) {
            return Some(Route::default());
        }
        let open = Bounds::Open(Leg { stage: 0, aim: to, hope, beyond: 0 }, PATIENCE);
        let near = if from.distance(to) <= FAR { self.search(from, to, reach, open) } else { None };
        near.or_else(|| self.search(from, to, reach, Bounds::Corridor(&self.corridor(from, to)?))).map(Route)
    }

    fn corridor(&self, from: Pos, to: Pos) -> Option<Vec<(RegionId, Leg)>> {
        let (survey, mut region, mut visit) = Survey::until_serving(self, from, to, Distance::ANY)?;
        // From the goal backwards: each region, and the tile by which it is left.
        let mut way = vec![(region, to)];
        while let Some((before, link)) = visit.came_by {
            region = self.regions.at(before)?;
            let gate = self.regions[region].links[usize::from(link)].gate;
            way.push((region, crossing(before, gate, way.last()?.1)));
            visit = survey.visit(region)?;
        }
        let (mut aim, mut beyond) = (to, 0);
        let leg = |(index, &(region, exit)): (usize, &(RegionId, Pos))| {
            let entry = way.get(index + 1).map_or(from, |before| before.1);
            let hope = self.ride(entry, aim, 25).map_or(PLAIN, |ride| ride.cost);
            let leg = Leg { stage: (way.len() - index) as u32, aim, hope, beyond };
            (aim, beyond) = (exit, (beyond + exit.distance(aim).0 * u32::from(hope)).min(DEAREST));
            (region, leg)
        };
        Some(way.iter().enumerate().map(leg).collect())
    }
}
