//! What becomes of people under the steward, on normal.
//!
//! `cargo bench --bench people -- 201 220` plays those seeds for 24 days. Each break is also played again from its
//! warning, with time off given at once, to see whether that avoids it.

use std::{collections::BTreeMap, sync::Arc};

use haulstead::{
    defs::{Defs, Ticks},
    save,
    sim::{
        Command, Game,
        core::{Tick, UnitId, World},
        founding,
        people::{bonds, mind},
        society::breaks::{self, Strain},
        work::logistics::Logistics,
    },
    steward,
};

const DAYS: u32 = 24;

#[derive(Default)]
struct Run {
    idle: u64,
    spare: u64,
    gap: i32,
    people: usize,
    bonded: usize,
    breaks: u64,
    /// For each break: how long before it the warning came, and whether time off would have avoided it.
    warnings: Vec<(Ticks, bool)>,
}

fn step(game: &mut Game) {
    steward::play(game);
    game.tick();
}

fn has_broken(world: &World, unit: UnitId) -> bool {
    breaks::strain(world, unit).is_some_and(|strain| strain.has_broken)
}

/// Whether it has still not broken a day after the warning.
fn time_off_avoids_it(defs: &Arc<Defs>, at_the_warning: &[u8], unit: UnitId) -> bool {
    let mut game = save::decode(at_the_warning, defs).expect("it has just been saved").game;
    let unit = game.world().crew().member(unit).expect("it was there");
    game.apply(&Command::TimeOff(unit, true)).expect("it is a person");
    (0..Ticks::DAY.0).all(|_| {
        step(&mut game);
        !has_broken(game.world(), unit)
    })
}

fn play(defs: &Arc<Defs>, seed: u64) -> Run {
    let (mut game, mut run) = (founding::found(Arc::clone(defs), seed, defs.world.mode), Run::default());
    let mut warned: BTreeMap<UnitId, (Tick, Vec<u8>)> = BTreeMap::new();
    while game.world().colony.clock.day() < DAYS.into() || game.world().colony.clock.time().0 < 12 * Ticks::HOUR.0 {
        if game.is_over() {
            break;
        }
        step(&mut game);
        let world = game.world();
        for unit in world.units_with::<Strain>() {
            if breaks::strain(world, unit).is_some_and(|strain| strain.since == world.now()) {
                warned.insert(unit, (world.now(), save::encode(&game).expect("it is small")));
            } else if has_broken(world, unit)
                && let Some((since, saved)) = warned.remove(&unit)
            {
                run.warnings.push((world.now() - since, time_off_avoids_it(defs, &saved, unit)));
            }
        }
    }
    let (world, labour) = (game.world(), game.world().part::<Logistics>().labour.in_percent());
    let crew = &world.crew().roster;
    let morale = || crew.iter().map(|&unit| mind::morale(world, unit));
    Run {
        idle: labour.idle,
        spare: labour.spare,
        gap: morale().max().unwrap_or(0) - morale().min().unwrap_or(0),
        people: crew.len(),
        bonded: crew.iter().filter(|&&unit| !bonds::named(world, unit).is_empty()).count(),
        breaks: world.colony.done.get("break").copied().unwrap_or(0),
        ..run
    }
}

fn spread<T: Ord + std::fmt::Display>(values: impl Iterator<Item = T>) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    match &values[..] {
        [least, .., most] => format!("{} ({least} to {most})", values[values.len() / 2]),
        _ => "too few".into(),
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let number = |index: usize, usual| arguments.get(index).map_or(usual, |number| number.parse().expect("a seed"));
    let defs = Defs::load(&[]).expect("they are built in");
    let runs: Vec<_> = (number(0, 201)..=number(1, 220)).map(|seed| play(&defs, seed)).collect();
    let warnings: Vec<_> = runs.iter().flat_map(|run| &run.warnings).collect();
    let sum = |figure: fn(&Run) -> usize| runs.iter().map(figure).sum::<usize>();

    println!("| Measure | Median, and range |\n|---|---|");
    println!("| Work hours idle, in percent | {} |", spread(runs.iter().map(|run| run.idle)));
    println!("| Work hours at spare work, in percent | {} |", spread(runs.iter().map(|run| run.spare)));
    println!("| Morale, happiest less unhappiest | {} |", spread(runs.iter().map(|run| run.gap)));
    println!("| People with a bond | {} of {} |", sum(|run| run.bonded), sum(|run| run.people));
    println!("| Runs with a break | {} of {} |", sum(|run| usize::from(run.breaks > 0)), runs.len());
    println!("| Breaks in a run | {} |", spread(runs.iter().map(|run| run.breaks)));
    println!("| Hours of warning | {} |", spread(warnings.iter().map(|warning| warning.0.0 / Ticks::HOUR.0)));
    let avoided = warnings.iter().filter(|warning| warning.1).count();
    println!("| Breaks that time off at the warning avoids | {avoided} of {} |", sum(|run| run.breaks as usize));
}
