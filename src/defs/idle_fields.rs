//! Fields and entries that are sound, and can have no effect.

use super::{
    ActivityDef, AilmentDef, BuildingDef, BuildingKind, Category, Defs, Effect, EventDef, Faction, Id, ItemDef, ItemId,
    Kind, ModeDef, Moment, NeedDef, NeedId, ProjectDef, RecipeDef, RoomDef, TerrainDef, ThoughtDef, TraitDef, UnitDef,
    WorkDef,
};

/// Takes the path of a field from the top of the files, and why it does nothing.
type Warn<'a> = dyn FnMut(&[&str], String) + 'a;

struct Search<'a, 'b> {
    defs: &'a Defs,
    effects: Vec<&'a Effect>,
    warn: &'a mut Warn<'b>,
}

pub fn find(defs: &Defs, warn: &mut Warn) {
    let effects = defs.causes().flat_map(|cause| defs.effects(cause)).collect();
    let mut search = Search { defs, effects, warn };
    search.buildings();
    search.needs();
    search.items();
    search.units();
    search.events();
    search.effects();
    search.what_nothing_names();
}

impl Search<'_, '_> {
    /// Warns of a field if it `is_idle` and a mod has written it.
    fn field<T: Kind>(&mut self, id: Id<T>, field: &str, is_idle: bool, reason: &str) {
        if is_idle {
            let path: Vec<&str> = self.defs.path(id).into_iter().chain(field.split('.')).collect();
            (self.warn)(&path, format!("`{field}` has no effect on {}: {reason}", self.defs.key(id)));
        }
    }

    /// Warns of an entry that a mod has named, as it must name any that it adds.
    fn entry<T: Kind>(&mut self, id: Id<T>, is_idle: bool, reason: &str) {
        let [table, key] = self.defs.path(id);
        if is_idle {
            let field = if [RecipeDef::TABLE, ActivityDef::TABLE].contains(&table) { "doing" } else { "name" };
            (self.warn)(&[table, key, field], format!("the {table} {key} {reason}"));
        }
    }

    fn is_felt(&self, need: NeedId) -> bool {
        self.defs.all::<UnitDef>().any(|(_, def)| def.faction() == Faction::Crew && def.needs.contains(&need))
    }

    /// Each of these needs, in the table `field`, must be someone's.
    fn by_need<T: Kind>(&mut self, id: Id<T>, field: &str, needs: impl Iterator<Item = NeedId>) {
        for need in needs {
            let field = format!("{field}.{}", self.defs.key(need));
            self.field(id, &field, !self.is_felt(need), "no unit type has that need");
            let is_breath = need == self.defs.rules.breath && field.starts_with("serves");
            self.field(id, &field, is_breath, "masks fill wherever there is air, which `air` makes");
        }
    }

    fn is_to_be_had(&self, item: ItemId) -> bool {
        let defs = self.defs;
        defs.world.supplies.of(item) > 0
            || defs.all::<RecipeDef>().any(|(_, def)| def.outputs.of(item) > 0)
            || defs.ids().any(|terrain| defs.yields(terrain, item))
            || defs.all::<EventDef>().any(|(_, def)| def.drops.of(item) > 0)
            || defs.all::<UnitDef>().any(|(_, def)| def.drops.of(item) > 0)
            || self.effects.iter().any(|effect| effect.goods.of(item) > 0)
    }

    /// Each of these goods, in the table `field`, must come from somewhere.
    fn by_item<T: Kind>(&mut self, id: Id<T>, field: &str, items: impl Iterator<Item = (ItemId, u32)>) {
        for (item, _) in items {
            if !self.is_to_be_had(item) {
                let ([table, key], item) = (self.defs.path(id), self.defs.key(item));
                (self.warn)(&[table, key, field, item], format!("{key} needs {item}, which nothing makes or brings"));
            }
        }
    }

