//! The rooms in view that are short of air.

use rustc_hash::FxHashMap;

use crate::{
    defs::Role,
    sim::{
        core::{BuildingTag, World},
        habitat::{
            air, enclosure, oxygen,
            rooms::{self, Room, Seal},
        },
        map::{Area, Pos},
    },
};

/// A room that is going down is shown to be so from this percentage.
const WORRYING: u32 = 69;
/// Finding where a room is open takes a search.
const MOST_LEAKS: usize = 4;
/// A generator this far outside the view may have a room that reaches into it.
const MARGIN: i16 = 16;

#[derive(Default)]
pub struct BadAir {
    /// The ground of each tile of such a room.
    pub grounds: FxHashMap<Pos, Role>,
    /// Each room's bounds, and a word or two for its wall.
    pub labels: Vec<(Area, Role, String)>,
    /// Where air is escaping: a gap, and the step that leads out through it.
    pub gaps: Vec<(Pos, (i16, i16))>,
}

impl BadAir {
    pub fn in_view(world: &World, view: Area) -> Self {
        let mut found = Self::default();
        if !air::matters(world) {
            return found;
        }
        for at in view.tiles() {
            if let Some(room) = rooms::at(world, at).filter(|_| !found.grounds.contains_key(&at))
                && let Some(role) = state_of(room)
            {
                found.add(
                    &room.tiles,
                    role,
                    if room.is_aired() { format!("AIR {}%", room.air.percent()) } else { "NO AIR".into() },
                );
            }
        }
        let near = view.grown(MARGIN).within(world.map.bounds());
        let kinds = world.defs.kinds_that(|def| def.air > 0);
        let generators = kinds.flat_map(|kind| world.buildings().within(near, BuildingTag::Built(kind)));
        for (at, generator) in generators.filter(|&(_, id)| !oxygen::is_in_a_room(world, id)).take(MOST_LEAKS) {
            if let Some(leak) = enclosure::leak(world, at) {
                if !found.grounds.contains_key(&at) {
                    found.add(&leak.inside, Role::NoAir, "NO AIR".into());
                }
                if world.building(generator).is_working() {
                    found.add_gaps(&leak.gaps);
                }
            }
        }
        found
    }

    fn add(&mut self, tiles: &[Pos], role: Role, label: String) {
        self.grounds.extend(tiles.iter().map(|&at| (at, role)));
        self.labels
            .extend(tiles.iter().map(|&at| Area::from(at)).reduce(Area::around).map(|bounds| (bounds, role, label)));
    }

    fn add_gaps(&mut self, gaps: &[Pos]) {
        for &gap in gaps {
            let inside = gap.sides().into_iter().find(|side| self.grounds.contains_key(side));
            self.gaps.extend(inside.map(|inside| (gap, (gap.x - inside.x, gap.y - inside.y))));
        }
    }
}

/// A room that is not meant to have air is in no trouble.
fn state_of(room: &Room) -> Option<Role> {
    if room.seal != Seal::Whole {
        Some(Role::NoAir)
    } else if room.is_breathable {
        (room.is_losing_air && room.air.percent() < WORRYING).then_some(Role::ThinAir)
    } else if room.serves > 0 || room.interior.beds > 0 && room.is_aired() {
        Some(Role::ThinAir)
    } else {
        (room.interior.beds > 0).then_some(Role::NoAir)
    }
}
