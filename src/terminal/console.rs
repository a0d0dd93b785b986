//! Everything that outlasts one colony.

use std::time::Duration;

use super::{preferences::Preferences, screen::Screen, switches};
use crate::{
    defs::{DataFolders, Mod},
    save::{Mods, SaveFolder},
    ui::Looks,
};

/// What the command line asks for.
pub struct Settings {
    pub data: DataFolders,
    pub preferences: Preferences,
    /// The one that is in use, which `--theme` may have chosen for this game alone.
    pub theme: Option<String>,
    /// What those folders held when they were last read.
    pub given: Vec<Mod>,
    pub mods: Mods,
    pub saves: SaveFolder,
    /// How long the colony runs with no sign of the player.
    pub pause_after: Option<Duration>,
}

impl Settings {
    pub fn choose_theme(&mut self, name: &str) -> Result<(), String> {
        self.theme = Some(name.into());
        self.preferences.remember(|file| file.theme = Some(name.into()))
    }

    /// For new colonies.
    pub fn switch_mod(&mut self, name: &str) -> Result<(), String> {
        self.data = switches::flipped(&self.data, name);
        self.preferences.mods_off = self.data.off.clone();
        self.preferences.remember(|file| file.mods_off = self.data.off.clone())
    }
}

pub struct Console {
    pub screen: Screen,
    pub looks: Looks,
    pub settings: Settings,
}
