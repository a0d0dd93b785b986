//! The records of a unit's health, needs and mind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::loader::{ByName, Loader, Name, by_name, known};
use crate::{
    defs::{ActivityDef, Cause, Defs, NeedDef, ThoughtDef, TraitDef},
    sim::{
        core::{Tick, UnitId, World},
        people::{
            gauge::Gauge,
            health::Health,
            mind::{Memory, Mind},
            needs::Needs,
            rates::Lingering,
        },
    },
};

/// A level in millionths, the tick at which it stood there, and how it moves each tick.
type Level = (i32, u64, i32);

fn level(gauge: Gauge) -> Level {
    (gauge.value, gauge.since.0, gauge.rate)
}

fn gauge((value, since, rate): Level) -> Gauge {
    Gauge { value, since: Tick(since), rate }
}

#[derive(Serialize, Deserialize)]
pub struct HealthRecord {
    level: Level,
    bleeding: bool,
}

impl HealthRecord {
    pub fn of(health: &Health) -> Self {
        Self { level: level(health.gauge), bleeding: health.bleeding }
    }

    pub fn restore(self) -> Health {
        Health { gauge: gauge(self.level), bleeding: self.bleeding }
    }
}

#[derive(Serialize, Deserialize)]
pub struct NeedsRecord {
    levels: ByName<NeedDef, Level>,
    put_off: ByName<NeedDef, u64>,
    way_to_air: u32,
}

impl NeedsRecord {
    pub fn of(needs: &Needs) -> Self {
        Self {
            levels: needs.levels.iter().map(|&(need, gauge)| (need.into(), level(gauge))).collect(),
            put_off: by_name(&needs.put_off, |retry| retry.0),
            way_to_air: needs.way_to_air,
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Needs {
        let in_order: BTreeMap<_, _> = loader.keep_each("the need", self.levels, gauge);
        Needs {
            levels: in_order.into_iter().collect(),
            put_off: known(self.put_off, Tick),
            way_to_air: self.way_to_air.min(100),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MindRecord {
    traits: Vec<Name<TraitDef>>,
    /// Each with the tick at which it fades.
    thoughts: ByName<ThoughtDef, u64>,
    /// Those that name a person or a cause, with these too.
    #[serde(default)]
    memories: ByName<ThoughtDef, (u64, String, String)>,
    miserable_since: Option<u64>,
    /// When it may next do each.
    #[serde(default)]
    activities: ByName<ActivityDef, u64>,
    off_until: Option<u64>,
}

impl MindRecord {
    pub fn of(mind: &Mind) -> Self {
        let (plain, named): (Vec<_>, Vec<_>) =
            mind.memories.iter().partition(|it| it.other.is_empty() && it.cause.is_empty());
        Self {
            traits: mind.traits.iter().copied().map(Name::from).collect(),
            thoughts: plain.iter().map(|it| (it.thought.into(), it.fades.0)).collect(),
            memories: named
                .iter()
                .map(|it| (it.thought.into(), (it.fades.0, it.other.clone(), it.cause.clone())))
                .collect(),
            miserable_since: mind.miserable_since.map(|tick| tick.0),
            activities: by_name(&mind.not_before, |tick| tick.0),
            off_until: mind.off_until.map(|tick| tick.0),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Mind {
        let plain = self.thoughts.into_iter().map(|(thought, fades)| (thought, (fades, String::new(), String::new())));
        let mut memories = Vec::new();
        for (thought, (fades, other, cause)) in plain.chain(self.memories) {
            memories.extend(loader.keep("the thought", &thought).map(|thought| Memory {
                thought,
                other,
                cause,
                fades: Tick(fades),
            }));
        }
        memories.sort_by(|a, b| (a.thought, &a.other).cmp(&(b.thought, &b.other)));
        Mind {
            traits: loader.keep_all("the trait", &self.traits),
            memories,
            miserable_since: self.miserable_since.map(Tick),
            not_before: known(self.activities, Tick),
            off_until: self.off_until.map(Tick),
        }
    }
}

/// An effect by the table and the name of its cause and its place there, and the tick at which it wears off.
#[derive(Serialize, Deserialize)]
pub struct LingeringRecord(String, String, usize, u64);

impl LingeringRecord {
    pub fn all_of(world: &World, unit: UnitId) -> Vec<Self> {
        let record = |(&(cause, index), until): (&(Cause, usize), &Tick)| {
            let [table, name] = world.defs.path_of(cause);
            Self(table.into(), name.into(), index, until.0)
        };
        world.get::<Lingering>(unit).iter().flat_map(|lingering| &lingering.0).map(record).collect()
    }

    /// One that the definitions no longer have has worn off.
    pub fn restore(&self, defs: &Defs) -> Option<((Cause, usize), Tick)> {
        let Self(table, name, index, until) = self;
        let cause = defs.cause_at(table, name)?;
        defs.effects(cause).get(*index)?.lasts.map(|_| ((cause, *index), Tick(*until)))
    }
}
