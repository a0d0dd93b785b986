//! The goal of defending the colony: fire on a raider in sight, else go after one who has done harm, else stand guard.

use super::{
    raiders::{self, Raider},
    shots::{self, SHOOT},
    threats::{self, EARSHOT},
};
use crate::{
    defs::{BuildingDef, Faction},
    sim::{
        core::{
            BuildingTag, GoalKind, Horizon, NoPlan, Place, Plan, Planned, Planner, Rank, Situation, Step, Task, UnitId,
            Verb, World,
        },
        map::{Distance, Pos, Reach},
        people::{health, mind},
        work::{runner::LEG, usual, walk::LINGER, words},
    },
};

pub static FIGHT: GoalKind = GoalKind {
    key: "fight",
    rank: |_, _| Rank::DANGER,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended: usual::nothing_follows,
    what: |_, _| "Defend the colony".into(),
    doing,
    job: None,
    deeds: &[&SHOOT],
    reasons: &[],
};

/// Against more raiders than this to each of them, fighters keep to their posts.
const ODDS: usize = 2;

/// Whether a colonist is a fighter, is fit, hears a raider, and has no blast to dodge.
pub fn is_called_for(world: &World, unit: UnitId) -> bool {
    if !world.has_any(Faction::Raiders) {
        return false;
    }
    let at = world.body(unit).at;
    mind::fights(world, unit)
        && shots::weapon(world, unit).is_some()
        && health::is_fit(world, unit)
        && raiders::around(world, at, EARSHOT).any(|(raider, _)| threats::is_in_earshot(at, raider))
        && !threats::blasts(world, Horizon::Now).any(|blast| blast.covers(world, at))
}

fn plan(world: &World, &Situation { worker, .. }: &Situation) -> Planned {
    if !is_called_for(world, worker.id) {
        return Err(NoPlan::Needless);
    }
    let post = || free_post(world, worker.at).map(|post| (post, world.place_at(post.building, post.number)));
    if let Some(shot) = shots::return_fire(world, worker) {
        // A guard who fires from its post keeps its place there.
        return Ok(shot.holding(post().filter(|&(_, at)| at == worker.at).map(|(post, _)| post)));
    }
    if let Some(quarry) = quarry(world, worker.at) {
        return Ok(Step::at_unit(world, quarry, Reach::Beside, Verb::Arrive).watchful().into());
    }
    Ok(match post() {
        Some((post, at)) => Plan::from(threats::wait_at(at).watchful()).holding(Some(post)),
        None => threats::wait_at(worker.at).into(),
    })
}

/// The nearest raider who has done harm, if the odds allow a hunt.
fn quarry(world: &World, from: Pos) -> Option<UnitId> {
    let fighting_kinds = world.crew().kinds().filter(|&kind| world.defs[kind].fights);
    let fighters: usize = fighting_kinds.map(|kind| world.crew().count(kind)).sum();
    if world.count_with::<Raider>() > ODDS * fighters {
        return None;
    }
    let near = raiders::around(world, from, EARSHOT);
    let at_large = near.filter(|&(at, unit)| raiders::has_done_harm(world, unit) && world.map.reaches(from, at));
    at_large.min_by_key(|&(at, unit)| (from.distance(at), at, unit)).map(|(_, unit)| unit)
}

fn free_post(world: &World, from: Pos) -> Option<Place> {
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.guards.is_some());
    let tags = kinds.map(|(kind, _)| BuildingTag::Open(kind));
    world.free_place(world.buildings().nearest(&world.map, from, tags, Distance::ANY, |_| true)?.thing)
}

fn doing(world: &World, task: &Task) -> String {
    let is_near = |step: &Step| {
        task.worker().is_some_and(|unit| world.body(unit).at.distance(step.at) <= Distance::steps(LEG.into()))
    };
    match task.plan.steps.front() {
        Some(step) if step.does(&SHOOT) => words::doing_by_plan(world, task),
        Some(step) if step.does(&LINGER) && is_near(step) => "on guard".into(),
        _ => "closing in".into(),
    }
}
