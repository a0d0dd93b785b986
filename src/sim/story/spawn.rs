//! Brings a unit into the world, with every component that its type calls for.

use crate::{
    defs::{Faction, Text, UnitKind},
    sim::{
        combat::{raiders, threats::EARSHOT},
        core::{UnitId, World},
        creatures::roam::Roams,
        map::Pos,
        people::{arrivals, homes, names::NameList, outfit},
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

/// So many of a type, on the tiles around one, each with the name and the traits of a newcomer.
pub fn add_some(world: &mut World, kind: UnitKind, count: u32, at: Pos) {
    let mut names = (world.defs[kind].faction() == Faction::Crew).then(|| NameList::new(world));
    for tile in world.map.outward(at).take(count as usize).collect::<Vec<_>>() {
        match &mut names {
            _ if world.is_full() => break,
            Some(names) => arrivals::recruit(world, names, kind, tile),
            None => add_unit(world, kind, world.defs[kind].name.clone(), tile),
        };
    }
    if world.defs[kind].faction() == Faction::Raiders {
        for (_, colonist) in world.members_in(Faction::Crew, world.around(at, EARSHOT)).collect::<Vec<_>>() {
            world.set_alarm(colonist, world.now());
        }
    }
}

/// One that the crew has made. It takes its home at once, so that no other is made for the same one.
pub fn bring_forth(world: &mut World, kind: UnitKind, at: Pos) -> UnitId {
    let mut names = NameList::new(world);
    let unit = arrivals::recruit(world, &mut names, kind, at);
    homes::move_in(world, unit);
    unit
}
