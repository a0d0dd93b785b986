//! Newcomers: who comes up the elevator, and when.

use super::{
    homes,
    mind::{self, Mind},
    names::NameList,
    outfit,
};
use crate::{
    defs::{BuildingDef, TraitDef, UnitDef, UnitKind},
    sim::{
        core::{BuildingTag, Feature, Tone, UnitId, World},
        map::Pos,
    },
};

const TRAITS_EACH: usize = 2;

/// A newcomer comes up when there is a free bed and the crew is content.
pub fn welcome(world: &mut World) {
    if !world.has(Feature::Events) || world.is_full() || homes::homeless(world) > 0 || !is_content(world) {
        return;
    }
    let Some(gate) = gate_near_a_bed(world) else { return };
    let Some(kind) = wanted_guard(world).or_else(|| draw_a_type(world)) else { return };
    let mut names = NameList::new(world);
    let unit = recruit(world, &mut names, kind, gate);
    world.record_of(
        unit,
        Tone::Notable,
        &format!("the {} has come up the elevator", world.defs[kind].name.to_lowercase()),
    );
}

/// Adds a colonist with a name and traits of its own.
pub fn recruit(world: &mut World, names: &mut NameList, kind: UnitKind, at: Pos) -> UnitId {
    let defs = world.defs.clone();
    let unit = outfit::add_unit(world, kind, names.next(&defs), at);
    let mut choices: Vec<_> = defs.ids::<TraitDef>().collect();
    let mut traits = Vec::new();
    while traits.len() < TRAITS_EACH
        && let Some(&chosen) = world.colony.dice.pick(&choices)
    {
        choices.retain(|&other| {
            other != chosen && (defs[other].group.is_none() || defs[other].group != defs[chosen].group)
        });
        traits.push(chosen);
    }
    if let Some(mind) = world.get_mut::<Mind>(unit) {
        mind.traits = traits;
    }
    outfit::fit_to_type(world, unit);
    unit
}

fn is_content(world: &World) -> bool {
    let roster = &world.crew().roster;
    let morale: i64 = roster.iter().map(|&id| i64::from(mind::morale(world, id))).sum();
    !roster.is_empty() && morale >= i64::from(world.defs.rules.arrival_morale) * roster.len() as i64
}

fn gate_near_a_bed(world: &World) -> Option<Pos> {
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.gate);
    let gates = kinds.flat_map(|(kind, _)| world.buildings().sorted(BuildingTag::Built(kind)));
    gates.map(|id| world.entrance(id)).find(|&at| homes::vacancy(world, at).is_some())
}

/// The type of which the guard posts have too few.
fn wanted_guard(world: &World) -> Option<UnitKind> {
    let places_for = |guard| {
        let posts = world.defs.all::<BuildingDef>().filter(|(_, def)| def.guards == Some(guard));
        posts.map(|(kind, def)| usize::from(def.places) * world.buildings().count(BuildingTag::Built(kind))).sum()
    };
    let mut guards = world.defs.all::<BuildingDef>().filter_map(|(_, def)| def.guards);
    guards.find(|&guard| world.crew().count(guard) < places_for(guard))
}

fn draw_a_type(world: &mut World) -> Option<UnitKind> {
    let mut lots = Vec::new();
    for (kind, def) in world.defs.all::<UnitDef>() {
        lots.extend(std::iter::repeat_n(kind, def.arrives as usize));
    }
    world.colony.dice.pick(&lots).copied()
}
