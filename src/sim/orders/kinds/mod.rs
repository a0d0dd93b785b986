//! Every kind of order. A new one is a module here, and a line in [`ORDER_KINDS`].

use crate::sim::orders::kind::OrderKind;

mod attack;
mod build;
mod gather;
mod go_to;
mod harvest;
mod haul;
mod repair;
mod rescue;

/// In the order in which the menu lists them.
pub const ORDER_KINDS: &[&dyn OrderKind] = &[
    &attack::Attack,
    &rescue::Rescue,
    &build::Build,
    &repair::Repair,
    &harvest::Harvest,
    &gather::Gather,
    &haul::Haul,
    &go_to::GoTo,
];

pub fn named(key: &str) -> Option<&'static dyn OrderKind> {
    ORDER_KINDS.iter().copied().find(|kind| kind.key() == key)
}
