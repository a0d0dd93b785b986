//! Tells of what has happened to people, in one of the ways that the definitions have for it.

use crate::{
    defs::Tale,
    sim::{
        core::{Tone, UnitId, World},
        dice::Dice,
    },
};

/// Whom a tale is about, and its cause.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub unit: UnitId,
    pub other: Option<UnitId>,
    pub cause: &'a str,
}

impl<'a> Cast<'a> {
    pub fn of(unit: UnitId, cause: &'a str) -> Self {
        Self { unit, other: None, cause }
    }

    pub fn of_two(unit: UnitId, other: UnitId, cause: &'a str) -> Self {
        Self { unit, other: Some(other), cause }
    }
}

/// In the chronicle, the log, and the lives of both.
pub fn tell(world: &mut World, tale: &Tale, cast: Cast, tone: Tone) {
    if let Some(text) = note_in_their_lives(world, tale, cast) {
        let at = world.body(cast.unit).at;
        world.record(tone, text, Some(at));
    }
}

/// For what matters only to them. Returns its words.
pub fn note_in_their_lives(world: &mut World, tale: &Tale, Cast { unit, other, cause }: Cast) -> Option<String> {
    let name = |unit| world.unit(unit).name.to_string();
    let names = [name(unit), other.map(name).unwrap_or_default()];
    let text =
        fill_in(pick(world, &tale.0, unit)?, &[("{name}", &names[0]), ("{other}", &names[1]), ("{cause}", cause)]);
    for unit in other.into_iter().chain([unit]) {
        world.add_to_biography(unit, &text);
    }
    Some(text)
}

/// Not by the colony's dice, since words must not change its future.
pub fn pick<'a, T>(world: &World, words: &'a [T], unit: UnitId) -> Option<&'a T> {
    Dice::seeded(world.colony.seed ^ world.now().0 << 32 ^ unit.serial().0 << 8).pick(words)
}

/// In one pass, so that a name which looks like a blank stays a name.
pub fn fill_in(words: &str, blanks: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), words);
    while let Some(start) = rest.find('{') {
        let (blank, text) = blanks.iter().find(|blank| rest[start..].starts_with(blank.0)).unwrap_or(&("{", "{"));
        filled.extend([&rest[..start], text]);
        rest = &rest[start + blank.len()..];
    }
    filled + rest
}

/// "Ada, Bram and Cleo".
pub fn listed(words: &[String]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}
