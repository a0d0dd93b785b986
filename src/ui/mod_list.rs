//! A mod as the title menu and the game's menu list it.

use crate::defs::Defs;

#[derive(Clone, Debug)]
pub struct ModLine {
    pub name: String,
    /// With its version.
    pub title: String,
    pub about: String,
    pub state: ModState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModState {
    On,
    Off,
    /// It is in force by the command line, or is the player's loose files.
    Given,
    /// It came with the save.
    Carried,
}

pub const NO_MODS: &str = "To add a mod, put its folder in your data folder: on Linux, ~/.local/share/haulstead/data.";

impl ModLine {
    pub fn can_be_switched(&self) -> bool {
        matches!(self.state, ModState::On | ModState::Off)
    }

    /// "[x] thirst 1.2".
    pub fn label(&self) -> String {
        match self.state {
            ModState::On => format!("[x] {}", self.title),
            ModState::Off => format!("[ ] {}", self.title),
            ModState::Given => format!(" x  {} (always on in this game)", self.title),
            ModState::Carried => format!(" x  {} (came with the save)", self.title),
        }
    }
}

/// The first of the warnings about the mods in force, if there are any.
pub fn warning(defs: &Defs) -> Option<String> {
    (!defs.warnings.0.is_empty()).then(|| format!("Warning: {}", defs.warnings.brief()))
}
