//! The goal of rescuing a downed colonist. Its wounds are bound first, which is vital. The carry to a bed is a second task,
//! so that nobody bleeds to death meanwhile.

use crate::{
    defs::Ticks,
    sim::{
        core::{
            BoardRules, Carried, Deed, DeedKind, Doer, Downed, Goal, GoalKind, Job, JobRules, NoPlan, Plan, Planned,
            Planner, Rank, Standing, Step, Stir, Stock, Target, Tone, UnitId, Verb, Wakes, Why, WhyKind, World,
        },
        map::Reach,
        people::{
            beds, bonds,
            health::{self, Health},
            mind, places,
            tales::{self, Cast},
        },
        work::{posting, usual},
    },
};

pub static RESCUE: GoalKind = GoalKind {
    key: "rescue",
    rank: |_, _| Rank::AID,
    plan: Planner::Reads(|world, now| plan(world, now.goal.unit(world).ok_or(NoPlan::Needless)?, now.worker.id)),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: |world, goal, _| posting::review(world, goal),
    what: |world, task| {
        format!("Rescue {}", task.goal.unit(world).map(|unit| world.unit(unit).name.to_string()).unwrap_or_default())
    },
    doing: |_, _| "rescuing".into(),
    job: Some(JobRules {
        title: "Rescue",
        place: 6,
        job: |world, _| Job::new(&RESCUE, world.defs.rules.haul_work),
        // It counts once, when the patient is in bed.
        is_counted: false,
        leftover: None,
        board: Some(BoardRules { review, takes_one: true, feeds: usual::feeds_nobody, summons: true }),
    }),
    deeds: &[&BIND, &PUT_TO_BED],
    reasons: &[&NO_BED],
};

static BIND: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("bind", bind_wounds, |_, _, _| "rescuing".into()) };

static PUT_TO_BED: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("put_to_bed", put_to_bed, |_, _, _| "rescuing".into()) };

static NO_BED: WhyKind = WhyKind::new("no_bed", Standing::Waiting, Wakes::Soon, explain_no_bed);

pub fn of(patient: UnitId) -> Goal {
    Goal::of(&RESCUE).about(Target::Unit(patient))
}

/// Whom a unit has come to rescue of its own accord.
pub fn patient_of(world: &World, rescuer: UnitId) -> Option<UnitId> {
    world.goal_of(rescuer).filter(|goal| goal.is(&RESCUE))?.unit(world)
}

/// A unit has gone down or got up, or lies there still.
pub fn unit_changed(world: &mut World, unit: UnitId) {
    if !world.is::<Downed>(unit) || !health::is_in_bed(world, unit) {
        look_after(world, unit);
    } else if health::of(world, unit).bleeding || world.board().unstarted(of(unit)).is_some() {
        posting::review(world, of(unit));
    }
}

/// Those who lie in plain beds are moved to an infirmary as it has places for them.
pub fn do_the_rounds(world: &mut World) {
    for patient in world.units_with::<Downed>() {
        if health::is_in_bed(world, patient) && !health::is_in_an_infirmary(world, patient) {
            look_after(world, patient);
        }
    }
}

fn look_after(world: &mut World, unit: UnitId) {
    if world.is::<Downed>(unit) {
        beds::make_way_for(world, unit);
    }
    posting::review(world, of(unit));
}

/// Whether there is anything that a rescuer could do for a unit.
pub fn check(world: &World, patient: UnitId) -> Result<(), NoPlan> {
    if !world.is::<Downed>(patient) {
        Err(NoPlan::Needless)
    } else if health::of(world, patient).bleeding {
        Ok(())
    } else if health::is_in_an_infirmary(world, patient) {
        Err(NoPlan::Needless)
    } else if beds::for_the_downed(world, patient).is_some() {
        Ok(())
    } else if health::is_in_bed(world, patient) {
        Err(NoPlan::Needless)
    } else {
        Err(Why::of(&NO_BED).into())
    }
}

fn bind(world: &World, patient: UnitId) -> Step {
    Step::at_unit(world, patient, Reach::On, Verb::work(Deed::of(&BIND).about(Target::Unit(patient)), Ticks::MINUTE))
}

pub fn lift(world: &World, patient: UnitId) -> Plan {
    Plan::from_iter([bind(world, patient), Step::at_unit(world, patient, Reach::On, Verb::Lift(patient))])
}

pub fn carry(world: &World, patient: UnitId) -> Option<Plan> {
    let lay_down = Verb::work(Deed::of(&PUT_TO_BED).about(Target::Unit(patient)), Ticks(1));
    Some(places::go_and(world, beds::for_the_downed(world, patient)?, lay_down))
}

fn review(world: &World, goal: Goal, _: Option<Stock>) -> Planned {
    let patient = goal.unit(world).ok_or(NoPlan::Needless)?;
    // Whoever has been ordered to carry it holds the bed.
    if !world.is::<Carried>(patient) {
        check(world, patient)?;
    }
    Ok(Plan::default())
}

fn plan(world: &World, patient: UnitId, rescuer: UnitId) -> Planned {
    if world.body(rescuer).passenger == Some(patient) {
        return carry(world, patient).ok_or(NoPlan::Needless);
    }
    check(world, patient)?;
    if health::of(world, patient).bleeding {
        return Ok(bind(world, patient).into());
    }
    let mut plan = carry(world, patient).ok_or(NoPlan::Needless)?;
    plan.steps.push_front(Step::at_unit(world, patient, Reach::On, Verb::Lift(patient)));
    Ok(plan)
}

fn explain_no_bed(world: &World, goal: Goal, _: Why) -> String {
    let is_cut_off = world.crew().is_divided()
        && goal.about.position(world).is_some_and(|at| !world.map.reaches(at, world.colony.home));
    if is_cut_off {
        "There is no way from there to the colony, or to any free bed."
    } else {
        "No bed is free and in reach."
    }
    .into()
}

fn bind_wounds(world: &mut World, doer: Doer, deed: Deed) {
    let Some(patient) = deed.unit(world).filter(|&patient| health::of(world, patient).bleeding) else { return };
    if let Some(health) = world.get_mut::<Health>(patient) {
        health.bleeding = false;
    }
    let defs = world.defs.clone();
    tales::tell(world, &defs.society.tales.rescued, Cast::of_two(doer.unit, patient, ""), Tone::Notable);
    mind::think_of(world, patient, Some(defs.society.thoughts.rescued), doer.unit);
    bonds::meet(world, patient, doer.unit, &defs.society.rescue);
    world.stir(Stir::Rouse(patient));
    world.stir(Stir::Lives);
}

fn put_to_bed(world: &mut World, doer: Doer, deed: Deed) {
    let Some(patient) = deed.unit(world) else { return };
    if world.task(doer.task).goal.is(&RESCUE) {
        world.colony.count_done(RESCUE.key);
    }
    let news = format!("{} has carried {} to a bed.", world.unit(doer.unit).name, world.unit(patient).name);
    let at = world.body(patient).at;
    world.note(Tone::Notable, news, Some(at));
}
