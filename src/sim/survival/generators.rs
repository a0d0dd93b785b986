//! Why a base has too little air, and what would help.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{bases::Base, diagnosis::Diagnosis};
use crate::{
    defs::{BuildingKind, EventId, Ticks},
    sim::{
        core::{Bay, BuildingId, BuildingTag, Damage, Stack, Standing, Target, Want, World},
        economy::{fetch, rivals, stoppage},
        habitat::{
            air::Breath,
            enclosure::{self, Enclosure},
            life_support::{self, Shortfall},
            oxygen, rooms, sun,
        },
        map::Pos,
        people::mask,
        work::words,
    },
};

/// A generator with less life left than this is not counted on.
const NEARLY_WORN_OUT: Ticks = Ticks(12 * Ticks::HOUR.0);

/// What keeps a generator from making air, the quickest to put right first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    Worn,
    Halted(EventId),
    NoPower,
    NoRoom,
}

pub fn defects(world: &World, generator: BuildingId) -> SmallVec<[Defect; 4]> {
    let mut defects = SmallVec::new();
    if oxygen::life_left(world, generator).is_some_and(|life| life < NEARLY_WORN_OUT) {
        defects.push(Defect::Worn);
    }
    defects.extend(world.colony.halting(&world.defs, world.building(generator).kind).map(Defect::Halted));
    if world.building(generator).unpowered {
        defects.push(Defect::NoPower);
    }
    if !oxygen::is_in_a_room(world, generator) {
        defects.push(Defect::NoRoom);
    }
    defects
}

/// How many people can count on having air made for them.
pub fn served(world: &World, base: &Base) -> usize {
    let sound = base.generators.iter().filter(|&&id| defects(world, id).is_empty());
    sound.map(|&id| world.def_of(id).air as usize).sum()
}

/// When the first of its rooms that are filling will have air again.
pub fn soonest_refill(world: &World, base: &Base) -> Option<Ticks> {
    let time_to_fill = |&id: &BuildingId| {
        let at = world.entrance(id);
        let (percent, serves) = rooms::at(world, at).map_or((0, 0), |room| (room.air.percent(), room.serves));
        Some(oxygen::time_to_fill(world, world.map.room_size(at)?, percent, serves.max(world.def_of(id).air)))
    };
    base.generators.iter().filter(|&&id| world.building(id).is_working()).filter_map(time_to_fill).min()
}

/// Each cause has its own key, so that a death is traced to the warning of that cause.
pub fn diagnosis(world: &World, kind: &str, at: Pos, cause: String, cure: impl Into<String>) -> Diagnosis {
    Diagnosis {
        key: format!("{}/{kind}", world.defs.key(world.defs.rules.breath)),
        at,
        cause,
        cure: cure.into(),
        wants: Vec::new(),
    }
}

/// It tells of the generator that is nearest to working, and wants all that any lacks.
pub fn diagnose(world: &World, base: &Base) -> Diagnosis {
    let mut faulty: Vec<_> = base.generators.iter().map(|&id| (defects(world, id), id)).collect();
    faulty.retain(|(defects, _)| !defects.is_empty());
    faulty.sort_by_key(|(defects, id)| (defects.last().copied(), world.entrance(*id).distance(world.colony.home), *id));
    let described =
        faulty.first().into_iter().flat_map(|(defects, id)| defects.iter().map(|&defect| describe(world, *id, defect)));
    let both = |a: Diagnosis, b: Diagnosis| Diagnosis {
        cause: format!("{} {}", a.cause, b.cause),
        cure: format!("{}, and {}", a.cure, b.cure),
        ..b
    };
    let mut diagnosis = described.reduce(both).unwrap_or_else(|| too_few(world, base));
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
    for site in base.sites(world, |def| def.air > 0) {
        diagnosis.wants.extend([Want::Site(site), Want::Enclosure(world.entrance(site))]);
    }
    diagnosis
}

fn wants_for_power(world: &World) -> Vec<Want> {
    let mut wants = Vec::new();
    for kind in world.defs.kinds_that(|def| def.generates + def.battery > 0) {
        let built = world.buildings().sorted(BuildingTag::Built(kind)).into_iter();
        wants.extend(built.filter(|&id| world.building(id).damage >= Damage::WORN_OUT).map(Want::Repair));
        wants.extend(world.buildings().sorted(BuildingTag::Planned(kind)).into_iter().map(Want::Site));
    }
    for id in without_fuel(world) {
        for (item, _) in world.def_of(id).fuel.iter() {
            wants.push(Want::Job(fetch::to(id, Bay::Input, item), world.now() + mask::lasts(world)));
            if world.tally(item).usable() < world.keeps(id, item).into() {
                wants.push(Want::Goods(Stack { item, count: world.keeps(id, item) }));
            }
        }
    }
    wants.push(Want::Power);
    wants
}

fn without_fuel(world: &World) -> impl Iterator<Item = BuildingId> {
    world.built_that(|def| !def.fuel.is_empty()).into_iter().filter(|&id| world.building(id).unfuelled)
}

/// For generators that have power now, and will not keep it.
pub fn short_of_power(world: &World, generator: BuildingId, shortfall: Shortfall) -> Diagnosis {
    let cause = match shortfall {
        Shortfall::Generation => "too little power is made",
        Shortfall::Storage => "the batteries cannot hold a night's power",
    };
    let cause = format!("The air will stop, since {cause}.{}", why_no_more_power(world));
    Diagnosis {
        wants: wants_for_power(world),
        ..diagnosis(world, "power", world.entrance(generator), cause, "more power")
    }
}

