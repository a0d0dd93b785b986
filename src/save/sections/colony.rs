//! The sections `colony`, `power` and `research`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{ByName, Loader, Name, by_name, known},
};
use crate::{
    defs::{ModeDef, ProjectDef, Text, TimeOfDay, WorkDef},
    sim::{
        core::{Colony, Feature, Outcome, Power, Tick, World},
        dice::Dice,
        economy::research::Research,
        map::Pos,
    },
};

#[derive(Serialize, Deserialize)]
pub struct Founding {
    name: Text,
    seed: u64,
    mode: Name<ModeDef>,
    began_at: TimeOfDay,
    tick: u64,
    /// The state of xoshiro256++.
    dice: [u8; 32],
    without: Vec<Word<Feature>>,
    home: Pos,
    outcome: Word<Outcome>,
    /// Units, buildings and tasks are numbered from one count.
    pub last_id: u64,
    done: BTreeMap<String, u64>,
    last_served: ByName<WorkDef, u64>,
}

impl Founding {
    pub fn of(world: &World) -> Self {
        let colony = &world.colony;
        Self {
            name: colony.name.clone(),
            seed: colony.seed,
            mode: colony.mode.into(),
            began_at: colony.clock.start,
            tick: world.now().0,
            dice: colony.dice.state(),
            without: colony.without.iter().copied().map(Word).collect(),
            home: colony.home,
            outcome: Word(colony.outcome),
            last_id: world.last_serial().0,
            done: colony.done.clone(),
            last_served: by_name(&colony.last_served, |tick| tick.0),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Colony {
        let mode = loader.keep("the mode", &self.mode).unwrap_or(loader.defs.world.mode);
        let mut colony = Colony::new(self.name, self.seed, mode, self.began_at);
        colony.clock.now = Tick(self.tick);
        colony.dice = Dice::resumed(self.dice);
        colony.without = self.without.iter().map(|feature| feature.0).collect();
        colony.home = self.home;
        colony.outcome = self.outcome.0;
        colony.done = self.done;
        colony.last_served = known(self.last_served, Tick);
        colony
    }
}

#[derive(Serialize, Deserialize)]
pub struct PowerRecord {
    made: u64,
    used: u64,
    charge: u64,
    capacity: u64,
}

impl PowerRecord {
    pub fn of(world: &World) -> Self {
        let Power { made, used, charge, capacity } = world.colony.power;
        Self { made, used, charge, capacity }
    }

    pub fn restore(self) -> Power {
        let Self { made, used, charge, capacity } = self;
        Power { made, used, charge, capacity }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Studies {
    chosen: Option<Name<ProjectDef>>,
    #[serde(default)]
    queue: Vec<Name<ProjectDef>>,
    /// In ticks of work.
    progress: ByName<ProjectDef, u32>,
    done: Vec<Name<ProjectDef>>,
}

impl Studies {
    pub fn of(world: &World) -> Self {
        let Research { chosen, queue, progress, done } = world.part();
        Self {
            chosen: chosen.map(Name::from),
            queue: queue.iter().copied().map(Name::from).collect(),
            progress: by_name(progress, |&ticks| ticks),
            done: done.iter().copied().map(Name::from).collect(),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Research {
        const WHAT: &str = "the research";
        Research {
            chosen: self.chosen.and_then(|project| loader.keep(WHAT, &project)),
            queue: loader.keep_all(WHAT, &self.queue),
            progress: loader.keep_each(WHAT, self.progress, |ticks| ticks),
            done: loader.keep_all(WHAT, &self.done),
        }
    }
}
