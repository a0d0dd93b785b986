//! The goal of binding a downed colonist's wounds, and carrying it to a bed. Someone comes at any hour, once it is safe.

use super::{flee::FLEE, raiders};
use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        core::{
            BoardRules, BuildingTag, Carried, Deed, DeedKind, Doer, Downed, Goal, GoalKind, Job, JobRules, NoPlan,
            Place, Plan, Planned, Planner, Rank, Standing, Step, Stir, Stock, Target, Task, UnitId, Urgency, Verb,
            Wakes, Why, WhyKind, Worker, World,
        },
        map::{Distance, Pos, Reach},
        people::{
            foresight,
            health::{self, Health},
            homes, places,
        },
        work::{posting, usual},
    },
};

pub static RESCUE: GoalKind = GoalKind {
    key: "rescue",
    rank: |_, _| Rank::ORDER,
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
        is_counted: true,
        leftover: None,
        board: Some(BoardRules { review, takes_one: true, feeds: usual::feeds_nobody, summons: Some(may_come) }),
    }),
    deeds: &[&BIND],
    reasons: &[&UNDER_FIRE, &NO_BED],
};

static BIND: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("bind", bind_wounds, |_, _, _| "rescuing".into()) };

static UNDER_FIRE: WhyKind =
    WhyKind::new("under_fire", Standing::Waiting, Wakes::Soon, |_, _, _| "Waits until no pirate is near.".into());
static NO_BED: WhyKind = WhyKind::new("no_bed", Standing::Waiting, Wakes::Soon, explain_no_bed);

/// A raider this near to the patient would only add the rescuer to the downed.
const TOO_NEAR: u32 = 14;

pub fn of(patient: UnitId) -> Goal {
    Goal::of(&RESCUE).about(Target::Unit(patient))
}

/// Whom a unit has come to rescue of its own accord.
pub fn patient_of(world: &World, rescuer: UnitId) -> Option<UnitId> {
    world.goal_of(rescuer).filter(|goal| goal.is(&RESCUE))?.unit(world)
}

/// Whether there is anything that a rescuer could do for a unit.
pub fn check(world: &World, patient: UnitId) -> Result<(), NoPlan> {
    let is_bleeding = health::of(world, patient).bleeding;
    if !world.is::<Downed>(patient) || !is_bleeding && health::is_in_bed(world, patient) {
        Err(NoPlan::Needless)
    } else if !is_bleeding && bed_for(world, patient).is_none() {
        Err(Why::of(&NO_BED).into())
    } else {
        Ok(())
    }
}

pub fn lift(world: &World, patient: UnitId) -> Plan {
    let bind = Verb::work(Deed::of(&BIND).about(Target::Unit(patient)), Ticks::MINUTE);
    [bind, Verb::Lift(patient)].into_iter().map(|verb| Step::at_unit(world, patient, Reach::On, verb)).collect()
}

pub fn carry(world: &World, patient: UnitId) -> Option<Plan> {
    Some(places::go_and(world, bed_for(world, patient)?, Verb::Arrive))
}

fn review(world: &World, goal: Goal, _: Option<Stock>) -> Planned {
    let patient = goal.unit(world).ok_or(NoPlan::Needless)?;
    // Whoever has been ordered to carry it holds the bed.
    if !world.is::<Carried>(patient) {
        check(world, patient)?;
    }
    if is_safe(world, world.body(patient).at) { Ok(Plan::default()) } else { Err(Why::of(&UNDER_FIRE).into()) }
}

/// With no bed to be had, the wounds are still bound.
fn plan(world: &World, patient: UnitId, rescuer: UnitId) -> Planned {
    if world.body(rescuer).passenger == Some(patient) {
        return carry(world, patient).ok_or(NoPlan::Needless);
    }
    check(world, patient)?;
    let mut plan = lift(world, patient);
    if let Some(to_bed) = carry(world, patient) {
        plan.steps.extend(to_bed.steps);
        plan.place = to_bed.place;
    }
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

fn is_safe(world: &World, at: Pos) -> bool {
    raiders::around(world, at, TOO_NEAR).next().is_none()
}

fn may_come(world: &World, job: &Task, worker: Worker) -> bool {
    let is_free =
        world.goal_of(worker.id).is_none_or(|goal| goal.is(&FLEE) || goal.rank(world).urgency < Urgency::Order);
    is_free
        && world.is_own_master(worker.id)
        && world.map.reaches(worker.at, job.at)
        && is_safe(world, worker.at)
        && foresight::desperate_need(world, worker.id).is_none()
}

/// The nearest free bed in an infirmary, or else the patient's own, or else any.
fn bed_for(world: &World, patient: UnitId) -> Option<Place> {
    let at = world.body(patient).at;
    let is_usable = |bed: &Place| {
        let tile = world.place_at(bed.building, bed.number);
        world.map.reaches(at, tile)
            && world.ledger().places_in(bed.building).all(|held| held.0 != bed.number)
            && world.units_in(tile.into()).all(|(_, other)| other == patient || !world.is::<Downed>(other))
    };
    let bed_in = |building| (0..world.def_of(building).places).map(|number| Place { building, number }).find(is_usable);
    let nearest = |is_kind: fn(&BuildingDef) -> bool| {
        let tags = world.defs.all().filter(|(_, def)| is_kind(def)).map(|(kind, _)| BuildingTag::Open(kind));
        bed_in(
            world
                .buildings()
                .nearest(&world.map, at, tags, Distance::ANY, |building| bed_in(building).is_some())?
                .thing,
        )
    };
    nearest(|def| def.heals > 0)
        .or_else(|| homes::of(world, patient).filter(is_usable))
        .or_else(|| nearest(|def| def.home))
}

fn bind_wounds(world: &mut World, _: Doer, deed: Deed) {
    let Some(patient) = deed.unit(world) else { return };
    if let Some(health) = world.get_mut::<Health>(patient) {
        health.bleeding = false;
    }
    world.stir(Stir::Rouse(patient));
}
