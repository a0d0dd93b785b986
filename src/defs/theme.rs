//! Themes: every colour of the screen, by its role.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    color::Color,
    names::Id,
    values::{Hundredths, Text, Within},
};

pub type ThemeId = Id<ThemeDef>;

macro_rules! roles {
    ($($role:ident $field:ident $about:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Role {
            $(#[doc = $about] $role,)*
        }

        impl Role {
            pub const ALL: &[Self] = &[$(Self::$role),*];
        }

        #[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct ThemeDef {
            pub name: Text,
            pub about: Text,
            $(#[doc = $about] $field: Color,)*
            /// Each person has one of these.
            pub people: Vec<Color>,
            /// The least contrast of text, people and goods against their cell. Their colours are lightened or darkened to reach it.
            pub contrast: Hundredths<100, 2100>,
            /// The same for the glyphs of land and buildings.
            pub scenery_contrast: Hundredths<100, 2100>,
            /// How much of a building's colour its footprint takes, in percent.
            #[serde(with = "Within::<0, 100>")]
            pub footprint: u8,
        }

        impl ThemeDef {
            pub fn color(&self, role: Role) -> Color {
                match role {
                    $(Role::$role => self.$field,)*
                }
            }
        }
    };
}

roles! {
    Paper paper "Behind all text.",
    Bar bar "Behind the status bar and the key bar.",
    Frame frame "Frames and rules.",
    Ink ink "Plain text.",
    Dim dim "Labels, and text that matters less.",
    Heading heading "Headings.",
    Key key "Keys, and what is chosen.",
    Good good "What is well.",
    Notice notice "Answers, and what wants a look.",
    Trouble trouble "Trouble.",
    Info info "Sites, air and power.",
    Unseen unseen "Land that nobody has seen.",
    Meadow meadow "Open ground.",
    Marsh marsh "Wet ground.",
    Water water "Deep water.",
    Shallows shallows "Water by the shore.",
    Rock rock "Rock.",
    Road road "Roads, and other floors that are built.",
    Floor floor "A room with air.",
    Airless airless "A room that has none, and is not meant to.",
    ThinAir thin_air "A room that is losing its air.",
    NoAir no_air "A room that has lost it, or is breached.",
    Cold cold "A room that is too cold for comfort.",
    Hot hot "One that is too hot.",
    Fire fire "What burns.",
    Wall wall "Walls.",
    Door door "Doors.",
    Zone zone "Storage zones.",
    Mark mark "What is marked to gather or demolish.",
    Area area "A tool's area.",
    Accepted accepted "What a tool would do.",
    Refused refused "What it cannot.",
    Enemy enemy "Behind a raider.",
    Downed downed "Behind someone who is down.",
    Shot shot "Shots, and the flash of a hit.",
    Day day "The light of day. Each light multiplies the colours that it falls on.",
    Dawn dawn "The light at sunrise.",
    Dusk dusk "The light at sunset.",
    Night night "The light at night.",
    Gloom gloom "The light of day in a season with little sun.",
    Haze haze "What weather that dims the sun does to the light.",
    Lamp lamp "The light of lamps, and of rooms at night.",
}
