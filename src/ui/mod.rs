//! Events in, a ratatui buffer out. It has no I/O and no clock, and changes nothing: it reads, and returns intents.

mod bars;
mod captain;
mod filter;
mod fix;
mod frame;
mod looks;
mod map;
mod map_keys;
mod mod_list;
mod next;
mod overlay;
mod palette;
mod screens;
mod seat;
mod sidebar;
mod table;
mod text;
mod theme;
pub mod tint;
mod title;
mod tool;
mod viewer;

pub use looks::{Charset, Colors, Looks};
pub use mod_list::{ModLine, ModState};
pub use palette::rgb;
use ratatui::layout::Position;
pub use title::{Beginning, SaveLine, Title, TitleChoice};
pub use viewer::{Response, Viewer};

use crate::defs::{Action, Key, ThemeId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Mouse(Mouse, Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouse {
    Press,
    Drag,
    Release,
    RightPress,
    ScrollUp,
    ScrollDown,
}

/// What only the program around the UI can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Save,
    SaveAndQuit,
    /// Back to the title menu.
    SaveAndLeave,
    QuitUnsaved,
    /// Take up the definitions that the player has been asked about.
    ReloadAndForget,
    /// Switch the mod at this place in the list on, or off.
    SwitchMod(usize),
    /// Remember this theme for next time.
    Theme(ThemeId),
    /// Make this an action's first key.
    Bind(Action, Key),
    /// Forget the keys that have been chosen in the game.
    ResetKeys,
}
