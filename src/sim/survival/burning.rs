//! The danger of fire, and the goal of beating it out.

use std::collections::BTreeSet;

use super::diagnosis::Diagnosis;
use crate::{
    defs::Ticks,
    sim::{
        core::{
            BoardRules, Cover, Danger, Deed, DeedKind, Doer, Goal, GoalKind, Gravity, Hazard, Hindrance, Horizon, Job,
            JobRules, Nerve, NoPlan, Peril, Planned, Planner, Rank, Standing, Step, Stir, Stock, Target, Trip,
            UNREACHABLE, Urgency, Verb, Wakes, Want, Why, WhyKind, World,
        },
        habitat::{
            fire::{self, Fires},
            rooms::{self, Seal},
            venting,
        },
        map::{Area, Pos},
        people::health,
        work::{posting, safety, usual},
    },
};

pub static BURNING: Danger = Danger { is_about, hazards, hinders, perils, reasons: &[&IN_THE_FIRE], ..Danger::NONE };

pub static DOUSE: GoalKind = GoalKind {
    key: "douse",
    rank: |_, _| Rank { urgency: Urgency::Urgent, weight: Rank::LETHAL - 2, nerve: Nerve::Bold, ..Rank::AID },
    plan: Planner::Reads(|world, now| plan(world, now.goal, now.worker.at)),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: |world, _, _| world.stir(Stir::Summons),
    what: |_, _| "Put out the fire".into(),
    doing: |_, _| "fighting fire".into(),
    job: Some(JobRules {
        title: "Fire",
        place: 0,
        job: |world, _| Job::new(&DOUSE, world.defs.rules.build_work),
        is_counted: true,
        leftover: None,
        board: Some(BoardRules { review, takes_one: true, feeds: usual::feeds_nobody, summons: true }),
    }),
    deeds: &[&BEAT],
    reasons: &[&TOO_FIERCE],
};

static BEAT: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("beat", beat_out, |_, _, _| "fighting fire".into()) };

static IN_THE_FIRE: WhyKind = WhyKind {
    still_holds: |world, task| !task.goal.is(&DOUSE) && safety::is_still_unsafe(world, task),
    ..WhyKind::new("in_the_fire", Standing::Waiting, Wakes::Soon, |_, _, _| "Waits for the fire to be out.".into())
};

static TOO_FIERCE: WhyKind =
    WhyKind::new("too_fierce", Standing::Stuck, Wakes::Soon, |_, _, _| "The fire is too fierce to go near.".into());

const BEATING: Ticks = Ticks(5 * Ticks::MINUTE.0);
/// To someone who is on a burning tile for two minutes.
const BURN: u32 = 5;

/// It costs nothing while nothing burns.
pub fn keep_time(world: &mut World) {
    if !is_about(world) || !world.now().is_every(fire::FLICKER) {
        return;
    }
    let before: Vec<_> = world.part::<Fires>().burning.keys().copied().collect();
    for unit in Vec::from_iter(before.iter().flat_map(|&at| world.units_in(at.into())).map(|(_, unit)| unit)) {
        health::wound(world, unit, BURN, "burnt in the fire");
    }
    fire::burn(world);
    venting::keep_time(world);
    for at in BTreeSet::from_iter(before.into_iter().chain(world.part::<Fires>().burning.keys().copied())) {
        let goal = Goal::of(&DOUSE).about(Target::Tile(at));
        if plan(world, goal, at).is_err() {
            for task in world.board().tasks_towards(goal) {
                world.upset(task);
            }
        }
        posting::review(world, goal);
    }
    world.stir(Stir::Summons);
}

fn is_about(world: &World) -> bool {
    let fires = world.part::<Fires>();
    !(fires.burning.is_empty() && fires.blazes.is_empty() && fires.to_vent.is_empty())
}