    fn buildings(&mut self) {
        let defs = self.defs;
        for (id, def) in defs.all::<BuildingDef>() {
            let (works, is_staffed) = (def.recipe.is_some(), def.recipe.is_some() || def.errand.is_some());
            self.field(id, "wear", def.wear.0 > 0 && !works && def.air == 0, "only a `recipe`, or making `air`, wears");
            self.field(id, "work", def.work.is_some() && !is_staffed, "its staff need a `recipe` or an `errand`");
            self.field(id, "drains", !def.drains.is_empty() && !works, "it is for work on a `recipe`");
            self.field(id, "vital", def.vital > 0 && def.power == 0, "it needs no `power`");
            self.field(id, "thermostat", def.thermostat.is_some() && def.warms == 0, "it `warms` nothing");
            self.field(id, "crop", def.crop && !works, "it is for work on a `recipe`");
            self.field(id, "sparks", def.sparks && def.wear.0 == 0, "it has no `wear`");
            for (field, is_set) in [("room", def.room.is_some()), ("beauty", def.beauty > 0), ("warms", def.warms != 0)]
            {
                self.field(id, field, is_set && def.seals, "what `seals` a room is not in it");
            }
            self.field(id, "solar", def.solar && def.generates == 0, "it `generates` nothing");
            let is_a_post = def.errand.is_some() || def.guards.is_some();
            self.field(
                id,
                "places",
                def.places > 0 && !is_used(defs, id) && !is_a_post,
                "nobody has a reason to go in",
            );
            let thought = def.thought.map_or("", |thought| defs.key(thought));
            let reason = format!(
                "it is left by a need that is met here, and this `serves` none. For those who pass by, write \
                 `effects = [{{ every = \"30m\", within = 5, thought = \"{thought}\" }}]`"
            );
            self.field(id, "thought", def.thought.is_some() && def.serves.is_empty(), &reason);
            let when_built = [("project", def.project.is_some()), ("over", def.over.is_some()), ("wins", def.wins)];
            for (field, is_set) in when_built.into_iter().chain([("draws", def.draws.is_some())]) {
                self.field(id, field, is_set && def.group.is_none(), "without a `group` it cannot be built");
            }
            self.field(id, "draws", def.draws.is_some() && def.cost.is_empty(), "with no `cost`, nothing is delivered");
            let starts_with_it = [defs.world.wall, defs.world.door]
                .iter()
                .chain(&defs.world.hall)
                .chain(&defs.world.yard)
                .any(|&it| it == id);
            let is_never_built = def.group.is_none() && !starts_with_it;
            self.field(id, "cost", !def.cost.is_empty() && is_never_built, "without a `group` it is in no build menu");
            let awaits_building = def.effects.iter().any(|it| it.on == Some(Moment::Built));
            self.field(id, "effects", awaits_building && def.group.is_none(), "without a `group` it cannot be built");
            let earlier = defs.all::<BuildingDef>().take(id.index()).filter_map(|(_, it)| it.group.as_deref());
            let groups: Vec<&str> = earlier.collect();
            if let Some(group) = def.group.as_deref().filter(|group| !groups.contains(group))
                && let Some(meant) =
                    groups.iter().find(|it| strsim::levenshtein(&it.to_lowercase(), &group.to_lowercase()) <= 1)
            {
                (self.warn)(
                    &["building", defs.key(id), "group"],
                    format!("this makes a new heading; did you mean `{meant}`?"),
                );
            }
            let awaits_use = def.effects.iter().any(|it| it.on == Some(Moment::Used) || it.is_standing());
            self.field(id, "effects", awaits_use && !is_used(defs, id), "nobody stays in it; try `every` and `within`");
            self.by_need(id, "serves", def.serves.iter().map(|it| it.0));
            self.by_need(id, "drains", def.drains.iter().map(|it| it.0));
            self.by_item(id, "cost", def.cost.iter());
        }
        for (id, def) in defs.all::<RecipeDef>() {
            self.by_item(id, "inputs", def.inputs.iter());
            self.field(id, "most", def.most.is_some() && def.unit.is_none(), "it makes no `unit`");
        }
    }

