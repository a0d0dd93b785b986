//! Bind a downed colonist's wounds and carry it to a bed.

use crate::sim::{
    combat::rescue,
    core::{Downed, NoPlan, OrderResult, Target, TaskId, UnitId, World},
    map::Pos,
    orders::{
        kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
        record::{self, OrderTarget},
    },
};

pub struct Rescue;

fn patient(world: &World, target: OrderTarget) -> Option<UnitId> {
    match target {
        OrderTarget::Unit(unit) if world.is::<Downed>(unit) => Some(unit),
        _ => None,
    }
}

impl OrderKind for Rescue {
    fn key(&self) -> &'static str {
        "rescue"
    }

    fn title(&self) -> &'static str {
        "Rescue"
    }

    fn is_work(&self) -> bool {
        false
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        let downed = world.units_in(at.into()).filter(|&(_, unit)| world.is::<Downed>(unit));
        downed.map(|(_, unit)| OrderTarget::Unit(unit)).min_by_key(|&target| record::is_ordered(world, target))
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        let patient = patient(world, target).ok_or(Unfit::NothingToDo)?;
        // Whoever is on the way holds the bed.
        let is_tended =
            record::is_ordered(world, target) || world.board().towards(rescue::of(patient)).any(|job| job.running);
        match rescue::check(world, patient) {
            Err(NoPlan::Needless) => Err(Unfit::NothingToDo),
            Err(NoPlan::Wait(why)) if !is_tended => Err(Unfit::Declined(why.in_words(world, rescue::of(patient)))),
            _ => Ok(world.body(patient).at),
        }
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        let Some(patient) = patient(world, now.order.target) else { return Next::End(OrderResult::StationGone) };
        let stage = match (now.last, world.body(now.worker.id).passenger) {
            (LastStage::Finished("carry"), _) => Next::End(OrderResult::Done),
            (LastStage::Finished("lift"), _) if rescue::carry(world, patient).is_none() => Next::End(OrderResult::Done),
            (_, Some(_)) => Next::stage("carry", rescue::carry(world, patient)),
            (_, None) => Next::Stage("lift", rescue::lift(world, patient)),
        };
        stage.keeping(Target::Unit(patient))
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        let patient = patient(world, now.order.target).filter(|_| now.last == LastStage::None);
        patient.map(|patient| world.board().tasks_towards(rescue::of(patient))).unwrap_or_default()
    }

    fn ended_by(&self, world: &World, patient: UnitId) -> Option<OrderResult> {
        (!world.is::<Downed>(patient)).then_some(OrderResult::StationGone)
    }
}
