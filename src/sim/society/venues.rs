//! Finds the place for an activity, or the person.

use std::cmp::Reverse;

use super::breaks::Strain;
use crate::{
    defs::{ActivityDef, BondKind, BuildingDef, Faction, ItemDef, ItemId, Venue, WorkId},
    sim::{
        core::{Building, BuildingTag, Damage, Downed, Feature, Stack, Target, UnitId, Urgency, Worker, World},
        economy::{
            sources::{self, Inputs},
            storage::Lot,
        },
        habitat::{air, engravings, rooms},
        map::{Distance, Pos},
        people::{
            ailments, bonds,
            departed::{self, Remains},
            health, homes, life,
            mind::{Memory, Mind},
            skills, vitals,
        },
    },
};

/// How far anyone goes for one, in steps.
const NEAR: u32 = 30;
/// The same, for a word with whoever is about.
const WITHIN_HAIL: u32 = 10;
/// Of a crowd, only so many are thought of.
const MOST_CONSIDERED: usize = 12;
/// How far from home a scout goes.
const SCOUTED: u32 = 50;
const TRIES: usize = 4;

pub fn find(world: &mut World, unit: UnitId, def: &ActivityDef) -> Option<Target> {
    if def.harms > 0 && !can_bear(world, unit, def) {
        None
    } else if def.place.is_a_person() {
        person(world, unit, def).map(Target::Unit)
    } else {
        place(world, unit, def).map(Target::Tile)
    }
}

/// Whom an activity is done to: a person, or the dead in a grave.
pub fn name_of(world: &World, about: Target) -> String {
    match (about.unit(world), about) {
        (Some(other), _) => world.unit(other).name.to_string(),
        (_, Target::Tile(at)) => departed::buried_at(world, at).map(|it| it.name.clone()).unwrap_or_default(),
        _ => String::new(),
    }
}

fn can_bear(world: &World, unit: UnitId, def: &ActivityDef) -> bool {
    health::level(world, unit) >= def.harms + world.defs.rules.runs_below
}

fn person(world: &mut World, unit: UnitId, def: &ActivityDef) -> Option<UnitId> {
    let wants_a_friend = def.place == Venue::Company && world.colony.dice.below(2) == 0;
    let at = world.body(unit).at;
    let is_near = |other: &UnitId| *other != unit && world.body(*other).at.distance(at) <= Distance::steps(NEAR);
    let is_about = |&other: &UnitId| {
        let is_busy = world.goal_of(other).is_some_and(|goal| goal.rank(world).urgency > Urgency::Need);
        let is_fit = def.harms == 0 || can_bear(world, other, def);
        world.is::<Mind>(other) && world.is_own_master(other) && !vitals::is_asleep(world, other) && !is_busy && is_fit
    };
    let dear = bonds::dear_ones(world, unit).into_iter().filter(is_near);
    let mut found: Vec<_> = match def.place {
        Venue::Rival => bonds::those(world, unit, BondKind::Rival).filter(is_near).filter(is_about).collect(),
        Venue::Patient => {
            dear.filter(|&other| world.is::<Downed>(other) || ailments::keeps_to_a_bed(world, other)).collect()
        }
        Venue::Troubled => dear.filter(is_about).filter(|&other| world.is::<Strain>(other)).collect(),
        _ => dear.filter(|other| wants_a_friend && is_about(other)).collect(),
    };
    if found.is_empty() && matches!(def.place, Venue::Anyone | Venue::Company) {
        let around = world.members_in(Faction::Crew, world.around(at, WITHIN_HAIL)).map(|(_, other)| other);
        found = around.take(MOST_CONSIDERED).filter(is_near).filter(is_about).collect();
    }
    world.colony.dice.pick(&found).copied()
}

