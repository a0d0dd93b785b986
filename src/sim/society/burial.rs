//! The goal of carrying one of the dead to a grave, and the funeral that follows.

use super::{activity, habits};
use crate::{
    defs::{ActivityKind, Faction, Ticks},
    sim::{
        core::{
            BuildingTag, Deed, DeedKind, Detail, Doer, Duty, Ending, Goal, GoalKind, Interrupts, NoPlan, Plan, Planner,
            Rank, Step, Target, Tone, UnitId, Urgency, Verb, Worker, World,
        },
        map::{Distance, Pos},
        people::{
            departed::{self, Departed, Departure, Remains},
            mask,
            mind::{self, Mind},
            tales::{self, Cast},
            vitals,
        },
        work::{nearest, usual},
    },
};

/// It is about the grave's tile, and has the number of the dead.
pub static BURY: GoalKind = GoalKind {
    key: "bury",
    rank: |_, _| Rank { weight: 1, interrupts: Interrupts::AllButOrders, ..Rank::plain(Urgency::Need) },
    plan: Planner::Reads(|world, now| plan(world, now.goal, now.worker).ok_or(NoPlan::Needless)),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: set_down,
    what: |world, task| format!("Bury {}", name(world, task.goal.number())),
    doing: |world, task| format!("burying {}", name(world, task.goal.number())),
    job: None,
    deeds: &[&LIFT, &INTER],
    reasons: &[],
};

static LIFT: DeedKind = DeedKind { is_labour: false, ..DeedKind::new("lift_the_dead", lift, |_, _, _| String::new()) };
static INTER: DeedKind = DeedKind { is_labour: false, ..DeedKind::new("inter", inter, |_, _, _| String::new()) };

/// Those within this distance mind that someone lies unburied, and come to the funeral.
pub const NEIGHBOURHOOD: Distance = Distance::steps(60);
const DIGGING: Ticks = Ticks(30 * Ticks::MINUTE.0);
const MOST_MOURNERS: usize = 20;

fn dead(world: &World, number: Option<u32>) -> Option<&Departure> {
    departed::all(world).find(|it| Some(it.number) == number)
}

fn name(world: &World, number: Option<u32>) -> &str {
    dead(world, number).map_or("the dead", |it| &it.name)
}

fn set_remains(world: &mut World, number: Option<u32>, remains: Remains) {
    if let Some(dead) = world.part_mut::<Departed>().0.iter_mut().find(|it| Some(it.number) == number) {
        dead.remains = remains;
    }
}

fn is_an_empty_grave(world: &World, at: Pos) -> bool {
    let is_a_grave = world.building_at(at).is_some_and(|id| world.building(id).built && world.def_of(id).grave);
    is_a_grave && departed::buried_at(world, at).is_none()
}

/// The nearest that nobody lies in, and that nobody is being taken to.
pub fn free_grave(world: &World, from: Pos) -> Option<Pos> {
    let bearers = departed::all(world).filter_map(|it| match it.remains {
        Remains::Lying(_, Some(bearer)) | Remains::Carried(bearer) if world.exists(bearer) => Some(bearer),
        _ => None,
    });
    let promised: Vec<_> = bearers.filter_map(|bearer| world.goal_of(bearer)?.tile()).collect();
    let is_free = |id| is_an_empty_grave(world, world.entrance(id)) && !promised.contains(&world.entrance(id));
    let tags = world.defs.kinds_that(|def| def.grave).map(BuildingTag::Built);
    Some(world.buildings().nearest(&world.map, from, tags, Distance::ANY, is_free)?.at)
}

