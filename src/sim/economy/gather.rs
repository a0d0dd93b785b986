//! The goal of chopping, mining or picking. Its task is the mark on the tile.

use super::{growth, marks};
use crate::sim::{
    core::{
        Access, BoardRules, Deed, DeedKind, Detail, Doer, Goal, GoalKind, Job, JobRules, NoPlan, Planned, Planner,
        Stack, Standing, Step, Stock, Target, Task, Then, Tone, UNREACHABLE, Upheaval, Verb, Wakes, Why, WhyKind,
        Worker, World,
    },
    map::Pos,
    work::{ending, safety, usual, words},
};

pub static GATHER: GoalKind = GoalKind {
    key: "gather",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| plan_with_care(world, now.goal)),
    hold: usual::goes_on_while_on_duty,
    // The last blow is held back if it would now do harm.
    then: |world, task, _| if world.objection(Upheaval::Open(task.at)).is_some() { Then::PlanAgain } else { Then::End },
    ended: usual::nothing_follows,
    what,
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Gather",
        place: 0,
        job,
        is_counted: true,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| usual::holding_nothing(plan_with_care(world, goal)),
            takes_one: true,
            feeds: |world, goal| goal.tile().is_some_and(|at| world.defs.bears_food(world.map.terrain()[at])),
            summons: false,
        }),
    }),
    deeds: &[&REAP, &PICK],
    reasons: &[&BEHIND],
};

/// The goods fall to the ground.
pub static REAP: DeedKind = DeedKind::new("gather", |world, doer, deed| reap(world, doer, deed, 0), doing);
/// As many as it can carry stay in the worker's hands.
pub static PICK: DeedKind =
    DeedKind::new("pick", |world, doer, deed| reap(world, doer, deed, Worker::of(world, doer.unit).carry), doing);

/// Other marked rock must be dug first.
pub static BEHIND: WhyKind = WhyKind {
    access: Access::CutOff,
    ..WhyKind::new("behind", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| {
        "Waits for the rock in front to be dug.".into()
    })
};

pub fn at(tile: Pos) -> Goal {
    Goal::of(&GATHER).about(Target::Tile(tile))
}

/// The step that works what is on a tile. It comes to nothing if the tile is something else by then.
pub fn step(world: &World, tile: Pos, how: &'static DeedKind) -> Option<Step> {
    let deed = Deed::of(how).about(Target::Tile(tile)).with(Detail::Terrain(world.map.terrain()[tile]));
    Some(Step::beside(tile, Verb::work(deed, world.terrain(tile).gather.as_ref()?.takes)))
}

/// Whether what a deed was to gather is still there.
pub fn still_stands(world: &World, deed: Deed) -> bool {
    deed.tile().is_some_and(|tile| deed.with == Detail::Terrain(world.map.terrain()[tile]))
}

fn plan_with_care(world: &World, goal: Goal) -> Planned {
    let plan = plan(world, goal)?;
    match goal.tile().and_then(|tile| world.objection(Upheaval::Open(tile))) {
        Some(why) => Err(why.into()),
        None => Ok(plan),
    }
}

pub fn plan(world: &World, goal: Goal) -> Planned {
    let tile = goal.tile().ok_or(NoPlan::Needless)?;
    let step = step(world, tile, &REAP).ok_or(NoPlan::Needless)?;
    if world.crew_reaches(tile) {
        return Ok(step.into());
    }
    let will_be_dug = |side: Pos| {
        !world.map.is_open(side) && marks::at(world, side).is_some_and(|mark| !world.task(mark).waits_for(&UNREACHABLE))
    };
    Err(Why::of(if tile.sides().into_iter().any(will_be_dug) { &BEHIND } else { &UNREACHABLE }).into())
}

fn job(world: &World, goal: Goal) -> Job {
    let (tile, rules) = (goal.tile().unwrap_or_default(), &world.defs.rules);
    let work = world.terrain(tile).gather.as_ref().map_or(rules.haul_work, |gathering| gathering.work);
    // Builders clear their own sites.
    let also = world.building_at(tile).map(|_| rules.build_work);
    Job { terrain: Some(world.map.terrain()[tile]), also, ..Job::new(&GATHER, work) }
}

fn what(world: &World, task: &Task) -> String {
    let thing = if world.map.is_seen(task.at) { &world.terrain(task.at).name } else { "in the fog" };
    format!("{} {}", words::title(world, task), thing.to_lowercase())
}

fn doing(world: &World, _: &Task, deed: Deed) -> String {
    let gathering = deed.tile().and_then(|tile| world.terrain(tile).gather.as_ref());
    gathering.map(|gathering| gathering.doing.to_string()).unwrap_or_default()
}

fn reap(world: &mut World, doer: Doer, deed: Deed, kept: u32) {
    let Some(tile) = deed.tile().filter(|_| still_stands(world, deed)) else { return };
    let is_insisted_on = safety::is_reckless(world, doer.unit);
    if is_insisted_on || world.objection(Upheaval::Open(tile)).is_none() {
        take_down(world, doer, tile, kept);
    }
}

/// Turns what is on a tile into goods. Up to `kept` of the last item stay in hand.
pub fn take_down(world: &mut World, doer: Doer, tile: Pos, kept: u32) {
    let (defs, hands) = (world.defs.clone(), Stock::Load(doer.task));
    let Some(gathering) = &defs[world.map.terrain()[tile]].gather else { return };
    let opens_a_view = world.map.is_sealed(tile);
    world.set_terrain(tile, gathering.leaves);
    growth::plant(world, tile);
    if opens_a_view {
        world.map.break_through(tile, defs.rules.sight);
    }
    for (item, count) in gathering.yields.iter() {
        world.spill_all(hands, tile);
        world.make(hands, Stack { item, count });
        world.spill(hands, Stack { item, count: count.saturating_sub(kept) }, tile);
    }
    // The mark must be gone before a site on this tile asks for the next one.
    if let Some(mark) = marks::at(world, tile) {
        ending::abandon(world, mark);
    }
    let news = format!("{} {}.", world.unit(doer.unit).name, gathering.did);
    world.note(Tone::Routine, news, Some(tile));
}
