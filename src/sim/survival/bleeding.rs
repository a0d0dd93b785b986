//! The danger of bleeding to death.

use crate::sim::{
    combat::rescue,
    core::{Danger, Downed, Gravity, Peril, Tick, UnitId, Want, World},
    people::{
        ailments,
        health::{self, Health},
    },
    work::words,
};

pub static BLEEDING: Danger = Danger { perils, killed, ..Danger::NONE };

fn perils(world: &World, perils: &mut Vec<Peril>) {
    let mut patients: Vec<_> =
        world.units_with::<Downed>().into_iter().filter_map(|unit| Some((due(world, unit)?, unit))).collect();
    patients.sort_unstable();
    let Some(&(_, worst)) = patients.first() else { return };
    let mut peril = of(world, worst);
    if patients.len() > 1 {
        peril.headline = format!("{} are down", patients.len());
    }
    peril.wants = patients.into_iter().map(|(due, unit)| Want::Job(rescue::of(unit), due)).collect();
    perils.push(peril);
}

fn killed(world: &World, unit: UnitId) -> Option<Peril> {
    health::of(world, unit).bleeding.then(|| of(world, unit))
}

fn due(world: &World, unit: UnitId) -> Option<Tick> {
    let Health { gauge, bleeding } = health::of(world, unit);
    Some(world.now() + gauge.falls_below(world.now(), 1).filter(|_| bleeding)?)
}

fn of(world: &World, unit: UnitId) -> Peril {
    let (name, at) = (&world.unit(unit).name, world.body(unit).at);
    let how = ailments::latest_harm(world, unit).map(|harm| format!(", {harm}")).unwrap_or_default();
    Peril {
        key: "bleeding".into(),
        gravity: Gravity::Dire,
        due: due(world, unit).unwrap_or(world.now()),
        at,
        headline: format!("{name} is down"),
        cause: format!("Struck down at {at}{how}, and bleeding. {}", help_for(world, unit)).trim_end().into(),
        cure: "someone on their feet, with a safe way there, to bind the wounds".into(),
        wants: Vec::new(),
    }
}

/// Who is coming, or why nobody is.
pub fn help_for(world: &World, patient: UnitId) -> String {
    if world.count_with::<Downed>() == world.crew().roster.len() {
        return "Nobody is left standing.".into();
    }
    let Some(job) = world.board().towards(rescue::of(patient)).next().map(|job| world.task(job.task)) else {
        return String::new();
    };
    match job.worker() {
        Some(helper) => format!("{} is on the way.", world.unit(helper).name),
        None => words::explain(world, &job).1.map(|why| format!("Rescue: {why}")).unwrap_or_default(),
    }
}
