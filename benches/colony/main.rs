//! What a colony costs as it grows: `cargo bench --bench colony -- [PART] [CREW]`.
//!
//! The parts are `size`, `shapes`, `clutter`, `screens`, `saves` and `instructions`, which needs valgrind.
//! Without one, all but the last are run. CREW is the size of the large colony.

mod day;
mod town;

use std::{
    fs,
    hint::black_box,
    path::PathBuf,
    process,
    sync::Arc,
    time::{Duration, Instant},
};

use day::Day;
use haulstead::{
    cli::{Format, parse_keys, play_keys},
    defs::{Defs, TimeOfDay},
    play::Play,
    save,
    ui::Viewer,
};
use ratatui::{buffer::Buffer, layout::Rect};
use town::{Shape, Town};

const SMALL: usize = 200;
/// How many ticks are counted by callgrind.
const COUNTED: usize = 240;

fn shape(crew: usize) -> Shape {
    Shape { crew, seed: 1, ..Shape::default() }
}

/// The cheapest of so many days, since noise only ever adds.
fn day(defs: &Arc<Defs>, name: &str, shape: Shape, rounds: usize) -> Day {
    let days = (0..rounds).map(|_| Day::of(&mut Town::new(defs, shape)));
    let best = days.min_by(|a, b| a.cost().total_cmp(&b.cost())).expect("there is a round");
    best.print(name);
    best
}

fn at_hour(defs: &Arc<Defs>, crew: usize, hour: u32) -> Town {
    let mut town = Town::new(defs, shape(crew));
    while town.game.world().colony.clock.time() < TimeOfDay::hour(hour) {
        town.tick();
    }
    town
}

fn size(defs: &Arc<Defs>, large: usize) {
    Day::print_heading();
    let small = day(defs, &format!("{SMALL} colonists"), shape(SMALL), 3);
    let town = day(defs, &format!("{large} colonists"), shape(large), 1);
    println!(
        "among {large} over among {SMALL}: a colonist costs {:.2} times as much, and a finished task {:.2} times",
        town.cost() / small.cost(),
        town.cost_of_a_task() / small.cost_of_a_task()
    );
}

fn shapes(defs: &Arc<Defs>, large: usize) {
    let usual = shape(large);
    Day::print_heading();
    day(defs, "another seed", Shape { seed: 2, ..usual }, 1);
    day(defs, "a dense base", Shape { is_dense: true, ..usual }, 1);
    day(defs, "a maze", Shape { is_maze: true, ..usual }, 1);
    day(defs, "nothing to do", Shape { is_idle: true, ..usual }, 1);
    day(defs, "100,000 more marks", Shape { backlog: 100_000, ..usual }, 1);
    day(defs, "full storage", Shape { has_full_stores: true, ..usual }, 1);
    day(defs, "walled-off work", Shape { walled_off: 150, ..usual }, 1);
}

fn clutter(defs: &Arc<Defs>) {
    let usual = Shape { walled_off: 15, ..shape(SMALL) };
    let stocked = Shape { stored: 15, ..shape(SMALL) };
    Day::print_heading();
    let pairs = [
        ("stuck jobs", usual, Shape { walled_off: 150, ..usual }),
        ("stored goods", stocked, Shape { stored: 150, ..stocked }),
        ("map area", stocked, Shape { land: 10, ..stocked }),
    ];
    for (name, few, many) in pairs {
        let few = day(defs, name, few, 5).cost();
        println!("  ten times the {name} over that: {:.2}", day(defs, "  ten times", many, 5).cost() / few);
    }
}

