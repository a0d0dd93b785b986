//! The game's definitions: read from TOML, laid over one another, linked and checked.

mod activity;
mod building;
mod causes;
mod checks;
mod climate;
mod color;
mod day;
mod derived;
mod effect;
mod effect_checks;
mod file_kind;
pub mod files;
mod fingerprint;
mod heading;
mod idle_fields;
mod item;
mod keys;
mod load;
mod merge;
mod mods;
mod names;
mod need;
mod person;
mod reading;
mod room;
mod rules;
mod schema;
mod shape;
mod society;
pub mod source;
mod spelling;
mod story;
mod terrain;
mod theme;
mod time;
pub mod tree;
mod unit;
mod values;

use std::{hash::Hash, ops::Index, sync::Arc};

pub use activity::{ActivityDef, ActivityId, ActivityKind, Venue};
pub use building::{BuildingDef, BuildingKind, Errand, Storage};
pub use climate::{Celsius, SeasonDef, SeasonId};
pub use color::{Color, UnitColor};
pub use day::{Category, DayState};
pub use effect::{Cause, Condition, Effect, Moment, Who};
pub use file_kind::FileKind;
pub use files::{DataFolders, built_in_files};
pub use item::{Amounts, ItemDef, ItemId, Percents, RecipeDef, RecipeId};
pub use keys::{Action, Key, Keymap};
pub use mods::{MOST_FILES, Mod, Owner};
pub(crate) use names::id_traits;
pub use names::{Id, Kind, Names};
pub use need::{NeedDef, NeedId, Pressure, ThoughtDef, ThoughtId, TraitDef, TraitId};
pub use person::{AilmentDef, AilmentId, Gear, GearSlot, PastDef, PastId, WishDef, WishId};
pub use reading::read;
pub use room::{Layout, LayoutDef, LayoutId, RoomDef, RoomKind};
pub use rules::{Rules, WorldDef};
pub use schema::schema;
pub use society::{BondDef, BondKind, Encounter, Society, Tale};
pub use source::{Problems, Source};
pub use spelling::{capitalized, unknown};
pub use story::{Blast, EventDef, EventId, Guide, GuideStep, ModeDef, ModeId, ProjectDef, ProjectId};
pub use terrain::{Gathering, Ground, TerrainDef, TerrainId};
pub use theme::{Role, ThemeDef, ThemeId};
pub use time::{TickCount, Ticks, TimeOfDay};
pub use unit::{Faction, LONGEST_RANGE, UnitDef, UnitKind, Weapon, WorkDef, WorkId};
pub use values::{Glyph, Shown, Text, Within, parse_text};

/// The tables that hold single values, and no entries.
const SINGLES: &[&str] = &["rules", "world", "keys", "guide", "society"];

/// A kind of definition that [`Defs`] holds a list of.
pub trait Listed: Kind + Sized {
    fn list(defs: &Defs) -> &[Self];
}

