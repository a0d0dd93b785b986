//! Who sleeps where.

use std::collections::BTreeMap;

use super::{company, mind::Mind};
use crate::{
    defs::{BuildingKind, UnitKind},
    sim::{
        core::{Building, BuildingId, Place, UnitId, World},
        habitat::{air, quality, rooms},
        map::{Directory, Distance, Pos},
    },
};

/// The component of a unit that has a bed of its own.
pub struct Home(pub Place);

/// An index over the [`Home`]s.
#[derive(Default, PartialEq)]
pub struct Homes {
    residents: BTreeMap<(BuildingId, u8), UnitId>,
    /// Those with a bed that is nobody's, by kind.
    vacant: Directory<BuildingKind, BuildingId>,
}

pub fn of(world: &World, unit: UnitId) -> Option<Place> {
    world.get::<Home>(unit).map(|home| home.0)
}

/// Each bed of a home that has an owner.
pub fn residents(world: &World, home: BuildingId) -> Vec<(u8, UnitId)> {
    world.part::<Homes>().in_building(home).collect()
}

pub fn resident(world: &World, bed: Place) -> Option<UnitId> {
    world.part::<Homes>().residents.get(&(bed.building, bed.number)).copied()
}

/// How many people want a home, and have none.
pub fn homeless(world: &World) -> usize {
    let wants_one = |&&unit: &&UnitId| world.type_of(unit).has_home() && world.type_of(unit).has_mind();
    world.crew().roster.iter().filter(wants_one).filter(|&&unit| !world.is::<Home>(unit)).count()
}

fn vacancy(world: &World, kind: UnitKind, from: Pos) -> Option<BuildingId> {
    let (defs, vacant) = (&world.defs, &world.part::<Homes>().vacant);
    let has_air = |id| air::suits(world, world.entrance(id)) || !defs[kind].needs.contains(&defs.rules.breath);
    Some(vacant.nearest(&world.map, from, defs.homes_for(kind).iter().copied(), Distance::ANY, has_air)?.thing)
}

/// Whether a new unit of this type would find a home, if it needs one.
pub fn has_room_for(world: &World, kind: UnitKind, from: Pos) -> bool {
    !world.defs[kind].has_home() || vacancy(world, kind, from).is_some()
}

/// Moves a colonist that has no home, or one that it cannot use, to the nearest that is vacant.
pub fn move_in(world: &mut World, unit: UnitId) {
    let (kind, at) = (world.unit(unit).kind, world.body(unit).at);
    if !world.defs[kind].has_home() {
        return;
    }
    let door = of(world, unit).map(|home| world.entrance(home.building));
    if door.is_some_and(|door| world.map.reaches(at, door) && air::suits_unit(world, unit, door)) {
        return;
    }
    if let Some(building) = vacancy(world, kind, at) {
        take_a_bed(world, unit, building);
    }
}

/// Gives each free bed in a decent room to the eldest who sleeps in a much worse one.
pub fn move_up(world: &mut World) {
    const WORTH_THE_MOVE: i32 = 20;
    let quality_of = |world: &World, home| {
        rooms::closed_at(world, world.entrance(home))
            .filter(|room| room.is_breathable)
            .map_or(0, |room| quality::of(world, room))
    };
    let vacant = &world.part::<Homes>().vacant;
    let mut better: Vec<_> = world.defs.kinds_that(|def| def.home).flat_map(|kind| vacant.sorted(kind)).collect();
    better.retain(|&home| quality_of(world, home) >= world.defs.rules.decent_room);
    for unit in world.crew().roster.clone() {
        let Some(&home) = better.last() else { return };
        let suits = world.is::<Mind>(unit)
            && !company::has_a_couples_room(world, unit)
            && world.defs.homes_for(world.unit(unit).kind).contains(&world.building(home).kind)
            && of(world, unit).is_some_and(|own| {
                quality_of(world, own.building) + WORTH_THE_MOVE <= quality_of(world, home)
                    && world.entrance(own.building).distance(world.entrance(home)) <= Distance::steps(100)
            });
        if suits && world.map.reaches(world.body(unit).at, world.entrance(home)) {
            take_a_bed(world, unit, home);
            better.pop_if(|&mut home| world.part::<Homes>().vacant_at(world, home).is_none());
        }
    }
}

fn take_a_bed(world: &mut World, unit: UnitId, building: BuildingId) {
    let taken = residents(world, building);
    let Some(number) = (0..u8::MAX).find(|&number| taken.iter().all(|bed| bed.0 != number)) else { return };
    settle(world, unit, Place { building, number });
}

/// Whoever had that bed gets the unit's own.
pub fn swap(world: &mut World, unit: UnitId, bed: Place) {
    let (own, other) = (of(world, unit), resident(world, bed));
    if let Some(other) = other {
        evict(world, other);
    }
    settle(world, unit, bed);
    if let Some((other, own)) = other.zip(own) {
        settle(world, other, own);
    }
}

fn settle(world: &mut World, unit: UnitId, bed: Place) {
    evict(world, unit);
    world.attach(unit, Home(bed));
    world.part_mut::<Homes>().residents.insert((bed.building, bed.number), unit);
    building_changed(world, bed.building);
}

pub fn evict(world: &mut World, unit: UnitId) {
    if let Some(Home(Place { building, number })) = world.detach(unit) {
        world.part_mut::<Homes>().residents.remove(&(building, number));
        file(world, building);
    }
}

/// Turns out whoever's bed is no longer there.
pub fn building_changed(world: &mut World, id: BuildingId) {
    let beds = beds_in(world, id);
    for (bed, resident) in residents(world, id) {
        if bed >= beds {
            evict(world, resident);
        }
    }
    file(world, id);
}

fn beds_in(world: &World, id: BuildingId) -> u8 {
    let def = world.find(id).filter(|building| building.built).map(|building| &world.defs[building.kind]);
    def.filter(|def| def.home).map_or(0, |def| def.places)
}

fn file(world: &mut World, id: BuildingId) {
    match world.part::<Homes>().vacant_at(world, id) {
        Some((door, kind)) => world.part_mut::<Homes>().vacant.file(id, door, &[kind]),
        None => world.part_mut::<Homes>().vacant.remove(id),
    }
}

impl Homes {
    /// From the components alone.
    pub fn rebuilt(world: &World) -> Self {
        let mut homes = Self::default();
        for unit in world.units_with::<Home>() {
            homes.residents.extend(of(world, unit).map(|bed| ((bed.building, bed.number), unit)));
        }
        for id in world.those(|building: &Building| world.defs[building.kind].home) {
            if let Some((door, kind)) = homes.vacant_at(world, id) {
                homes.vacant.file(id, door, &[kind]);
            }
        }
        homes
    }

    fn in_building(&self, id: BuildingId) -> impl Iterator<Item = (u8, UnitId)> {
        self.residents.range((id, 0)..=(id, u8::MAX)).map(|(&(_, bed), &unit)| (bed, unit))
    }

    fn vacant_at(&self, world: &World, id: BuildingId) -> Option<(Pos, BuildingKind)> {
        (self.in_building(id).count() < beds_in(world, id).into())
            .then(|| (world.entrance(id), world.building(id).kind))
    }
}