fn screens(defs: &Arc<Defs>, large: usize) {
    #[rustfmt::skip]
    let views = [
        ("map", ""), ("jobs", "t"), ("jobs, last page", "t<End>"), ("jobs, filtered", "t/ore<Enter>"), ("crew", "p"),
        ("crew, last page", "p<End>"), ("crew, filtered", "p/ada<Enter>"), ("colonist", "p<Enter>"), ("work", "w"),
        ("timetable", "T"), ("stocks", "s"), ("log", "m"), ("research", "R"), ("chronicle", "C"), ("overview", "M"),
        ("help", "?"), ("air overlay", "v"), ("build menu", "b"), ("order menu", "JJJJJJo"), ("named order", "JJJJJJo["), ("zone panel", "J<Enter>"),
        ("gather preview", "JJJJJgLLJ"), ("zone preview", "JzLLJ"), ("room preview", "JJJrLJ"), ("demolish preview", "dLK"),
    ];
    let time_all = |crew| {
        let mut play = Play::new(at_hour(defs, crew, 10).game, false);
        let player = play.join();
        views.map(|(_, keys)| {
            let (mut viewer, mut buffer) =
                (Viewer::new(&play, player, Format::Ansi.looks()), Buffer::empty(Rect::new(0, 0, 80, 24)));
            play_keys(&mut play, &mut viewer, &parse_keys(keys).expect("they are keys"), &mut buffer);
            let frame = |_| {
                let start = Instant::now();
                buffer.reset();
                black_box(viewer.speed(&play));
                viewer.draw(&play, &mut buffer);
                start.elapsed()
            };
            let mut times: Vec<Duration> = (0..21).map(frame).collect();
            times.sort();
            times[10].as_secs_f64() * 1e6
        })
    };
    println!("{:<20}{SMALL:>8}{large:>8}  microseconds a frame", "");
    for (((name, _), small), large) in views.into_iter().zip(time_all(SMALL)).zip(time_all(large)) {
        println!("{name:<20}{small:>8.0}{large:>8.0}{:>7.1}x", large / small);
    }
}

fn memory(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.split(field).nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
        / 1024.0
}

/// In a process of its own, so that the memory is this colony's alone.
fn save_and_load(defs: &Arc<Defs>, crew: usize) {
    let town = at_hour(defs, crew, 10);
    let (running, start) = (memory("VmRSS:"), Instant::now());
    let moment = save::Moment::of(&town.game);
    let held_up = start.elapsed();
    let bytes = moment.encode().expect("it is within the limits");
    let saving = start.elapsed();
    drop((moment, town));
    let start = Instant::now();
    let _game = save::decode(&bytes, defs).expect("it was just saved");
    let (loading, size) = (start.elapsed(), bytes.len() as f64 / 1048576.0);
    println!(
        "{crew:>6}: {running:.0} MiB running, {:.0} at the peak; file {size:.1} MiB; save {saving:.0?}, of which {held_up:.0?} hold up play; load {loading:.0?}",
        memory("VmHWM:")
    );
}

#[inline(never)]
fn counted_ticks(town: &mut Town) {
    for _ in 0..COUNTED {
        day::trouble(town);
        town.tick();
    }
}

/// Where a colony waits for callgrind, under which it would take too long to get to the hour.
fn waiting_room(crew: usize) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("town-{crew}.haul"))
}

fn instructions(defs: &Arc<Defs>, crew: usize, hour: u32) {
    save::write(&waiting_room(crew), &at_hour(defs, crew, hour).game).expect("it can be written");
    let options = [
        "--tool=callgrind",
        "--toggle-collect=*counted_ticks*",
        &format!("--callgrind-out-file={}/callgrind.{crew}.{hour}", env!("CARGO_TARGET_TMPDIR")),
    ];
    let run =
        process::Command::new("valgrind").args(options).arg(myself()).args(["counted", &crew.to_string()]).output();
    let said = String::from_utf8(run.expect("valgrind is installed").stderr).unwrap_or_default();
    let count: Option<usize> =
        said.split("Collected :").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
    println!(
        "{crew:>6}: {} instructions a colonist-tick, from {hour}:00 to {}:00",
        count.expect("callgrind counts") / COUNTED / crew,
        hour + 1
    );
}

fn myself() -> PathBuf {
    std::env::current_exe().expect("the benchmark is a file")
}

fn main() {
    let defs = Defs::load(&[]).expect("the built-in definitions are sound");
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let large = words.iter().find_map(|word| word.parse().ok()).unwrap_or(20_000);
    let named = words.iter().map(String::as_str).find(|word| word.parse::<usize>().is_err());
    for part in named.map_or(vec!["size", "clutter", "screens", "saves", "shapes"], |part| vec![part]) {
        match part {
            "size" => size(&defs, large),
            "shapes" => shapes(&defs, large),
            "clutter" => clutter(&defs),
            "screens" => screens(&defs, large),
            "saves" => [SMALL, large / 10, large]
                .into_iter()
                .for_each(|crew| _ = process::Command::new(myself()).args(["save", &crew.to_string()]).status()),
            "instructions" => {
                for (crew, hour) in [(SMALL, 10), (SMALL, 13), (large, 10), (large, 13)] {
                    instructions(&defs, crew, hour);
                }
            }
            "save" => save_and_load(&defs, large),
            "counted" => counted_ticks(&mut Town::resumed(
                save::load(&waiting_room(large), &[], save::Mods::WithCarried).expect("it was just saved").game,
                shape(large),
            )),
            other => panic!("there is no part `{other}`"),
        }
    }
}