/// Declares every table once, for the struct, the lookups and the loader.
macro_rules! tables {
    ($($field:ident: $def:ty = $table:literal,)*) => {
        #[derive(Debug)]
        pub struct Defs {
            pub names: Arc<Names>,
            /// What was laid over the built-in definitions, lowest first.
            pub mods: Vec<Mod>,
            /// What loaded, and may not do what was meant.
            pub warnings: Problems,
            pub derived: derived::Derived,
            pub rules: Rules,
            pub world: WorldDef,
            pub keys: Keymap,
            pub guide: Guide,
            pub society: Society,
            $($field: Vec<$def>,)*
        }

        const TABLES: &[&str] = &[$($table),*];

        impl Defs {
            /// Equal for two sets of definitions that play the same, however they look and were written.
            /// Another release may make something else of the same ones.
            pub fn fingerprint(&self) -> u64 {
                let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
                (env!("CARGO_PKG_VERSION"), &self.rules, &self.society).hash(&mut hasher);
                $(if $table != ThemeDef::TABLE {
                    (self.names.of::<$def>(), &self.$field).hash(&mut hasher);
                })*
                hasher.digest()
            }

            fn entry_schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, schemars::Schema)> {
                vec![$(($table, generator.subschema_for::<$def>())),*]
            }

            fn link(linker: &mut load::Linker) -> Option<Self> {
                let (rules, world, keys) = (linker.single("rules"), linker.single("world"), linker.single("keys"));
                let (guide, society) = (linker.single("guide"), linker.single("society"));
                $(let $field = linker.entries::<$def>();)*
                Some(Self { names: linker.names(), mods: Vec::new(), warnings: Problems::default(), derived: Default::default(),
                    rules: rules?, world: world?, keys: keys?, guide: guide?,
                    society: society?, $($field: $field?,)* })
            }
        }

        $(impl Kind for $def {
            const TABLE: &'static str = $table;
        }

        impl Listed for $def {
            fn list(defs: &Defs) -> &[Self] {
                &defs.$field
            }
        })*
    };
}

tables! {
    items: ItemDef = "item",
    recipes: RecipeDef = "recipe",
    terrain: TerrainDef = "terrain",
    buildings: BuildingDef = "building",
    work: WorkDef = "work",
    units: UnitDef = "unit",
    needs: NeedDef = "need",
    thoughts: ThoughtDef = "thought",
    traits: TraitDef = "trait",
    projects: ProjectDef = "project",
    events: EventDef = "event",
    modes: ModeDef = "mode",
    seasons: SeasonDef = "season",
    rooms: RoomDef = "room",
    layouts: LayoutDef = "layout",
    pasts: PastDef = "past",
    wishes: WishDef = "wish",
    ailments: AilmentDef = "ailment",
    activities: ActivityDef = "activity",
    themes: ThemeDef = "theme",
}

impl Defs {
    pub fn all<'a, T: Listed + 'a>(&'a self) -> impl Iterator<Item = (Id<T>, &'a T)> {
        T::list(self).iter().enumerate().map(|(index, def)| (Id::new(index), def))
    }

