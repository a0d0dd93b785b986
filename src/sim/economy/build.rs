//! The goal of building on a site that has all its materials, without walling anyone in.

use super::{
    construction, doorway,
    storage::{self, Lot},
    walls,
};
use crate::sim::{
    core::{
        Bay, BoardRules, BuildingId, Deed, DeedKind, Doer, Effort, Goal, GoalKind, Job, JobRules, NoPlan, Plan,
        Planned, Planner, Purpose, Standing, Step, Stir, Stock, Target, Then, Tone, UNREACHABLE, Verb, Wakes, Why,
        WhyKind, Worker, World,
    },
    map::Pos,
    work::{duty, usual, words},
};

pub static BUILD: GoalKind = GoalKind {
    key: "build",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| {
        let site = now.goal.building(world).filter(|_| now.load.is_none()).ok_or(NoPlan::Needless)?;
        plan(world, site, now.progress, now.worker)
    }),
    hold: usual::goes_on_while_on_duty,
    // Its plan may only have moved goods aside, or the wall may have had to wait.
    then: |world, task, unit| if duty::permits(world, unit, task) { Then::PlanAgain } else { Then::End },
    ended: usual::look_at_it_again,
    what: words::title_and_building,
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Build",
        place: 3,
        job: |world, _| Job::new(&BUILD, world.defs.rules.build_work),
        // It counts when it stands.
        is_counted: false,
        leftover: None,
        board: Some(BoardRules { review, takes_one: true, feeds: usual::feeds_nobody, summons: false }),
    }),
    deeds: &[&RAISE],
    reasons: &[&UNCLEARED, &CLUTTERED, &NO_GROUND, &WOULD_TRAP, &WOULD_CUT_OFF],
};

static RAISE: DeedKind = DeedKind::new("build", raise, |_, _, _| "building".into());

static UNCLEARED: WhyKind = WhyKind::new("uncleared", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| {
    "Waits for the ground to be cleared.".into()
});
static CLUTTERED: WhyKind = WhyKind {
    still_holds: |world, task| {
        let is_spoken_for = |at| world.pile(at).is_some_and(|pile| world.unclaimed(Stock::Tile(at), pile.item) == 0);
        task.goal.building(world).is_some_and(|site| world.building(site).area.tiles().any(is_spoken_for))
    },
    ..WhyKind::new("cluttered", Standing::Waiting, Wakes::Soon, |_, _, _| {
        "Waits for the goods on the site to be moved.".into()
    })
};
static NO_GROUND: WhyKind = WhyKind::new("no_ground", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "There is no free ground for the goods that lie on the site.".into()
});
static WOULD_TRAP: WhyKind = WhyKind {
    began: |world, task, _| {
        let site = world.task(task).goal.building(world);
        if let Some(site) = site {
            world.stir(Stir::Crowded(site));
        }
    },
    still_holds: |world, task| {
        let trapped = task.goal.building(world).map(|site| walls::trapped_by(world, site)).unwrap_or_default();
        task.why()
            .and_then(|why| why.unit(world))
            .is_some_and(|unit| trapped.contains(&unit) && !world.body(unit).is_walking())
    },
    ..WhyKind::new("would_trap", Standing::Waiting, Wakes::Soon, |world, _, why| {
        let who = why.unit(world).map_or("someone".into(), |id| world.unit(id).name.to_string());
        format!("Waits for {who} to get clear, so as not to be walled in.")
    })
};
pub static WOULD_CUT_OFF: WhyKind = WhyKind::new("would_cut_off", Standing::Waiting, Wakes::Hourly, |world, _, why| {
    let Some(site) = why.building(world) else { return "Waits for a site behind it.".into() };
    format!("Waits for the {} behind it, at {}.", words::building_name(world, why.about), world.building(site).area.min)
});

pub fn on(site: BuildingId) -> Goal {
    Goal::of(&BUILD).about(Target::Building(site))
}

