//! A save on its way back into a game: under which definitions, and at what loss.

use std::sync::Arc;

use super::{
    format::{self, Unpacked, Unreadable, damaged},
    moment::{self, ModRecord, encode},
    sections::{Plans, Sections},
};
use crate::{
    defs::{Defs, Mod, Owner, Problems},
    sim::{Game, audit},
};

/// Which definitions a save is opened under.
#[derive(Clone, Copy, PartialEq)]
pub enum Mods {
    /// The save's mods, and those that are given now; but an installed one only if the colony has it.
    WithCarried,
    /// Only those that are given now.
    GivenOnly,
}

pub struct Opened {
    pub game: Game,
    /// What the player had earned or set, and these definitions have no place for. It must not go unasked.
    pub forgotten: Vec<String>,
    /// What was wrong with the colony as it was saved.
    pub repairs: Vec<String>,
    /// The save's mods whose places have been taken by others that differ from them.
    pub replaced: Vec<String>,
    /// The mods that are switched on for new colonies, and that this one does not have.
    pub passed_over: Vec<String>,
}

impl Opened {
    /// Which mods came with the save, and which have changed since, if any.
    pub fn brought(&self) -> Option<String> {
        let mods = self.game.world().defs.mods.iter();
        let names: Vec<_> = mods.filter(|it| it.is_carried).map(|it| &*it.name).collect();
        let noun = if names.len() == 1 { "mod" } else { "mods" };
        let mut said = Vec::new();
        if !names.is_empty() {
            said.push(format!("The save brought its {noun}: {}.", in_a_line(&names)));
        }
        if !self.replaced.is_empty() {
            said.push(format!("Changed since it was saved: {}.", in_a_line(&self.replaced)));
        }
        if !self.passed_over.is_empty() {
            said.push(format!(
                "Not in this colony: {}. Mods, in its menu, can add that.",
                in_a_line(&self.passed_over)
            ));
        }
        (!said.is_empty()).then(|| said.join(" "))
    }

    /// How the colony differs from the one that was saved.
    pub fn changes(&self) -> Vec<String> {
        let mut changes = Vec::new();
        if !self.forgotten.is_empty() {
            changes.push(format!("Forgotten: {}.", in_a_line(&self.forgotten)));
        }
        if !self.repairs.is_empty() {
            changes
                .push(format!("The save was faulty, and is mended as far as it can be: {}.", self.repairs.join("; ")));
        }
        changes
    }

    pub fn news(&self) -> Vec<String> {
        self.brought().into_iter().chain(self.changes()).collect()
    }
}

#[derive(Debug)]
pub enum Unopened {
    Unreadable(Unreadable),
    Mods(Problems),
}

impl From<Unreadable> for Unopened {
    fn from(cause: Unreadable) -> Self {
        Self::Unreadable(cause)
    }
}

pub fn open(bytes: &[u8], given: &[Mod], mods: Mods) -> Result<Opened, Unopened> {
    let mut save = format::unpack(bytes)?;
    let carried = read_mods(&mut save)?;
    if mods == Mods::WithCarried {
        let carried = Mod::carried(carried.into_iter().map(|it| (it.name, it.owner.map(Owner), it.files)).collect())
            .map_err(Unopened::Mods)?;
        // A save of format 1 cannot say which mods it has.
        let (given, passed_over) = match save.fingerprint {
            Some(_) => Mod::meant_for(&carried, given),
            None => (given.to_vec(), Vec::new()),
        };
        let defs = Defs::with_mods(Mod::combine(&carried, &given)).map_err(Unopened::Mods)?;
        return Ok(Opened { replaced: replaced(&carried, &given), passed_over, ..restore(save, &defs)? });
    }
    let mut opened = restore(save, &Defs::with_mods(given.to_vec()).map_err(Unopened::Mods)?)?;
    let is_given = |old: &ModRecord| given.iter().any(|it| it.name == old.name && it.owner == old.owner.map(Owner));
    let left_out = carried.iter().filter(|old| !is_given(old));
    opened.forgotten.splice(..0, left_out.map(|old| format!("the mod `{}`", old.name)));
    Ok(opened)
}

/// Under exactly these definitions, whatever the save carries.
pub fn decode(bytes: &[u8], defs: &Arc<Defs>) -> Result<Opened, Unreadable> {
    let mut save = format::unpack(bytes)?;
    read_mods(&mut save)?;
    restore(save, defs)
}

/// The same colony under other definitions. Saves go by name, so this is all that a live reload is.
pub fn refit(game: &Game, defs: &Arc<Defs>) -> Result<Opened, Unreadable> {
    decode(&encode(game)?, defs)
}

fn replaced(carried: &[Mod], given: &[Mod]) -> Vec<String> {
    let mut names = Vec::new();
    for (old, successor) in carried.iter().zip(Mod::successors(carried, given)) {
        if successor.is_some_and(|index| given[index].portable != old.portable) {
            names.push(if old.owner.is_some() {
                "your personal data folder".into()
            } else {
                format!("the mod {}", old.name)
            });
        }
    }
    names
}

fn read_mods(save: &mut Unpacked) -> Result<Vec<ModRecord>, Unreadable> {
    moment::not_too_many(&mut rmp_serde::Deserializer::new(&mut save.contents)).map_err(damaged)
}

fn restore(mut save: Unpacked, defs: &Arc<Defs>) -> Result<Opened, Unreadable> {
    let plans = if save.fingerprint == Some(defs.fingerprint()) { Plans::Kept } else { Plans::Dropped };
    let sections: Sections =
        defs.names.in_force(|| rmp_serde::from_read(&mut save.contents as &mut dyn std::io::Read)).map_err(damaged)?;
    drop(save);
    let (mut game, mut forgotten) = sections.restore(defs, plans).map_err(damaged)?;
    let fault = |game: &Game| audit::quick(game.world()).err().map(|fault| fault.0);
    let mut repairs = Vec::new();
    if plans == Plans::Kept {
        repairs.extend(fault(&game));
    }
    // A colony that fails the audit is mended as far as it can be, and never refused for it.
    if plans == Plans::Dropped || !repairs.is_empty() {
        // Planning again may roll the dice, but the colony's luck is still the one that was saved.
        let dice = game.world().colony.dice.clone();
        forgotten.extend(game.refit().map_err(|cause| Unreadable::Unfit(cause.into()))?);
        game.meddle(|world| world.colony.dice = dice);
        repairs.extend(fault(&game));
        repairs.dedup();
    }
    Ok(Opened {
        game,
        forgotten: forgotten.into_iter().collect(),
        repairs,
        replaced: Vec::new(),
        passed_over: Vec::new(),
    })
}

/// "a, b, c and 4 more". Of a long list, a few of each kind are shown, as in "the goods `a`".
pub fn in_a_line(things: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 20;
    let things: Vec<&str> = things.iter().map(AsRef::as_ref).collect();
    let kinds: Vec<_> =
        things.chunk_by(|a, b| a.split_once('`').map(|it| it.0) == b.split_once('`').map(|it| it.0)).collect();
    let each = if things.len() <= SHOWN { SHOWN } else { (SHOWN / kinds.len()).max(1) };
    let shown: Vec<&str> = kinds.iter().flat_map(|kind| kind.iter().take(each)).take(SHOWN).copied().collect();
    match things.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
