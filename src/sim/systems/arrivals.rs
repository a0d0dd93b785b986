//! Newcomers: who comes up the elevator, and when.

use super::people::{note, vacancy};
use crate::{
    defs::{BuildingDef, TraitDef, UnitDef, UnitKind},
    sim::{
        map::Pos,
        names::Names,
        plans::mind,
        world::{Feature, Sign, Stir, Tone, UnitId, World},
    },
};

const TRAITS_EACH: usize = 2;

/// The type of which the guard posts have too few.
fn wanted_guard(world: &World) -> Option<UnitKind> {
    let posts = || world.defs.all::<BuildingDef>();
    let places = |guard| {
        posts()
            .filter(|(_, def)| def.guards == Some(guard))
            .map(|(kind, def)| usize::from(def.places) * world.buildings().count(Sign::Built(kind)))
            .sum()
    };
    posts().filter_map(|(_, def)| def.guards).find(|&guard| world.crew().count(guard) < places(guard))
}

/// A newcomer comes up when there is a free bed and the crew is content.
pub fn welcome(world: &mut World) {
    let (defs, roster) = (world.defs.clone(), &world.crew().roster);
    let morale = roster.iter().map(|&id| i64::from(mind::morale(world, id))).sum::<i64>();
    let is_inviting =
        !roster.is_empty() && !world.is_full() && morale >= i64::from(defs.rules.arrival_morale) * roster.len() as i64;
    let gates = defs
        .all::<BuildingDef>()
        .filter(|(_, def)| def.gate)
        .flat_map(|(kind, _)| world.buildings().sorted(Sign::Built(kind)));

    let gate = gates.map(|id| world.entrance(id)).find(|&at| vacancy(world, at).is_some());
    let Some(at) = gate.filter(|_| is_inviting && world.has(Feature::Events) && world.homeless() == 0) else { return };
    let lots: Vec<_> =
        defs.all::<UnitDef>().flat_map(|(kind, def)| std::iter::repeat_n(kind, def.arrives as usize)).collect();
    let Some(kind) = wanted_guard(world).or_else(|| world.colony.dice.pick(&lots).copied()) else { return };
    let mut names = Names::new(world);
    let id = recruit(world, &mut names, kind, at);
    note(world, id, Tone::Notable, &format!("the {} has come up the elevator", defs[kind].name.to_lowercase()));
}

/// Adds a colonist with a name and traits of its own.
pub fn recruit(world: &mut World, names: &mut Names, kind: UnitKind, at: Pos) -> UnitId {
    let defs = world.defs.clone();
    let id = world.add_unit(kind, names.next(&defs), at);
    let mut choices: Vec<_> = defs.ids::<TraitDef>().collect();
    for _ in 0..TRAITS_EACH {
        let Some(&chosen) = world.colony.dice.pick(&choices) else { break };
        choices.retain(|&other| {
            other != chosen && (defs[other].group.is_none() || defs[other].group != defs[chosen].group)
        });
        world.life_mut(id).traits.push(chosen);
    }
    world.fit_to_type(id);
    world.stir(Stir::Rouse(id));
    id
}
