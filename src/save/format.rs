//! The bytes of a save: a magic word, a version, a checksum of the rest, a heading, and the packed game.

use std::{
    io::{self, BufReader, BufWriter, Read, Write},
    sync::Arc,
};

use lz4_flex::frame::{FrameDecoder, FrameEncoder};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::{
    defs::{Defs, Text},
    sim::{Game, SavedGame, views, world::Outcome},
};

const MAGIC: &[u8] = b"HAULSTEAD\n";
/// Any change to what is saved raises this, and keeps the earlier formats readable: see `docs/saves.md`.
const VERSION: u32 = 1;
pub const MOST_MEBIBYTES: u64 = 256;
const MOST_UNPACKED_MEBIBYTES: u64 = 1024;
const IN_MEMORY: &str = "plain data can be written to memory";
/// The heading lies within so many bytes of the start.
pub const HEAD: u64 = 2048;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not a Haulstead save")]
    NotASave,
    #[error("this save has format {0}, and this Haulstead reads up to {VERSION}; a newer one can open it")]
    TooNew(u32),
    #[error("this save is damaged: {0}")]
    Damaged(String),
    #[error("the colony is larger than the limit of {MOST_MEBIBYTES} MiB, or {MOST_UNPACKED_MEBIBYTES} MiB unpacked")]
    TooLarge,
    #[error("the colony does not fit the definitions in use: {0}")]
    Unfit(String),
}

/// What a list of saves shows, without unpacking the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub name: Text,
    pub day: u64,

    pub crew: usize,
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    summary: Summary,
    /// Of the definitions that it was saved with.
    fingerprint: u64,
    unpacked_size: u64,
}

/// A game as it stood at one moment. Taking it is quick, and the slow part can be done on another thread.
pub struct Moment {
    game: SavedGame,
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
            game: game.saved(),
            defs: Arc::clone(&world.defs),
            summary: Summary { name: colony.name.clone(), day, crew, outcome: colony.outcome },
            chronicle: (colony.outcome != Outcome::Playing).then(|| views::chronicle(world)),
        }
    }

    /// Writes the game as it is before packing. It is many times the size of the file, and so is never held whole.
    pub fn write_state(&self, out: &mut impl Write) {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        self.defs.names.in_force(|| rmp_serde::encode::write_named(&mut out, &self.game)).expect(IN_MEMORY);
        out.flush().expect(IN_MEMORY);
    }

    /// A save that could not be loaded again is not made.
    pub fn encode(&self) -> Result<Vec<u8>, Unreadable> {
        self.wrap(|packer| self.write_state(packer))
    }

    /// A save with this moment's heading, around any state.
    pub fn wrap(&self, write_state: impl FnOnce(&mut Packer)) -> Result<Vec<u8>, Unreadable> {
        let mut packer = Packer { encoder: FrameEncoder::new(Vec::new()), taken: 0 };
        write_state(&mut packer);
        let heading = Heading {
            summary: self.summary.clone(),
            fingerprint: self.defs.fingerprint(),
            unpacked_size: packer.taken,
        };
        // In place, since a second copy of a large colony would be the most memory that the game ever needs.
        let mut bytes = packer.encoder.finish().expect(IN_MEMORY);
        bytes.splice(..0, rmp_serde::to_vec_named(&heading).expect(IN_MEMORY));
        let checksum = xxh3_64(&bytes);
        bytes.splice(..0, [MAGIC, &VERSION.to_le_bytes(), &checksum.to_le_bytes()].concat());
        if bytes.len() as u64 > MOST_MEBIBYTES << 20 {
            Err(Unreadable::TooLarge)
        } else {
            summary(&bytes).map(|_| bytes)
        }
    }
}

/// Packs, and counts what it is given.
pub struct Packer {
    encoder: FrameEncoder<Vec<u8>>,
    taken: u64,
}

impl Write for Packer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.encoder.write(bytes).inspect(|&count| self.taken += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Equal for two games exactly when their futures are.
pub fn hash(game: &Game) -> String {
    let mut hasher = Xxh3Default::new();
    Moment::of(game).write_state(&mut hasher);
    format!("{:016x}", hasher.digest())
}

pub fn encode(game: &Game) -> Result<Vec<u8>, Unreadable> {
    Moment::of(game).encode()
}

pub fn decode(bytes: &[u8], defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    let (checksum, mut body) = unseal(bytes)?;
    if checksum != xxh3_64(body) {
        return Err(damaged("it is cut short or altered"));
    }
    let heading = heading(&mut body)?;
    let state = BufReader::with_capacity(1 << 16, FrameDecoder::new(body).take(heading.unpacked_size));
    let saved = defs.names.in_force(|| rmp_serde::from_read(state));
    let saved = saved.map_err(|error| Unreadable::Unfit(error.to_string()))?;
    Game::restore(saved, Arc::clone(defs), heading.fingerprint != defs.fingerprint()).map_err(Unreadable::Unfit)
}

/// The same colony under other definitions. Saves go by name, so this is all that a live reload is.
pub fn refit(game: &Game, defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    decode(&encode(game)?, defs)
}

/// Needs only the first [`HEAD`] bytes, and so cannot tell whether the rest is sound.
pub fn summary(head: &[u8]) -> Result<Summary, Unreadable> {
    heading(&mut unseal(head)?.1).map(|heading| heading.summary)
}

/// The checksum, and the bytes that it covers.
fn unseal(bytes: &[u8]) -> Result<(u64, &[u8]), Unreadable> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or(Unreadable::NotASave)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(version) {
        1..=VERSION => {}
        0 => return Err(Unreadable::NotASave),
        newer => return Err(Unreadable::TooNew(newer)),
    }
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    Ok((u64::from_le_bytes(checksum), body))
}

fn heading(body: &mut &[u8]) -> Result<Heading, Unreadable> {
    let heading: Heading = rmp_serde::from_read(body).map_err(|_| damaged("it is cut short or altered"))?;
    if heading.unpacked_size > MOST_UNPACKED_MEBIBYTES << 20 { Err(Unreadable::TooLarge) } else { Ok(heading) }
}

fn damaged(how: impl ToString) -> Unreadable {
    Unreadable::Damaged(how.to_string())
}
