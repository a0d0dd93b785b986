//! Lays one patch over an entry: tables merge, lists take `add` and `remove`, and anything else is replaced.

use std::collections::BTreeMap;

use toml::{Spanned, de::DeValue};

use crate::defs::{
    shape::Shape,
    source::Review,
    spelling::{near_miss, unknown},
    tree::{self, Node},
};

/// The lists in which a second of the same is one more. In any other it would say nothing new.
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
        matches!(key, "add" | "remove") && (value.get_ref().is_array() || value.get_ref().is_str())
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
        if dotted == "extends" || tree::take(table, dotted).is_some() || take_nested(table, &steps).is_some() {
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
        if items.len().max(listed("remove").len()) + listed("add").len() > LONGEST_LIST {
            return self.review.complain(edit.span(), format!("a list holds at most {LONGEST_LIST} entries"));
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
        for new in listed("add") {
            if is_counted || !items.iter().any(|item| tree::is_same(item, new)) {
                items.push(new.clone());
            }
        }
        *list = Spanned::new(edit.span(), DeValue::Array(items.into_iter().collect()));
    }

    /// A table in a list is picked out by some of its fields, or by a name that one of them holds.
    fn is_meant(&self, item: &Node, wanted: &Node) -> bool {
        let now = |name| self.renamings.get(name).map_or(name, String::as_str);
        match (item.get_ref(), wanted.get_ref()) {
            (DeValue::String(ours), DeValue::String(theirs)) => now(ours.as_ref()) == now(theirs.as_ref()),
            (DeValue::Table(_), DeValue::String(name)) => tree::fields(item)
                .any(|(key, value)| self.is_meant(value, wanted) || key == name && !value.get_ref().is_str()),
            (DeValue::Table(fields), DeValue::Table(_)) => {
                tree::fields(wanted).all(|(key, value)| fields.get(key).is_some_and(|ours| self.is_meant(ours, value)))
            }
            _ => tree::is_same(item, wanted),
        }
    }
}

fn take_nested<'a>(table: &mut Node<'a>, steps: &[&str]) -> Option<Node<'a>> {
    match (steps, table.get_mut()) {
        ([last], DeValue::Table(fields)) => fields.remove(*last),
        ([first, rest @ ..], DeValue::Table(fields)) => take_nested(fields.get_mut(*first)?, rest),
        _ => None,
    }
}
