//! What the player has chosen in the game, and the file that remembers it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    defs::{Action, DataFolders, Key, Keymap, Problems, Source, source::printable},
    save,
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(skip)]
    file: PathBuf,
    pub theme: Option<String>,
    pub mods_off: BTreeSet<String>,
    /// As the `[keys]` of a definition file.
    keys: BTreeMap<String, Vec<String>>,
}

impl Preferences {
    pub fn read(file: &Path) -> Result<Self, Problems> {
        let text = if file.is_file() { Source::read(file, 1)?.text } else { String::new() };
        let read: Self =
            toml::from_str(&text).map_err(|error| Problems::plain(format!("{}: {error}", file.display())))?;
        Ok(Self { file: file.into(), ..read })
    }

    /// The error is for the screen.
    pub fn write(&self) -> Result<(), String> {
        let write = || {
            std::fs::create_dir_all(self.file.parent().unwrap_or(Path::new(".")))?;
            save::replace_file(&self.file, toml::to_string(self).map_err(std::io::Error::other)?.as_bytes(), || {})
        };
        write().map_err(|error| printable(&format!("This will not be remembered. {}: {error}", self.file.display())))
    }

    /// The same folders, with these mods off and these keys.
    pub fn apply_to(&self, data: &DataFolders) -> DataFolders {
        let text = toml::to_string(&BTreeMap::from([("keys", &self.keys)])).unwrap_or_default();
        let keys =
            (!self.keys.is_empty()).then(|| Source { path: format!("the keys in {}", self.file.display()), text });
        DataFolders { off: self.mods_off.clone(), keys, ..data.clone() }
    }

    /// It takes the place of the action's first key, which goes to whatever action had this one.
    pub fn bind(&mut self, keymap: &Keymap, action: Action, key: Key) {
        let mut set = |action: Action, keys: Vec<Key>| {
            self.keys.insert(action.field(), keys.iter().map(Key::to_string).collect())
        };
        let old = keymap.keys(action);
        let owner = keymap.action(key);
        if let Some(other) = owner.filter(|&other| other != action) {
            let swapped =
                keymap.keys(other).iter().filter_map(|&it| if it == key { old.first().copied() } else { Some(it) });
            set(other, swapped.collect());
        }
        let kept = old.iter().copied().skip(usize::from(owner != Some(action))).filter(|&it| it != key);
        set(action, [key].into_iter().chain(kept).collect());
    }

    pub fn forget_keys(&mut self) {
        self.keys.clear();
    }
}
