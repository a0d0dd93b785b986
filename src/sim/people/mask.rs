//! Whether a mask will last.

use super::{
    escape::{self, Passage},
    needs::{self, Imperilled, MASK_RESERVE, Needs},
    relief,
};
use crate::{
    defs::{Pressure, Ticks},
    sim::{
        core::{Body, Downed, Hindrance, Nerve, Standing, Trip, UnitId, Wakes, Why, WhyKind, Worker, World},
        habitat::{
            air::{self, Breath},
            posts::{self, Bottles},
            rooms::Rooms,
        },
        map::{Distance, Pos, Reach},
        work::safety::{self, NoWay},
    },
};

pub static BEYOND_AIR: WhyKind = WhyKind {
    // Whatever else than its own place is too far, that is tried again only on the hour.
    still_holds: |world, task| !world.now().is_every(Ticks::HOUR) || is_beyond(world, task.at),
    ..WhyKind::new("beyond_air", Standing::Stuck, Wakes::Hourly, |world, goal, _| {
        explain(world, goal.about.position(world))
    })
};

/// The points that are set aside for a little work at the end of a walk. Work keeps its progress, so that is enough.
const FOR_WORK: u32 = 5;

/// Whether a walk leaves enough for the way back.
pub fn hinders(world: &World, trip: &Trip) -> Option<Hindrance> {
    let &Trip { worker, to, takes, .. } = trip;
    if !wears_one(world, worker.id) {
        return None;
    }
    let (level, out) = (level(world, worker.id), points(world, takes));
    // It can always come back the way that it went.
    if level >= most_for_the_way_back(world, worker.id) + 2 * out + FOR_WORK + MASK_RESERVE {
        return None;
    }
    let Ways { to_a_room, to_any: back } = walk_to_air(world, worker, to)?;
    let needed = out + points(world, back) + MASK_RESERVE + if back > Ticks(0) { FOR_WORK } else { 0 };
    if level >= needed {
        None
    } else if !is_too_long(world, Ticks(to_a_room.0 + back.0)) && would_a_refill_do(world, worker, needed) {
        Some(Hindrance::First(relief::of(world.defs.rules.breath, Pressure::Urgent)))
    } else if is_beyond(world, to) {
        Some(Hindrance::OutOfRange(Why::of(&BEYOND_AIR), to))
    } else {
        Some(Hindrance::Wait(Why::of(&BEYOND_AIR)))
    }
}

/// A load is put down for a refill, so the mask would have to last for the way back to it too.
fn would_a_refill_do(world: &World, worker: Worker, needed: u32) -> bool {
    if level(world, worker.id) >= 100 - MASK_RESERVE {
        return false;
    }
    let has_load = world.task_of(worker.id).is_some_and(|task| task.load.is_some());
    !has_load || walk_to_air(world, worker, worker.at).is_some_and(|back| points(world, back.to_any) + needed <= 100)
}

/// Whether a worker could get to a tile and on to air, if need be after a refill. `walk` is about how far that is, if known.
pub fn can_get_to(world: &World, worker: Worker, to: Pos, walk: Option<Distance>) -> bool {
    if !wears_one(world, worker.id) {
        return true;
    }
    // A walk that takes so little on plain ground will do on any. There is no way back from where there is air.
    let little = if world.map.has_air(to) { 30 } else { 12 };
    let is_short = |walk: Distance| points(world, worker.time_for(world, walk.cost_on_plain_ground())) <= little;
    walk.or_else(|| world.map.walk(worker.at, to)).is_some_and(is_short)
        || !matches!(safety::way(world, worker, Nerve::Fearless, to, Reach::Beside), Err(NoWay::Hindered(hindrance)) if hindrance.why().is_some())
}

/// How a unit stands with the way back to air.
pub struct WayBack {
    /// What it must keep of its mask for that.
    pub points: u32,
    /// There is air, and the unit must break through to it, or will not get there.
    pub is_in_doubt: bool,
}

/// The way is measured only once the way that the unit came by would take all that is left.
pub fn way_back(world: &World, unit: UnitId) -> WayBack {
    if !wears_one(world, unit) || world.map.has_air(world.body(unit).at) {
        return WayBack { points: 0, is_in_doubt: false };
    }
    let (level, most) = (level(world, unit), most_for_the_way_back(world, unit));
    if level > most + MASK_RESERVE || safety::is_reckless(world, unit) {
        return WayBack { points: most.min(100), is_in_doubt: world.is::<Imperilled>(unit) || level < most };
    }
    match quickest_way(world, Worker::of(world, unit)) {
        Some(way) => {
            let points = points(world, way.takes);
            WayBack { points: points.min(100), is_in_doubt: way.obstacle.is_some() || points > level }
        }
        None => WayBack { points: 0, is_in_doubt: !air::is_gone(world) },
    }
}

/// How soon a unit should look at the way back again, since that may grow as fast as its mask drains.
pub fn next_look(world: &World, unit: UnitId, needs: &Needs) -> Option<Ticks> {
    let (gauge, least) = (needs.gauge(world.defs.rules.breath)?, needs.way_to_air + MASK_RESERVE);
    let level = gauge.level(world.now());
    if level <= least || world.is::<Downed>(unit) {
        return None;
    }
    gauge.falls_below(world.now(), level.midpoint(least) + 1)
}

