//! Finding a bed or a seat.

use super::{homes, mask};
use crate::{
    defs::{BuildingDef, BuildingKind, NeedId},
    sim::{
        core::{BuildingId, BuildingTag, Place, Plan, Step, Verb, Worker, World},
        map::Distance,
    },
};

/// Nobody walks farther than this for one. It is five hours' walk.
const OUT_OF_THE_WAY: Distance = Distance::steps(600);

/// The kinds of building where a need is met.
pub fn serving(world: &World, need: NeedId) -> impl Iterator<Item = BuildingKind> + Clone {
    world.defs.ids::<BuildingDef>().filter(move |&kind| world.defs[kind].serves.of(need) > 0)
}

/// The unit's own bed if that is of one of these kinds, or else the nearest free place that suits. A mask must last to it.
pub fn find(
    world: &World,
    worker: Worker,
    kinds: impl Iterator<Item = BuildingKind> + Clone,
    suits: impl Fn(BuildingId) -> bool,
) -> Option<Place> {
    let suits = |id| !world.building(id).is_off() && suits(id);
    if let Some(bed) = homes::of(world, worker.id)
        && kinds.clone().any(|kind| kind == world.building(bed.building).kind)
        && suits(bed.building)
        && is_at_hand(world, worker, bed)
    {
        return Some(bed);
    }
    let tags = kinds.filter(|&kind| !world.defs[kind].home).map(BuildingTag::Open);
    let found = world.buildings().nearest(&world.map, worker.at, tags, OUT_OF_THE_WAY, &suits)?;
    world.free_place(found.thing).filter(|_| mask::can_get_to(world, worker, found.at, Some(found.distance)))
}

/// A plan to go to a place, and do something there.
pub fn go_and(world: &World, place: Place, verb: Verb) -> Plan {
    Plan::from(Step::on(world.place_at(place.building, place.number), verb)).holding(Some(place))
}

fn is_at_hand(world: &World, worker: Worker, bed: Place) -> bool {
    let door = world.entrance(bed.building);
    let mut users = world.ledger().places_in(bed.building).filter(|held| held.0 == bed.number);
    world.map.reaches(worker.at, door)
        && worker.at.distance(door) <= OUT_OF_THE_WAY
        && users.all(|(_, task)| world.task(task).worker() == Some(worker.id))
        && mask::can_get_to(world, worker, door, None)
}
