//! Who is what to whom. A bond is the same from both sides, and grows only from encounters.

use smallvec::SmallVec;

use super::{
    mind,
    tales::{self, Cast},
};
use crate::{
    defs::{BondKind, Encounter},
    sim::{
        core::{Feature, Tone, UnitId, World},
        dice::Dice,
    },
};

/// The component of a person: the few whom it knows best.
#[derive(Clone, Default)]
pub struct Bonds(pub SmallVec<[Bond; MOST_KNOWN]>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bond {
    pub with: UnitId,
    /// From -100 to 100.
    pub liking: i32,
    /// `None` while they are only acquainted.
    pub kind: Option<BondKind>,
}

pub const MOST_KNOWN: usize = 8;
/// The rest of its places are kept for acquaintances.
const MOST_BONDS: usize = 5;
/// Two whose chemistry is below this get on each other's nerves.
const AT_ODDS: i32 = -45;
/// Two become partners only above this.
const IN_TUNE: i32 = 55;

pub fn of(world: &World, unit: UnitId) -> SmallVec<[Bond; MOST_KNOWN]> {
    world.get::<Bonds>(unit).map(|bonds| bonds.0.clone()).unwrap_or_default()
}

/// The closest first.
pub fn named(world: &World, unit: UnitId) -> SmallVec<[(BondKind, UnitId); MOST_BONDS]> {
    let mut named: SmallVec<_> = of(world, unit).iter().filter_map(|bond| Some((bond.kind?, bond.with))).collect();
    named.sort_unstable();
    named
}

pub fn those(world: &World, unit: UnitId, kind: BondKind) -> impl Iterator<Item = UnitId> + use<> {
    named(world, unit).into_iter().filter(move |bond| bond.0 == kind).map(|bond| bond.1)
}

pub fn dear_ones(world: &World, unit: UnitId) -> Vec<UnitId> {
    named(world, unit).into_iter().filter(|bond| bond.0 != BondKind::Rival).map(|bond| bond.1).collect()
}

pub fn between(world: &World, unit: UnitId, other: UnitId) -> Option<BondKind> {
    world.get::<Bonds>(unit)?.0.iter().find(|bond| bond.with == other)?.kind
}

/// How well two would get on: by chance, fixed for the pair, and by their traits.
fn chemistry(world: &World, a: UnitId, b: UnitId) -> i32 {
    let pair = a.min(b).serial().0 << 32 ^ a.max(b).serial().0;
    let warmth = |unit| mind::of_traits(world, unit, |it| it.warmth);
    Dice::seeded(world.colony.seed.rotate_left(17) ^ pair).below(201) as i32 - 100 + warmth(a) + warmth(b)
}

pub fn are_at_odds(world: &World, a: UnitId, b: UnitId) -> bool {
    match between(world, a, b) {
        Some(kind) => kind == BondKind::Rival,
        None => chemistry(world, a, b) < AT_ODDS,
    }
}

/// Time at close quarters, which draws most people together and some apart.
pub fn rub_along(world: &mut World, a: UnitId, b: UnitId, encounter: &Encounter) {
    let liking = if are_at_odds(world, a, b) { -encounter.liking } else { encounter.liking };
    change(world, a, b, liking, &encounter.cause);
}

pub fn meet(world: &mut World, a: UnitId, b: UnitId, encounter: &Encounter) {
    change(world, a, b, encounter.liking, &encounter.cause);
}

fn change(world: &mut World, a: UnitId, b: UnitId, by: i32, cause: &str) {
    if !world.has(Feature::Bonds) || !acquaint(world, a, b) {
        return;
    }
    let Some(old) = of(world, a).into_iter().find(|bond| bond.with == b) else { return };
    let liking = (old.liking + by).clamp(-100, 100);
    let kind = kind_for(world, a, Bond { liking, ..old });
    write(world, a, b, liking, kind);
    if kind != old.kind {
        let society = &world.defs.clone().society;
        let tale = kind.map(|new| &society.bond(new).begins).or(old.kind.map(|old| &society.bond(old).ends));
        if let Some(tale) = tale {
            tales::tell(world, tale, Cast::of_two(a, b, cause), Tone::Notable);
        }
    }
}

/// A bond outlasts the liking that made it, until that is all gone.
fn kind_for(world: &World, unit: UnitId, Bond { with, liking, kind }: Bond) -> Option<BondKind> {
    let society = &world.defs.society;
    let both = |passes: &dyn Fn(UnitId) -> bool| passes(unit) && passes(with);
    let are_free = || both(&|one| those(world, one, BondKind::Partner).next().is_none());
    match kind {
        Some(BondKind::Kin) => kind,
        Some(BondKind::Rival) => kind.filter(|_| liking < 0),
        Some(BondKind::Friend)
            if liking >= society.partner.from && chemistry(world, unit, with) > IN_TUNE && are_free() =>
        {
            Some(BondKind::Partner)
        }
        Some(BondKind::Friend | BondKind::Partner) => kind.filter(|_| liking > 0),
        None if (society.rival.from + 1..society.friend.from).contains(&liking) => None,
        None if !both(&|one| named(world, one).len() < MOST_BONDS) => None,
        None => Some(if liking > 0 { BondKind::Friend } else { BondKind::Rival }),
    }
}

/// Gives two a bond outright, as kin have one. Returns whether both could take it.
pub fn tie(world: &mut World, a: UnitId, b: UnitId, kind: BondKind) -> bool {
    let has_a_place = |one| between(world, a, b).is_some() || named(world, one).len() < MOST_BONDS;
    let is_taken = |one| kind == BondKind::Partner && those(world, one, kind).next().is_some();
    let can_be = !is_taken(a) && !is_taken(b) && has_a_place(a) && has_a_place(b) && acquaint(world, a, b);
    if can_be {
        write(world, a, b, world.defs.society.bond(kind).from, Some(kind));
    }
    can_be
}

/// To make a place, each forgets the acquaintance that matters least. Returns whether the two are people who can know each other.
fn acquaint(world: &mut World, a: UnitId, b: UnitId) -> bool {
    if a == b || !world.is::<Bonds>(a) || !world.is::<Bonds>(b) {
        return false;
    } else if of(world, a).iter().any(|bond| bond.with == b) {
        return true;
    }
    for (one, other) in [(a, b), (b, a)] {
        let known = of(world, one);
        if known.len() >= MOST_KNOWN
            && let Some(least) = known.iter().min_by_key(|bond| (bond.kind.is_some(), bond.liking.abs()))
        {
            part(world, one, least.with);
        }
        if let Some(Bonds(known)) = world.get_mut(one) {
            known.push(Bond { with: other, liking: 0, kind: None });
        }
    }
    true
}

fn write(world: &mut World, a: UnitId, b: UnitId, liking: i32, kind: Option<BondKind>) {
    for (one, with) in [(a, b), (b, a)] {
        let known = world.get_mut::<Bonds>(one).into_iter().flat_map(|bonds| &mut bonds.0);
        for bond in known.filter(|bond| bond.with == with) {
            *bond = Bond { with, liking, kind };
        }
    }
}

fn part(world: &mut World, a: UnitId, b: UnitId) {
    for (one, other) in [(a, b), (b, a)] {
        if let Some(Bonds(known)) = world.get_mut(one) {
            known.retain(|bond| bond.with != other);
        }
    }
}

/// For someone who is about to be gone.
pub fn end_all(world: &mut World, unit: UnitId) {
    for bond in of(world, unit) {
        part(world, unit, bond.with);
    }
}

/// "Partner of Ada.", "Friend of Bram and Cleo."
pub fn in_words(world: &World, unit: UnitId) -> Vec<String> {
    let sentence = |alike: &[(BondKind, UnitId)]| {
        let names: Vec<_> = alike.iter().map(|bond| world.unit(bond.1).name.to_string()).collect();
        format!("{} of {}.", world.defs.society.bond(alike[0].0).name, tales::listed(&names))
    };
    named(world, unit).chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
}

/// Whether each of a unit's bonds is with someone who is there, and is the same from that side.
pub fn are_sound(world: &World, unit: UnitId) -> bool {
    let is_returned = |bond: &Bond| bond.with != unit && of(world, bond.with).contains(&Bond { with: unit, ..*bond });
    of(world, unit).len() <= MOST_KNOWN && of(world, unit).iter().all(is_returned)
}
