//! The numbers and names that the colony's rules lean on.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    building::BuildingKind,
    climate::Celsius,
    item::{Amounts, ItemId},
    need::{NeedId, ThoughtId},
    story::ModeId,
    terrain::TerrainId,
    time::{Ticks, TimeOfDay},
    unit::{UnitKind, WorkId},
    values::{Text, Within},
};

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The kind of work that carrying to stores and buildings is.
    pub haul_work: WorkId,
    /// The kind of work that fetching for a site, building and demolishing are.
    pub build_work: WorkId,
    /// Time between sweeps for stray goods and stale reservations.
    pub sweep: Ticks,
    /// How far a colonist sees, in tiles.
    #[serde(with = "Within::<2, 40>")]
    pub sight: i32,
    /// A job that has waited this long counts as one step nearer.
    pub patience: Ticks,
    /// Work within so many steps comes before any that is farther, whatever its priority, unless that is urgent.
    #[serde(with = "Within::<1, 10_000>")]
    pub nearby_work: u32,
    /// Steps that a fresh pile counts as farther, so that a gatherer makes up a full load.
    #[serde(with = "Within::<0, 100>")]
    pub fresh_pile: u32,
    /// Steps out of the way that a carrier goes for another stack or another site.
    #[serde(with = "Within::<0, 100>")]
    pub detour: u32,
    /// A source is passed over when it is this many steps farther than a lower-ranked one.
    #[serde(with = "Within::<0, 10_000>")]
    pub source_margin: u32,
    /// Other work must count as this many steps better to draw a worker from a shift.
    #[serde(with = "Within::<0, 1000>")]
    pub shift_loyalty: u32,
    /// How many batches of input a producer keeps in hand.
    #[serde(with = "Within::<1, 100>")]
    pub input_batches: u32,
    /// How many goods wait in a producer before it is full.
    #[serde(with = "Within::<1, 10_000>")]
    pub output_holds: u32,
    /// The most that a storage building's porter fetches at once.
    #[serde(with = "Within::<1, 10_000>")]
    pub porter_load: u32,
    /// The percentage of its cost that a demolished building returns.
    #[serde(with = "Within::<0, 100>")]
    pub refund: u32,
    /// What repairs are made with.
    pub repair_item: ItemId,
    /// Damage, out of 100, that one of them mends. Less damage than this is left alone.
    #[serde(with = "Within::<1, 100>")]
    pub repair_mends: u32,
    /// How long it takes to use one.
    pub repair_takes: Ticks,
    /// A delivery this many steps from its end is finished when work hours end.
    #[serde(with = "Within::<0, 1000>")]
    pub last_delivery: u32,
    /// How long a need that cannot be met is put off.
    pub retry: Ticks,
    /// Morale before any thought is counted.
    #[serde(with = "Within::<0, 100>")]
    pub base_morale: i32,
    /// Below this morale, work hours become free time.
    #[serde(with = "Within::<0, 100>")]
    pub low_morale: i32,
    /// A colonist who stays below this morale leaves.
    #[serde(with = "Within::<0, 100>")]
    pub miserable: i32,
    /// How long they put up with it first.
    pub leaves_after: Ticks,
    /// What a death leaves in the others' minds.
    pub grief: ThoughtId,
    /// How long healing from nothing to full health takes.
    pub heals_in: Ticks,
    /// A colonist with less health is down, unless hunger still drives it on. It gets up at twice this.
    #[serde(with = "Within::<0, 50>")]
    pub downed_below: u32,
    /// The work that the first level of a skill takes. The second takes four times as much in all.
    pub first_skill_level: Ticks,
    /// Productivity, in percent, that each level adds.
    #[serde(with = "Within::<0, 100>")]
    pub skill_bonus: u32,
    /// When a newcomer may come up, each day.
    pub arrival_time: TimeOfDay,
    /// The average morale that newcomers ask for.
    #[serde(with = "Within::<0, 100>")]
    pub arrival_morale: i32,
    /// The need that is a mask's charge.
    pub breath: NeedId,
    /// How long the air of one tile lasts one person.
    pub tile_air: Ticks,
    /// A room's air, in percent, below which it cannot be breathed. It can again from 10 more.
    #[serde(with = "Within::<1, 90>")]
    pub thin_air: u32,
    /// A room gives air to the next only while it has more than this percentage.
    #[serde(with = "Within::<0, 100>")]
    pub shares_air_above: u32,
    /// The temperature outdoors in a colony that has no seasons.
    pub mild: Celsius,
    /// The temperature of rock.
    pub underground: Celsius,
    /// Outside these, each degree slows people by a percent.
    pub comfortable: [Celsius; 2],
    /// Outside these, people are hurt.
    pub bearable: [Celsius; 2],
    /// Outside these, a crop stops.
    pub crops_grow: [Celsius; 2],
    /// What being below what is comfortable leaves in mind.
    pub cold: ThoughtId,
    /// The same, above it.
    pub hot: ThoughtId,
    /// With more beds than this, a room is crowded.
    #[serde(with = "Within::<1, 1000>")]
    pub private_beds: u32,
    /// The quality from which a room is decent.
    #[serde(with = "Within::<0, 100>")]
    pub decent_room: i32,
    /// The quality from which it is fine.
    #[serde(with = "Within::<0, 100>")]
    pub fine_room: i32,
    /// The chance, in percent, that a burning tile sets fire to each one beside it in two minutes.
    #[serde(with = "Within::<0, 100>")]
    pub fire_spreads: u32,
    /// A burning tile uses the air of so many people.
    #[serde(with = "Within::<0, 1000>")]
    pub fire_breathes: u32,
    /// With so many tiles burning, a room is too dangerous to be in.
    #[serde(with = "Within::<1, 10_000>")]
    pub blaze: usize,
    pub sunrise: TimeOfDay,
    pub sunset: TimeOfDay,
    /// How long someone who is shot down would take to bleed from full health to death.
    pub bleeds_in: Ticks,
    /// A colonist with less health goes to an infirmary.
    #[serde(with = "Within::<0, 100>")]
    pub hurt_below: u32,
    /// A fighter or a raider with less health runs.
    #[serde(with = "Within::<0, 100>")]
    pub runs_below: u32,
    /// Raiders give up after this long.
    pub raid_lasts: Ticks,
    /// What each colonist adds to the colony's wealth.
    #[serde(with = "Within::<0, 10_000>")]
    pub colonist_worth: u64,
    /// For this long after a death, raids are a fifth smaller.
    pub mercy: Ticks,
}