    pub fn ids<T: Listed>(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..T::list(self).len()).map(Id::new)
    }

    /// The name that files know it by.
    pub fn key<T: Kind>(&self, id: Id<T>) -> &str {
        &self.names.of::<T>()[id.index()]
    }

    /// Its table, and its name there.
    pub fn path<T: Kind>(&self, id: Id<T>) -> [&str; 2] {
        [T::TABLE, self.key(id)]
    }

    pub fn find<T: Kind>(&self, key: &str) -> Result<Id<T>, String> {
        self.names.find(key)
    }

    pub fn kinds_that(&self, is_so: fn(&BuildingDef) -> bool) -> impl Iterator<Item = BuildingKind> {
        self.ids().filter(move |&kind| is_so(&self[kind]))
    }

    /// The one of this name or, failing that, the first.
    pub fn theme(&self, name: Option<&str>) -> &ThemeDef {
        &self.themes[name.and_then(|name| self.names.id::<ThemeDef>(name)).map_or(0, Id::index)]
    }

    pub fn layout(&self, id: LayoutId) -> &Layout {
        &self.derived.layouts[id.index()]
    }

    /// What a kind of building keeps for refilling masks, if it is an air post.
    pub fn bottled_air(&self, kind: BuildingKind) -> Option<ItemId> {
        self[kind].keeps.iter().map(|(item, _)| item).find(|&item| self[item].satisfies.of(self.rules.breath) > 0)
    }

    pub fn is_flammable(&self, kind: BuildingKind) -> bool {
        let def = &self[kind];
        !def.seals && (def.sparks || def.cost.iter().any(|(item, _)| self[item].burns))
    }

    /// The one that it starts with.
    pub fn recipe_of(&self, kind: BuildingKind) -> Option<&RecipeDef> {
        self[kind].recipe.map(|recipe| &self[recipe])
    }

    /// The items that meet a need, with how much each gives, best first.
    pub fn nourishment(&self, need: NeedId) -> &[(ItemId, u32)] {
        &self.derived.nourishment[need.index()]
    }

    /// The kinds of building that meet a need by the time that is spent in them.
    pub fn resorts(&self, need: NeedId) -> &[BuildingKind] {
        &self.derived.resorts[need.index()]
    }

    pub fn has_canteen(&self, need: NeedId) -> bool {
        self.derived.has_canteen[need.index()]
    }

    /// Whether goods are the usual way to meet a need, as they are for food, and no mere treat.
    pub fn takes_goods(&self, need: NeedId) -> bool {
        let has_goods = !self.nourishment(need).is_empty() && need != self.rules.breath;
        has_goods && (self.has_canteen(need) || self.resorts(need).is_empty())
    }

    /// The kinds of building that a unit of this type could live in.
    pub fn homes_for(&self, kind: UnitKind) -> &[BuildingKind] {
        &self.derived.homes[kind.index()]
    }

    /// Whether lives depend on it.
    pub fn is_food(&self, item: ItemId) -> bool {
        self[item].satisfies.iter().any(|(need, _)| self[need].kills_in.is_some() && self.takes_goods(need))
    }

    /// It is food, or some recipe makes food of it.
    pub fn leads_to_food(&self, item: ItemId) -> bool {
        let makes_food = |recipe: &RecipeDef| recipe.outputs.iter().any(|(made, _)| self.is_food(made));
        self.is_food(item) || self.all().any(|(_, recipe)| makes_food(recipe) && recipe.inputs.of(item) > 0)
    }

    pub fn yields(&self, terrain: TerrainId, item: ItemId) -> bool {
        self[terrain].gather.as_ref().is_some_and(|gathering| gathering.yields.of(item) > 0)
    }

    pub fn bears_food(&self, terrain: TerrainId) -> bool {
        self[terrain].gather.iter().flat_map(|gathering| gathering.yields.iter()).any(|(item, _)| self.is_food(item))
    }

    /// "10 wood for 12 stone".
    pub fn describe(&self, recipe: RecipeId) -> String {
        let def = &self[recipe];
        match (self.products(def), self.list_goods(def.inputs.iter())) {
            (made, _) if made.is_empty() => def.doing.to_string(),
            (made, used) if used.is_empty() => made,
            (made, used) => format!("{made} for {used}"),
        }
    }

    /// "2 metal", "1 haulbot".
    pub fn products(&self, recipe: &RecipeDef) -> String {
        let goods = recipe.outputs.iter().map(|(item, count)| self.count_of(item, count));
        let unit = recipe.unit.map(|kind| format!("1 {}", self[kind].name.to_lowercase()));
        unit.into_iter().chain(goods).collect::<Vec<_>>().join(", ")
    }

    /// The names of the mods that change the game, and not only a player's keys.
    pub fn mods_in_force(&self) -> impl Iterator<Item = &str> {
        self.mods.iter().filter(|it| !it.portable.is_empty()).map(|it| &*it.name)
    }

    /// "5 meals", "1 meal".
    pub fn count_of(&self, item: ItemId, count: impl Into<u64>) -> String {
        let (count, def) = (count.into(), &self[item]);
        format!("{count} {}", def.one.as_ref().filter(|_| count == 1).unwrap_or(&def.name))
    }

    /// "2 stone, 5 wood".
    pub fn list_goods(&self, goods: impl IntoIterator<Item = (ItemId, u32)>) -> String {
        let each = goods.into_iter().map(|(item, count)| self.count_of(item, count));
        each.collect::<Vec<_>>().join(", ")
    }
}

impl<T: Listed> Index<Id<T>> for Defs {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::list(self)[id.index()]
    }
}
