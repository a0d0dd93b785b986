//! The bytes of a save: a magic word, a version, a checksum, then a summary and the packed game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    defs::{Defs, Text, TimeOfDay},
    sim::Game,
};

const MAGIC: &[u8] = b"HAULSTEAD\n";
const VERSION: u32 = 1;
const MOST_UNPACKED: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not a Haulstead save")]
    NotASave,
    #[error("this save has format {0}, and this Haulstead reads up to {VERSION}; a newer one can open it")]
    TooNew(u32),
    #[error("this save is damaged: {0}")]
    Damaged(String),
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
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    summary: Summary,
    /// Of the definitions that it was saved with.
    fingerprint: u64,
    unpacked_size: usize,
    game: ByteBuf,
}

fn state(game: &Game) -> Vec<u8> {
    game.world().defs.names.in_force(|| to_bytes(&game.saved()))
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

/// Equal for two games exactly when their futures are.
pub fn hash(game: &Game) -> String {
    format!("{:016x}", xxh3_64(&state(game)))
}

pub fn encode(game: &Game) -> Vec<u8> {
    let (world, state) = (game.world(), state(game));
    let (name, clock) = (world.colony.name.clone(), world.colony.clock);
    let summary = Summary { name, day: clock.day(), time: clock.time(), crew: world.crew().roster.len() };
    let body = to_bytes(&Envelope {
        summary,
        fingerprint: world.defs.fingerprint(),
        unpacked_size: state.len(),
        game: lz4_flex::block::compress(&state).into(),
    });
    [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

pub fn decode(bytes: &[u8], defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    let envelope = open(bytes)?;
    // LZ4 cannot pack tighter than 255 to 1, so a larger claim is a lie.
    if envelope.unpacked_size > MOST_UNPACKED.min(envelope.game.len() * 255) {
        return Err(damaged("it claims an impossible size"));
    }
    let state = lz4_flex::block::decompress(&envelope.game, envelope.unpacked_size).map_err(damaged)?;
    let saved = defs.names.in_force(|| rmp_serde::from_slice(&state));
    let saved = saved.map_err(|error| Unreadable::Unfit(error.to_string()))?;
    Game::restore(saved, Arc::clone(defs), envelope.fingerprint != defs.fingerprint()).map_err(Unreadable::Unfit)
}

/// The same colony under other definitions. Saves go by name, so this is all that a live reload is.
pub fn refit(game: &Game, defs: &Arc<Defs>) -> Result<Game, Unreadable> {
    decode(&encode(game), defs)
}

pub fn summary(bytes: &[u8]) -> Result<Summary, Unreadable> {
    open(bytes).map(|envelope| envelope.summary)
}

fn open(bytes: &[u8]) -> Result<Envelope, Unreadable> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or(Unreadable::NotASave)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(version) {
        VERSION => {}
        0 => return Err(Unreadable::NotASave),
        newer => return Err(Unreadable::TooNew(newer)),
    }
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(checksum) != xxh3_64(body) {
        return Err(damaged("it is cut short or altered"));
    }
    rmp_serde::from_slice(body).map_err(damaged)
}

fn damaged(how: impl ToString) -> Unreadable {
    Unreadable::Damaged(how.to_string())
}
