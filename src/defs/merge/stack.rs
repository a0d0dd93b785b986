//! Sorts what the files say into a pile of patches for each entry, and sees to removals and new names.

use std::collections::BTreeMap;

use toml::{Spanned, de::DeValue};

use super::patch::Patching;
use crate::defs::{
    SINGLES, TABLES,
    names::{Former, MOST_ENTRIES, Names},
    shape::Shape,
    source::{Review, Span},
    spelling::{near_miss, unknown},
    tree::{self, Node},
    values::Text,
};

const MOST_NAMES: usize = 8 * MOST_ENTRIES;

/// The built-in definitions are 0, and each mod has the next number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer(pub usize);

impl Layer {
    pub const BUILT_IN: Self = Self(0);
}

/// All that has been written about one entry.
pub struct Entry<'a> {
    /// Where it was first named. Ids follow that order.
    first: Span,
    /// Lowest first.
    pub patches: Vec<(Layer, Node<'a>)>,
    /// Where an earlier entry of its name was removed.
    pub removed: Option<String>,
}

/// A `remove = true`, or a table in `clears`.
#[derive(Clone)]
pub struct Removal {
    pub layer: Layer,
    pub span: Span,
    /// Its file and line.
    place: String,
}

impl Removal {
    pub fn new(layer: Layer, span: Span, review: &Review) -> Self {
        Self { layer, place: review.place(&span), span }
    }
}

#[derive(Default)]
struct Table<'a> {
    entries: BTreeMap<String, Entry<'a>>,
    former: BTreeMap<String, Former>,
    /// The entries that have been removed, and by what.
    removed: Vec<(Removal, Entry<'a>)>,
}

/// A table that has no entries, such as `[rules]`, is kept as one entry with no name.
#[derive(Default)]
pub struct Stack<'a>(BTreeMap<&'static str, Table<'a>>);

impl<'a> Stack<'a> {
    pub fn add_file(&mut self, file: Node<'a>, layer: Layer, review: &mut Review) {
        let DeValue::Table(tables) = file.into_inner() else { return };
        let known = [TABLES, SINGLES, &["mod"]].concat();
        for (key, node) in tables {
            let Some(&name) = known.iter().find(|&known| known == key.get_ref()) else {
                review.complain(key.span(), unknown("table", key.get_ref(), &known));
                continue;
            };
            let (table, span) = (self.0.entry(name).or_default(), node.span());
            match node.into_inner() {
                DeValue::Table(entries) if TABLES.contains(&name) => {
                    for (key, patch) in entries {
                        table.add(name, Spanned::new(key.span(), key.get_ref().to_string()), patch, layer, review);
                    }
                }
                single @ DeValue::Table(_) => table.push(String::new(), key.span(), layer, Spanned::new(span, single)),
                _ if TABLES.contains(&name) => {
                    let complaint = format!("`{name}` must be a table, with single brackets: [{name}.some_name]");
                    review.complain(key.span(), complaint);
                }
                _ => review.complain(key.span(), format!("`{name}` must be a table, with single brackets: [{name}]")),
            }
        }
    }

    /// Removes every entry that a table has so far.
    pub fn clear(&mut self, table: &str, by: &Removal) {
        let Some(table) = self.0.get_mut(table) else { return };
        for key in Vec::from_iter(table.entries.keys().cloned()) {
            table.remove(&key, by);
        }
    }

    pub fn names(&self, review: &mut Review) -> Names {
        let mut names = Names::default();
        for (&name, table) in self.0.iter().filter(|(name, _)| TABLES.contains(name)) {
            let mut entries = Vec::from_iter(&table.entries);
            entries.sort_by_key(|(_, entry)| entry.first.start);
            if let Some((_, extra)) = entries.get(MOST_ENTRIES) {
                review.complain(extra.first.clone(), format!("more than {MOST_ENTRIES} kinds of {name}"));
                entries.truncate(MOST_ENTRIES);
            }
            names.defined.insert(name, entries.into_iter().map(|(key, _)| key.clone()).collect());
            names.former.insert(name, table.former.clone());
        }
        names
    }

    pub fn entry(&self, table: &str, key: &str) -> Option<&Entry<'a>> {
        self.0.get(table)?.entries.get(key)
    }

    /// Each with its table and its name.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, &Entry<'a>)> {
        self.0.iter().flat_map(|(&name, table)| table.entries.iter().map(move |(key, entry)| (name, &**key, entry)))
    }

    pub fn removed(&self) -> impl Iterator<Item = &(Removal, Entry<'a>)> {
        self.0.values().flat_map(|table| &table.removed)
    }

    /// Each old name of any table, with the one that it now stands for.
    pub fn renamings(&self) -> BTreeMap<String, String> {
        let mut renamings = BTreeMap::new();
        for (old, former) in self.0.values().flat_map(|table| &table.former) {
            if let Former::Renamed(new) = former {
                renamings.insert(old.clone(), new.clone());
            }
        }
        renamings
    }
}

