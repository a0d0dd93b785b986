//! A game on its way into a save.

use std::{
    io::{BufWriter, Write},
    sync::Arc,
};

use crate::defs::MOST_FILES;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{IgnoredAny, SeqAccess, Visitor},
};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    format::{self, IN_MEMORY, Summary, Unreadable},
    sections::{Sections, Word},
};
use crate::{
    defs::{Defs, Text},
    sim::{Game, core::Outcome, views},
};

/// The contents are a list of these, and then the sections, which cannot be read without them.
#[derive(Serialize, Deserialize)]
pub(super) struct ModRecord {
    pub name: Text,
    pub owner: Option<u16>,
    /// The text of each of its TOML files.
    #[serde(deserialize_with = "not_too_many")]
    pub files: Vec<String>,
}

/// Keeps one mod or file more than the limit, which is enough to refuse them. A small save can unpack to millions.
pub(super) fn not_too_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(Vec<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<T>, A::Error> {
            while self.0.len() <= MOST_FILES {
                let Some(item) = items.next_element()? else { return Ok(self.0) };
                self.0.push(item);
            }
            while items.next_element::<IgnoredAny>()?.is_some() {}
            Ok(self.0)
        }
    }

    from.deserialize_seq(List(Vec::new()))
}

/// A game as it stood at one moment. Taking it is quick, and the slow part can be done on another thread.
pub struct Moment {
    sections: Sections,
    defs: Arc<Defs>,
    pub summary: Summary,
    /// Written beside the save, once the run has ended.
    pub chronicle: Option<String>,
}

impl Moment {
    pub fn of(game: &Game) -> Self {
        let (world, colony) = (game.world(), &game.world().colony);
        let (day, crew) = (colony.clock.day(), world.crew().roster.len());
        Self {
            sections: Sections::of(game),
            defs: Arc::clone(&world.defs),
            summary: Summary { name: colony.name.clone(), day, crew, outcome: Word(colony.outcome) },
            chronicle: (colony.outcome != Outcome::Playing).then(|| views::chronicle(world)),
        }
    }

    pub fn encode(&self) -> Result<Vec<u8>, Unreadable> {
        self.wrap(&|out| self.write_contents(out))
    }

    /// A save with this moment's heading, around any contents.
    pub fn wrap(&self, write_contents: &dyn Fn(&mut dyn Write)) -> Result<Vec<u8>, Unreadable> {
        format::pack(&self.summary, self.defs.fingerprint(), write_contents)
    }

    /// Writes the contents as they are before packing.
    pub fn write_contents(&self, out: &mut dyn Write) {
        let mut mods = Vec::new();
        for it in self.defs.mods.iter().filter(|it| !it.portable.is_empty()) {
            let owner = it.owner.map(|owner| owner.0);
            mods.push(ModRecord { name: it.name.clone(), owner, files: it.portable.clone() });
        }
        rmp_serde::encode::write_named(out, &mods).expect(IN_MEMORY);
        self.write_sections(out);
    }

    fn write_sections(&self, out: &mut dyn Write) {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        self.defs.names.in_force(|| rmp_serde::encode::write_named(&mut out, &self.sections)).expect(IN_MEMORY);
        out.flush().expect(IN_MEMORY);
    }
}

/// Under the same definitions, it is equal for two games exactly when their futures are.
pub fn hash(game: &Game) -> String {
    let mut hasher = Xxh3Default::new();
    Moment::of(game).write_sections(&mut hasher);
    format!("{:016x}", hasher.digest())
}

pub fn encode(game: &Game) -> Result<Vec<u8>, Unreadable> {
    Moment::of(game).encode()
}
