//! When people take up their habits, and what spare hands find to do.

use smallvec::SmallVec;

use super::activity;
use crate::{
    defs::{ActivityId, ActivityKind, Category},
    sim::{
        core::{Duty, Feature, Goal, UnitId, Urgency, World},
        people::{
            conditions, day,
            mind::{self, Mind},
            vitals,
        },
    },
};

/// Its traits' first, and then everyone's.
pub fn open_to(world: &World, unit: UnitId, kind: ActivityKind) -> SmallVec<[ActivityId; 8]> {
    let (defs, now) = (&world.defs, world.now());
    let Some(mind) = world.get::<Mind>(unit) else { return SmallVec::new() };
    let traits = || mind.traits.iter().map(|&id| &defs[id]);
    let own = traits().flat_map(|it| it.habits.iter().chain(&it.breaks));
    let is_open = |id: &ActivityId| {
        let def = &defs[*id];
        def.kind == kind
            && mind.not_before.get(id).is_none_or(|&when| when <= now)
            && !traits().any(|it| it.shuns.contains(id))
            && conditions::allow(world, &def.only_if, &def.unless, Some(unit))
            && (def.morale_above == 0 || mind::morale(world, unit) >= def.morale_above)
    };
    own.chain(&defs.derived.common).copied().filter(is_open).collect()
}

pub fn rest_from(world: &mut World, unit: UnitId, activity: ActivityId) {
    let again = world.defs[activity].every.map(|every| world.now() + every);
    if let Some((mind, again)) = world.get_mut::<Mind>(unit).zip(again) {
        mind.not_before.insert(activity, again);
    }
}

/// The first of these that chance allows, and that there is a place for.
fn choose(world: &mut World, unit: UnitId, activities: &[ActivityId]) -> Option<Goal> {
    for &id in activities {
        let chance = world.defs[id].chance;
        if chance.is_none_or(|chance| i64::from(world.colony.dice.below(100)) < chance.0)
            && let Some(goal) = activity::find(world, unit, id)
        {
            return Some(goal);
        }
    }
    None
}

pub fn spare_work(world: &mut World, unit: UnitId) -> Option<Goal> {
    if !world.has(Feature::Pastimes) || world.duty(unit) != Duty::Full {
        return None;
    }
    choose(world, unit, &open_to(world, unit, ActivityKind::Spare))
}

/// Nobody indulges a habit with a load in hand, or while a life is at stake.
pub fn indulge(world: &mut World, unit: UnitId) {
    if !world.has(Feature::Pastimes) || !world.colony.vital.is_empty() || !world.is_own_master(unit) {
        return;
    }
    let (hours, is_asleep) = (day::today(world, unit).category, vitals::is_asleep(world, unit));
    let is_free = world.task_of(unit).is_none_or(|task| match task.goal.rank(world).urgency {
        Urgency::Pastime => true,
        Urgency::Job => task.load.is_none() && !task.urgent,
        Urgency::Want | Urgency::Need => is_asleep,
        Urgency::Vital | Urgency::Order | Urgency::Urgent => false,
    });
    if !is_free {
        return;
    }
    let mut habits = open_to(world, unit, ActivityKind::Habit);
    habits.retain(|&mut id| {
        world.defs[id].hours == hours || world.defs[id].hours == Category::Any && hours != Category::Sleep
    });
    if let Some(goal) = choose(world, unit, &habits)
        && let Some(id) = goal.activity()
        && activity::propose(world, unit, goal)
    {
        rest_from(world, unit, id);
    }
}
