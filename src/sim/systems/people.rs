//! Homes, collapses, departures and deaths.

use crate::{
    defs::{Pressure, Ticks, UnitKind},
    sim::{
        map::{Distance, Pos},
        plans::{Worker, air, leisure, mind},
        tasks,
        world::{BuildingId, Goal, Outcome, Place, Sign, Stir, Tone, UnitId, World},
    },
};

/// Returns whether the colonist is still alive.
pub fn review(world: &mut World, id: UnitId) -> bool {
    let now = world.now();
    if world.life(id).health.level(now) == 0 {
        die(world, id);
        return false;
    }
    find_home(world, id);
    fall_or_rise(world, id);
    let (is_miserable, patience) =
        (mind::morale(world, id) < world.defs.rules.miserable, world.defs.rules.leaves_after);
    let life = world.life_mut(id);
    life.miserable_since = is_miserable.then(|| life.miserable_since.unwrap_or(now));
    if life.miserable_since.is_some_and(|since| now - since >= patience) && !std::mem::replace(&mut life.leaving, true)
    {
        note(world, id, Tone::Trouble, "has had enough, and is leaving");
    }
    let goal = world.unit(id).task.map(|task| world.task(task).goal);
    let is_occupied = matches!(goal, Some(Goal::Leave | Goal::Need(_, Pressure::Urgent) | Goal::Fight | Goal::Flee));
    if world.life(id).leaving
        && !is_occupied
        && !world.colony.downed.contains(&id)
        && leisure::leave(world, Worker::of(world, id)).is_some()
    {
        tasks::give(world, id, Goal::Leave);
    }
    true
}

/// Routine news is logged, and the rest is for the chronicle too.
pub(super) fn note(world: &mut World, id: UnitId, tone: Tone, news: &str) {
    let (text, at) = (format!("{} {news}.", world.unit(id).name), world.body(id).at);
    if tone == Tone::Routine { world.note(Tone::Notable, text, Some(at)) } else { world.record(tone, text, Some(at)) }
}

/// Hunger drives a colonist on to the last. It is once that lets up that the weak collapse.
fn fall_or_rise(world: &mut World, id: UnitId) {
    let (health, limit) = (world.life(id).health, world.defs.rules.downed_below);
    let was_down = world.colony.downed.contains(&id);
    let is_down = health.level(world.now()) < if was_down { 2 * limit } else { limit }
        && (world.life(id).bleeding || !health.is_falling());
    if is_down != was_down {
        let task = world.unit(id).task;
        task.into_iter().for_each(|task| tasks::suspend(world, task));
        world.set_downed(id, is_down);
        let (tone, news) = if is_down { (Tone::Danger, "is down") } else { (Tone::Routine, "is up again") };
        note(world, id, tone, news);
        world.stir(Stir::Rouse(id));
    }
}

/// Whoever picks up one of the downed binds its wounds first.
pub fn lift(world: &mut World, carrier: UnitId, patient: UnitId) {
    if world.colony.downed.contains(&patient) {
        world.life_mut(patient).bleeding = false;
        world.stir(Stir::Rouse(patient));
        world.set_passenger(carrier, Some(patient));
    }
}

pub(super) fn vacancy(world: &World, from: Pos) -> Option<BuildingId> {
    let has_air = |id| air::suits(world, world.entrance(id));
    Some(world.buildings().nearest(&world.map, from, [Sign::Vacant], Distance::ANY, has_air)?.thing)
}

fn find_home(world: &mut World, id: UnitId) {
    let (at, home) = (world.body(id).at, world.life(id).home());
    if home
        .map(|home| world.entrance(home.building))
        .is_some_and(|door| world.map.reaches(at, door) && air::suits(world, door))
    {
        return;
    }
    let Some(vacant) = vacancy(world, at) else { return };
    let number = (0..u8::MAX).find(|&number| world.residents(vacant).iter().all(|bed| bed.0 != number));
    world.set_home(id, number.map(|number| Place { building: vacant, number }));
}

fn die(world: &mut World, id: UnitId) {
    let (now, life) = (world.now(), world.life(id));
    let cause = life.needs.keys().find(|&&need| life.level(need, now) == 0 && world.defs[need].kills_in.is_some());
    let news = cause.map_or(if life.bleeding { "has bled to death" } else { "has died" }.into(), |&need| {
        format!("has died, {}", world.defs[need].desperate)
    });
    drop(life);
    note(world, id, Tone::Danger, &news);
    remove(world, id);
    let last = world.colony.story.deaths.last().copied();
    world.colony.story.deaths.push(now);
    // One death an hour is mourned by all; more would only renew the same thought.
    if last.is_none_or(|last| now - last >= Ticks::HOUR) {
        world.crew().roster.clone().into_iter().for_each(|other| world.remember(other, Some(world.defs.rules.grief)));
    }
}

pub fn depart(world: &mut World, id: UnitId) {
    note(world, id, Tone::Notable, "has gone back underground");
    remove(world, id);
}

fn remove(world: &mut World, id: UnitId) {
    let kind = world.unit(id).kind;
    tasks::dismiss(world, id);
    if world.crew().roster.is_empty() {
        world.end(Outcome::Lost);
    } else if world.defs[kind].leads && world.crew().count(kind) == 0 {
        succeed(world, kind);
    }
}

/// The longest-serving takes the captain's post, if possible someone who is not needed to fight.
fn succeed(world: &mut World, post: UnitKind) {
    let fitness = |&id: &UnitId| (world.life(id).leaving, world.defs[world.unit(id).kind].fights);
    let Some(heir) = world.crew().roster.iter().copied().min_by_key(fitness) else { return };
    let task = world.unit(heir).task;
    task.into_iter().for_each(|task| tasks::suspend(world, task));
    world.set_kind(heir, post);
    note(world, heir, Tone::Notable, &format!("takes over as {}", world.defs[post].name.to_lowercase()));
}
