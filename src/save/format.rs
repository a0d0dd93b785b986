//! The bytes of a save: a magic word, a version, a checksum of the rest, a heading, and the packed game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    defs::{Defs, Text, TimeOfDay},
    sim::{Game, SavedGame, views, world::Outcome},
};

const MAGIC: &[u8] = b"HAULSTEAD\n";
const VERSION: u32 = 1;
const MOST_UNPACKED_MEBIBYTES: usize = 512;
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
    #[error("this save unpacks to more than the limit of {MOST_UNPACKED_MEBIBYTES} MiB")]
    TooLarge,
    #[error("the colony does not fit the definitions in use: {0}")]
    Unfit(String),
}

/// What a list of saves shows, without unpacking the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub name: Text,
    pub day: u64,
    pub time: TimeOfDay,
    pub crew: usize,
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    summary: Summary,
    /// Of the definitions that it was saved with.
    fingerprint: u64,
    unpacked_size: usize,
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
        let (day, time, crew) = (colony.clock.day(), colony.clock.time(), world.crew().roster.len());
        Self {
            game: game.saved(),
            defs: Arc::clone(&world.defs),
            summary: Summary { name: colony.name.clone(), day, time, crew, outcome: colony.outcome },
            chronicle: (colony.outcome != Outcome::Playing).then(|| views::chronicle(world)),
        }
    }

    /// The game before it is packed.
    pub fn state(&self) -> Vec<u8> {
        self.defs.names.in_force(|| to_bytes(&self.game))
    }

    pub fn encode(&self) -> Vec<u8> {
        self.wrap(&self.state())
    }

    /// A save with this moment's heading, around any state.
    pub fn wrap(&self, state: &[u8]) -> Vec<u8> {
        let heading =
            Heading { summary: self.summary.clone(), fingerprint: self.defs.fingerprint(), unpacked_size: state.len() };
        let body = [to_bytes(&heading), lz4_flex::block::compress(state)].concat();
        [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

/// Equal for two games exactly when their futures are.
pub fn hash(game: &Game) -> String {
    format!("{:016x}", xxh3_64(&Moment::of(game).state()))
}

pub fn encode(game: &Game) -> Vec<u8> {
    Moment::of(game).encode()
}

pub fn decode(bytes: &[u8], defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    let (checksum, mut body) = unseal(bytes)?;
    if checksum != xxh3_64(body) {
        return Err(damaged("it is cut short or altered"));
    }
    let heading = heading(&mut body)?;
    // LZ4 cannot pack tighter than 255 to 1, so a larger claim is a lie.
    if heading.unpacked_size > body.len() * 255 {
        return Err(damaged("it claims an impossible size"));
    }
    let state = lz4_flex::block::decompress(body, heading.unpacked_size).map_err(damaged)?;
    let saved = defs.names.in_force(|| rmp_serde::from_slice(&state));
    drop(state);
    let saved = saved.map_err(|error| Unreadable::Unfit(error.to_string()))?;
    Game::restore(saved, Arc::clone(defs), heading.fingerprint != defs.fingerprint()).map_err(Unreadable::Unfit)
}

/// The same colony under other definitions. Saves go by name, so this is all that a live reload is.
pub fn refit(game: &Game, defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    decode(&encode(game), defs)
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
        VERSION => {}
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
