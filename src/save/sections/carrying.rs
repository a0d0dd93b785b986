//! The section `logistics`.

use serde::{Deserialize, Serialize};

use super::loader::{Name, on_map};
use crate::{
    defs::{ItemDef, ItemId},
    sim::{
        core::World,
        map::Pos,
        work::logistics::{Logistics, TimeSpent, Traffic},
    },
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Carrying {
    /// How often someone was found working, walking and idle, and of those at spare work.
    labour: [u64; 4],
    earlier: Vec<[u64; 4]>,
    flows: Vec<FlowRecord>,
}

#[derive(Serialize, Deserialize)]
struct FlowRecord {
    item: Name<ItemDef>,
    between: (Pos, Pos),
    /// Both in sixteenths.
    trips: u32,
    steps: u32,
    last_trip: (Pos, Pos),
}

impl Carrying {
    pub fn of(world: &World) -> Self {
        let Logistics { labour, earlier, flows } = world.part();
        let record = |(&(item, a, b), &Traffic { trips, steps, from, to }): (&(ItemId, Pos, Pos), &Traffic)| {
            FlowRecord { item: item.into(), between: (a, b), trips, steps, last_trip: (from, to) }
        };
        let counts = |it: &TimeSpent| [it.working, it.walking, it.idle, it.spare];
        Self {
            labour: counts(labour),
            earlier: earlier.iter().map(counts).collect(),
            flows: flows.iter().map(record).collect(),
        }
    }

    pub fn complete(self, world: &mut World) -> Result<(), &'static str> {
        let spent = |[working, walking, idle, spare]: [u64; 4]| TimeSpent { working, walking, idle, spare };
        let logistics = world.part_mut::<Logistics>();
        logistics.labour = spent(self.labour);
        logistics.earlier = self.earlier.into_iter().map(spent).collect();
        for FlowRecord { item, between: (a, b), trips, steps, last_trip } in self.flows {
            let traffic = Traffic { trips, steps, from: on_map(world, last_trip.0)?, to: on_map(world, last_trip.1)? };
            if let Some(item) = item.known() {
                world.part_mut::<Logistics>().flows.insert((item, a, b), traffic);
            }
        }
        Ok(())
    }
}
