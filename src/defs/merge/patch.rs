//! Lays one patch over an entry: tables merge, lists take `add` and `remove`, and anything else is replaced.

use std::collections::{BTreeMap, BTreeSet};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::defs::{
    names::MOST_ENTRIES,
    shape::Shape,
    source::Review,
    spelling::{near_miss, unknown},
    tree::{self, Node},
};

/// The lists in which a second of the same is one more. In any other, a second of a name says nothing new.
const COUNTED: [&str; 5] = ["crew", "hall", "yard", "picture", "effects"];

/// The longest list that can be added to or removed from.
const LONGEST_LIST: usize = 10_000;

pub struct Patching<'a, 'b> {
    /// Of the whole entry. It is made only when something is amiss.
    pub shape: fn() -> Shape,
    pub renamings: &'a BTreeMap<String, String>,
    pub review: &'a mut Review<'b>,
}

/// Whether a value is `{ add = [...], remove = [...] }`, and no table that happens to have those keys.
pub fn is_a_list_edit(node: &Node) -> bool {
    let is_an_edit = |(key, value): (&str, &Node)| {
        matches!(key, "add" | "remove")
            && (value.get_ref().is_array() || value.get_ref().is_str() || value.get_ref().is_table())
    };
    tree::fields(node).next().is_some() && tree::fields(node).all(is_an_edit)
}

/// Whether it is a table that says `remove = true`, as one of a day's states may.
pub fn is_a_removal(node: &Node) -> bool {
    node.get_ref().get("remove").is_some_and(|remove| remove.get_ref().as_bool() == Some(true))
}

