//! A mod: the files of one folder, and the copy of them that travels in a save.

use std::path::Path;

use serde::Deserialize;
use toml::de::{DeTable, ValueDeserializer};

use super::{
    FileKind, Text,
    heading::{self, Heading, Needs},
    source::{Problems, Source, printable},
};

pub(super) const MOST_MEBIBYTES: u64 = 1;
pub const MOST_FILES: usize = 1000;

/// The tables that are one player's taste, and no part of a colony.
const PERSONAL_TABLES: [&str; 2] = ["keys", "theme"];

/// Tells one player's personal folder from another's. It is far too short to give away the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Owner(pub u16);

#[derive(Clone, Debug, Default)]
pub struct Mod {
    pub name: Text,
    pub version: Option<Text>,
    pub about: Option<Text>,
    /// The mods that it needs.
    pub after: Vec<Text>,
    /// Only the loose files of a personal folder have one.
    pub owner: Option<Owner>,
    /// Its definitions.
    pub files: Vec<Source>,
    pub scenarios: Vec<Source>,
    /// What a save carries of the files: no paths, comments, scenarios or personal tables.
    pub portable: Vec<String>,
    /// It came with a save, and was not given now.
    pub is_carried: bool,
    /// It is in the personal folder, and can be switched off.
    pub is_installed: bool,
}

impl Mod {
    /// `name` serves unless the files give one.
    pub fn new(name: &str, files: Vec<Source>) -> Self {
        let (scenarios, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| FileKind::of(&file.text) == FileKind::Scenario);
        let portable: Vec<String> = files.iter().filter_map(|file| portable(&file.text)).collect();
        let Heading { name: own, version, about, after, .. } = files.iter().find_map(heading_in).unwrap_or_default();
        let name: String = printable(name).replace('\n', "?").chars().take(60).collect();
        let name = own.or(Text::new(&name).or_else(|_| Text::new("unnamed")).ok()).unwrap_or_default();
        Self { name, version, about, after, files, scenarios, portable, ..Self::default() }
    }

    pub(super) fn of_folder(folder: &Path, files: Vec<Source>) -> Self {
        // `.` and `..` have their name only once they are followed.
        let named =
            if folder.file_name().is_some() { folder.into() } else { folder.canonicalize().unwrap_or_default() };
        Self::new(&named.file_name().unwrap_or_default().to_string_lossy(), files)
    }

    pub(super) fn personal(folder: &Path, files: Vec<Source>) -> Self {
        let owner = Owner(xxhash_rust::xxh3::xxh3_64(folder.as_os_str().as_encoded_bytes()) as u16);
        Self { owner: Some(owner), ..Self::new("personal", files) }
    }

    /// "thirst 1.2".
    pub fn title(&self) -> String {
        self.version.as_ref().map_or(self.name.to_string(), |version| format!("{} {version}", self.name))
    }

