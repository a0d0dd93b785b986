//! Every kind of order. A new one is a module beside this, and a line in [`KINDS`].

use super::{OrderKind, attack, build, gather, go_to, harvest, haul, repair, rescue};

/// In the order in which the menu lists them.
pub const KINDS: &[&dyn OrderKind] = &[
    &attack::Attack,
    &rescue::Rescue,
    &build::Build,
    &repair::Repair,
    &harvest::Harvest,
    &gather::Gather,
    &haul::Haul,
    &go_to::GoTo,
];

pub fn kind(key: &str) -> Option<&'static dyn OrderKind> {
    KINDS.iter().copied().find(|kind| kind.key() == key)
}
