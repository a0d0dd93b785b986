//! Mend a building, now.

use super::{Last, Next, OrderKind, Situation, Unfit, build};
use crate::{
    defs::WorkId,
    sim::{
        map::Pos,
        plans::{errand, fetch, why},
        world::{Berth, BuildingId, Goal, OrderResult, OrderTarget, Plan, Stack, TaskId, Why, World},
    },
};

pub struct Repair;

fn damaged(world: &World, target: OrderTarget) -> Option<BuildingId> {
    let OrderTarget::Building(id) = target else { return None };
    world.find(id).filter(|building| building.damage.percent() > 0).map(|_| id)
}

impl OrderKind for Repair {
    fn key(&self) -> &'static str {
        "repair"
    }

    fn title(&self) -> &'static str {
        "Repair"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.building_at(at).map(OrderTarget::Building).filter(|&target| damaged(world, target).is_some())
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        let id = damaged(world, target).ok_or(Unfit::NothingToDo)?;
        let (at, item) = (world.entrance(id), world.defs.rules.repair_item);
        let is_tended = world.ledger().berths_in(id).iter().any(|berth| berth.0 == Berth::Repair);
        let from = world.map.footholds(at).find(|&side| world.crew_reaches(side)).unwrap_or(at);
        if is_tended || build::can_be_had(world, from, item) {
            return Ok(at);
        }
        Err(Unfit::Declined(why::reason(world, Goal::Shift(id), Why::NoGoods(item))))
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        let id = match (damaged(world, now.order.target), now.last) {
            (_, Last::Finished(_)) => return Next::End(OrderResult::Done),
            (None, _) => return Next::End(OrderResult::StationGone),
            (Some(id), _) => id,
        };
        let wanted =
            Stack { item: world.defs.rules.repair_item, count: errand::stones_for(world, id).min(now.worker.carry) };
        let takes = if now.load.is_some() { Vec::new() } else { fetch::collect(world, now.worker.at, wanted, true) };
        match errand::mend(world, id, &takes, now.load.map_or(0, |load| load.count)) {
            Some(steps) => Next::stage("repair", Some(Plan::from_iter(steps)), None),
            None => Next::End(OrderResult::Failed),
        }
    }

    fn rivals(&self, world: &World, now: &Situation) -> Vec<TaskId> {
        let Some(id) = damaged(world, now.order.target).filter(|_| now.last == Last::None) else { return Vec::new() };
        let menders = world.ledger().berths_in(id).iter().filter(|berth| berth.0 == Berth::Repair).map(|berth| berth.1);
        menders.chain(build::holding_goods(world, now.worker.at, world.defs.rules.repair_item)).collect()
    }

    fn work(&self, world: &World, _: OrderTarget) -> WorkId {
        world.defs.rules.build_work
    }
}
