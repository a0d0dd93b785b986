//! Types of colonist, and the kinds of work that they do.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    color::UnitColor,
    day::DayState,
    effect::Effect,
    item::Amounts,
    names::Id,
    need::NeedId,
    time::{Ticks, TimeOfDay},
    values::{Glyph, Hundredths, Text, Within},
};

pub const LONGEST_RANGE: i64 = 15;

pub type UnitKind = Id<UnitDef>;
pub type WorkId = Id<WorkDef>;

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitDef {
    pub name: Text,
    /// Shown on the map, and stands for this type in scenario maps.
    pub glyph: Glyph,
    /// With "own", each unit of the type has a colour of its own.
    pub color: UnitColor,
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
    /// It needs air, and uses up a room's. Short for adding that need, or removing it.
    pub(super) breathes: Option<bool>,
    /// It has a bed or a dock of its own. By default it has if some home serves one of its needs.
    pub(super) home: Option<bool>,
    /// It is a person, with traits, thoughts and morale. By default it is if it breathes or sleeps.
    pub(super) mind: Option<bool>,
    /// It gets a colonist's name, and not its type's with a number. By default it does if it has a mind.
    pub(super) named: Option<bool>,
    /// The levels that it starts with, by kind of work.
    #[serde(default)]
    pub skills: BTreeMap<WorkId, Within<0, 10>>,
    /// Kinds of work that it cannot do, whatever the player sets.
    #[serde(default)]
    pub never: BTreeSet<WorkId>,
    /// How often a newcomer is of this type, against the other types' numbers.
    #[serde(default, with = "Within::<0, 1000>")]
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
    pub armour: u32,
    /// Whose side it is on.
    #[serde(default)]
    pub(super) faction: Option<Faction>,
    /// Short for `faction = "raiders"`.
    #[serde(default)]
    pub(super) hostile: bool,
    /// What it leaves when it is killed.
    #[serde(default)]
    pub drops: Amounts,
    /// What holds for every unit of the type, or happens to it.
    #[serde(default)]
    pub effects: Vec<Effect>,

    /// When its day begins anew.
    pub wakes: TimeOfDay,
    pub first_state: String,
    /// Its day states, by name.
    pub day: BTreeMap<String, DayState>,
    /// The round as it is asked for all the time: each state's place in `day`, and how long into the round it ends.
    #[serde(skip)]
    ends: Memo<Vec<(usize, u32)>>,
}

/// Worked out when it is first asked for.
#[derive(Debug, Default)]
pub(super) struct Memo<T>(OnceLock<T>);

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Faction {
    #[default]
    Crew,
    Raiders,
    /// On nobody's side.
    Wild,
}

impl Faction {
    pub const ALL: [Self; 3] = [Self::Crew, Self::Raiders, Self::Wild];

    pub fn name(self) -> &'static str {
        ["crew", "raiders", "wild"][self as usize]
    }
}

impl UnitDef {
    pub fn faction(&self) -> Faction {
        self.faction.unwrap_or(if self.hostile { Faction::Raiders } else { Faction::Crew })
    }

    pub fn has_mind(&self) -> bool {
        self.mind == Some(true)
    }

    pub fn has_home(&self) -> bool {
        self.home == Some(true)
    }

    pub fn is_named(&self) -> bool {
        self.named == Some(true)
    }

    /// The state that the cycle is in at a time of day, and how long it still lasts.
    pub fn state_at(&self, time: TimeOfDay) -> Option<(&str, &DayState, Ticks)> {
        let awake = (time.0 + Ticks::DAY.0 - self.wakes.0) % Ticks::DAY.0;
        let ends = self.ends.0.get_or_init(|| {
            let place = |name: &str| self.day.keys().position(|key| key == name).unwrap_or(0);
            self.round()
                .scan(0, |end, (name, state)| {
                    *end += state.lasts.0;
                    Some((place(name), *end))
                })
                .collect()
        });
        let into = awake.checked_rem(ends.last()?.1)?;
        let &(place, end) = ends.iter().find(|state| into < state.1)?;
        self.day
            .iter()
            .nth(place)
            .map(|(name, state)| (name.as_str(), state, Ticks((end - into).min(Ticks::DAY.0 - awake))))
    }

    /// One round of the day's states, from the first.
    pub fn round(&self) -> impl Iterator<Item = (&str, &DayState)> {
        let state = |name: &String| self.day.get_key_value(name).map(|(name, state)| (name.as_str(), state));
        let next =
            move |&(_, now): &(&str, &DayState)| state(now.next.as_ref().filter(|&next| *next != self.first_state)?);
        std::iter::successors(state(&self.first_state), next).take(self.day.len())
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkDef {
    pub name: Text,
    pub about: Text,
}

#[derive(Clone, Copy, Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// In steps.
    #[serde(with = "Within::<1, LONGEST_RANGE>")]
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
