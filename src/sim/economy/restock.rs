//! The goal of bringing a store up to its minimum, from wherever there is some to spare.

use super::{carts, haul, sources, storage::Lot};
use crate::{
    defs::ItemId,
    sim::{
        core::{
            Bay, BoardRules, Detail, Goal, GoalKind, Job, JobRules, NoPlan, Plan, Planned, Planner, Purpose, Situation,
            Standing, Stock, Then, UNREACHABLE, Wakes, Why, WhyKind, World,
        },
        map::Distance,
        work::{duty, posting, usual, words},
    },
};

pub static RESTOCK: GoalKind = GoalKind {
    key: "restock",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| carts::plan_with(world, now, plan)),
    hold: usual::goes_on_while_on_duty,
    then: |world, task, unit| if duty::permits(world, unit, task) { Then::PlanAgain } else { Then::End },
    ended: usual::nothing_follows,
    what: |world, task| format!("Stock up on {}", task.goal.item().map_or("", |item| &world.defs[item].name)),
    doing: |world, task| words::doing_or_carrying(world, task, "fetching"),
    job: Some(JobRules {
        title: "Stock",
        place: 7,
        job: |world, _| Job::new(&RESTOCK, world.defs.rules.haul_work),
        is_counted: true,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| usual::holding_nothing(lots(world, goal, 1).map(|_| Plan::default())),
            takes_one: true,
            feeds: haul::feeds,
            summons: false,
        }),
    }),
    deeds: &[],
    reasons: &[&NO_SURPLUS, &NO_SHELF],
};

static NO_SURPLUS: WhyKind = WhyKind::new("no_surplus", Standing::Waiting, Wakes::Hourly, |world, goal, _| {
    format!("No other store has {} to spare.", goal.item().map_or("", |item| &world.defs[item].name))
});

static NO_SHELF: WhyKind = WhyKind::new("no_shelf", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "The store is too full to hold its minimum.".into()
});

/// Posts what each store with a minimum lacks. A zone's job is at its first tile.
pub fn review_all(world: &mut World) {
    let zones = world.colony.zones().values().filter(|zone| !zone.store.keeps.is_empty());
    let mut stores: Vec<_> = zones.filter_map(|zone| zone.tiles.first()).map(|&at| Stock::Tile(at)).collect();
    stores.extend(world.built_that(|def| def.store.is_some()).into_iter().map(|id| Stock::Bay(id, Bay::Store)));
    for store in stores {
        for item in world.with_store(store, |store| Vec::from_iter(store.keeps.keys().copied())).unwrap_or_default() {
            posting::review(world, Goal::of(&RESTOCK).about(store.into()).with(Detail::Item(item)));
        }
    }
}

fn minimum(world: &World, stock: Stock, item: ItemId) -> u32 {
    world
        .with_store(stock, |store| store.keeps.get(&item).copied().filter(|_| store.accepts(item)))
        .flatten()
        .unwrap_or(0)
}

/// How many may leave a stock for another store, and keep its own at its minimum.
pub fn to_spare(world: &World, stock: Stock, item: ItemId) -> u32 {
    let (here, least) = (world.unclaimed(stock, item), minimum(world, stock, item));
    if least == 0 {
        return here;
    }
    let held: u32 = world.whole_store(stock).into_iter().map(|part| world.unclaimed(part, item)).sum();
    here.min(held.saturating_sub(least))
}

fn plan(world: &World, now: &Situation) -> Planned {
    let item = now.goal.item().filter(|_| now.load.is_none()).ok_or(NoPlan::Needless)?;
    let (take, puts) = lots(world, now.goal, now.worker.carry)?;
    let puts = puts.iter().map(|lot| lot.put(world, item));
    Ok([take.take(world, item, Purpose::Storing)].into_iter().chain(puts).collect())
}

/// Where a load comes from, and where in the store it goes.
fn lots(world: &World, goal: Goal, carry: u32) -> Result<(Lot, Vec<Lot>), NoPlan> {
    let (store, item) = goal.goods().ok_or(NoPlan::Needless)?;
    let (mut parts, least) = (world.whole_store(store), minimum(world, store, item));
    let held: u32 = parts.iter().map(|&part| world.unclaimed(part, item) + world.ledger().coming(part, item)).sum();
    // A walk for the last few would cost more than it saves.
    if parts.first() != Some(&store) || 4 * held >= 3 * least {
        return Err(NoPlan::Needless);
    }
    let at = world.stock_at(store);
    if !world.crew_reaches(at) {
        return Err(Why::of(&UNREACHABLE).into());
    }
    let can_give = |stock| parts.binary_search(&stock).is_err() && to_spare(world, stock, item) > 0;
    let found = world.stocks().nearest(&world.map, at, sources::by_rank(item).concat(), Distance::ANY, can_give);
    let source = found.ok_or(Why::of(&NO_SURPLUS))?.thing;
    let (mut left, mut puts) = (to_spare(world, source, item).min(least - held).min(carry), Vec::new());
    parts.retain(|&part| world.map.reaches(at, world.stock_at(part)));
    parts.sort_by_key(|&part| world.count(part, item) == 0);
    for stock in parts {
        let count = world.space(stock, item).min(left);
        if count > 0 {
            puts.push(Lot { stock, count });
        }
        left -= count;
    }
    if puts.is_empty() {
        Err(Why::of(&NO_SHELF).into())
    } else {
        Ok((Lot { stock: source, count: Lot::total(&puts) }, puts))
    }
}
