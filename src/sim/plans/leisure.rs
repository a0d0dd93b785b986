//! Spending a day state: in its building, on a stroll, or on the way out.

use super::{Worker, air, day, need};
use crate::{
    defs::{DayState, Ticks},
    sim::{
        map::{Distance, Pos},
        world::{Bay, BuildingId, Deed, Plan, Sign, Step, Stock, Verb, World},
    },
};

/// How far a stroll goes.
pub const STROLL: u32 = 12;
/// Work often turns up just after the last has ended, so a stroll begins with a pause.
const DAWDLE: Ticks = Ticks(20);

/// The state that is really spent: the day's own, or its `otherwise` if that has somewhere to go.
pub fn attend(world: &World, worker: Worker) -> Option<Plan> {
    let day = day::today(world, worker.id);
    let has_something_to_do = |id: BuildingId| {
        let def = &world.defs[world.building(id).kind];
        let is_stocked = || !world.contents(Stock::Bay(id, Bay::Input)).is_empty();
        air::suits(world, world.entrance(id))
            && def.work.is_none()
            && (def.keeps.iter().next().is_none() || is_stocked())
    };
    let place_for =
        |state: &DayState| need::free_place(world, worker, state.buildings.iter().copied(), has_something_to_do);
    let place = place_for(day.state).or_else(|| place_for(otherwise(world, worker, day.state)?))?;
    let stay = Verb::Work(Deed::Attend(place.building), Ticks::DAY.into());
    Some(Plan { steps: [Step::on(world.place_at(place.building, place.number), stay)].into(), place: Some(place) })
}

fn otherwise<'a>(world: &'a World, worker: Worker, state: &DayState) -> Option<&'a DayState> {
    world.defs[world.unit(worker.id).kind].day.get(state.otherwise.as_ref()?)
}

/// How long a stroll lingers at its end, if the unit's day has one now.
pub fn strolls(world: &World, worker: Worker) -> Option<Ticks> {
    let state = day::today(world, worker.id).state;
    [Some(state), otherwise(world, worker, state)]
        .into_iter()
        .flatten()
        .find(|state| state.stroll)
        .map(|state| state.lasts)
}

/// The tile in front of the building that is nearest to `toward`, if that is a short walk.
pub fn stroll_end(world: &World, worker: Worker, toward: Pos) -> Option<Pos> {
    let from = if world.map.reaches(worker.at, toward) && world.map.is_open(toward) { toward } else { worker.at };
    let landmark = world.buildings().nearest(&world.map, from, [Sign::Landmark], Distance::steps(STROLL), |_| true)?;
    let end = world.building(landmark.thing).area.grown(1).nearest_to(toward);
    let is_free = world.map.is_open(end) && air::suits(world, end) && world.building_at(end).is_none();
    (is_free && world.map.walk(worker.at, end)? <= Distance::steps(2 * STROLL)).then_some(end)
}

pub fn stroll(world: &World, to: Pos, worker: Worker) -> Option<Plan> {
    let linger = |at, time: Ticks| Step::on(at, Verb::Work(Deed::Linger, time.into()));
    Some(Plan::from_iter([linger(worker.at, DAWDLE), linger(to, strolls(world, worker)?)]))
}

pub fn leave(world: &World, worker: Worker) -> Option<Plan> {
    let (_, state) = day::leaving_state(world, worker.id)?;
    let gates = state.buildings.iter().copied().map(Sign::Built);
    let gate = world.buildings().nearest(&world.map, worker.at, gates, Distance::ANY, |_| true)?;
    Some(Plan::from_iter([Step::beside(gate.at, Verb::Work(Deed::Depart, state.lasts.into()))]))
}
