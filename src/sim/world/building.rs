//! Buildings, and the sites that they begin as.

use std::collections::BTreeMap;

use super::{Bay, Berth, Handle, OrderTarget, Place, Stir, Stock, Store, Subject, World};
use crate::{
    defs::{BuildingKind, ItemId, RecipeDef, RecipeId, Text},
    sim::map::{Area, Headings, Pos},
};

pub type BuildingId = Handle<Building>;

#[derive(Clone, Debug)]
pub struct Building {
    pub kind: BuildingKind,
    pub area: Area,
    pub built: bool,
    /// Marked for demolition.
    pub doomed: bool,
    pub urgent: bool,
    pub damage: Damage,
    /// Lowers the number of places that are staffed.
    pub staff_limit: Option<u8>,
    /// Its output was full, and haulers have not finished clearing it.
    pub emptying: bool,
    /// The grid has no power for it.
    pub dark: bool,
    pub trade: Trade,
    pub store: Option<Store>,
    pub goods: BTreeMap<(Bay, ItemId), u32>,
}

impl Building {
    /// Whether it stands, has power, and is not worn out.
    pub fn is_working(&self) -> bool {
        self.built && !self.dark && self.damage < Damage::WORN_OUT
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

/// The headings under which buildings are filed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Planned(BuildingKind),
    Built(BuildingKind),
    /// Worth a repair, and nobody is on the way.
    Damaged,
    /// It has a place that nobody is in or on the way to.
    Open(BuildingKind),
    /// A home with a bed that is nobody's.
    Vacant,
    /// Large enough to stroll to.
    Landmark,
    /// On the grid and not worn out, with power or without.
    Lit(BuildingKind),
    Dark(BuildingKind),
    /// It has a weapon, and is working.
    Armed,
    /// It makes air, and is nearly worn out.
    Failing,
}

impl World {
    pub fn building_at(&self, at: Pos) -> Option<BuildingId> {
        self.index.building_at.get(&at).copied()
    }

    /// The buildings and sites that an area touches.
    pub fn buildings_in(&self, area: Area) -> impl Iterator<Item = BuildingId> {
        let mut found = rustc_hash::FxHashSet::default();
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
        let batch = self.recipe(id).into_iter().flat_map(|recipe| recipe.inputs.iter());
        let batches = batch.map(|(item, count)| (item, count * self.defs.rules.input_batches));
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
        let store = def.store.as_ref().map(Store::from);
        if !def.floor {
            let zoned: Vec<_> = area.tiles().filter(|&at| self.zone_at(at).is_some()).collect();
            zoned.into_iter().for_each(|at| self.set_zone(at, None));
        }
        let id = self.entities.spawn((Building {
            kind,
            area,
            built: false,
            doomed: false,
            urgent: false,
            damage: Damage::default(),
            staff_limit: None,
            emptying: false,
            dark: false,
            trade: Trade::First,
            store,
            goods: BTreeMap::new(),
        },));
        self.index.building_at.extend(area.tiles().map(|at| (at, id)));
        self.signpost(id);
        self.stir(Stir::Building(id));
        id
    }

    /// Changes anything about a building but its goods, its store and whether it is built.
    pub fn edit_building(&mut self, id: BuildingId, edit: impl FnOnce(&mut Building)) {
        edit(self.entities.get_mut(id));
        self.signpost(id);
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
        self.edit_building(id, |building| (building.built, building.urgent) = (true, false));
        let area = self.building(id).area;
        area.tiles().for_each(|at| self.set_terrain(at, self.map.terrain()[at]));
        if self.defs[self.building(id).kind].is_wired() {
            self.stir(Stir::Grid);
        }
        if self.building(id).store.is_some() {
            self.store_changed(Stock::Bay(id, Bay::Store));
        }
    }

    /// Removes a building or site. All that it held is left on the ground.
    pub fn remove_building(&mut self, id: BuildingId) {
        let bays = Bay::ALL.map(|bay| Stock::Bay(id, bay));
        let ledger = &self.index.ledger;
        let claimants = bays.iter().flat_map(|&bay| ledger.claims_on(bay)).map(|claim| claim.task);
        let visitors = ledger.berths_in(id).iter().map(|berth| berth.1);
        let workers = self.index.board.about(Subject::Building(id)).iter().map(|pinned| pinned.task);
        for task in claimants.chain(visitors).chain(workers).collect::<Vec<_>>() {
            self.upset(task);
        }
        self.upset_orders(|_, order| order.target == OrderTarget::Building(id));
        self.residents(id).to_vec().into_iter().for_each(|(_, resident)| self.set_home(resident, None));
        let (area, entrance) = (self.building(id).area, self.entrance(id));
        for at in area.tiles() {
            self.index.building_at.remove(&at);
            self.set_terrain(at, self.map.terrain()[at]);
        }
        bays.into_iter().for_each(|bay| _ = self.spill_all(bay, entrance));
        if self.defs[self.building(id).kind].is_wired() {
            self.stir(Stir::Grid);
        }
        self.entities.despawn(id);
        self.reshelve(id);
        self.signpost(id);
        self.stir(Stir::Building(id));
    }

    pub fn reshelve(&mut self, id: BuildingId) {
        Bay::ALL.into_iter().for_each(|bay| self.shelve(Stock::Bay(id, bay)));
    }

    /// Files the building under what it now is.
    pub(super) fn signpost(&mut self, id: BuildingId) {
        let Some((kind, damage, built)) = self.find(id).map(|found| (found.kind, found.damage, found.built)) else {
            return self.index.buildings.remove(id);
        };
        let at = self.entrance(id);
        if !built {
            return self.index.buildings.file(id, at, &[Sign::Planned(kind)]);
        }
        let mut signs = Headings::from_iter([Sign::Built(kind)]);
        let tended = self.index.ledger.berths_in(id).iter().any(|berth| berth.0 == Berth::Repair);
        signs.extend((damage.percent() >= self.defs.rules.repair_mends && !tended).then_some(Sign::Damaged));
        let def = &self.defs[kind];
        signs.extend((def.work.is_none() && self.free_place(id).is_some()).then_some(Sign::Open(kind)));
        signs.extend((def.home && self.residents(id).len() < def.places.into()).then_some(Sign::Vacant));
        signs.extend((!def.is_one_tile()).then_some(Sign::Landmark));
        let (is_dark, is_sound) = (self.building(id).dark, damage < Damage::WORN_OUT);
        signs.extend((def.is_wired() && is_sound).then_some(if is_dark { Sign::Dark(kind) } else { Sign::Lit(kind) }));
        signs.extend((def.weapon.is_some() && is_sound && !is_dark).then_some(Sign::Armed));
        signs.extend((def.air > 0 && damage >= Damage::FAILING).then_some(Sign::Failing));
        self.index.buildings.file(id, at, &signs);
    }
}
