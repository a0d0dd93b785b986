//! What people do of their own accord: spare work, habits and breaks.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Category, Condition, Effect, Encounter, Tale, Text, Ticks, names::Id, need::ThoughtId, values::Within};

pub type ActivityId = Id<ActivityDef>;

/// Going somewhere and spending a time there. In its words, `{other}` is whoever it is done to.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ActivityDef {
    /// "stargazing". For a break, it also follows "may start".
    pub doing: Text,
    pub kind: ActivityKind,
    /// Everyone does it. Otherwise only those with a trait that lists it do.
    #[serde(default)]
    pub for_all: bool,
    /// The hours in which a habit or a break may begin.
    #[serde(default = "any_hours")]
    pub hours: Category,
    pub place: Venue,
    pub lasts: Ticks,
    /// The least time from one to the next.
    pub every: Option<Ticks>,
    /// In percent: of a habit in each hour, and of spare work each time that there is no job.
    pub chance: Option<Within<1, 100>>,
    #[serde(rename = "if")]
    pub only_if: Option<Condition>,
    pub unless: Option<Condition>,
    /// Only with at least this morale.
    #[serde(default, with = "Within::<0, 100>")]
    pub morale_above: i32,

    /// What it leaves in the doer's mind.
    pub thought: Option<ThoughtId>,
    /// What it leaves in the other's.
    pub their_thought: Option<ThoughtId>,
    /// What it does to the bond between the two.
    pub encounter: Option<Encounter>,
    /// What it turns out as, between two who do not get on.
    pub sours_into: Option<ActivityId>,
    /// It ends the other's break, or puts off the one that threatens.
    #[serde(default)]
    pub calms: bool,
    /// Health that it costs each of them. Nobody who is too weak for that takes part.
    #[serde(default, with = "Within::<0, 60>")]
    pub harms: u32,
    /// The doer ends up down, and must be carried to a bed.
    #[serde(default)]
    pub fells: bool,
    /// Done to the building at its place, out of 100; below 0, it mends.
    #[serde(default, with = "Within::<{ -100 }, 100>")]
    pub damage: i32,
    /// So much of the food at its place is eaten.
    #[serde(default, with = "Within::<0, 100>")]
    pub eats: u32,
    /// It is practice at some work, up to this level.
    #[serde(default, with = "Within::<0, 10>")]
    pub trains: u32,
    /// The doer's friends join in.
    #[serde(default)]
    pub joined: bool,
    /// For the chronicle: when a break begins, and when anything else is done.
    #[serde(default)]
    pub tale: Tale,
    /// What else finishing it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

fn any_hours() -> Category {
    Category::Any
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ActivityKind {
    /// Work for hands that have no job. Any job replaces it.
    Spare,
    /// It is taken up in its hours, in the place of a job or of doing nothing.
    Habit,
    /// What low morale comes to.
    Break,
    /// Those who knew the dead come to it, at the burial.
    Funeral,
    /// Only another that sours into it brings it about.
    Outcome,
}

/// Where an activity is done, or to whom.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Venue {
    Here,
    /// Its own or, with none, wherever it is.
    Bed,
    Outdoors,
    /// Land near home that nobody has seen.
    Fog,
    /// A plain wall of its bedroom or of the room that it is in, on which it leaves a scene from the chronicle.
    Wall,
    /// One for the work that it trains.
    Workplace,
    /// A workplace that `damage` would make a difference to.
    Machine,
    /// Where newcomers arrive.
    Gate,
    /// A guard post.
    Post,
    /// Something that is there only to be looked at.
    Ornament,
    /// Some that can be spared.
    Food,
    /// That of someone whom it grieves for.
    Grave,
    /// Someone near and awake.
    Anyone,
    /// A friend if there is one about, half of the time, and otherwise anyone.
    Company,
    Rival,
    /// Someone dear who is down, or keeps to a bed.
    Patient,
    /// Someone dear who is near to a break, or in one.
    Troubled,
}

impl Venue {
    pub fn is_a_person(self) -> bool {
        matches!(self, Self::Anyone | Self::Company | Self::Rival | Self::Patient | Self::Troubled)
    }
}
