//! Wounds and illnesses: how they begin, what a doctor does for them, and what they leave.

use super::{
    bonds, health,
    mind::{self, Mind},
    outfit,
    tales::{self, Cast},
};
use crate::{
    defs::{AilmentDef, AilmentId, Ticks},
    sim::core::{Feature, Stir, Tick, Tone, UnitId, World},
};

/// The component of a person who has any, or has lately got over one.
#[derive(Clone, Default)]
pub struct Ailing(pub Vec<Ailment>);

#[derive(Clone)]
pub struct Ailment {
    pub kind: AilmentId,
    /// Of a wound: "hit by pirate fire".
    pub cause: String,
    /// `None` for one that is for life.
    pub until: Option<Tick>,
    /// How well it has been tended, in percent.
    pub care: Option<u32>,
    /// All that is left of it is that it cannot be caught again.
    pub is_over: bool,
}

/// Those that it suffers from now.
pub fn of(world: &World, unit: UnitId) -> Vec<Ailment> {
    world.get::<Ailing>(unit).iter().flat_map(|ailing| &ailing.0).filter(|it| !it.is_over).cloned().collect()
}

pub fn has_any(world: &World, unit: UnitId, is_so: impl Fn(&Ailment, &AilmentDef) -> bool) -> bool {
    world
        .get::<Ailing>(unit)
        .is_some_and(|ailing| ailing.0.iter().any(|it| !it.is_over && is_so(it, &world.defs[it.kind])))
}

pub fn needs_a_doctor(world: &World, unit: UnitId) -> bool {
    has_any(world, unit, |it, _| it.until.is_some() && it.care.is_none())
}

pub fn keeps_to_a_bed(world: &World, unit: UnitId) -> bool {
    has_any(world, unit, |_, def| def.bedrest)
}

/// "hit by pirate fire".
pub fn latest_harm(world: &World, unit: UnitId) -> Option<String> {
    of(world, unit).into_iter().rev().map(|it| it.cause).find(|cause| !cause.is_empty())
}

/// Returns whether it is new to the unit.
pub fn give(world: &mut World, unit: UnitId, kind: AilmentId, cause: &str) -> bool {
    let has_had_it = world.get::<Ailing>(unit).is_some_and(|ailing| ailing.0.iter().any(|it| it.kind == kind));
    if has_had_it || !world.is::<Mind>(unit) {
        return false;
    }
    let until = world.defs[kind].lasts.map(|lasts| world.now() + lasts);
    let mut ailing = world.detach::<Ailing>(unit).unwrap_or_default();
    ailing.0.push(Ailment { kind, cause: cause.into(), until, care: None, is_over: false });
    world.attach(unit, ailing);
    changed(world, unit);
    true
}

/// The same for one that comes of itself, or `from` another person, and is told of.
pub fn strike(world: &mut World, unit: UnitId, kind: AilmentId, from: Option<UnitId>) {
    let defs = world.defs.clone();
    let (def, tales) = (&defs[kind], &defs.society.tales);
    if (def.spreads == 0 || world.has(Feature::Illness)) && give(world, unit, kind, "") {
        let name = def.name.to_lowercase();
        match (from, def.lasts) {
            (Some(other), _) => _ = tales::note_in_their_lives(world, &tales.caught, Cast::of_two(unit, other, &name)),
            (None, Some(_)) => tales::tell(world, &tales.fell_ill, Cast::of(unit, &name), Tone::Trouble),
            (None, None) => tales::tell(world, &tales.marked, Cast::of(unit, &name), Tone::Trouble),
        }
    }
}

/// One wound comes of one mishap, however many blows there are in it.
pub fn wound(world: &mut World, unit: UnitId, cause: &str) {
    let defs = world.defs.clone();
    let is_fresh = |it: &Ailment, def: &AilmentDef| {
        def.wound > 0 && it.until.zip(def.lasts).is_some_and(|(until, lasts)| until + Ticks::HOUR > world.now() + lasts)
    };
    if !world.has(Feature::Wounds) || !world.is::<Mind>(unit) || has_any(world, unit, is_fresh) {
        return;
    }
    let lots = defs.all::<AilmentDef>().flat_map(|(kind, def)| std::iter::repeat_n(kind, def.wound as usize));
    let kind = world.colony.dice.pick(&lots.collect::<Vec<_>>()).copied();
    let Some(kind) = kind else { return };
    // An old one of its kind is opened again.
    if let Some(Ailing(all)) = world.get_mut(unit) {
        all.retain(|it| it.kind != kind);
    }
    give(world, unit, kind, cause);
    let name = world.unit(unit).name.clone();
    mind::remember_of(world, unit, defs.society.thoughts.wounded, "", cause);
    for (kind, other) in bonds::named(world, unit) {
        if let Some(thought) = defs.society.bond(kind).hurt {
            mind::remember_of(world, other, thought, &name, cause);
        }
    }
    tales::tell(world, &defs.society.tales.wounded, Cast::of(unit, cause), Tone::Trouble);
}

/// Perfect care halves the time that is left, and leaves no mark.
pub fn tend(world: &mut World, unit: UnitId, care: u32) {
    let now = world.now();
    for it in world.get_mut::<Ailing>(unit).into_iter().flat_map(|ailing| &mut ailing.0) {
        if let Some(until) = it.until.filter(|_| it.care.is_none() && !it.is_over) {
            (it.care, it.until) =
                (Some(care), Some(now + Ticks((until - now).0.min(u32::MAX / 200) * (200 - care) / 200)));
        }
    }
    changed(world, unit);
}

/// An hour.
pub fn pass(world: &mut World, unit: UnitId) {
    let (defs, now) = (world.defs.clone(), world.now());
    let Some(ailing) = world.get_mut::<Ailing>(unit) else { return };
    let ended: Vec<_> = ailing.0.extract_if(.., |it| it.until.is_some_and(|until| until <= now)).collect();
    for it in ended.iter().filter(|it| !it.is_over) {
        let until = defs[it.kind].immune.map(|immune| now + immune);
        ailing.0.extend(until.map(|_| Ailment { until, is_over: true, ..it.clone() }));
    }
    let harm = ailing.0.iter().filter(|it| !it.is_over && it.care.is_none()).map(|it| defs[it.kind].harms).sum();
    if ailing.0.is_empty() {
        world.detach::<Ailing>(unit);
    }
    health::sap(world, unit, harm);
    outfit::fit_work(world, unit);
    for it in ended.iter().filter(|it| !it.is_over) {
        let risk = defs[it.kind].risk * (100 - it.care.unwrap_or(0)) / 100;
        if let Some(mark) = defs[it.kind].leaves.filter(|_| world.colony.dice.below(100) < risk) {
            strike(world, unit, mark, None);
        }
        changed(world, unit);
    }
}

fn changed(world: &mut World, unit: UnitId) {
    outfit::fit_work(world, unit);
    world.stir(Stir::Rouse(unit));
    world.stir(Stir::Unit(unit));
}
