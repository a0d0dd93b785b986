//! `haulstead sim`.

use std::{collections::BTreeMap, path::PathBuf};

use indicatif::{ProgressBar, ProgressFinish};

use super::{
    misuse, print,
    start::{Places, Start, Started},
};
use crate::{
    defs::{Problems, TickCount, source::printable},
    play::Timeline,
    save,
    sim::{
        Game, Witness, audit,
        core::{Fault, Outcome, Standing, World},
        views::{self, Report},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// How much longer to run: a time such as 2d or 90m, or ticks, of which 240 are an hour
    #[arg(long, value_name = "TIME")]
    ticks: TickCount,
    /// Check every invariant after every tick
    #[arg(long)]
    audit: bool,
    /// Let the steward play
    #[arg(long)]
    steward: bool,
    /// Print the chronicle instead of the summary
    #[arg(long, conflicts_with = "json")]
    chronicle: bool,
    /// Save the colony to this file afterwards
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the full report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, places: &Places) -> Result<(), Problems> {
    let Some(Started { game, brought, fuller_save, .. }) = arguments.start.open(places)? else {
        misuse("sim needs one of --seed, --scenario, --load and --continue");
    };
    if let Some(file) = &arguments.save {
        save::check_writable(file)?;
    }
    if let (Some(fuller), Some(file)) = (fuller_save, &arguments.save)
        && fuller.canonicalize().ok() == file.canonicalize().ok()
    {
        return Err(Problems::plain(format!(
            "{}: it holds what --without-mods has forgotten, so save to another file",
            file.display()
        )));
    }
    let game = advance(game, arguments.ticks.0, arguments.audit, arguments.steward)?;
    if let Some(file) = &arguments.save {
        save::write(file, &game)?;
    }
    let report = Report::of(game.world(), save::hash(&game));
    let text = if arguments.json {
        serde_json::to_string_pretty(&report).map_err(Problems::plain)?
    } else if arguments.chronicle {
        return print(&views::chronicle(game.world()));
    } else {
        summary(&report) + &brought.map(|brought| format!("\n{brought}")).unwrap_or_default()
    };
    print(&(text + "\n"))
}

pub fn advance(game: Game, ticks: u64, audited: bool, stewarded: bool) -> Result<Game, Problems> {
    let failed =
        |world: &World, fault: Fault| Problems::plain(format!("the audit failed at tick {}: {fault}", world.now().0));
    let mut witness = Witness::default();
    // It is drawn only when standard error is a terminal.
    let progress = ProgressBar::new(ticks).with_finish(ProgressFinish::AndClear);
    let outcome = game.world().colony.outcome;
    let mut timeline = Timeline::new(game);
    for done in 1..=ticks {
        if timeline.game().is_over() || timeline.game().world().colony.outcome != outcome {
            break;
        }
        timeline.advance(stewarded);
        if audited {
            let world = timeline.game().world();
            witness.after_tick(world).map_err(|fault| failed(world, fault))?;
        }
        if done % 64 == 0 {
            progress.set_position(done);
        }
    }
    if audited {
        let world = timeline.game().world();
        audit::full(world).map_err(|fault| failed(world, fault))?;
    }
    Ok(timeline.into_game())
}

/// How many lines of a list a summary shows.
const SHOWN: usize = 12;

fn summary(report: &Report) -> String {
    let list = |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
    let items =
        report.items.iter().filter(|(_, item)| item.total > 0).map(|(name, item)| format!("{} {name}", item.total));
    let done = report.done.iter().filter(|(_, count)| **count > 0).map(|(kind, count)| format!("{count} {kind}"));
    let jobs = |standing| report.jobs.iter().filter(move |job| job.status == standing);
    let built = report.buildings.iter().filter(|building| building.built).count();
    let fate = match report.outcome {
        Outcome::Playing => "",
        Outcome::Won => ", won",
        Outcome::Lost => ", lost",
    };
    let mut lines = vec![
        format!("{}, day {} {} (tick {}){fate}", report.name, report.day, report.time, report.tick),
        format!("Goods      {}", list(items.collect())),
        format!("Buildings  {built} built, {} planned", report.buildings.len() - built),
        format!("Done       {}", list(done.collect())),
        format!("Research   {}", list(report.researched.iter().map(ToString::to_string).collect())),
        format!(
            "Jobs       {} running, {} waiting, {} stuck",
            jobs(Standing::Running).count(),
            jobs(Standing::Waiting).count(),
            jobs(Standing::Stuck).count()
        ),
    ];
    let mut reasons: BTreeMap<&str, usize> = BTreeMap::new();
    for job in jobs(Standing::Stuck) {
        *reasons.entry(job.why.as_deref().unwrap_or_default()).or_default() += 1;
    }
    lines.extend(reasons.iter().take(SHOWN).map(|(why, count)| format!("  {count} stuck: {why}")));
    lines.push(format!("Crew       {}", report.units.len()));
    lines.extend(report.units.iter().take(SHOWN).map(|unit| format!("  {} at {}, {}", unit.name, unit.at, unit.doing)));
    lines.push(format!("Hash       {}", report.hash));
    printable(&lines.join("\n"))
}
