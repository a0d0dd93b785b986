//! The crew in the sidebar: the worst off first, and of a crowd a summary.

use std::collections::BTreeMap;

use ratatui::{
    style::Modifier,
    text::{Line, Span},
};

use super::section::{Entry, heading, more};
use crate::{
    defs::{Action, ActivityKind, Faction},
    sim::{
        combat::{fight::FIGHT, flee, shots::SHOOT},
        core::{Downed, UnitId, World},
        people::{
            health, mind,
            needs::{self, Imperilled},
            vitals,
        },
        society::{
            activity,
            breaks::{self, Strain},
        },
        views,
    },
    ui::{map, seat::Hotspot, text, theme},
};

/// Of a larger crew, only a sample is asked what it does.
const MOST_ASKED: usize = 200;
/// A crew of up to so many is never summed up.
const FEW: usize = 12;
const CROWD: usize = 40;
const GAUGE: u32 = 4;

pub fn crew(world: &World, width: usize, rows: usize) -> Vec<Entry> {
    let (roster, idle) = (&world.crew().roster, world.crew().idle.listed());
    let aside = if idle > 0 { format!("{idle} without a job") } else { String::new() };
    let mut section = vec![heading(format!("CREW {}", roster.len()), aside, width, Action::Crew)];
    let is_fighting = world.has_any(Faction::Raiders);
    let mut shown: Vec<UnitId> = roster.iter().copied().step_by(roster.len().div_ceil(MOST_ASKED).max(1)).collect();
    let (mut rest, room) = (Vec::new(), rows.saturating_sub(1));
    if roster.len() > room.max(FEW) {
        rest = by_activity(world, &shown, width);
        shown.extend(world.units_with::<Downed>().into_iter().chain(world.units_with::<Imperilled>()).take(MOST_ASKED));
        shown.sort_unstable();
        shown.dedup();
        // In a crowd, a few names would say nothing of the rest.
        shown.retain(|&id| roster.len() <= CROWD || how_badly_off(world, id, is_fighting) > 0);
    } else if roster.len() > room {
        rest.push(more(roster.len() + 1 - room, Action::Crew));
    }
    // Those who are well keep their order, so that the list holds still.
    shown.sort_by_cached_key(|&id| std::cmp::Reverse(how_badly_off(world, id, is_fighting)));
    let badly_off = shown.iter().filter(|&&id| how_badly_off(world, id, is_fighting) > 0).count();
    rest.truncate(room - badly_off.min(room / 2));
    shown.truncate(room - rest.len());
    let name_width = shown.iter().map(|&id| Span::raw(&*world.unit(id).name).width()).max().unwrap_or(0).min(9);
    section.extend(shown.into_iter().map(|id| one(world, id, name_width, width, is_fighting)));
    section.extend(rest);
    section
}

/// How badly off a unit is. At 0 it is well enough.
fn how_badly_off(world: &World, id: UnitId, is_fighting: bool) -> u32 {
    let health = health::level(world, id);
    if world.is::<Downed>(id) {
        300 - health
    } else if health < if is_fighting { 100 } else { world.defs.rules.hurt_below } {
        200 - health
    } else {
        u32::from(needs::most_urgent(world, id).is_some() || world.is::<Strain>(id))
    }
}

fn one(world: &World, id: UnitId, name_width: usize, width: usize, is_fighting: bool) -> Entry {
    let health = health::level(world, id);
    let state: Vec<Span> = if is_fighting || health < world.defs.rules.hurt_below {
        text::gauge(health, GAUGE, theme::of_health(world, health)).into()
    } else {
        vec![face(world, id)]
    };
    let (doing, style) = match (needs::most_urgent(world, id), views::doing(world, id)) {
        (Some(need), doing) if doing != *world.defs[need].doing => {
            (format!("{}!", world.defs[need].desperate), theme::TROUBLE)
        }
        (_, doing) if world.is::<Downed>(id) => (doing, theme::TROUBLE),
        (_, doing) => (doing, if world.is_at_leisure(id) { theme::DIM } else { theme::PLAIN }),
    };
    let room = width.saturating_sub(name_width + 4 + state.iter().map(Span::width).sum::<usize>());
    let color = map::color_of(world, id);
    let mut line = Line::from(vec![
        Span::styled(format!("{} ", world.type_of(id).glyph.0), color.add_modifier(Modifier::BOLD)),
        Span::styled(text::fitted(&world.unit(id).name, name_width) + " ", color),
        Span::styled(text::shortened(&doing, room) + " ", style),
    ]);
    line.extend(state);
    (line, Hotspot::Place(world.body(id).at))
}

