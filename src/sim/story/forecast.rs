//! An event that is on its way, in words and on the map.

use crate::{
    defs::Ticks,
    sim::{
        core::{Announced, World},
        map::Area,
    },
};

/// "Raid in 8h".
pub fn headline(world: &World, coming: Announced) -> String {
    let left = coming.due - world.now();
    let left = if left > Ticks::HOUR { Ticks(left.0.next_multiple_of(Ticks::HOUR.0)) } else { left };
    format!("{} in {left}", world.defs[coming.event].name)
}

/// "Raid in 8h: 3 from the west".
pub fn in_full(world: &World, coming: Announced) -> String {
    match party(world, coming) {
        Some(party) => format!("{}: {party}", headline(world, coming)),
        None => headline(world, coming),
    }
}

pub fn party(world: &World, coming: Announced) -> Option<String> {
    (coming.raiders > 0).then(|| format!("{} from the {}", coming.raiders, coming.at.bearing(world.colony.home)))
}

/// The tiles on which it will come down, if it does on any.
pub fn area(world: &World, coming: Announced) -> Option<Area> {
    let def = &world.defs[coming.event];
    def.lasts.is_none().then(|| Area::from(coming.at).grown(def.blast.as_ref().map_or(0, |blast| blast.radius)))
}
