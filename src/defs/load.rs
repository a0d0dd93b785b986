//! Stacks the files, and then reads them entry by entry.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{
    DataFolders, Defs, Id, Mod, TABLES, checks, files,
    heading::{self, Heading, MOST_NEEDED},
    idle_fields,
    merge::{Entry, Layer, Removal, Stack, warn_of_conflicts},
    names::{Kind, Names},
    reading,
    shape::Shape,
    source::{Problems, Review, Source, Span},
    spelling::{near_miss, unknown},
    tree::{self, Node},
};

/// What can be read from an entry.
pub(super) trait Readable: DeserializeOwned + JsonSchema + checks::Checked {}

impl<T: DeserializeOwned + JsonSchema + checks::Checked> Readable for T {}

impl Defs {
    /// The built-in definitions, with each folder laid over them in turn.
    pub fn load(folders: &[PathBuf]) -> Result<Arc<Self>, Problems> {
        Self::with_mods(DataFolders::named(folders.into()).read()?)
    }

    pub fn with_mods(mods: Vec<Mod>) -> Result<Arc<Self>, Problems> {
        Self::from_sources(files::built_in_files("data"), mods).map(Arc::new)
    }

    /// `sources` stand for the built-in files.
    pub fn from_sources(mut sources: Vec<Source>, mods: Vec<Mod>) -> Result<Self, Problems> {
        let (mods, built_in) = (Mod::in_order(mods), sources.len());
        sources.extend(mods.iter().flat_map(|it| &it.files).cloned());
        let mut review = Review::of(&sources);
        let stack = stack_up(built_in, &mods, &mut review);
        warn_of_conflicts(&stack, &mods, &mut review);
        let (names, renamings) = (Arc::new(stack.names(&mut review)), stack.renamings());
        let mut linker = Linker { stack, renamings, names: Arc::clone(&names), review, laid: BTreeMap::new() };
        let mut defs = names.in_force(|| Self::link(&mut linker));
        if let Some(defs) = &mut defs {
            linker.check_across(defs);
            (defs.mods, defs.warnings) = (mods, linker.review.warnings());
        }
        linker.review.verdict(defs)
    }
}

fn stack_up<'a>(built_in: usize, mods: &[Mod], review: &mut Review<'a>) -> Stack<'a> {
    let (mut stack, mut files) = (Stack::default(), review.files());
    let counts = [built_in].into_iter().chain(mods.iter().map(|it| it.files.len()));
    for (layer, count) in counts.enumerate() {
        let parsed = files.by_ref().take(count).filter_map(|(start, source)| tree::parse(start, source, review));
        let mut parsed: Vec<Node> = parsed.collect();
        let headings: Vec<Node> = parsed.iter_mut().filter_map(|file| tree::take(file, "mod")).collect();
        if let Some((first, place)) = headings.first().zip(layer.checked_sub(1)) {
            follow_heading(first, mods, place, &mut stack, review);
        }
        for second in headings.iter().skip(1) {
            let first = review.place(&headings[0].span());
            review.complain(second.span(), format!("this mod has its [mod] at {first}; give each mod its own folder"));
        }
        for file in parsed {
            stack.add_file(file, Layer(layer), review);
        }
    }
    stack
}

fn follow_heading(node: &Node, mods: &[Mod], place: usize, stack: &mut Stack, review: &mut Review) {
    let Some(Heading { after, clears, .. }) = reading::read(node, "mod", review) else { return };
    let span = |field, index: usize| tree::span_at(node, &[field, &index.to_string()]);
    if after.len() > MOST_NEEDED {
        return review.complain(span("after", MOST_NEEDED), format!("a mod can need at most {MOST_NEEDED} others"));
    }
    if mods[..place].iter().any(|it| it.name == mods[place].name) {
        review.warn(node.span(), format!("there are two mods called {}, and both are in force", mods[place].name));
    }
    let needs: Vec<_> = mods.iter().map(Mod::needs).collect();
    for (index, needed) in after.iter().enumerate() {
        if let Some(complaint) = heading::fault(&needs, place, needed) {
            review.complain(span("after", index), complaint);
        }
    }
    for (index, table) in clears.iter().enumerate().take(TABLES.len() + 1) {
        if TABLES.contains(&&**table) {
            stack.clear(table, &Removal::new(Layer(place + 1), span("clears", index), review));
        } else {
            review.complain(span("clears", index), unknown("table of entries", table, TABLES));
        }
    }
}

pub(super) struct Linker<'a> {
    stack: Stack<'a>,
    renamings: BTreeMap<String, String>,
    names: Arc<Names>,
    review: Review<'a>,
    /// Each entry with all its patches laid on, by table and name.
    laid: BTreeMap<(&'static str, String), Node<'a>>,
}

impl<'a> Linker<'a> {
    pub fn names(&self) -> Arc<Names> {
        Arc::clone(&self.names)
    }

    pub fn single<T: Readable>(&mut self, table: &'static str) -> Option<T> {
        let Some(entry) = self.stack.entry(table, "") else {
            self.review.complain(0..0, format!("the table [{table}] is missing"));
            return None;
        };
        if let Some(parent) = entry.parent() {
            self.review.complain(parent.span(), format!("there is only one [{table}], so it extends nothing"));
        }
        let mut node = tree::empty_table(0..0);
        entry.lay_over(&mut node, Shape::of::<T>, &self.renamings, &mut self.review);
        self.laid.insert((table, String::new()), node.clone());
        self.read(table, "", node)
    }

