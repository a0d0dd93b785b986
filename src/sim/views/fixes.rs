//! The remedy for whatever is on a tile: a peril, a colonist, a job or a building.

use super::{Remedy, guide, means::Search};
use crate::{
    defs::Pressure,
    sim::{
        Command,
        combat::{raiders::Raider, rescue},
        core::{BuildingId, Damage, Downed, Feature, Peril, Stack, Target, TaskId, UnitId, Want, Worker, World},
        economy::{research, targets, walls},
        habitat::{
            air,
            enclosure::{self, Enclosure},
            rooms, venting,
        },
        map::Pos,
        orders::giving::{self, Request},
        people::{
            departed, mind,
            needs::Needs,
            places,
            seek::{self, Lack},
        },
        society::breaks,
        survival::generators,
    },
};

pub fn remedy_at(world: &World, at: Pos) -> Option<Remedy> {
    let for_a_peril = remedy_for_perils_at(world, at);
    if for_a_peril.is_some() || !world.map.is_seen(at) {
        return for_a_peril;
    }
    let (search, building) = (Search::new(world), world.building_at(at));
    let for_a_unit = world.units_in(at.into()).find_map(|(_, id)| remedy_for_unit(world, id));
    let for_a_thing =
        for_a_unit.or_else(|| search.jobs_about(Target::Tile(at))).or_else(|| for_building(world, building?));
    let grave = || {
        guide::lacking_grave(world).filter(|_| departed::unburied(world).any(|lying| lying.0 == at)).map(Remedy::Build)
    };
    for_a_thing.or_else(grave).or_else(|| for_room(world, at))
}

fn for_room(world: &World, at: Pos) -> Option<Remedy> {
    let room = rooms::closed_at(world, at)?;
    if venting::check(world, at).is_ok() && !venting::is_ordered(world, room) {
        return Remedy::commands(world, "vent the room", vec![Command::Vent(at)]);
    }
    let is_cold =
        world.has(Feature::Heat) && room.interior.beds > 0 && room.warmth.rounded() < world.defs.rules.comfortable[0];
    research::first_buildable(world, |def| is_cold && def.warms > 0 && def.thermostat.is_some()).map(Remedy::BuildHere)
}

pub fn remedy_for_perils_at(world: &World, at: Pos) -> Option<Remedy> {
    world.perils().iter().filter(|peril| peril.at == at).find_map(|peril| for_peril(world, peril))
}

pub fn remedy_for_job(world: &World, id: TaskId) -> Option<Remedy> {
    Search::new(world).job(id)
}

pub(super) fn for_peril(world: &World, peril: &Peril) -> Option<Remedy> {
    let search = Search::new(world);
    peril.wants.iter().take(MOST_WANTS).find_map(|&want| match want {
        Want::Job(..) => None,
        Want::Goods(goods) => search.more(goods.item).or_else(|| search.another_maker(goods.item)),
        Want::Repair(id) => search.repair(id),
        Want::Site(id) => search.jobs_about(Target::Building(id)),
        Want::Enclosure(at) => enclose(world, at),
        Want::Building(kind) => search.building(kind),
        Want::SmallerRoom(at) => wall_in(world, at),
        Want::Stock(Stack { item, count }) if targets::count(world, item) < count => Remedy::commands(
            world,
            format!("keep {}", world.defs.count_of(item, count)),
            vec![Command::Target(item, count)],
        ),
        Want::Stock(goods) => search.another_maker(goods.item),
        Want::Vent(at) => Remedy::commands(world, "vent the room", vec![Command::Vent(at)]),
        Want::Power => demolish_a_spare(world).or_else(|| search.power(None)),
    })
}

/// The first few are the ones that a player has time for.
const MOST_WANTS: usize = 8;

fn demolish_a_spare(world: &World) -> Option<Remedy> {
    let at = world.entrance(generators::spare(world)?);
    Remedy::commands(world, "demolish a spare generator", vec![Command::Demolish(at.into())])
}

