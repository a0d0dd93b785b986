//! Orders: one module for each kind, and the check that they share.

mod attack;
mod build;
mod gather;
mod go_to;
mod harvest;
mod haul;
mod issue;
mod kind;
mod kinds;
mod nearest;
mod repair;
mod rescue;

pub use issue::{Accepted, Refused, check, is_free};
use kind::working_on;
pub use kind::{Last, Next, OrderKind, Situation, Unfit};
pub use kinds::{KINDS, kind};
pub use nearest::nearest;
