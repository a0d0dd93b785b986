//! The obvious thing to do about something that is stuck.

use crate::{
    defs::BuildingKind,
    sim::{Command, core::World},
};

pub enum Remedy {
    PaintZone,
    Build(BuildingKind),
    /// In the room that the player is looking at.
    BuildHere(BuildingKind),
    /// In words, and the commands that do it.
    Commands(String, Vec<Command>),
}

impl Remedy {
    pub fn in_words(&self, world: &World) -> String {
        match self {
            Self::PaintZone => "paint more storage".into(),
            Self::Build(kind) | Self::BuildHere(kind) => format!("build: {}", world.defs[*kind].name.to_lowercase()),
            Self::Commands(words, _) => words.clone(),
        }
    }

    /// If all of them would be obeyed.
    pub(super) fn commands(world: &World, words: impl Into<String>, commands: Vec<Command>) -> Option<Self> {
        let is_possible = !commands.is_empty() && commands.iter().all(|command| command.check(world).is_ok());
        is_possible.then(|| Self::Commands(words.into(), commands))
    }
}
