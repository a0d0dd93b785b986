//! The obvious thing to do about something that is stuck.

use super::guide;
use crate::{
    defs::{BuildingDef, BuildingKind, Errand, ItemId, Pressure},
    sim::{
        Command,
        combat::{raiders::Raider, rescue},
        core::{
            BuildingId, BuildingTag, Damage, Downed, Standing, Target, TaskId, UNREACHABLE, UnitId, WhyKind, Worker,
            World,
        },
        economy::{
            build::BUILD,
            errand::NO_GOODS,
            fetch::{FETCH, SITE_LACKS},
            gather::GATHER,
            haul::NO_SPACE,
            research,
            stoppage::{NO_INPUT, NO_POWER, NO_STAFF_ALLOWED, NO_TRADE, OUTPUT_FULL, WORN_OUT},
            targets,
        },
        habitat::{air, rooms},
        map::Pos,
        people::{
            foresight::BEYOND_AIR,
            needs::Needs,
            places,
            relief::{self, Lack},
        },
        work::words,
    },
};

pub enum Remedy {
    PaintZone,
    Build(BuildingKind),
    WorkPriorities,
    Research(String),
    /// In words, and the command that does it.
    Command(String, Command),
}

impl Remedy {
    pub fn in_words(&self, world: &World) -> String {
        match self {
            Self::PaintZone => "paint more storage".into(),
            Self::Build(kind) => format!("build: {}", world.defs[*kind].name.to_lowercase()),
            Self::WorkPriorities => "set work priorities".into(),
            Self::Research(name) => format!("research {name}"),
            Self::Command(words, _) => words.clone(),
        }
    }
}

pub fn remedy_at(world: &World, at: Pos) -> Option<Remedy> {
    let targets = [Target::Tile(at)].into_iter().chain(world.building_at(at).map(Target::Building));
    let mut jobs = targets.flat_map(|target| world.board().about(target)).filter(|_| world.map.is_seen(at));
    let for_unit = world.units_in(at.into()).find_map(|(_, id)| remedy_for_unit(world, id));
    for_unit
        .or_else(|| jobs.find_map(|job| remedy_for_job(world, job.task)))
        .or_else(|| remedy_for_building(world, world.building_at(at)?))
}

fn remedy_for_building(world: &World, id: BuildingId) -> Option<Remedy> {
    let building = world.building(id);
    let door = world.entrance(id);
    if air::is_for_indoors(world, building.kind)
        && !air::suits(world, door)
        && rooms::at(world, door).is_none()
        && world.map.room_size(door).is_some()
    {
        return research::first_buildable(world, |def| def.air > 0).map(Remedy::Build);
    }
    if building.damage >= Damage::FAILING {
        mend(world, world.entrance(id))
    } else if building.unpowered {
        more_power(world)
    } else {
        None
    }
}

fn mend(world: &World, at: Pos) -> Option<Remedy> {
    let kind = world.defs.all::<BuildingDef>().find(|(_, def)| def.errand == Some(Errand::Repair))?.0;
    let order = Command::Order { kind: "repair".into(), at, unit: None };
    if_possible(world, "repair it now", order).or_else(|| build(world, kind))
}

fn first_trade(world: &World, at: Pos) -> Option<Remedy> {
    let recipe = world.defs[world.building(world.building_at(at)?).kind].recipe?;
    Some(Remedy::Command(format!("switch to {}", world.defs.describe(recipe)), Command::Trade(at, recipe)))
}

fn more_power(world: &World) -> Option<Remedy> {
    let battery = || research::first_buildable(world, |def| def.battery > 0);
    guide::lacking_power(world).or_else(battery).map(Remedy::Build)
}