pub fn face(world: &World, id: UnitId) -> Span<'static> {
    let rules = &world.defs.rules;
    match mind::morale(world, id) {
        _ if !world.type_of(id).has_mind() => Span::raw("  "),
        _ if world.is::<Downed>(id) || needs::most_urgent(world, id).is_some() => Span::styled(":(", theme::TROUBLE),
        _ if activity::is_in_a_break(world, id) => Span::styled("!!", theme::TROUBLE),
        morale if morale < breaks::limit(world, id).max(rules.low_morale) => Span::styled(":(", theme::TROUBLE),
        morale if morale < rules.base_morale => Span::styled(":|", theme::NOTICE),
        morale if morale < rules.base_morale.midpoint(100) + 5 => Span::styled(":)", theme::DIM),
        _ => Span::styled(":D", theme::GOOD),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    Down,
    Fighting,
    Fleeing,
    Working,
    Needs,
    Asleep,
    AtLeisure,
}

impl Activity {
    fn of(world: &World, id: UnitId) -> Self {
        let is_shooting = || world.task_of(id).is_some_and(|task| task.plan.steps.iter().any(|step| step.does(&SHOOT)));
        match world.goal_of(id) {
            _ if world.is::<Downed>(id) => Self::Down,
            Some(goal) if goal.is(&FIGHT) || is_shooting() => Self::Fighting,
            Some(goal) if goal.is(&flee::FLEE) || goal.is(&flee::HIDE) => Self::Fleeing,
            _ if vitals::is_asleep(world, id) => Self::Asleep,
            Some(goal) if goal.activity().is_some_and(|it| world.defs[it].kind == ActivityKind::Spare) => Self::Working,
            Some(goal) if goal.activity().is_some() => Self::AtLeisure,
            _ if world.is_at_leisure(id) => Self::AtLeisure,
            Some(goal) if goal.need().is_some() => Self::Needs,
            _ => Self::Working,
        }
    }

    fn name(self) -> &'static str {
        ["down", "fighting", "fleeing", "working", "pausing", "asleep", "at leisure"][self as usize]
    }
}

fn by_activity(world: &World, sample: &[UnitId], width: usize) -> Vec<Entry> {
    let mut counts: BTreeMap<Activity, usize> = BTreeMap::new();
    for &id in sample {
        *counts.entry(Activity::of(world, id)).or_default() += 1;
    }
    let crew = world.crew().roster.len();
    let line = |(activity, count): (Activity, usize)| {
        let about = if sample.len() < crew { "~" } else { "" };
        let number = format!("{about}{}", count * crew / sample.len());
        let style = match activity {
            Activity::Down | Activity::Fighting | Activity::Fleeing => theme::TROUBLE,
            Activity::Working => theme::GOOD,
            Activity::Needs | Activity::Asleep | Activity::AtLeisure => theme::INFO,
        };
        let label = format!("{number:>0$} {1:<11}", crew.to_string().len() + about.len(), activity.name());
        let bar = text::gauge((100 * count / sample.len()) as u32, width.saturating_sub(label.len()) as u32, style);
        (Line::from_iter([Span::raw(label)].into_iter().chain(bar)), Hotspot::Action(Action::Crew))
    };
    counts.into_iter().map(line).collect()
}
