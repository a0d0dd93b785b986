//! Carries a worker through the steps of its plan.

use crate::{
    defs::Ticks,
    sim::{
        plans::mind,
        world::{Deed, Effort, JobKind, Stint, Stir, Stock, TaskId, UnitId, Verb, World},
    },
};

/// Does all that a unit does in this tick, once it stands. A finished piece of work is returned for its system to apply.
/// Without `may_set_out`, any new walk is put off until the next tick.
pub fn run(world: &mut World, unit: UnitId, may_set_out: bool) -> Option<(TaskId, Deed)> {
    // Those who acted before it may have done away with it, or given it something else to do.
    let id = world.find(unit)?.task.filter(|_| world.body(unit).wake.is_none())?;
    loop {
        let step = *world.task(id).plan.steps.front()?;
        let at = world.body(unit).at;
        if !step.reach.is_met(at, step.at) {
            if !may_set_out {
                world.wake_in(unit, Ticks(1));
                return None;
            }
            let Some(route) = world.map.route(at, step.at, step.reach) else {
                world.upset(id);
                return None;
            };
            world.set_route(unit, route);
            if world.set_out(unit) {
                return None;
            }
            continue;
        }
        if let Verb::Work(deed, effort) = step.verb
            && let Some(left) = work(world, id, unit, deed, effort)
        {
            world.wake_in(unit, left);
            return None;
        }
        world.take_step(id);
        let is_last = world.task(id).plan.steps.is_empty();
        if is_last {
            finish(world, id, step.verb);
        }
        match step.verb {
            Verb::Arrive | Verb::Take(..) | Verb::Put(..) => {}
            Verb::Drop => _ = world.spill_all(Stock::Load(id), at),
            Verb::Work(deed, _) => {
                if !is_last {
                    world.wake_in(unit, Ticks(1));
                }
                return Some((id, deed));
            }
        }
    }
}

/// Begins or ends a stint. Returns how long the work still takes.
fn work(world: &mut World, id: TaskId, unit: UnitId, deed: Deed, effort: Effort) -> Option<Ticks> {
    let (now, job) = (world.now(), world.task(id).job);
    let trade = (job.kind != JobKind::Own && !matches!(deed, Deed::Linger | Deed::Shoot(_))).then_some(job.work);
    let done = world.task(id).progress_at(now);
    if done >= effort {
        // Only batches follow one another so closely that the part of a tick left over counts.
        let spare = Effort(if matches!(deed, Deed::Produce(_)) { done.0 - effort.0 } else { 0 });
        let (progress, stint) = world.task_progress(id);
        (*progress, *stint) = (spare, None);
        if let Some(trade) = trade {
            let practice = world.life_mut(unit).practice.entry(trade).or_default();
            *practice = practice.saturating_add((effort.0 / 100) as u32);
        }
        return None;
    }
    let pace = mind::productivity(world, unit, trade, deed);
    let (progress, stint) = world.task_progress(id);
    (*progress, *stint) = (done, Some(Stint { since: now, pace }));
    if matches!(deed, Deed::Produce(_) | Deed::Use(..) | Deed::Attend(_) | Deed::Heal(_)) {
        // These change how its needs move.
        world.stir(Stir::Rouse(unit));
    }
    Some(Ticks((effort.0 - done.0).div_ceil(pace.into()).try_into().unwrap_or(u32::MAX)))
}

fn finish(world: &mut World, id: TaskId, last: Verb) {
    world.stir(Stir::Finished(id));
    let kind = world.task(id).job.kind;
    // A wall may yet have to wait, so a build is counted when it stands.
    match last {
        Verb::Work(Deed::Consume(..), _) => world.colony.count_done("eat"),
        _ if last == Verb::Drop || matches!(kind, JobKind::Build | JobKind::Order | JobKind::Own) => {}
        _ => world.colony.count_done(kind.key()),
    }
}
