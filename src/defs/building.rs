//! Everything that can be built.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ItemId,
    climate::Celsius,
    color::Color,
    effect::Effect,
    item::{Amounts, Percents, RecipeId},
    names::Id,
    need::{NeedDef, ThoughtId},
    room::RoomKind,
    story::{EventId, ProjectId},
    time::Ticks,
    unit::{UnitKind, Weapon, WorkId},
    values::{Glyph, Hundredths, Text, Within},
};

pub type BuildingKind = Id<BuildingDef>;

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildingDef {
    pub name: Text,
    /// One sentence for the build menu.
    pub about: Text,
    /// Its heading in the build menu. Without one, the player cannot build it.
    pub group: Option<Text>,
    pub picture: Picture,
    pub color: Color,
    #[serde(default)]
    pub cost: Amounts,
    /// How long building takes once the materials are there.
    pub takes: Ticks,
    /// Time to cross, with plain ground at 10. At 0 nobody can, which only a one-tile building may ask.
    #[serde(default = "slow_going", with = "Within::<0, 250>")]
    pub walk: u8,
    /// Goods and zones may lie on it.
    #[serde(default)]
    pub floor: bool,
    /// Bounds a room.
    #[serde(default)]
    pub seals: bool,
    /// How many colonists it has room for.
    #[serde(default, with = "Within::<0, 81>")]
    pub places: u8,
    /// The kind of work that its staff do.
    pub work: Option<WorkId>,
    pub recipe: Option<RecipeId>,
    /// Other recipes that the player may switch it to.
    #[serde(default)]
    pub trades: Vec<RecipeId>,
    /// What its staff go out to do.
    pub errand: Option<Errand>,
    /// Goods that it keeps in hand, besides its recipe's inputs.
    #[serde(default)]
    pub keeps: Amounts,
    /// Damage, out of 100, from one cycle with every place staffed, or from an hour of making air.
    #[serde(default)]
    pub wear: Hundredths<0, 10_000>,
    pub store: Option<Storage>,
    /// The needs that are met here, each with how well in percent.
    #[serde(default)]
    pub serves: Amounts<NeedDef>,
    /// What meeting a need here leaves in mind.
    pub thought: Option<ThoughtId>,
    /// How much faster, in percent, working here drains each need.
    #[serde(default)]
    pub drains: Percents<NeedDef>,
    /// Each place belongs to one resident.
    #[serde(default)]
    pub home: bool,
    /// Newcomers arrive here.
    #[serde(default)]
    pub gate: bool,
    /// The research that unlocks it.
    pub project: Option<ProjectId>,
    /// It is built on a finished one of these, whose place it takes.
    pub over: Option<BuildingKind>,
    /// What the first delivery to the first site of this kind brings on.
    pub draws: Option<EventId>,
    /// Finishing it wins the game.
    #[serde(default)]
    pub wins: bool,
    /// The power that it needs.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub power: u32,
    /// In a shortage the lowest stop first. From 5 up, charge is held back to last it the night.
    #[serde(default, with = "Within::<0, 9>")]
    pub vital: u8,
    /// The power that it makes.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub generates: u32,
    /// It makes power only by daylight.
    #[serde(default)]
    pub solar: bool,
    /// The charge that it holds: power times hours.
    #[serde(default, with = "Within::<0, 100_000>")]
    pub battery: u32,
    /// It makes air for so many people in its room.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub air: u32,
    /// How fast those who lie here heal, in percent of a bed.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub heals: u32,
    /// It fires on raiders by itself.
    pub weapon: Option<Weapon>,
    /// Fighters stand guard here, and are hit half as often. Newcomers are of this type until each place has one.
    pub guards: Option<UnitKind>,
    /// How many steps it lights up at night, while it works.
    pub light: Option<Within<1, 9>>,
    /// The role that it gives its room.
    pub room: Option<RoomKind>,
    /// What it adds to a room's quality. For a floor, 5 is the best.
    #[serde(default, with = "Within::<0, 100>")]
    pub beauty: u32,
    /// What it takes from the quality of a room that wants quiet, in it or next door.
    #[serde(default, with = "Within::<0, 100>")]
    pub noise: u32,
    /// Of a door or a vent: for how many people air passes, from a full room to an empty one.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub passes: u32,
    /// The heat that it gives its room, or takes. With 40 tiles of wall, 400 makes it ten degrees warmer.
    #[serde(default, with = "Within::<{ -100_000 }, 100_000>")]
    pub warms: i32,
    /// It warms or cools no further than to this, and then draws no power.
    pub thermostat: Option<Celsius>,
    /// What it burns in an hour in which its power is needed. It `keeps` that too.
    #[serde(default)]
    pub fuel: Amounts,
    /// When it is badly worn, work at it may start a fire.
    #[serde(default)]
    pub sparks: bool,
    /// It stops in cold, in heat, and outdoors in a barren season.
    #[serde(default)]
    pub crop: bool,
    /// One of the dead is buried in it.
    #[serde(default)]
    pub grave: bool,
    /// It follows whichever of its recipes has a target that is not met, and otherwise rests.
    #[serde(default)]
    pub to_order: bool,
    /// Each of its `places` is a cart that takes so many goods, along roads and floors.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub carts: u32,
    /// What building it, using it or being near it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

fn slow_going() -> u8 {
    25
}

impl BuildingDef {
    /// Those who lie in it heal faster than in a bed.
    pub fn is_infirmary(&self) -> bool {
        self.heals > 100
    }

    pub fn blocks(&self) -> bool {
        self.walk == 0
    }

    /// It is there only to be looked at.
    pub fn is_an_ornament(&self) -> bool {
        self.beauty > 0 && !self.floor && self.places == 0
    }

    /// It lets air through a wall, and shuts by itself where that would be to the outside.
    pub fn is_a_vent(&self) -> bool {
        self.seals && self.blocks() && self.passes > 0
    }

    pub fn is_wired(&self) -> bool {
        self.power + self.generates + self.battery > 0
    }

    /// Whether it does anything that an event could halt.
    pub fn can_stop(&self) -> bool {
        self.places > 0 && self.guards.is_none()
            || self.is_wired()
            || self.air > 0
            || self.weapon.is_some()
            || self.gate
            || !self.effects.is_empty()
    }

    pub fn recipes(&self) -> impl Iterator<Item = RecipeId> + Clone {
        self.recipe.into_iter().chain(self.trades.iter().copied())
    }

    pub fn is_one_tile(&self) -> bool {
        self.picture.size() == (1, 1)
    }

    /// A wall that is drawn `+` runs on into its neighbours as `-` and `|`.
    pub fn joins_up(&self) -> bool {
        self.seals && self.is_one_tile() && self.picture.glyph(0, 0) == '+'
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    /// Bring producers' output to this building's store.
    Collect,
    /// Take stone to damaged buildings and mend them.
    Repair,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    /// How many goods it holds, of all items together.
    #[serde(with = "Within::<1, 1_000_000>")]
    pub holds: u32,
    /// A stash is used only when no other store has room.
    #[serde(default)]
    pub stash: bool,
    /// What it takes, until the player says otherwise. Without this, everything.
    pub accepts: Option<BTreeSet<ItemId>>,
    pub priority: Option<Within<1, 5>>,
}

/// The building as it is drawn, row by row. This is also its footprint.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
pub struct Picture(Vec<Vec<Glyph>>);

impl Picture {
    const LARGEST: usize = 9;

    pub fn size(&self) -> (i16, i16) {
        (self.0[0].len() as i16, self.0.len() as i16)
    }

    pub fn rows(&self) -> &[Vec<Glyph>] {
        &self.0
    }

    /// A blank, outside the picture.
    pub fn glyph(&self, x: i16, y: i16) -> char {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).map_or(' ', |glyph| glyph.0)
    }
}

impl TryFrom<Vec<String>> for Picture {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let rows = rows.iter().map(|row| row.chars().map(Glyph::new).collect());
        let rows: Vec<Vec<Glyph>> = rows.collect::<Result<_, _>>()?;
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 || width.max(rows.len()) > Self::LARGEST {
            Err(format!("a picture is 1 to {} tiles each way", Self::LARGEST))
        } else if rows.iter().any(|row| row.len() != width) {
            Err("the rows of a picture must be equally long".into())
        } else {
            Ok(Self(rows))
        }
    }
}
