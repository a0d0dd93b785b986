//! The components that a unit begins with.

use super::{
    day::Timetable,
    gauge::Gauge,
    health::Health,
    homes,
    mind::{self, Mind},
    needs::Needs,
    rates,
    skills::Skills,
};
use crate::{
    defs::{Faction, Text, TraitId, UnitKind},
    sim::{
        core::{Stir, UnitId, World},
        habitat::air::Breath,
        map::Pos,
    },
};

/// Adds a unit with all that its faction and its type call for, but for the parts that the features above this one add.
pub fn add_unit(world: &mut World, kind: UnitKind, name: Text, at: Pos) -> UnitId {
    let unit = world.add_bare_unit(kind, name, at);
    world.attach(unit, Health::default());
    if world.faction(unit) == Faction::Crew {
        world.attach_all(unit, (Needs::default(), Skills::of_a_new(&world.defs, kind), Timetable::default()));
        fit_to_type(world, unit);
    }
    unit
}

/// Gives a unit the mind, speed, work and needs that its type and traits call for.
pub fn fit_to_type(world: &mut World, unit: UnitId) {
    let (defs, kind) = (world.defs.clone(), world.unit(unit).kind);
    match (defs[kind].has_mind() && world.faction(unit) == Faction::Crew, world.is::<Mind>(unit)) {
        (true, false) => world.attach(unit, Mind::default()),
        (false, true) => _ = world.detach::<Mind>(unit),
        _ => {}
    }
    let lives_in = homes::of(world, unit).and_then(|bed| Some(world.find(bed.building)?.kind));
    if lives_in.is_some_and(|home| !defs[kind].has_home() || !defs.homes_for(kind).contains(&home)) {
        homes::evict(world, unit);
    }
    let forbidden = world.get::<Mind>(unit).map(|mind| mind::forbidden_by(&defs, &mind.traits));
    world.forbid_work(unit, forbidden.unwrap_or_default());
    let speed = rates::speed(world, unit, &rates::in_force(world, unit));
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

/// It takes the place of any of its group. Returns whether the unit has gained it.
pub fn give_trait(world: &mut World, unit: UnitId, new: TraitId) -> bool {
    let defs = world.defs.clone();
    let Some(mind) = world.get_mut::<Mind>(unit).filter(|mind| !mind.traits.contains(&new)) else { return false };
    mind.traits.retain(|&old| defs[old].group.is_none() || defs[old].group != defs[new].group);
    mind.traits.push(new);
    fit_to_type(world, unit);
    world.stir(Stir::Free(unit));
    true
}
