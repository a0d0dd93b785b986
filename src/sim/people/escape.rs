//! Whoever is cut off from air or food digs or breaks a way back.

use crate::{
    defs::{NeedId, Ticks},
    sim::{
        core::{Deed, DeedKind, Doer, Plan, Step, Target, Tick, Tone, Upheaval, Verb, Worker, World},
        economy::{doorway, gather},
        habitat::rooms::Rooms,
        map::{Distance, Pos, TileAir},
    },
};

pub static BREAK_THROUGH: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("break_through", break_through, |_, _, _| "breaking through".into()) };

#[derive(Clone, Copy)]
pub struct Passage {
    pub to: Pos,
    pub takes: Ticks,
    /// The first rock or wall that must be broken.
    pub obstacle: Option<Pos>,
}

impl Passage {
    /// A plan to break the first obstacle, if there is one.
    pub fn first_blow(self, world: &World) -> Option<Plan> {
        let at = self.obstacle?;
        let deed = Deed::of(&BREAK_THROUGH).about(Target::Tile(at));
        Some(Step::beside(at, Verb::work(deed, time_to_break(world, at)?)).into())
    }
}

/// Where no way was found to what meets a need, and when. A search that fails is dear, and a crowd would repeat it.
#[derive(Default)]
pub struct DeadEnds(pub Vec<(Tick, NeedId, Pos)>);

/// How many tiles a search may look around from. That finds the way through some fifty steps of rock.
const PATIENCE: usize = 8000;

/// A failure holds for so long, for those within so many steps.
const REMEMBERED: Ticks = Ticks(2 * Ticks::HOUR.0);
const NEARBY: Distance = Distance::steps(24);

fn is_fresh(world: &World, when: Tick) -> bool {
    world.now() - when < REMEMBERED && when >= world.part::<Rooms>().ways_changed
}

fn is_hopeless(world: &World, need: NeedId, from: Pos) -> bool {
    let holds = |&(when, other, at): &(Tick, NeedId, Pos)| {
        other == need && from.distance(at) <= NEARBY && is_fresh(world, when) && world.map.reaches(from, at)
    };
    world.part::<DeadEnds>().0.iter().any(holds)
}

pub fn give_up(world: &mut World, need: NeedId, at: Pos) {
    if !is_hopeless(world, need, at) {
        let mut dead_ends = std::mem::take(&mut world.part_mut::<DeadEnds>().0);
        dead_ends.retain(|&(when, ..)| is_fresh(world, when));
        dead_ends.push((world.now(), need, at));
        world.part_mut::<DeadEnds>().0 = dead_ends;
    }
}

/// The quickest way to a tile that `is_there`. It heads for the nearest of the `aims`.
pub fn search(
    world: &World,
    worker: Worker,
    need: NeedId,
    aims: impl Iterator<Item = Pos>,
    is_there: impl Fn(Pos) -> bool,
) -> Option<Passage> {
    if is_hopeless(world, need, worker.at) {
        return None;
    }
    let aim = aims.min_by_key(|&at| (worker.at.distance(at), at))?;
    let speed = u64::from(world.body(worker.id).speed);
    let toll = |at| if world.map.is_open(at) { Some(0) } else { Some(u64::from(time_to_break(world, at)?.0) * speed) };
    let (route, cost) = world.map.detour(worker.at, aim, PATIENCE, |at| world.map.is_open(at) && is_there(at), toll)?;
    let obstacle = route.tiles(worker.at).find(|&at| !world.map.is_open(at));
    Some(Passage {
        to: route.tiles(worker.at).last().unwrap_or(worker.at),
        takes: worker.time_for(world, cost),
        obstacle,
    })
}

/// `None` for what cannot be broken, or would still block the way.
fn time_to_break(world: &World, at: Pos) -> Option<Ticks> {
    match world.building_at(at).and_then(|id| world.building(id).standing()) {
        Some(wall) => Some(world.defs[wall].takes).filter(|_| world.terrain(at).walk > 0),
        None => world.terrain(at).gather.as_ref().filter(|it| world.defs[it.leaves].walk > 0).map(|it| it.takes),
    }
}

/// Where the hole would let a room's air out, it is closed with a door made of the rubble.
fn break_through(world: &mut World, doer: Doer, deed: Deed) {
    // The way on is planned afresh.
    world.upset(doer.task);
    let Some(at) = deed.tile().filter(|&at| !world.map.is_open(at)) else { return };
    let is_by_a_room = at.sides().into_iter().any(|side| world.map.air(side) != TileAir::None);
    let holds_air = is_by_a_room && world.map.is_sealed(at) || world.objection(Upheaval::Open(at)).is_some();
    let is_rock = world.terrain(at).walk == 0;
    if holds_air {
        doorway::cut(world, at);
    } else if let Some(wall) = world.building_at(at).filter(|_| !is_rock) {
        world.remove_building(wall);
    }
    if is_rock {
        gather::take_down(world, doer, at, 0);
    }
    if holds_air || !is_rock {
        let news = format!("{} has broken through at {at}.", world.unit(doer.unit).name);
        world.note(Tone::Trouble, news, Some(at));
    }
}
