//! Carries a worker through the steps of its plan.

use super::{
    assign, logistics, planning,
    safety::{self, NoWay, WAIT},
};
use crate::{
    defs::{Cause, Faction, Moment, Ticks},
    sim::{
        core::{
            Body, Deed, Doer, Downed, Effort, Gait, Goal, Leg, Step, Stint, Stir, Stock, Target, TaskId, Verb, Worker,
            World,
        },
        map::Pos,
    },
};

/// Whoever walks watchfully looks around after so many tiles.
pub const LEG: u8 = 4;
/// Nothing slows work below this, in percent, so that every colony has a way back.
const LEAST_PACE: i32 = 20;
/// How many tiles of route are found in one tick, unless the crew is huge, and how many it counts to begin one.
const TILES_A_TICK: u64 = 80_000;
const TILES_A_ROUTE: u64 = 40;

/// What it counts to look for a way round a hazard, and find none.
const TILES_A_DEAD_END: u64 = 2000;

/// Lets every unit whose time has come act. A crowd that sets out together does so over several ticks.
pub fn run_all(world: &mut World) {
    let spent = |world: &World| {
        world.odometer.tiles + TILES_A_ROUTE * world.odometer.routes + TILES_A_DEAD_END * world.odometer.dead_ends
    };
    let allowance = spent(world) + TILES_A_TICK.max(4 * world.crew().roster.len() as u64);
    for unit in world.walk_all() {
        // Those who acted before it may have done away with it, or given it something else to do.
        let task = world.find(unit).and_then(|unit| unit.task);
        if let Some(task) = task.filter(|_| world.body(unit).wake.is_none()) {
            run(world, Doer { unit, task }, spent(world) < allowance);
        }
    }
}

/// Does all that a unit does in this tick, once it stands.
fn run(world: &mut World, doer: Doer, may_set_out: bool) {
    let Doer { unit, task } = doer;
    loop {
        let Some(step) = world.task(task).plan.steps.front().copied() else { return };
        let Some(station) = station(world, step) else { return world.upset(task) };
        let Body { at, leg, .. } = *world.body(unit);
        let has_walked_a_leg = matches!(leg, Leg::Tiles(_));
        if step.reach.is_met(at, station) {
            if has_walked_a_leg {
                world.set_leg(unit, Leg::Paused);
            }
            if !take_step(world, doer, step) {
                return;
            }
        } else if has_walked_a_leg && matches!(step.gait, Gait::Watchful | Gait::WatchfullyAfter(_)) {
            return world.stir(Stir::Upset(task));
        } else if !may_set_out {
            return world.wake_in(unit, Ticks(1));
        } else if let Err(no_way) = find_the_way(world, doer, step, station) {
            return match no_way {
                NoWay::Unreachable => world.upset(task),
                NoWay::Blocked(_) => {
                    world.odometer.dead_ends += 1;
                    assign::give(world, unit, Goal::of(&WAIT));
                }
                NoWay::Hindered(hindrance) => planning::give_way(world, doer, hindrance),
            };
        } else if world.set_out(unit) {
            return;
        }
    }
}

/// Where a step is done. `None` if that is beside a unit that is gone.
fn station(world: &World, step: Step) -> Option<Pos> {
    match step.gait {
        Gait::Straight | Gait::Watchful => Some(step.at),
        Gait::After(other) | Gait::WatchfullyAfter(other) => Target::Unit(other).position(world),
    }
}

