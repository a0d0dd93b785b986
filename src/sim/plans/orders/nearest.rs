//! Who is nearest to where an order begins.

use crate::sim::{
    map::{Area, Pos},
    plans::Worker,
    world::World,
};

/// Of those who are nearest as the crow flies, so many are measured by walking.
const MEASURED: usize = 8;

/// Looks in ever larger squares, so that the cost follows the distance and not the size of the crew.
pub fn nearest(world: &World, station: Pos, may: &dyn Fn(Worker) -> bool) -> Option<Worker> {
    let within = |radius: u32| {
        let square = Area::from(station).grown(radius.min(4096) as i16).within(world.map.bounds());
        let mut found: Vec<_> =
            world.colonists_in(square).map(|(_, id)| Worker::of(world, id)).filter(|&worker| may(worker)).collect();
        found.sort_by_key(|worker| (worker.at.distance(station), worker.id));
        found
            .into_iter()
            .take(MEASURED)
            .filter_map(|worker| Some((world.map.walk(worker.at, station)?, worker)))
            .min_by_key(|found| found.0)
    };
    let (walk, _) = (3..=12).find_map(|power| within(1 << power))?;
    within(walk.in_steps() + 1).map(|(_, worker)| worker)
}
