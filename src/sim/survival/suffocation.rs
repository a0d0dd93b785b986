//! The danger of running out of air: for a whole base, or for one who cannot get back to it.

use super::{
    bases::Base,
    breach::{self, CUTS_OFF_AIR, LETS_AIR_OUT, MAKES_THE_AIR},
    diagnosis::Diagnosis,
    generators::{self, Defect},
};
use crate::{
    defs::{BuildingKind, Ticks},
    sim::{
        core::{BuildingTag, Danger, Downed, Gravity, Peril, UnitId, Want, World},
        habitat::{
            air::{self, Breath},
            life_support, oxygen,
            rooms::{self, Room, Rooms},
        },
        orders::record,
        people::{
            mask::{self, BEYOND_AIR},
            needs::{self, Imperilled, Needs},
        },
    },
};

pub static SUFFOCATION: Danger = Danger {
    hinders: mask::hinders,
    forbids: breach::forbids,
    perils,
    killed,
    reasons: &[&BEYOND_AIR, &CUTS_OFF_AIR, &LETS_AIR_OUT, &MAKES_THE_AIR],
    ..Danger::NONE
};

/// A room with less air than this, in percent, and losing it, is worth a warning.
const THINNING: u32 = 70;

fn perils(world: &World, perils: &mut Vec<Peril>) {
    if !air::is_needed(world) || is_all_well(world) {
        return;
    }
    let mut without_air = Vec::new();
    for base in Base::all(world) {
        if base.has_air(world) {
            perils.extend(running_short(world, &base));
        } else if is_left_to_itself(world, &base) {
            perils.push(no_air(world, &base));
            without_air.extend(base.people);
        }
    }
    without_air.sort_unstable();
    let stranded = world
        .units_with::<Imperilled>()
        .into_iter()
        .filter(|&unit| without_air.binary_search(&unit).is_err() && is_stranded(world, unit));
    perils.extend(stranded.min_by_key(|&unit| time_left(world, unit)).map(|unit| far_from_air(world, unit)));
}

/// The quick test, which holds nearly always.
fn is_all_well(world: &World) -> bool {
    let built = |kind: BuildingKind| world.defs[kind].air as usize * world.buildings().count(BuildingTag::Built(kind));
    let could_serve: usize = world.defs.kinds_that(|def| def.air > 0).map(built).sum();
    let rooms = world.part::<Rooms>().all.values();
    let served: usize = rooms.filter(|room| room.is_breathable).map(|room| room.serves as usize).sum();
    served == could_serve
        && !air::is_gone(world)
        && thinning(world).is_none()
        && !world.buildings().has(BuildingTag::Failing)
        && world.count_with::<Imperilled>() == 0
        && life_support::lack_for_air(world, None).is_none()
}

/// A base that has no air must make its own, unless it has nothing to make it with and there is some elsewhere.
fn is_left_to_itself(world: &World, base: &Base) -> bool {
    air::is_gone(world) || !base.generators.is_empty() || !base.sites(world, |def| def.air > 0).is_empty()
}

fn killed(world: &World, unit: UnitId) -> Option<Peril> {
    needs::fatal(world, unit).filter(|&need| need == world.defs.rules.breath)?;
    let base = Base::around(world, world.body(unit).at);
    Some(if !base.has_air(world) && is_left_to_itself(world, &base) {
        no_air(world, &base)
    } else {
        far_from_air(world, unit)
    })
}

fn time_left(world: &World, unit: UnitId) -> Ticks {
    needs::time_left(world, unit, world.defs.rules.breath)
}

fn no_air(world: &World, base: &Base) -> Peril {
    let standing = base.people.iter().filter(|&&unit| !world.is::<Downed>(unit));
    let left = standing.map(|&unit| time_left(world, unit)).min().unwrap_or(mask::lasts(world));
    let (gravity, headline) = match generators::soonest_refill(world, base) {
        Some(takes) if takes < left => (Gravity::Pressing, "Air is coming back"),
        _ if air::is_gone(world) => (Gravity::Dire, "No air anywhere"),
        _ => (Gravity::Dire, "No air in reach"),
    };
    generators::diagnose(world, base).peril(world, gravity, left, headline)
}

fn thinning(world: &World) -> Option<&Room> {
    let stuffiest = rooms::at(world, world.part::<Rooms>().stuffiest?)?;
    (stuffiest.people > stuffiest.serves && stuffiest.is_losing_air && stuffiest.air.percent() < THINNING)
        .then_some(stuffiest)
}

