//! The one place where a colony in play is changed. Its changes, made again in order, give the same colony.

use std::sync::Arc;

use super::PlayerId;
use crate::{
    defs::Defs,
    save::{self, Unreadable},
    sim::{
        Command, Game, Receipt,
        core::{Refusal, World},
        economy::undo::{Reborn, Undo},
    },
    steward::{self, Commandable},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    Player(PlayerId),
    Steward,
}

#[derive(Clone)]
pub enum Change {
    Tick,
    /// Even a refused one, since an order that is refused goes on the colony's record.
    Command(Author, Command),
    Undo(PlayerId, Vec<Undo>),
    /// Unless it `may_forget`, nothing changes if the definitions have no place for something.
    Reload {
        defs: Arc<Defs>,
        may_forget: bool,
    },
}

/// What came of a change.
pub enum Made {
    Ticked,
    Obeyed(Receipt),
    Refused(Refusal),
    Undone(Reborn),
    TooLateToUndo,
    /// With what the player should know.
    Reloaded(Vec<String>),
    WouldForget(Vec<String>),
    Unfit(Unreadable),
}

type Journal = Box<dyn FnMut(&Change) + Send>;

pub struct Timeline {
    game: Game,
    journal: Option<Journal>,
}

impl Timeline {
    pub fn new(game: Game) -> Self {
        Self { game, journal: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    /// From now on, every change is shown to `journal` before it is made.
    pub fn write_down(&mut self, journal: impl FnMut(&Change) + Send + 'static) {
        self.journal = Some(Box::new(journal));
    }

    pub fn make(&mut self, change: &Change) -> Made {
        if let Some(journal) = &mut self.journal {
            journal(change);
        }
        match change {
            Change::Tick => {
                self.game.tick();
                Made::Ticked
            }
            Change::Command(_, command) => self.game.apply(command).map_or_else(Made::Refused, Made::Obeyed),
            Change::Undo(_, steps) => self.game.undo(steps).map_or(Made::TooLateToUndo, Made::Undone),
            Change::Reload { defs, may_forget } => match save::refit(&self.game, defs) {
                Err(cause) => Made::Unfit(cause),
                Ok(refitted) if !may_forget && !refitted.forgotten.is_empty() => Made::WouldForget(refitted.forgotten),
                Ok(refitted) => {
                    let news = refitted.changes();
                    self.game = refitted.game;
                    Made::Reloaded(news)
                }
            },
        }
    }

    /// One tick, after the steward's commands if it plays.
    pub fn advance(&mut self, is_stewarded: bool) {
        if is_stewarded {
            steward::play(self);
        }
        self.make(&Change::Tick);
    }
}

impl Commandable for Timeline {
    fn world(&self) -> &World {
        self.game.world()
    }

    fn give(&mut self, command: Command) {
        self.make(&Change::Command(Author::Steward, command));
    }
}
