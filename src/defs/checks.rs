//! Mistakes that no single field shows.

use super::{
    ActivityDef, ActivityId, ActivityKind, AilmentDef, BuildingDef, Defs, Errand, EventDef, Faction, Guide, ItemDef,
    Key, Keymap, LayoutDef, ModeDef, NeedDef, PastDef, ProjectDef, ProjectId, RecipeDef, RoomDef, Rules, SeasonDef,
    Society, TerrainDef, ThemeDef, ThoughtDef, TraitDef, UnitDef, UnitKind, Venue, WishDef, WorkDef, WorldDef, day,
    effect_checks, source::Complain, tree::Node,
};

pub trait Checked {
    fn check(&self, _complain: &mut Complain) {}

    /// For checks that can go on although some other field is wrong.
    fn check_text(_entry: &Node, _complain: &mut Complain) {}
}

impl Checked for ItemDef {}
impl Checked for WorkDef {}
impl Checked for ThoughtDef {}
impl Checked for TraitDef {}
impl Checked for ProjectDef {}
impl Checked for ModeDef {}
impl Checked for SeasonDef {}
impl Checked for RoomDef {}
impl Checked for LayoutDef {}
impl Checked for PastDef {}
impl Checked for AilmentDef {}

impl Checked for WishDef {
    fn check(&self, complain: &mut Complain) {
        if self.granted_if.is_empty() {
            complain(&[&["if"]], "this condition is empty".into());
        }
    }
}

impl Checked for Society {
    fn check(&self, complain: &mut Complain) {
        if self.rival.from >= 0 || self.friend.from <= 0 || self.partner.from < self.friend.from {
            let paths: [&[&str]; 3] = [&["rival", "from"], &["friend", "from"], &["partner", "from"]];
            complain(
                &paths,
                "`from` must be below 0 for a rival, above 0 for a friend, and no less for a partner".into(),
            );
        }
    }
}

impl Checked for ActivityDef {
    fn check(&self, complain: &mut Complain) {
        let for_two = [
            ("their_thought", self.their_thought.is_some()),
            ("encounter", self.encounter.is_some()),
            ("sours_into", self.sours_into.is_some()),
            ("calms", self.calms),
        ];
        for (field, _) in for_two.into_iter().filter(|&(_, is_set)| is_set && !self.place.is_a_person()) {
            complain(&[&[field], &["place"]], format!("`{field}` needs a `place` that is a person"));
        }
        for (field, is_set, place, name) in
            [("eats", self.eats > 0, Venue::Food, "food"), ("damage", self.damage != 0, Venue::Machine, "machine")]
        {
            if is_set != (self.place == place) {
                complain(&[&[field], &["place"]], format!("`{field}` and `place = \"{name}\"` go together"));
            }
        }
    }
}

impl Checked for ThemeDef {
    fn check(&self, complain: &mut Complain) {
        if !(1..=100).contains(&self.people.len()) {
            complain(&[&["people"]], "`people` must list 1 to 100 colours".into());
        }
    }
}

impl Checked for Rules {
    fn check(&self, complain: &mut Complain) {
        if self.sunrise >= self.sunset {
            complain(&[&["sunrise"], &["sunset"]], "the sun must rise before it sets".into());
        }
        let ranges = [("comfortable", self.comfortable), ("bearable", self.bearable), ("crops_grow", self.crops_grow)];
        for (field, _) in ranges.into_iter().filter(|(_, [least, most])| least > most) {
            complain(&[&[field]], "the lower temperature comes first".into());
        }
    }
}

impl Checked for EventDef {
    fn check(&self, complain: &mut Complain) {
        if self.lasts.is_none() && (self.dims > 0 || !self.halts.is_empty() || self.temperature.0 != 0) {
            complain(
                &[&["dims"], &["halts"], &["temperature"]],
                "an event that dims or halts needs `lasts`, as does one with a temperature".into(),
            );
        }
    }
}

impl Checked for Guide {
    fn check(&self, complain: &mut Complain) {
        if let Some(index) = self.steps.iter().position(|step| step.build.is_some() == step.keep.is_some()) {
            complain(&[&["steps"]], format!("step {} needs either `build` or `keep`", index + 1));
        }
    }
}

impl Checked for RecipeDef {
    fn check(&self, complain: &mut Complain) {
        if self.outputs.is_empty() && !self.studies && self.unit.is_none() && self.effects.is_empty() {
            complain(&[&["outputs"]], "a recipe must make something".into());
        }
    }
}

impl Checked for TerrainDef {
    fn check(&self, complain: &mut Complain) {
        if self.floor && self.walk == 0 {
            complain(&[&["walk"]], "a floor must be walkable, or goods on it would be lost".into());
        }
    }
}

