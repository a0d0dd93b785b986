//! The goal of tending someone's wounds and illnesses. The worst off are urgent, and so come first.

use super::venues;
use crate::sim::{
    core::{
        BoardRules, Deed, DeedKind, Doer, Goal, GoalKind, Job, JobRules, NoPlan, Plan, Planned, Planner, Situation,
        Step, Stock, Target, UnitId, Verb, World,
    },
    map::Reach,
    people::{
        ailments::{self, Ailing},
        bonds, heal, health, skills,
        tales::{self, Cast},
    },
    work::{posting, usual, words},
};

pub static TEND: GoalKind = GoalKind {
    key: "tend",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(plan),
    hold: usual::goes_on_while_on_duty,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, task| format!("Tend {}", venues::name_of(world, task.goal.about)),
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Tend",
        place: 6,
        job: |world, _| Job::new(&TEND, world.defs.society.doctor_work),
        is_counted: true,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| patient(world, goal).map(|_| Plan::default()),
            takes_one: true,
            feeds: usual::feeds_nobody,
            summons: false,
        }),
    }),
    deeds: &[&TREAT],
    reasons: &[],
};

static TREAT: DeedKind =
    DeedKind::new("tend", treat, |world, _, deed| format!("tending {}", venues::name_of(world, deed.about)));

/// Care, in percent: with no skill, for each level, with medicine, and in an infirmary.
const UNSKILLED: u32 = 30;
const FOR_A_LEVEL: u32 = 6;
const WITH_MEDICINE: u32 = 25;
const IN_AN_INFIRMARY: u32 = 20;

/// Posts, moves or withdraws the job of tending a unit.
pub fn review(world: &mut World, unit: UnitId) {
    let goal = Goal::of(&TEND).about(Target::Unit(unit));
    if !world.is::<Ailing>(unit) && world.board().unstarted(goal).is_none() {
        return;
    }
    posting::review(world, goal);
    let is_grave = health::level(world, unit) < world.defs.rules.hurt_below
        || ailments::has_any(world, unit, |_, def| def.harms > 0);
    if let Some(job) = world.board().unstarted(goal).filter(|&job| is_grave && !world.task(job).urgent) {
        world.edit_task(job, |task| task.urgent = true);
    }
}

fn patient(world: &World, goal: Goal) -> Result<UnitId, NoPlan> {
    goal.unit(world).filter(|&unit| ailments::needs_a_doctor(world, unit)).ok_or(NoPlan::Needless)
}

/// Medicine is fetched only for what is getting worse.
fn plan(world: &World, now: &Situation) -> Planned {
    let patient = patient(world, now.goal)?;
    let treatment = Verb::work(Deed::of(&TREAT).about(now.goal.about), world.defs.society.tending);
    let is_called_for = now.load.is_none() && ailments::has_any(world, patient, |_, def| def.harms > 0);
    let medicine = if is_called_for { heal::fetch_medicine(world, now.worker.at) } else { None };
    Ok(medicine.into_iter().chain([Step::at_unit(world, patient, Reach::Beside, treatment)]).collect())
}

fn treat(world: &mut World, Doer { unit, task }: Doer, deed: Deed) {
    let Some(patient) = deed.unit(world).filter(|&unit| ailments::needs_a_doctor(world, unit)) else { return };
    let (defs, medicine) = (world.defs.clone(), world.task(task).load);
    let mut care = UNSKILLED + FOR_A_LEVEL * skills::level(world, unit, defs.society.doctor_work);
    if let Some(medicine) = medicine {
        world.use_up(Stock::Load(task), medicine);
        care += WITH_MEDICINE;
    }
    if health::is_in_an_infirmary(world, patient) {
        care += IN_AN_INFIRMARY;
    }
    ailments::tend(world, patient, if patient == unit { care / 2 } else { care }.min(100));
    if patient != unit {
        tales::note_in_their_lives(world, &defs.society.tales.tended, Cast::of_two(unit, patient, ""));
        bonds::meet(world, unit, patient, &defs.society.care);
    }
}
