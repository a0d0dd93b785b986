//! For every kind of task and every stage of it, something that it depends on is taken away.

use haulstead::sim::{
    Command,
    core::{Standing, Stock, Verb},
    work::choice,
};

use crate::colony::*;

/// The work runs from 1, through the gap at 5, to 2. The row at the bottom is the way round.
const GROUND: &str = "1.......0...#......2......
                      ............5.............
                      ............#.............
                      3...........#.........44..
                      ............#.............
                      ..........................";

fn tasks() -> Vec<(&'static str, Drawn)> {
    let ground = |work| Colony::drawn(GROUND).worker('0', work).worker('3', &[]);
    let wall = ground(&["build"]).pile('1', STONE, 2).site('2', "wall");
    vec![
        (
            "gather",
            Colony::drawn(&GROUND.replace('2', "T").replace("44", "42"))
                .worker('0', &["gather"])
                .worker('3', &[])
                .command('T', "gather", ""),
        ),
        ("haul", ground(&["haul"]).pile('1', WOOD, 20).zone('2')),
        ("haul to a building", ground(&["haul"]).pile('1', WOOD, 20).building('2', "storage", "")),
        ("empty a producer", ground(&["haul"]).building('1', "quarry", "stock = { stone_brick = 30 }").zone('2')),
        ("deliver", ground(&["haul"]).pile('1', "grain", 20).building('2', "kitchen", "")),
        ("fetch and build", wall.clone()),
        ("clear a site", wall.pile('2', WOOD, 5)),
        ("demolish", ground(&["build"]).building('2', "kitchen", "stock = { meal = 3 }").command('2', "demolish", "")),
        ("shift", ground(&["cook"]).building('2', "kitchen", "stock = { grain = 5 }")),
        (
            "collect",
            ground(&["porter"]).building('1', "quarry", "stock = { stone_brick = 9 }").building('2', "storage", ""),
        ),
        (
            "repair",
            ground(&["repair"]).building('1', "maintenance", "stock = { stone_brick = 2 }").building(
                '2',
                "farm",
                "damage = 20",
            ),
        ),
    ]
}

/// Whatever stands, lies or is planned at a label ceases to.
fn raze(colony: &mut Colony, label: char) {
    let (at, bounds) = (colony.at(label), colony.world().map.bounds());
    colony
        .game
        .apply_all(&[Command::Unzone(at.into()), Command::Cancel(if label == '2' { bounds } else { at.into() })]);
    colony.game.meddle(|world| {
        world.building_at(at).into_iter().for_each(|id| world.remove_building(id));
        for claim in world.ledger().claims_on(Stock::Tile(at)).to_vec() {
            world.upset(claim.task);
        }
        world.pile(at).into_iter().for_each(|pile| world.use_up(Stock::Tile(at), pile));
    });
}

/// Turns tiles to water, but for those with someone or something on them.
fn flood(colony: &mut Colony, rows: std::ops::Range<i16>) {
    let gap = colony.at('5');
    colony.game.meddle(|world| {
        for at in rows.map(|row| gap.offset(0, row)) {
            if world.units_in(at.into()).next().is_none() && world.pile(at).is_none() {
                world.set_terrain(at, world.defs.world.water);
            }
        }
    });
}

type Blow = (&'static str, fn(&mut Colony));

const BLOWS: [Blow; 6] = [
    ("the source", |colony| raze(colony, '1')),
    ("the destination", |colony| raze(colony, '2')),
    ("the worker", |colony| colony.kill(0)),
    ("the worker's attention", |colony| colony.interrupt(0)),
    ("the route", |colony| flood(colony, 0..1)),
    ("every route", |colony| flood(colony, 0..5)),
];

/// What the worker is about to do, and whether it is there yet.
fn stage(colony: &Colony) -> Option<(Verb, bool)> {
    let world = colony.world();
    let task = world.task(world.unit(colony.unit(0)).task?);
    Some((task.plan.steps.front()?.verb, task.working.is_some()))
}

#[test]
fn the_colony_carries_on_whatever_is_lost_at_whatever_stage() {
    for (name, drawn) in tasks() {
        let mut colony = drawn.begin();
        assert!(stage(&colony).is_some(), "{name} never began");
        while let Some(now) = stage(&colony) {
            for (what, blow) in BLOWS {
                println!("{name}: losing {what} at {now:?}");
                let mut struck = colony.reloaded();
                blow(&mut struck);
                recover(struck);
            }
            colony.run_until(|colony| stage(colony) != Some(now));
        }
    }
}

/// With a spare pair of hands, the ways open again and a spare zone, nothing is left undone or held.
fn recover(mut colony: Colony) {
    colony.audit();
    let mut loaded = colony.reloaded();
    for colony in [&mut colony, &mut loaded] {
        colony.run(30);
        colony.terraform('5', "ground");
        colony.zone('4');
        let spare = colony.world().crew().roster.len() - 1;
        ["gather", "haul", "build"].into_iter().for_each(|work| crate::tasks::prefer(colony, spare, work, 3));
        colony.run_until_quiet();
        let world = colony.world();
        assert!(world.crew().roster.iter().all(|&unit| choice::preferred(world, unit).is_none()));
        assert!(world.defs.ids().all(|item| world.tally(item).carried == 0));
        assert!(colony.jobs().iter().all(|job| job.standing != Standing::Stuck || job.why.is_some()));
    }
    assert_eq!(colony.hash(), loaded.hash());
}
