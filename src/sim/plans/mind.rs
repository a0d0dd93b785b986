//! Thoughts, morale, skill, and what they do to productivity.

use super::air;
use crate::{
    defs::{NeedId, Pressure, WorkId},
    sim::world::{Deed, Feature, Life, UnitId, World},
};

const HIGHEST_SKILL: u32 = 10;
/// Nothing slows work below this, in percent, so that every colony has a way back.
const LEAST_PRODUCTIVITY: i32 = 20;

/// Whether a need is part of this colony's game.
pub fn is_felt(world: &World, need: NeedId) -> bool {
    if need == world.defs.rules.breath { air::is_needed(world) } else { world.has(Feature::Needs) }
}

/// A need's thresholds. Air turns urgent while the mask still covers the walk home.
pub fn thresholds(world: &World, life: &Life, need: NeedId) -> [(Pressure, u32); 3] {
    let least = if need == world.defs.rules.breath && life.way_home > 0 { life.way_home + air::RESERVE } else { 0 };
    world.defs[need].thresholds().map(|(pressure, level)| (pressure, level.max(least)))
}

pub fn pressure(world: &World, life: &Life, need: NeedId) -> Option<Pressure> {
    let level = life.level(need, world.now());
    let pressing = thresholds(world, life, need).into_iter().find(|&(_, below)| level < below);
    pressing.filter(|_| is_felt(world, need)).map(|(pressure, _)| pressure)
}

/// Each thought's name and worth.
pub fn thoughts<'a>(world: &'a World, life: &Life) -> impl Iterator<Item = (&'a str, i32)> {
    let defs = &world.defs;
    let remembered = life.memories.iter().filter(|memory| *memory.1 > world.now()).map(|memory| *memory.0);
    let felt = life.needs.keys().filter_map(|&need| match pressure(world, life, need)? {
        Pressure::Want => None,
        Pressure::Need => defs[need].thought,
        Pressure::Urgent => defs[need].urgent_thought.or(defs[need].thought),
    });
    let temper = life.traits.iter().map(|&id| (&*defs[id].name, defs[id].morale)).filter(|thought| thought.1 != 0);
    felt.chain(remembered).map(|id| (&*defs[id].name, defs[id].morale)).chain(temper)
}

/// From 0 to 100.
pub fn morale(world: &World, id: UnitId) -> i32 {
    let thoughts: i32 = thoughts(world, &world.life(id)).map(|thought| thought.1).sum();
    (world.defs.rules.base_morale + thoughts).clamp(0, 100)
}

pub fn skill(world: &World, life: &Life, work: WorkId) -> u32 {
    let practice = life.practice.get(&work).copied().unwrap_or(0);
    (practice / world.defs.rules.first_skill_level.0).isqrt().min(HIGHEST_SKILL)
}

/// In percent.
pub fn productivity(world: &World, id: UnitId, work: Option<WorkId>, deed: Deed) -> u32 {
    let (defs, life) = (&world.defs, world.life(id));
    let Some(work) = work else { return 100 };
    let skill = (skill(world, &life, work) * defs.rules.skill_bonus) as i32;
    let skill = skill + world.discoveries().map(|project| project.boosts.of(work) as i32).sum::<i32>();
    let traits: i32 = life.traits.iter().map(|&id| defs[id].productivity).sum();
    let pressing = life.needs.keys().filter(|&&need| pressure(world, &life, need) >= Some(Pressure::Need));
    let slowed: u32 = pressing.map(|&need| defs[need].slows).sum();
    let spirit = (morale(world, id) - defs.rules.base_morale) / 3;
    let soundness = match deed {
        Deed::Produce(building) => 100 - world.building(building).damage.percent() as i32 / 2,
        _ => 100,
    };
    ((100 + skill + traits + spirit - slowed as i32) * soundness / 100).max(LEAST_PRODUCTIVITY) as u32
}