    fn needs(&mut self) {
        let defs = self.defs;
        for (id, def) in defs.all::<NeedDef>() {
            let key = defs.key(id);
            let changes = self.effects.iter().filter_map(|effect| effect.needs.get(&id));
            let (rises, falls) = (changes.clone().any(|it| it.0 > 0), changes.clone().any(|it| it.0 < 0));
            let has_remedy =
                defs.all::<BuildingDef>().any(|(_, it)| it.serves.of(id) > 0) || !defs.nourishment(id).is_empty();
            let is_met = has_remedy || rises || def.makeshift.is_some() || id == defs.rules.breath;
            let advice = format!("is nobody's; under a unit type, write `needs.add = [\"{key}\"]`");
            self.entry(id, !self.is_felt(id), &advice);
            self.entry(id, !is_met, "cannot be met: no building `serves` it, and no item `satisfies` it");
            self.entry(id, def.lasts.is_none() && !falls, "never falls, since it has no `lasts`");
            for (field, is_set) in [("thought", def.thought.is_some()), ("slows", def.slows > 0)] {
                self.field(id, field, is_set && def.need == 0, "it holds below `need`, which is 0");
            }
            let is_never = def.urgent_thought.is_some() && def.urgent == 0;
            self.field(id, "urgent_thought", is_never, "it holds below `urgent`, which is 0");
            self.field(id, "makeshift", def.makeshift.is_some() && id == defs.rules.breath, "only air fills a mask");
        }
        for (id, def) in defs.all::<TraitDef>() {
            self.by_need(id, "drains", def.effects.iter().flat_map(|it| it.drains.iter()).map(|it| it.0));
        }
    }

    fn items(&mut self) {
        let defs = self.defs;
        let has_infirmary = defs.kinds_that(BuildingDef::is_infirmary).next().is_some();
        for (id, def) in defs.all::<ItemDef>() {
            let is_kept = def.satisfies.is_empty() && def.heals == 0 && def.gear.is_none();
            for (field, is_set) in [("thought", def.thought.is_some()), ("effects", !def.effects.is_empty())] {
                self.field(id, field, is_set && is_kept, "nobody consumes it, since it `satisfies` no need");
            }
            self.field(id, "heals", def.heals > 0 && !has_infirmary, "no building `heals` faster than a bed");
            let is_only_breath = def.satisfies.iter().all(|(need, _)| need == defs.rules.breath);
            let has_a_post = defs.ids().any(|kind| defs.bottled_air(kind) == Some(id));
            let is_idle = !def.satisfies.is_empty() && is_only_breath && !has_a_post;
            self.field(id, "satisfies", is_idle, "only air fills a mask, or goods that an air post `keeps`");
            self.by_need(id, "satisfies", def.satisfies.iter().map(|it| it.0));
        }
    }

    fn units(&mut self) {
        let defs = self.defs;
        for (id, def) in defs.all::<UnitDef>() {
            let faction = def.faction();
            for field in ["needs", "priorities", "skills", "never", "fights", "breathes", "mind", "named", "home"] {
                self.field(id, field, faction != Faction::Crew, "it is only for the crew");
            }
            self.field(id, "weapon", faction == Faction::Wild && def.weapon.is_some(), "wild creatures never fight");
            self.field(id, "fights", def.fights && def.weapon.is_none(), "it has no `weapon`");
            self.field(id, "hostile", def.hostile && faction != Faction::Raiders, "its `faction` says otherwise");
            self.field(id, "home", def.has_home() && defs.homes_for(id).is_empty(), "no `home` serves a need of its");
            for work in def.never.iter().filter(|work| def.priorities.get(work).is_some_and(|level| level.0 > 0)) {
                self.field(id, &format!("priorities.{}", defs.key(*work)), true, "that work is in its `never`");
            }
            for (name, state) in &def.day {
                let is_of_no_use = |kind: &&BuildingKind| match (state.leaves, state.category, &defs[**kind]) {
                    (true, ..) => false,
                    (false, Category::Work, building) => building.places == 0,
                    (false, _, building) => building.places == 0 || building.work.is_some(),
                };
                if let Some(&kind) = state.buildings.iter().find(is_of_no_use) {
                    let reason = format!("a {} has no `places` for these hours", defs.key(kind));
                    self.field(id, &format!("day.{name}.buildings"), true, &reason);
                }
                let is_stuck = state.leaves && state.buildings.is_empty();
                self.field(id, &format!("day.{name}.leaves"), is_stuck, "it needs `buildings` to leave by");
            }
        }
    }

