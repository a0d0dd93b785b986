//! The goal of bringing goods to a site, or to a building that uses them.

use super::{
    carts, haul, shortage,
    sources::{self, Inputs},
    spare,
    storage::Lot,
};
use crate::{
    defs::ItemId,
    sim::{
        core::{
            Bay, BoardRules, BuildingId, Detail, Goal, GoalKind, Job, JobRules, JobTag, NoPlan, Planned, Planner,
            Purpose, Situation, Stack, Standing, Step, Stock, Target, Task, TaskId, UNREACHABLE, Wakes, Why, WhyKind,
            World,
        },
        map::{Distance, Reach},
        work::{usual, words},
    },
};

pub static FETCH: GoalKind = GoalKind {
    key: "fetch",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| carts::plan_with(world, now, plan)),
    hold: usual::goes_on_while_on_duty,
    then: usual::then_end,
    ended: usual::look_at_it_again,
    what,
    doing: |world, task| words::doing_or_carrying(world, task, "fetching"),
    job: Some(JobRules {
        title: "Fetch",
        place: 2,
        job,
        is_counted: true,
        leftover: None,
        board: Some(BoardRules { review, takes_one: false, feeds: haul::feeds, summons: false }),
    }),
    deeds: &[],
    reasons: &[&SITE_LACKS, &INPUT_LACKS, &NONE_TO_SPARE],
};

pub static SITE_LACKS: WhyKind = WhyKind::new("site_lacks", Standing::Stuck, Wakes::WithAShare, explain);
/// An input that cannot be topped up is no trouble until the building stops, and then that says so.
pub static INPUT_LACKS: WhyKind = WhyKind::new("input_lacks", Standing::Waiting, Wakes::WithAShare, explain);

/// A larder would like some, and nothing waits for it. So it is no job until there are some.
static NONE_TO_SPARE: WhyKind =
    WhyKind { is_listed: false, ..WhyKind::new("none_to_spare", Standing::Waiting, Wakes::WithAShare, explain) };

pub fn to(building: BuildingId, bay: Bay, item: ItemId) -> Goal {
    Goal::of(&FETCH).about(Target::Bay(building, bay)).with(Detail::Item(item))
}

fn is_for_a_site(goal: Goal) -> bool {
    matches!(goal.about, Target::Bay(_, Bay::Site))
}

/// What a fetch waits for until it has been allotted goods.
pub fn lack(world: &World, goal: Goal) -> Why {
    let recipe = goal.building(world).and_then(|id| world.recipe(id));
    let kind = if is_for_a_site(goal) {
        &SITE_LACKS
    } else if recipe.zip(goal.item()).is_some_and(|(recipe, item)| recipe.inputs.of(item) > 0) {
        &INPUT_LACKS
    } else {
        &NONE_TO_SPARE
    };
    Why::of(kind).with(goal.with)
}

fn job(world: &World, goal: Goal) -> Job {
    if is_for_a_site(goal) { Job::new(&FETCH, world.defs.rules.build_work) } else { haul::job(world, goal) }
}

fn review(world: &World, goal: Goal, _: Option<Stock>) -> Planned {
    let ((to, item), id) = goal.goods().zip(goal.building(world)).ok_or(NoPlan::Needless)?;
    let space = world.space(to, item);
    let is_worth_a_trip = space > 0
        && (is_for_a_site(goal) || !spare::has_no_use_for_inputs(world, id) && 2 * space >= world.keeps(id, item));
    if !is_worth_a_trip {
        return Err(NoPlan::Needless);
    }
    Err(NoPlan::Wait(if world.crew_reaches(world.entrance(id)) { lack(world, goal) } else { Why::of(&UNREACHABLE) }))
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (to, item) = now.goal.goods().filter(|&(to, item)| world.space(to, item) > 0).ok_or(NoPlan::Needless)?;
    if let Some(load) = now.load {
        let first = Lot { stock: to, count: world.space(to, item).min(load.count) };
        return Ok(deliveries(world, &round(world, now.goal, first, load.count), load).into_iter().collect());
    }
    let first = Lot { stock: to, count: world.space(to, item).min(now.share.count).min(now.worker.carry) };
    let drops = round(world, now.goal, first, now.worker.carry);
    let inputs = if is_for_a_site(now.goal) { Inputs::AsALastResort } else { Inputs::Spared };
    let mut takes = sources::collect(world, now.worker.at, Stack { item, count: Lot::total(&drops) }, inputs);
    if world.is_vital(now.goal) {
        takes = sources::without_detours(world, takes);
    }
    if takes.is_empty() {
        return Err(lack(world, now.goal).into());
    }
    let deliveries = deliveries(world, &drops, Stack { item, count: Lot::total(&takes) });
    Ok(takes.iter().map(|take| take.take(world, item, Purpose::Using)).chain(deliveries).collect())
}

/// `first`, then whatever lies close by and has been allotted the same item.
fn round(world: &World, goal: Goal, first: Lot, carry: u32) -> Vec<Lot> {
    let mut drops = vec![first];
    while let Some(next) = next_drop(world, goal, &drops, carry - Lot::total(&drops)) {
        drops.push(next);
    }
    drops
}

fn next_drop(world: &World, goal: Goal, drops: &[Lot], hands_free: u32) -> Option<Lot> {
    let item = goal.item().filter(|_| hands_free > 0)?;
    let drop_for = |id: TaskId| {
        let task = world.task(id);
        let stock = task.goal.about.stock()?;
        if is_for_a_site(task.goal) != is_for_a_site(goal) || drops.iter().any(|drop| drop.stock == stock) {
            return None;
        }
        let count = task.share.count.min(world.space(stock, item)).min(hands_free);
        (count > 0).then_some(Lot { stock, count })
    };
    let (from, detour) = (world.stock_at(drops.last()?.stock), Distance::steps(world.defs.rules.detour));
    drop_for(
        world
            .board()
            .jobs
            .nearest(&world.map, from, [JobTag::Brings(item)], detour, |id| drop_for(id).is_some())?
            .thing,
    )
}

/// As many of the drops as the goods suffice for.
fn deliveries(world: &World, drops: &[Lot], goods: Stack) -> Vec<Step> {
    let (mut left, mut steps) = (goods.count, Vec::new());
    for drop in drops {
        let count = drop.count.min(left);
        if count == 0 {
            break;
        }
        steps.push(Step { reach: Reach::Beside, ..Lot { count, ..*drop }.put(world, goods.item) });
        left -= count;
    }
    steps
}

fn what(world: &World, task: &Task) -> String {
    let Some((stock, item)) = task.goal.goods() else { return "Fetch".into() };
    let count = if task.worker().is_some() { task.goods_in_play() } else { world.space(stock, item) };
    let (title, building) = (words::title(world, task), words::building_name(world, task.goal.about));
    format!("{title} {} to {building}", world.defs.count_of(item, count))
}

fn explain(world: &World, goal: Goal, _: Why) -> String {
    let Some((stock, item)) = goal.goods() else { return String::new() };
    let held = if is_for_a_site(goal) { 0 } else { world.unclaimed(stock, item) };
    shortage::explain(world, item, held + world.space(stock, item), stock)
}
