//! Bind a downed colonist's wounds, and carry it to a bed.

use super::{Last, Next, OrderKind, Situation, Unfit};
use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        map::{Distance, Pos},
        plans,
        world::{Deed, OrderResult, OrderTarget, Place, Plan, Sign, Step, UnitId, Verb, World},
    },
};

pub struct Rescue;

fn patient(world: &World, target: OrderTarget) -> Option<UnitId> {
    if let OrderTarget::Unit(id) = target { Some(id).filter(|id| world.colony.downed.contains(id)) } else { None }
}

/// The nearest free bed in an infirmary, or else the patient's own, or else any.
fn bed(world: &World, id: UnitId) -> Option<Place> {
    let at = world.body(id).at;
    let is_usable = |bed: &Place| {
        let tile = world.place_at(bed.building, bed.number);
        world.map.reaches(at, tile)
            && world.ledger().places_in(bed.building).all(|held| held.0 != bed.number)
            && world.units_in(tile.into()).all(|(_, other)| other == id || !world.colony.downed.contains(&other))
    };
    let bed_in = |building| {
        (0..world.defs[world.building(building).kind].places).map(|number| Place { building, number }).find(is_usable)
    };
    let nearest = |is_kind: fn(&BuildingDef) -> bool| {
        let signs = world.defs.all().filter(|(_, def)| is_kind(def)).map(|(kind, _)| Sign::Open(kind));
        bed_in(
            world
                .buildings()
                .nearest(&world.map, at, signs, Distance::ANY, |building| bed_in(building).is_some())?
                .thing,
        )
    };
    nearest(|def| def.heals > 0).or_else(|| world.life(id).home().filter(is_usable)).or_else(|| nearest(|def| def.home))
}

impl OrderKind for Rescue {
    fn key(&self) -> &'static str {
        "rescue"
    }

    fn title(&self) -> &'static str {
        "Rescue"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.units_in(at.into()).map(|(_, id)| OrderTarget::Unit(id)).find(|&target| patient(world, target).is_some())
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        let id = patient(world, target)
            .filter(|&id| !plans::is_in_bed(world, id) || world.life(id).bleeding)
            .ok_or(Unfit::NothingToDo)?;
        let is_ordered = world.colony.orders.running.values().any(|order| order.target == target);
        if is_ordered || world.life(id).bleeding || bed(world, id).is_some() {
            Ok(world.body(id).at)
        } else {
            Err(Unfit::Declined("No bed is free and in reach.".into()))
        }
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        let Some(id) = patient(world, now.order.target) else { return Next::End(OrderResult::StationGone) };
        match (now.last, world.body(now.worker.id).passenger) {
            (Last::Finished("carry"), _) => Next::End(OrderResult::Done),
            (Last::Finished("lift"), _) if bed(world, id).is_none() => Next::End(OrderResult::Done),
            (_, Some(_)) => {
                let to_bed = |bed: Place| Plan {
                    steps: [Step::on(world.place_at(bed.building, bed.number), Verb::Arrive)].into(),
                    place: Some(bed),
                };
                Next::stage("carry", bed(world, id).map(to_bed), None)
            }
            (_, None) => {
                let lift = Step::on(world.body(id).at, Verb::Work(Deed::Lift(id), Ticks::MINUTE.into()));
                Next::stage("lift", Some(Plan::from_iter([lift])), None)
            }
        }
    }
}
