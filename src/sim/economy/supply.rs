//! Shares out an item among the sites and buildings that want it.

use rustc_hash::FxHashSet;

use super::{errand::NO_GOODS, fetch, sources, walls};
use crate::{
    defs::{ItemDef, ItemId},
    sim::{
        core::{Bay, BuildingId, Demand, JobTag, Role, Share, Stack, Status, Stock, StockTag, TaskId, World},
        map::Island,
        work::posting,
    },
};

/// With so many at hand, no site need fear that it takes the last.
const PLENTY: u32 = 50;

/// In a crowd every item moves at every tick, so a queue longer than this is shared out only now and then.
const LONG_QUEUE: usize = 100;
const NOW_AND_THEN: usize = 12;

fn is_crowded(world: &World, item: ItemId) -> bool {
    world.crew().roster.len() > LONG_QUEUE && world.board().demands(item) > LONG_QUEUE
}

pub fn changed(world: &mut World, item: ItemId) {
    if !is_crowded(world, item) {
        allot(world, item);
    }
}

/// Gives each long queue its turn.
pub fn keep_time(world: &mut World) {
    for item in world.defs.ids::<ItemDef>().skip(world.now().0 as usize % NOW_AND_THEN).step_by(NOW_AND_THEN) {
        if is_crowded(world, item) {
            allot(world, item);
        }
    }
}

/// Opens the fetches that the supply covers. The rest wait at no cost.
fn allot(world: &mut World, item: ItemId) {
    if world.tally(item).at_hand() > 0 {
        posting::review_all(world, JobTag::waiting_for(&NO_GOODS, item));
    }
    // With plenty for all, as is usual, the queue need not be read.
    if let Some(allotted) = world.board().allotted_in_full(item).and_then(|goods| u32::try_from(goods).ok())
        && (allotted == 0 || !world.crew().is_divided() && Supply::of(world, item, None).covers(allotted, Bay::Input))
    {
        return;
    }
    let shares = shares(world, item);
    let allotted: FxHashSet<TaskId> = shares.iter().map(|share| share.0).collect();
    for fetch in world.board().jobs.sorted(JobTag::Brings(item)) {
        if !allotted.contains(&fetch) {
            let lack = fetch::lack(world, world.task(fetch).goal);
            posting::set_status(world, fetch, Status::Waiting(lack));
        }
    }
    for (fetch, share) in shares {
        if (world.task(fetch).status, world.task(fetch).share) != (Status::Open, share) {
            world.edit_task(fetch, |task| (task.status, task.share) = (Status::Open, share));
        }
    }
}

/// Each island has its own supply, and its own queue.
fn shares(world: &World, item: ItemId) -> Vec<(TaskId, Share)> {
    let is_vital = |demand: &Demand| world.is_vital(fetch::to(demand.building, demand.bay, item));
    let vital =
        world.board().demand(item).take(if world.colony.vital.is_empty() { 0 } else { usize::MAX }).filter(is_vital);
    let rest = world.board().demand(item).filter(|demand| !is_vital(demand));
    let queue = vital.map(|demand| Demand { routine: false, ..demand }).chain(rest);
    if !world.crew().is_divided() {
        return share_out(world, item, queue, Supply::of(world, item, None));
    }
    let island = |demand: &Demand| world.map.island(world.crew_side(world.entrance(demand.building))?);
    let (mut seen, mut shares) = (FxHashSet::default(), Vec::new());
    for found in queue.clone().filter_map(|demand| island(&demand)) {
        if seen.insert(found) {
            let own_queue = queue.clone().filter(|demand| island(demand) == Some(found));
            shares.extend(share_out(world, item, own_queue, Supply::of(world, item, Some(found))));
        }
    }
    shares
}

