//! What a plan would do to the crew's air, food and beds.

use crate::sim::{
    core::{Upheaval, Why, World},
    economy::{build, demolish, edit::Edit, walls},
    habitat::air,
    map::Pos,
    survival::breach::CUTS_OFF_AIR,
    work::walk,
};

const HATCH: &str = "It would shut the crew out from its air, so the wall that closes the room will get a hatch.";
const BREACH: &str = "This would let a room's air out.";

/// Work that would wait comes before any other caution.
pub fn for_edits(world: &World, edits: &[Edit]) -> Option<String> {
    let objection =
        edits.iter().find_map(|edit| objection_to(world, edit)).or_else(|| objection_to_walls(world, edits));
    match objection {
        Some(why) if why.is(&CUTS_OFF_AIR) && air::is_gone(world) => Some(HATCH.into()),
        Some(why) => Some(format!("{} Until then, it will wait.", why.in_words(world, walk::to(world.colony.home)))),
        None if brings_its_walls(world, edits) => None,
        None => edits.iter().find_map(|edit| for_edit(world, edit)).map(String::from),
    }
}

/// As a layout does. What it holds cannot be judged by the ground as it is now.
fn brings_its_walls(world: &World, edits: &[Edit]) -> bool {
    let plans =
        |seals| edits.iter().any(|edit| matches!(*edit, Edit::Site(kind, _) if world.defs[kind].seals == seals));
    plans(true) && plans(false)
}

fn objection_to(world: &World, edit: &Edit) -> Option<Why> {
    let is_in_view = |at: Pos| at.sides().into_iter().all(|side| !world.map.contains(side) || world.map.is_seen(side));
    match *edit {
        Edit::Mark(at) if world.map.is_sealed(at) && is_in_view(at) => world.objection(Upheaval::Open(at)),
        Edit::Demolish(id, true) => demolish::objection(world, id),
        _ => None,
    }
}

fn objection_to_walls(world: &World, edits: &[Edit]) -> Option<Why> {
    let mut walls = Vec::new();
    for edit in edits {
        if let Edit::Site(kind, at) = *edit
            && world.defs[kind].blocks()
        {
            walls.push(at);
        }
    }
    let shut_off = walls::shut_off_by(world, &walls);
    if shut_off.is_empty() { None } else { world.objection(Upheaval::ShutOff(&shut_off)) }
}

fn for_edit(world: &World, edit: &Edit) -> Option<&'static str> {
    let opened = match *edit {
        Edit::Site(kind, at) => return air::caution(world, kind, at).filter(|_| world.map.is_seen(at)),
        Edit::Mark(at) => at,
        Edit::Demolish(id, true) => world.entrance(id),
        Edit::CancelSite(id) if world.is_vital(build::on(id)) => return Some("Lives depend on this being built."),
        _ => return None,
    };
    (world.map.is_seen(opened) && air::would_breach(world, opened)).then_some(BREACH)
}
