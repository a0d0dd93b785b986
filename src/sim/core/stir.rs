//! Changes that the features have yet to answer.

use super::{BuildingId, Stock, Target, TaskId, UnitId};
use crate::{defs::ItemId, sim::map::Pos};

/// Stirs are answered in this order, so that work is handed out only once everything else is
/// settled. None is left between ticks, and so none is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stir {
    /// The colony has just won.
    Won,
    /// Islands joined or parted, or gained or lost their crew.
    Ways,
    /// The room at this tile has new walls, or other things in it.
    Room(Pos),
    /// A road, a floor or a cart stand has come or gone.
    Paving,
    /// A task must be planned again.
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
    /// Something that makes, stores or uses power has changed.
    Power,
    /// A stock may have more space than it had.
    Space(Stock),
    /// The supply of an item, or the demand for it, changed.
    Item(ItemId),
    /// A task took its last step.
    Finished(TaskId),
    /// Someone is in the way of this site.
    Crowded(BuildingId),
    /// The room around this tile can no longer be breathed in.
    AirLost(Pos),
    /// A unit was in that room.
    Airless(UnitId),
    /// A unit's needs, day or task have changed, so it must think again.
    Rouse(UnitId),
    /// The jobs about a unit may have changed.
    Unit(UnitId),
    /// The lives at stake, or what would save them, may have changed.
    Lives,
    /// Vital work may be open, and someone able to come.
    Summons,
    /// A unit may want work. It looks before open tasks do, since it need not look far.
    Free(UnitId),
    /// A task is open to anyone.
    Opened(TaskId),
    /// A unit may be left with nothing to do.
    Bored(UnitId),
    /// There are perils to tell of. By now it is known who is seeing to them.
    Warnings,
}

impl Stir {
    /// The one that has the jobs about a thing looked at again.
    pub fn about(target: Target) -> Option<Self> {
        match target {
            Target::Nothing => None,
            Target::Tile(at) => Some(Self::Mark(at)),
            Target::Unit(id) => Some(Self::Unit(id)),
            Target::Building(id) | Target::Bay(id, _) => Some(Self::Building(id)),
        }
    }

    pub fn hands_out_work(self) -> bool {
        matches!(self, Self::Summons | Self::Free(_) | Self::Opened(_) | Self::Bored(_) | Self::Warnings)
    }
}