    fn events(&mut self) {
        let defs = self.defs;
        for (id, def) in defs.all::<EventDef>() {
            self.field(id, "from", def.from.is_some() && def.weight == 0, "at `weight` 0 it never comes by chance");
            if let Some(&kind) = def.halts.iter().find(|&&kind| !defs[kind].can_stop()) {
                self.field(id, "halts", true, &format!("a {} does nothing that could stop", defs.key(kind)));
            }
            let is_started = defs.all::<BuildingDef>().any(|(_, it)| it.draws == Some(id))
                || defs.all::<ModeDef>().any(|(_, it)| it.opens_with == Some(id))
                || self.effects.iter().any(|effect| effect.event == Some(id));
            self.entry(
                id,
                def.weight == 0 && !is_started,
                "comes only in a scenario: its `weight` is 0, and nothing starts it",
            );
        }
        for (id, def) in defs.all::<ModeDef>() {
            let is_barred = def.opens_with.is_some_and(|event| !def.allows(&defs[event]));
            self.field(id, "opens_with", is_barred, "at `threat` 0 there are no raids and no blasts");
        }
        if let Some(kind) =
            defs.guide.steps.iter().filter_map(|step| step.build).find(|&kind| defs[kind].group.is_none())
        {
            (self.warn)(&["guide", "steps"], format!("{} has no `group`, so no step can build it", defs.key(kind)));
        }
    }

    fn effects(&mut self) {
        let defs = self.defs;
        for (id, def) in defs.all::<UnitDef>() {
            let own = def.effects.iter().filter(|effect| effect.who.is_none() && effect.within.is_none());
            let needs_a_mind = |it: &Effect| {
                it.morale != 0
                    || it.thought.is_some()
                    || it.new_trait.is_some()
                    || it.conditions().any(|it| it.has_trait.is_some())
            };
            self.field(
                id,
                "effects",
                !def.has_mind() && own.clone().any(needs_a_mind),
                "morale, thoughts and traits need a `mind`",
            );
            let mut needs = own.flat_map(|it| it.drains.iter().map(|it| it.0).chain(it.needs.keys().copied()));
            let lacks_one = needs.any(|need| !def.needs.contains(&need) || def.faction() != Faction::Crew);
            self.field(id, "effects", lacks_one, "it changes a need that this type does not have");
        }
        for cause in defs.causes() {
            let mut lines = defs.effects(cause).iter().filter_map(|effect| effect.say.as_deref());
            if lines.any(|line| line.replace("{name}", "").replace("{colony}", "").contains('{')) {
                let [table, key] = defs.path_of(cause);
                (self.warn)(&[table, key, "effects"], "`say` fills in only {name} and {colony}".into());
            }
        }
        let events = defs.all::<EventDef>().flat_map(|(_, def)| def.only_if.iter().chain(&def.unless));
        let conditions: Vec<_> = self.effects.iter().flat_map(|effect| effect.conditions()).chain(events).collect();
        for (id, def) in defs.all::<TraitDef>() {
            let is_asked_for = conditions.iter().any(|condition| condition.has_trait == Some(id));
            self.entry(id, def.effects.is_empty() && !def.changes_conduct() && !is_asked_for, "changes nothing");
            let is_given = def.dealt || self.effects.iter().any(|effect| effect.new_trait == Some(id));
            self.entry(id, !is_given, "is not `dealt`, and no effect gives it");
        }
        for (id, def) in defs.all::<ProjectDef>() {
            let leads_on = defs.all::<BuildingDef>().any(|(_, it)| it.project == Some(id))
                || defs.all::<ProjectDef>().any(|(_, it)| it.after.contains(&id))
                || conditions.iter().any(|condition| condition.researched == Some(id));
            self.entry(id, def.effects.is_empty() && !leads_on, "gives nothing: no building names it as its `project`");
        }
    }

