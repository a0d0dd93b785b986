//! A run as text: what happened, who is left, and a score.

use super::person;
use crate::{
    defs::{Faction, ProjectDef, Ticks, UnitDef},
    sim::{
        combat::raiders::Raids,
        core::{Outcome, Tick, World},
        economy::research::Research,
        people::{fate::Deaths, tales},
        story::pacing,
    },
};

const FOR_A_WIN: u64 = 5000;
/// A win earns more for each day that it comes before this one.
const PAR: u64 = 60;

/// Each part of the score, named, and what they come to in this mode.
pub fn score(world: &World) -> (Vec<(String, u64)>, u64) {
    let (colony, words) = (&world.colony, &world.defs.world.words);
    let days = u64::from((colony.ended.unwrap_or(world.now()) - Tick(0)).0 / Ticks::DAY.0);
    let ending = if colony.outcome == Outcome::Won {
        (words.goal.to_string(), FOR_A_WIN + 100 * PAR.saturating_sub(days))
    } else {
        ("days".into(), 20 * days.min(PAR))
    };
    let mut parts = vec![ending, ("crew".into(), 100 * world.people() as u64)];
    if world.defs.ids::<ProjectDef>().next().is_some() {
        parts.push(("research".into(), 100 * world.part::<Research>().done.len() as u64));
    }
    if has_raiders(world) {
        parts.push((format!("{} killed", words.raiders), 20 * u64::from(world.part::<Raids>().killed)));
    }
    parts.push(("wealth".into(), pacing::wealth(world) / 20));
    let total = parts.iter().map(|part| part.1).sum::<u64>() * (100 + world.defs[colony.mode].threat) / 200;
    (parts, total)
}

/// A mod's game may have none.
fn has_raiders(world: &World) -> bool {
    world.defs.all::<UnitDef>().any(|(_, def)| def.faction() == Faction::Raiders)
}

/// The lines that head the chronicle.
pub fn verdict(world: &World) -> Vec<String> {
    let (colony, raids, (parts, total)) = (&world.colony, world.part::<Raids>(), score(world));
    let day = colony.clock.date(colony.ended.unwrap_or(world.now())).0;
    let fate = match colony.outcome {
        Outcome::Playing => format!("has come to day {day}"),
        Outcome::Won => format!("{} on day {day}", world.defs.world.words.triumph),
        Outcome::Lost => format!("was lost on day {day}"),
    };
    let parts: Vec<_> = parts.iter().map(|(name, points)| format!("{name} {points}")).collect();
    let (mode, mut raided) = (&world.defs[colony.mode], String::new());
    if has_raiders(world) {
        raided = format!(
            ", {} {} killed, goods worth {} stolen",
            raids.killed, world.defs.world.words.raiders, raids.stolen
        );
    }
    vec![
        format!("{} {fate}. Seed {}, {}.", colony.name, colony.seed, mode.name.to_lowercase()),
        format!("{} alive, {} dead{raided}.", world.people(), world.part::<Deaths>().0.len()),
        format!("Score {total}. Points for {}; the mode makes that {}%.", parts.join(", "), (100 + mode.threat) / 2),
    ]
}

/// A paragraph for each day, and then what became of everyone.
pub fn chronicle(world: &World) -> String {
    const WIDTH: usize = 100;
    let day_of = |tick| world.colony.clock.date(tick).0;
    let mut paragraphs = vec![verdict(world).join("\n")];
    for day in world.colony.annals.chunk_by(|a, b| day_of(a.0) == day_of(b.0)) {
        let lines = folded(day.iter().map(|(_, text)| text.as_str()));
        paragraphs.push(textwrap::fill(&format!("Day {}. {}", day_of(day[0].0), lines.join(" ")), WIDTH));
    }
    paragraphs.push("What became of them".into());
    paragraphs.extend(person::epilogue(world).iter().map(|told| textwrap::fill(told, WIDTH)));
    crate::defs::source::printable(&(paragraphs.join("\n\n") + "\n"))
}

/// What happened to several alike is told once: "Ada and Bram were shot."
fn folded<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    const VERBS: [(&str, &str); 4] =
        [(" was ", " were "), (" is ", " are "), (" has ", " have "), (" built.", " built.")];
    let mut told: Vec<(Vec<String>, [&str; 3])> = Vec::new();
    for line in lines {
        let split =
            VERBS.iter().find_map(|&(one, many)| line.split_once(one).map(|(who, rest)| (who, [one, many, rest])));
        let (who, what) = split.filter(|(who, _)| who.split(' ').count() <= 2).unwrap_or((line, [""; 3]));
        match told.iter_mut().find(|(_, other)| *other == what && what != [""; 3]) {
            Some((all, _)) if all.iter().any(|known| known == who) => {}
            Some((all, _)) => all.push(who.into()),
            None => told.push((vec![who.into()], what)),
        }
    }
    let sentence = |(who, [one, many, rest]): (Vec<String>, [&str; 3])| {
        format!("{}{}{rest}", tales::listed(&who), if who.len() > 1 { many } else { one })
    };
    told.into_iter().map(sentence).collect()
}
