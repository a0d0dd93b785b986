//! Traits, thoughts and morale.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{needs::Needs, rates};
use crate::{
    defs::{Defs, Pressure, ThoughtId, TraitId, WorkId},
    sim::core::{Tick, UnitId, World},
};

#[derive(Clone, Debug, Default)]
pub struct Mind {
    pub traits: Vec<TraitId>,
    /// Thoughts, and when each fades.
    pub memories: BTreeMap<ThoughtId, Tick>,
    pub miserable_since: Option<Tick>,
}

/// The kinds of work that these traits forbid.
pub fn forbidden_by(defs: &Defs, traits: &[TraitId]) -> Vec<WorkId> {
    traits.iter().flat_map(|&id| &defs[id].never).copied().collect()
}

pub fn remember(world: &mut World, unit: UnitId, thought: Option<ThoughtId>) {
    let Some(thought) = thought else { return };
    let fades = world.now() + world.defs[thought].lasts;
    if let Some(mind) = world.get_mut::<Mind>(unit) {
        mind.memories.insert(thought, fades);
    }
}

/// Each thought's name and worth: what it feels, what it remembers, and what else weighs on it.
pub fn thoughts(world: &World, unit: UnitId) -> SmallVec<[(&str, i32); 8]> {
    let (defs, mut thoughts) = (&world.defs, SmallVec::new());
    let Some(mind) = world.get::<Mind>(unit) else { return thoughts };
    let named = |id: ThoughtId| (&*defs[id].name, defs[id].morale);
    if let Some(needs) = world.get::<Needs>(unit) {
        for (need, pressure) in needs.pressures(world) {
            let felt = match pressure {
                None | Some(Pressure::Want) => None,
                Some(Pressure::Need) => defs[need].thought,
                Some(Pressure::Urgent) => defs[need].urgent_thought.or(defs[need].thought),
            };
            thoughts.extend(felt.map(named));
        }
    }
    for (&memory, &fades) in &mind.memories {
        if fades > world.now() {
            thoughts.push(named(memory));
        }
    }
    for it in rates::in_force(world, unit).iter().filter(|it| it.effect.morale != 0) {
        thoughts.push((it.name(defs), it.effect.morale));
    }
    thoughts
}

/// From 0 to 100.
pub fn morale(world: &World, unit: UnitId) -> i32 {
    let thoughts: i32 = thoughts(world, unit).iter().map(|thought| thought.1).sum();
    (world.defs.rules.base_morale + thoughts).clamp(0, 100)
}

/// Forgets what has faded. Returns whether the unit has been miserable for longer than it will bear.
pub fn reflect(world: &mut World, unit: UnitId, morale: i32) -> bool {
    let (now, is_miserable, patience) =
        (world.now(), morale < world.defs.rules.miserable, world.defs.rules.leaves_after);
    let Some(mind) = world.get_mut::<Mind>(unit) else { return false };
    mind.memories.retain(|_, fades| *fades > now);
    mind.miserable_since = if is_miserable { mind.miserable_since.or(Some(now)) } else { None };
    mind.miserable_since.is_some_and(|since| now - since >= patience)
}
