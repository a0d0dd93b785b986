//! Which open job a unit prefers: by its own priorities, then urgency, then distance and waiting.

use hecs::Ref;
use smallvec::SmallVec;

use super::duty;
use crate::{
    defs::Ticks,
    sim::{
        core::{Goal, JobTag, Labour, Pool, Task, TaskId, Tick, UnitId, WorkPriority, World},
        map::{Distance, Pos},
    },
};

/// A chore has too few hands when it has less than one in so many of the crew.
const CREW_PER_CHORE: usize = 6;
/// A pile stops counting as fresh after this long.
const FRESH: Ticks = Ticks(120);

/// The walk to a job, less what its wait has earned, in the units of [`Distance`]. Lower is better.
type Score = i64;

#[derive(Clone, Copy)]
struct Choice {
    task: TaskId,
    score: Score,
    pool: Pool,
}

#[derive(Clone, Copy, PartialEq)]
enum Range {
    Nearby,
    Anywhere,
}

/// A unit that is looking for work.
struct Seeker<'a> {
    world: &'a World,
    id: UnitId,
    at: Pos,
    labour: Ref<'a, Labour>,
    /// A goal that it already serves.
    passing_over: Option<Goal>,
}

/// Work that is nearby or urgent comes first, whatever its priority: what lies far off has neighbours of its own.
pub fn preferred(world: &World, unit: UnitId) -> Option<TaskId> {
    let seeker = Seeker::new(world, unit, None)?;
    let choice = seeker.choose(Range::Nearby).or_else(|| seeker.choose(Range::Anywhere))?;
    Some(choice.task)
}

/// Whether a worker who has finished a cycle should leave for other work.
pub fn is_better_elsewhere(world: &World, unit: UnitId, shift: &Task) -> bool {
    let Some(seeker) = Seeker::new(world, unit, Some(shift.goal)) else { return true };
    let Some(own) = shift.pools().next().and_then(|pool| seeker.precedence(pool)) else { return true };
    let Some(other) = seeker.choose(Range::Nearby) else { return false };
    let loyalty = Score::from(Distance::steps(world.defs.rules.shift_loyalty).0);
    let is_clearly_better = is_short_handed(world, other.pool) || other.score < -loyalty;
    seeker.precedence(other.pool).is_some_and(|other| other < own || other == own && is_clearly_better)
}

fn is_short_handed(world: &World, pool: Pool) -> bool {
    pool.shifts.is_none() && world.board().hands_on(pool.work) < (world.crew().roster.len() / CREW_PER_CHORE).max(1)
}

fn as_distance(score: Score) -> Distance {
    Distance(score.clamp(0, u32::MAX.into()) as u32)
}

impl<'a> Seeker<'a> {
    fn new(world: &'a World, id: UnitId, passing_over: Option<Goal>) -> Option<Self> {
        Some(Self { world, id, at: world.body(id).at, labour: world.get(id)?, passing_over })
    }

    /// Lower comes first. `None` for work that the unit never does.
    fn precedence(&self, pool: Pool) -> Option<(WorkPriority, bool)> {
        self.labour.does(pool.work).then(|| (self.labour.priority(pool.work), !pool.urgent))
    }

    fn choose(&self, range: Range) -> Option<Choice> {
        let is_open = duty::open_pools(self.world, self.id, self.labour.duty);
        let mut pools: SmallVec<[_; 16]> = SmallVec::new();
        for (pool, oldest) in self.world.board().pools() {
            if let Some(precedence) = self.precedence(pool)
                && is_open(pool)
            {
                pools.push((precedence, pool, oldest));
            }
        }
        pools.sort_unstable();
        for equals in pools.chunk_by(|a, b| a.0 == b.0) {
            let equals = equals.iter().map(|&(_, pool, oldest)| (pool, oldest));
            let Some(best) = self.best_of(equals.clone(), range) else { continue };
            if best.pool.shifts.is_none() {
                return Some(best);
            }
            // Shifts never run out, so they give way to a chore that has too few hands.
            let neglected = equals.filter(|&(pool, _)| is_short_handed(self.world, pool));
            return self.best_of(neglected, range).or(Some(best));
        }
        None
    }