impl Checked for BuildingDef {
    fn check(&self, complain: &mut Complain) {
        let mut require = |holds: bool, field: &str, complaint: &str| {
            if !holds {
                complain(&[&[field]], complaint.into());
            }
        };
        let (width, height) = self.picture.size();
        let staffed = self.recipe.is_some() || self.errand.is_some();
        let entered = self.places > 0 || self.gate || self.store.is_some() || !self.keeps.is_empty();
        require(!self.blocks() || self.is_one_tile(), "walk", "only a one-tile building can block the way");
        require(!self.blocks() || !(entered || self.floor), "walk", "nobody could get in to use it");
        require(i16::from(self.places) <= width * height, "places", "more places than the picture has tiles");
        let is_visited = self.home || !self.serves.is_empty();
        require(
            !is_visited || self.places > 0,
            "places",
            "a building that serves a need, or is a home, needs `places`",
        );
        require(
            self.heals == 0 && self.guards.is_none() || self.places > 0 && !staffed,
            "places",
            "an infirmary or a guard post needs `places`, and no staff",
        );
        require(self.trades.is_empty() || self.recipe.is_some(), "trades", "`trades` needs a `recipe` to start with");
        require(self.air == 0 || !self.seals, "air", "a building that bounds a room is not in it, and cannot fill it");
        require(!is_visited || !staffed, "serves", "its places can be for staff or for visitors, not both");
        require(!staffed || self.places > 0, "places", "a recipe or an errand needs `places` for its staff");
        require(!staffed || self.work.is_some(), "work", "a recipe or an errand needs a kind of `work`");
        require(
            self.recipe.is_none() || self.errand.is_none(),
            "errand",
            "staff can have a recipe or an errand, not both",
        );
        require(self.passes == 0 || self.seals, "passes", "air passes only through what `seals` a room");
        require(
            self.carts == 0 || self.places > 0 && !staffed && !is_visited,
            "carts",
            "carts need `places`, and nothing else may use those",
        );
        require(self.fuel.is_empty() || self.generates > 0, "fuel", "only what `generates` power burns fuel");
        require(
            self.fuel.iter().all(|(item, count)| self.keeps.of(item) >= count),
            "fuel",
            "it must `keep` at least an hour's fuel",
        );
        require(self.errand != Some(Errand::Collect) || self.store.is_some(), "errand", "collecting needs a `store`");
    }
}

impl Checked for WorldDef {
    fn check(&self, complain: &mut Complain) {
        let lists = [
            ("colony_names", self.colony_names.len(), 10_000),
            ("colonist_names", self.colonist_names.len(), 10_000),
            ("crew", self.crew.len(), 1000),
            ("hall", self.hall.len(), 4),
            ("yard", self.yard.len().max(1), 4),
        ];
        for (field, length, most) in lists {
            if !(1..=most).contains(&length) {
                complain(&[&[field]], format!("`{field}` must list 1 to {most} entries"));
            }
        }
    }
}

impl Checked for Keymap {
    fn check(&self, complain: &mut Complain) {
        let bindings: Vec<_> =
            self.0.iter().flat_map(|(&action, keys)| keys.iter().map(move |&key| (key, action))).collect();
        for (index, &(key, action)) in bindings.iter().enumerate() {
            let field = action.field();
            let clash = bindings[..index].iter().find(|other| other.0 == key && other.1 != action);
            if key == Key::INTERRUPT {
                complain(&[&[&field]], format!("{key} always saves and quits"));
            } else if key == Key::SUSPEND {
                complain(&[&[&field]], format!("{key} always suspends the game"));
            } else if let Some(other) = clash.map(|other| other.1.field()) {
                complain(
                    &[&[&field], &[&other]],
                    format!("{key} is bound to both `{other}` and `{field}`; give one of them another key"),
                );
            }
        }
    }
}

impl Checked for UnitDef {
    fn check_text(entry: &Node, complain: &mut Complain) {
        day::check(entry, complain);
    }
}

impl Checked for NeedDef {
    fn check(&self, complain: &mut Complain) {
        if self.want < self.need || self.need < self.urgent {
            complain(
                &[&["want"], &["need"], &["urgent"]],
                "the thresholds must fall from `want` to `need` to `urgent`".into(),
            );
        }
    }
}

