//! Shares out an item among the sites and buildings that want it.

use rustc_hash::FxHashSet;

use crate::{
    defs::{ItemDef, ItemId},
    sim::{
        map::Island,
        plans, tasks,
        world::{Bay, BuildingId, Demand, Lane, Role, Share, Shelf, Status, Stock, TaskId, Why, World},
    },
};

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
    if world.tally(item).available() > 0 {
        tasks::review_lane(world, Lane::NoGoods(item));
    }
    // With plenty for all, as is usual, the queue need not be read.
    let allotted = world.board().allotted_in_full(item).and_then(|goods| u32::try_from(goods).ok());
    let is_covered = |goods| {
        goods == 0 || !world.crew().is_divided() && Supply::of(world, item, None).at_hand(goods, Bay::Input) == goods
    };
    if allotted.is_some_and(is_covered) {
        return;
    }
    let shares = shares(world, item);
    let allotted: FxHashSet<TaskId> = shares.iter().map(|share| share.0).collect();
    for fetch in world.board().lanes.sorted(Lane::Fetches(item)) {
        if !allotted.contains(&fetch) {
            tasks::set_status(world, fetch, Status::Waiting(Why::NoGoods(item)));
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
    let queue = world.board().demand(item);
    if !world.crew().is_divided() {
        return share_out(world, item, queue, Supply::of(world, item, None));
    }
    let island = |demand: &Demand| world.map.island(world.entrance(demand.building));
    let mut seen = FxHashSet::default();
    let islands = queue.clone().filter_map(|demand| island(&demand)).filter(|&found| seen.insert(found));
    let on = |found| {
        share_out(
            world,
            item,
            queue.clone().filter(|it| island(it) == Some(found)),
            Supply::of(world, item, Some(found)),
        )
    };
    islands.flat_map(on).collect()
}

/// Urgent sites first, then the oldest that can be completed, then the oldest, then inputs.
fn share_out(
    world: &World,
    item: ItemId,
    queue: impl Iterator<Item = Demand>,
    mut supply: Supply,
) -> Vec<(TaskId, Share)> {
    let mut shares = Vec::new();
    let mut passed_over: Vec<(Demand, u32)> = Vec::new();
    let mut grant = |demand: Demand, wanted: u32, supply: &mut Supply| {
        let count = supply.take(wanted, demand.bay);
        shares.extend((count > 0).then_some((demand.task, Share { count, is_whole: count == wanted })));
    };
    for demand in queue {
        if supply.at_hand(1, Bay::Site) == 0 {
            break;
        }
        let wanted = world.room(Stock::Bay(demand.building, demand.bay), item);
        let completes = |supply: &mut Supply| {
            demand.bay == Bay::Site
                && supply.at_hand(wanted, Bay::Site) == wanted
                && has_the_rest(world, demand.building, item)
                // The last stones must not go to a wall that has to wait for another. Finding that out is dear.
                && (supply.at_hand(PLENTY, Bay::Site) == PLENTY || plans::would_cut_off(world, demand.building).is_none())
        };
        if !demand.routine || completes(&mut supply) {
            grant(demand, wanted, &mut supply);
        } else {
            passed_over.push((demand, wanted));
        }
    }
    passed_over.into_iter().for_each(|(demand, wanted)| grant(demand, wanted, &mut supply));
    shares
}

/// Whether the site's other materials can be had.
fn has_the_rest(world: &World, site: BuildingId, item: ItemId) -> bool {
    let mut others = world.defs[world.building(site).kind].cost.iter().filter(|cost| cost.0 != item);
    others.all(|(other, _)| u64::from(world.room(Stock::Bay(site, Bay::Site), other)) <= world.tally(other).available())
}

/// Unclaimed goods on one island, or on any with a crew, counted only as far as they are asked for.
struct Supply<'a> {
    free: Counter<'a>,
    /// In consumers' inputs, which only sites may take.
    inputs: Counter<'a>,
}

impl<'a> Supply<'a> {
    fn of(world: &'a World, item: ItemId, island: Option<Island>) -> Self {
        let inputs = plans::may_raid(world, item).then_some(Shelf::Supply(item, Role::Consumer));
        let free = plans::sources_by_rank(item).concat();
        Self {
            free: Counter::of(world, item, island, free),
            inputs: Counter::of(world, item, island, inputs.into_iter().collect()),
        }
    }

    fn at_hand(&mut self, wanted: u32, bay: Bay) -> u32 {
        let free = self.free.at_hand(wanted);
        free + if bay == Bay::Site { self.inputs.at_hand(wanted - free) } else { 0 }
    }

    fn take(&mut self, wanted: u32, bay: Bay) -> u32 {
        let (share, free) = (self.at_hand(wanted, bay), self.free.at_hand(wanted));
        self.free.counted -= free;
        self.inputs.counted -= share - free;
        share
    }
}

struct Counter<'a> {
    counted: u32,
    uncounted: Box<dyn Iterator<Item = u32> + 'a>,
}

impl<'a> Counter<'a> {
    fn of(world: &'a World, item: ItemId, island: Option<Island>, shelves: Vec<Shelf>) -> Self {
        let stocks = shelves.into_iter().flat_map(|shelf| world.stocks().unordered(shelf));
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
