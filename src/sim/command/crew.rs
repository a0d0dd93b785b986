//! Checks for the commands that concern colonists.

use super::{Change, Preview, Refusal};
use crate::sim::{
    plans::{Worker, leisure},
    world::{UnitId, World},
};

/// Passes over the units whose type has no such state.
pub fn paint(world: &World, units: &[UnitId], hour: u8, state: Option<&str>) -> Result<Preview, Refusal> {
    let has_state = |&id: &UnitId| {
        let Some(day) = world.find(id).map(|unit| &world.defs[unit.kind].day) else { return false };
        hour < 24 && state.is_none_or(|state| day.get(state).is_some_and(|state| !state.leaves))
    };
    let changes = units
        .iter()
        .filter_map(|&id| world.crew().member(id))
        .filter(has_state)
        .map(|id| Change::Paint(id, hour, state.map(String::from)))
        .collect();
    Preview { changes, ..Preview::default() }.or_refuse(Refusal::NoSuchState)
}

pub fn dismiss(world: &World, id: UnitId, leaving: bool) -> Result<Change, Refusal> {
    let id = world.crew().member(id).ok_or(Refusal::NoSuchUnit)?;
    if leaving && world.crew().roster.iter().all(|&other| other == id || world.life(other).leaving) {
        Err(Refusal::LastOne)
    } else if leaving && leisure::leave(world, Worker::of(world, id)).is_none() {
        Err(Refusal::NoWayDown)
    } else {
        Ok(Change::Dismiss(id, leaving))
    }
}
