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
    /// The tick at which its colony ended, if it did.
    pub cut_short: Option<u64>,
}

/// Each with the place in the file that asked for something else.
type Failures = Vec<(Span, String)>;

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
    let (mut failures, mut written) = (Failures::new(), Vec::new());
    let (mut timed, at_the_end): (Vec<_>, Vec<_>) =
        trial.expectations.iter().partition(|(_, it)| it.tick.is_some() || it.by.is_some());
    let last = last_fixed_tick(&trial);
    loop {
        let game = timeline.game();
        let mut sight = Sight { game, report: None };
        timed.retain(|(span, expectation)| !sight.settles(expectation, span, &mut failures));
        for ((span, screen), camera) in trial.screens.iter().zip(&cameras).filter(|it| sight.is_due(it.0.1.tick)) {
            let file = path.with_file_name(format!("{}.txt", screen.name));
            match camera.take(game).and_then(|got| album.compare(&file, got)) {
                Ok(has_written) => written.extend(has_written.then_some(file)),
                Err(failure) => failures.push((span.clone(), failure)),
            }
        }
        if game.is_over() || game.world().now().0 >= last && timed.is_empty() {
            for (span, expectation) in at_the_end {
                sight.require(expectation, span, "at the end,", &mut failures);
            }
            if let Err(fault) = audit::full(game.world()) {
                failures.push((0..0, format!("the audit failed at the end: {fault}")));
            }
            break;
        }
        timeline.advance(trial.is_stewarded);
        if let Err(fault) = witness.after_tick(timeline.game().world()) {
            failures.push((0..0, format!("the audit failed at {}: {fault}", moment(timeline.game()))));
            break;
        }
    }
    let game = timeline.game();
    failures.extend(wrong_answers(&trial, game));
    if !failures.is_empty() {
        return Err(told(source, failures));
    }
    let cut_short = game.is_over().then(|| game.world().now().0);
    Ok(Tally { expectations: trial.expectations.len(), screens: trial.screens.len(), written, cut_short })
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
    /// Once a colony is over its clock stands still, so all that is still to come is due at once.
    fn is_due(&self, tick: TickCount) -> bool {
        let now = self.game.world().now().0;
        tick.0 == now || self.game.is_over() && tick.0 > now
    }

    /// Returns whether an expectation with a `tick` or a `by` has now passed or failed.
    fn settles(&mut self, expectation: &Expectation, span: &Span, failures: &mut Failures) -> bool {
        let (now, from) = (self.game.world().now(), expectation.tick.unwrap_or_default());
        if self.is_due(expectation.by.unwrap_or(from)) {
            self.require(expectation, span, if expectation.by.is_some() { "not by" } else { "at" }, failures);
            return true;
        }
        expectation.by.is_some() && now.0 >= from.0 && now.is_every(Ticks::MINUTE) && self.judge(expectation).is_ok()
    }

    /// `when` leads up to the moment, in a failure.
    fn require(&mut self, expectation: &Expectation, span: &Span, when: &str, failures: &mut Failures) {
        if let Err(failure) = self.judge(expectation) {
            failures.push((span.clone(), format!("{when} {}, {failure}", moment(self.game))));
        }
    }

    fn judge(&mut self, expectation: &Expectation) -> Result<(), String> {
        let report = self.report.get_or_insert_with(|| json!(Report::of(self.game.world(), String::new())));
        if &*expectation.path == "hash" {
            report["hash"] = save::hash(self.game).into();
        }
        expect::judge(expectation, report, &self.game.world().defs)
    }
}

fn wrong_answers(trial: &Trial, game: &Game) -> Failures {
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
fn told(source: &Source, failures: Failures) -> Problems {
    let review = Review::of(std::slice::from_ref(source));
    let tell = |(span, failure): (Span, String)| {
        let (headline, details) = failure.split_at(failure.find('\n').unwrap_or(failure.len()));
        let mut problem = review.show(&span, headline);
        problem.full += &printable(details);
        problem
    };
    Problems(failures.into_iter().map(tell).collect())
}
