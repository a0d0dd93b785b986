//! The words that a save has for the game's plain enums, whatever the code calls them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    defs::{BondKind, Faction, GearSlot, Pressure, parse_text},
    sim::combat::raiders::Fate,
    sim::core::{Bay, Duty, Feature, Gravity, Loss, OrderResult, Outcome, Tone},
};

#[derive(Clone, Copy, Debug)]
pub struct Word<T>(pub T);

macro_rules! words {
    ($($enum:ident { $($variant:ident = $word:literal),* })*) => {$(
        impl Serialize for Word<$enum> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(match self.0 { $($enum::$variant => $word),* })
            }
        }

        impl<'de> Deserialize<'de> for Word<$enum> {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                parse_text(from, "a word", |word| match word {
                    $($word => Ok(Self($enum::$variant)),)*
                    _ => Err("it holds an unknown word".into()),
                })
            }
        }
    )*};
}

words! {
    Bay { Site = "site", Input = "input", Output = "output", Store = "store" }
    BondKind { Partner = "partner", Kin = "kin", Friend = "friend", Rival = "rival" }
    GearSlot { Weapon = "weapon", Armour = "armour", Mask = "mask", Tool = "tool" }
    Duty { Off = "off", FoodOnly = "food_only",  Full = "full" }
    Fate { Killed = "killed", Laden = "laden", Wounded = "wounded", OutOfTime = "out_of_time", EmptyHanded = "empty_handed" }
    Gravity { Forecast = "forecast", Pressing = "pressing", Dire = "dire" }
    Faction { Crew = "crew", Raiders = "raiders", Wild = "wild" }
    Feature {
        Events = "events", Needs = "needs", Timetable = "timetable", Air = "air", Power = "power", Fog = "fog",
        Research = "research",
        Seasons = "seasons", Fire = "fire", Spoilage = "spoilage", Heat = "heat",
        Bonds = "bonds", Breaks = "breaks", Pastimes = "pastimes", Wounds = "wounds", Illness = "illness", Graves = "graves"
    }
    OrderResult {
        Running = "running", Done = "done", Cancelled = "cancelled", Failed = "failed", StationGone = "station-gone",
        Unreachable = "unreachable", WorkerGone = "worker-gone", NothingToDo = "nothing-to-do", Declined = "declined",
        StationBusy = "station-busy", NoFreeWorker = "no-free-worker", WorkerBusy = "worker-busy",
        NotWorker = "not-worker"
    }
    Loss { Spoiled = "spoiled", Burnt = "burnt" }
    Outcome { Playing = "playing", Won = "won", Lost = "lost" }
    Pressure { Want = "want", Need = "need", Urgent = "urgent" }
    Tone { Routine = "routine", Notable = "notable", Trouble = "trouble", Danger = "danger" }
}
