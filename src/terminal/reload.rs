//! The definitions that a colony in play would have, once its files are read again or a mod is switched.

use std::{collections::BTreeSet, sync::Arc};

use super::switches;
use crate::defs::{DataFolders, Defs, Mod, Problems};

/// The same mods as they are now. One whose files have gone stays as it was.
pub fn again(data: &DataFolders, in_force: &[Mod]) -> Result<Arc<Defs>, Problems> {
    read(&switches::as_it_has_them(data, in_force), in_force, &BTreeSet::new())
}

pub fn switched(data: &DataFolders, in_force: &[Mod], name: &str, was_on: bool) -> Result<Arc<Defs>, Problems> {
    let (data, group) = (switches::as_it_has_them(data, in_force), switches::going_with(data, name, was_on));
    let dropped = if was_on { group.clone() } else { BTreeSet::new() };
    read(&switches::set(&data, &group, !was_on), in_force, &dropped)
}

fn read(data: &DataFolders, in_force: &[Mod], dropped: &BTreeSet<String>) -> Result<Arc<Defs>, Problems> {
    let stays = |it: &&Mod| (it.is_carried || it.is_installed) && !dropped.contains(&*it.name);
    let carry = |it: &Mod| Mod { is_carried: true, is_installed: false, ..it.clone() };
    let carried: Vec<Mod> = in_force.iter().filter(stays).map(carry).collect();
    Defs::with_mods(Mod::combine(&carried, &data.read()?))
}
