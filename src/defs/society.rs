//! The numbers, thoughts and words behind what goes on between people.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Shown, Text, Ticks, WorkId, need::ThoughtId, values::Within};

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Society {
    pub surnames: Shown<Vec<Text>>,
    /// The chance, in percent, that a newcomer is kin to someone in the crew.
    #[serde(with = "Within::<0, 100>")]
    pub kinship: u32,
    /// Below this morale, someone is near to a break.
    #[serde(with = "Within::<0, 100>")]
    pub breaks_below: i32,
    /// How long after the warning it comes.
    pub breaks_after: Ticks,
    /// For how long someone who is given time off does no work, and cannot break.
    pub time_off: Ticks,
    /// After so long without the work that it has a passion for, someone misses it.
    pub misses_after: Ticks,
    /// After so long a wish begins to weigh, and after three times as long it weighs more.
    pub longs_after: Ticks,
    /// Productivity lost, in percent, at a building where a rival works.
    #[serde(with = "Within::<0, 90>")]
    pub friction: i32,
    /// The kind of work that tending the sick and the wounded is.
    pub doctor_work: WorkId,
    /// How long that takes.
    pub tending: Ticks,

    /// For each batch that is made side by side. Between two who do not get on, it counts against them.
    pub shift: Encounter,
    /// The same for a meal at one table.
    pub meal: Encounter,
    pub rescue: Encounter,
    /// Between a doctor and a patient.
    pub care: Encounter,
    /// One has eaten the last food in front of another who is hungry.
    pub ration: Encounter,

    pub friend: BondDef,
    pub rival: BondDef,
    pub partner: BondDef,
    pub kin: BondDef,
    pub thoughts: Thoughts,
    pub tales: Tales,
}

/// Something that happens between two people.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    /// Added to how well they like each other, which runs from -100 to 100.
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub liking: i32,
    /// For the tale of a bond that it makes or ends: "after a quarrel".
    pub cause: Text,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BondKind {
    Partner,
    Kin,
    Friend,
    Rival,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BondDef {
    /// "friend".
    pub name: Text,
    /// The liking at which it begins.
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub from: i32,
    /// What the other's death leaves in mind.
    pub died: ThoughtId,
    /// What the other's being wounded does.
    pub hurt: Option<ThoughtId>,
    /// What a meal at one table does.
    pub beside: Option<ThoughtId>,
    pub begins: Tale,
    #[serde(default)]
    pub ends: Tale,
}

/// What each of these leaves in mind.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Thoughts {
    pub wounded: ThoughtId,
    pub fled: ThoughtId,
    pub rescued: ThoughtId,
    pub missed_ration: ThoughtId,
    pub unburied: ThoughtId,
    pub passion: ThoughtId,
    pub misses_passion: ThoughtId,
    pub longs: ThoughtId,
    pub pines: ThoughtId,
    pub wish_granted: ThoughtId,
    pub shares_room: ThoughtId,
    pub sleeps_apart: ThoughtId,
    pub near_rival: ThoughtId,
    pub time_off: ThoughtId,
    pub after_break: ThoughtId,
}

impl Thoughts {
    pub(super) fn all(&self) -> [ThoughtId; 15] {
        [
            self.wounded,
            self.fled,
            self.rescued,
            self.missed_ration,
            self.unburied,
            self.passion,
            self.misses_passion,
            self.longs,
            self.pines,
            self.wish_granted,
            self.shares_room,
            self.sleeps_apart,
            self.near_rival,
            self.time_off,
            self.after_break,
        ]
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tales {
    pub wounded: Tale,
    pub rescued: Tale,
    pub fell_ill: Tale,
    pub caught: Tale,
    pub tended: Tale,
    pub marked: Tale,
    pub wish_granted: Tale,
    pub mastered: Tale,
    pub joined: Tale,
    pub buried: Tale,
}

/// Several ways to tell of one thing. `{name}` and `{other}` are the two whom it is about, and `{cause}` is its cause.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Tale(pub Vec<Text>);

impl Society {
    pub fn bond(&self, kind: BondKind) -> &BondDef {
        match kind {
            BondKind::Partner => &self.partner,
            BondKind::Kin => &self.kin,
            BondKind::Friend => &self.friend,
            BondKind::Rival => &self.rival,
        }
    }
}
