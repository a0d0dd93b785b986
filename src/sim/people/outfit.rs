//! The components that a unit begins with.

use super::{day::Timetable, gauge::Gauge, health::Health, mind::Mind, needs::Needs, skills::Skills};
use crate::{
    defs::{Faction, Text, UnitKind},
    sim::{
        core::{Body, UnitId, World},
        habitat::air::Breath,
        map::Pos,
    },
};

/// Adds a unit with all that its faction and its type call for, but for the parts that the features above this one add.
pub fn add_unit(world: &mut World, kind: UnitKind, name: Text, at: Pos) -> UnitId {
    let unit = world.add_bare_unit(kind, name, at);
    world.attach(unit, Health::default());
    if world.faction(unit) == Faction::Crew {
        world.attach_all(unit, (Needs::default(), Mind::default(), Skills::default(), Timetable::default()));
        fit_to_type(world, unit);
    }
    unit
}

/// Gives a unit the speed and the needs that its type and traits call for.
pub fn fit_to_type(world: &mut World, unit: UnitId) {
    let (defs, kind) = (world.defs.clone(), world.unit(unit).kind);
    let speed = Body::speed_of(&defs, kind, world.get::<Mind>(unit).as_ref().map_or(&[], |mind| &mind.traits));
    world.set_speed(unit, speed);
    let Some(needs) = world.get_mut::<Needs>(unit) else { return };
    let own = defs.ids().filter(|need| defs[kind].needs.contains(need));
    needs.levels = own.map(|need| (need, needs.gauge(need).unwrap_or(Gauge::steady(100)))).collect();
    fit_breath(world, unit);
}

/// Whoever needs air uses it up.
pub fn fit_breath(world: &mut World, unit: UnitId) {
    if world.get::<Needs>(unit).is_some_and(|needs| needs.gauge(world.defs.rules.breath).is_some()) {
        world.attach(unit, Breath);
    } else {
        world.detach::<Breath>(unit);
    }
}