/// Gives a unit its route, or the next leg of the one that it has.
fn find_the_way(world: &mut World, Doer { unit, task }: Doer, step: Step, station: Pos) -> Result<(), NoWay> {
    let is_in_legs = step.gait != Gait::Straight;
    if !(is_in_legs && world.body(unit).is_bound_for(station)) {
        let nerve = world.task(task).goal.rank(world).nerve;
        let route = safety::way(world, Worker::of(world, unit), nerve, station, step.reach)?;
        if let Verb::Put(_, goods) = step.verb {
            let from = world.body(unit).at;
            logistics::note_trip(world, goods.item, from, station, route.steps().len() as u32);
        }
        world.set_route(unit, route);
    }
    if is_in_legs {
        let (body, opens_doors) = (world.body(unit), world.faction(unit) == Faction::Crew);
        // Whoever cannot open a door ends its leg in front of it, and its planner then decides what to do.
        let ahead = body.route.tiles(body.at).take(LEG.into());
        let tiles = ahead.take_while(|&at| opens_doors || !world.map.is_door(at)).count();
        drop(body);
        world.set_leg(unit, Leg::Tiles(tiles as u8));
        if tiles == 0 && matches!(step.gait, Gait::After(_)) {
            return Err(NoWay::Unreachable);
        }
    }
    Ok(())
}

/// Returns whether the unit can go on to the next step within this tick.
fn take_step(world: &mut World, doer: Doer, step: Step) -> bool {
    let Doer { unit, task } = doer;
    if let Verb::Work(deed, effort) = step.verb
        && let Some(left) = work(world, doer, deed, effort)
    {
        world.wake_in(unit, left);
        return false;
    }
    world.take_step(task);
    let is_last = world.task(task).plan.steps.is_empty();
    if is_last {
        finish(world, task, step.verb);
    }
    match step.verb {
        Verb::Arrive | Verb::Take(..) | Verb::Put(..) => {}
        Verb::Drop => _ = world.spill_all(Stock::Load(task), world.task_at(task)),
        Verb::Lift(other) if world.is::<Downed>(other) => world.lift(unit, other),
        Verb::Lift(_) => {}
        Verb::Work(deed, _) => {
            if !is_last {
                world.wake_in(unit, Ticks(1));
            }
            (deed.kind.finish)(world, doer, deed);
            return false;
        }
    }
    !is_last
}

/// Begins or ends a stint. Returns how long the work still takes.
fn work(world: &mut World, Doer { unit, task }: Doer, deed: Deed, effort: Effort) -> Option<Ticks> {
    let now = world.now();
    let (job, done) = (world.task(task).job, world.task(task).progress_at(now));
    let skill = job.filter(|_| deed.kind.is_labour).map(|job| job.work);
    if done >= effort {
        let left_over = if deed.kind.repeats { done.0 - effort.0 } else { 0 };
        world.set_progress(task, Effort(left_over), None);
        if let Some(skill) = skill {
            (world.hooks.worked)(world, unit, skill, effort.in_ticks());
        }
        return None;
    }
    let is_beginning = world.task(task).working.is_none() && (done == Effort(0) || deed.kind.repeats);
    if let Some(building) = deed.building(world).filter(|_| is_beginning && deed.kind.uses_building) {
        let kind = world.building(building).kind;
        world.befall(unit, Cause::Building(kind), Some(Moment::Used));
    }
    let productivity = skill.map_or(100, |skill| (world.hooks.productivity)(world, unit, skill));
    let pace = (productivity * (deed.kind.pace)(world, deed) / 100).max(LEAST_PACE) as u32;
    world.set_progress(task, done, Some(Stint { since: now, pace }));
    if deed.kind.affects_needs {
        world.stir(Stir::Rouse(unit));
    }
    Some(Ticks((effort.0 - done.0).div_ceil(pace.into()).try_into().unwrap_or(u32::MAX)))
}

fn finish(world: &mut World, id: TaskId, last: Verb) {
    world.stir(Stir::Finished(id));
    if world.task(id).plan.place.is_some_and(|place| world.def_of(place.building).carts > 0) {
        world.colony.count_done("cart");
    }
    let Some(kind) = world.task(id).job.map(|job| job.listed_as) else { return };
    if last != Verb::Drop && kind.job.as_ref().is_some_and(|rules| rules.is_counted) {
        world.colony.count_done(kind.key);
    }
}
