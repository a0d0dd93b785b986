//! The effects that change a unit's speed, productivity, drains, morale or armour just now.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{ailments::Ailing, conditions, gear, mind::Mind};
use crate::{
    defs::{BuildingKind, Cause, Defs, Effect, Faction, Ticks},
    sim::{
        core::{Body, Tick, UnitId, World},
        economy::research::Research,
    },
};

/// The component of a unit that has been given rates for a time: each effect, by its cause and its place there, and when it ends.
#[derive(Default)]
pub struct Lingering(pub BTreeMap<(Cause, usize), Tick>);

pub struct InForce<'a> {
    pub cause: Cause,
    pub effect: &'a Effect,
    pub until: Option<Tick>,
}

impl<'a> InForce<'a> {
    pub fn name(&self, defs: &'a Defs) -> &'a str {
        self.effect.name.as_deref().unwrap_or(defs.name_of(self.cause))
    }
}

pub fn in_force(world: &World, unit: UnitId) -> SmallVec<[InForce<'_>; 4]> {
    let (defs, mut found) = (&world.defs, SmallVec::new());
    let mut consider = |cause, effects| {
        for effect in standing(world, unit, effects) {
            found.push(InForce { cause, effect, until: None });
        }
    };
    let kind = world.unit(unit).kind;
    consider(Cause::Unit(kind), &defs[kind].effects);
    for &id in world.get::<Mind>(unit).iter().flat_map(|mind| &mind.traits) {
        consider(Cause::Trait(id), &defs[id].effects);
    }
    for it in world.get::<Ailing>(unit).iter().flat_map(|ailing| &ailing.0).filter(|it| !it.is_over) {
        consider(Cause::Ailment(it.kind), &defs[it.kind].effects);
    }
    for item in gear::worn(world, unit) {
        consider(Cause::Item(item), &defs[item].effects);
    }
    for &(cause, index) in &defs.derived.shared {
        if is_under_way(world, cause) && world.faction(unit) == Faction::Crew {
            consider(cause, &defs.effects(cause)[index..=index]);
        }
    }
    if let Some(kind) = building_in_use(world, unit) {
        consider(Cause::Building(kind), &defs[kind].effects);
    }
    for (&(cause, index), &until) in world.get::<Lingering>(unit).iter().flat_map(|lingering| &lingering.0) {
        let effect = defs.effects(cause).get(index).filter(|_| until > world.now());
        found.extend(effect.map(|effect| InForce { cause, effect, until: Some(until) }));
    }
    found
}

pub fn total(world: &World, unit: UnitId, rate: impl Fn(&Effect) -> i32) -> i32 {
    in_force(world, unit).iter().map(|it| rate(it.effect)).sum()
}

fn standing<'a>(world: &'a World, unit: UnitId, effects: &'a [Effect]) -> impl Iterator<Item = &'a Effect> {
    effects.iter().filter(move |it| it.is_standing() && conditions::allow(world, &it.only_if, &it.unless, Some(unit)))
}

/// Whether it is an event that lasts still, or a project that is finished.
pub fn is_under_way(world: &World, cause: Cause) -> bool {
    match cause {
        Cause::Event(event) => world.colony.weather.contains_key(&event),
        Cause::Project(project) => world.part::<Research>().done.contains(&project),
        Cause::Item(_) | Cause::Recipe(_) | Cause::Building(_) | Cause::Trait(_) | Cause::Unit(_) => false,
        Cause::Ailment(_) | Cause::Activity(_) => false,
    }
}

/// The one in which it has a place, and stands.
fn building_in_use(world: &World, unit: UnitId) -> Option<BuildingKind> {
    if !world.defs.derived.buildings_have_rates {
        return None;
    }
    let building = world.find(world.task_of(unit)?.plan.place?.building)?;
    (building.area.contains(world.body(unit).at) && building.is_working()).then_some(building.kind)
}

/// The same effect again starts its time afresh, and is no stronger.
pub fn give(world: &mut World, unit: UnitId, effect: (Cause, usize), lasts: Ticks) {
    let mut lingering = world.detach::<Lingering>(unit).unwrap_or_default();
    lingering.0.insert(effect, world.now() + lasts);
    world.attach(unit, lingering);
}

/// Forgets what has worn off. Returns when the next does.
pub fn wear_off(world: &mut World, unit: UnitId) -> Option<Tick> {
    let now = world.now();
    let lingering = world.get_mut::<Lingering>(unit)?;
    lingering.0.retain(|_, until| *until > now);
    let next = lingering.0.values().min().copied();
    if next.is_none() {
        world.detach::<Lingering>(unit);
    }
    next
}

pub fn speed(world: &World, unit: UnitId, effects: &[InForce]) -> u32 {
    Body::speed_of(&world.defs, world.unit(unit).kind, effects.iter().map(|it| it.effect.speed).sum())
}
