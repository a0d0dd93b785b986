//! `haulstead test`.

mod expect;
mod finding;
mod folders;
mod running;
mod screens;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use folders::Folders;
use running::Tally;
pub use running::prepare;
use screens::Album;

use super::print;
use crate::{
    defs::{DataFolders, Defs, Mod, Problems, Source, source::printable},
    scenario,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, and folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write each screen as it now is, in place of comparing it
    #[arg(long)]
    update: bool,
}

/// The definitions for each set of mods, since many scenarios share one.
type Loaded = BTreeMap<Vec<PathBuf>, Result<Arc<Defs>, Problems>>;

pub fn run(arguments: &Arguments, data: &[PathBuf]) -> Result<(), Problems> {
    let given = DataFolders::named(data.into()).read()?;
    let (mut tests, mut folders) = (Vec::new(), Folders::default());
    for path in &arguments.paths {
        tests.extend(finding::tests_in(path, &mut folders)?);
    }
    let (mut album, mut loaded, mut failed) = (Album::new(arguments.update), Loaded::new(), 0);
    let mut last_told = Problems::default();
    for test in &tests {
        let path = &test.path;
        let outcome = Source::read(path, scenario::MOST_MEBIBYTES).and_then(|source| {
            let mods = finding::with_what_they_need(test, scenario::mods_needed(&source), &given, &mut folders);
            let defs = loaded.entry(mods).or_insert_with_key(|mods| load(&given, mods, &mut folders)).clone()?;
            running::run(&source, path, &defs, &mut album)
        });
        print(&printable(&line(path, &outcome)))?;
        if let Err(problems) = outcome {
            failed += 1;
            // A mistake in a mod is the same for each of its scenarios.
            if problems != last_told {
                let shown: Vec<_> = problems.0.iter().map(|problem| problem.full.as_str()).collect();
                print(&format!("\n{}\n\n", shown.join("\n\n")))?;
            }
            last_told = problems;
        }
    }
    print(&format!("{} passed, {failed} failed.\n", tests.len() - failed))?;
    if failed == 0 { Ok(()) } else { Err(Problems::default()) }
}

/// A mod that is both given and tested is laid on once.
fn load(given: &[Mod], own: &[PathBuf], folders: &mut Folders) -> Result<Arc<Defs>, Problems> {
    let own: Vec<Mod> = own.iter().map(|folder| folders.mod_in(folder)).collect::<Result<_, _>>()?;
    let mut mods = given.to_vec();
    mods.retain(|it| own.iter().all(|own| own.name != it.name));
    Defs::with_mods([mods, own].concat())
}

fn line(path: &Path, outcome: &Result<Tally, Problems>) -> String {
    let Ok(tally) = outcome else { return format!("FAILED  {}\n", path.display()) };
    let counts = [(tally.expectations, "expectation"), (tally.screens, "screen")];
    let counted = counts.into_iter().filter(|count| count.0 > 0);
    let mut parts: Vec<_> =
        counted.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" })).collect();
    if parts.is_empty() {
        parts.push("it expects nothing".into());
    }
    parts.extend(tally.cut_short.map(|tick| format!("the colony ended at tick {tick}")));
    parts.extend(tally.written.iter().map(|file| format!("wrote {}", file.display())));
    format!("ok      {} ({})\n", path.display(), parts.join(", "))
}
