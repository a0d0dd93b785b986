//! Vital work gets scarce goods first, even those that other work has already.

use crate::{
    defs::{Faction, ItemId},
    sim::{
        core::{Bay, Building, BuildingId, Stack, Step, Stock, Task, TaskId, Urgency, Verb, World},
        economy::{
            build,
            sources::{self, Inputs},
            storage::Lot,
        },
        map::{Distance, Pos},
        work::ending,
    },
};

/// Goods within so many steps are at hand.
pub const CLOSE: Distance = Distance::steps(40);

/// How much of what is wanted vital work could have within a walk: what lies free, and what routine jobs hold.
/// What is taken back from sites must be made up for, so it is not counted on.
pub fn within(world: &World, from: Pos, limit: Distance, wanted: Stack, inputs: Inputs) -> u32 {
    let is_within =
        |at: Pos| from.distance(at) <= limit && world.map.walk_up_to(from, at, limit).is_some_and(|walk| walk <= limit);
    let lots = sources::collect(world, from, Stack { count: wanted.count.min(MOST_COUNTED), ..wanted }, inputs);
    let mut count: u32 = lots.iter().filter(|lot| is_within(world.stock_at(lot.stock))).map(|lot| lot.count).sum();
    if count >= wanted.count.min(MOST_COUNTED) {
        return wanted.count;
    }
    for task in holders(world, wanted.item, from).into_iter().filter(|&task| is_within(world.task_at(task))) {
        count = count.saturating_add(world.task(task).goods_in_play());
    }
    count.min(wanted.count)
}

/// With so many at hand, there is no need to gather for the moment.
const MOST_COUNTED: u32 = 200;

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
    let holds = |task: &Task| task.load.is_some_and(|load| load.item == item) || task.plan.steps.iter().any(takes);
    let mut holders = Vec::new();
    for (at, unit) in world.members_in(Faction::Crew, world.around(near, HOLDERS_WITHIN)) {
        let is_routine = |&task: &TaskId| world.task(task).goal.rank(world).urgency == Urgency::Job;
        let task = world.unit(unit).task.filter(|&task| holds(&world.task(task))).filter(is_routine);
        holders.extend(task.filter(|_| world.map.reaches(near, at)).map(|task| (near.distance(at), task)));
    }
    holders.sort_unstable();
    holders.into_iter().map(|(_, task)| task).collect()
}

const HOLDERS_WITHIN: u32 = 200;

fn sites_holding(world: &World, item: ItemId, near: Pos) -> Vec<BuildingId> {
    let mut sites = world.those(|building: &Building| building.goods.contains_key(&(Bay::Site, item)));
    sites.retain(|&site| !world.is_vital(build::on(site)) && world.map.reaches(near, world.entrance(site)));
    sites.sort_by_key(|&site| near.distance(world.entrance(site)));
    sites
}
