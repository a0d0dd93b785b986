//! Beds for the hurt. The worst off have the infirmary first.

use super::{health, homes};
use crate::{
    defs::{BuildingDef, BuildingKind, Faction},
    sim::{
        core::{BuildingId, BuildingTag, Carried, Downed, Place, Stir, Target, UnitId, World},
        habitat::air,
        map::Distance,
    },
};

/// Someone who is down has a claim on an infirmary within so many steps.
const CATCHMENT: Distance = Distance::steps(200);

/// A place that nobody holds, and in which nobody but the patient lies.
fn is_free(world: &World, bed: Place, patient: UnitId) -> bool {
    let tile = world.place_at(bed.building, bed.number);
    world.map.reaches(world.body(patient).at, tile)
        && world.ledger().places_in(bed.building).all(|held| held.0 != bed.number)
        && world.units_in(tile.into()).all(|(_, other)| other == patient || !world.is::<Downed>(other))
}

fn free_in(world: &World, building: BuildingId, patient: UnitId) -> impl Iterator<Item = Place> {
    let places = (0..world.def_of(building).places).map(move |number| Place { building, number });
    places.filter(move |&bed| is_free(world, bed, patient))
}

fn is_fit_to_lie_in(world: &World, building: BuildingId) -> bool {
    air::suits(world, world.entrance(building))
        && (world.def_of(building).heals == 0 || world.building(building).is_working())
}

fn nearest(
    world: &World,
    patient: UnitId,
    is_kind: impl Fn(BuildingKind) -> bool,
    spare: impl Fn(BuildingId) -> usize,
) -> Option<Place> {
    let tags = world.defs.ids().filter(|&kind| is_kind(kind)).map(BuildingTag::Open);
    let bed_in = |building| free_in(world, building, patient).nth(spare(building));
    let suits = |building| is_fit_to_lie_in(world, building) && bed_in(building).is_some();
    bed_in(world.buildings().nearest(&world.map, world.body(patient).at, tags, Distance::ANY, suits)?.thing)
}

/// For someone who is down: in an infirmary or, unless it has a bed already, its own or any.
pub fn for_the_downed(world: &World, patient: UnitId) -> Option<Place> {
    let infirmary = nearest(world, patient, |kind| world.defs[kind].is_infirmary(), |_| 0);
    if infirmary.is_some() || health::is_in_bed(world, patient) && !world.is::<Carried>(patient) {
        return infirmary;
    }
    let own =
        homes::of(world, patient).filter(|&bed| is_free(world, bed, patient) && is_fit_to_lie_in(world, bed.building));
    let homes = world.defs.homes_for(world.unit(patient).kind);
    own.or_else(|| nearest(world, patient, |kind| homes.contains(&kind) || world.defs[kind].heals > 0, |_| 0))
}

/// For someone who can walk: one in an infirmary that the downed leave over.
pub fn for_the_walking(world: &World, patient: UnitId) -> Option<Place> {
    nearest(world, patient, |kind| world.defs[kind].is_infirmary(), |infirmary| waiting_for(world, infirmary))
}

/// Whether someone who can walk must give up a place here.
pub fn is_wanted_by_the_downed(world: &World, infirmary: BuildingId, holder: UnitId) -> bool {
    world.def_of(infirmary).is_infirmary() && waiting_for(world, infirmary) > free_in(world, infirmary, holder).count()
}

/// How many are down, and neither in an infirmary nor being taken to one.
fn waiting_for(world: &World, infirmary: BuildingId) -> usize {
    let door = world.entrance(infirmary);
    let is_being_taken = |patient| {
        let mut beds =
            world.board().about(Target::Unit(patient)).iter().filter_map(|job| world.task(job.task).plan.place);
        beds.any(|bed| world.def_of(bed.building).is_infirmary())
    };
    let waits = |&patient: &UnitId| {
        let at = world.body(patient).at;
        world.map.reaches(at, door) && !health::is_in_an_infirmary(world, patient) && !is_being_taken(patient)
    };
    if world.count_with::<Downed>() == 0 {
        return 0;
    }
    let near = world.members_in(Faction::Crew, world.around(door, CATCHMENT.in_steps())).map(|(_, unit)| unit);
    // More than would fill it make no difference.
    near.filter(|&unit| world.is::<Downed>(unit)).filter(waits).take(world.def_of(infirmary).places.into()).count()
}

/// Makes those who have walked to an infirmary near a patient think again.
pub fn make_way_for(world: &mut World, patient: UnitId) {
    let (near, mut holders) = (world.around(world.body(patient).at, CATCHMENT.in_steps()), Vec::new());
    for (kind, _) in world.defs.all::<BuildingDef>().filter(|(_, def)| def.is_infirmary()) {
        for (_, infirmary) in world.buildings().within(near, BuildingTag::Built(kind)) {
            holders.extend(world.ledger().places_in(infirmary).filter_map(|(_, task)| world.task(task).worker()));
        }
    }
    for holder in holders {
        world.stir(Stir::Rouse(holder));
    }
}
