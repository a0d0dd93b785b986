//! Scenario files: one format for challenge maps, tests and benchmarks.

mod cast;
mod drawing;
mod library;
mod pictures;
mod script;
mod spot;
mod trial;

use std::{collections::BTreeSet, path::Path, sync::Arc};

pub use library::Challenge;
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use spot::Mistake;
pub use trial::{Demand, Expectation, Screen, Scripted, Trial};

use crate::{
    defs::{
        self, Defs, ModeId, Problems, ProjectId, SeasonId, Source, Text, TimeOfDay, Within,
        source::{Review, Span},
        tree::{self, Node},
    },
    sim::{
        Game,
        core::{Colony, Feature, Tick, Tone, World},
        economy::research::Research,
        game::{
            founding::{self, MORNING},
            registry,
        },
    },
};

pub const MOST_MEBIBYTES: u64 = 16;

/// The tables of which a scenario has any number. Each is read by itself, so that one mistake does not hide the next.
const LISTS: [&str; 6] = ["building", "pile", "unit", "command", "expect", "screen"];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Heading {
    name: Option<Text>,
    /// One sentence for the title menu, which lists only the scenarios that have one.
    about: Option<Text>,
    seed: Option<Within<0, { 1 << 53 }>>,
    start: Option<TimeOfDay>,
    #[serde(default)]
    without: BTreeSet<Feature>,
    mode: Option<ModeId>,
    /// The one that has just begun.
    season: Option<SeasonId>,
    /// With this, whatever is not listed is locked. Without it, nothing on a drawn map is.
    researched: Option<BTreeSet<ProjectId>>,
    /// Without one, it is played on the seed's world.
    map: Option<String>,
    /// The mods that it needs, which are looked for before it is read.
    #[serde(default, rename = "mods")]
    _mods: Vec<Text>,
    /// The steward plays while it is tested.
    #[serde(default)]
    steward: bool,
    // Taken out before this is read, and listed here so that a misspelling gets its suggestion.
    #[serde(default, rename = "building")]
    _building: (),
    #[serde(default, rename = "pile")]
    _pile: (),
    #[serde(default, rename = "unit")]
    _unit: (),
    #[serde(default, rename = "command")]
    _command: (),
    #[serde(default, rename = "expect")]
    _expect: (),
    #[serde(default, rename = "screen")]
    _screen: (),
}

/// A scenario file's path, or the name of a built-in one or a mod's.
pub fn find(name: &Path, defs: &Defs) -> Result<Source, Problems> {
    let looks_like_a_name = !name.is_file() && name.extension().is_none() && name.components().count() == 1;
    if looks_like_a_name { library::named(&name.to_string_lossy(), defs) } else { Source::read(name, MOST_MEBIBYTES) }
}

pub fn load(name: &Path, defs: &Arc<Defs>) -> Result<Game, Problems> {
    read(&find(name, defs)?, defs)
}

pub fn named(name: &str, defs: &Arc<Defs>) -> Result<Game, Problems> {
    read(&library::named(name, defs)?, defs)
}

/// Those for the title menu. A total conversion leaves no place for the built-in ones.
pub fn challenges(defs: &Arc<Defs>) -> Vec<Challenge> {
    let mut challenges = library::challenges(defs);
    if defs.mods_in_force().next().is_some() {
        challenges.retain(|it| !it.is_built_in || named(&it.file, defs).is_ok());
    }
    challenges
}

pub fn read(source: &Source, defs: &Arc<Defs>) -> Result<Game, Problems> {
    read_with_trial(source, defs).map(|(game, _)| game)
}

pub fn read_with_trial(source: &Source, defs: &Arc<Defs>) -> Result<(Game, Trial), Problems> {
    let mut review = Review::of(std::slice::from_ref(source));
    let scenario = defs.names.in_force(|| set_up(source, defs, &mut review));
    review.verdict(scenario)
}

/// The names in its `mods`, which must be known before it can be read.
pub fn mods_needed(source: &Source) -> Vec<Text> {
    let table = source.text.parse::<toml::Table>().ok();
    table.and_then(|mut table| table.remove("mods")?.try_into().ok()).unwrap_or_default()
}