pub fn remedy_for_job(world: &World, id: TaskId) -> Option<Remedy> {
    let task = world.task(id);
    if task.waits_for(&NO_STAFF_ALLOWED) {
        return Some(Remedy::Command("staff it".into(), Command::StaffLimit(task.at, u8::MAX)));
    }
    if words::explain(world, &task).0 != Standing::Stuck {
        return None;
    }
    let Some(why) = task.why() else {
        return (world.crew().willing(task.job?.work) == 0).then_some(Remedy::WorkPriorities);
    };
    let is_any = |kinds: &[&'static WhyKind]| kinds.iter().any(|kind| why.is(kind));
    if is_any(&[&NO_SPACE, &OUTPUT_FULL]) {
        Some(Remedy::PaintZone)
    } else if is_any(&[&SITE_LACKS, &NO_GOODS, &NO_INPUT]) {
        get_more(world, why.item()?)
    } else if why.is(&WORN_OUT) {
        mend(world, task.at)
    } else if why.is(&NO_TRADE) {
        first_trade(world, task.at)
    } else if why.is(&NO_POWER) {
        more_power(world)
    } else if is_any(&[&UNREACHABLE, &BEYOND_AIR]) && [&GATHER, &FETCH, &BUILD].contains(&task.goal.kind) {
        if_possible(world, "cancel it", Command::Cancel(task.at.into()))
    } else {
        None
    }
}

fn if_possible(world: &World, words: &str, command: Command) -> Option<Remedy> {
    command.check(world).is_ok().then(|| Remedy::Command(words.into(), command))
}

pub fn remedy_for_unit(world: &World, id: UnitId) -> Option<Remedy> {
    let order =
        |kind: &str| if_possible(world, kind, Command::Order { kind: kind.into(), at: world.body(id).at, unit: None });
    if world.is::<Raider>(id) {
        return order("attack");
    }
    if world.is::<Downed>(id) {
        let is_tended = world.board().towards(rescue::of(id)).any(|job| job.running);
        return if is_tended { None } else { order("rescue") };
    }
    let needs = world.get::<Needs>(id)?;
    needs.put_off.keys().find_map(|&need| {
        let pressure = needs.pressure(world, need).unwrap_or(Pressure::Want);
        match relief::find(world, need, pressure, Worker::of(world, id)).err()? {
            Lack::NothingToConsume => {
                world.defs.nourishment(need).into_iter().find_map(|(item, _)| get_more(world, item))
            }
            Lack::NoBuilding | Lack::NoPlace => places::serving(world, need).find_map(|kind| another(world, kind)),
            Lack::NoAir => world
                .defs
                .ids::<BuildingDef>()
                .filter(|&kind| world.defs[kind].air > 0)
                .find_map(|kind| build(world, kind)),
        }
    })
}

/// To build one, or to research it first.
fn another(world: &World, kind: BuildingKind) -> Option<Remedy> {
    let unlock =
        research::lock_on(world, kind).map(|project| Remedy::Research(world.defs[project].name.to_lowercase()));
    world.defs[kind].group.as_ref().map(|_| unlock.unwrap_or(Remedy::Build(kind)))
}

/// The same, if there is none yet.
fn build(world: &World, kind: BuildingKind) -> Option<Remedy> {
    another(world, kind).filter(|_| !world.buildings().has(BuildingTag::Built(kind)))
}

/// A target for what grows or lies about; otherwise the building that makes it.
fn get_more(world: &World, item: ItemId) -> Option<Remedy> {
    let defs = &world.defs;
    let is_common = [defs.world.tree, defs.world.rock, defs.world.ore, defs.world.fruit_tree]
        .iter()
        .any(|&id| defs.yields(id, item));
    if is_common && targets::count(world, item) == 0 {
        let count = defs[item].stack;
        return Some(Remedy::Command(
            format!("gather to keep {count} {}", defs[item].name),
            Command::Target(item, count),
        ));
    }
    let makes = |&kind: &BuildingKind| defs.recipe_of(kind).is_some_and(|recipe| recipe.outputs.of(item) > 0);
    defs.ids().filter(makes).find_map(|kind| build(world, kind))
}