fn enclose(world: &World, at: Pos) -> Option<Remedy> {
    let parts = &world.defs.world;
    match enclosure::around(world, at) {
        Enclosure::Closed => None,
        Enclosure::Planned(sites) => {
            sites.iter().find_map(|&site| Search::new(world).jobs_about(Target::Building(site)))
        }
        Enclosure::Gap(tiles) => {
            let part = |(index, &at): (usize, &Pos)| {
                Command::Build(if index == 0 { parts.door } else { parts.wall }, at.into())
            };
            Remedy::commands(world, "close the room", tiles.iter().enumerate().map(part).collect())
        }
        Enclosure::Open => wall_in(world, at),
    }
}

/// A small room around the building at a tile, unless one is planned.
fn wall_in(world: &World, at: Pos) -> Option<Remedy> {
    if enclosure::planned_around(world, at).is_some_and(|sites| !sites.is_empty()) {
        return None;
    }
    let area = world.building(world.building_at(at)?).area;
    let closes = |room: &Command| {
        let is_wall = |at: &Pos| walls::is_or_will_be_sealed(world, *at);
        room.check(world).is_ok_and(|preview| preview.refused.iter().all(is_wall) && preview.caution.is_none())
    };
    let room = (2..6).map(|margin| Command::Room(area.grown(margin))).find(closes)?;
    Remedy::commands(world, "wall it in", vec![room])
}

fn for_building(world: &World, id: BuildingId) -> Option<Remedy> {
    let (search, building, door) = (Search::new(world), world.building(id), world.entrance(id));
    if let Some(remedy) = search.jobs_about(Target::Building(id)) {
        return Some(remedy);
    }
    let is_airless = air::is_for_indoors(world, building.kind)
        && !air::suits(world, door)
        && rooms::at(world, door).is_none_or(|room| room.serves == 0);
    if is_airless && let Some(tiles) = world.map.room(door) {
        let has_one = tiles.iter().filter_map(|&at| world.building_at(at)).any(|id| world.def_of(id).air > 0);
        return match search.building(research::first_buildable(world, |def| def.air > 0).filter(|_| !has_one)?)? {
            Remedy::Build(kind) if world.defs[kind].air > 0 => Some(Remedy::BuildHere(kind)),
            step_before => Some(step_before),
        };
    }
    if building.damage >= Damage::FAILING {
        search.repair(id)
    } else if building.unpowered {
        search.power(Some(building.kind))
    } else {
        None
    }
}

pub fn remedy_for_unit(world: &World, id: UnitId) -> Option<Remedy> {
    let order = |kind: &str| Remedy::commands(world, kind, vec![Command::order(kind, world.body(id).at, None)]);
    if world.is::<Raider>(id) {
        // Alone, anyone else would only be shot down.
        let attacker = giving::check(world, &Request::new("attack", world.body(id).at, None)).ok()?.worker;
        return order("attack").filter(|_| mind::fights(world, attacker));
    }
    if world.is::<Downed>(id) {
        let is_tended = world.board().towards(rescue::of(id)).any(|job| job.running);
        return if is_tended { None } else { order("rescue") };
    }
    if breaks::warning(world, id).is_some() {
        let words = format!("give {} {} off", world.unit(id).name, world.defs.society.time_off.roughly());
        return Remedy::commands(world, words, vec![Command::TimeOff(id, true)]);
    }
    let (needs, search) = (world.get::<Needs>(id)?, Search::new(world));
    needs.put_off.keys().find_map(|&need| {
        let pressure = needs.pressure(world, need).unwrap_or(Pressure::Want);
        match seek::find(world, need, pressure, Worker::of(world, id)).err()? {
            Lack::NothingToConsume | Lack::LeftForOthers => {
                world.defs.nourishment(need).iter().find_map(|&(item, _)| search.more(item))
            }
            Lack::NoBuilding | Lack::NoPlace => search.one_of(places::serving(world, need)),
            Lack::NoPower => search.power(None),
            Lack::NoAir => world
                .perils()
                .iter()
                .filter(|peril| peril.key.starts_with(world.defs.key(need)))
                .find_map(|peril| for_peril(world, peril)),
            Lack::TooFar(_) | Lack::Halted(_) => None,
        }
    })
}
