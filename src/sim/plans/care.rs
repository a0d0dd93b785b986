//! Getting well: a spell in an infirmary, with medicine if there is any.

use super::{Worker, air, fetch, need};
use crate::{
    defs::{BuildingDef, BuildingKind, ItemDef, Ticks},
    sim::world::{Deed, Plan, Purpose, Stack, Step, Verb, World},
};

const SPELL: Ticks = Ticks::HOUR;
const DOSE: Ticks = Ticks(60);

pub fn infirmaries(world: &World) -> impl Iterator<Item = BuildingKind> + Clone {
    world.defs.ids::<BuildingDef>().filter(|&kind| world.defs[kind].heals > 0)
}

pub fn plan(world: &World, worker: Worker) -> Option<Plan> {
    if world.life(worker.id).health.level(world.now()) >= world.defs.rules.hurt_below {
        return None;
    }
    let suits = |id| world.building(id).is_working() && air::suits(world, world.entrance(id));
    let place = need::free_place(world, worker, infirmaries(world), suits)?;
    let medicine = world.defs.all::<ItemDef>().filter(|(_, def)| def.heals > 0).find_map(|(item, _)| {
        Some(fetch::collect(world, worker.at, Stack { item, count: 1 }, true).first()?.take(
            world,
            item,
            Purpose::Using,
        ))
    });
    let stay = if medicine.is_some() { DOSE } else { SPELL };
    let lie =
        Step::on(world.place_at(place.building, place.number), Verb::Work(Deed::Heal(place.building), stay.into()));
    Some(Plan { steps: medicine.into_iter().chain([lie]).collect(), place: Some(place) })
}