    fn best_of(&self, pools: impl Iterator<Item = (Pool, TaskId)>, range: Range) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        for (pool, oldest) in pools {
            let to_beat = best.map(|best| best.score);
            let Some(nearest) = self.nearest_in(pool, self.search_limit(pool, oldest, range, to_beat)) else {
                continue;
            };
            let choice = self.oldest_if_better(oldest, nearest).unwrap_or(nearest);
            if to_beat.is_none_or(|score| choice.score < score) {
                best = Some(choice);
            }
        }
        best
    }

    /// A pool is searched only as far as its jobs count as nearby, and could beat the best of the pools before it.
    fn search_limit(&self, pool: Pool, oldest: TaskId, range: Range, to_beat: Option<Score>) -> Distance {
        let Task { at, posted, .. } = *self.world.task(oldest);
        let most_neglect = self.neglect(pool, posted);
        let horizon = if range == Range::Anywhere || pool.urgent {
            Distance::ANY
        } else {
            Distance::steps(self.world.defs.rules.nearby_work) + as_distance(most_neglect)
        };
        let oldest_at_best = Score::from(self.at.distance(at).0) - self.earned(self.world.now() - posted);
        match to_beat {
            Some(score) if score <= oldest_at_best => horizon.min(as_distance(score + most_neglect)),
            _ => horizon,
        }
    }

    fn nearest_in(&self, pool: Pool, limit: Distance) -> Option<Choice> {
        let (world, tags) = (self.world, [JobTag::Open(pool)]);
        let found = world.board().jobs.best(&world.map, self.at, tags, limit, |id| self.handicap(id))?;
        let score = Score::from(found.distance.0) - self.neglect(pool, world.task(found.thing).posted);
        Some(Choice { task: found.thing, score, pool })
    }

    /// So that no job starves, a pool's oldest is worth a walk for all the time that it has waited longer than the nearest.
    fn oldest_if_better(&self, oldest: TaskId, nearest: Choice) -> Option<Choice> {
        if oldest == nearest.task {
            return None;
        }
        let Task { at, posted, .. } = *self.world.task(oldest);
        let nearest_posted = self.world.task(nearest.task).posted;
        let credit = self.neglect(nearest.pool, nearest_posted) + self.earned(nearest_posted - posted);
        let longest_walk = as_distance(nearest.score + credit);
        if self.at.distance(at) >= longest_walk {
            return None;
        }
        let walk = self.world.map.walk_up_to(self.at, at, longest_walk)? + self.handicap(oldest)?;
        (walk < longest_walk).then_some(Choice { task: oldest, score: Score::from(walk.0) - credit, ..nearest })
    }

    /// `None` for a job that the unit may not take.
    fn handicap(&self, id: TaskId) -> Option<Distance> {
        let Task { goal, posted, .. } = *self.world.task(id);
        if Some(goal) == self.passing_over || !duty::allows(self.world, self.labour.duty, goal) {
            return None;
        }
        // A fresh pile is left for a while, so that a gatherer makes up a full load.
        let is_fresh_pile = goal.tile().is_some() && goal.item().is_some() && self.world.now() - posted < FRESH;
        Some(Distance::steps(if is_fresh_pile { self.world.defs.rules.fresh_pile } else { 0 }))
    }

    /// What a job has earned since anyone last took up its kind of work.
    fn neglect(&self, pool: Pool, posted: Tick) -> Score {
        let served = self.world.colony.last_served.get(&pool.work).copied().unwrap_or_default();
        self.earned(self.world.now() - served.max(posted))
    }

    fn earned(&self, waited: Ticks) -> Score {
        Score::from(waited.0) * Score::from(Distance::steps(1).0) / Score::from(self.world.defs.rules.patience.0)
    }
}