    fn what_nothing_names(&mut self) {
        let defs = self.defs;
        let buildings = || defs.all::<BuildingDef>().map(|(_, def)| def);
        for id in defs.ids::<RecipeDef>() {
            let is_used = buildings().any(|def| def.recipes().any(|recipe| recipe == id));
            self.entry(id, !is_used, "is no building's `recipe`, nor among its `trades`");
        }
        let mut thoughts = vec![Some(defs.rules.grief), Some(defs.rules.cold), Some(defs.rules.hot)];
        thoughts.extend(defs.all::<RoomDef>().flat_map(|(_, def)| [def.decent, def.fine, def.noisy]));
        thoughts.extend(defs.society.thoughts.all().map(Some));
        for bond in [&defs.society.friend, &defs.society.rival, &defs.society.partner, &defs.society.kin] {
            thoughts.extend([Some(bond.died), bond.hurt, bond.beside]);
        }
        thoughts.extend(defs.all::<ActivityDef>().flat_map(|(_, def)| [def.thought, def.their_thought]));
        thoughts.extend(buildings().map(|def| def.thought));
        thoughts.extend(defs.all::<ItemDef>().map(|(_, def)| def.thought));
        thoughts.extend(self.effects.iter().map(|effect| effect.thought));
        for (_, def) in defs.all::<NeedDef>() {
            thoughts.extend([def.thought, def.urgent_thought, def.makeshift.as_ref().and_then(|it| it.thought)]);
        }
        for id in defs.ids::<ThoughtDef>() {
            self.entry(id, !thoughts.contains(&Some(id)), "is never had: no need, item, building or effect gives it");
        }
        for (id, def) in defs.all::<ActivityDef>() {
            let is_listed = defs.all::<TraitDef>().any(|(_, it)| it.habits.contains(&id) || it.breaks == Some(id))
                || defs.all::<ActivityDef>().any(|(_, it)| it.sours_into == Some(id));
            self.entry(id, !def.for_all && !is_listed, "is nobody's: it is not `for_all`, and no trait lists it");
        }
        for (id, def) in defs.all::<AilmentDef>() {
            let is_given = self.effects.iter().any(|effect| effect.ailment == Some(id))
                || defs.all::<AilmentDef>().any(|(_, it)| it.leaves == Some(id));
            self.entry(
                id,
                def.wound == 0 && !is_given,
                "is never had: it is no `wound`, and nothing gives or `leaves` it",
            );
            self.field(
                id,
                "leaves",
                def.leaves.is_some() && (def.risk == 0 || def.lasts.is_none()),
                "it needs a `risk`, and `lasts`",
            );
        }
        for id in defs.ids::<WorkDef>() {
            let is_done = [defs.rules.haul_work, defs.rules.build_work, defs.society.doctor_work].contains(&id)
                || buildings().any(|def| def.work == Some(id))
                || defs.all::<TerrainDef>().any(|(_, def)| def.gather.as_ref().is_some_and(|it| it.work == id));
            self.entry(id, !is_done, "is done at no building, and on no terrain");
        }
    }
}

/// Whether anyone ever spends time in it.
fn is_used(defs: &Defs, kind: BuildingKind) -> bool {
    let def = &defs[kind];
    let is_in_a_day = defs.all::<UnitDef>().any(|(_, unit)| unit.day.values().any(|it| it.buildings.contains(&kind)));
    let has_a_use = def.recipe.is_some() || def.home || def.heals > 0 || def.carts > 0;
    def.places > 0 && (has_a_use || is_in_a_day && def.work.is_none() || !def.serves.is_empty())
}
