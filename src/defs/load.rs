//! Merges the files into one tree, then reads it entry by entry.

use std::{path::PathBuf, sync::Arc};

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    DataFolders, Defs, Mod, TABLES, checks, files,
    names::{Kind, MOST_ENTRIES, Names},
    source::{Problems, Review, Source},
    spelling::{near_miss, unknown},
    tree::{self, Node},
    values::Text,
};

const SINGLES: &[&str] = &["rules", "world", "keys", "guide"];

impl Defs {
    /// The built-in definitions, with each folder laid over them in turn.
    pub fn load(folders: &[PathBuf]) -> Result<Arc<Self>, Problems> {
        Self::with_mods(DataFolders { own: None, named: folders.into() }.read()?)
    }

    pub fn with_mods(mods: Vec<Mod>) -> Result<Arc<Self>, Problems> {
        let mut sources = files::built_in_files("");
        sources.extend(mods.iter().flat_map(|it| &it.files).cloned());
        Ok(Arc::new(Self { mods, ..Self::from_sources(&sources)? }))
    }

    pub fn from_sources(sources: &[Source]) -> Result<Self, Problems> {
        let mut review = Review::of(sources);
        let root = merge(&mut review);
        let names = Arc::new(gather_names(&root, &mut review));
        let mut linker = Linker { root, names: Arc::clone(&names), review };
        let defs = names.in_force(|| Self::link(&mut linker));
        if let Some(defs) = &defs {
            checks::across(defs, &mut blame(&linker.root, &mut linker.review));
        }
        linker.review.verdict(defs)
    }
}

fn merge<'a>(review: &mut Review<'a>) -> Node<'a> {
    let mut root = Spanned::new(0..0, DeValue::Table(DeTable::new()));
    for (start, source) in review.files() {
        let Some(mut file) = tree::parse(start, source, review) else { continue };
        let DeValue::Table(tables) = file.get_mut() else { continue };
        // A mod may keep its scenarios beside its definitions.
        if tables.get("map").is_some_and(|map| map.get_ref().is_str()) {
            continue;
        }
        let known = [TABLES, SINGLES].concat();
        let mut is_sound = |name: &Spanned<_>, table: &Node| {
            let (span, name): (_, &str) = (name.span(), AsRef::as_ref(name.get_ref()));
            let complaint = match (known.contains(&name), table.get_ref().is_table()) {
                (true, true) => return true,
                (true, false) => format!("`{name}` must be a table, with single brackets: [{name}.some_name]"),
                (false, _) => unknown("table", name, &known),
            };
            review.complain(span, complaint);
            false
        };
        *tables = std::mem::take(tables).into_iter().filter(|(name, table)| is_sound(name, table)).collect();
        tree::overlay(&mut root, file);
    }
    root
}

/// Ids follow the order in which the entries were first written.
fn gather_names(root: &Node, review: &mut Review) -> Names {
    let mut names = Names::default();
    for &table in TABLES {
        let entries = root.get_ref().get(table).and_then(|node| node.get_ref().as_table());
        let mut keys: Vec<_> = entries.into_iter().flat_map(DeTable::keys).collect();
        keys.sort_by_key(|key| key.span().start);
        if let Some(extra) = keys.get(MOST_ENTRIES) {
            review.complain(extra.span(), format!("more than {MOST_ENTRIES} kinds of {table}"));
            keys.truncate(MOST_ENTRIES);
        }
        for key in &keys {
            if let Err(complaint) = Text::new(key.get_ref()) {
                review.complain(key.span(), complaint);
            }
        }
        names.0.insert(table, keys.iter().map(|key| key.get_ref().to_string()).collect());
    }
    names
}

/// Of the fields that disagree, blames the one written last: that is the one a mod has changed.
fn blame(node: &Node, review: &mut Review) -> impl FnMut(&[&[&str]], String) {
    |paths, complaint| {
        let spans = paths.iter().map(|path| tree::span_at(node, path));
        review.complain(spans.max_by_key(|span| span.start).unwrap_or(node.span()), complaint);
    }
}

pub(super) struct Linker<'a> {
    root: Node<'a>,
    names: Arc<Names>,
    review: Review<'a>,
}

impl<'a> Linker<'a> {
    pub fn names(&self) -> Arc<Names> {
        Arc::clone(&self.names)
    }

    pub fn single<T: DeserializeOwned + checks::Checked>(&mut self, table: &str) -> Option<T> {
        let Some(node) = self.root.get_ref().get(table).cloned() else {
            self.review.complain(0..0, format!("the table [{table}] is missing"));
            return None;
        };
        self.read(&node)
    }

    pub fn entries<T: Kind + DeserializeOwned + checks::Checked>(&mut self) -> Option<Vec<T>> {
        let names = self.names();
        let read = |key: &String| {
            let node = self.with_ancestors::<T>(key)?;
            if self.is_misspelt::<T>(key, &node) { None } else { self.read(&node) }
        };
        // Every entry is read before any failure counts, so that all are reported.
        names.of::<T>().iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    fn read<T: DeserializeOwned + checks::Checked>(&mut self, node: &Node) -> Option<T> {
        let def: Option<T> = tree::read(node, &mut self.review);
        let mut complain = blame(node, &mut self.review);
        T::check_text(node, &mut complain);
        def.inspect(|def| def.check(&mut complain))
    }

    /// A misspelt name makes a new entry, which then lacks nearly everything.
    fn is_misspelt<T: Kind>(&mut self, key: &str, entry: &Node) -> bool {
        let earlier: Vec<_> =
            self.names.of::<T>().iter().map(String::as_str).take_while(|&other| other != key).collect();
        let is_nameless = ["name", "doing"].iter().all(|&field| entry.get_ref().get(field).is_none());
        let Some(meant) = near_miss(key, &earlier).filter(|_| is_nameless) else { return false };
        let complaint = format!(
            "there is no {} `{key}` to change; did you mean `{meant}`? A new one needs every field, or `extends`",
            T::TABLE
        );
        self.review.complain(entry.span(), complaint);
        true
    }

    /// An entry laid over everything that it extends.
    fn with_ancestors<T: Kind>(&mut self, key: &str) -> Option<Node<'a>> {
        let table = self.root.get_ref().get(T::TABLE)?.get_ref();
        let mut line = vec![key.to_owned()];
        let mut entry = table.get(key)?.clone();
        while let Some(extends) = tree::take(&mut entry, "extends") {
            let parent: super::Id<T> = tree::read(&extends, &mut self.review)?;
            let parent = &self.names.of::<T>()[parent.index()];
            let circular = line.contains(parent);
            line.push(parent.clone());
            if circular {
                if parent == key {
                    let circle = line.join(" extends ");
                    self.review.complain(extends.span(), format!("`extends` goes in a circle: {circle}"));
                }
                return None;
            }
            let mut base = table.get(parent.as_str())?.clone();
            let span = entry.span();
            tree::overlay(&mut base, entry);
            entry = Spanned::new(span, base.into_inner());
        }
        Some(entry)
    }
}
