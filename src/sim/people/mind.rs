//! Traits, thoughts and morale.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use serde::Serialize;

use super::{needs::Needs, rates, tales::fill_in};
use crate::{
    defs::{ActivityId, Pressure, ThoughtId, TraitDef, TraitId},
    sim::core::{Tick, UnitId, World},
};

#[derive(Clone, Debug, Default)]
pub struct Mind {
    pub traits: Vec<TraitId>,
    /// Sorted by thought, and then by whom it is about.
    pub memories: Vec<Memory>,
    pub miserable_since: Option<Tick>,
    /// Activities that it has done, and when it may do each again.
    pub not_before: BTreeMap<ActivityId, Tick>,
    /// It has been given time off, until then.
    pub off_until: Option<Tick>,
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub thought: ThoughtId,
    /// What stands for `{other}` and for `{cause}` in its words. Either may be empty.
    pub other: String,
    pub cause: String,
    pub fades: Tick,
}

#[derive(Serialize)]
pub struct Thought {
    pub text: String,
    pub morale: i32,
}

impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:+}", self.text, self.morale)
    }
}

pub const MOST_MEMORIES: usize = 24;
/// The same thought is held about no more people than this at once.
const MOST_ALIKE: usize = 3;

/// The sum of a figure over a unit's traits.
pub fn of_traits(world: &World, unit: UnitId, figure: impl Fn(&TraitDef) -> i32) -> i32 {
    world.get::<Mind>(unit).map_or(0, |mind| mind.traits.iter().map(|&id| figure(&world.defs[id])).sum())
}

/// Whether it stands its ground where others flee.
pub fn fights(world: &World, unit: UnitId) -> bool {
    world.type_of(unit).fights || of_traits(world, unit, |it| it.fights.into()) > 0
}

pub fn has_time_off(world: &World, unit: UnitId) -> bool {
    world.get::<Mind>(unit).is_some_and(|mind| mind.off_until.is_some_and(|until| until > world.now()))
}

pub fn remember(world: &mut World, unit: UnitId, thought: Option<ThoughtId>) {
    if let Some(thought) = thought {
        remember_of(world, unit, thought, "", "");
    }
}

/// A thought about another person.
pub fn think_of(world: &mut World, unit: UnitId, thought: Option<ThoughtId>, other: UnitId) {
    if let Some(thought) = thought {
        let name = world.unit(other).name.clone();
        remember_of(world, unit, thought, &name, "");
    }
}

pub fn remember_of(world: &mut World, unit: UnitId, thought: ThoughtId, other: &str, cause: &str) {
    let fades = world.now() + world.defs[thought].lasts;
    let Some(Mind { memories, .. }) = world.get_mut(unit) else { return };
    let new = Memory { thought, other: other.into(), cause: cause.into(), fades };
    match memories.binary_search_by(|old| (old.thought, &*old.other).cmp(&(thought, other))) {
        Ok(index) => memories[index] = new,
        Err(index) => {
            memories.insert(index, new);
            let is_one_too_many = memories.iter().filter(|it| it.thought == thought).count() > MOST_ALIKE;
            let may_go = |&index: &usize| !is_one_too_many || memories[index].thought == thought;
            if (is_one_too_many || memories.len() > MOST_MEMORIES)
                && let Some(faintest) = (0..memories.len()).filter(may_go).min_by_key(|&index| memories[index].fades)
            {
                memories.remove(faintest);
            }
        }
    }
}

pub fn remembers(world: &World, unit: UnitId, thought: ThoughtId) -> bool {
    world
        .get::<Mind>(unit)
        .is_some_and(|mind| mind.memories.iter().any(|it| it.thought == thought && it.fades > world.now()))
}

pub fn forget(world: &mut World, unit: UnitId, thought: ThoughtId) {
    if let Some(mind) = world.get_mut::<Mind>(unit) {
        mind.memories.retain(|memory| memory.thought != thought);
    }
}

/// Calls `count` with the words and the worth of all that it feels, remembers or is weighed on by.
fn each_thought(world: &World, unit: UnitId, mut count: impl FnMut(&str, Option<&Memory>, i32)) {
    let defs = &world.defs;
    let Some(mind) = world.get::<Mind>(unit) else { return };
    let worth = |id: ThoughtId| {
        let more: i32 = mind.traits.iter().map(|&it| defs[it].feels.of(id)).sum();
        defs[id].morale * (100 + more).max(0) / 100
    };
    if let Some(needs) = world.get::<Needs>(unit) {
        for (need, pressure) in needs.pressures(world) {
            let felt = match pressure {
                None | Some(Pressure::Want) => None,
                Some(Pressure::Need) => defs[need].thought,
                Some(Pressure::Urgent) => defs[need].urgent_thought.or(defs[need].thought),
            };
            if let Some(id) = felt {
                count(&defs[id].name, None, worth(id));
            }
        }
    }
    for memory in mind.memories.iter().filter(|memory| memory.fades > world.now()) {
        count(&defs[memory.thought].name, Some(memory), worth(memory.thought));
    }
    for it in rates::in_force(world, unit).iter().filter(|it| it.effect.morale != 0) {
        count(it.name(defs), None, it.effect.morale);
    }
}

/// The weightiest first.
pub fn thoughts(world: &World, unit: UnitId) -> Vec<Thought> {
    let mut thoughts = Vec::new();
    each_thought(world, unit, |words, memory, morale| {
        let (other, cause) = memory.map_or(("", ""), |memory| (&memory.other, &memory.cause));
        let other = if other.is_empty() { "Someone" } else { other };
        thoughts.push(Thought { text: fill_in(words, &[("{other}", other), ("{cause}", cause)]), morale });
    });
    thoughts.retain(|thought| thought.morale != 0);
    thoughts.sort_by_key(|thought| Reverse(thought.morale.abs()));
    thoughts
}

/// From 0 to 100.
pub fn morale(world: &World, unit: UnitId) -> i32 {
    let mut morale = world.defs.rules.base_morale;
    each_thought(world, unit, |_, _, worth| morale += worth);
    morale.clamp(0, 100)
}

/// Forgets what has faded. Returns whether the unit has been miserable for longer than it will bear.
pub fn reflect(world: &mut World, unit: UnitId, morale: i32) -> bool {
    let (now, is_miserable, patience) =
        (world.now(), morale < world.defs.rules.miserable, world.defs.rules.leaves_after);
    let Some(mind) = world.get_mut::<Mind>(unit) else { return false };
    mind.memories.retain(|memory| memory.fades > now);
    mind.off_until = mind.off_until.filter(|&until| until > now);
    mind.miserable_since = if is_miserable { mind.miserable_since.or(Some(now)) } else { None };
    mind.miserable_since.is_some_and(|since| now - since >= patience)
}
