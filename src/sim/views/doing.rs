//! What a unit is doing, in a word or three.

use super::jobs::goods_in_play;
use crate::defs::Category;
use crate::sim::{
    plans,
    world::{Aim, Deed, Goal, UnitId, Verb, World},
};

const IDLE: &str = "idle";

/// Why a colonist does nothing, if it does.
pub fn why_idle(world: &World, unit: UnitId) -> Option<String> {
    (doing(world, unit) == IDLE).then(|| plans::explain_idle(world, unit))
}

/// In a word or three: "chopping", "hauling 20 wood", "idle".
pub fn doing(world: &World, unit: UnitId) -> String {
    let Some(id) = world.unit(unit).task else {
        let down = if world.life(unit).bleeding { "bleeding" } else { "down" };
        return if world.colony.downed.contains(&unit) { down } else { IDLE }.into();
    };
    let (task, defs) = (world.task(id), &world.defs);
    let deed =
        task.plan.steps.iter().find_map(|step| if let Verb::Work(deed, _) = step.verb { Some(deed) } else { None });
    let item = task
        .plan
        .steps
        .iter()
        .find_map(|step| if let Verb::Take(_, goods, _) = step.verb { Some(goods.item) } else { None });
    let goods = defs.list_goods(task.load.map(|load| load.item).or(item).map(|item| (item, goods_in_play(&task))));
    match (deed, task.goal) {
        (Some(Deed::Shoot(Aim::Building(_))), _) => "breaking in".into(),
        (Some(Deed::Shoot(_)), _) => "firing".into(),
        (Some(Deed::Heal(_)), _) => "healing".into(),
        (Some(Deed::Escape), _) => "escaping".into(),
        (_, Goal::Raid) if task.load.is_some() => format!("making off with {goods}"),
        (_, Goal::Raid) => "raiding".into(),
        (Some(_), Goal::Fight) => "on guard".into(),
        (None, Goal::Fight) => "closing in".into(),
        (Some(_), Goal::Flee) => "hiding".into(),
        (None, Goal::Flee) => "fleeing".into(),
        (Some(Deed::Use(need, _)), _) if need == defs.rules.breath => {
            if task.working.is_some() { &defs[need].doing } else { "going for air" }.into()
        }
        (Some(Deed::Gather(at, _) | Deed::Pick(at, _)), _) => {
            world.terrain(at).gather.as_ref().map(|it| it.doing.to_string()).unwrap_or_default()
        }
        (Some(Deed::Produce(id)), _) => world.recipe(id).map(|it| it.doing.to_string()).unwrap_or_default(),
        (Some(Deed::Build(_)), _) => "building".into(),
        (Some(Deed::Demolish(_)), _) => "demolishing".into(),
        (Some(Deed::Repair(_)), _) => "repairing".into(),
        (Some(Deed::Use(need, None)), _) if defs[need].category != Category::Sleep => "making do".into(),
        (Some(Deed::Consume(need, _) | Deed::Use(need, _)), _) if task.working.is_some() => {
            defs[need].doing.to_string()
        }
        (Some(Deed::Consume(need, _) | Deed::Use(need, _)), _) => {
            format!("off to {}", defs[need].remedy.to_lowercase())
        }
        (Some(Deed::Attend(_)), _) if plans::is_asleep(world, unit) => "sleeping".into(),
        (Some(Deed::Attend(id)), _) => format!("at the {}", defs[world.building(id).kind].name.to_lowercase()),
        (Some(Deed::Lift(_)), _) => "rescuing".into(),
        (None, Goal::Order(_)) if world.body(unit).passenger.is_some() => "rescuing".into(),
        (None, Goal::Order(_)) if goods.is_empty() => "walking".into(),
        (Some(Deed::Linger), Goal::Order(_)) => "waiting".into(),
        (Some(Deed::Linger), _) => IDLE.into(),
        (Some(Deed::Depart), _) => "leaving".into(),
        (None, Goal::Walk(_)) => "walking".into(),
        (None, _) if goods.is_empty() => "returning".into(),
        (None, Goal::Fetch(..) | Goal::Shift(_)) => format!("fetching {goods}"),
        (None, _) => format!("hauling {goods}"),
    }
}
