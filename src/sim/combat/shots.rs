//! Who can hit whom, and what a shot does.

use super::raiders::{self, Raider};
use crate::{
    defs::{Ticks, Weapon},
    sim::{
        core::{Deed, DeedKind, Doer, Downed, Plan, Step, Target, Task, Tick, UnitId, Verb, Worker, World},
        economy::construction,
        map::{Distance, Pos},
        people::{gear, health, rates},
    },
};

pub static SHOOT: DeedKind = DeedKind { is_labour: false, ..DeedKind::new("shoot", pull_the_trigger, doing) };

/// How long a shot is kept for showing.
pub const AFTERGLOW: Ticks = Ticks(3);
/// A runner who was in range when the aim was taken is not safe so many steps on.
const LEAD: u32 = 2;

/// The latest shots. They decide nothing, and are not saved.
#[derive(Default)]
pub struct Shots(pub Vec<Shot>);

#[derive(Clone, Copy)]
pub struct Shot {
    pub fired: Tick,
    pub from: Pos,
    pub to: Pos,
    pub hits: bool,
}

pub fn weapon(world: &World, unit: UnitId) -> Option<Weapon> {
    gear::weapon(world, unit)
}

/// The nearest of these that can be hit from a tile.
pub fn nearest_in_sight(
    world: &World,
    from: Pos,
    weapon: Weapon,
    targets: impl Iterator<Item = (Pos, Target)>,
) -> Option<Target> {
    let in_sight = targets.filter(|&(at, _)| world.map.can_hit(from, at, Distance::steps(weapon.range)));
    in_sight.min_by_key(|&(at, target)| (from.distance(at), target)).map(|(_, target)| target)
}

pub fn raider_in_sight(world: &World, from: Pos, weapon: Weapon) -> Option<Target> {
    let near = raiders::around(world, from, weapon.range).map(|(at, unit)| (at, Target::Unit(unit)));
    nearest_in_sight(world, from, weapon, near)
}

/// A plan to fire once.
pub fn at(target: Target, from: Pos, weapon: Weapon) -> Plan {
    Step::on(from, Verb::work(Deed::of(&SHOOT).about(target), weapon.reload)).into()
}

pub fn return_fire(world: &World, worker: Worker) -> Option<Plan> {
    let weapon = weapon(world, worker.id)?;
    Some(at(raider_in_sight(world, worker.at, weapon)?, worker.at, weapon))
}

pub fn fade(world: &mut World) {
    let now = world.now();
    world.part_mut::<Shots>().0.retain(|shot| now - shot.fired < AFTERGLOW);
}

/// `by` is the name of what fires.
pub fn fire(world: &mut World, by: &str, from: Pos, weapon: Weapon, target: Target) {
    let range = Distance::steps(weapon.range + LEAD);
    let Some(to) = place_of(world, target).filter(|&at| world.map.can_hit(from, at, range)) else { return };
    let is_in_cover =
        world.building_at(to).is_some_and(|id| world.building(id).built && world.def_of(id).guards.is_some());
    let (fired, hits) = (world.now(), world.colony.dice.below(if is_in_cover { 200 } else { 100 }) < weapon.hits);
    world.part_mut::<Shots>().0.push(Shot { fired, from, to, hits });
    if !hits {
        return;
    }
    if let Some(unit) = target.unit(world) {
        health::wound(world, unit, weapon.damage, &format!("hit by {} fire", by.to_lowercase()));
    } else if let Some(building) = target.building(world) {
        construction::harm(world, building, weapon.damage);
    }
}

/// One that is out of the fight counts as gone.
fn place_of(world: &World, target: Target) -> Option<Pos> {
    let is_down = target.unit(world).is_some_and(|unit| world.is::<Downed>(unit));
    let is_a_site = target.building(world).is_some_and(|id| world.building(id).standing().is_none());
    target.position(world).filter(|_| !is_down && !is_a_site)
}

fn pull_the_trigger(world: &mut World, Doer { unit, .. }: Doer, deed: Deed) {
    if let Some(raider) = world.get_mut::<Raider>(unit) {
        raider.has_fired = true;
    }
    if let Some(weapon) = weapon(world, unit) {
        let (by, from) = (world.type_of(unit).name.clone(), world.body(unit).at);
        let hits = weapon.hits.saturating_add_signed(rates::total(world, unit, |effect| effect.aim));
        fire(world, &by, from, Weapon { hits, ..weapon }, deed.about);
    }
}

fn doing(_: &World, _: &Task, deed: Deed) -> String {
    if matches!(deed.about, Target::Building(_)) { "breaking in" } else { "firing" }.into()
}
