//! The danger of running out of air: for the whole crew, or for one who cannot get back to it.

use smallvec::SmallVec;

use super::breach::{self, CUTS_OFF_AIR, LETS_AIR_OUT, MAKES_THE_AIR};
use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::{
        core::{
            BuildingId, BuildingTag, Damage, Danger, Downed, Gravity, Peril, Standing, Target, UnitId, Want, World,
        },
        habitat::{
            air::{self, Breath},
            enclosure::{self, Enclosure},
            oxygen, power,
            rooms::{self, Room, Rooms},
        },
        map::Pos,
        orders::record,
        people::{
            mask::{self, BEYOND_AIR},
            needs::{self, Imperilled, Needs},
        },
        work::words,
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

/// A generator with less life left than this is not counted on.
const NEARLY_WORN_OUT: Ticks = Ticks(12 * Ticks::HOUR.0);

/// A room with less air than this, in percent, and losing it, is worth a warning.
const THINNING: u32 = 70;

/// What keeps a generator from making air, the quickest to put right first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Defect {
    Worn,
    NoPower,
    NoRoom,
}

/// Why there is too little air, and what would help.
struct Diagnosis {
    at: Pos,
    cause: String,
    cure: String,
    wants: Vec<Want>,
}

fn perils(world: &World, perils: &mut Vec<Peril>) {
    if !air::is_needed(world) || world.count_with::<Breath>() == 0 {
        return;
    }
    if air::is_gone(world) {
        return perils.push(none_anywhere(world));
    }
    perils.extend(stranded(world));
    perils.extend(running_short(world));
}

fn killed(world: &World, unit: UnitId) -> Option<Peril> {
    needs::fatal(world, unit).filter(|&need| need == world.defs.rules.breath)?;
    Some(if air::is_gone(world) {
        peril(world, Gravity::Dire, Ticks(0), "", diagnose(world))
    } else {
        far_from_air(world, unit)
    })
}

fn peril(world: &World, gravity: Gravity, left: Ticks, headline: &str, diagnosis: Diagnosis) -> Peril {
    let Diagnosis { at, cause, cure, wants } = diagnosis;
    let key = world.defs.key(world.defs.rules.breath).into();
    Peril { key, gravity, due: world.now() + left, at, headline: headline.into(), cause, cure, wants }
}

fn time_left(world: &World, unit: UnitId) -> Ticks {
    needs::time_left(world, unit, world.defs.rules.breath)
}

fn none_anywhere(world: &World) -> Peril {
    let breathers = world.units_with::<Breath>().into_iter().filter(|&unit| !world.is::<Downed>(unit));
    let left = breathers.map(|unit| time_left(world, unit)).min().unwrap_or(mask::lasts(world));
    match soonest_refill(world) {
        Some((takes, _)) if takes < left => {
            peril(world, Gravity::Pressing, left, "Air is coming back", diagnose(world))
        }
        _ => peril(world, Gravity::Dire, left, "No air anywhere", diagnose(world)),
    }
}

/// The room in reach that will be the first to have air again, and when.
fn soonest_refill(world: &World) -> Option<(Ticks, Pos)> {
    let filling = world.part::<Rooms>().all.iter().filter(|(_, room)| room.serves > 0);
    let in_reach = filling.filter(|(_, room)| room.tiles.iter().any(|&at| world.crew_reaches(at)));
    in_reach
        .map(|(&at, room)| (oxygen::time_to_fill(world, room.tiles.len() as u32, room.air.percent(), room.serves), at))
        .min()
}

/// There is air, but it is being used up or will be.
fn running_short(world: &World) -> Option<Peril> {
    let stuffiest = world.part::<Rooms>().stuffiest.and_then(|key| rooms::at(world, key));
    let thinning = stuffiest.filter(|room| room.people > room.serves && room.air.percent() < THINNING);
    let is_dark = world
        .defs
        .all::<BuildingDef>()
        .any(|(kind, def)| def.air > 0 && world.buildings().has(BuildingTag::Unpowered(kind)));
    let failing = world.buildings().unordered(BuildingTag::Failing).filter(|&(at, _)| world.crew_reaches(at));
    let failing = failing.map(|(_, id)| (oxygen::life_left(world, id).unwrap_or(Ticks::DAY), id)).min();
    if thinning.is_none() && !is_dark && failing.is_none() {
        return None;
    }
    let lacking = world.count_with::<Breath>().saturating_sub(served(world));
    if lacking > 0 {
        let headline = match (thinning, failing) {
            (None, _) if is_dark => "No power for the air",
            (None, Some((life, _))) if life < NEARLY_WORN_OUT => "Oxygen needs mending",
            (None, _) => "Too little air is made",
            (Some(_), _) => "A room's air is thinning",
        };
        return Some(peril(world, Gravity::Pressing, reserve(world, lacking), headline, diagnose(world)));
    }
    if let Some(room) = thinning {
        let cause = format!("{} breathe here, and air is made for {}.", room.people, room.serves);
        let diagnosis = Diagnosis {
            at: room.tiles[room.tiles.len() / 2],
            cause,
            cure: "an oxygen generator in this room".into(),
            wants: Vec::new(),
        };
        return Some(peril(world, Gravity::Forecast, reserve(world, 1), "A room's air is thinning", diagnosis));
    }
    let (life, generator) = failing?;
    let diagnosis = Diagnosis { wants: vec![Want::Repair(generator)], ..describe(world, generator, Defect::Worn) };
    Some(peril(world, Gravity::Forecast, Ticks(life.0 + mask::lasts(world).0), "Oxygen needs mending", diagnosis))
}

