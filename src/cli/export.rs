//! `haulstead export`.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::print;
use crate::defs::{Defs, Problems, built_in_files, schema};

const SCHEMA: &str = "haulstead.schema.json";

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<(), Problems> {
    let schema = serde_json::to_string_pretty(&schema(&*Defs::load(&[])?)).map_err(Problems::plain)?;
    let definitions = built_in_files("data").into_iter().map(|source| {
        // Editors that know TOML read this line, and then complete and check the fields.
        (folder.join(source.path.trim_start_matches("data/")), format!("#:schema ./{SCHEMA}\n{}", source.text))
    });
    let mut files: Vec<_> = definitions.collect();
    if let Some((edited, _)) = files.iter().find(|(path, text)| path.exists() && !holds(path, text)) {
        let edited = edited.display();
        return Err(Problems::plain(format!(
            "{edited} is there already and differs, so nothing was written; export to a new folder"
        )));
    }
    files.push((folder.join(SCHEMA), schema + "\n"));
    let blame = |path: &PathBuf, error: io::Error| Problems::plain(format!("{}: {error}", path.display()));
    fs::create_dir_all(folder).map_err(|error| blame(folder, error))?;
    files.iter().try_for_each(|(path, text)| fs::write(path, text).map_err(|error| blame(path, error)))?;
    print(&format!("Wrote {0} files to {1}. Play with them: haulstead --data {1}\n", files.len(), folder.display()))
}

fn holds(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
