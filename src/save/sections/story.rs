//! The sections `story` and `log`.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{ByName, Loader, Name, by_name},
};
use crate::{
    defs::{BuildingDef, EventDef},
    sim::{
        map::Pos,
        world::{LogEntry, Omen, Story, Tick, Tone, World},
    },
};

#[derive(Serialize, Deserialize)]
pub struct History {
    next_event: Option<u64>,
    announced: Vec<Announced>,
    /// Events that last, and when each ends.
    lasting: ByName<EventDef, u64>,
    /// The kinds of site that have drawn their event.
    drawn: Vec<Name<BuildingDef>>,
    deaths: Vec<u64>,
    raiders_killed: u32,
    stolen: u64,
    ended: Option<u64>,
    annals: Vec<(u64, String)>,
}

#[derive(Serialize, Deserialize)]
struct Announced {
    event: Name<EventDef>,
    due: u64,
    at: Pos,
    raiders: u32,
}

impl History {
    pub fn of(world: &World) -> Self {
        let story = &world.colony.story;
        let announced =
            |&Omen { event, due, at, raiders }: &Omen| Announced { event: event.into(), due: due.0, at, raiders };
        Self {
            next_event: story.next.map(|tick| tick.0),
            announced: story.omens.iter().map(announced).collect(),
            lasting: by_name(&story.weather, |until| until.0),
            drawn: story.drawn.iter().copied().map(Name::from).collect(),
            deaths: story.deaths.iter().map(|tick| tick.0).collect(),
            raiders_killed: story.raiders_killed,
            stolen: story.stolen,
            ended: story.ended.map(|tick| tick.0),
            annals: story.annals.iter().map(|(tick, text)| (tick.0, text.clone())).collect(),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Story {
        const WHAT: &str = "the event";
        let omen = |Announced { event, due, at, raiders }| {
            Some(Omen { event: loader.keep(WHAT, &event)?, due: Tick(due), at, raiders })
        };
        Story {
            next: self.next_event.map(Tick),
            omens: self.announced.into_iter().filter_map(omen).collect(),
            weather: loader.keep_each(WHAT, self.lasting, Tick),
            drawn: self.drawn.iter().filter_map(Name::known).collect(),
            deaths: self.deaths.into_iter().map(Tick).collect(),
            raiders_killed: self.raiders_killed,
            stolen: self.stolen,
            ended: self.ended.map(Tick),
            annals: self.annals.into_iter().map(|(tick, text)| (Tick(tick), text)).collect(),
        }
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