/// How long the air in the rooms and a full mask would last so many.
fn reserve(world: &World, people: usize) -> Ticks {
    let rules = &world.defs.rules;
    let spare = |room: &Room| room.tiles.len() as u64 * u64::from(room.air.percent().saturating_sub(rules.thin_air));
    let in_rooms = world.part::<Rooms>().all.values().map(spare).sum::<u64>() * u64::from(rules.tile_air.0) / 100;
    Ticks::up_to_the_longest(in_rooms / people as u64 + u64::from(mask::lasts(world).0))
}

/// How many people can count on having air made for them.
fn served(world: &World) -> usize {
    let sound = oxygen::generators(world).into_iter().filter(|&id| defects(world, id).is_empty());
    sound.map(|id| world.def_of(id).air as usize).sum()
}

fn defects(world: &World, generator: BuildingId) -> SmallVec<[Defect; 3]> {
    let mut defects = SmallVec::new();
    if oxygen::life_left(world, generator).is_some_and(|life| life < NEARLY_WORN_OUT) {
        defects.push(Defect::Worn);
    }
    if !oxygen::is_in_a_room(world, generator) {
        defects.push(Defect::NoRoom);
    }
    if world.building(generator).unpowered {
        defects.push(Defect::NoPower);
    }
    defects
}

fn kinds(world: &World, is_it: fn(&BuildingDef) -> bool) -> impl Iterator<Item = BuildingKind> {
    world.defs.ids().filter(move |&kind| is_it(&world.defs[kind]))
}

/// It tells of the generator that is nearest to working, and wants all that any lacks.
fn diagnose(world: &World) -> Diagnosis {
    let mut faulty: Vec<_> = oxygen::generators(world).into_iter().map(|id| (defects(world, id), id)).collect();
    faulty.retain(|(defects, _)| !defects.is_empty());
    faulty.sort_by_key(|(defects, id)| {
        (defects.iter().copied().max(), world.entrance(*id).distance(world.colony.home), *id)
    });
    let mut diagnosis = match faulty.first() {
        Some((defects, generator)) => {
            let each: Vec<_> = defects.iter().map(|&defect| describe(world, *generator, defect)).collect();
            let cause = each.iter().map(|it| &*it.cause).collect::<Vec<_>>().join(" ");
            let cure = each.iter().map(|it| &*it.cure).collect::<Vec<_>>().join(", and ");
            Diagnosis { at: world.entrance(*generator), cause, cure, wants: Vec::new() }
        }
        None => too_few_generators(world),
    };
    for (defects, generator) in &faulty {
        if defects.contains(&Defect::Worn) {
            diagnosis.wants.push(Want::Repair(*generator));
        }
        if defects.contains(&Defect::NoRoom) {
            diagnosis.wants.push(Want::Enclosure(world.entrance(*generator)));
        }
    }
    if faulty.iter().any(|(defects, _)| defects.contains(&Defect::NoPower)) {
        diagnosis.wants.extend(wants_for_power(world));
    }
    for kind in kinds(world, |def| def.air > 0) {
        for site in world.buildings().sorted(BuildingTag::Planned(kind)) {
            diagnosis.wants.extend([Want::Site(site), Want::Enclosure(world.entrance(site))]);
        }
    }
    diagnosis
}

fn wants_for_power(world: &World) -> Vec<Want> {
    let mut wants = Vec::new();
    for kind in kinds(world, |def| def.generates + def.battery > 0) {
        let wrecked = world.buildings().sorted(BuildingTag::Built(kind)).into_iter();
        wants.extend(wrecked.filter(|&id| world.building(id).damage >= Damage::WORN_OUT).map(Want::Repair));
        wants.extend(world.buildings().sorted(BuildingTag::Planned(kind)).into_iter().map(Want::Site));
    }
    wants.push(Want::Power);
    wants
}

