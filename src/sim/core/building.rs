//! Buildings, and the sites that they begin as.

use std::{collections::BTreeMap, hash::Hash};

use rustc_hash::FxHashSet;

use super::{Bay, Handle, Place, Stir, Stock, Store, Target, World};
use crate::{
    defs::{BuildingDef, BuildingKind, ItemId, RecipeDef, RecipeId, Text},
    sim::map::{Area, Pos, Tags},
};

pub type BuildingId = Handle<Building>;

#[derive(Clone, Debug)]
pub struct Building {
    pub kind: BuildingKind,
    pub area: Area,
    pub built: bool,
    /// Of a site: the wall that stands there until it is finished.
    pub replaces: Option<BuildingKind>,
    /// Marked for demolition.
    pub to_demolish: bool,
    pub urgent: bool,
    pub damage: Damage,
    /// Lowers the number of places that are staffed.
    pub staff_limit: Option<u8>,
    /// Its output was full, and haulers have not finished clearing it.
    pub emptying: bool,
    /// There is no power for it.
    pub unpowered: bool,
    /// An event has stopped it.
    pub halted: bool,
    /// It has less than an hour's fuel.
    pub unfuelled: bool,
    pub trade: Trade,
    pub store: Option<Store>,
    pub goods: BTreeMap<(Bay, ItemId), u32>,
}

impl Building {
    /// Whether it lacks power or fuel, or has been halted.
    pub fn is_off(&self) -> bool {
        self.unpowered || self.halted || self.unfuelled
    }

    /// Whether it stands, is on, and is not worn out.
    pub fn is_working(&self) -> bool {
        self.built && !self.is_off() && self.damage < Damage::WORN_OUT
    }

    /// What feet, air and shots meet here.
    pub fn standing(&self) -> Option<BuildingKind> {
        if self.built { Some(self.kind) } else { self.replaces }
    }

    pub fn bay(&self, bay: Bay) -> impl Iterator<Item = (ItemId, u32)> {
        self.goods.iter().filter(move |(key, _)| key.0 == bay).map(|(key, &count)| (key.1, count))
    }

    pub fn all_goods(&self) -> impl Iterator<Item = (Bay, ItemId, u32)> {
        self.goods.iter().map(|(&(bay, item), &count)| (bay, item, count))
    }
}

/// Which of its recipes a building follows.
#[derive(Clone, Debug, PartialEq)]
pub enum Trade {
    First,
    Chosen(RecipeId),
    /// A mod has taken away the recipe of this name. Another would spend other goods, so it waits for the player.
    Withdrawn(Text),
}

/// In hundredths of a percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Damage(pub u32);

impl Damage {
    pub const FAILING: Self = Self(6000);
    pub const WORN_OUT: Self = Self(10_000);

    pub fn of(percent: u32) -> Self {
        Self(percent.min(100) * 100)
    }

    pub fn percent(self) -> u32 {
        (self.0 / 100).min(100)
    }

    pub fn worn_by(self, hundredths: u32) -> Self {
        Self(self.0.saturating_add(hundredths)).min(Self::WORN_OUT)
    }

    pub fn mended_by(self, percent: u32) -> Self {
        Self(self.0.saturating_sub(percent * 100))
    }
}

/// What buildings can be looked up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuildingTag {
    Planned(BuildingKind),
    Built(BuildingKind),
    /// Worth a repair, and nobody is on the way.
    Damaged,
    /// It has a place that nobody is in or on the way to.
    Open(BuildingKind),
    /// Large enough to stroll to.
    Landmark,
    /// It makes, stores or uses power and is neither worn out nor halted, with power or without.
    Powered(BuildingKind),
    Unpowered(BuildingKind),
    /// It has a weapon, and is working.
    Armed,
    /// It makes air, and is nearly worn out.
    Failing,
}

impl World {
    pub fn building_at(&self, at: Pos) -> Option<BuildingId> {
        self.index.building_at.get(&at).copied()
    }

    pub fn def_of(&self, id: BuildingId) -> &BuildingDef {
        &self.defs[self.building(id).kind]
    }

