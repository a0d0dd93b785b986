//! The post-mortem: what a colonist died of, when the player was first warned, and what would have saved it.

use super::warnings::Warned;
use crate::sim::core::{UnitId, World};

/// For one that is about to be removed.
pub fn post_mortem(world: &World, unit: UnitId) -> String {
    let name = &world.unit(unit).name;
    let Some(peril) = world.hooks.dangers.iter().find_map(|danger| (danger.killed)(world, unit)) else {
        return format!("Post-mortem of {name}: killed outright, with no warning.");
    };
    let warning = match world.part::<Warned>().0.get(&peril.key) {
        Some(warning) => {
            let ((day, time), before) = (world.colony.clock.date(warning.first), world.now() - warning.first);
            format!("First warning: \"{}\", on day {day} at {time}, {} before.", warning.headline, before.roughly())
        }
        None => "There was no warning.".into(),
    };
    format!("Post-mortem of {name}: {} {warning} What would have saved {name}: {}.", peril.cause, peril.cure)
}
