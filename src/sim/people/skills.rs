//! Practice, and all that makes one worker faster than another.

use std::collections::BTreeMap;

use super::{exposure, mind, needs::Needs, rates};
use crate::{
    defs::{Defs, Pressure, Ticks, UnitKind, WorkId},
    sim::{
        core::{UnitId, World},
        habitat::quality,
    },
};

const HIGHEST: u32 = 10;
/// So many points of morale make one percent of productivity.
const MORALE_PER_PERCENT: i32 = 3;

/// Ticks of each kind of work done.
#[derive(Clone, Debug, Default)]
pub struct Skills(pub BTreeMap<WorkId, u32>);

impl Skills {
    /// The practice that a type's starting levels stand for.
    pub fn of_a_new(defs: &Defs, kind: UnitKind) -> Self {
        let practice = |level: i64| (level as u32).pow(2) * defs.rules.first_skill_level.0;
        Self(defs[kind].skills.iter().map(|(&work, level)| (work, practice(level.0))).collect())
    }
}

pub fn level(world: &World, unit: UnitId, work: WorkId) -> u32 {
    let practice = world.get::<Skills>(unit).and_then(|skills| skills.0.get(&work).copied()).unwrap_or(0);
    (practice / world.defs.rules.first_skill_level.0).isqrt().min(HIGHEST)
}

pub fn practise(world: &mut World, unit: UnitId, work: WorkId, time: Ticks) {
    if let Some(skills) = world.get_mut::<Skills>(unit) {
        let practice = skills.0.entry(work).or_default();
        *practice = practice.saturating_add(time.0);
    }
}

/// In percent.
pub fn productivity(world: &World, unit: UnitId, work: WorkId) -> i32 {
    let defs = &world.defs;
    let mut percent = 100 + (level(world, unit, work) * defs.rules.skill_bonus) as i32;
    percent += rates::total(world, unit, |effect| effect.productivity + effect.boosts.of(work));
    percent += (mind::morale(world, unit) - defs.rules.base_morale) / MORALE_PER_PERCENT;
    percent += quality::speeds_work_at(world, world.body(unit).at) - exposure::slowed_by(world, unit);
    if let Some(needs) = world.get::<Needs>(unit) {
        percent -= needs.at_least(world, Pressure::Need).map(|need| defs[need].slows as i32).sum::<i32>();
    }
    percent
}
