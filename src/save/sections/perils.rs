//! The section `perils`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    loader::{Loader, on_map},
    phrase::PhraseRecord,
    words::Word,
};
use crate::sim::{
    core::{Goal, Gravity, Tick, World},
    game::registry,
    survival::warnings::{Warned, Warning},
};

#[derive(Default, Serialize, Deserialize)]
pub struct Perils {
    /// The jobs that a life depends on, and when it will be too late for each.
    vital: Vec<(PhraseRecord, u64)>,
    warned: BTreeMap<String, WarningRecord>,
}

#[derive(Serialize, Deserialize)]
struct WarningRecord {
    first: u64,
    headline: String,
    gravity: Word<Gravity>,
    last_seen: u64,
}

impl Perils {
    pub fn of(world: &World) -> Self {
        let job = |(goal, due): (&Goal, &Tick)| (PhraseRecord::new(goal.kind.key, goal.about, goal.with), due.0);
        let mut warned = BTreeMap::new();
        for (key, warning) in &world.part::<Warned>().0 {
            let Warning { first, headline, gravity, last_seen } = warning.clone();
            warned.insert(
                key.clone(),
                WarningRecord { first: first.0, headline, gravity: Word(gravity), last_seen: last_seen.0 },
            );
        }
        Self { vital: world.colony.vital.iter().map(job).collect(), warned }
    }

    pub fn complete(self, world: &mut World, loader: &Loader) -> Result<(), &'static str> {
        for (goal, due) in self.vital {
            let Some(goal) = goal.restore(loader, registry::goal) else { continue };
            if let Some(at) = goal.tile() {
                on_map(world, at)?;
            }
            world.colony.vital.insert(goal, Tick(due));
        }
        for (key, WarningRecord { first, headline, gravity, last_seen }) in self.warned {
            let warning = Warning { first: Tick(first), headline, gravity: gravity.0, last_seen: Tick(last_seen) };
            world.part_mut::<Warned>().0.insert(key, warning);
        }
        Ok(())
    }
}
