//! A run as text: what happened, who is left, and a score.

use crate::{
    defs::{Faction, ProjectDef, Ticks, UnitDef},
    sim::{
        combat::raiders::Raids,
        core::{Outcome, Tick, World},
        economy::research::Research,
        people::fate::Deaths,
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

pub fn chronicle(world: &World) -> String {
    let entry = |(tick, text): &(Tick, String)| {
        let (day, time) = world.colony.clock.date(*tick);
        format!("Day {day:<2} {time}  {text}")
    };
    let lines = verdict(world).into_iter().chain([String::new()]).chain(world.colony.annals.iter().map(entry));
    crate::defs::source::printable(&lines.map(|line| line + "\n").collect::<String>())
}
