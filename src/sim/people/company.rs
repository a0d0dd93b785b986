//! What comes of working, eating and sleeping beside one another.

use smallvec::SmallVec;

use super::{bonds, homes, mind, needs};
use crate::{
    defs::{BondKind, Faction, NeedId},
    sim::{
        core::{BuildingId, Feature, Place, UnitId, World},
        habitat::{air, quality, rooms},
        map::{Distance, Pos},
    },
};

/// Whoever is hungry within so many steps sees the last food go.
const IN_VIEW: u32 = 15;
/// A couple moves no farther than this to share a room.
const FARTHEST_MOVE: Distance = Distance::steps(100);

/// The others who have a place in a building, each with its number.
fn others_in(world: &World, building: BuildingId, unit: UnitId) -> impl Iterator<Item = (u8, UnitId)> {
    let holders =
        world.ledger().places_in(building).filter_map(|(number, task)| Some((number, world.task(task).worker()?)));
    holders.filter(move |holder| holder.1 != unit)
}

/// Those who are in the same building as a unit, and not merely on their way to it.
fn beside(world: &World, unit: UnitId) -> SmallVec<[UnitId; 8]> {
    let Some(place) = world.task_of(unit).and_then(|task| task.plan.place) else { return SmallVec::new() };
    let area = world.building(place.building).area;
    let others = others_in(world, place.building, unit).map(|holder| holder.1);
    others.filter(|&other| area.contains(world.body(other).at)).collect()
}

/// Productivity lost, in percent.
pub fn friction(world: &World, unit: UnitId) -> i32 {
    let is_beside = |rival| beside(world, unit).contains(&rival);
    if bonds::those(world, unit, BondKind::Rival).any(is_beside) { world.defs.society.friction } else { 0 }
}

pub fn worked(world: &mut World, unit: UnitId) {
    if let Some(&other) = beside(world, unit).first() {
        let society = &world.defs.clone().society;
        bonds::rub_along(world, unit, other, &society.shift);
        if bonds::between(world, unit, other) == Some(BondKind::Rival) {
            mind::think_of(world, unit, Some(society.thoughts.near_rival), other);
        }
    }
}

/// The free seat that is nearest to someone dear, or else farthest from a rival.
pub fn seat(world: &World, canteen: BuildingId, unit: UnitId) -> Option<Place> {
    let seated: SmallVec<[_; 8]> = others_in(world, canteen, unit).collect();
    let closest =
        seated.iter().filter_map(|&(number, other)| Some((bonds::between(world, unit, other)?, number))).min();
    let Some((kind, theirs)) = closest else { return world.free_place(canteen) };
    let is_free = |&number: &u8| world.ledger().places_in(canteen).all(|held| held.0 != number);
    let free = (0..world.def_of(canteen).places).filter(is_free);
    let gap = |&number: &u8| world.place_at(canteen, number).distance(world.place_at(canteen, theirs));
    let number = if kind == BondKind::Rival { free.max_by_key(gap) } else { free.min_by_key(gap) }?;
    Some(Place { building: canteen, number })
}

/// It has eaten, with whoever sat nearest or in front of whoever went without.
pub fn ate(world: &mut World, unit: UnitId, need: NeedId) {
    if !world.has(Feature::Bonds) {
        return;
    }
    let (defs, at) = (world.defs.clone(), world.body(unit).at);
    if let Some(other) = beside(world, unit).into_iter().min_by_key(|&other| world.body(other).at.distance(at)) {
        bonds::rub_along(world, unit, other, &defs.society.meal);
        let thought = bonds::between(world, unit, other).and_then(|kind| defs.society.bond(kind).beside);
        mind::think_of(world, unit, thought, other);
        mind::think_of(world, other, thought, unit);
    }
    if defs[need].kills_in.is_some()
        && defs.takes_goods(need)
        && defs.nourishment(need).iter().all(|&(item, _)| world.tally(item).usable() == 0)
    {
        let near = world.members_in(Faction::Crew, world.around(at, IN_VIEW)).map(|(_, other)| other);
        let hungriest =
            near.filter(|&other| other != unit).map(|other| (needs::level(world, other, need), other)).min();
        if let Some((_, other)) = hungriest.filter(|&(level, _)| level < defs[need].need) {
            mind::think_of(world, other, Some(defs.society.thoughts.missed_ration), unit);
            bonds::meet(world, other, unit, &defs.society.ration);
        }
    }
}

/// The key of the room that a unit's bed is in, if that is a private one.
fn private_room(world: &World, unit: UnitId) -> Option<Pos> {
    let room = rooms::closed_at(world, world.entrance(homes::of(world, unit)?.building))?;
    (room.interior.beds <= world.defs.rules.private_beds).then(|| room.tiles[0])
}

/// The quality of its private room.
pub fn bedroom(world: &World, unit: UnitId) -> Option<i32> {
    Some(quality::of(world, rooms::at(world, private_room(world, unit)?)?))
}

pub fn share_a_room(world: &World, a: UnitId, b: UnitId) -> bool {
    private_room(world, a).is_some_and(|room| Some(room) == private_room(world, b))
}

pub fn has_a_couples_room(world: &World, unit: UnitId) -> bool {
    bonds::those(world, unit, BondKind::Partner).any(|partner| share_a_room(world, unit, partner))
}

/// Of two partners, one takes the other bed in the better of their private rooms, and whoever had that one takes theirs.
pub fn move_together(world: &mut World) {
    for unit in world.crew().roster.clone() {
        if let Some(partner) = bonds::those(world, unit, BondKind::Partner).next()
            && !share_a_room(world, unit, partner)
            && let Some(bed) = bed_beside(world, unit, partner)
            && (bedroom(world, partner) >= bedroom(world, unit) || bed_beside(world, partner, unit).is_none())
        {
            homes::swap(world, unit, bed);
        }
    }
}

fn bed_beside(world: &World, unit: UnitId, partner: UnitId) -> Option<Place> {
    let room = rooms::at(world, private_room(world, partner)?).filter(|room| air::suits(world, room.middle()))?;
    let (own, kinds) = (homes::of(world, unit)?, world.defs.homes_for(world.unit(unit).kind));
    let is_near = world.entrance(own.building).distance(room.middle()) <= FARTHEST_MOVE;
    let in_the_room = room.tiles.iter().filter_map(|&at| world.building_at(at)).filter(|_| is_near);
    let beds = in_the_room.filter(|&id| world.building(id).built && kinds.contains(&world.building(id).kind));
    let mut places =
        beds.flat_map(|building| (0..world.def_of(building).places).map(move |number| Place { building, number }));
    let would_swap = |other| world.defs.homes_for(world.unit(other).kind).contains(&world.building(own.building).kind);
    places.find(|&bed| {
        homes::resident(world, bed)
            .is_none_or(|other| other != partner && would_swap(other) && !has_a_couples_room(world, other))
    })
}
