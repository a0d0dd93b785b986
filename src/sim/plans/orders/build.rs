//! Supply a site and build it, now.

use super::{Next, OrderKind, Situation, Unfit, working_on};
use crate::{
    defs::{ItemId, Ticks, WorkId},
    sim::{
        map::Pos,
        plans::{Outlook, build, fetch, gather, haul::Lot, why},
        world::{
            Bay, BuildingId, Deed, Goal, OrderResult, OrderTarget, Plan, Purpose, Stack, Step, Stock, Subject, TaskId,
            Verb, Way, Why, World,
        },
    },
};

/// A builder waits for others' loads, or for someone to get clear, in spells of this long, and an hour in all.
const SPELL: Ticks = Ticks(10);

pub struct Build;

fn site(world: &World, target: OrderTarget) -> Option<BuildingId> {
    let OrderTarget::Building(id) = target else { return None };
    world.find(id).filter(|site| !site.built).map(|_| id)
}

/// What the site lacks, and nobody is bringing.
fn wanted(world: &World, id: BuildingId) -> impl Iterator<Item = Stack> {
    let cost = world.defs[world.building(id).kind].cost.iter();
    cost.map(move |(item, _)| Stack { item, count: world.room(Stock::Bay(id, Bay::Site), item) })
        .filter(|goods| goods.count > 0)
}

/// The routine task that has claimed the nearest of an item, if none is to be had otherwise.
pub(super) fn holding_goods(world: &World, from: Pos, item: ItemId) -> Option<TaskId> {
    let claims = world.ledger().all_claims().filter(|&(stock, claim)| {
        claim.item == item
            && claim.way != Way::Arriving
            && !matches!(world.task(claim.task).goal, Goal::Order(_) | Goal::Need(..))
            && world.map.reaches(from, world.stock_at(stock))
    });
    let is_lacking = fetch::collect(world, from, Stack { item, count: 1 }, true).is_empty();
    is_lacking
        .then(|| claims.map(|(stock, claim)| (from.distance(world.stock_at(stock)), claim.task)).min())?
        .map(|nearest| nearest.1)
}

pub(super) fn can_be_had(world: &World, from: Pos, item: ItemId) -> bool {
    !fetch::collect(world, from, Stack { item, count: 1 }, true).is_empty()
        || holding_goods(world, from, item).is_some()
}

fn supply(world: &World, id: BuildingId, now: &Situation) -> Option<Plan> {
    let stock = Stock::Bay(id, Bay::Site);
    let put = |item, count| Step::beside(world.entrance(id), Verb::Put(stock, Stack { item, count }));
    if let Some(Stack { item, count }) = now.load {
        let count = count.min(world.room(stock, item));
        return Some(Plan::from_iter([if count > 0 { put(item, count) } else { Step::on(now.worker.at, Verb::Drop) }]));
    }
    wanted(world, id).find_map(|goods| {
        let takes =
            fetch::collect(world, now.worker.at, Stack { count: goods.count.min(now.worker.carry), ..goods }, true);
        let count = takes.iter().map(|take| take.count).sum();
        let takes = takes.into_iter().map(|take: Lot| take.take(world, goods.item, Purpose::Using));
        (count > 0).then(|| takes.chain([put(goods.item, count)]).collect())
    })
}

impl OrderKind for Build {
    fn key(&self) -> &'static str {
        "build"
    }

    fn title(&self) -> &'static str {
        "Supply and build"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.building_at(at).map(OrderTarget::Building).filter(|&target| site(world, target).is_some())
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        let id = site(world, target).ok_or(Unfit::NothingToDo)?;
        let (at, stock) = (world.entrance(id), Stock::Bay(id, Bay::Site));
        let is_ordered = world.colony.orders.hold(Subject::Building(id));
        match (wanted(world, id).next(), build::outlook(world, id)) {
            _ if is_ordered || wanted(world, id).any(|goods| can_be_had(world, at, goods.item)) => Ok(at),
            (Some(Stack { item, count }), _) => Err(Unfit::Declined(why::shortage(world, item, count, stock))),
            (None, Outlook::Needless) => Err(Unfit::Declined("Its materials are all on the way.".into())),
            (None, Outlook::Wait(why @ Why::WouldCutOff(_))) => {
                Err(Unfit::Declined(why::reason(world, Goal::Build(id), why)))
            }
            (None, _) => Ok(at),
        }
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        let Some(id) = site(world, now.order.target) else {
            let stands = matches!(now.order.target, OrderTarget::Building(id) if world.find(id).is_some());
            return Next::End(if stands { OrderResult::Done } else { OrderResult::StationGone });
        };
        let stage = |name, plan| Next::Stage { name, plan, holds: Some(Subject::Building(id)) };
        if let Some(plan) = supply(world, id, now) {
            return stage("supply", plan);
        }
        let tree = world.building(id).area.tiles().find(|&at| !world.terrain(at).floor);
        let has_waited =
            now.order.event.stage.as_deref() == Some("wait") && world.now() - now.order.stage_began >= Ticks::HOUR;
        match tree.map_or_else(|| build::plan(world, id, now.progress, now.worker), |at| gather::plan(world, at)) {
            _ if wanted(world, id).next().is_some() => Next::End(OrderResult::Failed),
            Outlook::Ready(plan) => stage(if tree.is_some() { "clear" } else { "build" }, plan),
            Outlook::Wait(Why::Unreachable) => Next::End(OrderResult::Unreachable),
            _ if has_waited => Next::End(OrderResult::Failed),
            _ => stage(
                "wait",
                Plan::from_iter([Step::beside(world.entrance(id), Verb::Work(Deed::Linger, SPELL.into()))]),
            ),
        }
    }

    fn rivals(&self, world: &World, now: &Situation) -> Vec<TaskId> {
        let Some(id) = site(world, now.order.target) else { return Vec::new() };
        let claimants = wanted(world, id).filter_map(|goods| holding_goods(world, now.worker.at, goods.item));
        claimants.chain(working_on(world, Goal::Build(id))).collect()
    }

    fn work(&self, world: &World, _: OrderTarget) -> WorkId {
        world.defs.rules.build_work
    }
}
