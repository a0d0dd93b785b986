//! Where units stand, how they walk, and when each takes its next step.

use super::{
    Stir, Tick, UnitId, World,
    index::{Filing, file_in_list},
};
use crate::{
    defs::{Defs, Faction, Ticks, UnitKind},
    sim::map::{Chunk, Distance, Map, Pos, Route},
};

/// All that walking touches.
#[derive(Clone, Debug)]
pub struct Body {
    pub at: Pos,
    pub route: Route,
    pub leg: Leg,
    /// Step cost that it covers in a tick.
    pub speed: u32,
    /// Step cost that it has covered towards the next tile.
    pub stride: u32,
    pub wake: Option<Tick>,
    /// The unit that it carries.
    pub passenger: Option<UnitId>,
}

/// How much of its route a unit walks at one go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    Whole,
    /// So many more, and then it looks around.
    Tiles(u8),
    /// It stands, and keeps its route for later.
    Paused,
}

impl Body {
    pub fn standing(at: Pos, speed: u32) -> Self {
        Self { at, route: Route::default(), leg: Leg::Whole, speed, stride: 0, wake: None, passenger: None }
    }

    /// With so many percent added.
    pub fn speed_of(defs: &Defs, kind: UnitKind, added: i32) -> u32 {
        defs[kind].speed.0 * (100 + added).clamp(10, 1000) as u32 / 100
    }

    pub fn is_walking(&self) -> bool {
        self.route.next().is_some() && self.has_leg_left()
    }

    fn has_leg_left(&self) -> bool {
        !matches!(self.leg, Leg::Tiles(0) | Leg::Paused)
    }

    /// Whether its route still serves to get to a tile. The farther off that is, the less exactly it must.
    pub fn is_bound_for(&self, to: Pos) -> bool {
        let slack = Distance::steps(1 + self.route.steps().len() as u32 / 4);
        self.route.tiles(self.at).last().is_some_and(|end| end.distance(to) <= slack)
    }

    /// Takes the steps that it has the stride for. Returns how long until the next, if there is one.
    /// With `sight`, it lifts the fog as it goes.
    fn stride_on(&mut self, map: &mut Map, sight: Option<i32>) -> Option<Ticks> {
        while self.has_leg_left() {
            let direction = self.route.next()?;
            if !map.can_step(self.at, direction) {
                self.route = Route::default();
                return None;
            }
            let cost = map.step_cost(self.at, direction);
            if self.stride < cost {
                let ticks = (cost - self.stride).div_ceil(self.speed);
                self.stride += ticks * self.speed;
                return Some(Ticks(ticks));
            }
            self.at = self.at.step(direction);
            self.stride -= cost;
            if let Leg::Tiles(left) = &mut self.leg {
                *left -= 1;
            }
            self.route.advance();
            map.tread(self.at);
            if let Some(sight) = sight {
                map.look_from(self.at, sight);
            }
        }
        None
    }
}

/// The routes set out on. It is not saved, so only the difference between two readings means anything.
#[derive(Clone, Copy, Default)]
pub struct Odometer {
    pub routes: u64,
    pub tiles: u64,
    /// The routes that were sought in vain.
    pub dead_ends: u64,
}

impl World {
    /// Moves a unit that is not walking there itself.
    pub fn place_unit(&mut self, id: UnitId, at: Pos) {
        let from = std::mem::replace(&mut self.entities.get_mut::<Body, _>(id).at, at);
        let faction = self.faction(id);
        let by_chunk = &mut self.index.units[faction as usize];
        file_in_list(by_chunk, Chunk::of(from), id, Filing::Remove);
        file_in_list(by_chunk, Chunk::of(at), id, Filing::Add);
        self.list_if_idle(id);
        if self.map.has_air(from) != self.map.has_air(at) {
            self.stir(Stir::Rouse(id));
        }
    }

    pub fn set_speed(&mut self, id: UnitId, speed: u32) {
        self.entities.get_mut::<Body, _>(id).speed = speed;
    }

    /// Stops a unit where it stands.
    pub fn halt(&mut self, id: UnitId) {
        let body = self.entities.get_mut::<Body, _>(id);
        (body.route, body.leg, body.stride, body.wake) = (Route::default(), Leg::Whole, 0, None);
    }

    /// The same, but a unit that walks in legs keeps its route.
    pub fn pause(&mut self, id: UnitId) {
        let body = self.entities.get_mut::<Body, _>(id);
        match body.leg {
            Leg::Whole => body.route = Route::default(),
            Leg::Tiles(_) | Leg::Paused => body.leg = Leg::Paused,
        }
        (body.stride, body.wake) = (0, None);
    }

    pub fn set_route(&mut self, id: UnitId, route: Route) {
        self.odometer.routes += 1;
        self.odometer.tiles += route.steps().len() as u64;
        let body = self.entities.get_mut::<Body, _>(id);
        (body.route, body.leg) = (route, Leg::Whole);
    }

    pub fn set_leg(&mut self, id: UnitId, leg: Leg) {
        self.entities.get_mut::<Body, _>(id).leg = leg;
    }

    pub fn wake_in(&mut self, id: UnitId, ticks: Ticks) {
        let wake = self.now() + ticks;
        self.entities.get_mut::<Body, _>(id).wake = Some(wake);
        self.index.walkers.add(wake, id);
    }

    /// Walks every unit that is due as far as this tick takes it. Returns those that have nowhere left to go.
    pub fn walk_all(&mut self) -> Vec<UnitId> {
        let mut due = self.index.walkers.take(self.now());
        // Most are in runs that are sorted already.
        due.sort();
        self.walk(&mut due);
        due
    }

    /// Lets a unit that has just been given a route set out within this tick. Returns whether it is still walking.
    pub fn set_out(&mut self, id: UnitId) -> bool {
        self.entities.get_mut::<Body, _>(id).wake = Some(self.now());
        let mut standing = vec![id];
        self.walk(&mut standing);
        standing.is_empty()
    }

    /// Leaves in the list those that were due, and have stopped: at the end of a route or a leg, or at an obstacle.
    fn walk(&mut self, units: &mut Vec<UnitId>) {
        let (now, mut carried) = (self.now(), Vec::new());
        let mut bodies = self.entities.hecs.view_mut::<(&mut Body, &Faction)>();
        units.retain(|&id| {
            let Some((body, &faction)) = bodies.get_mut(id.entity()) else { return false };
            if body.wake != Some(now) {
                return false;
            }
            let from = body.at;
            let sight = (faction == Faction::Crew).then_some(self.defs.rules.sight);
            body.wake = body.stride_on(&mut self.map, sight).map(|ticks| now + ticks);
            if self.map.has_air(from) != self.map.has_air(body.at) {
                self.stirs.insert(Stir::Rouse(id));
            }
            if !Chunk::holds_both(from, body.at) {
                let by_chunk = &mut self.index.units[faction as usize];
                file_in_list(by_chunk, Chunk::of(from), id, Filing::Remove);
                file_in_list(by_chunk, Chunk::of(body.at), id, Filing::Add);
            }
            if let Some(passenger) = body.passenger {
                carried.push((passenger, body.at));
            }
            if let Some(wake) = body.wake {
                self.index.walkers.add(wake, id);
            }
            body.wake.is_none()
        });
        drop(bodies);
        for (passenger, at) in carried {
            self.place_unit(passenger, at);
        }
    }
}
