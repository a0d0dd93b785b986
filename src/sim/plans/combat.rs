//! Who can hit whom, and what colonists do under fire.

use super::Worker;
use crate::{
    defs::{BuildingDef, Ticks, Weapon},
    sim::{
        map::{Area, Distance, Pos, Reach},
        world::{Aim, Deed, Goal, Plan, Sign, Step, UnitId, Verb, World},
    },
};

/// Whoever closes in looks around again after so many steps.
pub const LEG: usize = 4;
/// Danger farther away than this is for others to deal with.
pub const EARSHOT: u32 = 140;
/// Against more raiders than this to each of them, fighters keep to their posts.
const ODDS: usize = 2;
/// People run from a raider this many steps before they are in its range.
const WARINESS: u32 = 3;
/// They leave the place where a blast will land this long before.
const LAST_MOMENT: Ticks = Ticks(80);
/// Whoever waits for trouble looks around this often.
const WATCH: Ticks = Ticks(4);

pub fn weapon(world: &World, id: UnitId) -> Option<Weapon> {
    world.defs[world.unit(id).kind].weapon
}

/// Where a target is, if it still is. One that is out of the fight counts as gone.
pub fn place_of(world: &World, aim: Aim) -> Option<Pos> {
    match aim {
        Aim::Unit(id) => world.find(id).filter(|_| !world.colony.downed.contains(&id)).map(|_| world.body(id).at),
        Aim::Building(id) => world.find(id).filter(|building| building.built).map(|_| world.entrance(id)),
    }
}

pub fn around(world: &World, at: Pos, steps: u32) -> Area {
    Area::from(at).grown(steps as i16).within(world.map.bounds())
}

/// The nearest of these that can be hit from a tile.
pub fn nearest_in_sight(
    world: &World,
    from: Pos,
    weapon: Weapon,
    targets: impl Iterator<Item = (Pos, Aim)>,
) -> Option<Aim> {
    let in_sight = targets.filter(|&(at, _)| world.map.can_hit(from, at, Distance::steps(weapon.range)));
    in_sight.min_by_key(|&(at, aim)| (from.distance(at), aim)).map(|(_, aim)| aim)
}

pub fn raiders(world: &World) -> impl Iterator<Item = (Pos, Aim)> {
    world.colony.raiders.keys().map(|&id| (world.body(id).at, Aim::Unit(id)))
}

pub(super) fn shoot(from: Pos, weapon: Weapon, aim: Aim) -> Plan {
    Plan::from_iter([Step::on(from, Verb::Work(Deed::Shoot(aim), weapon.reload.into()))])
}

fn watch(at: Pos) -> Step {
    Step::on(at, Verb::Work(Deed::Linger, WATCH.into()))
}

/// The first few steps of the way to a tile.
pub(super) fn close_in(world: &World, from: Pos, to: Pos) -> Option<Plan> {
    let end = world.map.route(from, to, Reach::Beside)?.tiles(from).take(LEG).last();
    Some(Plan::from_iter([end.map_or(watch(from), |end| Step::on(end, Verb::Arrive))]))
}

fn return_fire(world: &World, worker: Worker) -> Option<Plan> {
    let weapon = weapon(world, worker.id)?;
    nearest_in_sight(world, worker.at, weapon, raiders(world)).map(|aim| shoot(worker.at, weapon, aim))
}

/// Something to keep away from, and how far its harm reaches.
#[derive(Clone, Copy)]
pub struct Danger {
    pub at: Pos,
    pub reach: u32,
    /// Walls are no shelter from it.
    falls: bool,
}

impl Danger {
    fn threatens(self, world: &World, at: Pos) -> bool {
        if self.falls {
            around(world, self.at, self.reach).contains(at)
        } else {
            world.map.can_hit(self.at, at, Distance::steps(self.reach))
        }
    }
}

pub fn dangers(world: &World) -> impl Iterator<Item = Danger> {
    let armed = world.colony.raiders.keys().filter_map(|&id| {
        Some(Danger { at: world.body(id).at, reach: weapon(world, id)?.range + WARINESS, falls: false })
    });
    armed.chain(blasts(world))
}