/// What a life depends on first, then urgent sites, then the oldest that can be completed, then the oldest, then inputs.
fn share_out(
    world: &World,
    item: ItemId,
    queue: impl Iterator<Item = Demand>,
    mut supply: Supply,
) -> Vec<(TaskId, Share)> {
    let (mut shares, mut passed_over) = (Vec::new(), Vec::new());
    for demand in queue {
        if !supply.covers(1, Bay::Site) {
            break;
        }
        let wanted = world.space(Stock::Bay(demand.building, demand.bay), item);
        if !demand.routine || would_complete(world, demand, Stack { item, count: wanted }, &mut supply) {
            shares.push((demand.task, supply.take(wanted, demand.bay)));
        } else {
            passed_over.push((demand, wanted));
        }
    }
    for (demand, wanted) in passed_over {
        shares.push((demand.task, supply.take(wanted, demand.bay)));
    }
    shares.retain(|(_, share)| share.count > 0);
    shares
}

fn would_complete(world: &World, demand: Demand, wanted: Stack, supply: &mut Supply) -> bool {
    let site = demand.building;
    if demand.bay != Bay::Site || !supply.covers(wanted.count, Bay::Site) || !has_the_rest(world, site, wanted.item) {
        return false;
    }
    // The last stones must not go to a wall that has to wait for another. Finding that out is dear.
    supply.covers(PLENTY, Bay::Site) || walls::would_cut_off(world, site).is_none()
}

/// Whether the site's other materials can be had.
fn has_the_rest(world: &World, site: BuildingId, item: ItemId) -> bool {
    let mut others = world.defs[world.building(site).kind].cost.iter().filter(|cost| cost.0 != item);
    others.all(|(other, _)| u64::from(world.space(Stock::Bay(site, Bay::Site), other)) <= world.tally(other).at_hand())
}

/// Unclaimed goods on one island, or on any with a crew, counted only as far as they are asked for.
struct Supply<'a> {
    free: Counter<'a>,
    /// In consumers' inputs, which only sites may take.
    inputs: Counter<'a>,
}

impl<'a> Supply<'a> {
    fn of(world: &'a World, item: ItemId, island: Option<Island>) -> Self {
        let inputs = sources::is_down_to_inputs(world, item).then_some(StockTag::Supply(item, Role::Consumer));
        let free = sources::by_rank(item).concat();
        Self {
            free: Counter::of(world, item, island, free),
            inputs: Counter::of(world, item, island, inputs.into_iter().collect()),
        }
    }

    fn at_hand(&mut self, wanted: u32, bay: Bay) -> u32 {
        let free = self.free.at_hand(wanted);
        free + if bay == Bay::Site { self.inputs.at_hand(wanted - free) } else { 0 }
    }

    fn covers(&mut self, wanted: u32, bay: Bay) -> bool {
        self.at_hand(wanted, bay) == wanted
    }

    fn take(&mut self, wanted: u32, bay: Bay) -> Share {
        let (share, free) = (self.at_hand(wanted, bay), self.free.at_hand(wanted));
        self.free.counted -= free;
        self.inputs.counted -= share - free;
        Share { count: share, is_whole: share == wanted }
    }
}

struct Counter<'a> {
    counted: u32,
    uncounted: Box<dyn Iterator<Item = u32> + 'a>,
}

impl<'a> Counter<'a> {
    fn of(world: &'a World, item: ItemId, island: Option<Island>, tags: Vec<StockTag>) -> Self {
        let stocks = tags.into_iter().flat_map(|tag| world.stocks().unordered(tag));
        let reachable =
            stocks.filter(
                move |&(at, _)| if island.is_some() { world.map.island(at) == island } else { world.crew_reaches(at) },
            );
        Self { counted: 0, uncounted: Box::new(reachable.map(move |(_, stock)| world.unclaimed(stock, item)).fuse()) }
    }

    fn at_hand(&mut self, wanted: u32) -> u32 {
        while self.counted < wanted
            && let Some(more) = self.uncounted.next()
        {
            self.counted = self.counted.saturating_add(more);
        }
        self.counted.min(wanted)
    }
}
