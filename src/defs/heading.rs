//! A mod's `[mod]` table, and the order that follows from it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Text, spelling::near_miss};

/// The most mods that one can need.
pub const MOST_NEEDED: usize = 100;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    /// Without this, a mod is named after its folder.
    pub name: Option<Text>,
    pub version: Option<Text>,
    /// One sentence for the list of mods.
    pub about: Option<Text>,
    /// The mods that it needs, and is laid over.
    #[serde(default)]
    pub after: Vec<Text>,
    /// Tables that it starts afresh: all of their entries beneath it are removed.
    #[serde(default)]
    pub clears: Vec<Text>,
}

/// A mod's name, and those of the mods that it needs.
pub type Needs<'a> = (&'a Text, &'a [Text]);

/// The places of the mods in the order given, except that each draws forward those that it needs.
pub fn order(mods: &[Needs]) -> Vec<usize> {
    let (mut order, mut is_met) = (Vec::new(), vec![false; mods.len()]);
    for place in 0..mods.len() {
        put_in_order(mods, place, &mut is_met, &mut order);
    }
    order
}

fn put_in_order(mods: &[Needs], place: usize, is_met: &mut [bool], order: &mut Vec<usize>) {
    if std::mem::replace(&mut is_met[place], true) {
        return;
    }
    for needed in mods[place].1.iter().take(MOST_NEEDED) {
        if let Some(other) = mods.iter().position(|(name, _)| *name == needed) {
            put_in_order(mods, other, is_met, order);
        }
    }
    order.push(place);
}

/// What is wrong with the mod at `place` needing the one of this name, once they are in order.
pub fn fault(mods: &[Needs], place: usize, needed: &Text) -> Option<String> {
    let own = mods[place].0;
    if mods[..place].iter().any(|(name, _)| *name == needed) {
        return None;
    }
    if mods.iter().any(|(name, _)| *name == needed) {
        return Some(format!("`after` goes in a circle: {own} comes after {needed}, which must come after {own}"));
    }
    let known: Vec<&str> = mods.iter().map(|(name, _)| &***name).filter(|&name| name != &**own).collect();
    let advice = match near_miss(needed, &known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "switch it on, or give its folder with --data".into(),
    };
    Some(format!("{own} needs the mod `{needed}`, which is not here; {advice}"))
}