fn place(world: &mut World, unit: UnitId, def: &ActivityDef) -> Option<Pos> {
    let worker = Worker::of(world, unit);
    let bed = homes::of(world, unit).map(|bed| world.place_at(bed.building, bed.number));
    let building = |is_kind: &dyn Fn(&BuildingDef) -> bool, suits: &dyn Fn(&Building) -> bool| {
        let tags = world.defs.all().filter(|(_, def)| is_kind(def)).map(|(kind, _)| BuildingTag::Built(kind));
        let found = world
            .buildings()
            .nearest(&world.map, worker.at, tags, Distance::steps(NEAR), |id| suits(&world.building(id)));
        found.map(|found| found.at)
    };
    match def.place {
        Venue::Here => Some(worker.at),
        Venue::Bed => {
            bed.filter(|&bed| world.map.reaches(worker.at, bed) && air::suits(world, bed)).or(Some(worker.at))
        }
        Venue::Outdoors => somewhere(world, worker.at, WITHIN_HAIL + 5, |world, at| {
            world.map.is_seen(at) && world.is_floor(at) && rooms::at(world, at).is_none() && !world.map.is_door(at)
        }),
        Venue::Fog if world.colony.announced.iter().any(|coming| world.defs[coming.event].is_violent()) => None,
        Venue::Fog
            if !world.has(Feature::Fog) || worker.at.distance(world.colony.home) > Distance::steps(2 * SCOUTED) =>
        {
            None
        }
        Venue::Fog => somewhere(world, world.colony.home, SCOUTED, |world, at| !world.map.is_seen(at)),
        Venue::Wall => {
            let rooms = [Some(worker.at), bed].into_iter().flatten().filter_map(|at| rooms::closed_at(world, at));
            let mut walls =
                rooms.filter(|room| room.interior.role.is_some()).map(|room| engravings::bare_walls(world, room));
            let walls = walls.find(|walls| !walls.is_empty())?;
            world.colony.dice.pick(&walls).copied()
        }
        Venue::Workplace => {
            let work = work_to_train(world, unit, def.trains)?;
            building(&|def| def.work == Some(work), &|_| true).or(Some(worker.at))
        }
        // Nobody smashes what makes food.
        Venue::Machine if def.damage > 0 => {
            building(&|it| it.wear.0 > 0 && it.work.is_some() && !feeds(world, it), &Building::is_working)
        }
        Venue::Machine => building(&|def| def.wear.0 > 0 && def.work.is_some(), &|it| {
            it.damage.percent() >= def.damage.unsigned_abs() && it.damage < Damage::WORN_OUT
        }),
        Venue::Gate => building(&|def| def.gate, &|_| true),
        Venue::Post => building(&|def| def.guards.is_some(), &|_| true),
        Venue::Ornament => building(&BuildingDef::is_an_ornament, &|_| true),
        Venue::Food => spare_food(world, worker, def.eats).map(|(lot, _)| world.stock_at(lot.stock)),
        Venue::Grave => grave_to_visit(world, unit),
        Venue::Anyone | Venue::Company | Venue::Rival | Venue::Patient | Venue::Troubled => None,
    }
}

fn feeds(world: &World, def: &BuildingDef) -> bool {
    def.recipes().any(|recipe| world.defs[recipe].outputs.iter().any(|(item, _)| world.defs.leads_to_food(item)))
}

/// A tile, by chance, within so many steps of another and in reach of it.
fn somewhere(world: &mut World, from: Pos, steps: u32, suits: fn(&World, Pos) -> bool) -> Option<Pos> {
    for _ in 0..TRIES {
        let mut roll = || world.colony.dice.below(2 * steps + 1) as i16 - steps as i16;
        let at = from.offset(roll(), roll());
        if world.map.is_open(at) && world.map.reaches(from, at) && suits(world, at) {
            return Some(at);
        }
    }
    None
}

/// Its passion, or else what it has done most, as long as that is below this level.
pub fn work_to_train(world: &World, unit: UnitId, level: u32) -> Option<WorkId> {
    let mut works = life::passion(world, unit).into_iter().chain(skills::by_practice(world, unit));
    works.find(|&work| world.does(unit, work) && skills::level(world, unit, work) < level)
}

/// Up to so many of the best food that is stored, if the colony can spare them.
pub fn spare_food(world: &World, worker: Worker, most: u32) -> Option<(Lot, ItemId)> {
    let count = most.min(worker.carry);
    let mut foods: Vec<_> = world.defs.ids::<ItemDef>().filter(|&item| world.defs.is_food(item)).collect();
    foods.sort_by_key(|&item| Reverse(world.defs[item].worth));
    let item =
        foods.into_iter().find(|&item| world.tally(item).usable() >= u64::from(count) + 2 * world.people() as u64)?;
    Some((*sources::collect(world, worker.at, Stack { item, count }, Inputs::Spared).first()?, item))
}

fn grave_to_visit(world: &World, unit: UnitId) -> Option<Pos> {
    let mind = world.get::<Mind>(unit)?;
    let society = &world.defs.society;
    let is_grief =
        |memory: &&Memory| [&society.partner, &society.kin, &society.friend].iter().any(|it| it.died == memory.thought);
    let mut lost = mind
        .memories
        .iter()
        .filter(is_grief)
        .flat_map(|memory| departed::all(world).filter(|it| it.name == memory.other));
    lost.find_map(|it| if let Remains::Buried(at) = it.remains { Some(at) } else { None })
}
