//! The planners' reasons, as sentences.

use super::{
    Worker, air, day, duty, fetch, mind,
    need::{self, Lack},
};
use crate::{
    defs::{ItemId, NeedId, Pressure, Ticks, WorkId},
    sim::map::Pos,
    sim::world::{
        Bay, BuildingId, Duty, Goal, Role, Shelf, Stack, Standing, Status, Stock, Subject, Task, UnitId, Why, World,
    },
};

/// How a task stands, and why it is not being worked.
pub fn explain(world: &World, task: &Task) -> (Standing, Option<String>) {
    let name = |work: WorkId| &world.defs[work].name;
    match task.status {
        Status::Running(_) => (Standing::Running, None),
        Status::Open if task.job.works().all(|work| world.crew().willing(work) == 0) => {
            (Standing::Stuck, Some(format!("Nobody does {} work.", name(task.job.work))))
        }
        Status::Open if matches!(task.goal, Goal::Shift(id) if !duty::anyone_works_at(world, world.building(id).kind)) => {
            (Standing::Stuck, Some("Nobody in the crew is of a type that works here.".into()))
        }
        Status::Open
            if world.crew().idle.listed() == 0 && world.board().sections().all(|jobs| jobs.0 != Standing::Running) =>
        {
            (Standing::Waiting, Some("Nobody is at work just now.".into()))
        }
        Status::Open => {
            (Standing::Waiting, Some(format!("Waits for someone on duty and free to do {} work.", name(task.job.work))))
        }
        Status::Waiting(why) => (task.standing(), Some(reason(world, task.goal, why))),
    }
}

pub fn explain_idle(world: &World, id: UnitId) -> String {
    let unit = world.unit(id);
    let board = world.board();
    let stuck: usize =
        board.sections().filter(|section| section.0 == Standing::Stuck).map(|section| section.2.len()).sum();
    let day = day::today(world, id);
    let is_barred = |&(_, job): &(_, _)| !duty::permits(world, id, &world.task(job));
    if world.colony.steered == Some(id) {
        "Waits for you.".into()
    } else if day.state.category != day.category {
        format!("Will not work with morale at {}, below {}.", mind::morale(world, id), world.defs.rules.low_morale)
    } else if unit.duty == Duty::Off {
        format!(
            "It is {} until {}.",
            day.category.name().replace("sleep", "bedtime"),
            world.colony.clock.date(day.until).1
        )
    } else if board.desks().next().is_some() && board.desks().all(|desk| is_barred(&desk)) {
        format!("Only workplaces that a {} does not staff have work.", lower(&world.defs[unit.kind].name))
    } else if world.defs.ids().all(|work| !world.does(&unit, work)) {
        "Is set to do no kind of work.".into()
    } else if let Some((desk, _)) = board.desks().find(|(desk, _)| world.does(&unit, desk.work)) {
        format!("Cannot reach the {} work that waits.", world.defs[desk.work].name)
    } else if let Some((desk, _)) = board.desks().next() {
        format!("Does not do the {} work that waits.", world.defs[desk.work].name)
    } else {
        match stuck {
            0 => "No work waits.".into(),
            1 => "No job is open; 1 is stuck.".into(),
            _ => format!("No job is open; {stuck} are stuck."),
        }
    }
}

/// Why a need cannot be met, if it cannot.
pub fn explain_lack(world: &World, id: UnitId, need: NeedId, pressure: Pressure) -> Option<String> {
    let either = |names: Vec<String>| names.join(" or ");
    let buildings = either(need::servers(world, need).map(|kind| lower(&world.defs[kind].name)).collect());
    Some(match need::plan(world, need, pressure, Worker::of(world, id)).err()? {
        Lack::NothingToConsume => {
            let foods = world.defs.nourishment(need).into_iter().map(|(item, _)| world.defs[item].name.to_string());
            format!("No {} within reach.", either(foods.collect()))
        }
        Lack::NoAir => "No room with air is in reach.".into(),
        Lack::NoBuilding if buildings.is_empty() => "No kind of building serves it.".into(),
        Lack::NoBuilding => format!("There is no {buildings}."),
        Lack::NoPlace if air::is_needed(world) => format!("No {buildings} in reach has a free place, and air."),
        Lack::NoPlace => format!("No {buildings} in reach has a free place."),
    })
}

