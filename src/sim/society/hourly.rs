//! Each person's hour: what ails them, what they long for, and what they then do.

use super::{breaks, burial, contagion, doctoring, habits};
use crate::{
    defs::{BondKind, Ticks},
    sim::{
        core::{Feature, Tone, UnitId, World},
        people::{
            ailments, bonds, company, conditions, departed,
            life::{self, Life},
            mind::{self, Mind},
            tales::{self, Cast},
        },
    },
};

/// Everyone has a turn once an hour, and a crowd's turns are spread over it.
pub fn keep_time(world: &mut World) {
    let hour = Ticks::HOUR.0 as usize;
    let turns = world.crew().roster.iter().copied().skip(world.now().0 as usize % hour).step_by(hour);
    for unit in turns.filter(|&unit| world.is::<Mind>(unit)).collect::<Vec<_>>() {
        ailments::pass(world, unit);
        doctoring::review(world, unit);
        if world.has(Feature::Needs) {
            long_for(world, unit);
            look_around(world, unit);
        }
        breaks::pass(world, unit);
        habits::indulge(world, unit);
    }
    if world.now().is_every(Ticks::HOUR) {
        contagion::pass(world);
        burial::find_bearers(world);
    }
}

/// Its passion and its wish.
fn long_for(world: &mut World, unit: UnitId) {
    let Some(life) = world
        .get::<Life>(unit)
        .filter(|life| life.past.is_some() || life.wish.is_some())
        .map(|life| Life::clone(&life))
    else {
        return;
    };
    let (defs, now) = (world.defs.clone(), world.now());
    let (society, thoughts) = (&defs.society, &defs.society.thoughts);
    if let Some(work) = life::passion(world, unit).filter(|_| now - life.last_passion >= society.misses_after) {
        mind::remember_of(world, unit, thoughts.misses_passion, "", &defs[work].name);
    }
    let Some(wish) = life.wish.filter(|_| !life.is_wish_granted).map(|wish| &defs[wish]) else { return };
    let thought = match (now - life.began).0 / society.longs_after.0 {
        _ if conditions::holds(world, &wish.granted_if, Some(unit)) => {
            world.attach(unit, Life { is_wish_granted: true, ..life });
            tales::tell(world, &society.tales.wish_granted, Cast::of(unit, &wish.name), Tone::Notable);
            thoughts.wish_granted
        }
        0 => return,
        1 | 2 => thoughts.longs,
        _ => thoughts.pines,
    };
    mind::forget(world, unit, thoughts.longs);
    mind::forget(world, unit, thoughts.pines);
    mind::remember_of(world, unit, thought, "", &wish.name);
}

/// Where its partner sleeps, and whether the dead lie about.
fn look_around(world: &mut World, unit: UnitId) {
    let thoughts = &world.defs.clone().society.thoughts;
    if let Some(partner) = bonds::those(world, unit, BondKind::Partner).next() {
        let is_shared = company::share_a_room(world, unit, partner);
        mind::forget(world, unit, if is_shared { thoughts.sleeps_apart } else { thoughts.shares_room });
        mind::think_of(
            world,
            unit,
            Some(if is_shared { thoughts.shares_room } else { thoughts.sleeps_apart }),
            partner,
        );
    }
    let at = world.body(unit).at;
    let near = departed::unburied(world)
        .find(|(lies, _)| lies.distance(at) <= burial::NEIGHBOURHOOD && world.map.reaches(at, *lies));
    if let Some(name) = near.map(|(_, dead)| dead.name.clone()) {
        mind::remember_of(world, unit, thoughts.unburied, &name, "");
    }
}
