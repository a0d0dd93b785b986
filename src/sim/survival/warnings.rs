//! Tells the player of each peril as it begins and as it worsens, and remembers when that first was.

use std::collections::BTreeMap;

use crate::{
    defs::Ticks,
    sim::core::{Gravity, Peril, Tick, Tone, World},
};

/// By the peril's key.
#[derive(Default)]
pub struct Warned(pub BTreeMap<String, Warning>);

#[derive(Clone)]
pub struct Warning {
    pub first: Tick,
    /// As it was then.
    pub headline: String,
    /// As they last stood.
    pub cause: String,
    pub cure: String,
    /// The worst that has been told of.
    pub gravity: Gravity,
    pub last_seen: Tick,
}

/// A peril that comes back within this time is the same one.
const MEMORY: Ticks = Ticks(12 * Ticks::HOUR.0);

pub fn keep_up(world: &mut World) {
    let now = world.now();
    world.part_mut::<Warned>().0.retain(|_, warning| now - warning.last_seen < MEMORY);
    for peril in world.perils() {
        let warned = &mut world.part_mut::<Warned>().0;
        let is_news = warned.get(&peril.key).is_none_or(|warning| warning.gravity < peril.gravity);
        let first = Warning {
            first: now,
            headline: peril.headline.clone(),
            cause: String::new(),
            cure: String::new(),
            gravity: peril.gravity,
            last_seen: now,
        };
        let warning = warned.entry(peril.key.clone()).or_insert(first);
        (warning.gravity, warning.last_seen) = (warning.gravity.max(peril.gravity), now);
        (warning.cause, warning.cure) = (peril.cause.clone(), peril.cure.clone());
        if is_news {
            tell_of(world, &peril);
        }
    }
}

/// A dire peril pauses the game, unless what brought it on has just done so.
fn tell_of(world: &mut World, peril: &Peril) {
    let lately = world.colony.log.iter().rev().take_while(|entry| world.now() - entry.tick < Ticks::HOUR);
    let mut dangers = lately.filter(|entry| entry.tone == Tone::Danger).peekable();
    let tone = if peril.gravity == Gravity::Dire && dangers.peek().is_none() { Tone::Danger } else { Tone::Trouble };
    if !dangers.any(|entry| entry.text.starts_with(&peril.headline)) {
        world.note(tone, format!("{}. {}", peril.headline, peril.cause), Some(peril.at));
    }
}
