//! Those who have died or left, as the colony remembers them, and where the dead lie.

use std::collections::VecDeque;

use super::{bonds, life};
use crate::sim::{
    core::{Feature, UnitId, World},
    map::Pos,
};

#[derive(Default)]
pub struct Departed(pub VecDeque<Departure>);

#[derive(Clone)]
pub struct Departure {
    /// That of the unit which it was.
    pub number: u32,
    pub name: String,
    /// "Ada Voss, once a pump tender, has bled to death on day 9."
    pub epitaph: String,
    /// The rest of what became of them.
    pub sequel: String,
    pub remains: Remains,
    /// Those who held them dear.
    pub mourners: Vec<UnitId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remains {
    /// They left alive.
    None,
    /// With whoever has set out to bury them.
    Lying(Pos, Option<UnitId>),
    Carried(UnitId),
    Buried(Pos),
}

/// Beyond so many, the earliest are forgotten.
pub const MOST_REMEMBERED: usize = 200;

/// For someone who is about to be removed. `end` follows their name: "bled to death".
pub fn add(world: &mut World, unit: UnitId, end: &str, has_died: bool) {
    let has_remains = has_died && world.has(Feature::Graves);
    let departure = Departure {
        number: unit.serial().0 as u32,
        name: world.unit(unit).name.to_string(),
        epitaph: format!("{} {end} on day {}.", life::introduction(world, unit), world.colony.clock.day()),
        sequel: life::in_short(world, unit, true).join(" "),
        remains: if has_remains { Remains::Lying(world.body(unit).at, None) } else { Remains::None },
        mourners: bonds::dear_ones(world, unit),
    };
    let all = &mut world.part_mut::<Departed>().0;
    all.push_back(departure);
    all.drain(..all.len().saturating_sub(MOST_REMEMBERED));
}

pub fn all(world: &World) -> impl Iterator<Item = &Departure> {
    world.part::<Departed>().0.iter()
}

/// Each with where it lies.
pub fn unburied(world: &World) -> impl Iterator<Item = (Pos, &Departure)> {
    all(world).filter_map(|it| if let Remains::Lying(at, _) = it.remains { Some((at, it)) } else { None })
}

pub fn buried_at(world: &World, at: Pos) -> Option<&Departure> {
    all(world).find(|it| it.remains == Remains::Buried(at))
}
