//! The hours of everyone's day, to paint over.

use std::{collections::BTreeSet, ops::Range};

use ratatui::text::{Line, Span};

use super::{name_tag, nudge};
use crate::{
    defs::{Action, Category, DayState, Ticks, UnitKind},
    sim::{
        Command,
        core::{Tick, UnitId, World},
        people::day,
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row},
        theme,
    },
};

#[derive(Default)]
pub struct Timetable {
    brush: usize,
}

/// What a row paints: everyone, everyone of a type, or one colonist.
#[derive(Clone, Copy)]
enum Who {
    Everyone,
    All(UnitKind),
    One(UnitId),
}

fn who(world: &World, row: usize) -> Option<Who> {
    let groups = [Who::Everyone].into_iter().chain(world.crew().kinds().map(Who::All));
    let group_count = 1 + world.crew().kinds().count();
    groups.into_iter().nth(row).or_else(|| world.crew().roster.get(row - group_count).copied().map(Who::One))
}

/// Each state that someone in the crew can be given, and last of all the eraser.
fn brushes(world: &World) -> Vec<Option<(&str, &DayState)>> {
    let mut states: Vec<(&str, &DayState)> = Vec::new();
    for def in world.crew().kinds().map(|kind| &world.defs[kind]) {
        for state in def.round().chain(def.day.iter().map(|(name, state)| (name.as_str(), state))) {
            if !state.1.leaves && states.iter().all(|known| known.0 != state.0) {
                states.push(state);
            }
        }
    }
    states.into_iter().map(Some).chain([None]).collect()
}

fn letter(name: &str, state: &DayState, is_painted: bool) -> Span<'static> {
    let style = match state.category {
        Category::Work => theme::NOTICE,
        Category::Sleep => theme::INFO,
        Category::FreeTime | Category::Any => theme::GOOD,
    };
    let initial: String = name.chars().take(1).collect();
    Span::styled(if is_painted { initial.to_uppercase() } else { initial }, style)
}

/// A moment in the middle of this hour of the day.
fn during(world: &World, hour: usize) -> Tick {
    let middle = hour as u32 * Ticks::HOUR.0 + Ticks::HOUR.0 / 2;
    world.now() + Ticks(Ticks::DAY.0 + middle - world.colony.clock.time().0)
}

impl Listing for Timetable {
    fn title(&self, _: &World) -> String {
        "Timetable".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        let hours = (0..24).map(|hour| (if hour % 2 == 0 { hour.to_string() } else { String::new() }, 2));
        [("Hour".into(), 18)].into_iter().chain(hours).collect()
    }

    fn len(&self, world: &World) -> usize {
        1 + world.crew().kinds().count() + world.crew().roster.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let cell = |who, hour: usize| match who {
            Who::One(id) => {
                let (name, state, _) = day::scheduled(world, id, during(world, hour));
                letter(
                    name,
                    state,
                    world.get::<day::Timetable>(id).is_some_and(|it| it.painted.contains_key(&(hour as u8))),
                )
                .into()
            }
            Who::Everyone | Who::All(_) => Line::styled("·", theme::FRAME),
        };
        let row = |who| {
            let name = match who {
                Who::Everyone => "Everyone".into(),
                Who::All(kind) => format!("Every {}", world.defs[kind].name.to_lowercase()).into(),
                Who::One(id) => name_tag(world, id),
            };
            [name].into_iter().chain((0..24).map(|hour| cell(who, hour))).collect()
        };
        range.filter_map(|index| who(world, index)).map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Paint"), (Action::More, "Next brush"), (Action::Less, "Previous")]
    }

    fn changes_in_place(&self) -> bool {
        true
    }

    fn takes_many(&self) -> bool {
        true
    }

    fn act_on_all(&mut self, action: Action, at: Cursor, rows: &[usize], world: &World, seat: &mut Seat) -> Flow {
        let brushes = brushes(world);
        self.brush = (self.brush as i64 + nudge(action).unwrap_or(0)).rem_euclid(brushes.len() as i64) as usize;
        if action != Action::Confirm {
            return if nudge(action).is_some() { Flow::Stay } else { Flow::Pass };
        }
        let (roster, mut units) = (&world.crew().roster, BTreeSet::<UnitId>::new());
        for who in rows.iter().filter_map(|&row| who(world, row)) {
            match who {
                Who::Everyone => units.extend(roster),
                Who::All(kind) => units.extend(roster.iter().filter(|&&id| world.unit(id).kind == kind)),
                Who::One(id) => _ = units.insert(id),
            }
        }
        let state = brushes[self.brush].map(|(name, _)| name.to_owned());
        seat.command(world, &Command::Paint(units.into_iter().collect(), at.column as u8 - 1, state));
        Flow::Move(Action::Right)
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let brush = |(index, brush): (usize, Option<(&str, &DayState)>)| {
            let (name, style) =
                brush.map_or(("as usual", theme::PLAIN), |(name, state)| (name, letter(name, state, false).style));
            Span::styled(if index == self.brush { format!("[{name}]") } else { format!(" {name} ") }, style)
        };
        vec![
            [Span::styled("Brush ", theme::DIM)]
                .into_iter()
                .chain(brushes(world).into_iter().enumerate().map(brush))
                .collect(),
        ]
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let hour = at.column - 1;
        let now = match who(world, at.row)? {
            Who::One(id) => format!(": {}", day::scheduled(world, id, during(world, hour)).0),
            Who::Everyone | Who::All(_) => String::new(),
        };
        Some(format!("{hour:02}:00 to {:02}:00{now}. Painted hours show as capitals.", hour + 1).into())
    }

    fn is_grid(&self) -> bool {
        true
    }
}
