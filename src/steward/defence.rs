//! Which colonists the steward sends against raiders. Unless the odds are far in their favour, it sends nobody.

use crate::{
    defs::Faction,
    sim::{
        Command,
        combat::{
            fight::FIGHT,
            raiders::{self, Raider},
            rescue::RESCUE,
            shots,
        },
        core::{UnitId, World},
        map::Pos,
        orders::{
            giving,
            record::{OrderTarget, Orders},
        },
        people::{health, vitals},
    },
};

/// Nobody is sent from farther away than this, and raiders this near to one another count as one band.
const EARSHOT: u32 = 18;

/// Whoever has less health is called back.
const FIT: u32 = 60;

/// People come one by one and the raiders are together, so they must be this many times as strong.
const ODDS: u64 = 6;

/// What a side can deal out, times what it can take.
fn strength(world: &World, units: impl Iterator<Item = UnitId>) -> u64 {
    let (mut fire, mut toughness) = (0, 0);
    for unit in units {
        let Some(weapon) = shots::weapon(world, unit) else { continue };
        fire += u64::from(weapon.damage * weapon.hits / weapon.reload.0);
        toughness += u64::from(health::level(world, unit) * (100 + world.defs[world.unit(unit).kind].armour) / 100);
    }
    fire * toughness
}

fn is_fit(world: &World, unit: UnitId) -> bool {
    health::level(world, unit) >= FIT
}

fn has_the_odds(world: &World, at: Pos) -> bool {
    let near = |faction, steps| world.members_in(faction, world.around(at, steps)).map(|(_, unit)| unit);
    let ours = near(Faction::Crew, EARSHOT).filter(|&unit| is_fit(world, unit) && !vitals::is_asleep(world, unit));
    strength(world, ours) >= ODDS * strength(world, near(Faction::Raiders, 2 * EARSHOT))
}

/// Once a raider has struck, everyone near who is fit joins in. Each takes the first order that still can be given.
pub fn orders(world: &World) -> Vec<Command> {
    let mut commands = Vec::new();
    for (&id, order) in &world.part::<Orders>().running {
        let (OrderTarget::Unit(raider), Some(worker)) =
            (order.target, order.task.and_then(|task| world.task(task).worker()))
        else {
            continue;
        };
        if world.is::<Raider>(raider) && !(is_fit(world, worker) && has_the_odds(world, world.body(raider).at)) {
            commands.push(Command::CancelOrder(id));
        }
    }
    let can_go = |id| {
        is_fit(world, id)
            && giving::is_free(world, id).is_ok()
            && world.goal_of(id).is_none_or(|goal| !goal.is(&FIGHT) && !goal.is(&RESCUE) && !world.is_vital(goal))
    };
    let mut nearest_first = Vec::new();
    for raider in raiders::all(world) {
        let at = world.body(raider).at;
        if raiders::has_done_harm(world, raider) && world.map.is_seen(at) && has_the_odds(world, at) {
            let near = world.members_in(Faction::Crew, world.around(at, EARSHOT)).filter(|&(_, id)| can_go(id));
            nearest_first.extend(near.map(|(from, id)| (from.distance(at), at, id)));
        }
    }
    nearest_first.sort_unstable();
    for (_, at, id) in nearest_first {
        commands.push(Command::order("attack", at, Some(world.unit(id).name.to_string())));
    }
    commands
}
