//! Everything that outlasts one colony.

use std::{path::PathBuf, time::Duration};

use super::screen::Screen;
use crate::{
    defs::{DataFolders, Mod},
    save::{Mods, SaveFolder},
    ui::Looks,
};

/// What the command line asks for.
pub struct Settings {
    pub data: DataFolders,
    /// Where the mods that are switched off are written down.
    pub file: PathBuf,
    /// What those folders held when they were last read.
    pub given: Vec<Mod>,
    pub mods: Mods,
    pub saves: SaveFolder,
    /// How long the colony runs with no sign of the player.
    pub pause_after: Option<Duration>,
}

pub struct Console {
    pub screen: Screen,
    pub looks: Looks,
    pub settings: Settings,
}
