//! The comings and goings of raiders.

use std::collections::BTreeMap;

use crate::{
    defs::Faction,
    sim::{
        core::{Stock, Tick, Tone, UnitId, World},
        map::{Area, Pos},
        people::health,
        work::ending,
    },
};

/// The component of a unit that has come to steal.
#[derive(Clone, Copy, Debug)]
pub struct Raider {
    /// Where it means to leave the map.
    pub exit: Pos,
    pub gives_up: Tick,
    pub has_fired: bool,
}

/// What all the raids have come to.
#[derive(Default)]
pub struct Raids {
    pub killed: u32,
    /// The worth of all that has been carried off.
    pub stolen: u64,
    /// How many of the raid that is under way have ended in each way.
    pub fates: BTreeMap<Fate, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Killed,
    Laden,
    Wounded,
    OutOfTime,
    EmptyHanded,
}

impl Fate {
    fn in_words(self) -> &'static str {
        match self {
            Self::Killed => "killed",
            Self::Laden => "left with full hands",
            Self::Wounded => "fled wounded",
            Self::OutOfTime => "gave up",
            Self::EmptyHanded => "found nothing to take",
        }
    }
}

/// Oldest first.
pub fn all(world: &World) -> Vec<UnitId> {
    if world.has_any(Faction::Raiders) { world.units_with::<Raider>() } else { Vec::new() }
}

/// Those within a square of so many steps.
pub fn around(world: &World, at: Pos, steps: u32) -> impl Iterator<Item = (Pos, UnitId)> {
    let area = world.has_any(Faction::Raiders).then(|| world.around(at, steps));
    area.into_iter().flat_map(|area| world.members_in(Faction::Raiders, area))
}

/// It has fired or stolen, so the wardens no longer wait for it.
pub fn has_done_harm(world: &World, unit: UnitId) -> bool {
    world.get::<Raider>(unit).is_some_and(|raider| raider.has_fired)
        || world.task_of(unit).is_some_and(|task| task.load.is_some())
}

/// It has its load, is hurt or has given up, and so shoots at nobody on its way out.
pub fn is_making_off(world: &World, unit: UnitId) -> bool {
    why_it_leaves(world, unit) != Fate::EmptyHanded
}

/// Sets a unit raiding from where it stands.
pub fn send(world: &mut World, unit: UnitId) {
    let raider = Raider {
        exit: way_out(world, world.body(unit).at),
        gives_up: world.now() + world.defs.rules.raid_lasts,
        has_fired: false,
    };
    world.attach(unit, raider);
}

/// The nearest tile of the map's edge that can be walked to. In a land that is closed all round, it leaves as it came.
fn way_out(world: &World, from: Pos) -> Pos {
    let Area { min, max } = world.map.bounds();
    let rows = (min.x..=max.x).flat_map(|x| [Pos::new(x, min.y), Pos::new(x, max.y)]);
    let columns = (min.y..=max.y).flat_map(|y| [Pos::new(min.x, y), Pos::new(max.x, y)]);
    let mut nearest = None;
    for at in rows.chain(columns) {
        let is_nearer = nearest.is_none_or(|nearest| from.distance(at) < from.distance(nearest));
        if is_nearer && world.map.is_open(at) && world.map.reaches(from, at) {
            nearest = Some(at);
        }
    }
    nearest.unwrap_or(from)
}

pub fn killed(world: &mut World, unit: UnitId) {
    world.part_mut::<Raids>().killed += 1;
    let (news, at) = (format!("{} killed.", world.defs[world.unit(unit).kind].name), world.body(unit).at);
    world.note(Tone::Notable, news, Some(at));
    remove(world, unit, Fate::Killed);
}

pub fn escape(world: &mut World, unit: UnitId) {
    let fate = why_it_leaves(world, unit);
    let task = world.unit(unit).task;
    if let Some((task, load)) = task.and_then(|task| Some((task, world.task(task).load?))) {
        world.use_up(Stock::Load(task), load);
        world.part_mut::<Raids>().stolen += world.defs[load.item].worth * u64::from(load.count);
        let news =
            format!("{} got away with {}.", world.unit(unit).name, world.defs.list_goods([(load.item, load.count)]));
        let at = world.body(unit).at;
        world.note(Tone::Trouble, news, Some(at));
    }
    remove(world, unit, fate);
}

fn why_it_leaves(world: &World, unit: UnitId) -> Fate {
    if world.task_of(unit).is_some_and(|task| task.load.is_some()) {
        Fate::Laden
    } else if !health::is_fit(world, unit) {
        Fate::Wounded
    } else if world.get::<Raider>(unit).is_some_and(|raider| raider.gives_up <= world.now()) {
        Fate::OutOfTime
    } else {
        Fate::EmptyHanded
    }
}

fn remove(world: &mut World, unit: UnitId, fate: Fate) {
    ending::remove_unit(world, unit);
    *world.part_mut::<Raids>().fates.entry(fate).or_default() += 1;
    if !world.has_any(Faction::Raiders) {
        let fates = std::mem::take(&mut world.part_mut::<Raids>().fates);
        let told: Vec<_> = fates.into_iter().map(|(fate, count)| format!("{count} {}", fate.in_words())).collect();
        world.record(Tone::Notable, format!("The raid is over: {}.", told.join(", ")), None);
    }
}
