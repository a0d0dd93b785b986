//! `haulstead check`.

use std::path::PathBuf;

use super::{print, start::Places};
use crate::{
    defs::{BuildingDef, ItemDef, Problems, UnitDef},
    scenario,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "SCENARIO_FILE")]
    scenarios: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, places: &Places) -> Result<(), Problems> {
    let defs = places.definitions()?;
    let failures = arguments.scenarios.iter().filter_map(|file| scenario::load(file, &defs).err());
    let problems: Vec<_> = failures.flat_map(|problems| problems.0).collect();
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    let (units, items, buildings) =
        (defs.ids::<UnitDef>().count(), defs.ids::<ItemDef>().count(), defs.ids::<BuildingDef>().count());
    let scenarios = match arguments.scenarios.len() {
        0 => String::new(),
        1 => ", and 1 scenario".into(),
        count => format!(", and {count} scenarios"),
    };
    print(&format!("No problems in {units} unit types, {items} items, {buildings} buildings{scenarios}.\n"))
}
