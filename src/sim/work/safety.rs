//! Nobody's plan kills them: each walk is checked against every danger, over the route that it would really take.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{usual, walk};
use crate::{
    defs::{Faction, Ticks},
    sim::{
        core::{
            Goal, GoalKind, Hazard, Hindrance, Hold, Horizon, Nerve, Plan, Planner, Rank, Step, Stir, Task, Trip,
            UnitId, Why, Worker, World,
        },
        map::{Area, Pos, Reach, Route},
    },
};

/// What a unit does while there is no safe way to its goal.
pub static WAIT: GoalKind = GoalKind {
    key: "wait",
    rank: |_, _| Rank::DANGER,
    plan: Planner::Reads(|_, now| Ok(Step::on(now.worker.at, walk::linger(A_WHILE)).into())),
    hold: |world, _, unit, _| if is_in_harms_way(world, unit) { Hold::Over } else { Hold::GoesOn },
    then: usual::then_end,
    ended: |world, _, _| world.stir(Stir::Summons),
    what: |_, _| "Wait for a safe way".into(),
    doing: |_, _| "keeping clear".into(),
    job: None,
    deeds: &[],
    reasons: &[],
};

const A_WHILE: Ticks = Ticks(20);

/// How far to either side of the straight way a detour may lead.
const LEEWAY: i16 = 30;

/// A way round that takes a longer search than this is not worth the walk.
const PATIENCE: usize = 1500;

/// The most tiles in a pocket.
const POCKET: usize = 300;

/// The most that someone who is desperate will lose by going round.
const DESPERATE_DETOUR: Ticks = Ticks(80);

/// How many tiles of its route a walker keeps an eye on.
pub const LOOKOUT: u32 = 10;

pub enum NoWay {
    /// There is no route at all.
    Unreachable,
    /// There is none that is safe from here, although there may be from elsewhere.
    Blocked(Why),
    Hindered(Hindrance),
}

/// Whether a unit has been sent in spite of a warning.
pub fn is_reckless(world: &World, unit: UnitId) -> bool {
    world.goal_of(unit).is_some_and(|goal| goal.rank(world).nerve == Nerve::Reckless)
}

pub fn is_in_harms_way(world: &World, unit: UnitId) -> bool {
    world.hazard_at(world.body(unit).at, Horizon::Now).is_some()
}

/// For the reason of a hazard.
pub fn is_still_unsafe(world: &World, task: &Task) -> bool {
    world.hazard_at(task.at, Horizon::Soon).is_some()
}

/// What can be told of a job's plan before any route is sought.
pub fn hindrance(world: &World, worker: Worker, plan: &Plan) -> Option<Hindrance> {
    if let Some(hazard) = plan.steps.iter().find_map(|step| world.hazard_at(step.at, Horizon::Soon)) {
        return Some(Hindrance::Wait(hazard.why));
    }
    // On a road it may take half as long as the estimate.
    let takes = Ticks(worker.time_to(world, plan).0 / 2);
    hindrance_to(world, &Trip { worker, nerve: Nerve::Careful, to: plan.steps.back()?.at, takes, route: None })
}

/// The route that a unit with this nerve would take.
pub fn way(world: &World, worker: Worker, nerve: Nerve, to: Pos, reach: Reach) -> Result<Route, NoWay> {
    let mut route = world.map.route(worker.at, to, reach).ok_or(NoWay::Unreachable)?;
    if world.faction(worker.id) != Faction::Crew {
        return Ok(route);
    }
    if nerve == Nerve::Careful
        && let Some(hazard) = world.hazard_at(to, Horizon::Soon)
    {
        return Err(NoWay::Hindered(Hindrance::Wait(hazard.why)));
    }
    if nerve != Nerve::Fearless
        && let Some(hazard) = first_hazard(world, worker.at, route.tiles(worker.at))
    {
        let longest = match nerve {
            Nerve::Desperate | Nerve::Reckless => worker.time_along(world, &route).0 + DESPERATE_DETOUR.0,
            _ => u32::MAX,
        };
        match way_round(world, worker.at, to, reach).filter(|round| worker.time_along(world, round).0 <= longest) {
            Some(round) => route = round,
            None if nerve == Nerve::Careful => return Err(NoWay::Blocked(hazard.why)),
            None => {}
        }
    }
    let trip = Trip { worker, nerve, to, takes: worker.time_along(world, &route), route: Some(&route) };
    match hindrance_to(world, &trip) {
        Some(hindrance) => Err(NoWay::Hindered(hindrance)),
        None => Ok(route),
    }
}

