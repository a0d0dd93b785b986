//! The obvious thing to do about something that is stuck.

use crate::{
    defs::{BuildingDef, BuildingKind, Errand, ItemId, Pressure},
    sim::{
        Command,
        map::Pos,
        plans::{
            self, Worker, air, mind,
            need::{self, Lack},
        },
        world::{BuildingId, Damage, Goal, Sign, Standing, Status, Subject, TaskId, UnitId, Why, World},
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
    let subjects = [Subject::Tile(at)].into_iter().chain(world.building_at(at).map(Subject::Building));
    let mut jobs = subjects.flat_map(|subject| world.board().about(subject)).filter(|_| world.map.is_seen(at));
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
        && world.room_at(door).is_none()
        && world.map.room_size(door).is_some()
    {
        return world.first_buildable(|def| def.air > 0).map(Remedy::Build);
    }
    if building.damage >= Damage::FAILING {
        mend(world, world.entrance(id))
    } else {
        building.dark.then(|| more_power(world))?
    }
}

fn mend(world: &World, at: Pos) -> Option<Remedy> {
    let kind = world.defs.all::<BuildingDef>().find(|(_, def)| def.errand == Some(Errand::Repair))?.0;
    let order = Command::Order { kind: "repair".into(), at, unit: None };
    if order.check(world).is_ok() { Some(Remedy::Command("repair it now".into(), order)) } else { build(world, kind) }
}

fn first_trade(world: &World, at: Pos) -> Option<Remedy> {
    let recipe = world.defs[world.building(world.building_at(at)?).kind].recipe?;
    Some(Remedy::Command(format!("switch to {}", world.defs.describe(recipe)), Command::Trade(at, recipe)))
}

fn more_power(world: &World) -> Option<Remedy> {
    let battery = || world.first_buildable(|def| def.battery > 0);
    super::guide::lacking_power(world).or_else(battery).map(Remedy::Build)
}

pub fn remedy_for_job(world: &World, id: TaskId) -> Option<Remedy> {
    let task = world.task(id);
    let is_stuck = plans::explain(world, &task).0 == Standing::Stuck;
    match task.status {
        Status::Waiting(Why::NoStaffAllowed) => {
            Some(Remedy::Command("staff it".into(), Command::StaffLimit(task.at, u8::MAX)))
        }
        _ if !is_stuck => None,
        Status::Open if world.crew().willing(task.job.work) == 0 => Some(Remedy::WorkPriorities),
        Status::Waiting(Why::NoRoom(_) | Why::OutputFull) => Some(Remedy::PaintZone),
        Status::Waiting(Why::NoGoods(item) | Why::NoInput(item)) => get_more(world, item),
        Status::Waiting(Why::WornOut) => mend(world, task.at),
        Status::Waiting(Why::TradeWithdrawn) => first_trade(world, task.at),
        Status::Waiting(Why::NoPower) => more_power(world),
        Status::Waiting(Why::Unreachable | Why::BeyondAir)
            if matches!(task.goal, Goal::Gather(_) | Goal::Fetch(..) | Goal::Build(_)) =>
        {
            let cancel = Command::Cancel(task.at.into());
            cancel.check(world).is_ok().then(|| Remedy::Command("cancel it".into(), cancel))
        }
        _ => None,
    }
}

pub fn remedy_for_unit(world: &World, id: UnitId) -> Option<Remedy> {
    if world.colony.downed.contains(&id) || world.is_raider(id) {
        let kind = if world.is_raider(id) { "attack" } else { "rescue" };
        let order = Command::Order { kind: kind.into(), at: world.body(id).at, unit: None };
        return order.check(world).is_ok().then(|| Remedy::Command(kind.into(), order));
    }
    let life = world.life(id);
    life.put_off.keys().find_map(|&need| {
        let pressure = mind::pressure(world, &life, need).unwrap_or(Pressure::Want);
        match need::plan(world, need, pressure, Worker::of(world, id)).err()? {
            Lack::NothingToConsume => {
                world.defs.nourishment(need).into_iter().find_map(|(item, _)| get_more(world, item))
            }
            Lack::NoBuilding | Lack::NoPlace => need::servers(world, need).find_map(|kind| another(world, kind)),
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
    let unlock = world.lock_on(kind).map(|project| Remedy::Research(world.defs[project].name.to_lowercase()));
    world.defs[kind].group.as_ref().map(|_| unlock.unwrap_or(Remedy::Build(kind)))
}

/// The same, if there is none yet.
fn build(world: &World, kind: BuildingKind) -> Option<Remedy> {
    another(world, kind).filter(|_| !world.buildings().has(Sign::Built(kind)))
}

/// A target for what grows or lies about; otherwise the building that makes it.
fn get_more(world: &World, item: ItemId) -> Option<Remedy> {
    let defs = &world.defs;
    let is_common = [defs.world.tree, defs.world.rock, defs.world.ore, defs.world.fruit_tree]
        .iter()
        .any(|&id| defs.yields(id, item));
    if is_common && !world.colony.targets.contains_key(&item) {
        let count = defs[item].stack;
        return Some(Remedy::Command(
            format!("gather to keep {count} {}", defs[item].name),
            Command::Target(item, count),
        ));
    }
    let makes = |&kind: &BuildingKind| defs.recipe_of(kind).is_some_and(|recipe| recipe.outputs.of(item) > 0);
    defs.ids().filter(makes).find_map(|kind| build(world, kind))
}
