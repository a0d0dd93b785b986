//! What changes a unit's rates, in words.

use crate::{
    defs::{Cause, Defs, Effect},
    sim::{
        core::{UnitId, World},
        people::rates,
    },
};

/// "Coffee (speed +30%, 2h left)". What always holds of a trait or a project has been told where that is.
pub fn effects_on(world: &World, unit: UnitId) -> Vec<String> {
    let mut said = Vec::new();
    for it in rates::in_force(world, unit) {
        let is_known = matches!(it.cause, Cause::Trait(_) | Cause::Project(_) | Cause::Item(_))
            && it.until.is_none()
            && it.effect.conditions().next().is_none();
        let mut parts = rates_in_words(&world.defs, it.effect);
        if !is_known && !parts.is_empty() {
            parts.extend(it.until.map(|until| format!("{} left", (until - world.now()).roughly())));
            said.push(format!("{} ({})", it.name(&world.defs), parts.join(", ")));
        }
    }
    said
}

/// Morale is among the thoughts.
pub fn rates_in_words(defs: &Defs, effect: &Effect) -> Vec<String> {
    let mut rates = vec![
        ("speed".to_owned(), effect.speed),
        ("work".into(), effect.productivity),
        ("armour".into(), effect.armour),
        ("aim".into(), effect.aim),
    ];
    rates.extend(effect.boosts.iter().map(|(work, percent)| (defs[work].name.to_lowercase(), percent)));
    rates.extend(
        effect.drains.iter().map(|(need, percent)| (format!("{} drain", defs[need].name.to_lowercase()), percent)),
    );
    rates.into_iter().filter(|rate| rate.1 != 0).map(|(what, percent)| format!("{what} {percent:+}%")).collect()
}
