//! Sites, from planning to completion, and harm to buildings.

use super::{build, demolish, doorway, fetch, gather, marks, targets};
use crate::{
    defs::{BuildingKind, Cause, Moment},
    sim::{
        core::{Bay, Building, BuildingId, BuildingTag, Damage, JobTag, Occasion, Stack, Stir, Stock, Tone, World},
        map::Pos,
        work::posting,
    },
};

/// Posts whatever a site needs next.
pub fn review(world: &mut World, id: BuildingId) {
    let Some((kind, area, false)) = world.find(id).map(|building| (building.kind, building.area, building.built))
    else {
        // An order may have finished what a routine builder was posted for.
        posting::review(world, build::on(id));
        posting::review(world, demolish::of(id));
        return posting::review_all(world, JobTag::Waiting(build::waiting_for(id)));
    };
    for at in area.tiles() {
        if !world.terrain(at).floor {
            clear(world, id, at);
        }
    }
    for (item, _) in world.defs.clone()[kind].cost.iter() {
        posting::review(world, fetch::to(id, Bay::Site, item));
    }
    posting::review(world, build::on(id));
}

/// Marks what grows on a site. Builders may do it too, and it is as urgent as the site.
fn clear(world: &mut World, site: BuildingId, at: Pos) {
    let mark = marks::mark(world, at);
    if world.task(mark).job.is_some_and(|job| job.also.is_none()) {
        world.set_goal(mark, gather::at(at));
    }
    if world.building(site).urgent && !world.task(mark).urgent {
        world.edit_task(mark, |mark| mark.urgent = true);
    }
}

/// Plans a building. A later stage takes the place of the one under it, and a door that of a wall.
pub fn plan(world: &mut World, kind: BuildingKind, top_left: Pos) -> BuildingId {
    match world.building_at(top_left) {
        Some(under) if world.defs[kind].over.is_some() => world.remove_building(under),
        Some(wall) => {
            doorway::plan(world, wall, kind);
            return wall;
        }
        None => {}
    }
    world.add_site(kind, top_left)
}

pub fn complete(world: &mut World, id: BuildingId) {
    let Building { kind, area, .. } = *world.building(id);
    let materials = Stock::Bay(id, Bay::Site);
    for (item, count) in world.contents(materials) {
        world.use_up(materials, Stack { item, count });
    }
    world.raise(id);
    world.colony.count_done("build");
    let def = &world.defs[kind];
    let (news, at, wins) = (format!("{} built.", def.name), Some(area.centre()), def.wins);
    match world.buildings().count(BuildingTag::Built(kind)) {
        _ if def.is_one_tile() => world.note(Tone::Routine, news, at),
        1 => world.record(Tone::Notable, news, at),
        _ => world.note(Tone::Notable, news, at),
    }
    targets::set_for_new(world, kind);
    let entrance = world.entrance(id);
    world.occur(Occasion { cause: Cause::Building(kind), moment: Some(Moment::Built), unit: None, at: entrance });
    if wins {
        world.stir(Stir::Won);
    }
}

/// Gives up a site, and the clearing that it asked for, but for the marks on `spared`. What was delivered is left there.
pub fn cancel(world: &mut World, id: BuildingId, spared: &[Pos]) {
    if doorway::give_up(world, id) {
        return;
    }

    let Building { kind, area, .. } = *world.building(id);
    for at in area.tiles().filter(|at| !spared.contains(at)) {
        marks::unmark(world, at);
    }
    // The stage under it comes back, so the goods are put down while the ground is still taken.
    let under = world.defs[kind].over;
    if under.is_some() {
        world.spill_all(Stock::Bay(id, Bay::Site), world.entrance(id));
    }
    world.remove_building(id);
    if let Some(under) = under {
        world.erect(under, area.min);
    }
    for &at in spared {
        if let Some(mark) = marks::at(world, at) {
            world.set_goal(mark, gather::at(at));
        }
    }
}

/// A wall or a door that breaks is planned again, urgently. Anything else stops until it is mended.
pub fn harm(world: &mut World, id: BuildingId, percent: u32) {
    doorway::give_up(world, id);

    let Building { kind, area, built, to_demolish, damage, .. } = *world.building(id);
    let seals = world.defs[kind].seals;
    if !built || damage >= Damage::WORN_OUT && !seals {
        return;
    }
    world.edit_building(id, |building| building.damage = damage.worn_by(percent * 100));
    if world.building(id).damage < Damage::WORN_OUT {
        return;
    }
    world.note(Tone::Trouble, format!("{} wrecked.", world.defs[kind].name), Some(area.min));
    world.stir(Stir::Power);
    world.stir(Stir::Lives);
    let is_wanted = !to_demolish || demolish::objection(world, id).is_some();
    if seals {
        world.remove_building(id);
    }
    if seals && is_wanted {
        let site = world.add_site(kind, area.min);
        world.edit_building(site, |site| site.urgent = true);
    }
}