fn set_up(source: &Source, defs: &Arc<Defs>, review: &mut Review) -> Option<(Game, Trial)> {
    let mut root = tree::parse(0, source, review)?;
    if ["map", "seed"].iter().all(|&key| root.get_ref().get(key).is_none()) && review.is_clean() {
        let complaint =
            "a scenario needs a `map` or a `seed`; if this file holds definitions, name its folder with --data";
        review.complain(0..0, complaint);
        return None;
    }
    require_mods(&root, defs, review)?;
    let [buildings, piles, units, commands, expectations, screens] = LISTS.map(|key| (key, tree::take(&mut root, key)));
    let heading = defs::read::<Heading>(&root, "", review);
    let (buildings, piles) = (entries(buildings, review), entries(piles, review));
    let (units, mut commands) = (entries(units, review), entries::<script::Line>(commands, review));
    let (expectations, screens) = (entries::<Expectation>(expectations, review), entries::<Screen>(screens, review));

    let heading = heading?;
    let (mut world, drawn) = lay_out(&heading, source, tree::span_at(&root, &["map"]), defs, review)?;
    let mut blame = |node: &Node, outcome: Result<(), Mistake>| {
        if let Err(Mistake(field, complaint)) = outcome {
            review.complain(tree::span_at(node, &[field]), complaint);
        }
    };
    for (kind, at) in drawn.buildings {
        blame(&root, cast::add_drawn_building(&mut world, kind, at));
    }
    for (node, building) in &buildings {
        blame(node, cast::add_building(&mut world, building));
    }
    for (node, pile) in &piles {
        blame(node, cast::add_pile(&mut world, pile));
    }
    // Dealing names rolls the dice, and a seed's world that adds nobody must be the same as `--seed` gives.
    if heading.map.is_some() || !units.is_empty() {
        let mut casting = cast::Casting::new(&mut world);
        for (node, unit) in &units {
            blame(node, casting.reserve_name(&world, unit));
        }
        for (kind, at) in drawn.units {
            blame(&root, casting.add_drawn(&mut world, kind, at));
        }
        for (node, unit) in &units {
            blame(node, casting.add(&mut world, unit));
        }
    }
    if heading.map.is_some() {
        cast::settle_in(&mut world);
    }
    if let Some(about) = heading.about {
        world.record(Tone::Notable, about.to_string(), None);
    }

    let (mut script, mut trial) = (Vec::new(), Trial { is_stewarded: heading.steward, ..Trial::default() });
    commands.sort_by_key(|(_, line)| line.tick);
    for (node, line) in &commands {
        blame(node, script::command(&world, line).map(|command| script.push(command)));
        trial
            .commands
            .push((tree::span_at(node, &["do"]), Scripted { tick: line.tick, must_be_refused: line.refused }));
    }
    for (node, expectation) in expectations {
        blame(&node, expectation.check());
        trial.expectations.push((tree::span_at(&node, &["path"]), expectation));
    }
    for (node, screen) in screens {
        blame(&node, screen.check());
        trial.screens.push((tree::span_at(&node, &["name"]), screen));
    }
    review.is_clean().then(|| (Game::new(world, script), trial))
}

/// Without them, all that it names of theirs would be a mistake of its own.
fn require_mods(root: &Node, defs: &Defs, review: &mut Review) -> Option<()> {
    for needed in root.get_ref().get("mods").into_iter().flat_map(tree::items) {
        if let Some(name) = needed.get_ref().as_str().filter(|&name| defs.mods.iter().all(|it| *it.name != *name)) {
            review.complain(needed.span(), format!("this needs the mod `{name}`; give its folder with --data"));
            return None;
        }
    }
    Some(())
}

/// The drawn map or the seed's world, and what is drawn on it.
fn lay_out(
    heading: &Heading,
    source: &Source,
    map_span: Span,
    defs: &Arc<Defs>,
    review: &mut Review,
) -> Option<(World, drawing::Contents)> {
    let (seed, mode) = (heading.seed.map_or(0, |seed| seed.0 as u64), heading.mode.unwrap_or(defs.world.mode));
    let mut colony =
        Colony::new(heading.name.clone().unwrap_or_default(), seed, mode, heading.start.unwrap_or(MORNING));
    colony.without = heading.without.clone();
    colony.season = heading.season.map(|season| (season, Tick(0) + defs[season].lasts));
    let (mut world, drawn) = match heading.map.as_ref().map(|map| drawing::read(map, defs)) {
        None => (founding::land(Arc::clone(defs), colony), drawing::Contents::default()),
        Some(Ok(drawing)) => {
            colony.name = heading.name.clone().or_else(|| defs.world.colony_names.first().cloned())?;
            if heading.researched.is_none() {
                colony.without.insert(Feature::Research);
            }
            (registry::new_world(Arc::clone(defs), colony, drawing.terrain), drawing.contents)
        }
        Some(Err(flaw)) => {
            review.complain(flaw.span_in(&source.text, map_span), flaw.complaint);
            return None;
        }
    };
    world.part_mut::<Research>().done = heading.researched.clone().unwrap_or_default();
    Some((world, drawn))
}

fn entries<'a, T: DeserializeOwned + JsonSchema>(
    (key, list): (&str, Option<Node<'a>>),
    review: &mut Review,
) -> Vec<(Node<'a>, T)> {
    let Some(list) = list else { return Vec::new() };
    let (span, heading) = (list.span(), format!("[{key}]"));
    let toml::de::DeValue::Array(nodes) = list.into_inner() else {
        review.complain(span, format!("each of these needs double brackets, as in [[{key}]]"));
        return Vec::new();
    };
    nodes.into_iter().filter_map(|node| defs::read(&node, &heading, review).map(|entry| (node, entry))).collect()
}