impl<'a> Entry<'a> {
    /// The name in its `extends`, unless a later patch takes that away.
    pub fn parent(&self) -> Option<&Node<'a>> {
        for (_, patch) in self.patches.iter().rev() {
            if let Some(parent) = patch.get_ref().get("extends") {
                return Some(parent);
            }
            let mut unset = patch.get_ref().get("unset").into_iter().flat_map(tree::items);
            if unset.any(|field| field.get_ref().as_str() == Some("extends")) {
                break;
            }
        }
        None
    }

    /// Lays its patches over what it extends.
    pub fn lay_over(
        &self,
        node: &mut Node<'a>,
        shape: fn() -> Shape,
        renamings: &BTreeMap<String, String>,
        review: &mut Review,
    ) {
        for (_, patch) in &self.patches {
            Patching { shape, renamings, review }.table(node, patch, &[]);
        }
    }
}

impl<'a> Table<'a> {
    fn add(&mut self, table: &str, key: Spanned<String>, mut patch: Node<'a>, layer: Layer, review: &mut Review) {
        let (span, written) = (key.span(), key.into_inner());
        if let Err(complaint) = Text::new(&written) {
            return review.complain(span, complaint);
        }
        if !patch.get_ref().is_table() {
            return review.complain(span, format!("an entry is a table, with single brackets: [{table}.{written}]"));
        }
        let key = self.present_name(written);
        if self.is_full() {
            return review.complain(span, format!("more than {MOST_NAMES} names of one kind, old ones included"));
        }
        if let Some(remove) = tree::take(&mut patch, "remove") {
            match remove.get_ref().as_bool() {
                Some(true) => {
                    return self.remove_as_asked(
                        table,
                        &key,
                        &patch,
                        &Removal::new(layer, remove.span(), review),
                        review,
                    );
                }
                Some(false) => {}
                None => review.complain(remove.span(), "`remove = true` removes an entry; `unset` takes fields"),
            }
        }
        for old in tree::take(&mut patch, "was").iter().flat_map(tree::items) {
            let renamed = old.get_ref().as_str().ok_or("`was` takes a name in quotes, or a list of them".into());
            if let Err(complaint) = renamed.and_then(|old| self.rename(old, &key, layer)) {
                review.complain(old.span(), complaint);
            }
            // It has all the fields of its old self already.
            if patch.get_ref().get("extends").is_some_and(|parent| tree::is_same(parent, old)) {
                tree::take(&mut patch, "extends");
            }
        }
        self.push(key, span, layer, patch);
    }

    fn is_full(&self) -> bool {
        self.entries.len() + self.former.len() > MOST_NAMES
    }

    fn present_name(&self, name: String) -> String {
        if let Some(Former::Renamed(now)) = self.former.get(&name) { now.clone() } else { name }
    }

    fn push(&mut self, key: String, first: Span, layer: Layer, patch: Node<'a>) {
        let removed = if let Some(Former::Removed(place)) = self.former.remove(&key) { Some(place) } else { None };
        self.entries.entry(key).or_insert(Entry { first, patches: Vec::new(), removed }).patches.push((layer, patch));
    }

    fn remove_as_asked(&mut self, table: &str, key: &str, rest: &Node, by: &Removal, review: &mut Review) {
        if let Some((field, value)) = tree::fields(rest).next() {
            review.complain(value.span(), format!("`{field}` means nothing to an entry that is removed"));
        }
        if self.entries.contains_key(key) {
            return self.remove(key, by);
        }
        if !self.former.contains_key(key) && !review.is_full() {
            let known = Vec::from_iter(self.entries.keys().map(String::as_str));
            let meant = near_miss(key, &known).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            review.complain(by.span.clone(), format!("there is no {table} `{key}` to remove{meant}"));
        }
    }

    fn remove(&mut self, key: &str, by: &Removal) {
        self.removed.extend(self.entries.remove(key).map(|entry| (by.clone(), entry)));
        self.redirect(key, Former::Removed(by.place.clone()));
    }

    /// An entry of the old name, if there is one, becomes the new one's lowest patches.
    fn rename(&mut self, old: &str, new: &str, layer: Layer) -> Result<(), String> {
        let old = self.present_name(old.into());
        if old == new {
            return Ok(());
        } else if self.is_full() {
            return Err(format!("more than {MOST_NAMES} names of one kind, old ones included"));
        }
        let is_anothers = self.entries.get(new).is_some_and(|entry| entry.patches.iter().any(|it| it.0 != layer));
        if is_anothers && self.entries.contains_key(&old) {
            return Err(format!("`{old}` and `{new}` are both there already; remove `{old}` first"));
        }
        if let Some(mut entry) = self.entries.remove(&old) {
            entry.patches.extend(self.entries.remove(new).into_iter().flat_map(|own| own.patches));
            self.entries.insert(new.into(), entry);
        }
        self.redirect(&old, Former::Renamed(new.into()));
        Ok(())
    }

    /// Says what has become of a name, and so of all the names that stood for it.
    fn redirect(&mut self, name: &str, fate: Former) {
        for former in self.former.values_mut() {
            if matches!(former, Former::Renamed(now) if now == name) {
                *former = fate.clone();
            }
        }
        self.former.insert(name.into(), fate);
    }
}
