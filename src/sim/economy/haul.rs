//! The goal of taking goods from a stock to a store.

use super::{
    carts, restock,
    storage::{self, Lot},
};
use crate::{
    defs::ItemId,
    sim::{
        core::{
            BoardRules, Detail, Goal, GoalKind, Job, JobRules, JobTag, NoPlan, Planned, Planner, Purpose, Role,
            Situation, Stack, Standing, Stock, Task, TaskId, Tone, UNREACHABLE, Verb, Wakes, Why, WhyKind, World,
        },
        map::{Distance, Pos},
        work::{usual, words},
    },
};

/// How far along a haul's way other stacks are looked for.
const LOOKOUT: Distance = Distance::steps(40);

pub static HAUL: GoalKind = GoalKind {
    key: "haul",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| carts::plan_with(world, now, plan)),
    hold: usual::goes_on_while_on_duty,
    then: usual::then_end,
    ended: usual::look_at_it_again,
    what,
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Haul",
        place: 1,
        job,
        is_counted: true,
        leftover: Some(pile),
        board: Some(BoardRules { review, takes_one: false, feeds, summons: false }),
    }),
    deeds: &[],
    reasons: &[&NO_SPACE],
};

pub static NO_SPACE: WhyKind = WhyKind {
    began: tell_of_the_first,
    ..WhyKind::new("no_space", Standing::Stuck, Wakes::WhenCalled, |world, _, why| {
        why.item().map(|item| storage::explain_no_space(world, item)).unwrap_or_default()
    })
};

pub fn from(stock: Stock, item: ItemId) -> Goal {
    Goal::of(&HAUL).about(stock.into()).with(Detail::Item(item))
}

pub fn pile(at: Pos, item: ItemId) -> Goal {
    from(Stock::Tile(at), item)
}

/// A building's own trade may fill and empty it too.
pub fn job(world: &World, goal: Goal) -> Job {
    Job {
        also: goal.building(world).and_then(|id| world.def_of(id).work),
        ..Job::new(&HAUL, world.defs.rules.haul_work)
    }
}

pub fn feeds(world: &World, goal: Goal) -> bool {
    goal.item().is_some_and(|item| world.defs.leads_to_food(item))
}

/// Until someone sets out, a haul holds only its space.
fn review(world: &World, goal: Goal, reserved: Option<Stock>) -> Planned {
    let (from, item) = goal.goods().ok_or(NoPlan::Needless)?;
    Ok(destination(world, from, item, world.defs[item].stack, reserved)?.put(world, item).into())
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (from, item) = now.goal.goods().filter(|_| now.load.is_none()).ok_or(NoPlan::Needless)?;
    let first = destination(world, from, item, now.worker.carry, now.reserved)?;
    let (mut takes, mut puts) = (vec![Lot { stock: from, count: first.count }], vec![first]);
    let mut hands_free = now.worker.carry - first.count;
    while hands_free > 0
        && let Some((stock, space)) = stack_on_the_way(world, item, &takes, world.stock_at(first.stock))
    {
        let count = space.count.min(hands_free);
        takes.push(Lot { stock, count });
        match puts.iter_mut().find(|put| put.stock == space.stock) {
            Some(put) => put.count += count,
            None => puts.push(Lot { count, ..space }),
        }
        hands_free -= count;
    }
    let takes = takes.iter().map(|lot| lot.take(world, item, Purpose::Storing));
    Ok(takes.chain(puts.iter().map(|lot| lot.put(world, item))).collect())
}

/// Space for up to `most` of the unclaimed goods in a stock, if they ought to move.
fn destination(world: &World, from: Stock, item: ItemId, most: u32, reserved: Option<Stock>) -> Result<Lot, NoPlan> {
    let count = restock::to_spare(world, from, item).min(most);
    if count == 0 {
        return Err(NoPlan::Needless);
    }
    let stored_at = match (world.role(from, item), from) {
        (Role::Ground, _) => None,
        (Role::Producer, Stock::Bay(producer, _)) if world.building(producer).emptying => None,
        (Role::Stored(priority), _) => Some(priority),
        _ => return Err(NoPlan::Needless),
    };
    // Goods that are already stored lack nothing if they cannot move.
    let held_up = |why| if stored_at.is_some() { NoPlan::Needless } else { NoPlan::Wait(why) };
    let at = world.stock_at(from);
    if !world.crew_reaches(at) {
        return Err(held_up(Why::of(&UNREACHABLE)));
    }
    if let Some(stock) = reserved {
        let best = world.space_tags(item).first().map(|&(priority, _)| priority);
        let is_still_best = world.stores(stock, item) == best && best > stored_at;
        if is_still_best && world.space(stock, item) >= count && world.map.reaches(at, world.stock_at(stock)) {
            return Ok(Lot { stock, count });
        }
    }
    let space = storage::find_space(world, at, Stack { item, count }, stored_at);
    space.ok_or_else(|| held_up(Why::of(&NO_SPACE).with(Detail::Item(item))))
}

/// Another open haul close to the way, and the space that it holds. Taking its goods frees that space.
fn stack_on_the_way(world: &World, item: ItemId, takes: &[Lot], store: Pos) -> Option<(Stock, Lot)> {
    let from = world.stock_at(takes.last()?.stock);
    let detour = Distance::steps(world.defs.rules.detour);
    let is_on_the_way = |at: Pos, walk: Distance| walk + at.distance(store) <= from.distance(store) + detour;
    let offer_of = |id: TaskId| {
        let task = world.task(id);
        let (stock, step) = (task.goal.about.stock()?, task.plan.steps.front()?);
        let Verb::Put(space, goods) = step.verb else { return None };
        let suits = is_on_the_way(task.at, from.distance(task.at)) && step.at.distance(store) <= detour;
        if !suits || takes.iter().any(|take| take.stock == stock) {
            return None;
        }
        // Another hauler may have taken over part of it since it was last reviewed.
        let still_held = (i64::from(goods.count) + world.spare(space, item).min(0)).max(0) as u32;
        let count = still_held.min(restock::to_spare(world, stock, item));
        (count > 0).then_some((stock, Lot { stock: space, count }))
    };
    let limit = LOOKOUT.min(from.distance(store) + detour);
    let found =
        world.board().jobs.nearest(&world.map, from, [JobTag::Takes(item)], limit, |id| offer_of(id).is_some())?;
    if is_on_the_way(found.at, found.distance) { offer_of(found.thing) } else { None }
}

fn what(world: &World, task: &Task) -> String {
    let Some((stock, item)) = task.goal.goods() else { return "Haul".into() };
    let count = if task.worker().is_some() { task.goods_in_play() } else { world.unclaimed(stock, item) };
    format!("Haul {}", world.defs.count_of(item, count))
}

/// One notice speaks for all that follow.
fn tell_of_the_first(world: &mut World, id: TaskId, why: Why) {
    if world.board().jobs.count(JobTag::Waiting(why)) == 1 {
        let Task { goal, at, .. } = *world.task(id);
        world.note(Tone::Trouble, why.in_words(world, goal), Some(at));
    }
}
