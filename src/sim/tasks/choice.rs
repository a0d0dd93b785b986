//! Which open job a unit prefers: by its own priorities, then urgency, then distance and waiting.

use smallvec::SmallVec;

use crate::{
    defs::Ticks,
    sim::{
        map::{Distance, Pos},
        plans::duty,
        world::{Desk, Duty, Goal, Lane, Stock, Task, TaskId, Unit, UnitId, World},
    },
};

/// A chore has too few hands when it has less than one in so many of the crew.
const CREW_PER_CHORE: usize = 6;
/// In a crew of more than so many, work within so many steps comes before any that is farther, whatever its priority:
/// what lies beyond has neighbours of its own.
const TOWN: usize = 60;
const NEIGHBOURHOOD: Distance = Distance::steps(60);
/// A pile stops counting as fresh after this long.
const FRESH: Ticks = Ticks(120);

#[derive(Clone, Copy)]
struct Choice {
    task: TaskId,
    /// The walk there, less what the wait has earned. Lower is better.
    score: i64,
    desk: Desk,
}

#[derive(Clone, Copy)]
struct Seeker {
    at: Pos,
    duty: Duty,
    /// A goal that it already serves.
    passing_over: Option<Goal>,
    horizon: Distance,
}

pub fn preferred(world: &World, unit: UnitId) -> Option<TaskId> {
    let near = choose(world, unit, None, horizon(world));
    near.or_else(|| (horizon(world) < Distance::ANY).then(|| choose(world, unit, None, Distance::ANY))?)
        .map(|choice| choice.task)
}

fn horizon(world: &World) -> Distance {
    if world.crew().roster.len() > TOWN { NEIGHBOURHOOD } else { Distance::ANY }
}

fn choose(world: &World, unit: UnitId, passing_over: Option<Goal>, horizon: Distance) -> Option<Choice> {
    let (chooser, opens) = (world.unit(unit), duty::opens(world, unit));
    let seeker = Seeker { at: world.body(unit).at, duty: chooser.duty, passing_over, horizon };
    let open = world.board().desks().filter(|desk| opens(desk.0));
    let mut desks: SmallVec<[_; 16]> = open.filter_map(|desk| Some((rank(world, &chooser, desk.0)?, desk))).collect();
    desks.sort_unstable();
    desks.chunk_by(|a, b| a.0 == b.0).find_map(|equals| {
        let open = equals.iter().map(|&(_, desk)| desk);
        // Each desk is searched only as far as could beat those before it.
        let improve = |best: Option<Choice>, desk| best_at(world, seeker, desk, best.map(|best| best.score)).or(best);
        let best = open.clone().fold(None, improve)?;
        let neglected = open.filter(|desk| best.desk.shifts.is_some() && is_short_handed(world, desk.0));
        Some(neglected.fold(None, improve).unwrap_or(best))
    })
}

/// Whether a worker who has finished a cycle should leave for other work.
pub fn better_than_shift(world: &World, unit: UnitId, shift: &Task) -> bool {
    let own = shift.desks().next().and_then(|desk| rank(world, &world.unit(unit), desk));
    let Some(own) = own else { return true };
    choose(world, unit, Some(shift.goal), horizon(world)).is_some_and(|other| {
        let loyalty = i64::from(Distance::steps(world.defs.rules.shift_loyalty).0);
        let clearly_better = is_short_handed(world, other.desk) || other.score < -loyalty;
        rank(world, &world.unit(unit), other.desk).is_some_and(|rank| rank < own || rank == own && clearly_better)
    })
}

/// Lower comes first. `None` for work that the unit never does.
fn rank(world: &World, unit: &Unit, desk: Desk) -> Option<(u8, bool)> {
    let level = world.work_priority(unit, desk.work).level();
    (level > 0).then_some((level, !desk.urgent))
}

fn is_short_handed(world: &World, desk: Desk) -> bool {
    desk.shifts.is_none() && world.board().hands_on(desk.work) < (world.crew().roster.len() / CREW_PER_CHORE).max(1)
}

/// The nearest job at a desk, or its oldest if that has waited long enough to be worth the walk.
fn best_at(
    world: &World,
    Seeker { at: from, duty, passing_over, horizon }: Seeker,
    (desk, oldest): (Desk, TaskId),
    to_beat: Option<i64>,
) -> Option<Choice> {
    let (now, rules) = (world.now(), &world.defs.rules);
    let earned = |waited: Ticks| i64::from(waited.0) * i64::from(Distance::steps(1).0) / i64::from(rules.patience.0);
    let handicap =
        |id| {
            let task = world.task(id);
            let fresh = matches!(task.goal, Goal::Haul(Stock::Tile(_), _)) && now - task.posted < FRESH;
            (Some(task.goal) != passing_over && duty::allows(world, duty, task.goal))
                .then_some(Distance::steps(if fresh { rules.fresh_pile } else { 0 }))
        };
    let served = world.colony.last_served.get(&desk.work).copied().unwrap_or_default();
    let neglect = |posted| earned(now - served.max(posted));
    let Task { at: oldest_at, posted: oldest_posted, .. } = *world.task(oldest);

    // The oldest bounds the search: by how much any job here has been neglected, and by whether it could win itself.
    let oldest_could_win = |score| i64::from(from.distance(oldest_at).0) - earned(now - oldest_posted) < score;
    let bound = |score: i64| Distance((score + neglect(oldest_posted)).clamp(0, horizon.0.into()) as u32);
    let limit = to_beat.filter(|&score| !oldest_could_win(score)).map_or(horizon, bound);
    let near = world.board().lanes.best(&world.map, from, [Lane::Open(desk)], limit, handicap)?;
    let posted = world.task(near.thing).posted;
    let near = Choice { task: near.thing, score: i64::from(near.distance.0) - neglect(posted), desk };

    let old = |walk: Distance| Choice {
        task: oldest,
        score: i64::from(walk.0) - neglect(posted) - earned(posted - oldest_posted),
        desk,
    };
    let could_win = oldest != near.task && old(from.distance(oldest_at)).score < near.score;
    let longest = Distance((near.score - old(Distance::ZERO).score).try_into().unwrap_or(u32::MAX));
    let walk = could_win.then(|| Some(world.map.walk_up_to(from, oldest_at, longest)? + handicap(oldest)?)).flatten();
    Some(walk.map(old).filter(|old| old.score < near.score).unwrap_or(near))
        .filter(|choice| to_beat.is_none_or(|score| choice.score < score))
}