/// Someone who held them dear bears them if they can, and otherwise whoever is nearest.
pub fn find_bearers(world: &mut World) {
    let waiting = departed::unburied(world).filter(|(at, it)| it.remains == Remains::Lying(*at, None));
    for (at, number, mourners) in Vec::from_iter(waiting.map(|(at, it)| (at, it.number, it.mourners.clone()))) {
        let Some(from) = world.map.nearest_open(at).filter(|_| !world.has_hazards()) else { continue };
        let Some(grave) = free_grave(world, from) else { continue };
        set_remains(world, Some(number), Remains::Lying(from, None));
        let goal = Goal::of(&BURY).about(Target::Tile(grave)).with(Detail::Number(number));
        let may = |worker: Worker| {
            is_free_to_come(world, worker.id)
                && world.duty(worker.id) != Duty::Off
                && plan(world, goal, worker).is_some()
        };
        let mut dear = mourners.into_iter().filter(|&unit| world.exists(unit)).map(|unit| Worker::of(world, unit));
        let Some(bearer) = dear.find(|&worker| may(worker)).or_else(|| nearest::colonist(world, from, &may)) else {
            continue;
        };
        if activity::propose(world, bearer.id, goal) {
            set_remains(world, Some(number), Remains::Lying(from, Some(bearer.id)));
        }
    }
}

fn is_free_to_come(world: &World, unit: UnitId) -> bool {
    let is_busy =
        world.task_of(unit).is_some_and(|task| task.load.is_some() || task.goal.rank(world).urgency > Urgency::Job);
    world.is::<Mind>(unit) && world.is_own_master(unit) && !is_busy && !vitals::is_asleep(world, unit)
}

fn plan(world: &World, goal: Goal, worker: Worker) -> Option<Plan> {
    let grave = goal.tile().filter(|&at| is_an_empty_grave(world, at))?;
    let deed = |kind, takes| Verb::work(Deed::of(kind).about(goal.about).with(goal.with), takes);
    let mut plan = Plan::from(Step::beside(grave, deed(&INTER, DIGGING)));
    match dead(world, goal.number())?.remains {
        Remains::Lying(at, _) => plan.steps.push_front(Step::beside(at, deed(&LIFT, Ticks::MINUTE))),
        Remains::Carried(bearer) if bearer == worker.id => {}
        Remains::Carried(_) | Remains::Buried(_) | Remains::None => return None,
    }
    let can_go = |step: &Step| world.map.reaches(worker.at, step.at) && mask::can_get_to(world, worker, step.at, None);
    plan.steps.iter().all(can_go).then_some(plan)
}

fn lift(world: &mut World, doer: Doer, deed: Deed) {
    set_remains(world, deed.number(), Remains::Carried(doer.unit));
}

fn set_down(world: &mut World, goal: Goal, _: Ending) {
    let at = match dead(world, goal.number()).map(|it| it.remains) {
        Some(Remains::Lying(at, _)) => at,
        Some(Remains::Carried(bearer)) => Target::Unit(bearer).position(world).unwrap_or(world.colony.home),
        _ => return,
    };
    set_remains(world, goal.number(), Remains::Lying(at, None));
}

fn inter(world: &mut World, doer: Doer, deed: Deed) {
    let Some((grave, dead)) =
        deed.tile().filter(|&at| is_an_empty_grave(world, at)).zip(dead(world, deed.number()).cloned())
    else {
        return;
    };
    let defs = world.defs.clone();
    set_remains(world, deed.number(), Remains::Buried(grave));
    world.colony.count_done(BURY.key);
    tales::tell(world, &defs.society.tales.buried, Cast::of(doer.unit, &dead.name), Tone::Notable);
    let near = world.members_in(Faction::Crew, world.around(grave, NEIGHBOURHOOD.in_steps())).map(|(_, unit)| unit);
    let guests: Vec<_> = dead.mourners.into_iter().chain(near.take(MOST_MOURNERS)).collect();
    for guest in guests {
        // The bearer is there already, and a rival stays away.
        let is_glad = world.get::<Mind>(guest).is_none_or(|mind| {
            mind.memories.iter().any(|it| it.thought == defs.society.rival.died && it.other == dead.name)
        });
        let Some(&funeral) = habits::open_to(world, guest, ActivityKind::Funeral).first().filter(|_| !is_glad) else {
            continue;
        };
        if guest == doer.unit {
            if let Some(thought) = defs[funeral].thought {
                mind::remember_of(world, guest, thought, &dead.name, "");
            }
        } else if is_free_to_come(world, guest) {
            activity::propose(world, guest, activity::of(funeral, deed.about));
        }
    }
}
