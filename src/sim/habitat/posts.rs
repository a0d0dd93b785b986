//! Air posts, at which a mask is refilled from a bottle.

use super::air::{self, Breath};
use crate::{
    defs::ItemId,
    sim::{
        core::{Bay, BuildingId, BuildingTag, Stock, UnitId, Way, World},
        map::{Distance, Pos},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Bottles {
    /// Only one that has a bottle for everyone else who may be counting on it, besides this unit's.
    ForAll(Option<UnitId>),
    /// Any with a bottle, since there is no other hope.
    Any,
}

pub fn nearest(world: &World, from: Pos, wanted: Bottles) -> Option<Pos> {
    let tags = world.defs.derived.air_posts.iter().copied().map(BuildingTag::Built);
    if !tags.clone().any(|tag| world.buildings().has(tag)) {
        return None;
    }
    let has_enough = |post| {
        let bottles = bottles(world, post).map_or(0, |(stock, item)| world.count(stock, item)) as usize;
        match wanted {
            Bottles::ForAll(unit) => {
                bottles > 0 && counting_on(world, post).filter(|&other| Some(other) != unit).nth(bottles - 1).is_none()
            }
            Bottles::Any => bottles > 0,
        }
    };
    let is_free = |post| {
        bottles(world, post)
            .is_some_and(|(stock, item)| world.unclaimed(stock, item) > 0 || is_claimed_by(world, stock, wanted))
    };
    Some(world.buildings().nearest(&world.map, from, tags, Distance::ANY, |post| is_free(post) && has_enough(post))?.at)
}

fn is_claimed_by(world: &World, stock: Stock, wanted: Bottles) -> bool {
    let Bottles::ForAll(Some(unit)) = wanted else { return false };
    world
        .ledger()
        .claims_on(stock)
        .iter()
        .any(|it| it.way != Way::Arriving && world.task(it.task).worker() == Some(unit))
}

/// Where a post keeps them, and what they are.
pub fn bottles(world: &World, post: BuildingId) -> Option<(Stock, ItemId)> {
    let building = world.building(post);
    world
        .defs
        .bottled_air(building.kind)
        .filter(|_| building.is_working())
        .map(|item| (Stock::Bay(post, Bay::Input), item))
}

/// Those in masks who are nearer to it than to the room that is nearest to it, or have set out to be.
fn counting_on(world: &World, post: BuildingId) -> impl Iterator<Item = UnitId> {
    let at = world.entrance(post);
    let home = air::nearest(world, at).map(|air| air.at);
    let is_out_there =
        move |tile: Pos| !world.map.has_air(tile) && home.is_some_and(|home| tile.distance(at) < tile.distance(home));
    let is_bound_there =
        move |unit| world.task_of(unit).is_some_and(|task| task.plan.steps.iter().any(|step| is_out_there(step.at)));
    let breathers = world.crew().roster.iter().copied().filter(|&unit| world.is::<Breath>(unit));
    breathers.filter(move |&unit| is_out_there(world.body(unit).at) || is_bound_there(unit))
}