/// There is air, but it is being used up or will be.
fn running_short(world: &World, base: &Base) -> Option<Peril> {
    let thinning = thinning(world).filter(|room| base.holds(world, room.tiles[room.tiles.len() / 2]));
    let has = |defect| base.generators.iter().any(|&id| generators::defects(world, id).contains(&defect));
    let lacking = base.people.len().saturating_sub(generators::served(world, base));
    let headline = match thinning {
        Some(_) => Some("A room's air is thinning"),
        None if lacking == 0 => None,
        None if has(Defect::NoPower) => Some("No power for the air"),
        None if has(Defect::Worn) => Some("Oxygen needs mending"),
        None if has(Defect::NoRoom) => Some("Too little air is made"),
        None => None,
    };
    if let Some(headline) = headline.filter(|_| lacking > 0) {
        return Some(generators::diagnose(world, base).peril(
            world,
            Gravity::Pressing,
            reserve(world, lacking),
            headline,
        ));
    }
    if let Some((shortfall, &generator)) = life_support::lack_for_air(world, None).zip(base.generators.first()) {
        let diagnosis = generators::short_of_power(world, generator, shortfall);
        return Some(diagnosis.peril(
            world,
            Gravity::Pressing,
            reserve(world, base.people.len()),
            "Air is short of power",
        ));
    }
    if let Some((room, headline)) = thinning.zip(headline) {
        let cause = format!("Air is made for {} here, and breathed by {}.", room.serves, room.people);
        let diagnosis = generators::diagnosis(
            world,
            "supply",
            room.tiles[room.tiles.len() / 2],
            cause,
            "a generator in this room, or a vent to one",
        );
        return Some(diagnosis.peril(world, Gravity::Forecast, reserve(world, 1), headline));
    }
    let failing = base.generators.iter().filter(|&&id| world.buildings().lists_under(id, BuildingTag::Failing));
    let (life, generator) = failing.map(|&id| (oxygen::life_left(world, id).unwrap_or(Ticks::DAY), id)).min()?;
    let diagnosis =
        Diagnosis { wants: vec![Want::Repair(generator)], ..generators::describe(world, generator, Defect::Worn) };
    Some(diagnosis.peril(world, Gravity::Forecast, Ticks(life.0 + mask::lasts(world).0), "Oxygen needs mending"))
}

/// How long the air in the rooms and a full mask would last so many.
fn reserve(world: &World, people: usize) -> Ticks {
    let rules = &world.defs.rules;
    let spare = |room: &Room| room.tiles.len() as u64 * u64::from(room.air.percent().saturating_sub(rules.thin_air));
    let in_rooms = world.part::<Rooms>().all.values().map(spare).sum::<u64>() * u64::from(rules.tile_air.0) / 100;
    Ticks::up_to_the_longest(in_rooms / people as u64 + u64::from(mask::lasts(world).0))
}

/// Whether it cannot simply walk to air.
fn is_stranded(world: &World, unit: UnitId) -> bool {
    let (at, way) = (world.body(unit).at, world.get::<Needs>(unit).map_or(0, |needs| needs.way_to_air));
    let is_too_far = way > needs::level(world, unit, world.defs.rules.breath);
    world.is::<Breath>(unit)
        && !world.is::<Downed>(unit)
        && !world.map.has_air(at)
        && (is_too_far || air::nearest(world, at).is_none())
}

fn far_from_air(world: &World, unit: UnitId) -> Peril {
    let (name, at) = (world.unit(unit).name.to_string(), world.body(unit).at);
    let can_dig = world.get::<Needs>(unit).is_some_and(|needs| needs.way_to_air > 0);
    let (cause, cure) = if air::nearest(world, at).is_some() {
        let why = if record::was_sent_anyway(world, &name) { "was sent in spite of a warning, and " } else { "" };
        (format!("{name} {why}is farther from air than the mask will last."), "a room with air nearer to there")
    } else if can_dig {
        (format!("{name} is shut off from the air, and must break a way through."), "a door in between")
    } else {
        (format!("{name} is cut off from the air by what cannot be dug through."), "a way across, or air on that side")
    };
    generators::diagnosis(world, "way", at, cause, cure).peril(
        world,
        Gravity::Dire,
        time_left(world, unit),
        format!("{name} has no air"),
    )
}
