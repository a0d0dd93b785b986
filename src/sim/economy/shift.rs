//! The goal of staffing a building, for one batch or one errand at a time.

use super::{
    errand::{self, NO_GOODS, NOTHING_TO_COLLECT, NOTHING_TO_REPAIR, REPAIR, STORE_FULL},
    research::{self, Research},
    stoppage,
};
use crate::{
    defs::{Cause, Errand},
    sim::{
        core::{
            Bay, BoardRules, BuildingId, Deed, DeedKind, Doer, Goal, GoalKind, Job, JobRules, NoPlan, Plan, Planned,
            Planner, Stack, Step, Stock, Target, Task, Then, Tone, UnitId, Verb, Worker, World,
        },
        work::{choice, duty, usual, words},
    },
};

pub static SHIFT: GoalKind = GoalKind {
    key: "shift",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| {
        if now.load.is_some() { Err(NoPlan::Needless) } else { plan(world, now.goal, Some(now.worker)) }
    }),
    hold: usual::goes_on_while_on_duty,
    then,
    ended: usual::look_at_it_again,
    what: words::title_and_building,
    doing: |world, task| words::doing_or_carrying(world, task, "fetching"),
    job: Some(JobRules {
        title: "Staff",
        place: 5,
        job,
        is_counted: true,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| usual::holding_nothing(plan(world, goal, None)),
            takes_one: false,
            feeds,
            summons: false,
        }),
    }),
    deeds: &[&PRODUCE, &REPAIR],
    reasons: &[&NOTHING_TO_COLLECT, &STORE_FULL, &NOTHING_TO_REPAIR, &NO_GOODS],
};

pub static PRODUCE: DeedKind = DeedKind {
    // A worn-out building works at half its pace.
    pace: |world, deed| deed.building(world).map_or(100, |id| 100 - world.building(id).damage.percent() as i32 / 2),
    repeats: true,
    uses_building: true,
    affects_needs: true,
    ..DeedKind::new("produce", produce, |world, _, deed| {
        let recipe = deed.building(world).and_then(|id| world.recipe(id));
        recipe.map(|recipe| recipe.doing.to_string()).unwrap_or_default()
    })
};

pub fn at(building: BuildingId) -> Goal {
    Goal::of(&SHIFT).about(Target::Building(building))
}

fn job(world: &World, goal: Goal) -> Job {
    let workplace = goal.building(world).map(|id| world.building(id).kind);
    let work = workplace.and_then(|kind| world.defs[kind].work).unwrap_or(world.defs.rules.haul_work);
    Job { workplace, ..Job::new(&SHIFT, work) }
}

fn feeds(world: &World, goal: Goal) -> bool {
    let recipe = goal.building(world).and_then(|id| world.recipe(id));
    recipe.is_some_and(|recipe| recipe.outputs.iter().any(|(item, _)| world.defs.leads_to_food(item)))
}

fn then(world: &World, task: &Task, unit: UnitId) -> Then {
    let stays = world.is_vital(task.goal)
        || duty::permits(world, unit, task) && !choice::is_better_elsewhere(world, unit, task);
    if stays { Then::PlanAgain } else { Then::End }
}

/// Without a worker, it only tells whether there is anything to do.
fn plan(world: &World, goal: Goal, worker: Option<Worker>) -> Planned {
    let id = goal.building(world).filter(|&id| is_a_workplace(world, id)).ok_or(NoPlan::Needless)?;
    if let Some(why) = stoppage::of(world, id) {
        return Err(why.into());
    }
    let place = world.free_place(id).filter(|_| wants_another(world, id)).ok_or(NoPlan::Needless)?;
    let post = world.place_at(id, place.number);
    let errand = match (world.recipe(id), world.def_of(id).errand) {
        (Some(recipe), _) => {
            let batch = Verb::work(Deed::of(&PRODUCE).about(goal.about), recipe.cycle);
            return Ok(Plan::from(Step::on(post, batch)).holding(Some(place)));
        }
        (None, Some(Errand::Collect)) => errand::collect(world, id, worker)?,
        (None, Some(Errand::Repair)) => errand::repair(world, id, worker)?,
        (None, None) => return Err(NoPlan::Needless),
    };
    // An errand begins and ends at the building.
    let report = [Step::on(post, Verb::Arrive)];
    Ok(Plan::from_iter(report.into_iter().chain(errand).chain(report)).holding(Some(place)))
}

/// A lab is none while no project is chosen.
fn is_a_workplace(world: &World, id: BuildingId) -> bool {
    let def = world.def_of(id);
    let is_an_idle_lab =
        || world.recipe(id).is_some_and(|recipe| recipe.studies) && world.part::<Research>().chosen.is_none();
    (def.recipe.is_some() || def.errand.is_some()) && world.building(id).built && !is_an_idle_lab()
}

/// No more are wanted than the input has batches for.
fn wants_another(world: &World, id: BuildingId) -> bool {
    let mut wanted = u32::from(stoppage::staff_limit(world, &world.building(id)));
    for (item, count) in world.recipe(id).into_iter().flat_map(|recipe| recipe.inputs.iter()) {
        wanted = wanted.min(world.unclaimed(Stock::Bay(id, Bay::Input), item) / count);
    }
    (world.ledger().places_in(id).count() as u32) < wanted
}

fn produce(world: &mut World, doer: Doer, deed: Deed) {
    let Some(id) = deed.building(world) else { return };
    let (defs, kind, input) = (world.defs.clone(), world.building(id).kind, Stock::Bay(id, Bay::Input));
    let Some((trade, recipe)) = world.trade(id).map(|trade| (trade, &defs[trade])) else { return };
    let lacks_input = recipe.inputs.iter().any(|(item, count)| world.unclaimed(input, item) < count);
    if lacks_input || stoppage::no_call_for_a_unit(world, id, recipe).is_some() {
        return;
    }
    for (item, count) in recipe.inputs.iter() {
        world.use_up(input, Stack { item, count });
    }
    for (item, count) in recipe.outputs.iter() {
        world.make(Stock::Bay(id, Bay::Output), Stack { item, count });
    }
    let wear = defs[kind].wear.0.div_ceil(defs[kind].places.max(1).into());
    world.edit_building(id, |building| building.damage = building.damage.worn_by(wear));
    if recipe.studies {
        research::study(world, recipe.cycle);
    }
    if let Some(made) = recipe.unit {
        let unit = (world.hooks.bring_forth)(world, made, world.entrance(id));
        world.record_of(unit, Tone::Notable, &format!("has come out of the {}", defs[kind].name.to_lowercase()));
    }
    world.befall(doer.unit, Cause::Recipe(trade), None);
}