fn hazards(world: &World, area: Area, _: Horizon, hazards: &mut Vec<Hazard>) {
    let (fires, why) = (world.part::<Fires>(), Why::of(&IN_THE_FIRE));
    for room in fires.blazes.iter().chain(&fires.to_vent).filter_map(|&at| rooms::closed_at(world, at)) {
        let (bounds, at) = (room.bounds(), room.middle());
        if bounds.within(area).tiles().next().is_some() {
            let (width, height) = bounds.size();
            hazards.push(Hazard { at, reach: width.max(height) as u32, cover: Cover::Room, why });
        }
    }
    let flames = fires.burning.keys().filter(|&&at| area.contains(at));
    hazards.extend(flames.map(|&at| Hazard { at, reach: 0, cover: Cover::All, why }));
}

/// Only the fit go through flames to get at others.
fn hinders(world: &World, trip: &Trip) -> Option<Hindrance> {
    let route = trip.route.filter(|_| trip.nerve == Nerve::Bold && is_about(world))?;
    let is_alight = route.tiles(trip.worker.at).any(|at| fire::is_burning(world, at));
    (is_alight && !health::is_fit(world, trip.worker.id)).then_some(Hindrance::Wait(Why::of(&TOO_FIERCE)))
}

fn review(world: &World, goal: Goal, _: Option<Stock>) -> Planned {
    let at = goal.tile().filter(|&at| fire::is_burning(world, at)).ok_or(NoPlan::Needless)?;
    usual::holding_nothing(plan(world, goal, world.crew_side(at).ok_or(Why::of(&UNREACHABLE))?))
}

/// From the nearest tile beside it that is safe.
fn plan(world: &World, goal: Goal, from: Pos) -> Planned {
    let at = goal.tile().filter(|&at| fire::is_burning(world, at)).ok_or(NoPlan::Needless)?;
    let is_safe = |&side: &Pos| {
        world.map.room_part(side) == world.map.room_part(at)
            && world.map.is_open(side)
            && world.map.reaches(from, side)
            && world.hazard_at(side, Horizon::Soon).is_none()
    };
    let sides = Area::from(at).grown(1).within(world.map.bounds()).tiles().filter(is_safe);
    let side = sides.min_by_key(|side| side.distance(from)).ok_or(Why::of(&TOO_FIERCE))?;
    Ok(Step::on(side, Verb::work(Deed::of(&BEAT).about(goal.about), BEATING)).into())
}

fn beat_out(world: &mut World, _: Doer, deed: Deed) {
    if let Some(at) = deed.tile() {
        fire::put_out(world, at);
    }
}

/// Only the largest fire is told of.
fn perils(world: &World, perils: &mut Vec<Peril>) {
    let fires = world.part::<Fires>();
    let largest =
        fire::by_room(world).into_iter().max_by_key(|&(_, tiles)| tiles).and_then(|(key, _)| rooms::at(world, key));
    let is_in_it = |at: &&Pos| largest.is_none_or(|room| room.tiles.binary_search(at).is_ok());
    let Some(&at) = fires.burning.keys().find(is_in_it) else { return };
    let (state, wants) = match largest {
        _ if !fire::has_air(world, at) => ("It has too little air, and will go out.".into(), Vec::new()),
        Some(room) if venting::is_ordered(world, room) => {
            let waits_for = venting::still_inside(world, room).filter(|_| room.seal == Seal::Whole);
            let waiting = waits_for.map(|unit| format!("The room is vented once {} is out.", world.unit(unit).name));
            (waiting.unwrap_or("The room is being vented.".into()), Vec::new())
        }
        Some(room) if fires.blazes.contains(&room.tiles[0]) => match venting::check(world, at) {
            Ok(_) => ("It is too fierce to fight, and burns until the air is gone.".into(), vec![Want::Vent(at)]),
            Err(refusal) => (format!("It is too fierce to fight. {refusal}"), Vec::new()),
        },
        _ => ("The crew will beat it out, unless it grows.".into(), Vec::new()),
    };
    let tiles = fires.burning.len();
    let cause = format!("{tiles} {} burning. {state}", if tiles == 1 { "tile is" } else { "tiles are" });
    let diagnosis = Diagnosis { key: "fire".into(), at, cause, cure: "venting the room".into(), wants };
    perils.push(diagnosis.peril(world, Gravity::Pressing, Ticks::HOUR, "Fire"));
}