pub fn describe(world: &World, generator: BuildingId, defect: Defect) -> Diagnosis {
    let (name, at) = (world.def_of(generator).name.to_lowercase(), world.entrance(generator));
    match defect {
        Defect::Worn => {
            let stone = world.defs.rules.repair_item;
            let state = match oxygen::life_left(world, generator) {
                Some(Ticks(0)) => "is worn out".into(),
                Some(life) => format!("wears out in {}", life.roughly()),
                None => "is damaged".into(),
            };
            let is_seen_to = world.ledger().tenders(generator).next().is_some() || rivals::can_be_had(world, at, stone);
            let lack = if is_seen_to {
                String::new()
            } else {
                format!(", and there is no {} to mend it", world.defs[stone].name)
            };
            diagnosis(
                world,
                "wear",
                at,
                format!("The {name} {state}{lack}."),
                format!("a repair with {}", world.defs[stone].name),
            )
        }
        Defect::Halted(event) => {
            let cause = format!("The {name} is off. {}", stoppage::explain_halt(world, event));
            diagnosis(world, "halt", at, cause, "more room with air, to last until it starts again")
        }
        Defect::NoPower => {
            let cause = format!(
                "The {name} has no power: {}.{}",
                life_support::explain_shortage(world),
                why_no_more_power(world)
            );
            diagnosis(world, "power", at, cause, "more power")
        }
        Defect::NoRoom => {
            let (cause, cure) = match enclosure::around(world, at) {
                Enclosure::Gap(tiles) => {
                    (format!("The room is open at {}.", tiles[0]), format!("a door at {}", tiles[0]))
                }
                Enclosure::Planned(sites) => (
                    format!("The room is not closed yet.{}", hold_up(world, &sites)),
                    "its walls and door finished".into(),
                ),
                Enclosure::Open | Enclosure::Closed => {
                    (format!("The {name} is not in a closed room."), "walls and a door around it".into())
                }
            };
            diagnosis(world, "room", at, cause, cure)
        }
    }
}

/// One that shares its room with others, which make enough for the whole crew.
pub fn spare(world: &World) -> Option<BuildingId> {
    let generators = oxygen::generators(world);
    let mut made = FxHashMap::default();
    for &id in
        generators.iter().filter(|&&id| world.building(id).damage < Damage::WORN_OUT && !world.building(id).to_demolish)
    {
        let Some(room) = world.map.room_part(world.entrance(id)).filter(|_| oxygen::is_in_a_room(world, id)) else {
            continue;
        };
        let made: &mut usize = made.entry(room).or_default();
        if *made >= world.count_with::<Breath>() {
            return Some(id);
        }
        *made += world.def_of(id).air as usize;
    }
    None
}

/// A sentence with a space before it, if power is wasted or what would make more lacks its materials.
fn why_no_more_power(world: &World) -> String {
    if spare(world).is_some() {
        return " A room has more generators than the crew needs, and each draws power.".into();
    }
    if let Some(id) = without_fuel(world).next() {
        return format!(" The {} has no fuel.", world.def_of(id).name.to_lowercase());
    }
    let Some(kind) = life_support::best_source(world, sun::of_the_season(world)) else { return String::new() };
    match world.buildings().sorted(BuildingTag::Planned(kind))[..] {
        [] => cannot_afford(world, kind),
        ref sites => hold_up(world, sites),
    }
}

fn cannot_afford(world: &World, kind: BuildingKind) -> String {
    let lacking = world.defs[kind].cost.iter().find(|&(item, count)| world.tally(item).usable() < count.into());
    let Some((item, count)) = lacking else { return String::new() };
    let (name, cost) = (world.defs[kind].name.to_lowercase(), world.defs.count_of(item, count));
    format!(" A new {name} needs {cost}, {} available.", world.tally(item).usable())
}

/// Why the first of these sites that is stuck is so, with a space before it.
fn hold_up(world: &World, sites: &[BuildingId]) -> String {
    let jobs = sites.iter().flat_map(|&site| world.board().about(Target::Building(site)));
    let stuck =
        jobs.map(|job| words::explain(world, &world.task(job.task))).find(|(standing, _)| *standing == Standing::Stuck);
    stuck.and_then(|(_, why)| why).map(|why| format!(" {why}")).unwrap_or_default()
}

fn too_few(world: &World, base: &Base) -> Diagnosis {
    let kind = world.defs.kinds_that(|def| def.air > 0).next();
    let name = kind.map_or("generator".into(), |kind| world.defs[kind].name.to_lowercase());
    let at = base.generators.first().map_or(base.at, |&id| world.entrance(id));
    let (sites, served, crew) = (base.sites(world, |def| def.air > 0), served(world, base), base.people.len());
    let lack = kind.map(|kind| cannot_afford(world, kind)).unwrap_or_default();
    let mut wants = Vec::from_iter(kind.filter(|_| sites.is_empty() && served < crew).map(Want::Building));
    let (cause, cure) = match soonest_refill(world, base).filter(|_| !base.has_air(world)) {
        Some(takes) if takes < mask::lasts(world) => {
            (format!("The room can be breathed in again in {}.", takes.roughly()), "air sooner".into())
        }
        Some(takes) => {
            wants = vec![Want::SmallerRoom(at)];
            (format!("The room is so large that it takes {} to fill.", takes.roughly()), "a smaller room".into())
        }
        None if !sites.is_empty() => {
            (format!("The new {name} is not built yet.{}", hold_up(world, &sites)), "that one finished".into())
        }
        None if served == 0 => {
            (format!("There is no {name} in reach.{lack}"), "one in a closed room, with power".into())
        }
        None => (format!("Air is made for {served}, and the crew is {crew}.{lack}"), format!("another {name}")),
    };
    Diagnosis { wants, ..diagnosis(world, "supply", at, cause, cure) }
}
