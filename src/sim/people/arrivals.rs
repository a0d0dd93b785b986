//! Newcomers: who comes up the elevator, and when.

use super::{
    bonds, homes, life,
    mind::{self, Mind},
    names::NameList,
    outfit,
    tales::{self, Cast},
};
use crate::{
    defs::{BondKind, BuildingDef, TraitDef, UnitDef, UnitKind},
    sim::{
        core::{BuildingTag, Feature, Tone, UnitId, World},
        map::Pos,
    },
};

const TRAITS_EACH: usize = 3;

/// A newcomer comes up when there is a free bed and the crew is content.
pub fn welcome(world: &mut World) {
    if !world.has(Feature::Events) || world.is_full() || homes::homeless(world) > 0 || !is_content(world) {
        return;
    }
    let gates = open_gates(world);
    let gate_for = |world: &World, kind| gates.iter().copied().find(|&at| homes::has_room_for(world, kind, at));
    let guard = wanted_guard(world).filter(|&kind| gate_for(world, kind).is_some());
    let Some(kind) = guard.or_else(|| draw_a_type(world, |world, kind| gate_for(world, kind).is_some())) else {
        return;
    };
    let Some(gate) = gate_for(world, kind) else { return };
    let (defs, mut names) = (world.defs.clone(), NameList::new(world));
    let unit = recruit(world, &mut names, kind, gate);
    let once = life::past(world, unit).map(|past| format!("Once {}, ", past.name)).unwrap_or_default();
    let title = if defs[kind].is_named() { format!(" the {}", defs[kind].name.to_lowercase()) } else { String::new() };
    let news = format!("{once}{}{title} {}.", life::full_name(world, unit), defs.world.words.arrived);
    world.add_to_biography(unit, &news);
    world.record(Tone::Notable, news, Some(gate));
    find_kin(world, unit);
}

/// Adds one to the crew, with a name and, if it has a mind, traits and a past of its own.
pub fn recruit(world: &mut World, names: &mut NameList, kind: UnitKind, at: Pos) -> UnitId {
    let defs = world.defs.clone();
    let name = names.next(world, kind);
    let unit = outfit::add_unit(world, kind, name, at);
    let mut choices: Vec<_> = defs.ids::<TraitDef>().filter(|&id| defs[id].dealt).collect();
    let mut traits = Vec::new();
    while defs[kind].has_mind()
        && traits.len() < TRAITS_EACH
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
    if world.is::<Mind>(unit) {
        life::deal(world, unit);
        outfit::fit_work(world, unit);
    }
    unit
}

/// By chance, someone in the crew is family.
pub fn find_kin(world: &mut World, unit: UnitId) {
    let (defs, crew) = (world.defs.clone(), world.crew().roster.len());
    if !world.has(Feature::Bonds) || world.colony.dice.below(100) >= defs.society.kinship {
        return;
    }
    let index = world.colony.dice.below(crew as u32) as usize;
    let elder = world.crew().roster[index];
    if bonds::those(world, elder, BondKind::Kin).next().is_none() && bonds::tie(world, unit, elder, BondKind::Kin) {
        tales::tell(world, &defs.society.kin.begins, Cast::of_two(unit, elder, ""), Tone::Notable);
    }
}

fn is_content(world: &World) -> bool {
    let people = world.crew().roster.iter().filter(|&&id| world.is::<Mind>(id));
    let morale: i64 = people.map(|&id| i64::from(mind::morale(world, id))).sum();
    !world.crew().roster.is_empty() && morale >= i64::from(world.defs.rules.arrival_morale) * world.people() as i64
}

fn open_gates(world: &World) -> Vec<Pos> {
    let gates =
        world.defs.kinds_that(|def| def.gate).flat_map(|kind| world.buildings().sorted(BuildingTag::Built(kind)));
    gates.filter(|&id| !world.building(id).is_off()).map(|id| world.entrance(id)).collect()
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

fn draw_a_type(world: &mut World, could_come: impl Fn(&World, UnitKind) -> bool) -> Option<UnitKind> {
    let mut lots = Vec::new();
    for (kind, def) in world.defs.all::<UnitDef>().filter(|&(kind, def)| def.arrives > 0 && could_come(world, kind)) {
        lots.extend(std::iter::repeat_n(kind, def.arrives as usize));
    }
    world.colony.dice.pick(&lots).copied()
}
