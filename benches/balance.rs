//! How whole runs end, under the steward. Each is audited, and a fault ends the benchmark.
//!
//! `cargo bench --bench balance -- 101 140` plays those seeds in each mode. A third argument names one mode.

use std::{num::NonZero, ops::RangeInclusive, sync::Arc, thread};

use haulstead::{
    defs::{Defs, ModeId, Ticks},
    sim::{
        Command, Game, Witness, audit,
        core::{Outcome, World},
        founding,
        people::fate::Deaths,
    },
    steward::{self, Commandable},
};

const DAYS: u32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Player {
    Steward,
    /// The steward, but for its orders to attack.
    Pacifist,
    Nobody,
}

struct Played {
    game: Game,
    player: Player,
}

impl Commandable for Played {
    fn world(&self) -> &World {
        self.game.world()
    }

    fn give(&mut self, command: Command) {
        let is_attack = matches!(&command, Command::Order(order) if order.kind == "attack");
        if !(is_attack && self.player == Player::Pacifist) {
            _ = self.game.apply(&command);
        }
    }
}

struct Ending {
    outcome: Outcome,
    day: u64,
    deaths: usize,
}

fn play(defs: &Arc<Defs>, mode: ModeId, player: Player, seed: u64) -> Ending {
    let mut played = Played { game: founding::found(Arc::clone(defs), seed, mode), player };
    let mut witness = Witness::default();
    for _ in 0..DAYS * Ticks::DAY.0 {
        if played.world().colony.outcome != Outcome::Playing {
            break;
        }
        if player != Player::Nobody {
            steward::play(&mut played);
        }
        played.game.tick();
        let world = played.world();
        let hourly = if world.now().is_every(Ticks::HOUR) { audit::quick(world) } else { Ok(()) };
        if let Err(fault) = witness.watch(world).and(hourly) {
            panic!("seed {seed} on {}, tick {}: {fault}", defs.key(mode), world.now().0);
        }
    }
    let world = played.world();
    Ending { outcome: world.colony.outcome, day: world.colony.clock.day(), deaths: world.part::<Deaths>().0.len() }
}

fn play_all(defs: &Arc<Defs>, mode: ModeId, player: Player, seeds: &RangeInclusive<u64>) -> Vec<Ending> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let share =
        |core| seeds.clone().skip(core).step_by(cores).map(|seed| play(defs, mode, player, seed)).collect::<Vec<_>>();
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|core| scope.spawn(move || share(core))).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("the audit has failed")).collect()
    })
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let number = |index: usize, usual| arguments.get(index).map_or(usual, |number| number.parse().expect("a seed"));
    let (seeds, defs) = (number(0, 101)..=number(1, 140), Defs::load(&[]).expect("they are built in"));
    println!(
        "| Mode | Player | Won | Lost | Playing after {DAYS} days | Dead | Day of the win |\n|---|---|---|---|---|---|---|"
    );
    for mode in defs.ids().filter(|&mode: &ModeId| arguments.get(2).is_none_or(|only| only == defs.key(mode))) {
        let players =
            [(Player::Steward, "Steward"), (Player::Pacifist, "Steward, never attacking"), (Player::Nobody, "Nobody")];
        for &(player, name) in &players[..if defs[mode].threat > 0 { 3 } else { 1 }] {
            let endings = play_all(&defs, mode, player, &seeds);
            let days =
                |outcome| endings.iter().filter(move |ending| ending.outcome == outcome).map(|ending| ending.day);
            let [won, lost, playing] =
                [Outcome::Won, Outcome::Lost, Outcome::Playing].map(|outcome| days(outcome).count());
            let span = days(Outcome::Won)
                .min()
                .zip(days(Outcome::Won).max())
                .map(|(first, last)| format!("{first} to {last}"));
            let dead: usize = endings.iter().map(|ending| ending.deaths).sum();
            println!(
                "| {} | {name} | {won} | {lost} | {playing} | {dead} | {} |",
                defs[mode].name,
                span.unwrap_or_default()
            );
        }
    }
}
