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

    /// Changes the file as it now is, since another game may have written to it. The error is for the screen.
    pub fn remember(&self, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let mut afresh = Self::read(&self.file).map_err(|problems| problems.brief())?;
        change(&mut afresh);
        afresh.write()
    }

    fn write(&self) -> Result<(), String> {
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

    /// It takes the place of the action's first key, which goes to whatever action had this one. A fixed key stays.
    pub fn bind(&mut self, keymap: &Keymap, action: Action, key: Key) {
        let mut own = keymap.keys(action).to_vec();
        let given_up = own.first().copied().filter(|first| !first.is_fixed() && !own.contains(&key));
        own.retain(|&it| it != key && Some(it) != given_up);
        own.insert(0, key);
        self.set_keys(action, &own);
        if let Some(other) = keymap.action(key).filter(|&other| other != action) {
            let mut theirs = Vec::from_iter(given_up);
            theirs.extend(keymap.keys(other).iter().filter(|&&it| it != key));
            self.set_keys(other, &theirs);
        }
    }

    fn set_keys(&mut self, action: Action, keys: &[Key]) {
        self.keys.insert(action.field(), keys.iter().map(Key::to_string).collect());
    }

    pub fn forget_keys(&mut self) {
        self.keys.clear();
    }
}
