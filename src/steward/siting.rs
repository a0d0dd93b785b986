//! Where things go: on ground that has been seen, as near to home as they fit.

use crate::{
    defs::{BuildingDef, BuildingKind, LayoutDef},
    sim::{
        Command,
        core::{BuildingTag, World},
        economy::research,
        habitat::{
            air, heat,
            rooms::{self, Room, Rooms},
        },
        map::{Area, Pos},
    },
};

/// How many tiles around home are tried.
const SEARCHED: usize = 6000;
const ROOM: (i16, i16) = (19, 7);
const YARD: (i16, i16) = (6, 3);

fn around_home(world: &World) -> impl Iterator<Item = Pos> {
    world.map.outward(world.colony.home).take(SEARCHED).filter(|&at| world.map.is_seen(at))
}

fn is_free(world: &World, at: Pos) -> bool {
    world.map.is_seen(at) && world.building_at(at).is_none() && world.zone_at(at).is_none()
}

/// The nearest place out of doors, with a path left around it.
fn outdoors(world: &World, size: (i16, i16), suits: impl Fn(Area) -> bool) -> Option<Area> {
    let is_plot = |at| world.terrain(at).can_be_built_on() && !world.defs.bears_food(world.map.terrain()[at]);
    let fits = |&area: &Area| {
        area.grown(1).tiles().all(|at| {
            is_free(world, at)
                && world.map.is_open(at)
                && !world.map.has_air(at)
                && rooms::at(world, at).is_none_or(|room| room.interior.role.is_none() || room.tiles.len() > 400)
        }) && area.tiles().all(is_plot)
            && suits(area)
            && !is_being_enclosed(world, area.min)
    };
    around_home(world).map(|at| Area::sized(at.offset(-size.0 / 2, -size.1 / 2), size)).find(fits)
}

/// Whether walls, built or planned, lie close on all four sides.
fn is_being_enclosed(world: &World, at: Pos) -> bool {
    let is_wall = |at| world.building_at(at).is_some_and(|id| world.defs[world.building(id).kind].seals);
    [(1, 0, ROOM.0), (-1, 0, ROOM.0), (0, 1, ROOM.1), (0, -1, ROOM.1)]
        .iter()
        .all(|&(dx, dy, far)| (1..far).any(|step| is_wall(at.offset(dx * step, dy * step))))
}

pub fn yard(world: &World) -> Option<Area> {
    outdoors(world, YARD, |area| area.tiles().all(|at| world.is_floor(at)))
}

pub fn grove(world: &World) -> Option<Area> {
    let is_tree = |at| world.map.terrain().get(at) == Some(world.defs.world.tree) && world.map.is_seen(at);
    let areas = around_home(world)
        .filter(|&at| is_tree(at))
        .take(30)
        .map(|at| Area::from(at).grown(2).within(world.map.bounds()));
    areas.min_by_key(|area| std::cmp::Reverse(area.tiles().filter(|&at| is_tree(at)).count()))
}

pub fn build(world: &World, kind: BuildingKind) -> Vec<Command> {
    let def = &world.defs[kind];
    let size = def.picture.size();
    let place = |area: Option<Area>| Vec::from_iter(area.map(|area| Command::Build(kind, area)));
    if def.over.is_some() {
        return place(Some(world.colony.home.into()));
    }
    if def.thermostat.is_some() {
        return place(heat::too_cold_to_sleep_in(world).and_then(|room| free_spot(world, room, def)));
    }
    if let Some(command) = as_part_of_a_layout(world, kind) {
        return vec![command];
    }
    if air::is_needed(world) && (def.air > 0 || air::is_for_indoors(world, kind)) {
        return indoors(world, def).map_or_else(|| new_room(world), |area| place(Some(area)));
    }
    // Defences keep apart, so that they cover more.
    let is_defence = |def: &BuildingDef| def.weapon.is_some() || def.guards.is_some();
    let keeps_apart = |area: Area| {
        !is_defence(def)
            || world.buildings_in(area.grown(2)).all(|id| !is_defence(&world.defs[world.building(id).kind]))
    };
    place(outdoors(world, size, keeps_apart))
}

/// One whose every part is unlocked.
fn as_part_of_a_layout(world: &World, kind: BuildingKind) -> Option<Command> {
    let can_build = |id| world.defs.layout(id).buildings.iter().all(|part| research::can_build(world, part.0));
    let id = world.defs.ids::<LayoutDef>().find(|&id| world.defs[id].made_for == Some(kind) && can_build(id))?;
    Some(Command::Layout(id, outdoors(world, world.defs.layout(id).size, |_| true)?.min))
}

/// A place in a room that has air, and enough of it for any beds that this adds.
fn indoors(world: &World, def: &BuildingDef) -> Option<Area> {
    let beds = |def: &BuildingDef| if def.home { u32::from(def.places) } else { 0 };
    let has_air_for = |room: &&Room| {
        let (mut present, mut serves) = (0, 0);
        for joined in rooms::sharing_air(world, room.tiles[0]).into_iter().filter_map(|key| rooms::at(world, key)) {
            present += world.buildings_in(joined.bounds()).map(|id| beds(world.def_of(id))).sum::<u32>();
            serves += joined.serves;
        }
        if def.air > 0 { present >= serves } else { room.is_breathable && present + beds(def) <= serves }
    };
    let with_a_generator = world.part::<Rooms>().all.values().filter(|room| room.serves > 0);
    with_a_generator.filter(has_air_for).find_map(|room| free_spot(world, room, def))
}

fn free_spot(world: &World, room: &Room, def: &BuildingDef) -> Option<Area> {
    let is_floor = |at: Pos| {
        room.tiles.binary_search(&at).is_ok()
            && is_free(world, at)
            && world.terrain(at).can_be_built_on()
            && !at.sides().into_iter().any(|side| world.map.is_door(side))
    };
    room.tiles.iter().map(|&at| Area::sized(at, def.picture.size())).find(|area| area.tiles().all(is_floor))
}

/// Walls, a door and a generator, unless another room is on its way to having air.
fn new_room(world: &World) -> Vec<Command> {
    let generator = research::first_buildable(world, |def| def.air > 0);
    let is_under_way = |&kind: &BuildingKind| {
        world.buildings().has(BuildingTag::Planned(kind))
            || world.buildings().unordered(BuildingTag::Built(kind)).any(|(at, _)| !world.map.has_air(at))
    };
    let plan =
        generator.filter(|kind| !is_under_way(kind)).and_then(|kind| Some((kind, outdoors(world, ROOM, |_| true)?)));
    plan.map_or_else(Vec::new, |(kind, area)| {
        vec![Command::Room(area), Command::Build(kind, area.min.offset(1, 1).into())]
    })
}
