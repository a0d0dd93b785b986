//! The language of conditions and effects that events, items, buildings, traits and the rest share.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ActivityId, AilmentId, BondKind,
    building::{BuildingDef, BuildingKind},
    climate::SeasonId,
    item::{Amounts, ItemId, Percents, RecipeId},
    need::{NeedDef, NeedId, ThoughtId, TraitId},
    story::{EventId, ProjectId},
    time::{Ticks, TimeOfDay},
    unit::{UnitDef, UnitKind, WorkDef},
    values::{Text, Within},
};

/// The definition that an effect is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Event(EventId),
    Item(ItemId),
    Recipe(RecipeId),
    Project(ProjectId),
    Building(BuildingKind),
    Trait(TraitId),
    Unit(UnitKind),
    Ailment(AilmentId),
    Activity(ActivityId),
}

/// When an effect is given. Without one, that is when its event comes, its item is consumed, and so on.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Moment {
    /// Of a building: it has been finished.
    Built,
    /// Of a building: someone begins a visit, a meal or a batch in it.
    Used,
    /// Of a trait or a unit type: its bearer has been hit.
    Hurt,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    /// Everyone in the crew who fits.
    Crew,
    /// One of those, by chance.
    One,
}

/// Either something that is given at a moment, or rates that hold for as long as their cause and their conditions do.
#[derive(Debug, Default, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    pub on: Option<Moment>,
    /// It is given again and again, while its cause lasts.
    pub every: Option<Ticks>,
    /// In percent.
    pub chance: Option<Within<1, 100>>,
    #[serde(rename = "if")]
    pub only_if: Option<Condition>,
    pub unless: Option<Condition>,
    /// Who gets it, if not the one who eats, works, visits or has the trait.
    pub who: Option<Who>,
    /// It goes to the crew that is in sight within so many steps.
    pub within: Option<Within<1, 15>>,

    pub thought: Option<ThoughtId>,
    /// A trait that is gained for good. It takes the place of any of its group.
    #[serde(rename = "trait")]
    pub new_trait: Option<TraitId>,
    pub ailment: Option<AilmentId>,
    /// Points added to each need, or taken from it.
    pub needs: BTreeMap<NeedId, Within<-100, 100>>,
    /// Health restored, or lost.
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub health: i32,
    /// Goods that are left on the ground.
    pub goods: Amounts,
    /// Units that appear, by type.
    pub units: Amounts<UnitDef>,
    /// An event that is announced, at once or `after` a time.
    pub event: Option<EventId>,
    pub after: Option<Ticks>,
    /// A line for the log. `{name}` stands for whoever gets it.
    pub say: Option<Text>,

    /// Added to walking speed, in percent.
    #[serde(with = "Within::<{ -100 }, 1000>")]
    pub speed: i32,
    /// Added to productivity, in percent.
    #[serde(with = "Within::<{ -100 }, 1000>")]
    pub productivity: i32,
    /// The same, by kind of work.
    pub boosts: Percents<WorkDef>,
    /// How much faster each need drains, in percent.
    pub drains: Percents<NeedDef>,
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub morale: i32,
    /// Added to what a unit can take, in percent.
    #[serde(with = "Within::<{ -90 }, 1000>")]
    pub armour: i32,
    /// Added to the chance of a hit, in points.
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub aim: i32,
    /// What a unit's page calls those rates, in place of their cause's name.
    pub name: Option<Text>,
    /// How long those rates hold, once they are given.
    pub lasts: Option<Ticks>,
}

impl Effect {
    /// Its rates hold all the time, and are not given at any moment.
    pub fn is_standing(&self) -> bool {
        self.lasts.is_none() && self.has_rates()
    }

    pub fn has_rates(&self) -> bool {
        [self.speed, self.productivity, self.morale, self.armour, self.aim] != [0; 5]
            || !self.boosts.is_empty()
            || !self.drains.is_empty()
    }

    /// Whether it gives anything to a unit, besides rates.
    pub fn has_gifts_for_a_unit(&self) -> bool {
        self.thought.is_some()
            || self.new_trait.is_some()
            || self.ailment.is_some()
            || self.needs.values().any(|points| points.0 != 0)
            || self.health != 0
    }

    pub fn has_gifts_for_the_colony(&self) -> bool {
        !self.goods.is_empty() || !self.units.is_empty() || self.event.is_some() || self.say.is_some()
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.only_if.iter().chain(&self.unless)
    }

    /// Whether it makes any difference who is there.
    pub fn is_about_units(&self) -> bool {
        self.has_rates()
            || self.has_gifts_for_a_unit()
            || self.who.is_some()
            || self.within.is_some()
            || self.conditions().any(Condition::is_about_a_unit)
            || self.say.as_ref().is_some_and(|line| line.contains("{name}"))
    }
}

/// It holds when all of its fields do.
#[derive(Debug, Default, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// The sun is up.
    pub daylight: Option<bool>,
    /// From one time of day until another.
    pub between: Option<[TimeOfDay; 2]>,
    /// The colony is at least so old.
    pub age: Option<Ticks>,
    pub season: Option<SeasonId>,
    /// This event is lasting.
    pub during: Option<EventId>,
    pub researched: Option<ProjectId>,
    /// The colony has at least so many of these goods.
    pub goods: Amounts,
    /// At least so many of these buildings stand.
    pub built: Amounts<BuildingDef>,
    /// The crew has at least so many of these types.
    pub crew: Amounts<UnitDef>,

    /// The unit is of this type.
    pub unit: Option<UnitKind>,
    #[serde(rename = "trait")]
    pub has_trait: Option<TraitId>,
    /// The unit is in a closed room.
    pub indoors: Option<bool>,
    /// Each of these needs of the unit's is below this level.
    pub below: BTreeMap<NeedId, Within<1, 100>>,
    /// The unit has less health than this.
    pub health_below: Option<Within<1, 100>>,
    /// The unit's bed is in a room of at least this quality, with no more than a couple of beds.
    pub bedroom: Option<Within<0, 100>>,
    pub wears: Option<ItemId>,
    /// The unit has a bond of this kind.
    pub bond: Option<BondKind>,
    /// The unit has at least this level at some kind of work.
    pub skill: Option<Within<1, 10>>,
    /// The unit stands and fights where others flee.
    pub fights: Option<bool>,
}

impl Condition {
    pub fn is_empty(&self) -> bool {
        let has_a_time = self.daylight.is_some()
            || self.between.is_some()
            || self.age.is_some()
            || self.during.is_some()
            || self.season.is_some();
        let has_a_count = !self.goods.is_empty() || !self.built.is_empty() || !self.crew.is_empty();
        !has_a_time && !has_a_count && self.researched.is_none() && !self.is_about_a_unit()
    }

    pub fn is_about_a_unit(&self) -> bool {
        self.unit.is_some()
            || self.has_trait.is_some()
            || self.indoors.is_some()
            || !self.below.is_empty()
            || self.health_below.is_some()
            || self.bedroom.is_some()
            || self.wears.is_some()
            || self.bond.is_some()
            || self.skill.is_some()
            || self.fights.is_some()
    }
}
