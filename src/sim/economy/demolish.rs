//! The goal of pulling a building down.

use crate::sim::{
    core::{
        Bay, BoardRules, BuildingId, Deed, DeedKind, Doer, Effort, Goal, GoalKind, Job, JobRules, NoPlan, Planned,
        Planner, Stack, Step, Stock, Target, Tone, UNREACHABLE, Upheaval, Verb, Why, World,
    },
    work::{usual, words},
};

pub static DEMOLISH: GoalKind = GoalKind {
    key: "demolish",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| plan(world, now.goal)),
    hold: usual::goes_on_while_on_duty,
    then: usual::then_end,
    ended: usual::look_at_it_again,
    what: words::title_and_building,
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Demolish",
        place: 4,
        job: |world, _| Job::new(&DEMOLISH, world.defs.rules.build_work),
        is_counted: true,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| usual::holding_nothing(plan(world, goal)),
            takes_one: true,
            feeds: usual::feeds_nobody,
            summons: false,
        }),
    }),
    deeds: &[&PULL_DOWN],
    reasons: &[],
};

static PULL_DOWN: DeedKind = DeedKind::new("demolish", pull_down, |_, _, _| "demolishing".into());

pub fn of(building: BuildingId) -> Goal {
    Goal::of(&DEMOLISH).about(Target::Building(building))
}

/// Marks a building for demolition, or calls that off.
pub fn set(world: &mut World, id: BuildingId, is_to_go: bool) {
    world.edit_building(id, |building| building.to_demolish = is_to_go);
    for task in world.board().tasks_towards(of(id)) {
        world.upset(task);
    }
}

/// Why a building must stay for now.
pub fn objection(world: &World, id: BuildingId) -> Option<Why> {
    world.objection(Upheaval::Remove(id)).or_else(|| world.objection(Upheaval::Open(world.entrance(id))))
}

fn plan(world: &World, goal: Goal) -> Planned {
    let id = goal.building(world).filter(|&id| world.building(id).to_demolish).ok_or(NoPlan::Needless)?;
    let at = world.entrance(id);
    if !world.crew_reaches(at) {
        return Err(Why::of(&UNREACHABLE).into());
    }
    if let Some(why) = objection(world, id) {
        return Err(why.into());
    }
    let half_of_building = Effort(Effort::from(world.def_of(id).takes).0 / 2);
    Ok(Step::beside(at, Verb::Work(Deed::of(&PULL_DOWN).about(goal.about), half_of_building)).into())
}

fn pull_down(world: &mut World, _: Doer, deed: Deed) {
    // Another may have been pulled down meanwhile, which leaves this the last.
    let Some(id) = deed.building(world).filter(|&id| objection(world, id).is_none()) else { return };
    let (defs, at) = (world.defs.clone(), world.entrance(id));
    let def = &defs[world.building(id).kind];
    for (item, cost) in def.cost.iter() {
        world.make(Stock::Bay(id, Bay::Site), Stack { item, count: cost * defs.rules.refund / 100 });
    }
    world.remove_building(id);
    world.note(Tone::Routine, format!("{} demolished.", def.name), Some(at));
}