    /// Those that stand, of the kinds that are so, by kind and then oldest first.
    pub fn built_that(&self, is_so: fn(&BuildingDef) -> bool) -> Vec<BuildingId> {
        self.defs.kinds_that(is_so).flat_map(|kind| self.buildings().sorted(BuildingTag::Built(kind))).collect()
    }

    pub fn stir_buildings(&mut self, kind: BuildingKind) {
        for id in self.buildings().sorted(BuildingTag::Built(kind)) {
            self.stir(Stir::Building(id));
        }
    }

    /// The buildings and sites that an area touches.
    pub fn buildings_in(&self, area: Area) -> impl Iterator<Item = BuildingId> {
        let mut found = FxHashSet::default();
        area.tiles().filter_map(|at| self.building_at(at)).filter(move |&id| found.insert(id))
    }

    /// Where goods are handed in and out.
    pub fn entrance(&self, id: BuildingId) -> Pos {
        let area = self.building(id).area;
        Pos::new(area.centre().x, area.max.y)
    }

    /// The tile of a numbered place: the blanks of the picture first, so that people stand inside.
    pub fn place_at(&self, id: BuildingId, number: u8) -> Pos {
        let building = self.building(id);
        let glyphs = self.defs[building.kind].picture.rows().iter().flatten();
        let tiles = building.area.tiles().zip(glyphs);
        let blanks = tiles.clone().filter(|tile| tile.1.0 == ' ');
        let mut places = blanks.chain(tiles.filter(|tile| tile.1.0 != ' '));
        places.nth(number.into()).map_or(building.area.min, |tile| tile.0)
    }

    pub fn free_place(&self, building: BuildingId) -> Option<Place> {
        let mut numbers = 0..self.defs[self.building(building).kind].places;
        let number = numbers.find(|&number| self.index.ledger.places_in(building).all(|held| held.0 != number))?;
        Some(Place { building, number })
    }

    pub fn trade(&self, id: BuildingId) -> Option<RecipeId> {
        let building = self.building(id);
        match building.trade {
            Trade::First => self.defs[building.kind].recipe,
            Trade::Chosen(recipe) => Some(recipe),
            Trade::Withdrawn(_) => None,
        }
    }

    pub fn recipe(&self, id: BuildingId) -> Option<&RecipeDef> {
        self.trade(id).map(|recipe| &self.defs[recipe])
    }

    /// What a building keeps in its input: for its recipe, and besides.
    pub fn kept(&self, id: BuildingId) -> impl Iterator<Item = (ItemId, u32)> {
        let recipe = self.recipe(id);
        // Units and things that are made to order are dear, and made seldom.
        let ahead = if recipe.is_some_and(|it| it.unit.is_some()) || self.def_of(id).to_order {
            1
        } else {
            self.defs.rules.input_batches
        };
        let batches =
            recipe.into_iter().flat_map(|it| it.inputs.iter()).map(move |(item, count)| (item, count * ahead));
        batches.chain(self.defs[self.building(id).kind].keeps.iter())
    }

    pub fn keeps(&self, id: BuildingId, item: ItemId) -> u32 {
        self.kept(id).filter(|kept| kept.0 == item).map(|kept| kept.1).sum()
    }

    pub fn is_output_full(&self, id: BuildingId) -> bool {
        self.building(id).bay(Bay::Output).map(|held| held.1).sum::<u32>() >= self.defs.rules.output_holds
    }

    pub fn add_site(&mut self, kind: BuildingKind, top_left: Pos) -> BuildingId {
        let def = &self.defs[kind];
        let area = Area::sized(top_left, def.picture.size());
        let (store, unfuelled) = (def.store.as_ref().map(Store::from), !def.fuel.is_empty());
        if !def.floor {
            let zoned: Vec<_> = area.tiles().filter(|&at| self.zone_at(at).is_some()).collect();
            for at in zoned {
                self.set_zone(at, None);
            }
        }
        let id = self.entities.spawn((Building {
            kind,
            area,
            built: false,
            replaces: None,
            to_demolish: false,
            urgent: false,
            damage: Damage::default(),
            staff_limit: None,
            emptying: false,
            unpowered: false,
            unfuelled,
            halted: self.colony.halting(&self.defs, kind).is_some(),
            trade: Trade::First,
            store,
            goods: BTreeMap::new(),
        },));
        self.index.building_at.extend(area.tiles().map(|at| (at, id)));
        self.tag_building(id);
        self.stir(Stir::Building(id));
        id
    }

