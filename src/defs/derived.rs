//! What follows from the definitions: the defaults that depend on others, and lists that a tick should not have to make.

use std::{cmp::Reverse, mem::take};

use super::{
    ActivityDef, ActivityId, BuildingDef, BuildingKind, Category, Cause, Defs, Effect, Faction, ItemDef, ItemId,
    Layout, NeedDef, NeedId, UnitDef,
};

#[derive(Debug, Default)]
pub struct Derived {
    /// By need: the items that meet it, with how much each gives, best first.
    pub(super) nourishment: Vec<Vec<(ItemId, u32)>>,
    /// By need: the buildings that meet it by time spent in them.
    pub(super) resorts: Vec<Vec<BuildingKind>>,
    /// By need: whether any kind of building is stocked with goods for it.
    pub(super) has_canteen: Vec<bool>,
    /// By unit type: the kinds of building that it can live in.
    pub(super) homes: Vec<Vec<BuildingKind>>,
    /// The effects that are given again and again, each with its place among its cause's.
    pub repeating: Vec<(Cause, usize)>,
    /// The standing effects of events and projects, which are the whole crew's.
    pub shared: Vec<(Cause, usize)>,
    /// By layout. One that cannot be read is empty, and is reported by the checks.
    pub(super) layouts: Vec<Layout>,
    /// The kinds of building at which a mask can be refilled from a bottle.
    pub air_posts: Vec<BuildingKind>,
    /// The items that are worn.
    pub gear: Vec<ItemId>,
    /// The activities that everyone does.
    pub common: Vec<ActivityId>,
    /// Whether any type of the crew needs air.
    pub has_breathers: bool,
    /// Whether any building has rates that hold while it is in use.
    pub buildings_have_rates: bool,
}

impl Defs {
    pub(super) fn fill_in(&mut self) {
        for need in self.ids::<NeedDef>() {
            let each = self.all::<ItemDef>().map(|(item, def)| (item, def.satisfies.of(need)));
            let mut items: Vec<_> = each.filter(|item| item.1 > 0).collect();
            items.sort_by_key(|item| Reverse(item.1));
            self.derived.nourishment.push(items);
            let resorts = self
                .ids::<BuildingDef>()
                .filter(|&kind| self[kind].serves.of(need) > 0 && !self.serves_meals(kind, need));
            self.derived.resorts.push(resorts.collect());
            self.derived.has_canteen.push(self.ids().any(|kind| self.serves_meals(kind, need)));
        }
        for index in 0..self.units.len() {
            self.fill_in_parts(index);
        }
        let breathes = |def: &UnitDef| def.faction() == Faction::Crew && def.needs.contains(&self.rules.breath);
        self.derived.has_breathers = self.units.iter().any(breathes);
        self.derived.layouts = self.layouts.iter().map(|def| def.read(self).unwrap_or_default()).collect();
        self.derived.air_posts = self.ids().filter(|&kind| self.bottled_air(kind).is_some()).collect();
        self.derived.gear = self.ids::<ItemDef>().filter(|&item| self[item].gear.is_some()).collect();
        self.derived.common = self.ids::<ActivityDef>().filter(|&id| self[id].for_all).collect();
        self.spell_out_effects();
        self.derived.repeating = self.effects_that(|_, effect| effect.every.is_some());
        self.derived.shared = self
            .effects_that(|cause, effect| matches!(cause, Cause::Event(_) | Cause::Project(_)) && effect.is_standing());
        self.derived.buildings_have_rates =
            self.buildings.iter().any(|def| def.effects.iter().any(Effect::is_standing));
    }

    fn effects_that(&self, is_so: fn(Cause, &Effect) -> bool) -> Vec<(Cause, usize)> {
        let mut found = Vec::new();
        for cause in self.causes() {
            let effects = self.effects(cause).iter().enumerate();
            found.extend(effects.filter(|(_, effect)| is_so(cause, effect)).map(|(index, _)| (cause, index)));
        }
        found
    }

    /// Whether a building is stocked with goods that meet a need, and so is only a place to consume them.
    pub fn serves_meals(&self, kind: BuildingKind, need: NeedId) -> bool {
        let def = &self[kind];
        def.serves.of(need) > 0 && def.keeps.iter().any(|(item, _)| self[item].satisfies.of(need) > 0)
    }

    fn fill_in_parts(&mut self, index: usize) {
        let (breath, def) = (self.rules.breath, &mut self.units[index]);
        match def.breathes {
            Some(true) => _ = def.needs.insert(breath),
            Some(false) => _ = def.needs.remove(&breath),
            None => {}
        }
        let def: &UnitDef = &self.units[index];
        let is_crew = def.faction() == Faction::Crew;
        let is_alive = def.needs.iter().any(|&need| need == breath || self[need].category == Category::Sleep);
        let has_mind = is_crew && def.mind.unwrap_or(is_alive);
        let meets_a_need = |home: &BuildingDef| def.needs.iter().any(|&need| home.serves.of(need) > 0);
        // A person also takes a home that is meant for nothing in particular, or for sleep that it can do without.
        let is_a_bed = |home: &BuildingDef| home.serves.iter().all(|(need, _)| self[need].category == Category::Sleep);
        let suits = |&kind: &BuildingKind| meets_a_need(&self[kind]) || has_mind && is_a_bed(&self[kind]);
        let homes: Vec<_> = self.kinds_that(|home| home.home).filter(suits).collect();
        let has_home = is_crew && def.home.unwrap_or(!homes.is_empty());
        let is_named = is_crew && def.named.unwrap_or(has_mind);
        let def = &mut self.units[index];
        (def.home, def.mind, def.named) = (Some(has_home), Some(has_mind), Some(is_named));
        self.derived.homes.push(homes);
    }

    /// The rates that traits and projects state in fields of their own are effects like any others.
    fn spell_out_effects(&mut self) {
        for def in &mut self.traits {
            let (morale, speed, productivity, drains) =
                (def.morale, def.speed, def.productivity, take(&mut def.drains));
            let effect = Effect { morale, speed, productivity, drains, ..Effect::default() };
            def.effects.extend(Some(effect).filter(Effect::has_rates));
        }
        for def in &mut self.projects {
            let effect = Effect { boosts: take(&mut def.boosts), armour: def.armour, ..Effect::default() };
            def.effects.extend(Some(effect).filter(Effect::has_rates));
        }
    }
}
