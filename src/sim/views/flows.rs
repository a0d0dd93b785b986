//! The carrying that costs most.

use std::cmp::Reverse;

use crate::{
    defs::ItemId,
    sim::{
        core::World,
        map::Pos,
        work::logistics::{Logistics, Traffic},
    },
};

pub struct FlowView {
    pub item: ItemId,
    /// "Grain, farm to kitchen".
    pub name: String,
    pub from: Pos,
    pub to: Pos,
    /// Of one trip, on average.
    pub steps: u32,
    /// Its percentage of all the steps that goods are carried.
    pub share: u32,
}

/// The dearest first.
pub fn flows(world: &World, most: usize) -> Vec<FlowView> {
    let all = &world.part::<Logistics>().flows;
    let total: u64 = all.values().map(|traffic| u64::from(traffic.steps)).sum();
    let mut dearest: Vec<_> = all.iter().filter(|(_, traffic)| traffic.steps > 0).collect();
    let order = |&(key, traffic): &(&(ItemId, Pos, Pos), &Traffic)| (Reverse(traffic.steps), *key);
    if dearest.len() > most {
        dearest.select_nth_unstable_by_key(most, order);
        dearest.truncate(most);
    }
    dearest.sort_unstable_by_key(order);
    let view = |(&(item, ..), &Traffic { trips, steps, from, to }): (&(ItemId, Pos, Pos), &Traffic)| FlowView {
        item,
        name: format!("{}, {} to {}", world.defs[item].name, place_name(world, from), place_name(world, to)),
        from,
        to,
        steps: steps / trips.max(1),
        share: (u64::from(steps) * 100 / total) as u32,
    };
    dearest.into_iter().map(view).collect()
}

fn place_name(world: &World, at: Pos) -> String {
    match (world.zone_at(at), world.building_at(at).filter(|&id| !world.def_of(id).floor)) {
        (Some((zone, _)), _) => zone.to_string().to_lowercase(),
        (None, Some(id)) if world.building(id).built && !world.def_of(id).seals => world.def_of(id).name.to_lowercase(),
        (None, Some(_)) => "sites".into(),
        (None, None) => "the ground".into(),
    }
}