    pub fn entries<T: Kind + Readable>(&mut self) -> Option<Vec<T>> {
        let (names, mut defs) = (self.names(), Vec::new());
        // Every entry is read before any failure counts, so that all are reported.
        for key in names.of::<T>() {
            let node = self.with_ancestors::<T>(key).filter(|node| !self.changes_what_is_not_there::<T>(key, node));
            defs.push(node.and_then(|node| self.read(T::TABLE, key, node)));
        }
        defs.into_iter().collect()
    }

    fn read<T: Readable>(&mut self, table: &'static str, key: &str, node: Node<'a>) -> Option<T> {
        let heading = if key.is_empty() { table.into() } else { format!("{table}.{key}") };
        let def: Option<T> = reading::read(&node, &heading, &mut self.review);
        let mut complain = |paths: &[&[&str]], complaint: String| {
            let spans = paths.iter().map(|path| tree::span_at(&node, path));
            self.review.complain(latest(spans), complaint);
        };
        T::check_text(&node, &mut complain);
        if let Some(place) = self.stack.entry(table, key).and_then(|it| it.removed.as_ref()).filter(|_| def.is_none()) {
            complain(&[&[]], format!("this is a new {table}, since the one of its name was removed at {place}"));
        }
        if let Some(def) = &def {
            def.check(&mut complain);
        }
        def
    }

    fn check_across(&mut self, defs: &mut Defs) {
        let Self { laid, review, stack, .. } = self;
        if defs.themes.is_empty() {
            let last = stack.removed().map(|(removal, _)| removal.span.clone());
            review.complain(latest(last), "there must be at least one theme");
        }
        checks::across(defs, &mut |paths, complaint| {
            let spans = paths.iter().filter_map(|path| {
                let (table, key, field) = split(path)?;
                Some(tree::span_at(laid.get(&(table, key.into()))?, field))
            });
            review.complain(latest(spans), complaint);
        });
        defs.fill_in();
        // Only a mod's own words are warned of, and not what it inherits or has left unused beneath it.
        idle_fields::find(defs, &mut |path, warning| {
            let Some((table, key, field)) = split(path) else { return };
            let patches = stack.entry(table, key).map_or(&[][..], |entry| &entry.patches).iter().rev();
            let mut own = patches.filter(|patch| patch.0 != Layer::BUILT_IN);
            if let Some(written) = own.find_map(|(_, patch)| tree::at(patch, field)) {
                review.warn(written.span(), warning);
            }
        });
    }

    /// A change to a misspelt or a removed name makes a new entry, which then lacks nearly everything.
    fn changes_what_is_not_there<T: Kind>(&mut self, key: &str, node: &Node) -> bool {
        if ["name", "doing"].iter().any(|&field| node.get_ref().get(field).is_some()) {
            return false;
        }
        let earlier: Vec<_> =
            self.names.of::<T>().iter().map(String::as_str).take_while(|&other| other != key).collect();
        let cause = match (self.stack.entry(T::TABLE, key).and_then(|it| it.removed.as_ref()), near_miss(key, &earlier))
        {
            (Some(place), _) => format!("it was removed at {place}."),
            (None, Some(meant)) => format!("did you mean `{meant}`?"),
            (None, None) => return false,
        };
        let table = T::TABLE;
        let complaint =
            format!("there is no {table} `{key}` to change; {cause} A new one needs every field, or `extends`");
        self.review.complain(node.span(), complaint);
        true
    }

    /// An entry laid over everything that it extends.
    fn with_ancestors<T: Kind + JsonSchema>(&mut self, key: &str) -> Option<Node<'a>> {
        let mut line: Vec<(&str, &Entry)> = vec![(key, self.stack.entry(T::TABLE, key)?)];
        let mut node = tree::empty_table(0..0);
        while let Some(extends) = line[line.len() - 1].1.parent() {
            let parent: Id<T> = reading::read(extends, &format!("{}.{key}", T::TABLE), &mut self.review)?;
            let parent = self.names.of::<T>()[parent.index()].as_str();
            if let Some(whole) = self.laid.get(&(T::TABLE, parent.into())) {
                node = whole.clone();
                break;
            }
            if parent == key {
                let circle: Vec<_> = line.iter().map(|link| link.0).chain([parent]).collect();
                self.review
                    .complain(extends.span(), format!("`extends` goes in a circle: {}", circle.join(" extends ")));
            }
            if line.iter().any(|link| link.0 == parent) {
                return None;
            }
            line.push((parent, self.stack.entry(T::TABLE, parent)?));
        }
        for (key, entry) in line.into_iter().rev() {
            entry.lay_over(&mut node, Shape::of::<T>, &self.renamings, &mut self.review);
            self.laid.insert((T::TABLE, key.into()), node.clone());
        }
        Some(node)
    }
}

/// A path from the top of the files, as its table, its entry's name and the rest.
fn split<'p>(path: &'p [&'p str]) -> Option<(&'static str, &'p str, &'p [&'p str])> {
    let (first, rest) = path.split_first()?;
    match TABLES.iter().find(|table| *table == first) {
        Some(table) => Some((table, rest.first()?, &rest[1..])),
        None => Some((super::SINGLES.iter().find(|table| *table == first)?, "", rest)),
    }
}

/// Of the fields that disagree, the one written last is blamed: that is the one a mod has changed.
fn latest(spans: impl Iterator<Item = Span>) -> Span {
    spans.max_by_key(|span| span.start).unwrap_or_default()
}
