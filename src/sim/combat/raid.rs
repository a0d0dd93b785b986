//! The goal of a raider: shoot whoever is in sight, break in, take the dearest load, and make off.

use super::{
    raiders::{self, Raider},
    shots,
};
use crate::{
    defs::{Faction, ItemDef, ItemId, Ticks},
    sim::{
        core::{
            BuildingTag, Deed, DeedKind, Downed, Goal, GoalKind, NoPlan, Plan, Planned, Planner, Purpose, Rank,
            Situation, Step, Stock, Target, Task, UnitId, Verb, Worker, World,
        },
        economy::{sources, storage::Lot},
        map::{Distance, Found, Pos, Reach, Route},
        work::{
            queue::{Entry, Queue},
            usual, words,
        },
    },
};

pub static RAID: GoalKind = GoalKind {
    key: "raid",
    rank: |_, _| Rank::DANGER,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended: usual::nothing_follows,
    what: |_, _| "Raid".into(),
    doing,
    job: None,
    deeds: &[&ESCAPE],
    reasons: &[],
};

static ESCAPE: DeedKind = DeedKind {
    is_labour: false,
    ..DeedKind::new("escape", |world, doer, _| raiders::escape(world, doer.unit), |_, _, _| "escaping".into())
};

const ARMS_LENGTH: Distance = Distance::steps(2);

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    if world.has_any(Faction::Raiders) && world.is::<Raider>(unit) {
        queue
            .offer(Entry { unmet: |world, unit, _| raiders::escape(world, unit), ..Entry::of(world, Goal::of(&RAID)) });
    }
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (worker, raider) = (now.worker, *world.get::<Raider>(now.worker.id).ok_or(NoPlan::Needless)?);
    if !raiders::is_making_off(world, worker.id)
        && let Some(plan) = open_fire(world, worker).or_else(|| plunder(world, worker))
    {
        return Ok(plan);
    }
    let has_arrived = worker.at.distance(raider.exit) < ARMS_LENGTH;
    if !has_arrived && let Some(plan) = advance(world, worker, raider.exit) {
        return Ok(plan);
    }
    // One that is shut in with no way to break out leaves its load behind.
    let verb = if now.load.is_some() && !has_arrived { Verb::Drop } else { Verb::work(Deed::of(&ESCAPE), Ticks(1)) };
    Ok(Step::on(worker.at, verb).into())
}

fn open_fire(world: &World, worker: Worker) -> Option<Plan> {
    let weapon = shots::weapon(world, worker.id)?;
    let area = world.around(worker.at, weapon.range);
    let standing = world.members_in(Faction::Crew, area).filter(|&(_, unit)| !world.is::<Downed>(unit));
    let turrets = world.buildings().within(area, BuildingTag::Armed).map(|(at, id)| (at, Target::Building(id)));
    let targets = standing.map(|(at, unit)| (at, Target::Unit(unit))).chain(turrets);
    Some(shots::at(shots::nearest_in_sight(world, worker.at, weapon, targets)?, worker.at, weapon))
}

fn plunder(world: &World, worker: Worker) -> Option<Plan> {
    let Some((item, loot)) = loot(world, worker) else {
        let home = world.colony.home;
        return if world.map.reaches(worker.at, home) { None } else { advance(world, worker, home) };
    };
    // Goods are claimed only at arm's length, so that the colony can use them until then.
    if worker.at.distance(loot.at) >= ARMS_LENGTH || !world.map.can_hit(worker.at, loot.at, Distance::ANY) {
        return advance(world, worker, loot.at);
    }
    let count = world.unclaimed(loot.thing, item).min(worker.carry);
    Some(Lot { stock: loot.thing, count }.take(world, item, Purpose::Using).into())
}

/// The nearest stock of whatever makes the dearest armful.
fn loot(world: &World, worker: Worker) -> Option<(ItemId, Found<Stock>)> {
    let armful =
        |(item, def): (ItemId, &ItemDef)| (def.worth * world.tally(item).available().min(worker.carry.into()), item);
    let mut wanted: Vec<_> = world.defs.all().map(armful).filter(|&(worth, _)| worth > 0).collect();
    wanted.sort_unstable();
    wanted.into_iter().rev().find_map(|(_, item)| {
        // A few stray goods are not worth the trip while there is an armful elsewhere.
        let shortfall = |stock| worker.carry.saturating_sub(world.unclaimed(stock, item)).min(30);
        let handicap = |stock| Some(Distance::steps(2 * shortfall(stock)));
        Some((
            item,
            world.stocks().best(&world.map, worker.at, sources::by_rank(item).concat(), Distance::ANY, handicap)?,
        ))
    })
}

/// Some steps towards a tile, or a blow at the door or wall that is in the way.
fn advance(world: &World, worker: Worker, to: Pos) -> Option<Plan> {
    if !world.map.reaches(worker.at, to) {
        let wall = wall_between(world, worker.at, to)?;
        return if Reach::Beside.is_met(worker.at, wall) {
            smash(world, worker, wall)
        } else {
            advance(world, worker, wall)
        };
    }
    if Reach::Beside.is_met(worker.at, to) {
        return None;
    }
    match door_ahead(world, worker, to) {
        Some(door) => smash(world, worker, door),
        None => Some(Step::beside(to, Verb::Arrive).watchful().into()),
    }
}

/// The one that can be got at, and is nearest to `to`.
fn wall_between(world: &World, from: Pos, to: Pos) -> Option<Pos> {
    let is_wall = |&at: &Pos| !world.map.is_open(at) && world.building_at(at).is_some() && world.map.reaches(from, at);
    world.map.line_of_fire(from, to).filter(is_wall).min_by_key(|at| at.distance(to))
}

/// A raider stops in front of a door, and keeps its route.
fn door_ahead(world: &World, worker: Worker, to: Pos) -> Option<Pos> {
    let first_if_door = |route: &Route| route.tiles(worker.at).next().filter(|&at| world.map.is_door(at));
    let body = world.body(worker.id);
    let door = first_if_door(&body.route)?;
    if body.is_bound_for(to) { Some(door) } else { first_if_door(&world.map.route(worker.at, to, Reach::Beside)?) }
}

fn smash(world: &World, worker: Worker, at: Pos) -> Option<Plan> {
    Some(shots::at(Target::Building(world.building_at(at)?), worker.at, shots::weapon(world, worker.id)?))
}

fn doing(world: &World, task: &Task) -> String {
    match (words::next_deed(world, task), task.load) {
        (Some(deed), _) => deed,
        (None, Some(load)) => format!("making off with {}", world.defs.list_goods([(load.item, load.count)])),
        (None, None) => "raiding".into(),
    }
}
