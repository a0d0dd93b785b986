//! Events in, a ratatui buffer out. It has no I/O and no clock, and changes nothing: it reads, and returns intents.

mod bars;
mod captain;
mod filter;
mod fix;
mod frame;
mod looks;
mod map_keys;
mod map_view;
mod mod_list;
mod next;
mod overlay;
mod overview;
mod screens;
mod seat;
mod sidebar;
mod table;
mod theme;
mod title;
mod tool;
mod viewer;

pub use looks::{Charset, Colors, Looks};
pub use mod_list::{ModLine, ModState};
use ratatui::layout::Position;
pub use theme::{PAPER, rgb};
pub use title::{Beginning, SaveLine, Title, TitleChoice};
pub use viewer::{Response, Viewer};

use crate::defs::Key;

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
}
