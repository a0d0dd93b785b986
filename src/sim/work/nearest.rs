//! Who is nearest to where something must be done.

use crate::{
    defs::Faction,
    sim::{
        core::{Worker, World},
        map::{Distance, Pos},
    },
};

/// Of those who are nearest as the crow flies, so many are measured by walking.
const MEASURED: usize = 8;

/// Looks in ever larger squares, so that the cost follows the distance and not the size of the crew.
pub fn colonist(world: &World, station: Pos, may: &dyn Fn(Worker) -> bool) -> Option<Worker> {
    let mut steps = 8;
    loop {
        if let Some((walk, _)) = nearest_within(world, station, steps, may) {
            // One outside that square may still have a shorter walk.
            return Some(nearest_within(world, station, walk.in_steps() + 1, may)?.1);
        }
        if world.around(station, steps) == world.map.bounds() {
            return None;
        }
        steps *= 4;
    }
}

fn nearest_within(world: &World, station: Pos, steps: u32, may: &dyn Fn(Worker) -> bool) -> Option<(Distance, Worker)> {
    let in_square = world.members_in(Faction::Crew, world.around(station, steps));
    let mut near: Vec<_> = in_square.filter(|&(at, _)| world.map.reaches(at, station)).collect();
    near.sort_by_key(|&(at, id)| (at.distance(station), id));
    let candidates = near.into_iter().map(|(_, id)| Worker::of(world, id)).filter(|&worker| may(worker));
    let walks = candidates.take(MEASURED).filter_map(|worker| Some((world.map.walk(worker.at, station)?, worker)));
    walks.min_by_key(|&(walk, _)| walk)
}
