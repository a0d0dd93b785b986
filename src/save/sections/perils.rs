//! The section `perils`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    loader::{Loader, Name, on_map},
    phrase::PhraseRecord,
    words::Word,
};
use crate::{
    defs::NeedDef,
    sim::{
        core::{Colony, Goal, Gravity, Tick, World},
        game::registry,
        map::Pos,
        people::escape::DeadEnds,
        survival::warnings::{Warned, Warning},
    },
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Perils {
    /// The jobs that a life depends on, and when it will be too late for each.
    vital: Vec<(PhraseRecord, u64)>,
    warned: BTreeMap<String, WarningRecord>,
    out_of_range: Vec<Pos>,
    /// When and where no way was found to what meets a need.
    dead_ends: Vec<(u64, Name<NeedDef>, Pos)>,
}

#[derive(Serialize, Deserialize)]
struct WarningRecord {
    first: u64,
    headline: String,
    cause: String,
    cure: String,
    gravity: Word<Gravity>,
    last_seen: u64,
}

impl Perils {
    pub fn of(world: &World) -> Self {
        let job = |(goal, due): (&Goal, &Tick)| (PhraseRecord::new(goal.kind.key, goal.about, goal.with), due.0);
        let mut warned = BTreeMap::new();
        for (key, warning) in &world.part::<Warned>().0 {
            let Warning { first, headline, cause, cure, gravity, last_seen } = warning.clone();
            warned.insert(
                key.clone(),
                WarningRecord { first: first.0, headline, cause, cure, gravity: Word(gravity), last_seen: last_seen.0 },
            );
        }
        let dead_ends = world.part::<DeadEnds>().0.iter().map(|&(when, need, at)| (when.0, need.into(), at)).collect();
        Self {
            vital: world.colony.vital.iter().map(job).collect(),
            warned,
            out_of_range: world.colony.out_of_range.iter().copied().collect(),
            dead_ends,
        }
    }

    pub fn restore(&mut self, colony: &mut Colony) {
        colony.out_of_range = self.out_of_range.drain(..).collect();
    }

    pub fn complete(self, world: &mut World, loader: &Loader) -> Result<(), &'static str> {
        for (goal, due) in self.vital {
            let Some(goal) = goal.restore(loader, registry::goal) else { continue };
            if let Some(at) = goal.tile() {
                on_map(world, at)?;
            }
            world.colony.vital.insert(goal, Tick(due));
        }
        for (when, need, at) in self.dead_ends {
            let at = on_map(world, at)?;
            world.part_mut::<DeadEnds>().0.extend(need.known().map(|need| (Tick(when), need, at)));
        }
        for (key, WarningRecord { first, headline, cause, cure, gravity, last_seen }) in self.warned {
            let warning =
                Warning { first: Tick(first), headline, cause, cure, gravity: gravity.0, last_seen: Tick(last_seen) };
            world.part_mut::<Warned>().0.insert(key, warning);
        }
        Ok(())
    }
}
