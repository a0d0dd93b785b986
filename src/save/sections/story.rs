//! The sections `story` and `log`.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{ByName, Loader, Name, by_name, known},
};
use crate::{
    defs::{BuildingDef, EventDef},
    sim::{
        combat::raiders::{Fate, Raids},
        core::{Announced, Colony, LogEntry, Tick, Tone, World},
        map::Pos,
        people::fate::Deaths,
        story::pacing::Pacing,
    },
};

#[derive(Serialize, Deserialize)]
pub struct History {
    next_event: Option<u64>,
    announced: Vec<AnnouncedRecord>,
    /// Events that last, and when each ends.
    lasting: ByName<EventDef, u64>,
    /// The kinds of site that have drawn their event.
    drawn: Vec<Name<BuildingDef>>,
    /// Events that effects have started, and when each is to be announced.
    #[serde(default)]
    later: ByName<EventDef, u64>,
    /// Events that come only once, and have.
    #[serde(default)]
    spent: Vec<Name<EventDef>>,
    deaths: Vec<u64>,
    raiders_killed: u32,
    stolen: u64,
    /// Of the raid that is under way.
    #[serde(default)]
    raiders_fates: Vec<(Word<Fate>, u32)>,
    ended: Option<u64>,
    annals: Vec<(u64, String)>,
}

#[derive(Serialize, Deserialize)]
struct AnnouncedRecord {
    event: Name<EventDef>,
    due: u64,
    at: Pos,
    raiders: u32,
}

impl History {
    pub fn of(world: &World) -> Self {
        let (colony, pacing, raids) = (&world.colony, world.part::<Pacing>(), world.part::<Raids>());
        let announced = |&Announced { event, due, at, raiders }: &Announced| AnnouncedRecord {
            event: event.into(),
            due: due.0,
            at,
            raiders,
        };
        Self {
            next_event: pacing.next.map(|tick| tick.0),
            announced: colony.announced.iter().map(announced).collect(),
            lasting: by_name(&colony.weather, |until| until.0),
            drawn: pacing.drawn.iter().copied().map(Name::from).collect(),
            later: by_name(&pacing.later, |due| due.0),
            spent: pacing.spent.iter().copied().map(Name::from).collect(),
            deaths: world.part::<Deaths>().0.iter().map(|tick| tick.0).collect(),
            raiders_killed: raids.killed,
            stolen: raids.stolen,
            raiders_fates: raids.fates.iter().map(|(&fate, &count)| (Word(fate), count)).collect(),
            ended: colony.ended.map(|tick| tick.0),
            annals: colony.annals.iter().map(|(tick, text)| (tick.0, text.clone())).collect(),
        }
    }

    pub fn restore(&mut self, colony: &mut Colony, loader: &mut Loader) {
        const WHAT: &str = "the event";
        for AnnouncedRecord { event, due, at, raiders } in self.announced.drain(..) {
            colony.announced.extend(loader.keep(WHAT, &event).map(|event| Announced {
                event,
                due: Tick(due),
                at,
                raiders,
            }));
        }
        colony.weather = loader.keep_each(WHAT, std::mem::take(&mut self.lasting), Tick);
        colony.ended = self.ended.map(Tick);
        colony.annals = self.annals.drain(..).map(|(tick, text)| (Tick(tick), text)).collect();
    }

    pub fn complete(self, world: &mut World) {
        *world.part_mut() = Pacing {
            next: self.next_event.map(Tick),
            drawn: self.drawn.iter().filter_map(Name::known).collect(),
            later: known(self.later, Tick),
            spent: self.spent.iter().filter_map(Name::known).collect(),
        };
        *world.part_mut() = Deaths(self.deaths.into_iter().map(Tick).collect());
        let fates = self.raiders_fates.into_iter().map(|(fate, count)| (fate.0, count)).collect();
        *world.part_mut() = Raids { killed: self.raiders_killed, stolen: self.stolen, fates };
    }
}

#[derive(Serialize, Deserialize)]
pub struct LogLine {
    tick: u64,
    tone: Word<Tone>,
    text: String,
    at: Option<Pos>,
    times: u32,
}

impl LogLine {
    pub fn of(entry: &LogEntry) -> Self {
        Self { tick: entry.tick.0, tone: Word(entry.tone), text: entry.text.clone(), at: entry.at, times: entry.times }
    }

    pub fn restore(self) -> LogEntry {
        LogEntry { tick: Tick(self.tick), tone: self.tone.0, text: self.text, at: self.at, times: self.times }
    }
}
