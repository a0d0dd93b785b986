//! What comes of an activity that is carried through.

use super::{breaks, habits, venues};
use crate::{
    defs::{ActivityDef, ActivityKind, Cause, Ticks, Venue},
    sim::{
        core::{Deed, Doer, Feature, Stock, Tone, UnitId, World},
        economy::construction,
        habitat::engravings,
        map::Pos,
        people::{
            bonds, health, mind, needs, skills,
            tales::{self, Cast},
        },
    },
};

/// The chance, in percent, that one sours: between any two, between two who are at odds, and for each of them who is low.
const SOURS: [u32; 3] = [4, 55, 20];

pub fn finish(world: &mut World, doer: Doer, deed: Deed) {
    let Some(meant) = deed.activity() else { return };
    let (defs, unit, other) = (world.defs.clone(), doer.unit, deed.unit(world));
    let soured = defs[meant].sours_into.filter(|_| other.is_some_and(|other| sours(world, unit, other)));
    let (id, name) = (soured.unwrap_or(meant), venues::name_of(world, deed.about));
    let def = &defs[id];
    world.colony.count_done(&format!("activity:{}", defs.key(id)));
    if defs[meant].kind == ActivityKind::Spare {
        habits::rest_from(world, unit, meant);
    }
    if let Some(thought) = def.thought {
        mind::remember_of(world, unit, thought, &name, "");
    }
    if def.kind != ActivityKind::Break {
        tales::tell(world, &def.tale, Cast { unit, other, cause: "" }, Tone::Notable);
    }
    if let Some(other) = other {
        for_the_other(world, unit, other, def);
    }
    if let Some(at) = deed.tile() {
        for_the_place(world, unit, at, def);
    }
    for_the_doer(world, doer, def);
    world.befall(unit, Cause::Activity(id), None);
}

fn sours(world: &mut World, a: UnitId, b: UnitId) -> bool {
    let low = [a, b].into_iter().filter(|&one| mind::morale(world, one) < world.defs.society.breaks_below).count();
    let chance = SOURS[usize::from(bonds::are_at_odds(world, a, b))] + SOURS[2] * low as u32;
    world.has(Feature::Bonds) && world.colony.dice.below(100) < chance
}

fn for_the_other(world: &mut World, unit: UnitId, other: UnitId, def: &ActivityDef) {
    mind::think_of(world, other, def.their_thought, unit);
    health::sap(world, other, def.harms);
    if let Some(encounter) = &def.encounter {
        bonds::meet(world, unit, other, encounter);
    }
    if def.calms {
        breaks::calm(world, other);
    }
}

fn for_the_place(world: &mut World, unit: UnitId, at: Pos, def: &ActivityDef) {
    match (def.place, world.building_at(at)) {
        (Venue::Wall, _) => engravings::cut(world, unit, at),
        (Venue::Machine, Some(id)) if def.damage > 0 => construction::harm(world, id, def.damage.unsigned_abs()),
        (Venue::Machine, Some(id)) if world.building(id).is_working() => {
            world.edit_building(id, |building| building.damage = building.damage.mended_by(def.damage.unsigned_abs()));
        }
        _ => {}
    }
}

fn for_the_doer(world: &mut World, Doer { unit, task }: Doer, def: &ActivityDef) {
    let eaten = world.task(task).load;
    if let Some(food) = eaten {
        world.use_up(Stock::Load(task), food);
        for (need, worth) in world.defs.clone()[food.item].satisfies.iter() {
            needs::satisfy(world, unit, need, worth * food.count);
        }
    }
    // Practice with nothing to work on teaches half as much.
    if let Some(work) = venues::work_to_train(world, unit, def.trains) {
        skills::practise(world, unit, work, Ticks(def.lasts.0 / 2));
    }
    health::sap(world, unit, def.harms);
    if def.fells {
        health::faint(world, unit);
    }
}
