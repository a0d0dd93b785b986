//! Brings a unit into the world, with every component that its type calls for.

use crate::{
    defs::{Faction, Text, UnitKind},
    sim::{
        combat::raiders,
        core::{UnitId, World},
        creatures::roam::Roams,
        map::Pos,
        people::outfit,
    },
};

pub fn add_unit(world: &mut World, kind: UnitKind, name: Text, at: Pos) -> UnitId {
    let unit = outfit::add_unit(world, kind, name, at);
    match world.faction(unit) {
        Faction::Crew => {}
        Faction::Raiders => raiders::send(world, unit),
        Faction::Wild => world.attach(unit, Roams),
    }
    unit
}
