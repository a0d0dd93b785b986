//! Keys, the actions that they stand for, and the notation that files and `--keys` share.

use std::{borrow::Cow, collections::BTreeMap, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    spelling::unknown,
    values::{in_any_case, parse_text},
};

macro_rules! actions {
    ($($action:ident $title:literal,)*) => {
        /// An action means the same on every screen that has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action {
            $(#[doc = $title] $action,)*
        }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// Its name in the `[keys]` table.
            pub fn field(self) -> String {
                serde_json::json!(self).as_str().unwrap_or_default().into()
            }

            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$action => $title,)*
                }
            }
        }
    };
}

actions! {
    Gather "Gather: chop wood, mine stone, pick food",
    Zone "Paint or enlarge a storage zone",
    Unzone "Erase part of a zone",
    Build "Open the build menu",
    Room "Plan a room: walls and a door",
    Copy "Copy a room or other buildings",
    Cancel "Cancel marks, sites and demolitions",
    Demolish "Demolish buildings",
    Urgent "Flag jobs as urgent, or unflag them",
    Order "Order someone to deal with this now",
    Fix "Fix what is stuck here",
    Next "Do what the NEXT line says",
    Captain "Walk the captain by hand, or stop",
    Steward "Hand the colony to the steward, or take it back",
    Undo "Undo the last plan",
    Jobs "Jobs: who does what, and what is stuck",
    Orders "Orders: running and recent",
    Crew "Crew: their needs, lives, gear and time off",
    Work "Work priorities",
    Timetable "Timetable",
    Stocks "Stocks, graphs and targets",
    Research "Research",
    Logistics "Logistics: where the work hours go",
    Overview "Overview of the whole world",
    Log "Log of events",
    Chronicle "Chronicle and score",
    Overlay "Next overlay: air, routes, reservations, traffic, damage",
    Alert "Go to the next alert",
    Follow "Follow whoever is under the cursor, or stop",
    Skip "Skip what the NEXT line says",
    Pause "Pause or resume",
    Step "Let one tick pass",
    Faster "Faster",
    Slower "Slower",
    Find "Find an action by name",
    Help "Help and legend",
    Menu "Menu: save, quit",
    Confirm "Confirm, or open what is under the cursor",
    Back "Go back",
    Corner "Start the area again at the cursor",
    Filter "Filter a list",
    Sort "Sort a list by its next column",
    Reverse "Turn a sorted list round",
    Select "Select a row, to change several at once",
    SelectAll "Select all the rows that are listed, or none",
    Dismiss "Dismiss a colonist, on their page",
    More "Raise a setting",
    Less "Lower a setting",
    Up "Move up",
    Down "Move down",
    Left "Move left",
    Right "Move right",
    UpLeft "Move up and left",
    UpRight "Move up and right",
    DownLeft "Move down and left",
    DownRight "Move down and right",
    FarUp "Move far up",
    FarDown "Move far down",
    FarLeft "Move far left",
    FarRight "Move far right",
    First "Go home, or to the top of a list",
    Last "Go to the end of a list",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Char(char),
    Control(char),
    Named(&'static str),
}

impl Key {
    /// Saves and quits, whatever is open. It cannot be rebound.
    pub const INTERRUPT: Self = Self::Control('c');
    /// Stops the game until `fg`. It cannot be rebound either.
    pub const SUSPEND: Self = Self::Control('z');
    pub const ENTER: Self = Self::Named("Enter");
    pub const ESC: Self = Self::Named("Esc");
    pub const BACKSPACE: Self = Self::Named("Backspace");

    /// The game's own screen of keys leaves these alone, or the player could not get back to it.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Named("Esc" | "Enter" | "Up" | "Down" | "Left" | "Right"))
    }

    const NAMES: &[&str] = &[
        "Enter",
        "Esc",
        "Tab",
        "S-Tab",
        "Backspace",
        "Delete",
        "Insert",
        "Home",
        "End",
        "PageUp",
        "PageDown",
        "Up",
        "Down",
        "Left",
        "Right",
        "S-Up",
        "S-Down",
        "S-Left",
        "S-Right",
        "F1",
        "F2",
        "F3",
        "F4",
        "F5",
        "F6",
        "F7",
        "F8",
        "F9",
        "F10",
        "F11",
        "F12",
    ];

    /// A terminal has codes for only a few keys with Ctrl, and some of those are another key's too.
    fn control(letter: char) -> Result<Self, String> {
        let same_as = match letter {
            'h' => "Backspace",
            'i' => "Tab",
            'j' | 'm' => "Enter",
            '[' | '3' => "Esc",
            'a'..='z' | '4'..='7' | ' ' => return Ok(Self::Control(letter)),
            _ => return Err(format!("terminals cannot send C-{letter}; with Ctrl, use a letter")),
        };
        Err(format!("terminals send C-{letter} as {same_as}; write \"{same_as}\", or choose another key"))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_lowercase().replace("shift-", "s-").replace("shift+", "s-");
        let control = ["c-", "ctrl-", "ctrl+"].iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok());
        let named = Self::NAMES.iter().find(|known| known.eq_ignore_ascii_case(&name));
        match (text.parse::<char>(), control, named, name.as_str()) {
            (Ok(letter), ..) if !letter.is_control() => Ok(Self::Char(letter)),
            (_, Some(letter), ..) => Self::control(letter),
            (.., Some(name), _) => Ok(Self::Named(name)),
            (.., "space") => Ok(Self::Char(' ')),
            (.., "lt") => Ok(Self::Char('<')),
            _ => Err(unknown("key", text, Self::NAMES)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Control(letter) => write!(f, "Ctrl+{}", letter.to_uppercase()),
            Self::Named(name) => f.write_str(&name.replace("S-", "Shift+")),
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a key in quotes", str::parse)
    }
}

/// The keys of each action. The first is the one that the screen shows.
#[derive(Debug, Deserialize)]
pub struct Keymap(pub(super) BTreeMap<Action, Vec<Key>>);

impl Keymap {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(_, keys)| keys.contains(&key)).map(|(&action, _)| action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or("(no key)".into(), Key::to_string)
    }
}

impl JsonSchema for Keymap {
    fn schema_name() -> Cow<'static, str> {
        "Keymap".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let shift = format!("([sS]-|{}[-+])", in_any_case("shift"));
        let control = format!("([cC]-|{}[-+])[a-gk-ln-zA-GK-LN-Z4-7 ]", in_any_case("ctrl"));
        let names = Key::NAMES.iter().chain(&["Space", "lt"]).map(|name| match name.strip_prefix("S-") {
            Some(rest) => format!("{shift}{}", in_any_case(rest)),
            None => in_any_case(name),
        });
        let key = format!("^(.|{control}|{})$", names.collect::<Vec<_>>().join("|"));
        let binding = |action: &Action| {
            let items = json_schema!({ "type": "string", "pattern": key });
            (action.field(), json_schema!({ "description": action.title(), "type": "array", "items": items }))
        };
        let actions: BTreeMap<_, _> = Action::ALL.iter().map(binding).collect();
        json_schema!({ "type": "object", "additionalProperties": false, "properties": actions })
    }
}
