//! Finds the fields in which one mod undoes another's work.

use std::collections::BTreeMap;

use super::{
    patch::{is_a_list_edit, is_a_removal},
    stack::{Layer, Stack},
};
use crate::defs::{
    Mod,
    source::Review,
    tree::{self, Node},
};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Sets,
    Edits,
    Unsets,
}

/// What a mod does to one field.
struct Change<'a, 'b> {
    layer: Layer,
    way: Way,
    value: &'b Node<'a>,
}

/// A mod that names another in `after` knows what it is changing.
pub fn warn_of_conflicts(stack: &Stack, mods: &[Mod], review: &mut Review) {
    let mod_of = |change: &Change| &mods[change.layer.0 - 1];
    let renamings = stack.renamings();
    warn_of_removals(stack, mods, review);
    for (table, key, entry) in stack.entries() {
        let mut standing: BTreeMap<String, Vec<Change>> = BTreeMap::new();
        for (layer, patch) in entry.patches.iter().filter(|patch| patch.0 != Layer::BUILT_IN) {
            let mut changes = Vec::new();
            list_changes(*layer, patch, &[table, key].join("."), &mut changes);
            for (written, new) in changes {
                let path = Vec::from_iter(written.split('.').map(|key| renamings.get(key).map_or(key, String::as_str)))
                    .join(".");
                for old in if new.way == Way::Edits { Vec::new() } else { displace(&mut standing, &path) } {
                    let is_meant = old.layer == new.layer || mod_of(&new).after.contains(&mod_of(&old).name);
                    if !is_meant && undoes(&new, &old) && !review.is_swamped() {
                        let (ours, theirs, place) = (mod_of(&new), mod_of(&old), review.place(&old.value.span()));
                        let advice = if new.value.get_ref().is_array() { "; with `.add`, both would hold" } else { "" };
                        let path = written.replace("..", ".");
                        let warning = format!(
                            "the mods {} and {} both change `{path}`, and this replaces {place}{advice}",
                            theirs.name, ours.name
                        );
                        review.warn(new.value.span(), warning);
                    }
                }
                standing.entry(path).or_default().push(new);
            }
        }
    }
}

fn warn_of_removals(stack: &Stack, mods: &[Mod], review: &mut Review) {
    for (removal, entry) in stack.removed().filter(|(removal, _)| removal.layer != Layer::BUILT_IN) {
        let ours = &mods[removal.layer.0 - 1];
        for (layer, patch) in entry.patches.iter().filter(|patch| ![Layer::BUILT_IN, removal.layer].contains(&patch.0))
        {
            let theirs = &mods[layer.0 - 1].name;
            if !ours.after.contains(theirs) && !review.is_swamped() {
                let place = review.place(&patch.span());
                review.warn(removal.span.clone(), format!("this removes what the mod {theirs} has written at {place}"));
            }
        }
    }
}

fn list_changes<'a, 'b>(layer: Layer, table: &'b Node<'a>, path: &str, changes: &mut Vec<(String, Change<'a, 'b>)>) {
    for value in table.get_ref().get("unset").into_iter().flat_map(tree::items) {
        let field = value.get_ref().as_str().unwrap_or_default();
        changes.push((format!("{path}.{field}"), Change { layer, way: Way::Unsets, value }));
    }
    for (key, value) in tree::fields(table).filter(|field| field.0 != "unset") {
        let way = if is_a_list_edit(value) {
            Way::Edits
        } else if is_a_removal(value) {
            Way::Unsets
        } else if value.get_ref().is_table() {
            list_changes(layer, value, &format!("{path}.{key}"), changes);
            continue;
        } else {
            Way::Sets
        };
        changes.push((format!("{path}.{key}"), Change { layer, way, value }));
    }
}

/// Takes out the changes to a field, and to all that lies within it.
fn displace<'a, 'b>(standing: &mut BTreeMap<String, Vec<Change<'a, 'b>>>, path: &str) -> Vec<Change<'a, 'b>> {
    let mut displaced = standing.remove(path).unwrap_or_default();
    // A slash is the character after a dot.
    for (_, within) in standing.extract_if(format!("{path}.")..format!("{path}/"), |_, _| true) {
        displaced.extend(within);
    }
    displaced
}

fn undoes(new: &Change, old: &Change) -> bool {
    match (new.way, old.way) {
        (Way::Unsets, Way::Unsets) => false,
        (Way::Sets, Way::Edits) => {
            let listed = |key| old.value.get_ref().get(key).into_iter().flat_map(tree::items);
            let has = |item: &Node| tree::items(new.value).iter().any(|kept| tree::is_same(kept, item));
            !listed("add").all(has) || listed("remove").any(has)
        }
        _ => !tree::is_same(new.value, old.value),
    }
}
