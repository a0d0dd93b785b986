//! Gives what an effect promises: at its moment, or again and again.

use super::{pacing, spawn};
use crate::{
    defs::{Cause, Effect, Faction, Who},
    sim::{
        core::{BuildingTag, Occasion, Tone, Unit, UnitId, World},
        map::{Distance, Pos},
        people::{
            ailments, conditions, health,
            mind::{self, Mind},
            needs, outfit, rates,
        },
    },
};

/// Each effect of the cause that is written for this moment.
pub fn occur(world: &mut World, occasion: Occasion) {
    for (index, effect) in world.defs.clone().effects(occasion.cause).iter().enumerate() {
        if effect.on == occasion.moment && effect.every.is_none() && !effect.is_standing() {
            give(world, occasion, index);
        }
    }
}

/// Gives the repeating effects that are due.
pub fn keep_time(world: &mut World) {
    if world.defs.derived.repeating.is_empty() {
        return;
    }
    let defs = world.defs.clone();
    for &(cause, index) in &defs.derived.repeating {
        let effect = &defs.effects(cause)[index];
        if effect.every.is_some_and(|every| world.now().is_every(every)) {
            // What goes to the crew at large goes once, or a thousand bearers would each give it to a thousand.
            let is_for_a_bearer = effect.who.is_none() && matches!(cause, Cause::Trait(_) | Cause::Unit(_));
            let is_for_all = effect.is_about_units() && effect.within.is_none() && !is_for_a_bearer;
            for (unit, at) in bearers(world, cause).into_iter().take(if is_for_all { 1 } else { usize::MAX }) {
                give(world, Occasion { cause, moment: None, unit, at }, index);
            }
        }
    }
}

/// Wherever a cause is at work: in a unit, in a building, or in the colony as a whole.
fn bearers(world: &World, cause: Cause) -> Vec<(Option<UnitId>, Pos)> {
    let units = match cause {
        Cause::Trait(id) => {
            let has_it = |&unit: &UnitId| world.get::<Mind>(unit).is_some_and(|mind| mind.traits.contains(&id));
            world.crew().roster.iter().copied().filter(has_it).collect()
        }
        Cause::Unit(kind) => world.those(|unit: &Unit| unit.kind == kind),
        Cause::Building(kind) => {
            let built = world.buildings().sorted(BuildingTag::Built(kind)).into_iter();
            return built.filter(|&id| world.building(id).is_working()).map(|id| (None, world.entrance(id))).collect();
        }
        _ if rates::is_under_way(world, cause) => return vec![(None, world.colony.home)],
        _ => Vec::new(),
    };
    units.into_iter().map(|unit| (Some(unit), world.body(unit).at)).collect()
}

fn give(world: &mut World, occasion: Occasion, index: usize) {
    let defs = world.defs.clone();
    let effect = &defs.effects(occasion.cause)[index];
    if effect.chance.is_some_and(|chance| i64::from(world.colony.dice.below(100)) >= chance.0) {
        return;
    }
    let Some(units) = receivers(world, occasion, effect) else { return };
    if let Some(line) = &effect.say {
        let name = units.first().map(|&unit| world.unit(unit).name.to_string()).unwrap_or_default();
        world.note(Tone::Notable, world.in_our_name(line).replace("{name}", &name), Some(occasion.at));
    }
    for unit in units {
        give_to_unit(world, unit, effect, occasion.cause);
        if let Some(lasts) = effect.lasts {
            rates::give(world, unit, (occasion.cause, index), lasts);
        }
    }
    if let Some(event) = effect.event {
        pacing::start_later(world, event, effect.after.unwrap_or_default());
    }
    let has_things = !effect.goods.is_empty() || !effect.units.is_empty();
    if let Some(at) = has_things.then(|| world.map.nearest_open(occasion.at)).flatten() {
        world.strew(&effect.goods, at);
        for (kind, count) in effect.units.iter() {
            spawn::add_some(world, kind, count, at);
        }
    }
}

/// `None` if the effect is not given at all. One that is for the colony alone is given to nobody.
fn receivers(world: &mut World, occasion: Occasion, effect: &Effect) -> Option<Vec<UnitId>> {
    let fits = |unit| conditions::allow(world, &effect.only_if, &effect.unless, unit);
    if !effect.is_about_units() {
        return fits(None).then(Vec::new);
    }
    let mut units = match (effect.within, effect.who, occasion.unit) {
        (Some(steps), ..) => in_sight(world, occasion.at, steps.0 as u32),
        (None, None, Some(unit)) => vec![unit],
        (None, ..) => world.crew().roster.clone(),
    };
    units.retain(|&unit| fits(Some(unit)));
    if effect.who == Some(Who::One) {
        units = Vec::from_iter(world.colony.dice.pick(&units).copied());
    }
    (!units.is_empty()).then_some(units)
}

fn in_sight(world: &World, from: Pos, steps: u32) -> Vec<UnitId> {
    let near = world.members_in(Faction::Crew, world.around(from, steps));
    let seen = near.filter(|&(at, _)| world.map.can_hit(from, at, Distance::steps(steps)));
    let mut units: Vec<_> = seen.map(|(_, unit)| unit).collect();
    units.sort_unstable();
    units
}

fn give_to_unit(world: &mut World, unit: UnitId, effect: &Effect, cause: Cause) {
    let defs = world.defs.clone();
    if let Some(new) = effect.new_trait
        && outfit::give_trait(world, unit, new)
    {
        world.record_of(unit, Tone::Notable, &format!("has a new trait: {}", defs[new].name));
    }
    mind::remember(world, unit, effect.thought);
    if let Some(ailment) = effect.ailment {
        ailments::strike(world, unit, ailment, None);
    }
    for (&need, points) in &effect.needs {
        let change = if points.0 < 0 { needs::deplete } else { needs::satisfy };
        change(world, unit, need, points.0.unsigned_abs() as u32);
    }
    if effect.health != 0 {
        let change = if effect.health < 0 { health::lose } else { health::restore };
        change(world, unit, effect.health.unsigned_abs());
    }
    if effect.health < 0 && world.faction(unit) == Faction::Crew {
        let name = effect.name.as_deref().unwrap_or(defs.name_of(cause));
        let (news, at) = (format!("{name}: {} is hurt.", world.unit(unit).name), world.body(unit).at);
        world.note(Tone::Trouble, news, Some(at));
    }
    // Its alarm spreads a crowd's thinking over some minutes.
    world.set_alarm(unit, world.now());
}
