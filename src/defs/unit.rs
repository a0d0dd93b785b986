//! Types of colonist, and the kinds of work that they do.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    day::DayState,
    item::Amounts,
    names::Id,
    need::NeedId,
    time::{Ticks, TimeOfDay},
    values::{Color, Glyph, Hundredths, Text, Within},
};

pub type UnitKind = Id<UnitDef>;
pub type WorkId = Id<WorkDef>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitDef {
    pub name: Text,
    /// Shown on the map, and stands for this type in scenario maps.
    pub glyph: Glyph,
    pub color: Color,
    /// Tiles a second at normal speed, on plain ground.
    pub speed: Hundredths<10, 10_000>,
    /// The most goods in one load.
    #[serde(with = "Within::<1, 10_000>")]
    pub carry: u32,
    /// Starting priority by kind of work: 1 is first, 4 is last, 0 is never. The rest are 3.
    #[serde(default)]
    pub priorities: BTreeMap<WorkId, Within<0, 4>>,
    #[serde(default)]
    pub needs: BTreeSet<NeedId>,
    /// How often a newcomer is of this type, against the other types' numbers.
    #[serde(default, with = "Within::<0, 1000>")]
    #[schemars(!default)]
    pub arrives: u32,
    /// The player can walk it by hand.
    #[serde(default)]
    pub leads: bool,
    pub weapon: Option<Weapon>,
    /// It stands and fights where others flee.
    #[serde(default)]
    pub fights: bool,
    /// Added to what it can take, in percent.
    #[serde(default, with = "Within::<0, 1000>")]
    #[schemars(!default)]
    pub armour: u32,
    /// It is a raider, and no colonist.
    #[serde(default)]
    pub hostile: bool,
    /// What is found on a raider who is killed.
    #[serde(default)]
    pub drops: Amounts,

    /// When its day begins anew.
    pub wakes: TimeOfDay,
    pub first_state: String,
    /// Its day states, by name.
    pub day: BTreeMap<String, DayState>,
}

impl UnitDef {
    /// The state that the cycle is in at a time of day, and how long it still lasts.
    pub fn state_at(&self, time: TimeOfDay) -> Option<(&str, Ticks)> {
        let awake = (time.0 + Ticks::DAY.0 - self.wakes.0) % Ticks::DAY.0;
        let length = self.round().map(|(_, state)| state.lasts.0).sum();
        let (into, mut end) = (awake.checked_rem(length)?, 0);
        self.round().find_map(|(name, state)| {
            end += state.lasts.0;
            (into < end).then(|| (name, Ticks((end - into).min(Ticks::DAY.0 - awake))))
        })
    }

    /// One round of the day's states, from the first.
    pub fn round(&self) -> impl Iterator<Item = (&str, &DayState)> {
        let state = |name: &String| self.day.get_key_value(name).map(|(name, state)| (name.as_str(), state));
        let next =
            move |&(_, now): &(&str, &DayState)| state(now.next.as_ref().filter(|&next| *next != self.first_state)?);
        std::iter::successors(state(&self.first_state), next).take(self.day.len())
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkDef {
    pub name: Text,
    pub about: Text,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// In steps.
    #[serde(with = "Within::<1, 15>")]
    pub range: u32,
    /// Health, out of 100, that a hit takes.
    #[serde(with = "Within::<1, 100>")]
    pub damage: u32,
    /// The chance of a hit, in percent.
    #[serde(with = "Within::<1, 100>")]
    pub hits: u32,
    /// The time from shot to shot.
    pub reload: Ticks,
}
