//! All that the core and the runner ask of the features above them. `game/registry.rs` fills it in.

use super::{BuildingId, Danger, Goal, GoalKind, Occasion, Parts, Plan, UnitId, Why, Worker, World};
use crate::{
    defs::{BuildingKind, Celsius, Ticks, UnitKind, WorkId},
    sim::map::Pos,
};

pub struct Hooks {
    pub parts: fn() -> Parts,
    pub dangers: &'static [&'static Danger],
    /// A tile has changed. The flag says that it opened or closed, to feet or to air.
    pub tile_changed: fn(&mut World, Pos, bool),
    /// A building has been raised or removed.
    pub building_changed: fn(&mut World, BuildingId, BuildingKind),
    /// A unit is about to be removed.
    pub unit_leaves: fn(&mut World, UnitId),
    /// The kinds of building that a unit's day sends it to now.
    pub workplaces: fn(&World, UnitId) -> &[BuildingKind],
    /// Whether its timetable has any hours for work.
    pub has_work_hours: fn(&World, UnitId) -> bool,
    /// A need that a worker must see to before a job that it has planned.
    pub comes_first: fn(&World, Worker, &Plan) -> Option<Goal>,
    /// How long until the first of its needs would kill it.
    pub time_to_live: fn(&World, UnitId) -> Ticks,
    pub temperature: fn(&World, Pos) -> Celsius,
    /// In percent.
    pub productivity: fn(&World, UnitId, WorkId) -> i32,
    /// A unit has finished a piece of work.
    pub worked: fn(&mut World, UnitId, WorkId, Ticks),
    /// Those who would come for a unit before anyone else, the closest bond first.
    pub dear_ones: fn(&World, UnitId) -> Vec<UnitId>,
    /// Gives the effects that are due.
    pub occur: fn(&mut World, Occasion),
    /// Whether a new unit of a type would find a home from a tile, if it needs one.
    pub has_room_for: fn(&World, UnitKind, Pos) -> bool,
    /// Brings a new unit into the world.
    pub bring_forth: fn(&mut World, UnitKind, Pos) -> UnitId,
    /// The goal that finds a place for a load whose own goal is over.
    pub stow: &'static GoalKind,
}

pub enum Hindrance {
    /// The worker must see to this first.
    First(Goal),
    /// The job must wait.
    Wait(Why),
    /// The same, and nobody at all could go to this tile and come back.
    OutOfRange(Why, Pos),
}

impl Hindrance {
    pub fn why(&self) -> Option<Why> {
        match *self {
            Self::First(_) => None,
            Self::Wait(why) | Self::OutOfRange(why, _) => Some(why),
        }
    }
}
