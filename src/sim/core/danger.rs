//! What a danger to life must say about itself, to be given the crew's common sense.

use std::cmp::Reverse;

use super::{BuildingId, Goal, Hindrance, Nerve, Stack, Tick, UnitId, Why, WhyKind, Worker, World};
use crate::{
    defs::{BuildingKind, Ticks},
    sim::map::{Area, Distance, Pos, Route},
};

/// One `static` of these, and a line in `game/registry.rs`. It fills in what applies, and takes the rest from `NONE`.
pub struct Danger {
    /// Whether it has any hazards just now. While no danger has, they cost nothing.
    pub is_about: fn(&World) -> bool,
    /// Adds the ground that it makes deadly in an area. People run from it, and take no job and no route on it.
    pub hazards: fn(&World, Area, Horizon, &mut Vec<Hazard>),
    /// Whether a walk would be more than the walker can bear.
    pub hinders: fn(&World, &Trip) -> Option<Hindrance>,
    /// Whether a piece of work would bring it on. That work waits, and its preview says so.
    pub forbids: fn(&World, Upheaval) -> Option<Why>,
    /// Adds the lives that it threatens. They head the alerts, and what they want is vital work.
    pub perils: fn(&World, &mut Vec<Peril>),
    /// The peril of which a colonist is dying at this moment, if it is this danger's.
    pub killed: fn(&World, UnitId) -> Option<Peril>,
    /// The reasons to wait that it gives, so that a save can name them.
    pub reasons: &'static [&'static WhyKind],
}

impl Danger {
    pub const NONE: Self = Self {
        is_about: |_| false,
        hazards: |_, _, _, _| {},
        hinders: |_, _| None,
        forbids: |_, _| None,
        perils: |_, _| {},
        killed: |_, _| None,
        reasons: &[],
    };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Horizon {
    /// Where the harm is, to run from.
    Now,
    /// Also where it is heading, to plan around.
    Soon,
}

#[derive(Clone, Copy)]
pub struct Hazard {
    pub at: Pos,
    /// How many steps people keep from it.
    pub reach: u32,
    pub cover: Cover,
    /// The reason of a job that waits for it to pass.
    pub why: Why,
}

/// Which of the tiles within its reach a hazard makes deadly.
#[derive(Clone, Copy, PartialEq)]
pub enum Cover {
    InSight,
    /// Walls are no shelter from it.
    All,
    Room,
}

impl Hazard {
    pub fn covers(self, world: &World, at: Pos) -> bool {
        let is_near = || world.around(self.at, self.reach).contains(at);
        match self.cover {
            Cover::InSight => world.map.can_hit(self.at, at, Distance::steps(self.reach)),
            Cover::All => is_near(),
            Cover::Room => is_near() && world.map.room_part(at) == world.map.room_part(self.at),
        }
    }
}

/// A walk that someone is about to set out on.
pub struct Trip<'a> {
    pub worker: Worker,
    pub nerve: Nerve,
    pub to: Pos,
    /// Until the route is known, the least that it could take.
    pub takes: Ticks,
    pub route: Option<&'a Route>,
}

/// What a piece of work would change.
#[derive(Clone, Copy)]
pub enum Upheaval<'a> {
    /// These tiles would be cut off from the rest.
    ShutOff(&'a [Pos]),
    /// This rock, wall or door would be gone.
    Open(Pos),
    Remove(BuildingId),
}

/// Lives at stake.
pub struct Peril {
    /// The same from its first sign to its end, so that a death can be traced to its first warning.
    /// A danger with several causes adds each after a slash.
    pub key: String,
    pub gravity: Gravity,
    /// When the first will die, if nothing is done.
    pub due: Tick,
    pub at: Pos,
    /// Short enough for the sidebar: "No air".
    pub headline: String,
    /// In whole sentences.
    pub cause: String,
    /// "a door at 23,11".
    pub cure: String,
    /// What would help, first things first.
    pub wants: Vec<Want>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    /// There is time to see to it in the usual way.
    Forecast,
    /// What it wants is vital work.
    Pressing,
    /// That too, and someone is dying.
    Dire,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    /// This job, by this time.
    Job(Goal, Tick),
    Goods(Stack),
    Repair(BuildingId),
    Site(BuildingId),
    /// Walls and a door around this tile. The crew finishes what is planned, and only a player plans more.
    Enclosure(Pos),
    // These are for a player alone.
    Building(BuildingKind),
    SmallerRoom(Pos),
    /// A target to keep.
    Stock(Stack),
    /// Letting the air out of the room around this tile.
    Vent(Pos),
    Power,
}

impl World {
    /// The worst first.
    pub fn perils(&self) -> Vec<Peril> {
        let mut perils = Vec::new();
        for danger in self.hooks.dangers {
            (danger.perils)(self, &mut perils);
        }
        perils.sort_by_key(|peril| (Reverse(peril.gravity), peril.due));
        perils
    }

    pub fn has_hazards(&self) -> bool {
        self.hooks.dangers.iter().any(|danger| (danger.is_about)(self))
    }

    /// Those that may cover any tile of an area.
    pub fn hazards(&self, area: Area, horizon: Horizon) -> Vec<Hazard> {
        let mut hazards = Vec::new();
        for danger in self.hooks.dangers.iter().filter(|danger| (danger.is_about)(self)) {
            (danger.hazards)(self, area, horizon, &mut hazards);
        }
        hazards
    }

    pub fn hazard_at(&self, at: Pos, horizon: Horizon) -> Option<Hazard> {
        self.hazards(at.into(), horizon).into_iter().find(|hazard| hazard.covers(self, at))
    }

    /// Why a piece of work must wait, if it would cost lives.
    pub fn objection(&self, upheaval: Upheaval) -> Option<Why> {
        self.hooks.dangers.iter().find_map(|danger| (danger.forbids)(self, upheaval))
    }

    /// Whether a life depends on this job.
    pub fn is_vital(&self, goal: Goal) -> bool {
        self.colony.vital.contains_key(&goal)
    }
}
