//! Why a colonist does nothing.

use crate::{
    defs::Category,
    sim::{
        core::{Duty, Standing, Steered, UnitId, World},
        people::{day, mind},
        work::duty,
    },
};

pub fn explain(world: &World, unit: UnitId) -> String {
    let day = day::today(world, unit);
    if world.is::<Steered>(unit) {
        "Waits for you.".into()
    } else if mind::has_time_off(world, unit) {
        "Has time off.".into()
    } else if day.state.category != day.category {
        format!("Will not work with morale at {}, below {}.", mind::morale(world, unit), world.defs.rules.low_morale)
    } else if world.duty(unit) == Duty::Off {
        let hours = if day.category == Category::Sleep { "bedtime" } else { day.category.name() };
        format!("It is {hours} until {}.", world.colony.clock.date(day.until).1)
    } else {
        explain_no_job(world, unit)
    }
}

fn explain_no_job(world: &World, unit: UnitId) -> String {
    let board = world.board();
    let first = board.pools().next();
    if first.is_some() && board.pools().all(|(_, job)| !duty::permits(world, unit, &world.task(job))) {
        format!(
            "Only workplaces that a {} does not staff have work.",
            world.defs[world.unit(unit).kind].name.to_lowercase()
        )
    } else if world.defs.ids().all(|work| !world.does(unit, work)) {
        "Is set to do no kind of work.".into()
    } else if let Some((pool, _)) = board.pools().find(|(pool, _)| world.does(unit, pool.work)) {
        format!("Cannot reach the {} work that waits.", world.defs[pool.work].name)
    } else if let Some((pool, _)) = first {
        format!("Does not do the {} work that waits.", world.defs[pool.work].name)
    } else {
        let stuck = board.sections().filter(|(standing, _)| *standing == Standing::Stuck);
        match stuck.map(|(_, jobs)| jobs.len()).sum::<usize>() {
            0 => "No work waits.".into(),
            1 => "No job is open; 1 is stuck.".into(),
            stuck => format!("No job is open; {stuck} are stuck."),
        }
    }
}
