//! The command line.

mod check;
mod export;
mod keys;
mod output;
mod picture;
mod runs;
mod screen;
mod sim;
mod start;
mod svg;
mod test;

use std::{path::PathBuf, process::ExitCode, time::Duration};

use clap::{Parser, Subcommand};
pub use keys::{Stroke, parse_keys};
use output::{misuse, print, warn};
pub use picture::{Format, picture};
pub use screen::play_keys;
use start::{Places, Start};

use crate::{
    defs::Problems,
    save::SaveError,
    terminal::{self, PlayError, Settings},
};

/// A roguelike colony game for the terminal. Without a start, it opens the title menu.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    start: Start,
    /// A folder of TOML files to lay over the built-in definitions; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Where colonies are saved [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// dark, light, high_contrast, color_blind, or a mod's
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<String>,
    /// Pause and save after so long with no input, unless the steward plays; 0 is never
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    pause_after: u32,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Run a colony with no terminal, and report on it
    Sim(sim::Arguments),
    /// Print the screen after some ticks and keys
    Screen(screen::Arguments),
    /// Check the definitions, and any scenarios named
    Check(check::Arguments),
    /// Run scenarios, and compare them with their expectations and screens
    Test(test::Arguments),
    /// Write the built-in definitions and their schema, to edit
    Export(export::Arguments),
}

impl From<SaveError> for Problems {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError { way_out: None, mistakes, .. } if !mistakes.0.is_empty() => mistakes,
            _ => Self([error.mistakes.0.clone(), Self::plain(error).0].concat()),
        }
    }
}

impl From<PlayError> for Problems {
    fn from(error: PlayError) -> Self {
        if let PlayError::Unreadable(error) = error { error.into() } else { Self::plain(error) }
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.task.is_some() && arguments.start.is_given() {
        misuse("give --seed, --scenario, --load or --continue after the subcommand");
    }
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            if !problems.0.is_empty() {
                warn(&problems.to_string());
            }
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Problems> {
    let theme = arguments.theme.as_deref();
    let places = || {
        let places = Places::new(arguments.data.clone(), arguments.saves.clone())?;
        places.require_theme(theme).map(|()| places)
    };
    match &arguments.task {
        Some(Task::Sim(task)) => sim::run(task, &places()?),
        Some(Task::Screen(task)) => screen::run(task, &places()?, theme),
        Some(Task::Check(task)) => check::run(task, &places()?),
        Some(Task::Test(task)) => test::run(task, &arguments.data),
        Some(Task::Export(task)) => export::run(task),
        None => play(&arguments.start, places()?, theme, arguments.pause_after),
    }
}

fn play(start: &Start, places: Places, theme: Option<&str>, pause_after: u32) -> Result<(), Problems> {
    // The title menu is where a broken mod is switched off, so that must not keep it from opening.
    let (given, opening) = if !start.is_given() && places.data.named.is_empty() && !places.data.installed().is_empty() {
        (Vec::new(), None)
    } else {
        let given = places.data.read()?;
        let opening = start.opening(&places, &given)?;
        (given, opening)
    };
    let pause_after = (pause_after > 0).then(|| Duration::from_secs(pause_after.into()));
    let settings = Settings {
        data: places.data,
        theme: theme.map(String::from).or(places.preferences.theme.clone()),
        preferences: places.preferences,
        given,
        mods: start.mods(),
        saves: places.saves,
        pause_after,
    };
    if let Some(farewell) = terminal::play(opening, settings)? {
        _ = print(&format!("{farewell}\n"));
    }
    Ok(())
}
