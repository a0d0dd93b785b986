//! Whether the `if` and the `unless` of an effect or an event let it through.

use super::{
    bonds, company, gear, health,
    mind::{self, Mind},
    needs, skills,
};
use crate::{
    defs::{Condition, EventDef, TimeOfDay},
    sim::{
        core::{BuildingTag, Tick, UnitId, World},
        economy::research::Research,
        habitat::sun,
    },
};

/// Without a unit, a condition about one does not hold.
pub fn allow(world: &World, only_if: &Option<Condition>, unless: &Option<Condition>, unit: Option<UnitId>) -> bool {
    let holds = |condition| holds(world, condition, unit);
    only_if.as_ref().is_none_or(holds) && !unless.as_ref().is_some_and(holds)
}

pub fn holds(world: &World, condition: &Condition, unit: Option<UnitId>) -> bool {
    let fits_the_unit = || unit.is_some_and(|unit| holds_for_unit(world, condition, unit));
    holds_for_colony(world, condition) && (!condition.is_about_a_unit() || fits_the_unit())
}

/// A condition about a unit is asked of each of the crew, until one passes.
pub fn allow_event(world: &World, event: &EventDef) -> bool {
    let passes = |unit| allow(world, &event.only_if, &event.unless, unit);
    if event.only_if.iter().chain(&event.unless).any(Condition::is_about_a_unit) {
        world.crew().roster.iter().any(|&unit| passes(Some(unit)))
    } else {
        passes(None)
    }
}

fn holds_for_colony(world: &World, condition: &Condition) -> bool {
    let time = world.colony.clock.time();
    let is_between = |[from, until]: [TimeOfDay; 2]| {
        if from < until { (from..until).contains(&time) } else { !(until..from).contains(&time) }
    };
    condition.daylight.is_none_or(|is_day| is_day == sun::is_up(world))
        && condition.between.is_none_or(is_between)
        && condition.age.is_none_or(|age| world.now() >= Tick(0) + age)
        && condition.season.is_none_or(|wanted| world.colony.season.is_some_and(|(season, _)| season == wanted))
        && condition.during.is_none_or(|event| world.colony.weather.contains_key(&event))
        && condition.researched.is_none_or(|project| world.part::<Research>().done.contains(&project))
        && condition.goods.iter().all(|(item, least)| world.tally(item).at_hand() >= least.into())
        && condition
            .built
            .iter()
            .all(|(kind, least)| world.buildings().count(BuildingTag::Built(kind)) >= least as usize)
        && condition.crew.iter().all(|(kind, least)| world.crew().count(kind) >= least as usize)
}

fn holds_for_unit(world: &World, condition: &Condition, unit: UnitId) -> bool {
    let has_trait = |wanted| world.get::<Mind>(unit).is_some_and(|mind| mind.traits.contains(&wanted));
    let best_skill = || skills::by_practice(world, unit).first().map_or(0, |&work| skills::level(world, unit, work));
    condition.unit.is_none_or(|kind| kind == world.unit(unit).kind)
        && condition
            .bedroom
            .is_none_or(|least| company::bedroom(world, unit).is_some_and(|quality| i64::from(quality) >= least.0))
        && condition.wears.is_none_or(|wanted| gear::worn(world, unit).any(|item| item == wanted))
        && condition.bond.is_none_or(|kind| bonds::those(world, unit, kind).next().is_some())
        && condition.skill.is_none_or(|least| i64::from(best_skill()) >= least.0)
        && condition.fights.is_none_or(|fights| fights == mind::fights(world, unit))
        && condition.has_trait.is_none_or(has_trait)
        && condition.below.iter().all(|(&need, limit)| i64::from(needs::level(world, unit, need)) < limit.0)
        && condition.health_below.is_none_or(|limit| i64::from(health::level(world, unit)) < limit.0)
        && condition.indoors.is_none_or(|is_in| is_in == world.map.room_size(world.body(unit).at).is_some())
}
