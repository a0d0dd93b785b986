//! Practice, and all that makes one worker faster than another.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    company, exposure,
    life::{self, Life},
    mind,
    needs::Needs,
    rates,
    tales::{self, Cast},
};
use crate::{
    defs::{Defs, Pressure, Ticks, UnitKind, WorkId},
    sim::{
        core::{Tone, UnitId, World},
        habitat::quality,
    },
};

const HIGHEST: u32 = 10;
/// Reaching this level is worth a line in the chronicle.
const MASTERY: u32 = 6;
/// So many points of morale make one percent of productivity.
const MORALE_PER_PERCENT: i32 = 3;

/// Ticks of each kind of work done.
#[derive(Clone, Debug, Default)]
pub struct Skills(pub BTreeMap<WorkId, u32>);

impl Skills {
    /// The practice that a type's starting levels stand for.
    pub fn of_a_new(defs: &Defs, kind: UnitKind) -> Self {
        Self(defs[kind].skills.iter().map(|(&work, level)| (work, practice_for(defs, level.0 as u32))).collect())
    }
}

pub fn level(world: &World, unit: UnitId, work: WorkId) -> u32 {
    let practice = world.get::<Skills>(unit).and_then(|skills| skills.0.get(&work).copied()).unwrap_or(0);
    (practice / world.defs.rules.first_skill_level.0).isqrt().min(HIGHEST)
}

/// The kinds of work that it has done, the most practised first.
pub fn by_practice(world: &World, unit: UnitId) -> Vec<WorkId> {
    let mut all = world.get::<Skills>(unit).map(|skills| Vec::from_iter(skills.0.clone())).unwrap_or_default();
    all.sort_by_key(|&(_, practice)| Reverse(practice));
    all.into_iter().map(|(work, _)| work).collect()
}

pub fn raise_to(world: &mut World, unit: UnitId, work: WorkId, level: u32) {
    let least = practice_for(&world.defs, level);
    if let Some(skills) = world.get_mut::<Skills>(unit) {
        let practice = skills.0.entry(work).or_default();
        *practice = least.max(*practice);
    }
}

fn practice_for(defs: &Defs, level: u32) -> u32 {
    level.pow(2) * defs.rules.first_skill_level.0
}

/// A passion is learnt twice as fast.
pub fn practise(world: &mut World, unit: UnitId, work: WorkId, time: Ticks) {
    let (time, mastery) =
        (time.0 << u32::from(life::passion(world, unit) == Some(work)), practice_for(&world.defs, MASTERY));
    let Some(skills) = world.get_mut::<Skills>(unit) else { return };
    let practice = skills.0.entry(work).or_default();
    let before = std::mem::replace(practice, practice.saturating_add(time));
    if before < mastery && *practice >= mastery && life::past(world, unit).is_some() {
        let defs = world.defs.clone();
        tales::tell(world, &defs.society.tales.mastered, Cast::of(unit, &defs[work].name), Tone::Notable);
    }
}

/// A piece of real work is done.
pub fn worked(world: &mut World, unit: UnitId, work: WorkId, time: Ticks) {
    practise(world, unit, work, time);
    company::worked(world, unit);
    if life::passion(world, unit) == Some(work) {
        let (defs, now) = (world.defs.clone(), world.now());
        mind::remember_of(world, unit, defs.society.thoughts.passion, "", &defs[work].name);
        mind::forget(world, unit, defs.society.thoughts.misses_passion);
        if let Some(life) = world.get_mut::<Life>(unit) {
            life.last_passion = now;
        }
    }
}

/// In percent.
pub fn productivity(world: &World, unit: UnitId, work: WorkId) -> i32 {
    let defs = &world.defs;
    let mut percent = 100 + (level(world, unit, work) * defs.rules.skill_bonus) as i32;
    percent += rates::total(world, unit, |effect| effect.productivity + effect.boosts.of(work));
    percent += (mind::morale(world, unit) - defs.rules.base_morale) / MORALE_PER_PERCENT;
    percent += quality::speeds_work_at(world, world.body(unit).at) - exposure::slowed_by(world, unit);
    percent -= company::friction(world, unit);
    if let Some(needs) = world.get::<Needs>(unit) {
        percent -= needs.at_least(world, Pressure::Need).map(|need| defs[need].slows as i32).sum::<i32>();
    }
    percent
}