fn describe(world: &World, generator: BuildingId, defect: Defect) -> Diagnosis {
    let (name, at) = (world.def_of(generator).name.to_lowercase(), world.entrance(generator));
    let (cause, cure) = match defect {
        Defect::Worn => {
            let stone = world.defs.rules.repair_item;
            let state = match oxygen::life_left(world, generator) {
                Some(Ticks(0)) => "is worn out".into(),
                Some(life) => format!("wears out in {}", life.roughly()),
                None => "is damaged".into(),
            };
            let lack = if world.tally(stone).total == world.tally(stone).cut_off {
                format!(", and there is no {} to mend it", world.defs[stone].name)
            } else {
                String::new()
            };
            (format!("The {name} {state}{lack}."), format!("a repair with {}", world.defs[stone].name))
        }
        Defect::NoRoom => match enclosure::around(world, at) {
            Enclosure::Gap(tiles) => (format!("The room is open at {}.", tiles[0]), format!("a door at {}", tiles[0])),
            Enclosure::Planned(sites) => {
                (held_up(world, "The room is not closed yet.", &sites), "its walls and door finished".into())
            }
            Enclosure::Open | Enclosure::Closed => {
                (format!("The {name} is not in a closed room."), "walls and a door around it".into())
            }
        },
        Defect::NoPower => {
            (format!("The {name} has no power: {}.", power::explain_shortage(world)), "more power".into())
        }
    };
    Diagnosis { at, cause, cure, wants: Vec::new() }
}

/// The news, and why the first of these sites that is stuck is so.
fn held_up(world: &World, news: &str, sites: &[BuildingId]) -> String {
    let jobs = sites.iter().flat_map(|&site| world.board().about(Target::Building(site)));
    let stuck =
        jobs.map(|job| words::explain(world, &world.task(job.task))).find(|(standing, _)| *standing == Standing::Stuck);
    stuck.and_then(|(_, why)| why).map_or(news.into(), |why| format!("{news} {why}"))
}

fn too_few_generators(world: &World) -> Diagnosis {
    let (kind, crew, served) = (kinds(world, |def| def.air > 0).next(), world.count_with::<Breath>(), served(world));
    let name = kind.map_or("generator".into(), |kind| world.defs[kind].name.to_lowercase());
    let at = oxygen::generators(world).first().map_or(world.colony.home, |&id| world.entrance(id));
    let sites = kind.map(|kind| world.buildings().sorted(BuildingTag::Planned(kind))).unwrap_or_default();
    let mut wants = Vec::from_iter(kind.filter(|_| sites.is_empty() && served < crew).map(Want::Building));
    let (cause, cure) = match soonest_refill(world).filter(|_| air::is_gone(world)) {
        Some((takes, _)) if takes < mask::lasts(world) => {
            (format!("The room can be breathed in again in {}.", takes.roughly()), "time".into())
        }
        Some((takes, _)) => {
            wants = vec![Want::SmallerRoom(at)];
            (format!("The room is so large that it takes {} to fill.", takes.roughly()), "a smaller room".into())
        }
        None if !sites.is_empty() => {
            (held_up(world, &format!("The new {name} is not built yet."), &sites), "that one finished".into())
        }
        None if served == 0 => (format!("There is no {name} in reach."), "one in a closed room, with power".into()),
        None => (format!("Air is made for {served}, and the crew is {crew}."), format!("another {name}")),
    };
    Diagnosis { at, cause, cure, wants }
}

/// The worst off of those who cannot simply walk to air.
fn stranded(world: &World) -> Option<Peril> {
    let is_stranded = |&unit: &UnitId| {
        let (at, way) = (world.body(unit).at, world.get::<Needs>(unit).map_or(0, |needs| needs.way_to_air));
        let is_too_far = way > needs::level(world, unit, world.defs.rules.breath);
        world.is::<Breath>(unit)
            && !world.is::<Downed>(unit)
            && !world.map.has_air(at)
            && (is_too_far || air::nearest(world, at).is_none())
    };
    let stranded = world.units_with::<Imperilled>().into_iter().filter(is_stranded);
    Some(far_from_air(world, stranded.min_by_key(|&unit| time_left(world, unit))?))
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
    let diagnosis = Diagnosis { at, cause, cure: cure.into(), wants: Vec::new() };
    peril(world, Gravity::Dire, time_left(world, unit), &format!("{name} has no air"), diagnosis)
}