/// On foot if the mask covers that, and otherwise through whatever is in the way. A bottle is not spent on a mask that is half full.
pub fn quickest_way(world: &World, worker: Worker) -> Option<Passage> {
    let walk_to = |to| {
        let route = world.map.route(worker.at, to, Reach::On)?;
        Some(Passage { to, takes: worker.time_along(world, &route), obstacle: None })
    };
    let level = level(world, worker.id);
    let is_covered =
        |walk: Option<Passage>, reserve| walk.is_some_and(|walk| points(world, walk.takes) + reserve <= level);
    let mut walk = air::nearest_hope(world, worker.at).and_then(walk_to);
    if level <= world.defs[world.defs.rules.breath].want || !is_covered(walk, 2 * MASK_RESERVE) {
        let to_a_post = posts::nearest(world, worker.at, Bottles::ForAll(Some(worker.id))).and_then(walk_to);
        let has_air = |walk: &Passage| to_a_post.is_none() || world.map.has_air(walk.to);
        walk = walk.filter(has_air).into_iter().chain(to_a_post).min_by_key(|way| way.takes);
    }
    if is_covered(walk, 0) {
        return walk;
    }
    let last_hope = posts::nearest(world, worker.at, Bottles::Any).and_then(walk_to);
    if is_covered(last_hope, 0) {
        return last_hope;
    }
    let ways_in = world.part::<Rooms>().ways_in.unordered(()).map(|(at, _)| at);
    let forced = escape::search(world, worker, world.defs.rules.breath, ways_in, |at| world.map.has_air(at));
    walk.into_iter().chain(forced).min_by_key(|way| way.takes)
}

/// What it took when it was last reckoned, and all that has been breathed since. Everything, if the ways have changed.
fn most_for_the_way_back(world: &World, unit: UnitId) -> u32 {
    let Some(needs) = world.get::<Needs>(unit).filter(|_| !world.map.has_air(world.body(unit).at)) else { return 0 };
    match needs.gauge(world.defs.rules.breath) {
        Some(gauge) if gauge.since > world.part::<Rooms>().ways_changed => {
            needs.way_to_air + gauge.level(gauge.since).saturating_sub(gauge.level(world.now()))
        }
        _ => 100,
    }
}

/// From some place, to the nearest room with air, and to that or an air post.
struct Ways {
    to_a_room: Ticks,
    to_any: Ticks,
}

/// `None` if no air can be reached from there.
fn walk_to_air(world: &World, worker: Worker, from: Pos) -> Option<Ways> {
    let side = world.map.footholds(from).find(|&side| world.map.reaches(worker.at, side))?;
    let [to_a_room, to_any] = costs_to_air(world, side, Some(worker.id))?.map(|cost| worker.time_for(world, cost));
    Some(Ways { to_a_room, to_any })
}

/// In the order of `Ways`.
fn costs_to_air(world: &World, from: Pos, unit: Option<UnitId>) -> Option<[u64; 2]> {
    let cost_to = |to| Some(world.map.cost_of(&world.map.route(from, to, Reach::On)?, from));
    let to_a_room = cost_to(air::nearest_hope(world, from)?)?;
    let to_a_post = posts::nearest(world, from, Bottles::ForAll(unit)).and_then(cost_to);
    Some([to_a_room, to_a_post.unwrap_or(u64::MAX).min(to_a_room)])
}

/// From the nearest room with air to a tile, and on to any air, for the fastest type in the crew.
fn round_trip(world: &World, to: Pos) -> Option<Ticks> {
    let speed = world.crew().kinds().map(|kind| Body::speed_of(&world.defs, kind, 0)).max()?;
    let cost = world
        .map
        .footholds(to)
        .filter_map(|side| costs_to_air(world, side, None))
        .map(|[out, back]| out + back)
        .min()?;
    Some(Ticks::up_to_the_longest(cost / u64::from(speed)))
}

/// Whether nobody could go there from the nearest air, and come back.
pub fn is_beyond(world: &World, at: Pos) -> bool {
    air::is_needed(world) && round_trip(world, at).is_some_and(|trip| is_too_long(world, trip))
}

/// Goods count again once air or a shorter way has come near them.
pub fn review_the_range(world: &mut World) {
    for at in world.colony.out_of_range.clone() {
        if !is_beyond(world, at) {
            world.set_out_of_range(at, false);
        }
    }
}

fn is_too_long(world: &World, round_trip: Ticks) -> bool {
    points(world, round_trip) + FOR_WORK + 2 * MASK_RESERVE > 100
}

fn explain(world: &World, at: Option<Pos>) -> String {
    let covers =
        Ticks::up_to_the_longest(u64::from(lasts(world).0) * u64::from(100 - FOR_WORK - 2 * MASK_RESERVE) / 100);
    match at.and_then(|at| round_trip(world, at)).filter(|&trip| is_too_long(world, trip)) {
        Some(trip) => format!(
            "A full mask would not last from the nearest air to there and back. It covers {covers} of walking, and that is {trip}."
        ),
        None => format!("A full mask would not last the whole way that this takes. It covers {covers} of walking."),
    }
}

/// From full to empty.
pub fn lasts(world: &World) -> Ticks {
    world.defs[world.defs.rules.breath].lasts.unwrap_or(Ticks::up_to_the_longest(u64::MAX))
}

fn wears_one(world: &World, unit: UnitId) -> bool {
    air::is_needed(world) && world.is::<Breath>(unit)
}

fn points(world: &World, time: Ticks) -> u32 {
    let lasts = world.defs[world.defs.rules.breath].lasts;
    lasts.map_or(0, |lasts| (u64::from(time.0) * 100).div_ceil(lasts.0.into()).min(10_000) as u32)
}

fn level(world: &World, unit: UnitId) -> u32 {
    needs::level(world, unit, world.defs.rules.breath)
}
