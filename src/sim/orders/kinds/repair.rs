//! Mend a building, now.

use crate::{
    defs::WorkId,
    sim::{
        core::{BuildingId, OrderResult, Plan, Stack, TaskId, World},
        economy::{
            errand, rivals, shift,
            sources::{self, Inputs},
        },
        map::Pos,
        orders::{
            kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
            record::OrderTarget,
        },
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
        let at = world.entrance(id);
        let from = world.crew_side(at).unwrap_or(at);
        if world.ledger().tenders(id).next().is_some() || rivals::can_be_had(world, from, world.defs.rules.repair_item)
        {
            return Ok(at);
        }
        Err(Unfit::Declined(errand::nothing_to_mend_with(world).in_words(world, shift::at(id))))
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        if matches!(now.last, LastStage::Finished(_)) {
            return Next::End(OrderResult::Done);
        }
        let Some(id) = damaged(world, now.order.target) else { return Next::End(OrderResult::StationGone) };
        let wanted =
            Stack { item: world.defs.rules.repair_item, count: errand::stones_for(world, id).min(now.worker.carry) };
        let steps = match now.load {
            Some(load) => errand::repair_with(world, id, &[], load.count),
            None => errand::repair_with(
                world,
                id,
                &sources::collect(world, now.worker.at, wanted, Inputs::AsALastResort),
                0,
            ),
        };
        steps.map_or(Next::End(OrderResult::Failed), |steps| Next::Stage("repair", Plan::from_iter(steps)))
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        let Some(id) = damaged(world, now.order.target).filter(|_| now.last == LastStage::None) else {
            return Vec::new();
        };
        world
            .ledger()
            .tenders(id)
            .chain(rivals::holding_goods(world, now.worker.at, world.defs.rules.repair_item))
            .collect()
    }

    fn work(&self, world: &World, _: OrderTarget) -> WorkId {
        world.defs.rules.build_work
    }
}
