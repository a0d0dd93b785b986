//! Which open job a unit prefers: by its own priorities, then urgency, then distance and waiting.

use smallvec::SmallVec;

use crate::{
    defs::Ticks,
    sim::{
        map::Distance,
        plans::duty,
        world::{Desk, Goal, Lane, Stock, Task, TaskId, UnitId, World},
    },
};

/// A chore has too few hands when it has less than one in so many of the crew.
const CREW_PER_CHORE: usize = 6;
/// A pile stops counting as fresh after this long.
const FRESH: Ticks = Ticks(120);

#[derive(Clone, Copy)]
struct Choice {
    task: TaskId,
    /// The walk there, less what the wait has earned. Lower is better.
    score: i64,
    desk: Desk,
}

pub fn preferred(world: &World, unit: UnitId) -> Option<TaskId> {
    choose(world, unit, None).map(|choice| choice.task)
}

/// `passing_over` is a goal that the unit already serves.
fn choose(world: &World, unit: UnitId, passing_over: Option<Goal>) -> Option<Choice> {
    let mut desks: SmallVec<[_; 8]> =
        world.board().desks().filter_map(|desk| Some((rank(world, unit, desk.0)?, desk))).collect();
    desks.sort_unstable();
    desks.chunk_by(|a, b| a.0 == b.0).find_map(|equals| {
        let mut choices: SmallVec<[Choice; 8]> = SmallVec::new();
        for &(_, (desk, oldest)) in equals {
            let to_beat = choices.iter().filter(|other| !other.desk.shifts).map(|other| other.score).min();
            choices.extend(best_at(
                world,
                unit,
                (desk, oldest),
                passing_over,
                to_beat.filter(|_| !is_short_handed(world, desk)),
            ));
        }
        let best = choices.iter().min_by_key(|choice| choice.score)?;
        let chores = choices.iter().filter(|choice| best.desk.shifts && is_short_handed(world, choice.desk));
        Some(*chores.min_by_key(|choice| choice.score).unwrap_or(best))
    })
}

/// Whether a worker who has finished a cycle should leave for other work.
pub fn better_than_shift(world: &World, unit: UnitId, shift: &Task) -> bool {
    let own = rank(world, unit, Desk { work: shift.job.work, urgent: shift.urgent, shifts: true });
    let Some(own) = own else { return true };
    choose(world, unit, Some(shift.goal)).is_some_and(|other| {
        let loyalty = i64::from(Distance::steps(world.defs.rules.shift_loyalty).0);
        let clearly_better = is_short_handed(world, other.desk) || other.score < -loyalty;
        rank(world, unit, other.desk).is_some_and(|rank| rank < own || rank == own && clearly_better)
    })
}

/// Lower comes first. `None` for work that the unit never does.
fn rank(world: &World, unit: UnitId, desk: Desk) -> Option<(u8, bool)> {
    let level = world.work_priority(&world.unit(unit), desk.work).level();
    (level > 0).then_some((level, !desk.urgent))
}

fn is_short_handed(world: &World, desk: Desk) -> bool {
    !desk.shifts && world.board().hands_on(desk.work) < (world.crew().roster.len() / CREW_PER_CHORE).max(1)
}

/// The nearest job at a desk, or its oldest if that has waited long enough to be worth the walk.
fn best_at(
    world: &World,
    unit: UnitId,
    (desk, oldest): (Desk, TaskId),
    passing_over: Option<Goal>,
    to_beat: Option<i64>,
) -> Option<Choice> {
    let (now, rules, from) = (world.now(), &world.defs.rules, world.body(unit).at);
    let earned = |waited: Ticks| i64::from(waited.0) * i64::from(Distance::steps(1).0) / i64::from(rules.patience.0);
    let handicap =
        |id| {
            let task = world.task(id);
            let fresh = matches!(task.goal, Goal::Haul(Stock::Tile(_), _)) && now - task.posted < FRESH;
            (Some(task.goal) != passing_over && duty::permits(world, unit, &task))
                .then_some(Distance::steps(if fresh { rules.fresh_pile } else { 0 }))
        };
    let served = world.colony.last_served.get(&desk.work).copied().unwrap_or_default();
    let (oldest_at, oldest_posted) = (world.task(oldest).at, world.task(oldest).posted);
    // No job here has earned more than the oldest, which bounds the search.
    let limit = to_beat.map(|score| (score + earned(now - oldest_posted)).clamp(0, u32::MAX.into()) as u32);
    let near = world.board().lanes.best(
        &world.map,
        from,
        [Lane::Open(desk)],
        limit.map_or(Distance::ANY, Distance),
        handicap,
    )?;

    let posted = world.task(near.thing).posted;
    let neglect = earned(now - served.max(posted));
    let near = Choice { task: near.thing, score: i64::from(near.distance.0) - neglect, desk };
    let old = |walk: Distance| Choice {
        task: oldest,
        score: i64::from(walk.0) - neglect - earned(posted - oldest_posted),
        desk,
    };
    let could_win = oldest != near.task && old(from.distance(oldest_at)).score < near.score;
    let walk = could_win.then(|| Some(world.map.walk(from, oldest_at)? + handicap(oldest)?)).flatten();
    Some(walk.map(old).filter(|old| old.score < near.score).unwrap_or(near))
}
