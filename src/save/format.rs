//! The bytes of a save: a magic word, a version, a checksum of the rest, a heading, and the packed contents.

use std::io::{self, BufReader, Cursor, Read, Write};

use lz4_flex::frame::{FrameDecoder, FrameEncoder};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    migrations::{self, VERSION},
    sections::Word,
};
use crate::{defs::Text, sim::core::Outcome};

const MAGIC: &[u8] = b"HAULSTEAD\n";
pub const MOST_MEBIBYTES: u64 = 256;
const MOST_UNPACKED_MEBIBYTES: u64 = 1024;
pub const IN_MEMORY: &str = "plain data can be written to memory";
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
    pub outcome: Word<Outcome>,
}

/// The same in every format.
#[derive(Serialize, Deserialize)]
struct Heading {
    summary: Summary,
    /// Of the definitions that it was saved with.
    fingerprint: u64,
    unpacked_size: u64,
}

/// A save around whatever `write` writes. One that could not be loaded again is not made.
pub fn pack(summary: &Summary, fingerprint: u64, write: &dyn Fn(&mut dyn Write)) -> Result<Vec<u8>, Unreadable> {
    let mut packer = Packer { encoder: FrameEncoder::new(Vec::new()), taken: 0 };
    write(&mut packer);
    let heading = Heading { summary: summary.clone(), fingerprint, unpacked_size: packer.taken };
    // In place, since a second copy of a large colony would be the most memory that the game ever needs.
    let mut bytes = packer.encoder.finish().expect(IN_MEMORY);
    bytes.splice(..0, rmp_serde::to_vec_named(&heading).expect(IN_MEMORY));
    let checksum = xxh3_64(&bytes);
    bytes.splice(..0, [MAGIC, &VERSION.to_le_bytes(), &checksum.to_le_bytes()].concat());
    if bytes.len() as u64 > MOST_MEBIBYTES << 20 || packer.taken > MOST_UNPACKED_MEBIBYTES << 20 {
        return Err(Unreadable::TooLarge);
    }
    Ok(bytes)
}

/// Packs, and counts what it is given.
struct Packer {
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

pub struct Unpacked<'a> {
    /// In today's format. They are many times the size of the file, and so are read as they are needed.
    pub contents: BufReader<Box<dyn Read + 'a>>,
    /// `None` for a save that has been migrated.
    pub fingerprint: Option<u64>,
}

pub fn unpack(bytes: &[u8]) -> Result<Unpacked<'_>, Unreadable> {
    let (version, checksum, mut body) = unseal(bytes)?;
    if checksum != xxh3_64(body) {
        return Err(damaged("it is cut short or altered"));
    }
    let heading = heading(&mut body)?;
    let mut contents: Box<dyn Read> = Box::new(FrameDecoder::new(body).take(heading.unpacked_size));
    if version < VERSION {
        let mut old = Vec::new();
        contents.read_to_end(&mut old).map_err(damaged)?;
        let new = migrations::migrate(old, version).ok_or_else(|| damaged(format!("it is not of format {version}")))?;
        contents = Box::new(Cursor::new(new));
    }
    let fingerprint = (version == VERSION).then_some(heading.fingerprint);
    Ok(Unpacked { contents: BufReader::with_capacity(1 << 16, contents), fingerprint })
}

/// Needs only the first [`HEAD`] bytes, and so cannot tell whether the rest is sound.
pub fn summary(head: &[u8]) -> Result<Summary, Unreadable> {
    let (.., mut body) = unseal(head)?;
    Ok(heading(&mut body)?.summary)
}

/// Even one that is cut short.
pub fn may_begin_a_save(head: &[u8]) -> bool {
    head.starts_with(MAGIC) || MAGIC.starts_with(head)
}

/// The version, the checksum, and the bytes that it covers.
fn unseal(bytes: &[u8]) -> Result<(u32, u64, &[u8]), Unreadable> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or(Unreadable::NotASave)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = match u32::from_le_bytes(version) {
        0 => return Err(Unreadable::NotASave),
        known @ ..=VERSION => known,
        newer => return Err(Unreadable::TooNew(newer)),
    };
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    Ok((version, u64::from_le_bytes(checksum), body))
}

fn heading(body: &mut &[u8]) -> Result<Heading, Unreadable> {
    let heading: Heading = rmp_serde::from_read(body).map_err(|_| damaged("it is cut short or altered"))?;
    if heading.unpacked_size > MOST_UNPACKED_MEBIBYTES << 20 { Err(Unreadable::TooLarge) } else { Ok(heading) }
}

pub fn damaged(how: impl ToString) -> Unreadable {
    Unreadable::Damaged(how.to_string().chars().take(200).collect())
}
