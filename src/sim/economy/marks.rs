//! Marks on trees and rock, and which of them can be got at.

use super::gather::{self, BEHIND};
use crate::sim::{
    core::{Status, Stir, TaskId, UNREACHABLE, Why, WhyKind, World},
    map::Pos,
    work::{ending, posting},
};

pub fn at(world: &World, tile: Pos) -> Option<TaskId> {
    Some(world.board().towards(gather::at(tile)).next()?.task)
}

pub fn mark(world: &mut World, tile: Pos) -> TaskId {
    at(world, tile).unwrap_or_else(|| {
        world.stir(Stir::Mark(tile));
        world.post(gather::at(tile), Status::Waiting(Why::of(&UNREACHABLE)))
    })
}

pub fn unmark(world: &mut World, tile: Pos) {
    let Some(mark) = at(world, tile) else { return };
    ending::abandon(world, mark);
    doubt_those_behind(world, tile);
    // A site on this tile still needs it cleared.
    if let Some(site) = world.building_at(tile) {
        world.stir(Stir::Building(site));
    }
}

fn waits_for(world: &World, tile: Pos, why: &'static WhyKind) -> bool {
    at(world, tile).is_some_and(|mark| world.task(mark).waits_for(why))
}

/// Whether a mark can be reached, now or once those in front are dug, spreads from mark to mark.
pub fn review(world: &mut World, tile: Pos) {
    let Some(mark) = at(world, tile) else { return };
    if world.task(mark).why().is_none() && !world.crew_reaches(tile) {
        doubt_those_behind(world, tile);
    }
    posting::review(world, gather::at(tile));
    let opens_a_way = !world.map.is_open(tile) && at(world, tile).is_some() && !waits_for(world, tile, &UNREACHABLE);
    for side in tile.sides() {
        if opens_a_way && waits_for(world, side, &UNREACHABLE) {
            world.stir(Stir::Mark(side));
        }
    }
}

/// Marks behind one another would vouch for each other for ever, so all must prove a way anew.
fn doubt_those_behind(world: &mut World, tile: Pos) {
    let mut frontier = vec![tile];
    while let Some(tile) = frontier.pop() {
        for side in tile.sides() {
            let Some(mark) = at(world, side).filter(|&mark| world.task(mark).waits_for(&BEHIND)) else { continue };
            posting::set_status(world, mark, Status::Waiting(Why::of(&UNREACHABLE)));
            world.stir(Stir::Mark(side));
            frontier.push(side);
        }
    }
}
