//! Go after a raider, and fire until it is dead or gone.

use crate::{
    defs::Faction,
    sim::{
        combat::{raiders::Raider, shots},
        core::{Nerve, OrderResult, Step, Target, UnitId, Verb, World},
        map::{Distance, Pos, Reach},
        orders::{
            kind::{Next, OrderKind, Standpoint, Unfit},
            record::OrderTarget,
        },
        people::health,
    },
};

pub struct Attack;

fn raider(world: &World, target: OrderTarget) -> Option<UnitId> {
    match target {
        OrderTarget::Unit(unit) if world.is::<Raider>(unit) => Some(unit),
        _ => None,
    }
}

impl OrderKind for Attack {
    fn key(&self) -> &'static str {
        "attack"
    }

    fn title(&self) -> &'static str {
        "Attack"
    }

    fn advice(&self) -> Option<&'static str> {
        Some("Alone, only a fighter is a match for a raider. Give this again to send up to eight.")
    }

    fn is_work(&self) -> bool {
        false
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.members_in(Faction::Raiders, at.into()).next().map(|(_, unit)| OrderTarget::Unit(unit))
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        raider(world, target).map(|unit| world.body(unit).at).ok_or(Unfit::NothingToDo)
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        let Some(raider) = raider(world, now.order.target) else { return Next::End(OrderResult::StationGone) };
        let Some(weapon) = shots::weapon(world, now.worker.id) else { return Next::End(OrderResult::Failed) };
        if world.map.can_hit(now.worker.at, world.body(raider).at, Distance::steps(weapon.range)) {
            Next::Stage("fire", shots::at(Target::Unit(raider), now.worker.at, weapon))
        } else {
            Next::Stage("chase", Step::at_unit(world, raider, Reach::Beside, Verb::Arrive).watchful().into())
        }
    }

    fn ended_by(&self, world: &World, raider: UnitId) -> Option<OrderResult> {
        (health::level(world, raider) == 0).then_some(OrderResult::Done)
    }

    fn is_able(&self, world: &World, worker: UnitId) -> bool {
        shots::weapon(world, worker).is_some()
    }

    fn is_a_good_choice(&self, world: &World, worker: UnitId) -> bool {
        health::is_fit(world, worker)
    }

    fn nerve(&self) -> Nerve {
        Nerve::Fearless
    }

    fn cap(&self) -> usize {
        8
    }
}