/// Mistakes that lie between entries. The paths start at the top of the files.
pub fn across(defs: &Defs, complain: &mut Complain) {
    for (id, terrain) in defs.all::<TerrainDef>() {
        let key = defs.key(id);
        if let Some(left) =
            terrain.gather.as_ref().map(|gathering| gathering.leaves).filter(|&left| defs[left].walk == 0)
        {
            let paths: [&[&str]; 2] = [&["terrain", key, "gather", "leaves"], &["terrain", defs.key(left), "walk"]];
            complain(&paths, format!("gathering {key} must leave terrain that can be walked on"));
        }
    }
    for (id, layout) in defs.all::<LayoutDef>() {
        if let Err(complaint) = layout.read(defs) {
            complain(&[&["layout", defs.key(id), "map"]], complaint);
        }
    }
    for (id, past) in defs.all::<PastDef>() {
        if let Some(&item) = past.gear.iter().find(|&&item| defs[item].gear.is_none()) {
            complain(
                &[&["past", defs.key(id), "gear"]],
                format!("{} has no `gear`, so it cannot be worn", defs.key(item)),
            );
        }
    }
    for (id, def) in defs.all::<TraitDef>() {
        let is_a_break = |&activity: &ActivityId| defs[activity].kind == ActivityKind::Break;
        if def.breaks.is_some_and(|activity| !is_a_break(&activity)) || def.habits.iter().any(is_a_break) {
            let paths: [&[&str]; 2] = [&["trait", defs.key(id), "breaks"], &["trait", defs.key(id), "habits"]];
            complain(&paths, "`breaks` names an activity of the kind \"break\", and `habits` the other kinds".into());
        }
    }
    stages_fit(defs, complain);
    projects_can_start(defs, complain);
    sides_are_kept(defs, complain);
    effect_checks::check(defs, complain);
    let plan = &defs.world;
    if !defs[plan.ground].floor {
        complain(
            &[&["world", "ground"], &["terrain", defs.key(plan.ground), "floor"]],
            "the world's ground must be a floor".into(),
        );
    }
    for (field, kind) in [("wall", plan.wall), ("door", plan.door)] {
        if !defs[kind].is_one_tile() {
            complain(
                &[&["world", field], &["building", defs.key(kind), "picture"]],
                format!("the world's {field} must be one tile"),
            );
        }
    }
}

fn stages_fit(defs: &Defs, complain: &mut Complain) {
    for (kind, def) in defs.all::<BuildingDef>() {
        let Some(lower) = def.over else { continue };
        let paths: [&[&str]; 3] = [
            &["building", defs.key(kind), "over"],
            &["building", defs.key(kind), "picture"],
            &["building", defs.key(lower), "picture"],
        ];
        if defs[lower].picture.size() != def.picture.size() || def.blocks() || defs[lower].blocks() {
            complain(
                &paths,
                format!("{} and the {} under it must be of one size, and walkable", defs.key(kind), defs.key(lower)),
            );
        }
    }
}

fn projects_can_start(defs: &Defs, complain: &mut Complain) {
    let mut blocked: Vec<ProjectId> = defs.ids().collect();
    while let Some(free) = blocked.iter().position(|&id| defs[id].after.iter().all(|first| !blocked.contains(first))) {
        blocked.remove(free);
    }
    let fields: Vec<_> = blocked.iter().map(|&id| ["project", defs.key(id), "after"]).collect();
    if !fields.is_empty() {
        let names = fields.iter().map(|field| field[1]).collect::<Vec<_>>().join(", ");
        let paths: Vec<_> = fields.iter().map(<[&str; 3]>::as_slice).collect();
        complain(&paths, format!("`after` goes in a circle, so these can never be started: {names}"));
    }
}

/// Raiders never join the crew, and colonists never raid.
fn sides_are_kept(defs: &Defs, complain: &mut Complain) {
    let mut require = |kind: UnitKind, faction: Faction, path: &[&str]| {
        if defs[kind].faction() != faction {
            let complaint = format!("{} must be of the faction `{}` to be used here", defs.key(kind), faction.name());
            complain(&[path, &["unit", defs.key(kind), "hostile"], &["unit", defs.key(kind), "faction"]], complaint);
        }
    };
    for &kind in &defs.world.crew {
        require(kind, Faction::Crew, &["world", "crew"]);
    }
    for (kind, _) in defs.all::<UnitDef>().filter(|(_, def)| def.arrives > 0 || def.leads) {
        require(kind, Faction::Crew, &["unit", defs.key(kind), "arrives"]);
    }
    for (id, def) in defs.all::<BuildingDef>() {
        if let Some(kind) = def.guards {
            require(kind, Faction::Crew, &["building", defs.key(id), "guards"]);
        }
    }
    for (id, def) in defs.all::<RecipeDef>() {
        if let Some(kind) = def.unit {
            require(kind, Faction::Crew, &["recipe", defs.key(id), "unit"]);
        }
    }
    for (id, def) in defs.all::<EventDef>() {
        if let Some(raid) = &def.raid {
            require(raid.by, Faction::Raiders, &["event", defs.key(id), "raid"]);
        }
        if let Some(kind) = def.wanderer {
            require(kind, Faction::Crew, &["event", defs.key(id), "wanderer"]);
        }
    }
}
