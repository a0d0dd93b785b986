//! Changes that the systems have yet to answer.

use super::{BuildingId, Stock, TaskId, UnitId};
use crate::{defs::ItemId, sim::map::Pos};

/// Stirs are answered in this order, so that work is handed out only once everything else is
/// settled. None is left between ticks, and so none is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stir {
    /// Islands joined or parted, or gained or lost their crew.
    Ways,
    /// A task lost its plan.
    Upset(TaskId),
    /// A store was made, removed or given new rules.
    Stores,
    /// A tile opened or closed.
    Tile(Pos),
    /// A mark was made or removed here, or the way to it changed.
    Mark(Pos),
    /// A stock's count of an item changed, or the claims on it did.
    Goods(Stock, ItemId),
    Building(BuildingId),
    /// Something joined or left the power grid.
    Grid,
    /// A stock may have more room than it had.
    Room(Stock),
    /// The supply of an item, or the demand for it, changed.
    Item(ItemId),
    /// A task took its last step.
    Finished(TaskId),
    /// Someone is in the way of this site.
    Crowded(BuildingId),
    /// The room around this tile can no longer be breathed in.
    AirLost(Pos),
    /// A unit was in it.
    Gasp(UnitId),
    /// A unit's needs, day or task have changed, so it must think again.
    Rouse(UnitId),
    /// A unit may want work. It looks before open tasks do, since it need not look far.
    Free(UnitId),
    /// A task is open to anyone.
    Opened(TaskId),
    /// A unit may be left with nothing to do.
    Bored(UnitId),
}
