//! Supply a site and build it, now.

use crate::{
    defs::{Ticks, WorkId},
    sim::{
        core::{
            Bay, BuildingId, NoPlan, OrderResult, Plan, Purpose, Stack, Step, Stock, Target, TaskId, UNREACHABLE, Verb,
            Wakes, World,
        },
        economy::{
            build, gather, rivals, shortage,
            sources::{self, Inputs},
            storage::Lot,
        },
        map::Pos,
        orders::{
            kind::{Next, OrderKind, Standpoint, Unfit},
            record::{self, OrderTarget},
        },
        work::walk,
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
    let lacking = move |(item, _)| Stack { item, count: world.space(Stock::Bay(id, Bay::Site), item) };
    world.def_of(id).cost.iter().map(lacking).filter(|goods| goods.count > 0)
}

fn supply(world: &World, id: BuildingId, now: &Standpoint) -> Option<Plan> {
    let stock = Stock::Bay(id, Bay::Site);
    let put = |item, count| Step::beside(world.entrance(id), Verb::Put(stock, Stack { item, count }));
    if let Some(Stack { item, count }) = now.load {
        let count = count.min(world.space(stock, item));
        return Some(Plan::from(if count > 0 { put(item, count) } else { Step::on(now.worker.at, Verb::Drop) }));
    }
    for Stack { item, count } in wanted(world, id) {
        let lots = sources::collect(
            world,
            now.worker.at,
            Stack { item, count: count.min(now.worker.carry) },
            Inputs::AsALastResort,
        );
        if !lots.is_empty() {
            let takes = lots.iter().map(|lot| lot.take(world, item, Purpose::Using));
            return Some(takes.chain([put(item, Lot::total(&lots))]).collect());
        }
    }
    None
}

fn stage(world: &World, id: BuildingId, now: &Standpoint) -> Next {
    if let Some(plan) = supply(world, id, now) {
        return Next::Stage("supply", plan);
    }
    if wanted(world, id).next().is_some() {
        return Next::End(OrderResult::Failed);
    }
    let (name, planned) = match world.building(id).area.tiles().find(|&at| !world.terrain(at).floor) {
        Some(tree) => ("clear", gather::plan(world, gather::at(tree))),
        None => ("build", build::plan(world, id, now.progress, now.worker)),
    };
    let has_waited =
        now.order.event.stage.as_deref() == Some("wait") && world.now() - now.order.stage_began >= Ticks::HOUR;
    match planned {
        Ok(plan) => Next::Stage(name, plan),
        Err(NoPlan::Wait(why)) if why.is(&UNREACHABLE) => Next::End(OrderResult::Unreachable),
        Err(_) if has_waited => Next::End(OrderResult::Failed),
        Err(_) => Next::Stage("wait", Step::beside(world.entrance(id), walk::linger(SPELL)).into()),
    }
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
        let at = world.entrance(id);
        if record::is_ordered(world, target) || wanted(world, id).any(|goods| rivals::can_be_had(world, at, goods.item))
        {
            return Ok(at);
        }
        if let Some(Stack { item, count }) = wanted(world, id).next() {
            return Err(Unfit::Declined(shortage::explain(world, item, count, Stock::Bay(id, Bay::Site))));
        }
        match build::check_ready(world, id) {
            Err(NoPlan::Needless) => Err(Unfit::Declined("Its materials are all on the way.".into())),
            Err(NoPlan::Wait(why)) if why.kind.wakes == Wakes::Hourly => {
                Err(Unfit::Declined(why.in_words(world, build::on(id))))
            }
            _ => Ok(at),
        }
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        match (site(world, now.order.target), now.order.target) {
            (Some(id), _) => stage(world, id, now).keeping(Target::Building(id)),
            (None, OrderTarget::Building(id)) if world.exists(id) => Next::End(OrderResult::Done),
            (None, _) => Next::End(OrderResult::StationGone),
        }
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        let Some(id) = site(world, now.order.target) else { return Vec::new() };
        let claimants = wanted(world, id).filter_map(|goods| rivals::holding_goods(world, now.worker.at, goods.item));
        claimants.chain(world.board().tasks_towards(build::on(id))).collect()
    }

    fn work(&self, world: &World, _: OrderTarget) -> WorkId {
        world.defs.rules.build_work
    }
}