/// The reason of a wall that must wait for this site.
pub fn waiting_for(site: BuildingId) -> Why {
    Why::of(&WOULD_CUT_OFF).about(Target::Building(site))
}

fn review(world: &World, goal: Goal, _: Option<Stock>) -> Planned {
    check_ready(world, goal.building(world).ok_or(NoPlan::Needless)?)?;
    Ok(Plan::default())
}

/// Whether a site could be built on now, by anyone.
pub fn check_ready(world: &World, id: BuildingId) -> Result<(), NoPlan> {
    let site = world.building(id);
    let lacks = |(item, count)| world.count(Stock::Bay(id, Bay::Site), item) < count;
    if site.built || world.defs[site.kind].cost.iter().any(lacks) {
        Err(NoPlan::Needless)
    } else if !world.crew_reaches(world.entrance(id)) {
        Err(Why::of(&UNREACHABLE).into())
    } else if site.area.tiles().any(|at| !world.terrain(at).floor) {
        Err(Why::of(&UNCLEARED).into())
    } else if let Some(other) = walls::would_cut_off(world, id) {
        Err(waiting_for(other).into())
    } else if let Some(why) = walls::objection(world, id).filter(|_| !world.is_vital(on(id))) {
        Err(why.into())
    } else {
        Ok(())
    }
}

pub fn plan(world: &World, id: BuildingId, progress: Effort, worker: Worker) -> Planned {
    check_ready(world, id)?;
    let (area, def) = (world.building(id).area, world.def_of(id));
    if let Some(at) = area.tiles().find(|&at| !def.floor && world.pile(at).is_some()) {
        return move_aside(world, at, worker);
    }
    let work = Verb::work(Deed::of(&RAISE).about(Target::Building(id)), def.takes);
    if !def.blocks() {
        return Ok(Step::beside(area.nearest_to(worker.at), work).into());
    }
    let would_trap = |unit| Why::of(&WOULD_TRAP).about(Target::Unit(unit));
    for unit in walls::trapped_by(world, id) {
        // Passers-by will be gone by the time it is done, unless it is done already.
        if unit != worker.id && (progress >= def.takes.into() || !world.body(unit).is_walking()) {
            return Err(would_trap(unit).into());
        }
    }
    let outside = walls::way_out(world, id, worker.at).ok_or(would_trap(worker.id))?;
    Ok(Step::on(outside, work).into())
}

fn move_aside(world: &World, at: Pos, worker: Worker) -> Planned {
    let (stock, item) = (Stock::Tile(at), world.pile(at).ok_or(Why::of(&CLUTTERED))?.item);
    let count = world.unclaimed(stock, item).min(worker.carry);
    if count == 0 {
        return Err(Why::of(&CLUTTERED).into());
    }
    let anywhere = || world.map.outward(at).find(|&tile| world.floor_space(tile, item) > 0);
    let aside = storage::bare_ground(world, at).or_else(anywhere).ok_or(Why::of(&NO_GROUND))?;
    Ok(Plan::from_iter([Lot { stock, count }.take(world, item, Purpose::Storing), Step::on(aside, Verb::Drop)]))
}

/// The builder has done the work. The building stands unless that would now do harm.
/// A wall that lives depend on cannot wait for a door, so it is given one.
fn raise(world: &mut World, doer: Doer, deed: Deed) {
    let Some(id) = deed.building(world) else { return };
    if check_ready(world, id).is_ok() && walls::trapped_by(world, id).is_empty() {
        let (at, needs_a_hatch) = (world.entrance(id), walls::objection(world, id).is_some());
        construction::complete(world, id);
        if needs_a_hatch {
            doorway::cut(world, at);
            world.note(
                Tone::Notable,
                format!("The wall at {at} has been given a hatch, so as not to shut anyone out."),
                Some(at),
            );
        }
    } else {
        world.set_progress(doer.task, world.def_of(id).takes.into(), None);
    }
}
