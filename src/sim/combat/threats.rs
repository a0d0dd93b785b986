//! What there is to keep away from. It is looked up by place, so a far-off raid costs nothing.

use super::{raiders, shots};
use crate::{
    defs::{LONGEST_RANGE, Ticks},
    sim::{
        core::{Step, UnitId, World},
        map::{Distance, Pos},
        work::walk,
    },
};

/// Danger farther away than this is for others to deal with.
pub const EARSHOT: u32 = 140;
/// People run from a raider this many steps before they are in its range.
const WARINESS: u32 = 3;
/// They leave the place where a blast will land this long before.
const LAST_MOMENT: Ticks = Ticks(80);
/// Whoever waits for trouble looks around this often.
const WATCH: Ticks = Ticks(4);

#[derive(Clone, Copy)]
pub struct Threat {
    pub at: Pos,
    /// How far its harm reaches.
    pub reach: u32,
    /// Walls are no shelter from it.
    pub falls: bool,
}

impl Threat {
    pub fn of_raider(world: &World, unit: UnitId) -> Option<Self> {
        Some(Self { at: world.body(unit).at, reach: shots::weapon(world, unit)?.range + WARINESS, falls: false })
    }

    pub fn covers(self, world: &World, at: Pos) -> bool {
        if self.falls {
            world.around(self.at, self.reach).contains(at)
        } else {
            world.map.can_hit(self.at, at, Distance::steps(self.reach))
        }
    }
}

pub fn blasts(world: &World) -> impl Iterator<Item = Threat> {
    let imminent = world.colony.announced.iter().filter(|coming| coming.due - world.now() <= LAST_MOMENT);
    imminent.filter_map(|coming| {
        let blast = world.defs[coming.event].blast.as_ref()?;
        Some(Threat { at: coming.at, reach: blast.radius as u32 + 1, falls: true })
    })
}

pub fn in_earshot(world: &World, at: Pos) -> impl Iterator<Item = Threat> {
    in_square(world, at, EARSHOT).filter(move |threat| is_in_earshot(at, threat.at))
}

/// Every blast, and the raiders within so many steps.
fn in_square(world: &World, at: Pos, steps: u32) -> impl Iterator<Item = Threat> {
    let armed = raiders::around(world, at, steps).filter_map(|(_, unit)| Threat::of_raider(world, unit));
    armed.chain(blasts(world))
}

pub fn is_in_danger(world: &World, at: Pos) -> bool {
    in_square(world, at, LONGEST_RANGE as u32 + WARINESS).any(|threat| threat.covers(world, at))
}

pub fn is_in_earshot(a: Pos, b: Pos) -> bool {
    a.distance(b) <= Distance::steps(EARSHOT)
}

/// Standing still, until it is time to look around again.
pub fn wait_at(at: Pos) -> Step {
    Step::on(at, walk::linger(WATCH))
}
