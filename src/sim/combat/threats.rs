//! Gunfire and blasts, as dangers. They are looked up by place, so a far-off raid costs nothing.

use super::{raiders, shots};
use crate::{
    defs::{Faction, LONGEST_RANGE, Ticks, Weapon},
    sim::{
        core::{
            Cover, Danger, Detail, Hazard, Hindrance, Horizon, Nerve, Standing, Step, Trip, UnitId, Wakes, Why,
            WhyKind, World,
        },
        map::{Area, Distance, Pos},
        people::health,
        work::{safety, walk},
    },
};

pub static GUNFIRE: Danger = Danger {
    is_about: |world| world.has_any(Faction::Raiders),
    hazards: add_raiders,
    hinders: would_be_shot_down,
    reasons: &[&UNDER_FIRE, &SHOT_DOWN],
    ..Danger::NONE
};

pub static BLASTS: Danger = Danger {
    is_about: |world| world.colony.announced.iter().any(|coming| world.defs[coming.event].blast.is_some()),
    hazards: |world, _, horizon, hazards| hazards.extend(blasts(world, horizon)),
    hinders: would_be_struck,
    reasons: &[&BLAST_COMING],
    ..Danger::NONE
};

static UNDER_FIRE: WhyKind = WhyKind {
    still_holds: safety::is_still_unsafe,
    ..WhyKind::new("under_fire", Standing::Waiting, Wakes::Soon, |_, _, _| {
        "Waits for a way there that is not under fire.".into()
    })
};

static SHOT_DOWN: WhyKind = WhyKind::new("shot_down", Standing::Waiting, Wakes::Soon, |_, _, _| {
    "The way is under so much fire that whoever goes would be shot down.".into()
});

static BLAST_COMING: WhyKind = WhyKind {
    still_holds: safety::is_still_unsafe,
    ..WhyKind::new("blast_coming", Standing::Waiting, Wakes::Soon, |world, _, why| {
        let Detail::Event(event) = why.with else { return String::new() };
        format!("The {} is about to strike there.", world.defs[event].name.to_lowercase())
    })
};

/// Danger farther away than this is for others to deal with.
pub const EARSHOT: u32 = 140;

/// People run from a raider this many steps before they are in its range.
const WARINESS: u32 = 3;

/// They plan around the places where a raider will be after so many steps.
const HEADING: [usize; 2] = [6, 12];

/// They leave the place where a blast will land this long before, and set out for it no later than twice that.
const LAST_MOMENT: Ticks = Ticks(80);

/// Whoever waits for trouble looks around this often.
pub const WATCH: Ticks = Ticks(4);

fn add_raiders(world: &World, area: Area, horizon: Horizon, hazards: &mut Vec<Hazard>) {
    let heading = if horizon == Horizon::Soon { &HEADING[..] } else { &[] };
    let margin = LONGEST_RANGE as i16 + WARINESS as i16 + heading.last().map_or(0, |&steps| steps as i16);
    for (at, unit) in world.members_in(Faction::Raiders, area.grown(margin).within(world.map.bounds())) {
        let Some(weapon) = weapon_to_fear(world, unit) else {
            continue;
        };
        let here = Hazard { at, reach: weapon.range + WARINESS, cover: Cover::InSight, why: Why::of(&UNDER_FIRE) };
        add_unless_alike(hazards, here);
        for &steps in heading {
            if let Some(at) = world.body(unit).route.tiles(at).take(steps).last() {
                add_unless_alike(hazards, Hazard { at, ..here });
            }
        }
    }
}

fn weapon_to_fear(world: &World, raider: UnitId) -> Option<Weapon> {
    shots::weapon(world, raider).filter(|_| !raiders::is_making_off(world, raider))
}

/// Raiders come in bands, and often stand and walk on the same tiles.
fn add_unless_alike(hazards: &mut Vec<Hazard>, new: Hazard) {
    let is_alike = |old: &Hazard| old.at == new.at && old.reach >= new.reach && old.cover == Cover::InSight;
    if !hazards.iter().rev().take(12).any(is_alike) {
        hazards.push(new);
    }
}

pub fn blasts(world: &World, horizon: Horizon) -> impl Iterator<Item = Hazard> {
    let notice = if horizon == Horizon::Soon { Ticks(2 * LAST_MOMENT.0) } else { LAST_MOMENT };
    let imminent = world.colony.announced.iter().filter(move |coming| coming.due - world.now() <= notice);
    imminent.filter_map(|coming| {
        let blast = world.defs[coming.event].blast.as_ref()?;
        let why = Why::of(&BLAST_COMING).with(Detail::Event(coming.event));
        Some(Hazard { at: coming.at, reach: blast.radius as u32 + 1, cover: Cover::All, why })
    })
}

/// For one who would go through the fire: whether the hits to be expected on the way would bring it down.
fn would_be_shot_down(world: &World, trip: &Trip) -> Option<Hindrance> {
    let route = trip.route.filter(|_| trip.nerve == Nerve::Bold)?;
    let ticks_a_tile = u64::from(trip.takes.0).div_ceil(route.steps().len().max(1) as u64);
    // In hundredths of a point.
    let mut expected = 0;
    for at in route.tiles(trip.worker.at) {
        for (from, raider) in raiders::around(world, at, LONGEST_RANGE as u32) {
            let weapon = weapon_to_fear(world, raider);
            if let Some(weapon) = weapon.filter(|weapon| world.map.can_hit(from, at, Distance::steps(weapon.range))) {
                expected += ticks_a_tile * u64::from(weapon.damage * weapon.hits) / u64::from(weapon.reload.0);
            }
        }
    }
    let is_too_much = expected > 0 && !health::could_bear(world, trip.worker.id, (expected / 100).min(10_000) as u32);
    is_too_much.then_some(Hindrance::Wait(Why::of(&SHOT_DOWN)))
}

fn would_be_struck(world: &World, trip: &Trip) -> Option<Hindrance> {
    let blast = blasts(world, Horizon::Soon).find(|blast| trip.nerve == Nerve::Bold && blast.covers(world, trip.to))?;
    Some(Hindrance::Wait(blast.why))
}

pub fn in_earshot(world: &World, at: Pos) -> Vec<Hazard> {
    let mut hazards = world.hazards(world.around(at, EARSHOT), Horizon::Now);
    hazards.retain(|hazard| is_in_earshot(at, hazard.at));
    hazards
}

pub fn is_in_earshot(a: Pos, b: Pos) -> bool {
    a.distance(b) <= Distance::steps(EARSHOT)
}

/// Standing still, until it is time to look around again.
pub fn wait_at(at: Pos) -> Step {
    Step::on(at, walk::linger(WATCH))
}
