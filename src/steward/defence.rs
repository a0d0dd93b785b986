//! Which colonists the steward sends against raiders.

use crate::{
    defs::Faction,
    sim::{
        Command,
        combat::{
            fight::FIGHT,
            raiders::{self, Raider},
            rescue::RESCUE,
        },
        core::World,
        orders::{
            giving,
            record::{OrderTarget, Orders},
        },
        people::health,
    },
};

/// Nobody is sent from farther away than this.
const EARSHOT: u32 = 18;
/// Whoever has less health is called back.
const FIT: u32 = 50;

/// Once a raider has struck, everyone near who is fit joins in. Each takes the first order that still can be given.
pub fn orders(world: &World) -> Vec<Command> {
    let is_fit = |id| health::level(world, id) >= FIT;
    let mut commands = Vec::new();
    for (&id, order) in &world.part::<Orders>().running {
        let is_attack = matches!(order.target, OrderTarget::Unit(id) if world.is::<Raider>(id));
        if is_attack && order.task.and_then(|task| world.task(task).worker()).is_some_and(|id| !is_fit(id)) {
            commands.push(Command::CancelOrder(id));
        }
    }
    let can_go = |id| {
        is_fit(id)
            && giving::is_free(world, id).is_ok()
            && world.goal_of(id).is_none_or(|goal| !goal.is(&FIGHT) && !goal.is(&RESCUE))
    };
    let mut nearest_first = Vec::new();
    for raider in raiders::all(world) {
        let at = world.body(raider).at;
        if raiders::has_done_harm(world, raider) && world.map.is_seen(at) {
            let near = world.members_in(Faction::Crew, world.around(at, EARSHOT)).filter(|&(_, id)| can_go(id));
            nearest_first.extend(near.map(|(from, id)| (from.distance(at), at, id)));
        }
    }
    nearest_first.sort_unstable();
    for (_, at, id) in nearest_first {
        commands.push(Command::Order { kind: "attack".into(), at, unit: Some(world.unit(id).name.to_string()) });
    }
    commands
}
