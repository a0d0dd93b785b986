//! The post-mortem: what a colonist died of, when the player was first warned, and what would have saved it.

use super::warnings::{Warned, Warning};
use crate::{
    defs::Ticks,
    sim::core::{Peril, UnitId, World},
};

/// For one that is about to be removed.
pub fn post_mortem(world: &World, unit: UnitId) -> String {
    let name = &world.unit(unit).name;
    let Some(peril) = world.hooks.dangers.iter().find_map(|danger| (danger.killed)(world, unit)) else {
        return format!("Post-mortem of {name}: killed outright, with no warning.");
    };
    let warned = &world.part::<Warned>().0;
    let (cause, cure, warning) = match cause_before(world, &peril) {
        Some(before) => (&before.cause, &before.cure, Some(before)),
        None => (&peril.cause, &peril.cure, warned.get(&peril.key)),
    };
    let warning = warning.map_or("There was no warning.".into(), |warning| {
        let ((day, time), before) = (world.colony.clock.date(warning.first), world.now() - warning.first);
        format!("First warning: \"{}\", on day {day} at {time}, {} before.", warning.headline, before.roughly())
    });
    format!("Post-mortem of {name}: {cause} {warning} What would have saved {name}: {cure}.")
}

/// A cause that has only just come about, such as a room that is filling again, is not the one that did the harm.
fn cause_before<'a>(world: &'a World, peril: &Peril) -> Option<&'a Warning> {
    let warned = &world.part::<Warned>().0;
    let is_old = |warning: &&Warning| world.now() - warning.first >= Ticks::HOUR;
    if warned.get(&peril.key).filter(is_old).is_some() {
        return None;
    }
    let same_danger = warned.iter().filter(|(key, _)| key.split('/').next() == peril.key.split('/').next());
    same_danger.map(|(_, warning)| warning).filter(is_old).max_by_key(|warning| (warning.gravity, warning.last_seen))
}
