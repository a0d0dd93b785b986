//! Brings the contents of an old save up to today's format, one format at a time.
//!
//! A migration reads a MessagePack tree and writes another. It names no type of the game, so no change to the game can
//! break it. Once the format that it writes has been released, it is never changed: the next one is added below.

mod from_1;
mod tree;

type Migration = fn(&[u8]) -> Option<Vec<u8>>;

/// The first turns format 1 into format 2.
const MIGRATIONS: [Migration; 1] = [from_1::migrate];

pub const VERSION: u32 = MIGRATIONS.len() as u32 + 1;

/// `None` if the contents are not what that format holds.
pub fn migrate(mut contents: Vec<u8>, version: u32) -> Option<Vec<u8>> {
    for migration in MIGRATIONS.iter().skip(version as usize - 1) {
        contents = migration(&contents)?;
    }
    Some(contents)
}
