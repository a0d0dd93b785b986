//! The buildings, piles and units that a scenario starts with.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::spot::{Mistake, Spot};
use crate::{
    defs::{
        AilmentId, BondKind, BuildingKind, ItemId, NeedId, PastId, Text, ThoughtId, TraitId, UnitKind, WishId, Within,
        WorkId,
    },
    sim::{
        core::{Bay, Damage, MOST_UNITS, Stack, Stock, UnitId, WorkPriority, World},
        map::{Area, Pos},
        people::{
            ailments, bonds,
            gauge::Gauge,
            gear,
            health::Health,
            life::{self, Life},
            mind::{self, Mind},
            names::NameList,
            needs::Needs,
            outfit,
        },
        story::spawn,
    },
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildingEntry {
    kind: BuildingKind,
    at: Spot,
    #[serde(default)]
    stock: BTreeMap<ItemId, Within<0, 1_000_000>>,
    #[serde(default, with = "Within::<0, 100>")]
    damage: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PileEntry {
    at: Spot,
    item: ItemId,
    #[serde(with = "Within::<1, 100_000>")]
    count: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    kind: UnitKind,
    at: Spot,
    name: Option<Text>,
    /// The only kinds of work that it does.
    work: Option<BTreeSet<WorkId>>,
    #[serde(default)]
    needs: BTreeMap<NeedId, Within<0, 100>>,
    #[serde(default)]
    traits: BTreeSet<TraitId>,
    health: Option<Within<1, 100>>,
    past: Option<PastId>,
    wish: Option<WishId>,
    #[serde(default)]
    thoughts: BTreeSet<ThoughtId>,
    #[serde(default)]
    ailments: BTreeSet<AilmentId>,
    #[serde(default)]
    gear: BTreeSet<ItemId>,
    /// By the name of a unit that is listed before it.
    #[serde(default)]
    bonds: BTreeMap<String, BondKind>,
}

/// A colony knows what it has built, and the ground beside it.
pub fn add_drawn_building(world: &mut World, kind: BuildingKind, at: Pos) -> Result<(), Mistake> {
    world.map.lift_fog(Area::sized(at, world.defs[kind].picture.size()).grown(2));
    let entry = BuildingEntry { kind, at: at.into(), stock: BTreeMap::new(), damage: 0 };
    add_building(world, &entry).map_err(|mistake| Mistake("map", mistake.1))
}

pub fn add_building(world: &mut World, entry: &BuildingEntry) -> Result<(), Mistake> {
    let defs = world.defs.clone();
    let (def, at) = (&defs[entry.kind], entry.at.on(world, "at")?);
    let (width, height) = def.picture.size();
    for tile in Area::sized(at, (width, height)).tiles() {
        let obstacle = match world.building_at(tile) {
            _ if !world.map.contains(tile) => "the edge of the map".into(),
            Some(other) => format!("a {}", defs.key(world.building(other).kind)),
            None if !world.terrain(tile).floor => defs.key(world.map.terrain()[tile]).into(),
            None => continue,
        };
        let kind = defs.key(entry.kind);
        return Err(Mistake(
            "at",
            format!("a {kind} is {width} by {height}, and meets {obstacle} at [{}, {}]", tile.x, tile.y),
        ));
    }
    let id = world.erect(entry.kind, at);
    world.edit_building(id, |building| building.damage = Damage::of(entry.damage));
    for (&item, count) in &entry.stock {
        let bay = match defs.recipe_of(entry.kind) {
            Some(recipe) if recipe.outputs.of(item) > 0 => Bay::Output,
            _ if world.keeps(id, item) > 0 => Bay::Input,
            _ if def.store.is_some() => Bay::Store,
            _ => {
                return Err(Mistake(
                    "stock",
                    format!("a {} has no place for {}", defs.key(entry.kind), defs.key(item)),
                ));
            }
        };
        world.bring(Stock::Bay(id, bay), Stack { item, count: count.0 as u32 });
    }
    Ok(())
}

pub fn add_pile(world: &mut World, entry: &PileEntry) -> Result<(), Mistake> {
    let at = open(world, entry.at.on(world, "at")?)?;
    world.scatter(Stack { item: entry.item, count: entry.count }, at);
    match world.count(Stock::Stray(at), entry.item) {
        0 => Ok(()),
        left => Err(Mistake("count", format!("there is no free ground for the last {left} of these"))),
    }
}

fn open(world: &World, at: Pos) -> Result<Pos, Mistake> {
    let what = world
        .building_at(at)
        .map_or(world.defs.key(world.map.terrain()[at]), |id| world.defs.key(world.building(id).kind));
    if world.map.is_open(at) {
        Ok(at)
    } else {
        Err(Mistake("at", format!("[{}, {}] is blocked by {what}", at.x, at.y)))
    }
}

pub struct Casting(NameList);

impl Casting {
    pub fn new(world: &mut World) -> Self {
        Self(NameList::new(world))
    }

    pub fn reserve_name(&mut self, world: &World, entry: &UnitEntry) -> Result<(), Mistake> {
        match &entry.name {
            Some(name) if !self.0.reserve(world, name) => Err(Mistake("name", format!("two units are called {name}"))),
            _ => Ok(()),
        }
    }

    pub fn add_drawn(&mut self, world: &mut World, kind: UnitKind, at: Pos) -> Result<(), Mistake> {
        self.place(world, kind, None, at).map(drop).map_err(|mistake| Mistake("map", mistake.1))
    }

    pub fn add(&mut self, world: &mut World, entry: &UnitEntry) -> Result<(), Mistake> {
        let id = self.place(world, entry.kind, entry.name.clone(), entry.at.on(world, "at")?)?;
        if let Some(&need) = entry.needs.keys().find(|need| !world.defs[entry.kind].needs.contains(need)) {
            return Err(Mistake(
                "needs",
                format!("a {} has no need for {}", world.defs.key(entry.kind), world.defs.key(need)),
            ));
        }
        if let Some(needs) = world.get_mut::<Needs>(id) {
            needs.levels = entry.needs.iter().map(|(&need, level)| (need, Gauge::steady(level.0 as u32))).collect();
        }
        if let Some(health) = world.get_mut::<Health>(id) {
            health.gauge = Gauge::steady(entry.health.map_or(100, |health| health.0 as u32));
        }
        make_a_person_of(world, id, entry)?;
        outfit::fit_to_type(world, id);
        for work in world.defs.ids() {
            match entry.work.as_ref().map(|only| only.contains(&work)) {
                Some(false) => world.set_work_priority(id, work, WorkPriority::NEVER),
                Some(true) if !world.does(id, work) => world.set_work_priority(id, work, WorkPriority::NORMAL),
                _ => {}
            }
        }
        Ok(())
    }

    fn place(&mut self, world: &mut World, kind: UnitKind, name: Option<Text>, at: Pos) -> Result<UnitId, Mistake> {
        if world.is_full() {
            return Err(Mistake("at", format!("a scenario holds at most {MOST_UNITS} units")));
        }
        let name = name.unwrap_or_else(|| self.0.next(world, kind));
        Ok(spawn::add_unit(world, kind, name, open(world, at)?))
    }
}

fn make_a_person_of(world: &mut World, id: UnitId, entry: &UnitEntry) -> Result<(), Mistake> {
    let given = [
        ("traits", !entry.traits.is_empty()),
        ("past", entry.past.is_some()),
        ("wish", entry.wish.is_some()),
        ("thoughts", !entry.thoughts.is_empty()),
        ("ailments", !entry.ailments.is_empty()),
        ("gear", !entry.gear.is_empty()),
        ("bonds", !entry.bonds.is_empty()),
    ];
    let Some(&(field, _)) = given.iter().find(|field| field.1) else { return Ok(()) };
    let Some(mind) = world.get_mut::<Mind>(id) else {
        return Err(Mistake(field, format!("a {} has no mind, and so no {field}", world.defs.key(entry.kind))));
    };
    mind.traits.extend(&entry.traits);
    world.attach(id, Life { past: entry.past, wish: entry.wish, ..Life::default() });
    if let Some(past) = entry.past {
        life::outfit_from(world, id, past);
    }
    for &thought in &entry.thoughts {
        mind::remember(world, id, Some(thought));
    }
    for &ailment in &entry.ailments {
        ailments::give(world, id, ailment, "");
    }
    for &item in &entry.gear {
        gear::slot_of(world, item).ok_or_else(|| Mistake("gear", format!("{} is not gear", world.defs.key(item))))?;
        gear::arrive_with(world, id, item);
    }
    for (name, &kind) in &entry.bonds {
        let other = world
            .crew()
            .called(name)
            .ok_or_else(|| Mistake("bonds", format!("nobody called {name} is listed before this one")))?;
        if !bonds::tie(world, id, other, kind) {
            return Err(Mistake(
                "bonds",
                format!(
                    "{name} cannot take this bond: it is between two people, who have at most five each, and one partner"
                ),
            ));
        }
    }
    Ok(())
}

/// Home is where the first unit stands.
pub fn settle_in(world: &mut World) {
    let first = world.crew().roster.first().map(|&id| world.body(id).at);
    world.colony.home = first.unwrap_or(world.map.bounds().centre());
}
