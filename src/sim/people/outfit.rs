//! The components that a unit begins with.

use std::collections::BTreeSet;

use super::{
    ailments::{self, Ailing},
    bonds::{self, Bonds},
    day::Timetable,
    gauge::Gauge,
    gear,
    health::Health,
    homes,
    life::{self, Life},
    mind::{self, Mind},
    needs::Needs,
    rates,
    skills::Skills,
};
use crate::{
    defs::{Faction, Text, TraitId, UnitKind},
    sim::{
        core::{Biography, Stir, UnitId, World},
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
        (true, false) => {
            world.attach_all(unit, (Mind::default(), Life::default(), Bonds::default(), Biography::default()))
        }
        (false, true) => {
            bonds::end_all(world, unit);
            _ = (world.detach::<Mind>(unit), world.detach::<Life>(unit), world.detach::<Bonds>(unit));
            _ = (world.detach::<Biography>(unit), world.detach::<Ailing>(unit));
        }
        _ => {}
    }
    let lives_in = homes::of(world, unit).and_then(|bed| Some(world.find(bed.building)?.kind));
    if lives_in.is_some_and(|home| !defs[kind].has_home() || !defs.homes_for(kind).contains(&home)) {
        homes::evict(world, unit);
    }
    fit_work(world, unit);
    gear::refit(world, unit);
    let later = mind::of_traits(world, unit, |it| it.later).rem_euclid(24) as u8;
    if let Some(timetable) = world.get_mut::<Timetable>(unit) {
        timetable.later = later;
    }
    let speed = rates::speed(world, unit, &rates::in_force(world, unit));
    world.set_speed(unit, speed);
    let Some(needs) = world.get_mut::<Needs>(unit) else { return };
    let own = defs.ids().filter(|need| defs[kind].needs.contains(need));
    needs.levels = own.map(|need| (need, needs.gauge(need).unwrap_or(Gauge::steady(100)))).collect();
    fit_breath(world, unit);
}

/// Keeps a unit from the work that its traits, its past or its ailments forbid.
pub fn fit_work(world: &mut World, unit: UnitId) {
    let (defs, mut forbidden) = (&world.defs, BTreeSet::new());
    for &id in world.get::<Mind>(unit).iter().flat_map(|mind| &mind.traits) {
        forbidden.extend(&defs[id].never);
    }
    forbidden.extend(life::past(world, unit).into_iter().flat_map(|past| &past.never));
    forbidden.extend(ailments::of(world, unit).into_iter().flat_map(|it| &defs[it.kind].never));
    // Nobody tends their own wounds while there is another doctor.
    let doctoring = defs.society.doctor_work;
    if ailments::needs_a_doctor(world, unit)
        && world.crew().willing(doctoring) > usize::from(world.does(unit, doctoring))
    {
        forbidden.insert(doctoring);
    }
    world.forbid_work(unit, Vec::from_iter(forbidden));
    world.stir(Stir::Free(unit));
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
    true
}