/// Makes a walker find its way again if a hazard has come to lie across the next stretch.
pub fn look_ahead(world: &mut World, unit: UnitId) {
    let is_wary = |goal: Goal| matches!(goal.rank(world).nerve, Nerve::Careful | Nerve::Bold);
    let body = world.body(unit);
    let is_barred = body.is_walking()
        && world.goal_of(unit).is_some_and(is_wary)
        && first_hazard(world, body.at, body.route.tiles(body.at).take(LOOKOUT as usize)).is_some();
    drop(body);
    if is_barred {
        world.halt(unit);
        world.wake_in(unit, Ticks(1));
    }
}

fn hindrance_to(world: &World, trip: &Trip) -> Option<Hindrance> {
    if matches!(trip.nerve, Nerve::Desperate | Nerve::Reckless) {
        return None;
    }
    world.hooks.dangers.iter().find_map(|danger| (danger.hinders)(world, trip))
}

/// Whoever stands within reach of one must be free to walk out of it.
fn hazards_to_keep_out_of(world: &World, from: Pos, area: Area) -> Vec<Hazard> {
    let mut hazards = world.hazards(area, Horizon::Soon);
    hazards.retain(|hazard| !hazard.covers(world, from));
    hazards
}

fn first_hazard(world: &World, from: Pos, mut tiles: impl Iterator<Item = Pos> + Clone) -> Option<Hazard> {
    if !world.has_hazards() {
        return None;
    }
    let bounds = tiles.clone().fold(Area::from(from), |bounds, at| bounds.around(at.into()));
    let hazards = hazards_to_keep_out_of(world, from, bounds);
    tiles.find_map(|at| hazards.iter().copied().find(|hazard| hazard.covers(world, at)))
}

fn way_round(world: &World, from: Pos, to: Pos, reach: Reach) -> Option<Route> {
    let area = Area::between(from, to).grown(LEEWAY).within(world.map.bounds());
    let (hazards, known) = (hazards_to_keep_out_of(world, from, area), RefCell::new(FxHashMap::default()));
    let is_safe = |at: Pos| {
        *known.borrow_mut().entry(at).or_insert_with(|| !hazards.iter().any(|hazard| hazard.covers(world, at)))
    };
    let may_enter = |at| area.contains(at) && world.map.is_open(at) && is_safe(at);
    if !is_safe(to) || is_shut_in(world, to, from, may_enter) {
        return None;
    }
    Some(world.map.detour(from, to, PATIENCE, |at| reach.is_met(at, to), |at| may_enter(at).then_some(0))?.0)
}

/// Whether a tile lies in a small pocket, such as a hall whose door is under fire. A search from outside would be slow to tell.
fn is_shut_in(world: &World, at: Pos, outside: Pos, may_enter: impl Fn(Pos) -> bool) -> bool {
    let mut frontier: Vec<_> = world.map.footholds(at).collect();
    let mut found: FxHashSet<_> = frontier.iter().copied().collect();
    while let Some(at) = frontier.pop() {
        if at == outside || found.len() > POCKET {
            return false;
        }
        frontier.extend(at.sides().into_iter().filter(|&side| may_enter(side) && found.insert(side)));
    }
    true
}
