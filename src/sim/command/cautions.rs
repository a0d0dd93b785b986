//! What a plan would do to the air.

use crate::sim::{core::World, economy::edit::Edit, habitat::air};

const BREACH: &str = "This would let a room's air out.";

pub fn for_edit(world: &World, edit: &Edit) -> Option<&'static str> {
    let opened = match *edit {
        Edit::Site(kind, at) => return air::caution(world, kind, at).filter(|_| world.map.is_seen(at)),
        Edit::Mark(at) => at,
        Edit::Demolish(id, true) => world.entrance(id),
        _ => return None,
    };
    (world.map.is_seen(opened) && air::would_breach(world, opened)).then_some(BREACH)
}
