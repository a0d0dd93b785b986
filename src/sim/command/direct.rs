//! Checks for orders, and for steering the captain.

use super::{Change, Preview, Refusal};
use crate::{
    defs::Pressure,
    sim::{
        map::Pos,
        plans::{self, orders},
        world::{Goal, OrderResult, World},
    },
};

pub fn order(world: &World, kind: &str, at: Pos, named: Option<&str>) -> Result<Preview, Refusal> {
    let unknown =
        || orders::Refused { result: OrderResult::NothingToDo, sentence: format!("There is no order `{kind}`.") };
    let kind = orders::kind(kind).ok_or_else(unknown).map_err(Refusal::Order)?;
    let accepted = orders::check(world, kind, at, named).map_err(Refusal::Order)?;
    let summary = format!(
        "{} will {} {}",
        world.unit(accepted.worker).name,
        kind.title().to_lowercase(),
        plans::name_of(world, at)
    );
    Ok(Preview { changes: vec![Change::Order(kind.key(), at, accepted)], summary, ..Preview::default() })
}

pub fn steer(world: &World, steering: bool) -> Result<Change, Refusal> {
    let captain = world.crew().roster.iter().copied().find(|&id| world.defs[world.unit(id).kind].leads);
    Ok(Change::Steer(if steering { Some(captain.ok_or(Refusal::NoCaptain)?) } else { None }))
}

pub fn walk(world: &World, to: Pos) -> Result<Change, Refusal> {
    let captain = world.colony.steered.ok_or(Refusal::NoCaptain)?;
    let goal = world.unit(captain).task.map(|task| world.task(task).goal);
    let cannot =
        world.colony.downed.contains(&captain) || matches!(goal, Some(Goal::Need(_, Pressure::Urgent) | Goal::Leave));
    if let (true, Err(state)) = (cannot, orders::is_free(world, captain)) {
        let sentence = format!("{} {state}.", world.unit(captain).name);
        return Err(Refusal::Order(orders::Refused { result: OrderResult::WorkerBusy, sentence }));
    }
    let has_way = world.map.is_open(to) && world.map.reaches(world.body(captain).at, to);
    if has_way { Ok(Change::Walk(captain, to)) } else { Err(Refusal::NoWay) }
}