    pub(super) fn needs(&self) -> Needs<'_> {
        (&self.name, &self.after)
    }

    /// Each after those that it needs.
    pub(super) fn in_order(mut mods: Vec<Self>) -> Vec<Self> {
        let order = heading::order(&Vec::from_iter(mods.iter().map(Self::needs)));
        order.into_iter().map(|place| std::mem::take(&mut mods[place])).collect()
    }

    /// The mods of a save, from each one's name, owner and texts, under the limits that files have.
    pub fn carried(saved: Vec<(Text, Option<Owner>, Vec<String>)>) -> Result<Vec<Self>, Problems> {
        if saved.iter().map(|(.., texts)| texts.len().max(1)).sum::<usize>() > MOST_FILES {
            return Err(Problems::plain(format!("more than {MOST_FILES} TOML files")));
        }
        let mut mods = Vec::new();
        for (name, owner, texts) in saved {
            let mut files = Vec::new();
            for (number, text) in (1..).zip(texts) {
                let path = format!("file {number} of the save's mod {}", name.replace('/', " "));
                if is_too_large(&text) {
                    return Err(Problems::plain(format!("{path}: larger than the limit of {MOST_MEBIBYTES} MiB")));
                }
                // No save sets a player's keys, whoever made it.
                files.extend(portable(&text).map(|text| Source { path, text }));
            }
            let read = Self::new(&name, files);
            mods.push(Self { name, owner, is_carried: true, ..read });
        }
        Ok(mods)
    }

    /// Leaves out the installed mods that a colony neither has nor needs, and returns their names too.
    pub fn meant_for(carried: &[Self], given: &[Self]) -> (Vec<Self>, Vec<String>) {
        let is_its_own = |it: &Self| carried.iter().any(|old| old.name == it.name);
        let (mut meant, mut others): (Vec<_>, Vec<_>) = (0..given.len())
            .partition(|&at| !given[at].is_installed || given[at].portable.is_empty() || is_its_own(&given[at]));
        let mut next = 0;
        while let Some(&at) = meant.get(next) {
            meant.extend(others.extract_if(.., |&mut other| given[at].after.contains(&given[other].name)));
            next += 1;
        }
        meant.sort_unstable();
        (
            meant.into_iter().map(|at| given[at].clone()).collect(),
            others.into_iter().map(|at| given[at].name.to_string()).collect(),
        )
    }

    /// The given mods, and each carried one that none of them replaces, above the mod that it lay on before.
    pub fn combine(carried: &[Self], given: &[Self]) -> Vec<Self> {
        let personal = given.iter().position(|it| it.owner.is_some()).map_or(0, |place| place + 1);
        let successors = Self::successors(carried, given);
        // `kept[n]` lies on the first n of the given mods.
        let (mut kept, mut beneath) = (vec![Vec::new(); given.len() + 1], 0);
        for (place, old) in carried.iter().enumerate() {
            match successors[place] {
                Some(index) => beneath = beneath.max(index + 1),
                None => {
                    // This player's folder lies over another player's, and under all that it did not lie over before.
                    let above = successors[place..].iter().flatten().min().copied().unwrap_or(personal);
                    beneath = if old.owner.is_none() { beneath.max(personal.min(above)) } else { beneath };
                    kept[beneath].push(old.clone());
                }
            }
        }
        let mut mods = Vec::new();
        for (index, kept) in kept.into_iter().enumerate() {
            mods.extend(kept);
            mods.extend(given.get(index).cloned());
        }
        mods
    }

    /// For each carried mod, the place of the given one that replaces it. None replaces two, and equals pair up first.
    pub fn successors(carried: &[Self], given: &[Self]) -> Vec<Option<usize>> {
        let (mut successors, mut is_taken) = (vec![None; carried.len()], vec![false; given.len()]);
        for must_be_equal in [true, false] {
            for (old, successor) in carried.iter().zip(&mut successors).filter(|(_, successor)| successor.is_none()) {
                let fits = |new: &Self| new.replaces(old) && (!must_be_equal || new.portable == old.portable);
                *successor = (0..given.len()).find(|&index| !is_taken[index] && fits(&given[index]));
                if let Some(index) = *successor {
                    is_taken[index] = true;
                }
            }
        }
        successors
    }

    /// A personal folder that has moved to another machine is known by what it holds.
    fn replaces(&self, old: &Self) -> bool {
        match (self.owner, old.owner) {
            (Some(ours), Some(theirs)) => ours == theirs || self.portable == old.portable,
            (None, None) => self.name == old.name,
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// A mistake elsewhere in the file does not cost a mod its name. One in the heading is left for the loader to complain of.
fn heading_in(file: &Source) -> Option<Heading> {
    let heading = DeTable::parse_recoverable(&file.text).0.into_inner().remove("mod")?;
    Heading::deserialize(ValueDeserializer::from(heading)).ok()
}

fn is_too_large(text: &str) -> bool {
    text.len() as u64 > MOST_MEBIBYTES << 20
}

/// `None` if nothing in the file belongs to a colony. Text that is not TOML is left for the loader to complain of.
fn portable(text: &str) -> Option<String> {
    let Ok(mut tables) = text.parse::<toml::Table>() else { return Some(text.into()) };
    let before = tables.len();
    tables.retain(|name, _| !PERSONAL_TABLES.contains(&name));
    if tables.is_empty() {
        return None;
    }
    let written = toml::to_string(&tables).ok()?;
    // Writing it out again must not take a file past the limit that it was within.
    Some(if is_too_large(&written) && tables.len() == before { text.into() } else { written })
}
