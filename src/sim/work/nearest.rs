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
    let (walk, _) = (3..=12).find_map(|power| nearest_within(world, station, 1 << power, may))?;
    // One outside that square may still have a shorter walk.
    Some(nearest_within(world, station, walk.in_steps() + 1, may)?.1)
}

fn nearest_within(world: &World, station: Pos, steps: u32, may: &dyn Fn(Worker) -> bool) -> Option<(Distance, Worker)> {
    let mut near: Vec<_> = world.members_in(Faction::Crew, world.around(station, steps)).collect();
    near.sort_by_key(|&(at, id)| (at.distance(station), id));
    let candidates = near.into_iter().map(|(_, id)| Worker::of(world, id)).filter(|&worker| may(worker));
    let walks = candidates.take(MEASURED).filter_map(|worker| Some((world.map.walk(worker.at, station)?, worker)));
    walks.min_by_key(|&(walk, _)| walk)
}
