//! A mod: the files of one folder, and the copy of them that travels in a save.

use std::path::Path;

use super::{
    Text,
    source::{Problems, Source, printable},
};

pub(super) const MOST_MEBIBYTES: u64 = 1;
pub const MOST_FILES: usize = 1000;

/// The tables that are one player's taste, and no part of a colony.
const PERSONAL_TABLES: [&str; 1] = ["keys"];

/// Tells one player's personal folder from another's. It is far too short to give away the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Owner(pub u16);

#[derive(Clone, Debug)]
pub struct Mod {
    pub name: Text,
    /// Only a personal folder has one.
    pub owner: Option<Owner>,
    pub files: Vec<Source>,
    /// What a save carries of the files: no paths, comments, scenarios or personal tables.
    pub portable: Vec<String>,
    /// It came with a save, and was not given now.
    pub is_carried: bool,
}

impl Mod {
    pub fn new(name: &str, files: Vec<Source>) -> Self {
        let name: String = printable(name).replace('\n', "?").chars().take(60).collect();
        let name = Text::new(&name).or_else(|_| Text::new("unnamed")).unwrap_or_default();
        let portable = files.iter().filter_map(|file| portable(&file.text)).collect();
        Self { name, owner: None, files, portable, is_carried: false }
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
            let portable = files.iter().map(|file| file.text.clone()).collect();
            mods.push(Self { name, owner, files, portable, is_carried: true });
        }
        Ok(mods)
    }

    /// The given mods, and each carried one that none of them replaces, above the mod that it lay on before.
    pub fn combine(carried: &[Self], given: &[Self]) -> Vec<Self> {
        let personal = given.iter().take_while(|it| it.owner.is_some()).count();
        // `kept[n]` lies on the first n of the given mods.
        let (mut kept, mut beneath) = (vec![Vec::new(); given.len() + 1], 0);
        for (old, successor) in carried.iter().zip(Self::successors(carried, given)) {
            match successor {
                Some(index) => beneath = beneath.max(index + 1),
                None => {
                    // This player's folder lies over another player's, and under everything else.
                    beneath = if old.owner.is_none() { beneath.max(personal) } else { beneath };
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

fn is_too_large(text: &str) -> bool {
    text.len() as u64 > MOST_MEBIBYTES << 20
}

/// `None` if nothing in the file belongs to a colony. Text that is not TOML is left for the loader to complain of.
fn portable(text: &str) -> Option<String> {
    let Ok(mut tables) = text.parse::<toml::Table>() else { return Some(text.into()) };
    let is_scenario = tables.get("map").is_some_and(toml::Value::is_str);
    let before = tables.len();
    tables.retain(|name, _| !PERSONAL_TABLES.contains(&name));
    if is_scenario || tables.is_empty() {
        return None;
    }
    let written = toml::to_string(&tables).ok()?;
    // Writing it out again must not take a file past the limit that it was within.
    Some(if is_too_large(&written) && tables.len() == before { text.into() } else { written })
}
