//! What heat and cold do to people. They slow, and then hurt, but never bring anyone down.

use super::{
    health,
    mind::{self, Mind},
};
use crate::{
    defs::Celsius,
    sim::{
        core::{Feature, Tone, UnitId, World},
        habitat::heat,
    },
};

const MOST_SLOWED: i32 = 30;
/// Health lost in an hour.
const HARM: u32 = 4;

fn discomfort(world: &World, unit: UnitId, range: [Celsius; 2]) -> i32 {
    if world.has(Feature::Heat) && world.is::<Mind>(unit) {
        heat::excess(heat::at(world, world.body(unit).at), range)
    } else {
        0
    }
}

/// In percent.
pub fn slowed_by(world: &World, unit: UnitId) -> i32 {
    discomfort(world, unit, world.defs.rules.comfortable).abs().min(MOST_SLOWED)
}

/// An hour.
pub fn pass(world: &mut World) {
    let defs = world.defs.clone();
    for unit in world.crew().roster.clone() {
        let degrees = discomfort(world, unit, defs.rules.comfortable);
        if degrees == 0 {
            continue;
        }
        mind::remember(world, unit, Some(if degrees < 0 { defs.rules.cold } else { defs.rules.hot }));
        let least = health::to_rise(world).max(defs.rules.runs_below) + HARM;
        if discomfort(world, unit, defs.rules.bearable) != 0 && health::level(world, unit) > least {
            health::lose(world, unit, HARM);
            let news = format!("The {} is hurting the crew.", if degrees < 0 { "cold" } else { "heat" });
            let at = world.body(unit).at;
            world.note_once(Tone::Trouble, news, Some(at));
        }
    }
}
