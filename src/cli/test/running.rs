//! Plays one scenario under the audit, and looks at it whenever it asks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Value, json};

use super::{
    expect,
    screens::{Album, Camera},
};
use crate::{
    defs::{
        Defs, Problems, Source, TickCount, Ticks,
        source::{Review, Span, printable},
    },
    play::Timeline,
    save,
    scenario::{self, Expectation, Trial},
    sim::{Game, Witness, audit, views::Report},
};

/// What a test that has passed has done.
pub struct Tally {
    pub expectations: usize,
    pub screens: usize,
    pub written: Vec<PathBuf>,
}

pub struct Test {
    game: Game,
    trial: Trial,
    cameras: Vec<Camera>,
}

/// Finds every mistake that can be found without playing it.
pub fn prepare(source: &Source, defs: &Arc<Defs>) -> Result<Test, Problems> {
    let (game, trial) = scenario::read_with_trial(source, defs)?;
    let (mut review, mut cameras) = (Review::of(std::slice::from_ref(source)), Vec::new());
    for (span, screen) in &trial.screens {
        match Camera::for_screen(screen) {
            Ok(camera) => cameras.push(camera),
            Err(complaint) => review.complain(span.clone(), complaint),
        }
    }
    review.verdict(Some(Test { game, trial, cameras }))
}

pub fn run(source: &Source, path: &Path, defs: &Arc<Defs>, album: &mut Album) -> Result<Tally, Problems> {
    let Test { game, trial, cameras } = prepare(source, defs)?;
    let (mut timeline, mut witness) = (Timeline::new(game), Witness::default());
    let (mut failures, mut written): (Vec<(Span, String)>, _) = (Vec::new(), Vec::new());
    let (mut waiting, last) = (Vec::from_iter(&trial.expectations), last_fixed_tick(&trial));
    // Once a colony is over its clock stands still, and it stays as it is for all that is still to be looked at.
    for now in 0.. {
        let game = timeline.game();
        let is_due = |tick: TickCount| tick.0 == now || game.is_over() && tick.0 > now;
        let mut sight = Sight { game, report: None };
        waiting.retain(|(span, it)| match (it.tick, it.by) {
            (from, Some(by)) => {
                let is_a_time_to_look = Some(TickCount(now)) >= from && now.is_multiple_of(Ticks::MINUTE.0.into());
                let verdict = (is_a_time_to_look || is_due(by)).then(|| sight.judge(it));
                if let Some(Err(failure)) = verdict.as_ref().filter(|_| is_due(by)) {
                    failures.push((span.clone(), format!("never by {}; then {failure}", moment(game))));
                }
                !is_due(by) && verdict.is_none_or(|verdict| verdict.is_err())
            }
            (Some(tick), None) if is_due(tick) => {
                failures.extend(
                    sight.judge(it).err().map(|failure| (span.clone(), format!("at {}, {failure}", moment(game)))),
                );
                false
            }
            _ => true,
        });
        for ((span, screen), camera) in trial.screens.iter().zip(&cameras).filter(|it| is_due(it.0.1.tick)) {
            let file = path.with_file_name(format!("{}.txt", screen.name));
            match camera.take(game).and_then(|got| album.compare(&file, got)) {
                Ok(has_written) => written.extend(has_written.then_some(file)),
                Err(failure) => failures.push((span.clone(), failure)),
            }
        }
        if game.is_over() || now >= last && waiting.iter().all(|(_, it)| it.tick.is_none() && it.by.is_none()) {
            for (span, it) in &waiting {
                failures.extend(
                    sight
                        .judge(it)
                        .err()
                        .map(|failure| (span.clone(), format!("at the end, {}, {failure}", moment(game)))),
                );
            }
            failures.extend(
                audit::full(game.world()).err().map(|fault| (0..0, format!("the audit failed at the end: {fault}"))),
            );
            break;
        }
        timeline.advance(trial.is_stewarded);
        if let Err(fault) = witness.after_tick(timeline.game().world()) {
            failures.push((0..0, format!("the audit failed at {}: {fault}", moment(timeline.game()))));
            break;
        }
    }
    failures.extend(wrong_answers(&trial, timeline.game()));
    if failures.is_empty() {
        return Ok(Tally { expectations: trial.expectations.len(), screens: trial.screens.len(), written });
    }
    Err(told(source, failures))
}

/// The run goes on at least until then. A command is given as its tick begins.
fn last_fixed_tick(trial: &Trial) -> u64 {
    let commands = trial.commands.iter().map(|(_, it)| if it.tick.0 == 0 { 0 } else { it.tick.0 + 1 });
    let screens = trial.screens.iter().map(|(_, it)| it.tick.0);
    commands.chain(screens).max().unwrap_or(0)
}

/// The report of one moment, which is made only if it is asked for.
struct Sight<'a> {
    game: &'a Game,
    report: Option<Value>,
}

impl Sight<'_> {
    fn judge(&mut self, expectation: &Expectation) -> Result<(), String> {
        let report = self.report.get_or_insert_with(|| json!(Report::of(self.game.world(), String::new())));
        if &*expectation.path == "hash" {
            report["hash"] = save::hash(self.game).into();
        }
        expect::judge(expectation, report)
    }
}

fn wrong_answers(trial: &Trial, game: &Game) -> Vec<(Span, String)> {
    let mut failures = Vec::new();
    for (index, (span, command)) in trial.commands.iter().enumerate() {
        let failure = match (game.answers().get(index), command.must_be_refused) {
            (Some(Some(refusal)), false) => {
                format!("this was refused: {refusal}\n  If it should be, write `refused = true`.")
            }
            (Some(None), true) => "this should have been refused, and was carried out".into(),
            (None, _) if game.is_over() => format!("this was never given: the colony ended at {}", moment(game)),
            _ => continue,
        };
        failures.push((span.clone(), failure));
    }
    failures
}

/// "tick 480 (day 1, 10:00)".
fn moment(game: &Game) -> String {
    let clock = game.world().colony.clock;
    let end = if game.is_over() { ", when the colony ended" } else { "" };
    format!("tick {} (day {}, {}{end})", clock.now.0, clock.day(), clock.time())
}

/// The first line of each heads the place in the file, and the rest follows that.
fn told(source: &Source, failures: Vec<(Span, String)>) -> Problems {
    let review = Review::of(std::slice::from_ref(source));
    let tell = |(span, failure): (Span, String)| {
        let (headline, details) = failure.split_at(failure.find('\n').unwrap_or(failure.len()));
        let mut problem = review.show(&span, headline);
        problem.full += &printable(details);
        problem
    };
    Problems(failures.into_iter().map(tell).collect())
}