fn blasts(world: &World) -> impl Iterator<Item = Danger> {
    let imminent = world.colony.story.omens.iter().filter(|omen| omen.due - world.now() <= LAST_MOMENT);
    imminent.filter_map(|omen| {
        Some(Danger { at: omen.at, reach: world.defs[omen.event].blast.as_ref()?.radius as u32 + 1, falls: true })
    })
}

fn is_in_earshot(a: Pos, b: Pos) -> bool {
    a.distance(b) <= Distance::steps(EARSHOT)
}

fn stands_ground(world: &World, id: UnitId) -> bool {
    let def = &world.defs[world.unit(id).kind];
    def.fights && def.weapon.is_some() && world.life(id).health.level(world.now()) >= world.defs.rules.runs_below
}

/// What danger calls on a colonist to do, if anything.
pub fn call(world: &World, id: UnitId) -> Option<Goal> {
    let at = world.body(id).at;
    if raiders(world).any(|(raider, _)| is_in_earshot(at, raider))
        && stands_ground(world, id)
        && !blasts(world).any(|blast| blast.threatens(world, at))
    {
        return Some(Goal::Fight);
    }
    dangers(world).any(|danger| danger.threatens(world, at)).then_some(Goal::Flee)
}

/// Fire on a raider in sight; else go after one who has done harm, if the odds allow; else stand guard.
pub fn fight(world: &World, worker: Worker) -> Option<Plan> {
    if call(world, worker.id) != Some(Goal::Fight) {
        return None;
    }
    let hunt = || {
        let fighters =
            world.crew().kinds().filter(|&kind| world.defs[kind].fights).map(|kind| world.crew().count(kind));
        if world.colony.raiders.len() > ODDS * fighters.sum::<usize>() {
            return None;
        }
        let at_large =
            world.colony.raiders.iter().filter(|(_, raider)| raider.has_struck).map(|(&id, _)| world.body(id).at);
        let nearest =
            at_large.filter(|&at| world.map.reaches(worker.at, at)).min_by_key(|&at| (worker.at.distance(at), at))?;
        close_in(world, worker.at, nearest)
    };
    let post = guard_post(world, worker);
    // A guard who fires from its post keeps its place there.
    let holding = |plan: Plan| Plan {
        place: post.as_ref().filter(|post| post.steps[0].at == worker.at).and_then(|post| post.place),
        ..plan
    };
    return_fire(world, worker).map(holding).or_else(hunt).or(post).or_else(|| Some(Plan::from_iter([watch(worker.at)])))
}

fn guard_post(world: &World, worker: Worker) -> Option<Plan> {
    let posts =
        world.defs.all::<BuildingDef>().filter(|(_, def)| def.guards.is_some()).map(|(kind, _)| Sign::Open(kind));
    let place =
        world.free_place(world.buildings().nearest(&world.map, worker.at, posts, Distance::ANY, |_| true)?.thing)?;
    let at = world.place_at(place.building, place.number);
    let plan = if at.distance(worker.at) > Distance::steps(LEG as u32) {
        close_in(world, worker.at, at)?
    } else {
        Plan::from_iter([watch(at)])
    };
    Some(Plan { place: Some(place), ..plan })
}

/// Run while in danger, and then lie low until it is over. Whoever is cornered fires back.
pub fn flee(world: &World, worker: Worker) -> Option<Plan> {
    let dangers: Vec<_> = dangers(world).filter(|danger| is_in_earshot(worker.at, danger.at)).collect();
    let is_safe = |at: Pos| dangers.iter().all(|danger| !danger.threatens(world, at));
    if is_safe(worker.at) {
        return (!dangers.is_empty()).then(|| Plan::from_iter([watch(worker.at)]));
    }
    let near = dangers.iter().filter(|danger| around(world, worker.at, 2 * danger.reach).contains(danger.at));
    let chasers: Vec<_> = near.filter(|danger| !danger.falls).map(|danger| danger.at).collect();
    let refuge = world.map.refuge(worker.at, &chasers, is_safe);
    let is_cornered = !is_safe(refuge) && refuge.distance(worker.at) < Distance::steps(3);
    let last_stand = is_cornered.then(|| return_fire(world, worker)).flatten();
    last_stand.or_else(|| {
        Some(Plan::from_iter([if refuge == worker.at { watch(refuge) } else { Step::on(refuge, Verb::Arrive) }]))
    })
}
