//! Low morale: first a warning, and then a break that suits the person.

use super::{activity, habits};
use crate::{
    defs::{ActivityId, ActivityKind, Category, Ticks},
    sim::{
        core::{Downed, Duty, Feature, Goal, Refusal, Stir, Tick, Tone, UnitId, World},
        people::{
            ailments, bonds, day,
            mind::{self, Mind, Thought},
            tales::{self, Cast},
            vitals,
        },
        work::ending,
    },
};

/// The component of someone who is near to a break, or in one.
#[derive(Clone, Copy)]
pub struct Strain {
    /// When the warning was given.
    pub since: Tick,
    /// The break that it threatens.
    pub feared: ActivityId,
    pub has_broken: bool,
}

/// A warning stands until morale is this much above the limit, so that it does not flicker.
const RELIEF_MARGIN: i32 = 3;

/// The morale below which a unit is near to a break.
pub fn limit(world: &World, unit: UnitId) -> i32 {
    world.defs.society.breaks_below + mind::of_traits(world, unit, |it| it.brittle)
}

pub fn strain(world: &World, unit: UnitId) -> Option<Strain> {
    world.get::<Strain>(unit).map(|strain| *strain)
}

/// An hour.
pub fn pass(world: &mut World, unit: UnitId) {
    if !world.has(Feature::Breaks) || activity::is_in_a_break(world, unit) {
        return;
    }
    let (morale, limit) = (mind::morale(world, unit), limit(world, unit));
    let has_just_broken = mind::remembers(world, unit, world.defs.society.thoughts.after_break);
    let is_spared = mind::has_time_off(world, unit) || world.is::<Downed>(unit) || has_just_broken;
    match strain(world, unit) {
        Some(strain) if strain.has_broken => {
            world.detach::<Strain>(unit);
            mind::remember(world, unit, Some(world.defs.society.thoughts.after_break));
        }
        Some(_) if morale >= limit + RELIEF_MARGIN || is_spared => _ = world.detach::<Strain>(unit),
        Some(strain) if morale < limit && world.now() - strain.since >= world.defs.society.breaks_after => {
            give_way(world, unit, strain)
        }
        None if morale < limit && !is_spared => warn(world, unit),
        _ => {}
    }
}

/// A trait's own break, or else any.
fn warn(world: &mut World, unit: UnitId) {
    let open = habits::open_to(world, unit, ActivityKind::Break);
    let own = open.iter().copied().find(|&id| mind::of_traits(world, unit, |it| (it.breaks == Some(id)).into()) > 0);
    let Some(feared) = own.or_else(|| world.colony.dice.pick(&open).copied()) else { return };
    world.attach(unit, Strain { since: world.now(), feared, has_broken: false });
    let (news, at) = (warning(world, unit).unwrap_or_default(), world.body(unit).at);
    world.note(Tone::Trouble, news, Some(at));
}

/// "Ada may start sulking in 5h: Hungry -4, Cold -4."
pub fn warning(world: &World, unit: UnitId) -> Option<String> {
    let strain = strain(world, unit).filter(|strain| !strain.has_broken)?;
    let left = strain.since + world.defs.society.breaks_after - world.now();
    let when = if left == Ticks(0) { "at any moment".into() } else { format!("in {}", left.roughly()) };
    let doing = tales::fill_in(&world.defs[strain.feared].doing, &[("{other}", "someone")]);
    Some(format!("{} may start {doing} {when}: {}.", world.unit(unit).name, causes(world, unit, ToString::to_string)))
}

/// The three thoughts that weigh most.
fn causes(world: &World, unit: UnitId, words: fn(&Thought) -> String) -> String {
    let thoughts = mind::thoughts(world, unit);
    let worst: Vec<_> = thoughts.iter().filter(|thought| thought.morale < 0).take(3).map(words).collect();
    if worst.is_empty() { "nothing to be glad of".into() } else { worst.join("; ") }
}

/// It waits for the unit to be awake, for the break's own hours, and for any danger to pass.
fn give_way(world: &mut World, unit: UnitId, strain: Strain) {
    let (defs, hours) = (world.defs.clone(), day::today(world, unit).state.category);
    let is_in_its_hours = |id: ActivityId| [Category::Any, hours].contains(&defs[id].hours);
    let is_calm = world.colony.vital.is_empty() && !world.has_hazards();
    if vitals::is_asleep(world, unit) || !is_in_its_hours(strain.feared) || !is_calm {
        return;
    }
    // One that has no place gives way to another, but never to a worse one than was warned of.
    let mut others = habits::open_to(world, unit, ActivityKind::Break);
    others.retain(|&mut id| is_in_its_hours(id) && !defs[id].fells && defs[id].harms == 0);
    let cause = causes(world, unit, |thought| thought.text.clone());
    for id in [strain.feared].into_iter().chain(others) {
        if let Some(goal) = activity::find(world, unit, id)
            && activity::propose(world, unit, goal)
        {
            world.attach(unit, Strain { has_broken: true, ..strain });
            world.colony.count_done("break");
            habits::rest_from(world, unit, id);
            tales::tell(world, &defs[id].tale, Cast { unit, other: goal.unit(world), cause: &cause }, Tone::Trouble);
            if defs[id].joined {
                call_friends(world, unit, goal);
            }
            return;
        }
    }
}

fn call_friends(world: &mut World, unit: UnitId, goal: Goal) {
    for friend in bonds::dear_ones(world, unit) {
        if world.duty(friend) != Duty::Off
            && !ailments::keeps_to_a_bed(world, friend)
            && activity::propose(world, friend, goal)
        {
            tales::tell(world, &world.defs.clone().society.tales.joined, Cast::of_two(friend, unit, ""), Tone::Trouble);
        }
    }
}

/// Ends a break. One that only threatens must be warned of afresh.
pub fn calm(world: &mut World, unit: UnitId) {
    if activity::is_in_a_break(world, unit) {
        ending::interrupt(world, unit);
    } else if strain(world, unit).is_some_and(|strain| !strain.has_broken) {
        world.detach::<Strain>(unit);
    }
}

pub fn check_time_off(world: &World, unit: UnitId) -> Result<(), Refusal> {
    if world.is::<Mind>(unit) { Ok(()) } else { Err(Refusal::NotAPerson) }
}

/// It heads off a break, and does not end one.
pub fn set_time_off(world: &mut World, unit: UnitId, is_off: bool) {
    let (until, thought) = (world.now() + world.defs.society.time_off, world.defs.society.thoughts.time_off);
    if let Some(mind) = world.get_mut::<Mind>(unit) {
        mind.off_until = is_off.then_some(until);
    }
    if is_off {
        if strain(world, unit).is_some_and(|strain| !strain.has_broken) {
            world.detach::<Strain>(unit);
        }
        mind::remember(world, unit, Some(thought));
    } else {
        mind::forget(world, unit, thought);
    }
    world.stir(Stir::Rouse(unit));
}