pub(super) fn reason(world: &World, goal: Goal, why: Why) -> String {
    let name = |item: ItemId| &world.defs[item].name;
    let building = match goal.subject() {
        Some(Subject::Building(id)) => Some(id),
        _ => None,
    };
    match why {
        Why::Unreachable => "Nobody can reach it.".into(),
        Why::Behind => "Waits for the rock in front to be dug.".into(),
        Why::NoRoom(item) => no_room(world, item),
        Why::NoGoods(item) => match goal {
            Goal::Fetch(stock, _) => shortage(world, item, world.room(stock, item), stock),
            _ => format!("Needs {}, {} available.", name(item), world.tally(item).available()),
        },
        Why::Uncleared => "Waits for the ground to be cleared.".into(),
        Why::NoGround => "There is no free ground for the goods that lie on the site.".into(),
        Why::Cluttered => "Waits for the goods on the site to be moved.".into(),
        Why::WouldTrap(unit) => {
            let who = world.find(unit).map_or("someone".into(), |unit| unit.name.to_string());
            format!("Waits for {who} to get clear, so as not to be walled in.")
        }
        Why::WouldCutOff(site) => match world.find(site) {
            Some(site) => {
                format!("Waits for the {} behind it, at {}.", lower(&world.defs[site.kind].name), site.area.min)
            }
            None => "Waits for a site behind it.".into(),
        },
        Why::Ordered => "Someone has been ordered to do it.".into(),
        Why::TradeWithdrawn => "A mod has taken away its trade. It waits for you to choose another.".into(),
        Why::NoPower => no_power(world, building),
        Why::Halted(event) => {
            let until = world.colony.story.weather.get(&event).map_or(Ticks(0), |&until| until - world.now());
            format!("{} stops it for {until} more.", world.defs[event].name)
        }
        Why::BeyondAir => "A full mask would not last from the nearest air to there and back.".into(),
        Why::NoStaffAllowed => "Its staff limit is 0.".into(),
        Why::WornOut => {
            format!("Worn out; a maintenance worker must mend it with {}.", name(world.defs.rules.repair_item))
        }
        Why::NoInput(item) | Why::InputComing(item) => building.map(|id| no_input(world, id, item)).unwrap_or_default(),
        Why::OutputFull => format!("Its output is full, with {} goods to be hauled.", world.defs.rules.output_holds),
        Why::TargetMet(item) => {
            let target = world.colony.targets.get(&item).map_or(0, |target| target.count);
            format!("The target of {target} {} is met.", name(item))
        }
        Why::NothingToCollect => "No producer has a load for it.".into(),
        Why::StoreFull => "It has no room for more.".into(),
        Why::NothingToRepair => format!("No building in reach is {}% damaged.", world.defs.rules.repair_mends),
    }
}

/// The chief thing on a tile: "the apple tree".
pub fn name_of(world: &World, at: Pos) -> String {
    let patient = world.units_in(at.into()).find(|&(_, id)| world.colony.downed.contains(&id) || world.is_raider(id));
    let thing = match (world.building_at(at), world.pile(at)) {
        _ if !world.map.is_seen(at) => "unknown",
        (Some(id), _) if world.terrain(at).floor => &world.defs[world.building(id).kind].name,
        (_, Some(pile)) => &world.defs[pile.item].name,
        _ => &world.terrain(at).name,
    };
    patient.map_or(format!("the {}", lower(thing)), |(_, id)| world.unit(id).name.to_string())
}

pub fn no_power(world: &World, building: Option<BuildingId>) -> String {
    let needs = building.map_or(0, |id| world.defs[world.building(id).kind].power);
    format!("Needs {needs} power; the grid makes {}, and has none to spare.", world.colony.power.made)
}

fn lower(name: &str) -> String {
    name.to_lowercase()
}

pub(super) fn no_room(world: &World, item: ItemId) -> String {
    let name = &world.defs[item].name;
    if !world.room_shelves(item).is_empty() {
        format!("No zone with room for {name} can be reached.")
    } else {
        format!("No zone has room for {name}.")
    }
}

fn no_input(world: &World, id: BuildingId, item: ItemId) -> String {
    let (input, name) = (Stock::Bay(id, Bay::Input), &world.defs[item].name);
    let batch = world.recipe(id).map_or(0, |recipe| recipe.inputs.of(item));
    let coming = world.ledger().coming(input, item);
    let fetch = world.board().unstarted(Goal::Fetch(input, item)).map(|fetch| world.task(fetch).status);
    match (coming, fetch) {
        (0, Some(Status::Open)) => format!("Needs {batch} {name}; a delivery waits for a hauler."),
        (0, _) => shortage(world, item, batch, input),
        _ => format!("Needs {batch} {name}; {coming} are on the way."),
    }
}

/// "Needs 2 stone, 0 available; 6 are being carried."
pub(super) fn shortage(world: &World, item: ItemId, needs: u32, stock: Stock) -> String {
    let tally = world.tally(item);
    let (available, carried) = (tally.available(), tally.carried + tally.claimed + tally.moving);
    let in_reach =
        |inputs_too| !fetch::collect(world, world.stock_at(stock), Stack { item, count: 1 }, inputs_too).is_empty();
    let is_input = matches!(stock, Stock::Bay(_, Bay::Input));
    let remark = match (available.saturating_sub(tally.moving), carried) {
        (0, 0) => String::new(),
        (1.., _) if in_reach(!is_input) => "; other work comes first".into(),
        (1.., _) if is_input => ", but out of reach or in other buildings".into(),
        (1.., _) if carried == 0 || !world.stocks().has(Shelf::Supply(item, Role::Consumer)) => {
            ", but out of reach".into()
        }
        (_, 1) => "; 1 is being carried".into(),
        _ => format!("; {carried} are being carried"),
    };
    format!("Needs {needs} {}, {available} available{remark}.", world.defs[item].name)
}
