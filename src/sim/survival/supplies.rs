//! Vital work gets scarce goods first, even those that other work has already.

use crate::{
    defs::ItemId,
    sim::{
        core::{Bay, Building, BuildingId, Role, Stack, Step, Stock, StockTag, Task, TaskId, Urgency, Verb, World},
        economy::{
            build,
            fetch::FETCH,
            sources::{self, Inputs},
            storage::Lot,
        },
        map::Pos,
        work::ending,
    },
};

/// How many vital work could have: all that is in reach, but for what it has itself.
pub fn to_be_had(world: &World, item: ItemId, inputs: Inputs) -> u32 {
    let (tally, mut own) = (world.tally(item), 0);
    for &goal in world.colony.vital.keys().filter(|goal| goal.is(&FETCH) && goal.item() == Some(item)) {
        if let Some(stock) = goal.about.stock() {
            own += u64::from(world.count(stock, item) + world.ledger().coming(stock, item));
        }
    }
    // What is taken back from sites must be made up for, so it is not counted on.
    let spared = world.stocks().unordered(StockTag::Supply(item, Role::Consumer)).filter(|_| inputs == Inputs::Spared);
    let in_inputs = spared.map(|(_, stock)| u64::from(world.count(stock, item)));
    let elsewhere = own + tally.on_site + tally.cut_off + in_inputs.sum::<u64>();
    tally.total.saturating_sub(elsewhere).try_into().unwrap_or(u32::MAX)
}

/// Frees up to so many goods near a tile, if too few lie free: first from routine jobs, and then from sites.
pub fn reclaim(world: &mut World, Stack { item, count }: Stack, near: Pos) {
    let is_covered = |world: &World| {
        Lot::total(&sources::collect(world, near, Stack { item, count: count.min(ENOUGH) }, Inputs::AsALastResort))
            >= count.min(ENOUGH)
    };
    if is_covered(world) {
        return;
    }
    for task in holders(world, item, near) {
        ending::suspend(world, task);
        if is_covered(world) {
            return;
        }
    }
    for site in sites_holding(world, item, near) {
        for task in world.board().tasks_towards(build::on(site)) {
            world.upset(task);
        }
        let stock = Stock::Bay(site, Bay::Site);
        world.spill(stock, Stack { item, count: world.count(stock, item).min(count) }, world.entrance(site));
        if is_covered(world) {
            return;
        }
    }
}

/// With so many free, vital work has enough to go on with until the next reckoning.
const ENOUGH: u32 = 30;

/// The routine jobs that carry the item or have claimed some, the nearest first.
fn holders(world: &World, item: ItemId, near: Pos) -> Vec<TaskId> {
    let takes = |step: &Step| matches!(step.verb, Verb::Take(_, goods, _) if goods.item == item);
    let mut holders = world.those(|task: &Task| {
        let holds = task.load.is_some_and(|load| load.item == item) || task.plan.steps.iter().any(takes);
        holds && task.worker().is_some() && task.goal.rank(world).urgency == Urgency::Job
    });
    holders.retain(|&task| world.map.reaches(near, world.task_at(task)));
    holders.sort_by_key(|&task| near.distance(world.task_at(task)));
    holders
}

fn sites_holding(world: &World, item: ItemId, near: Pos) -> Vec<BuildingId> {
    let mut sites = world.those(|building: &Building| building.goods.contains_key(&(Bay::Site, item)));
    sites.retain(|&site| !world.is_vital(build::on(site)) && world.map.reaches(near, world.entrance(site)));
    sites.sort_by_key(|&site| near.distance(world.entrance(site)));
    sites
}