/// How a seeded world is made.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorldDef {
    #[serde(with = "Within::<64, 2048>")]
    pub width: i16,
    #[serde(with = "Within::<48, 2048>")]
    pub height: i16,
    pub ground: TerrainId,
    pub marsh: TerrainId,
    pub water: TerrainId,
    pub rock: TerrainId,
    pub ore: TerrainId,
    pub tree: TerrainId,
    pub fruit_tree: TerrainId,
    pub ruin: TerrainId,
    pub salvage: TerrainId,
    /// What the starting hall, and the room tool's outline, are made of.
    pub wall: BuildingKind,
    pub door: BuildingKind,
    /// The buildings along the hall's north wall.
    pub hall: Vec<BuildingKind>,
    /// The buildings outside it, to the north.
    pub yard: Vec<BuildingKind>,
    /// The mode, unless the player chooses another.
    pub mode: ModeId,
    pub crew: Vec<UnitKind>,
    /// What the stash holds at the start.
    pub supplies: Amounts,
    pub colony_names: Vec<Text>,
    pub colonist_names: Vec<Text>,
    pub words: Words,
}

/// What the game says of how people come and go, and of winning. `{colony}` stands for the colony's name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Words {
    /// The first line of the log.
    pub founded: Text,
    /// After a newcomer's name.
    pub arrived: Text,
    /// After the name of someone who has left for good.
    pub left: Text,
    /// Their entry in the queue, on the way there.
    pub leave: Text,
    /// The log's line for a win.
    pub won: Text,
    /// After the colony's name, at the head of the chronicle.
    pub triumph: Text,
    /// The title of the screen that a win opens.
    pub ending: Text,
    /// After "Esc", on that screen.
    pub plays_on: Text,
    /// The first sentence of the help.
    pub aim: Text,
    /// What the chronicle calls those who raid.
    pub raiders: Text,
    /// What the points for a win are for.
    pub goal: Text,
}
