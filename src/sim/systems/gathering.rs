//! Marks on trees and rock, what they yield, and what grows back.

use crate::{
    defs::Ticks,
    sim::{
        map::Pos,
        plans, tasks,
        world::{Goal, Stack, Status, Stir, Stock, TaskId, Tone, Why, World},
    },
};

const UNREACHABLE: Status = Status::Waiting(Why::Unreachable);

pub fn mark(world: &mut World, at: Pos) {
    if world.board().mark(at).is_none() {
        let (job, at) = plans::job_for(world, Goal::Gather(at));
        world.post(Goal::Gather(at), job, at);
        world.stir(Stir::Mark(at));
    }
}

pub fn unmark(world: &mut World, at: Pos) {
    if let Some(mark) = world.board().mark(at) {
        tasks::abandon(world, mark);
        doubt_those_behind(world, at);
        // A site on this tile still needs it cleared.
        world.building_at(at).into_iter().for_each(|site| world.stir(Stir::Building(site)));
    }
}

fn status(world: &World, at: Pos) -> Option<Status> {
    world.board().mark(at).map(|mark| world.task(mark).status)
}

/// Whether a mark can be reached, now or once those in front are dug, spreads from mark to mark.
pub fn review(world: &mut World, at: Pos) {
    let Some(before) = status(world, at) else { return };
    if matches!(before, Status::Open | Status::Running(_)) && !world.crew_reaches(at) {
        doubt_those_behind(world, at);
    }
    tasks::review(world, Goal::Gather(at));
    if status(world, at).is_some_and(|after| after != UNREACHABLE) {
        for side in at.sides() {
            if status(world, side) == Some(UNREACHABLE) && !world.map.is_open(at) {
                world.stir(Stir::Mark(side));
            }
        }
    }
}

/// Marks behind one another would vouch for each other for ever, so all must prove a way anew.
pub fn doubt_those_behind(world: &mut World, at: Pos) {
    let mut frontier = vec![at];
    while let Some(at) = frontier.pop() {
        for side in at.sides() {
            let Some(mark) = world.board().mark(side) else { continue };
            if world.task(mark).status == Status::Waiting(Why::Behind) {
                tasks::set_status(world, mark, UNREACHABLE);
                world.stir(Stir::Mark(side));
                frontier.push(side);
            }
        }
    }
}

/// Up to `hands` of the last item stay in hand, and the rest falls to the ground.
pub fn reap(world: &mut World, task: TaskId, at: Pos, hands: u32) {
    let defs = world.defs.clone();
    let Some(gathering) = &defs[world.map.terrain()[at]].gather else { return };
    let opens_a_view = world.map.is_sealed(at);
    world.set_terrain(at, gathering.leaves);
    plant(world, at);
    if opens_a_view {
        world.map.break_through(at, defs.rules.sight);
    }
    for (item, count) in gathering.yields.iter() {
        world.spill_all(Stock::Load(task), at);
        world.make(Stock::Load(task), Stack { item, count });
        world.spill(Stock::Load(task), Stack { item, count: count.saturating_sub(hands) }, at);
    }
    let worker = world.task(task).worker().map(|unit| world.unit(unit).name.clone());
    // The mark must be gone before a site on this tile asks for the next one.
    let mark = world.board().mark(at);
    mark.into_iter().for_each(|mark| tasks::abandon(world, mark));
    world.note(Tone::Routine, format!("{} {}.", worker.unwrap_or_default(), gathering.did), Some(at));
}

/// Starts whatever is on a tile growing.
fn plant(world: &mut World, at: Pos) {
    let ripe = world.terrain(at).grows.as_ref().map(|growth| (world.now() + growth.after, at, world.map.terrain()[at]));
    world.colony.growing.extend(ripe);
}

pub fn plant_all(world: &mut World) {
    world.map.bounds().tiles().for_each(|at| plant(world, at));
}

pub fn grow(world: &mut World) {
    let now = world.now();
    while let Some(&(ripe, at, planted)) = world.colony.growing.first().filter(|next| next.0 <= now) {
        world.colony.growing.remove(&(ripe, at, planted));
        let growth = world.terrain(at).grows.as_ref().filter(|_| world.map.terrain()[at] == planted);
        let Some(into) = growth.map(|growth| growth.into) else { continue };
        let in_use = world.board().mark(at).is_some()
            || world.pile(at).is_some()
            || world.zone_at(at).is_some()
            || world.building_at(at).is_some()
            || world.terrain(at).floor && (world.map.traffic(at) > 1 || world.map.room_size(at).is_some())
            || world.defs[into].walk == 0 && world.units_in(at.into()).next().is_some();
        if in_use {
            world.colony.growing.insert((now + Ticks::DAY, at, planted));
        } else {
            world.set_terrain(at, into);
            plant(world, at);
        }
    }
}
