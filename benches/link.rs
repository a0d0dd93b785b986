//! What the game costs on a terminal of 80 by 24 in colour, against its budgets: `cargo bench --bench link`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/pty.rs"]
mod pty;

use std::{
    fs,
    time::{Duration, Instant},
};

use haulstead::{
    cli::{Format, parse_keys, play_keys},
    defs::{Defs, Ticks},
    play::{Play, Speed},
    sim::game::founding,
    terminal::Painter,
    ui::Viewer,
};
use pty::Pty;
use ratatui::{buffer::Buffer, layout::Rect};

/// The query by which the terminal acknowledges a frame.
const AROUND_A_FRAME: usize = 4;

/// A wood with a zone in its corner, all in view, and enough of it to last.
fn scenario() -> String {
    let tile = |x: usize, y: usize| match (x, y) {
        (0..6, 8) => 'h',
        (12.., _) if (7 * x + 3 * y).is_multiple_of(2) => 'T',
        _ => '.',
    };
    let rows: Vec<String> = (0..18).map(|y| (0..52).map(|x| tile(x, y)).collect()).collect();
    format!(
        "without = ['events', 'needs', 'timetable', 'air', 'power', 'fog']\nmap = '''\n{}\n'''\n\
         [[command]]\ndo = 'zone'\nat = [0, 0]\nto = [9, 17]\n[[command]]\ndo = 'gather'\nat = [0, 0]\nto = [51, 17]\n",
        rows.join("\n")
    )
}

fn report(measure: &str, value: f64, budget: f64, unit: &str) {
    println!("{measure:<38} {value:>8.1} {unit:<5} {:>4.0}% of {budget}", 100.0 * value / budget);
}

fn settle(game: &mut Pty) -> usize {
    game.listen_for(Duration::from_millis(150))
}

/// The median and the worst, in milliseconds.
fn key_to_first_byte(game: &mut Pty) -> (f64, f64) {
    let mut once = |key: &&str| {
        // Just after a frame, so that the next one is the answer.
        game.listen(Duration::from_millis(700));
        game.listen_for(Duration::from_millis(5));
        let start = Instant::now();
        game.send(key);
        game.listen(Duration::from_secs(1));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = ["l", "h"].iter().cycle().take(20).map(&mut once).collect();
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() - 1])
}

fn from_proc(game: &Pty, file: &str, read: impl Fn(&str) -> Option<f64>) -> f64 {
    fs::read_to_string(format!("/proc/{}/{file}", game.child.id()))
        .ok()
        .and_then(|text| read(&text))
        .unwrap_or(f64::NAN)
}

fn cpu_ms(game: &Pty) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", game.child.id())).into_iter().flatten().flatten();
    let of = |thread: fs::DirEntry| {
        from_proc(game, &format!("task/{}/schedstat", thread.file_name().display()), |text| {
            text.split(' ').next()?.parse().ok()
        })
    };
    threads.map(of).sum::<f64>() / 1e6
}

fn rate(game: &mut Pty, seconds: u64) -> f64 {
    game.listen_for(Duration::from_secs(seconds)) as f64 / seconds as f64
}

/// Ten frames a second from the game's own painter, at the speed that it would run. On a terminal it would take ten minutes.
fn a_whole_day(seed: u64, age: u32) -> f64 {
    let defs = Defs::with_mods(Vec::new()).expect("the built-in definitions are sound");
    let mut play = Play::new(founding::found(defs.clone(), seed, defs.world.mode), false);
    let player = play.join();
    let mut viewer = Viewer::new(&play, player, Format::Ansi.looks());
    let (mut painter, mut buffer) = (Painter::default(), Buffer::empty(Rect::new(0, 0, 80, 24)));
    let mut press = |play: &mut Play, keys: &str| {
        play_keys(play, &mut viewer, &parse_keys(keys).expect("these are keys"), &mut buffer);
        painter.paint(buffer.clone()).len()
    };
    press(&mut play, &format!("S<Wait:{age}d>"));
    let (end, mut bytes, mut frames) = (play.world().now() + Ticks::DAY, 0, 0);
    while play.world().now() < end && !play.world().is_over() {
        let ticks = play.speed().and_then(Speed::ticks_a_second).map_or(1, |rate| rate / 10);
        let sent = press(&mut play, &format!("<Wait:{ticks}>"));
        bytes += if sent == 0 { 0 } else { sent + AROUND_A_FRAME };
        frames += 1;
    }
    bytes as f64 / (f64::from(frames) / 10.0)
}

fn main() {
    for (seed, age) in [(11, 1), (12, 10), (13, 25)] {
        report(&format!("A whole day at 1x: seed {seed}, day {}", age + 1), a_whole_day(seed, age), 700.0, "B/s");
    }

    let home = tempfile::tempdir().expect("there is a temporary folder");
    fs::write(home.path().join("wood.toml"), scenario()).expect("it can be written to");

    let start = Instant::now();
    Pty::game("", home.path()).expect("New colony");
    report("Start to title", start.elapsed().as_secs_f64() * 1000.0, 50.0, "ms");

    let mut game = Pty::game("--scenario wood.toml", home.path());
    game.expect("CREW 6").listen_for(Duration::from_secs(5));
    report("Running at 1x, all six at work", rate(&mut game, 30), 700.0, "B/s");
    let (median, worst) = key_to_first_byte(&mut game);
    report("Key to first byte at 1x, median", median, 5.0, "ms");
    report("  worst of 20", worst, 5.0, "ms");

    game.send(" ");
    settle(&mut game);
    let before = cpu_ms(&game);
    println!(
        "Paused for 5 s: {} bytes, {:.1} ms of CPU",
        game.listen_for(Duration::from_secs(5)),
        cpu_ms(&game) - before
    );
    let mut step = |key: char| {
        game.send(&key.to_string());
        settle(&mut game) as f64
    };
    let steps: Vec<_> = "llllllllllllllllllllkkkkhhhhhhhhhhhhhhhh".chars().map(&mut step).collect();
    report("One cursor step, mean", steps.iter().sum::<f64>() / steps.len() as f64, 160.0, "B");
    report("  worst of 40", steps.into_iter().fold(0.0, f64::max), 160.0, "B");

    // A seeded world has more colours than the wood, and the steward keeps it busy at any speed.
    let mut game = Pty::game("--seed 1 --mode peaceful", home.path());
    game.expect("CREW 6").send(" ");
    settle(&mut game);
    report("A full screen", game.received.len() as f64, 12_000.0, "B");
    game.send("S +++++");
    report("Running at top speed", rate(&mut game, 2), 5000.0, "B/s");
    let mut game = Pty::game("--scenario village", home.path());
    game.expect("CREW").send("++++");
    let (median, worst) = key_to_first_byte(&mut game);
    report("Key to first byte at top speed, median", median, 5.0, "ms");
    report("  worst of 20", worst, 5.0, "ms");
    let peak = |status: &str| status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok();
    report("Resident memory, at its peak", from_proc(&game, "status", peak) / 1024.0, 25.0, "MiB");
}
