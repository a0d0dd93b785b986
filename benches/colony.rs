//! What a tick costs, as ratios from one run: `cargo bench --bench colony`.

use std::{fmt::Write, sync::Arc, time::Instant};

use haulstead::{
    defs::{Defs, Source},
    scenario,
    sim::{
        Command, Game,
        dice::Dice,
        map::{Area, Pos},
    },
};

/// Each colonist adds one plot to the map: woods and rock, with a zone in its corner.
const PLOT: i16 = 24;
const WARM_UP: u32 = 200;
const TICKS: u32 = 1500;

fn gatherers(defs: &Arc<Defs>, crew: usize) -> Game {
    let plots = crew.isqrt() as i16 + 1;
    let mut dice = Dice::seeded(crew as u64);
    let (mut map, mut commands, mut placed) = (String::new(), String::new(), 0);
    for at in Area::sized(Pos::new(0, 0), (plots * PLOT, plots * PLOT)).tiles() {
        let (x, y) = (at.x % PLOT, at.y % PLOT);
        if (x, y) == (0, 0) {
            _ = write!(
                commands,
                "[[command]]\ndo = 'zone'\nat = [{}, {}]\nto = [{}, {}]\n",
                at.x,
                at.y,
                at.x + 3,
                at.y + 3
            );
        }
        map.push(match dice.below(100) {
            _ if (x, y) == (4, 4) && placed < crew => 'h',
            _ if x < 8 && y < 8 => '.',
            0..8 => 'T',
            8..12 => '#',
            _ => '.',
        });
        placed += usize::from(map.ends_with('h'));
        map.extend((at.x == plots * PLOT - 1).then_some('\n'));
    }
    let text = format!("without = ['events', 'needs', 'air', 'power']\nmap = '''\n{map}'''\n{commands}");
    let mut game = scenario::read(&Source { path: "bench".into(), text }, defs).expect("the scenario is sound");
    game.apply(&Command::Gather(game.world().map.bounds())).expect("there are trees");
    game
}

/// Nanoseconds for each colonist and tick: the best of three, since noise only ever adds.
fn measure(name: &str, set_up: impl Fn() -> Game) -> f64 {
    let run = |_| {
        let mut game = set_up();
        (0..WARM_UP).for_each(|_| game.tick());
        let (crew, start) = (game.world().crew().roster.len(), Instant::now());
        let mut idle = 0;
        for _ in 0..TICKS {
            game.tick();
            idle += game.world().crew().idle.listed();
        }
        let turns = f64::from(TICKS) * crew as f64;
        let done = game.world().colony.done.values().sum::<u64>() as f64 / crew as f64;
        (start.elapsed().as_nanos() as f64 / turns, 100.0 * idle as f64 / turns, done)
    };
    let (cost, idle, done) = (0..3).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are three");
    println!("{name:<44} {cost:>6.0} ns a colonist-tick, {idle:.1}% idle, {done:.1} tasks each");
    cost
}

fn main() {
    let defs = Defs::load(&[]).expect("the built-in definitions are sound");
    let small = measure("100 gathering and hauling", || gatherers(&defs, 100));
    let large = measure("2,000 gathering and hauling", || gatherers(&defs, 2000));
    let with_sites = measure("100, and 1,000 sites that cannot be supplied", || {
        // Walls of metal, so that the sites are as small as can be and want what nobody has.
        let mut sources = haulstead::defs::built_in_files("");
        sources
            .push(Source { path: "bench".into(), text: "building.wall.cost = { stone_brick = 0, metal = 2 }".into() });
        let mut game = gatherers(&Defs::from_sources(&sources).expect("the mod is sound"), 100);
        let world = game.world();
        let free = world.map.bounds().tiles().filter(|&at| world.is_floor(at) && at.x % PLOT > 8);
        let sites: Vec<_> =
            free.step_by(30).take(1000).map(|at| Command::Build(world.defs.world.wall, at.into())).collect();
        assert_eq!(game.apply_all(&sites), 1000);
        game
    });
    println!("cost of a colonist among 2,000 over among 100: {:.2}", large / small);
    println!("tick with the sites over without: {:.2}", with_sites / small);
}