    /// Changes anything about a building but its goods, its store and whether it is built.
    pub fn edit_building(&mut self, id: BuildingId, edit: impl FnOnce(&mut Building)) {
        edit(self.entities.get_mut(id));
        self.tag_building(id);
        self.stir(Stir::Building(id));
    }

    pub fn set_building_store(&mut self, id: BuildingId, store: Store) {
        self.edit_building(id, |building| building.store = Some(store));
        self.store_changed(Stock::Bay(id, Bay::Store));
    }

    /// Adds a building that is already built.
    pub fn erect(&mut self, kind: BuildingKind, top_left: Pos) -> BuildingId {
        let id = self.add_site(kind, top_left);
        self.raise(id);
        id
    }

    pub fn raise(&mut self, id: BuildingId) {
        self.edit_building(id, |building| (building.built, building.urgent, building.replaces) = (true, false, None));
        let Building { kind, area, .. } = *self.building(id);
        for at in area.tiles() {
            self.set_terrain(at, self.map.terrain()[at]);
        }
        if self.building(id).store.is_some() {
            self.store_changed(Stock::Bay(id, Bay::Store));
        }
        (self.hooks.building_changed)(self, id, kind);
    }

    /// Removes a building or site. All that it held is left on the ground.
    pub fn remove_building(&mut self, id: BuildingId) {
        let bays = Bay::ALL.map(|bay| Stock::Bay(id, bay));
        let mut tasks: Vec<_> =
            bays.iter().flat_map(|&bay| self.ledger().claims_on(bay)).map(|claim| claim.task).collect();
        tasks.extend(self.ledger().bookings_in(id).iter().map(|booking| booking.1));
        tasks.extend(self.board().about(Target::Building(id)).iter().map(|posting| posting.task));
        for task in tasks {
            self.upset(task);
        }
        let Building { kind, area, .. } = *self.building(id);
        let entrance = self.entrance(id);
        for at in area.tiles() {
            self.index.building_at.remove(&at);
            self.set_terrain(at, self.map.terrain()[at]);
        }
        for bay in bays {
            self.spill_all(bay, entrance);
        }
        self.entities.despawn(id);
        self.tag_bays(id);
        self.tag_building(id);
        self.stir(Stir::Building(id));
        (self.hooks.building_changed)(self, id, kind);
    }

    pub fn tag_bays(&mut self, id: BuildingId) {
        for bay in Bay::ALL {
            self.tag_stock(Stock::Bay(id, bay));
        }
    }

    /// Files the building under what it now is.
    pub(super) fn tag_building(&mut self, id: BuildingId) {
        if self.exists(id) {
            let (at, tags) = (self.entrance(id), self.building_tags(id));
            self.index.buildings.file(id, at, &tags);
        } else {
            self.index.buildings.remove(id);
        }
    }

    fn building_tags(&self, id: BuildingId) -> Tags<BuildingTag> {
        let building = self.building(id);
        let (kind, def) = (building.kind, &self.defs[building.kind]);
        if !building.built {
            return Tags::from_iter([BuildingTag::Planned(kind)]);
        }
        let mut tags = Tags::from_iter([BuildingTag::Built(kind)]);
        if building.damage.percent() >= self.defs.rules.repair_mends && self.ledger().tenders(id).next().is_none() {
            tags.push(BuildingTag::Damaged);
        }
        if def.work.is_none() && self.free_place(id).is_some() {
            tags.push(BuildingTag::Open(kind));
        }
        if !def.is_one_tile() {
            tags.push(BuildingTag::Landmark);
        }
        if def.is_wired() && !building.halted && !building.unfuelled && building.damage < Damage::WORN_OUT {
            tags.push(if building.unpowered { BuildingTag::Unpowered(kind) } else { BuildingTag::Powered(kind) });
        }
        if def.weapon.is_some() && building.is_working() {
            tags.push(BuildingTag::Armed);
        }
        if def.air > 0 && building.damage >= Damage::FAILING {
            tags.push(BuildingTag::Failing);
        }
        tags
    }
}
