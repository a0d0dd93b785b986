//! Orders are on no board, so they are told of changes here.

use super::{
    kinds,
    record::{Order, OrderTarget, Orders},
    stages,
};
use crate::sim::{
    core::{BuildingId, OrderResult, Step, Task, UnitId, World},
    economy::{
        gather::{self, PICK, REAP},
        ways,
    },
    map::{Pos, Reach},
};

pub fn tile_changed(world: &mut World, at: Pos) {
    let is_lost = |world: &World, step: &Step| match step.deed() {
        _ if step.at != at => false,
        Some(deed) if deed.is(&REAP) || deed.is(&PICK) => !gather::still_stands(world, deed),
        _ => step.reach == Reach::On && !world.map.is_open(at),
    };
    upset_those(world, |world, _, task| {
        task.plan.steps.iter().any(|step| is_lost(world, step)) || ways::is_cut_off(world, task)
    });
}

pub fn building_removed(world: &mut World, id: BuildingId) {
    upset_those(world, |_, order, _| order.target == OrderTarget::Building(id));
}

/// `otherwise` is how the orders about a unit end if their kind does not say.
pub fn unit_changed(world: &mut World, unit: UnitId, otherwise: Option<OrderResult>) {
    let result =
        |order: &Order| kinds::named(&order.event.kind).and_then(|kind| kind.ended_by(world, unit)).or(otherwise);
    let about_it = world.part::<Orders>().on(OrderTarget::Unit(unit));
    let ended: Vec<_> = about_it.filter_map(|order| Some((order.event.id, result(order)?))).collect();
    for (order, result) in ended {
        stages::call_off(world, order, result);
    }
}

fn upset_those(world: &mut World, is_hit: impl Fn(&World, &Order, &Task) -> bool) {
    let mut hit = Vec::new();
    for order in world.part::<Orders>().running.values() {
        hit.extend(order.task.filter(|&task| is_hit(world, order, &world.task(task))));
    }
    for task in hit {
        world.upset(task);
    }
}
