//! Who someone is: a full name, a past, a passion and a wish.

use super::{ailments, bonds, conditions, gear, mind, skills, tales};
use crate::{
    defs::{PastDef, PastId, Text, WishId, WorkId},
    sim::{
        core::{Tick, UnitId, WorkPriority, World},
        work::duty,
    },
};

/// The component of a person. One that a scenario has drawn has none of these things.
#[derive(Clone, Default)]
pub struct Life {
    pub surname: Option<Text>,
    pub past: Option<PastId>,
    pub wish: Option<WishId>,
    pub is_wish_granted: bool,
    /// When it joined the crew or, if it is from before there were pasts, was given one.
    pub began: Tick,
    /// When it last did the work that it has a passion for.
    pub last_passion: Tick,
}

pub fn past(world: &World, unit: UnitId) -> Option<&PastDef> {
    Some(&world.defs[world.get::<Life>(unit)?.past?])
}

pub fn passion(world: &World, unit: UnitId) -> Option<WorkId> {
    past(world, unit)?.passion
}

pub fn full_name(world: &World, unit: UnitId) -> String {
    let name = &world.unit(unit).name;
    match world.get::<Life>(unit).and_then(|life| life.surname.clone()) {
        Some(surname) => format!("{name} {surname}"),
        None => name.to_string(),
    }
}

/// Gives a newcomer a past, with all that comes of it.
pub fn deal(world: &mut World, unit: UnitId) {
    let pasts = pasts_that_suit(world, unit, |_| true);
    let past = world.colony.dice.pick(&pasts).copied();
    begin(world, unit, past);
    if let Some(past) = past {
        outfit_from(world, unit, past);
    }
}

/// Gives someone who has been here all along a past that takes nothing away, and fits its best work if any does.
pub fn deal_late(world: &mut World, unit: UnitId) {
    let best = skills::by_practice(world, unit).first().copied();
    let mut pasts = pasts_that_suit(world, unit, |past| past.never.is_empty() && past.passion == best);
    if pasts.is_empty() {
        pasts = pasts_that_suit(world, unit, |past| past.never.is_empty());
    }
    let past = world.colony.dice.pick(&pasts).copied();
    begin(world, unit, past);
}

/// Those whose passion is for work that it can do. In a small crew, they are also nobody else's.
fn pasts_that_suit(world: &World, unit: UnitId, passes: impl Fn(&PastDef) -> bool) -> Vec<PastId> {
    let (defs, kind) = (&world.defs, world.unit(unit).kind);
    let can_do = |work| duty::can_ever_do(world, kind, work) && !world.never_does(unit, work);
    let mut pasts: Vec<PastId> =
        defs.ids().filter(|&id| passes(&defs[id]) && defs[id].passion.is_none_or(can_do)).collect();
    let latest = world.crew().roster.iter().rev().take(pasts.len().saturating_sub(1));
    for taken in latest.filter_map(|&other| world.get::<Life>(other)?.past) {
        pasts.retain(|&past| past != taken);
    }
    pasts
}

fn begin(world: &mut World, unit: UnitId, past: Option<PastId>) {
    let (defs, now) = (world.defs.clone(), world.now());
    let mut surnames: Vec<_> = defs.society.surnames.0.iter().collect();
    for &other in world.crew().roster.iter().rev().take(surnames.len().min(100) / 2) {
        let taken = world.get::<Life>(other).and_then(|life| life.surname.clone());
        surnames.retain(|&surname| Some(surname) != taken.as_ref());
    }
    let surname = tales::pick(world, &surnames, unit).copied().cloned();
    let is_scorned = |wish| mind::of_traits(world, unit, |it| it.scorns.contains(&wish).into()) > 0;
    let is_open = |&wish: &WishId| !is_scorned(wish) && !conditions::holds(world, &defs[wish].granted_if, Some(unit));
    let wishes: Vec<_> = defs.ids().filter(is_open).collect();
    let wish = world.colony.dice.pick(&wishes).copied();
    world.attach(unit, Life { surname, past, wish, is_wish_granted: false, began: now, last_passion: now });
}

/// Its skills, its gear, and a leaning to its passion.
pub fn outfit_from(world: &mut World, unit: UnitId, past: PastId) {
    let defs = world.defs.clone();
    for (&work, level) in &defs[past].skills {
        skills::raise_to(world, unit, work, level.0 as u32);
    }
    for &item in &defs[past].gear {
        gear::arrive_with(world, unit, item);
    }
    if let Some(work) = defs[past].passion
        && world.work_priority(unit, work) >= WorkPriority::NORMAL
    {
        world.set_work_priority(unit, work, WorkPriority::new(2));
    }
}

/// What has become of someone, but for their end: their bonds, their marks and their wish, in sentences.
pub fn in_short(world: &World, unit: UnitId, is_gone: bool) -> Vec<String> {
    let (defs, mut said) = (&world.defs, bonds::in_words(world, unit));
    let marks = ailments::of(world, unit).into_iter().filter(|it| it.until.is_none());
    let marks: Vec<_> = marks.map(|it| defs[it.kind].name.to_lowercase()).collect();
    if !marks.is_empty() {
        said.push(format!("Marked for life: {}.", marks.join(", ")));
    }
    if let Some(life) = world.get::<Life>(unit)
        && let Some(wish) = life.wish
    {
        let verb = match (life.is_wish_granted, is_gone) {
            (true, _) => "Got",
            (false, true) => "Never got",
            (false, false) => "Still wishes for",
        };
        said.push(format!("{verb} {}.", defs[wish].name));
    }
    said
}

/// "Ada Voss, once a pump tender,".
pub fn introduction(world: &World, unit: UnitId) -> String {
    let once = past(world, unit).map(|past| format!(", once {},", past.name));
    full_name(world, unit) + &once.unwrap_or_default()
}
