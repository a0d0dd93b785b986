//! Shots and their harm, turrets, and the comings and goings of raiders.

use std::collections::BTreeSet;

use super::construction;
use crate::{
    defs::{LONGEST_RANGE, Ticks, Weapon},
    sim::{
        map::{Distance, Pos},
        plans::{
            combat,
            queue::{Entry, Rank},
        },
        tasks,
        world::{Aim, Goal, OrderResult, OrderTarget, Sign, Stir, Stock, TaskId, Tone, UnitId, World},
    },
};

/// How long a shot is kept for showing.
const AFTERGLOW: Ticks = Ticks(2);

/// Everything that danger does within a tick, which is nothing while there is none.
pub fn beat(world: &mut World) {
    let now = world.now();
    world.shots.retain(|shot| now - shot.0 < AFTERGLOW);
    let (mut turrets, mut startled) = (BTreeSet::new(), BTreeSet::new());
    for (at, _) in combat::raiders(world) {
        turrets.extend(world.buildings().within(combat::around(world, at, LONGEST_RANGE as u32), Sign::Armed));
    }
    for danger in combat::dangers(world) {
        startled.extend(world.colonists_in(combat::around(world, danger.at, danger.reach)).map(|(_, id)| id));
    }
    startled.retain(|&id| answer(world, id).is_some());
    startled.into_iter().for_each(|id| world.stir(Stir::Rouse(id)));
    for (at, id) in turrets {
        let weapon = world.defs[world.building(id).kind].weapon.filter(|weapon| now.is_every(weapon.reload));
        if let Some((weapon, aim)) = weapon
            .and_then(|weapon| Some((weapon, combat::nearest_in_sight(world, at, weapon, combat::raiders(world))?)))
        {
            fire(world, at, weapon, aim);
        }
    }
}

/// The fight or flight that a colonist must drop its task for. Orders, and the need for air, come first.
pub fn answer(world: &World, id: UnitId) -> Option<Goal> {
    let call = combat::call(world, id).filter(|_| world.is_own_master(id))?;
    let current = world.unit(id).task.and_then(|task| Entry::of(world, world.task(task).goal));
    let gives_way = |current: Entry| {
        current.rank != Rank::Order && Entry::of(world, call).is_some_and(|call| call.outranks(current))
    };
    current.is_none_or(gives_way).then_some(call)
}

pub fn shoot(world: &mut World, shooter: UnitId, aim: Aim) {
    strikes(world, shooter);
    let from = world.body(shooter).at;
    combat::weapon(world, shooter).into_iter().for_each(|weapon| fire(world, from, weapon, aim));
}

fn strikes(world: &mut World, id: UnitId) {
    world.colony.raiders.entry(id).and_modify(|raider| raider.has_struck = true);
}

fn fire(world: &mut World, from: Pos, weapon: Weapon, aim: Aim) {
    // A runner who was in range when the aim was taken is not safe two steps on.
    let range = Distance::steps(weapon.range + 2);
    let Some(at) = combat::place_of(world, aim).filter(|&at| world.map.can_hit(from, at, range)) else { return };
    world.shots.push((world.now(), from, at));
    let in_cover = world
        .building_at(at)
        .map(|id| world.building(id))
        .is_some_and(|it| it.built && world.defs[it.kind].guards.is_some());
    if world.colony.dice.below(if in_cover { 200 } else { 100 }) < weapon.hits {
        match aim {
            Aim::Unit(id) => wound(world, id, weapon.damage),
            Aim::Building(id) => construction::harm(world, id, weapon.damage),
        }
    }
}

pub fn wound(world: &mut World, id: UnitId, damage: u32) {
    let researched: u32 = world.discoveries().filter(|_| !world.is_raider(id)).map(|project| project.armour).sum();
    let damage = (damage * 100).div_ceil(100 + world.defs[world.unit(id).kind].armour + researched);
    let (now, limit, is_colonist) = (world.now(), world.defs.rules.downed_below, !world.is_raider(id));
    let life = world.life_mut(id);
    // However many fire at once, a colonist is down before it is dead.
    let most = life.health.level(now).saturating_sub(if is_colonist { limit * 2 / 3 } else { 0 });
    life.health.take(now, damage.min(most));
    life.bleeding |= is_colonist && life.health.level(now) < limit;
    world.stir(Stir::Rouse(id));
}

pub fn rouse_raider(world: &mut World, id: UnitId) {
    world.set_alarm(id, world.now() + Ticks::DAY);
    let (task, at, kind) = (world.unit(id).task, world.body(id).at, world.unit(id).kind);
    if world.life(id).health.level(world.now()) == 0 {
        world.strew(&world.defs.clone()[kind].drops, at);
        world.colony.story.raiders_killed += 1;
        world.note(Tone::Notable, format!("{} killed.", world.defs[kind].name), Some(at));
        remove(world, id, OrderResult::Done);
    } else if task.is_some_and(|task| world.task(task).load.is_some()) {
        strikes(world, id);
    } else if task.is_none() && !tasks::give(world, id, Goal::Raid) {
        remove(world, id, OrderResult::StationGone);
    }
}

pub fn escape(world: &mut World, id: UnitId, task: TaskId) {
    let load = world.task(task).load;
    if let Some(load) = load {
        world.use_up(Stock::Load(task), load);
        world.colony.story.stolen += world.defs[load.item].worth * u64::from(load.count);
        let text =
            format!("{} got away with {}.", world.unit(id).name, world.defs.list_goods([(load.item, load.count)]));
        let at = world.body(id).at;
        world.note(Tone::Trouble, text, Some(at));
    }
    remove(world, id, OrderResult::StationGone);
}

/// `result` is how the orders to attack it end.
fn remove(world: &mut World, id: UnitId, result: OrderResult) {
    let attacks = world.colony.orders.running.iter().filter(|(_, order)| order.target == OrderTarget::Unit(id));
    let attacks: Vec<_> = attacks.map(|(&order, _)| order).collect();
    tasks::dismiss(world, id);
    attacks.into_iter().for_each(|order| tasks::orders::call_off(world, order, result));
    if world.colony.raiders.is_empty() {
        world.record(Tone::Notable, "The raid is over.".into(), None);
    }
}
