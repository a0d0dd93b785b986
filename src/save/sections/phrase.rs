//! The one shape in which a save holds a goal, a step's deed and a reason to wait: a word, a thing and a detail.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    loader::{Loader, Name, id},
    words::Word,
};
use crate::{
    defs::{ActivityDef, EventDef, ItemDef, NeedDef, Pressure, TerrainDef},
    sim::{
        core::{Bay, Detail, Phrase, Target},
        map::Pos,
    },
};

#[derive(Serialize, Deserialize)]
pub struct PhraseRecord {
    pub kind: Cow<'static, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<Thing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<DetailRecord>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Tile(Pos),
    Building(u64),
    Bay(u64, Word<Bay>),
    Unit(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DetailRecord {
    Item(Name<ItemDef>),
    Terrain(Name<TerrainDef>),
    Need(Name<NeedDef>),
    Urge(Name<NeedDef>, Word<Pressure>),
    Event(Name<EventDef>),
    Activity(Name<ActivityDef>),
    Number(u32),
}

impl PhraseRecord {
    pub fn new(kind: &'static str, about: Target, with: Detail) -> Self {
        Self { kind: kind.into(), about: Thing::of(about), with: DetailRecord::of(with) }
    }

    /// `None` if it names something that is no longer defined.
    pub fn parts(&self, loader: &Loader) -> Option<(Target, Detail)> {
        let about = self.about.map_or(Some(Target::Nothing), |thing| thing.restore(loader))?;
        Some((about, self.with.as_ref().map_or(Some(Detail::None), DetailRecord::restore)?))
    }

    /// `find` looks a kind up by its key.
    pub fn restore<K>(&self, loader: &Loader, find: fn(&str) -> Option<&'static K>) -> Option<Phrase<K>> {
        let (about, with) = self.parts(loader)?;
        Some(Phrase { kind: find(&self.kind)?, about, with })
    }
}

impl Thing {
    pub fn of(target: Target) -> Option<Self> {
        match target {
            Target::Nothing => None,
            Target::Tile(at) => Some(Self::Tile(at)),
            Target::Unit(unit) => Some(Self::Unit(id(unit))),
            Target::Building(building) => Some(Self::Building(id(building))),
            Target::Bay(building, bay) => Some(Self::Bay(id(building), Word(bay))),
        }
    }

    /// `None` for a building of a kind that is gone.
    pub fn restore(self, loader: &Loader) -> Option<Target> {
        match self {
            Self::Building(id) | Self::Bay(id, _) if loader.is_left_out(id) => None,
            Self::Tile(at) => Some(Target::Tile(at)),
            Self::Unit(id) => Some(Target::Unit(loader.handle(id))),
            Self::Building(id) => Some(Target::Building(loader.handle(id))),
            Self::Bay(id, bay) => Some(Target::Bay(loader.handle(id), bay.0)),
        }
    }
}

impl DetailRecord {
    fn of(detail: Detail) -> Option<Self> {
        Some(match detail {
            Detail::None => return None,
            Detail::Item(item) => Self::Item(item.into()),
            Detail::Terrain(terrain) => Self::Terrain(terrain.into()),
            Detail::Event(event) => Self::Event(event.into()),
            Detail::Activity(activity) => Self::Activity(activity.into()),
            Detail::Need(need) => Self::Need(need.into()),
            Detail::Urge(need, pressure) => Self::Urge(need.into(), Word(pressure)),
            Detail::Number(number) => Self::Number(number),
        })
    }

    fn restore(&self) -> Option<Detail> {
        Some(match self {
            Self::Item(item) => Detail::Item(item.known()?),
            Self::Terrain(terrain) => Detail::Terrain(terrain.known()?),
            Self::Event(event) => Detail::Event(event.known()?),
            Self::Activity(activity) => Detail::Activity(activity.known()?),
            Self::Need(need) => Detail::Need(need.known()?),
            Self::Urge(need, pressure) => Detail::Urge(need.known()?, pressure.0),
            Self::Number(number) => Detail::Number(*number),
        })
    }
}