impl Patching<'_, '_> {
    /// Both are tables. `path` leads to them from the entry.
    pub fn table<'a>(&mut self, lower: &mut Node<'a>, upper: &Node<'a>, path: &[&str]) {
        for field in upper.get_ref().get("unset").into_iter().flat_map(tree::items) {
            self.unset(lower, field, path);
        }
        // Whoever wrote last is blamed for what the table lacks.
        if upper.span().start > lower.span().start {
            *lower = Spanned::new(upper.span(), std::mem::replace(lower.get_mut(), DeValue::Boolean(false)));
        }
        let (DeValue::Table(fields), Some(changes)) = (lower.get_mut(), upper.get_ref().as_table()) else { return };
        for (key, value) in changes {
            let name = key.get_ref().as_ref();
            if name == "unset" || name == "extends" && path.is_empty() {
                continue;
            }
            let path = [path, &[name]].concat();
            let name = &*self.key_in(fields, name);
            if is_a_removal(value) {
                if fields.remove(name).is_none() {
                    self.review.warn(value.span(), format!("there is no `{}` to remove", path.join(".")));
                }
            } else if let Some(old) = fields.get_mut(name) {
                self.field(old, value, &path);
            } else {
                let mut new = tree::empty_table(value.span());
                self.field(&mut new, value, &path);
                fields.insert(key.clone(), new);
            }
        }
    }

    fn field<'a>(&mut self, old: &mut Node<'a>, new: &Node<'a>, path: &[&str]) {
        let edits_a_list = match old.get_ref() {
            DeValue::Array(_) => tree::fields(new).any(|(key, _)| near_miss(key, &["add", "remove"]).is_some()),
            _ => is_a_list_edit(new) && tree::fields(old).next().is_none(),
        };
        if edits_a_list {
            self.list(old, new, path);
        } else if is_a_list_edit(new) {
            let complaint = format!("`{}` is no list; set one of its fields, or `unset` it", path.join("."));
            self.review.complain(new.span(), complaint);
        } else if new.get_ref().is_table() {
            if !old.get_ref().is_table() {
                *old = tree::empty_table(new.span());
            }
            self.table(old, new, path);
        } else {
            *old = new.clone();
        }
    }

    fn unset(&mut self, table: &mut Node, field: &Node, path: &[&str]) {
        let Some(dotted) = field.get_ref().as_str() else {
            return self.review.complain(field.span(), "`unset` takes a list of fields, each in quotes");
        };
        let steps: Vec<&str> = dotted.split('.').collect();
        if dotted == "extends" || self.take(table, &[dotted]).is_some() || self.take(table, &steps).is_some() {
            return;
        }
        let Some((last, outer)) = steps.split_last().filter(|_| !self.review.is_swamped()) else { return };
        match (self.shape)().fields_at(&[path, outer].concat()) {
            Some(known) if !known.contains(last) => self.review.complain(field.span(), unknown("field", last, &known)),
            _ => self.review.warn(field.span(), format!("`{dotted}` is not set, so there is nothing to unset")),
        }
    }

    fn list<'a>(&mut self, list: &mut Node<'a>, edit: &Node<'a>, path: &[&str]) {
        let is_counted = path.last().is_some_and(|field| COUNTED.contains(field));
        let listed = |key| edit.get_ref().get(key).map_or(&[][..], tree::items);
        let mut items = list.get_ref().as_array().map_or(Vec::new(), |items| items.to_vec());
        for (key, value) in tree::fields(edit).filter(|(key, _)| !matches!(*key, "add" | "remove")) {
            self.review.complain(value.span(), unknown("change to a list", key, &["add", "remove"]));
        }
        if items.len() + listed("add").len() > LONGEST_LIST || listed("remove").len() > MOST_ENTRIES {
            let complaint =
                format!("a list holds at most {LONGEST_LIST} entries, and loses at most {MOST_ENTRIES} at once");
            return self.review.complain(edit.span(), complaint);
        }
        for unwanted in listed("remove") {
            match items.iter().position(|item| self.is_meant(item, unwanted)) {
                Some(index) if is_counted => _ = items.remove(index),
                Some(_) => items.retain(|item| !self.is_meant(item, unwanted)),
                None => {
                    let what = unwanted.get_ref().as_str().map_or("such entry".into(), |name| format!("`{name}`"));
                    self.review.warn(unwanted.span(), format!("`{}` has no {what} to remove", path.join(".")));
                }
            }
        }
        let mut names: BTreeSet<String> =
            items.iter().filter_map(|item| Some(item.get_ref().as_str()?.into())).collect();
        for new in listed("add") {
            if new.get_ref().as_str().is_none_or(|name| names.insert(name.into())) || is_counted {
                items.push(new.clone());
            }
        }
        *list = Spanned::new(edit.span(), DeValue::Array(items.into_iter().collect()));
    }

    fn now<'n>(&'n self, name: &'n str) -> &'n str {
        self.renamings.get(name).map_or(name, String::as_str)
    }

    /// The key under which a table has this one, since an item of a cost may be there under its other name.
    fn key_in(&self, fields: &DeTable, name: &str) -> String {
        let is_known = self.renamings.is_empty() || fields.contains_key(name);
        let mut keys = fields.keys().map(|key| key.get_ref().as_ref()).take(if is_known { 0 } else { MOST_ENTRIES });
        keys.find(|&key| self.now(key) == self.now(name)).unwrap_or(name).into()
    }

    fn take<'a>(&self, table: &mut Node<'a>, steps: &[&str]) -> Option<Node<'a>> {
        let (DeValue::Table(fields), Some((first, rest))) = (table.get_mut(), steps.split_first()) else { return None };
        let key = self.key_in(fields, first);
        if rest.is_empty() { fields.remove(key.as_str()) } else { self.take(fields.get_mut(key.as_str())?, rest) }
    }

    /// A table in a list is picked out by some of its fields, or by a name that one of them holds.
    fn is_meant(&self, item: &Node, wanted: &Node) -> bool {
        match (item.get_ref(), wanted.get_ref()) {
            (DeValue::String(ours), DeValue::String(theirs)) => self.now(ours) == self.now(theirs),
            (DeValue::Table(_), DeValue::String(name)) => tree::fields(item)
                .any(|(key, value)| self.is_meant(value, wanted) || key == name && !value.get_ref().is_str()),
            (DeValue::Table(fields), DeValue::Table(_)) => {
                tree::fields(wanted).all(|(key, value)| fields.get(key).is_some_and(|ours| self.is_meant(ours, value)))
            }
            _ => tree::is_same(item, wanted),
        }
    }
}
