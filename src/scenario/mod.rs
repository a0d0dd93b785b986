//! Scenario files: one format for challenge maps, tests and benchmarks.

mod cast;
mod drawing;
mod script;
mod spot;

use std::{collections::BTreeSet, path::Path, sync::Arc};

use serde::{Deserialize, de::DeserializeOwned};
use spot::Mistake;

use crate::{
    defs::{
        Defs, ModeId, Problems, ProjectId, Source, Text, TimeOfDay, Within, built_in_files,
        source::Review,
        tree::{self, Node},
        unknown,
    },
    sim::{
        Game,
        core::{Colony, Feature, Tone},
        economy::research::Research,
        game::{founding::MORNING, registry},
    },
};

const MOST_MEBIBYTES: u64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Heading {
    name: Option<Text>,
    /// One sentence for the title menu, which lists only the scenarios that have one.
    about: Option<Text>,
    #[serde(default, with = "Within::<0, { 1 << 53 }>")]
    seed: u64,
    start: Option<TimeOfDay>,
    #[serde(default)]
    without: BTreeSet<Feature>,
    mode: Option<ModeId>,
    /// With this, whatever is not listed is locked. Without it, nothing is.
    researched: Option<BTreeSet<ProjectId>>,
    map: String,
    // Taken out before this is read, and listed here so that a misspelling gets its suggestion.
    #[serde(default, rename = "unit")]
    _unit: (),
    #[serde(default, rename = "building")]
    _building: (),
    #[serde(default, rename = "pile")]
    _pile: (),
    #[serde(default, rename = "command")]
    _command: (),
}

/// A scenario file's path, or the name of a built-in one.
pub fn load(name: &Path, defs: &Arc<Defs>) -> Result<Game, Problems> {
    let looks_like_a_name = !name.is_file() && name.extension().is_none() && name.components().count() == 1;
    if looks_like_a_name {
        built_in(&name.to_string_lossy(), defs)
    } else {
        read(&Source::read(name, MOST_MEBIBYTES)?, defs)
    }
}

pub fn built_in(name: &str, defs: &Arc<Defs>) -> Result<Game, Problems> {
    let files = built_in_files("scenarios");
    let names: Vec<_> = files.iter().filter_map(stem).collect();
    let index = names.iter().position(|&known| known == name);
    read(&files[index.ok_or_else(|| Problems::plain(unknown("scenario", name, &names)))?], defs)
}

fn stem(source: &Source) -> Option<&str> {
    Path::new(&source.path).file_stem()?.to_str()
}

/// A built-in scenario that is meant to be played.
pub struct Challenge {
    pub file: String,
    pub name: String,
    pub about: String,
}

pub fn challenges() -> Vec<Challenge> {
    let challenge = |source: Source| {
        let table: toml::Table = source.text.parse().ok()?;
        let text = |key| Some(table.get(key)?.as_str()?.to_owned());
        Some(Challenge { file: stem(&source)?.into(), name: text("name")?, about: text("about")? })
    };
    built_in_files("scenarios").into_iter().filter_map(challenge).collect()
}

pub fn read(source: &Source, defs: &Arc<Defs>) -> Result<Game, Problems> {
    let mut review = Review::of(std::slice::from_ref(source));
    let game = defs.names.in_force(|| set_up(source, defs, &mut review));
    review.verdict(game)
}

fn set_up(source: &Source, defs: &Arc<Defs>, review: &mut Review) -> Option<Game> {
    let mut root = tree::parse(0, source, review)?;
    if root.get_ref().get("map").is_none() && review.is_clean() {
        review.complain(0..0, "a scenario needs a `map`; if this file holds definitions, name its folder with --data");
        return None;
    }
    let [buildings, piles, units, commands] =
        ["building", "pile", "unit", "command"].map(|key| tree::take(&mut root, key));
    let heading = tree::read::<Heading>(&root, review);
    let (buildings, piles) = (entries(buildings, review), entries(piles, review));
    let (units, commands) = (entries(units, review), entries(commands, review));

    let heading = heading?;
    let drawing = drawing::read(&heading.map, defs).map_err(|flaw| {
        let map = tree::span_at(&root, &["map"]);
        review.complain(flaw.span_in(&source.text, map), flaw.complaint);
    });
    let drawing = drawing.ok()?;
    let name = heading.name.or_else(|| defs.world.colony_names.first().cloned())?;
    let mut colony =
        Colony::new(name, heading.seed, heading.mode.unwrap_or(defs.world.mode), heading.start.unwrap_or(MORNING));
    colony.without = heading.without;
    if heading.researched.is_none() {
        colony.without.insert(Feature::Research);
    }
    let mut world = registry::new_world(Arc::clone(defs), colony, drawing.terrain);
    world.part_mut::<Research>().done = heading.researched.unwrap_or_default();

    let mut blame = |node: &Node, outcome: Result<(), Mistake>| {
        if let Err(Mistake(field, complaint)) = outcome {
            review.complain(tree::span_at(node, &[field]), complaint);
        }
    };
    for (node, building) in &buildings {
        blame(node, cast::add_building(&mut world, building));
    }
    for (node, pile) in &piles {
        blame(node, cast::add_pile(&mut world, pile));
    }
    let mut casting = cast::Casting::new(&mut world);
    for (node, unit) in &units {
        blame(node, casting.reserve_name(unit));
    }
    for (kind, at) in drawing.units {
        blame(&root, casting.add_drawn(&mut world, kind, at));
    }
    for (node, unit) in &units {
        blame(node, casting.add(&mut world, unit));
    }
    cast::settle_in(&mut world);
    if let Some(about) = heading.about {
        world.record(Tone::Notable, about.to_string(), None);
    }
    let mut script = Vec::new();
    for (node, line) in &commands {
        blame(node, script::command(&world, line).map(|command| script.push(command)));
    }
    review.is_clean().then(|| Game::new(world, script))
}

/// Reads each `[[table]]` by itself, so that one mistake does not hide the next.
fn entries<'a, T: DeserializeOwned>(list: Option<Node<'a>>, review: &mut Review) -> Vec<(Node<'a>, T)> {
    let Some(list) = list else { return Vec::new() };
    let span = list.span();
    let toml::de::DeValue::Array(nodes) = list.into_inner() else {
        review.complain(span, "each of these needs double brackets, as in [[pile]]");
        return Vec::new();
    };
    nodes.into_iter().filter_map(|node| tree::read(&node, review).map(|entry| (node, entry))).collect()
}
