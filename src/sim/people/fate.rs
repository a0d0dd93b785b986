//! Deaths and departures among the crew, and who takes the captain's place.

use super::{
    ailments, bonds,
    day::Timetable,
    departed, health,
    leave::Leaving,
    mind::{self, Mind},
    needs, outfit,
};
use crate::{
    defs::{Ticks, UnitKind},
    sim::{
        core::{Outcome, Tick, Tone, UnitId, World},
        habitat::air::Breath,
        work::ending,
    },
};

/// When each colonist died.
#[derive(Default)]
pub struct Deaths(pub Vec<Tick>);

/// `post_mortem` follows the news in the chronicle.
pub fn die(world: &mut World, unit: UnitId, post_mortem: String) {
    let (defs, now, name) = (world.defs.clone(), world.now(), world.unit(unit).name.clone());
    let (manner, bonds) = (manner_of_death(world, unit), bonds::named(world, unit));
    world.record_of(unit, Tone::Danger, &format!("has {manner}"));
    world.chronicle(post_mortem);
    let harm = ailments::latest_harm(world, unit).filter(|_| health::of(world, unit).bleeding);
    departed::add(world, unit, &harm.map_or(manner.clone(), |harm| format!("was {harm}, and {manner}")), true);
    remove(world, unit);
    let deaths = &mut world.part_mut::<Deaths>().0;
    // In a disaster, everyone hears of one death an hour. Those who were close always do.
    let is_mourned = deaths.last().is_none_or(|&last| now - last >= Ticks::HOUR);
    deaths.push(now);
    for mourner in if is_mourned { world.crew().roster.clone() } else { Vec::new() } {
        if bonds.iter().all(|bond| bond.1 != mourner) {
            mind::remember_of(world, mourner, defs.rules.grief, &name, "");
        }
    }
    for (kind, mourner) in bonds {
        let bond = defs.society.bond(kind);
        mind::remember_of(world, mourner, bond.died, &name, "");
        let news = format!("{} lost {name}: {}.", world.unit(mourner).name, bond.name.to_lowercase());
        world.add_to_biography(mourner, &news);
    }
}

/// Nobody mourns a machine or a beast, and it does not count among the dead.
pub fn wreck(world: &mut World, unit: UnitId) {
    let news =
        if world.is::<Breath>(unit) { format!("has {}", manner_of_death(world, unit)) } else { "is wrecked".into() };
    world.record_of(unit, Tone::Trouble, &news);
    remove(world, unit);
}

pub fn depart(world: &mut World, unit: UnitId) {
    world.record_of(unit, Tone::Notable, &world.defs.world.words.left.clone());
    if world.is::<Mind>(unit) {
        departed::add(world, unit, "left the colony", false);
    }
    remove(world, unit);
}

fn manner_of_death(world: &World, unit: UnitId) -> String {
    match needs::fatal(world, unit) {
        Some(need) => format!("died, {}", world.defs[need].desperate),
        None if health::of(world, unit).bleeding => "bled to death".into(),
        None => "died".into(),
    }
}

fn remove(world: &mut World, unit: UnitId) {
    let kind = world.unit(unit).kind;
    ending::remove_unit(world, unit);
    if world.crew().roster.is_empty() || world.defs[kind].has_mind() && world.people() == 0 {
        let news = format!("Nobody is left. {} is lost.", world.colony.name);
        world.end(Outcome::Lost, Tone::Trouble, news);
    } else if world.defs[kind].leads && world.crew().count(kind) == 0 {
        succeed(world, kind);
    }
}

/// The longest-serving takes the captain's post, if possible someone who is not needed to fight.
/// No machine turns into a person by it.
fn succeed(world: &mut World, post: UnitKind) {
    let unfitness = |&id: &UnitId| (world.is::<Leaving>(id), world.defs[world.unit(id).kind].fights);
    let is_alike = |&id: &UnitId| world.type_of(id).has_mind() == world.defs[post].has_mind();
    let Some(heir) = world.crew().roster.iter().copied().filter(is_alike).min_by_key(unfitness) else { return };
    ending::interrupt(world, heir);
    world.set_kind(heir, post);
    world.attach(heir, Timetable::default());
    outfit::fit_to_type(world, heir);
    world.record_of(heir, Tone::Notable, &format!("takes over as {}", world.defs[post].name.to_lowercase()));
}
