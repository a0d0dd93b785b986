//! The grid of work priorities.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::cells::{name_tag, type_keyword};
use crate::{
    defs::{Action, WorkDef, WorkId},
    sim::{
        Command,
        core::{UnitId, WorkPriority, World},
        people::{life, skills},
        views,
        work::duty,
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row},
        theme,
    },
};

pub struct Work;

/// From first to never.
const LEVELS: [i64; 5] = [1, 2, 3, 4, 0];

fn can_do(world: &World, unit: UnitId, work: WorkId) -> bool {
    duty::can_ever_do(world, world.unit(unit).kind, work) && !world.never_does(unit, work)
}

impl Listing for Work {
    fn title(&self, _: &World) -> String {
        "Work: 1 first, 4 last, - never, ··· cannot; +2 is skill, * a passion".into()
    }

    fn columns(&self, world: &World) -> Vec<Column> {
        let kinds = world
            .defs
            .all::<WorkDef>()
            .map(|(_, def)| (def.name.to_string(), Line::raw(&*def.name).width().clamp(4, 10) as u16));
        [("Name".into(), 12)].into_iter().chain(kinds).collect()
    }

    fn len(&self, world: &World) -> usize {
        world.crew().roster.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&id| {
            let cell = |work| {
                let mut cell = Line::from(match world.work_priority(id, work).level() {
                    _ if !can_do(world, id, work) => return Line::styled("···", theme::FRAME),
                    0 => Span::styled("-", theme::DIM),
                    level => Span::styled(
                        level.to_string(),
                        [theme::KEY, theme::GOOD, theme::PLAIN, theme::DIM][usize::from(level) - 1],
                    ),
                });
                match skills::level(world, id, work) {
                    0 => {}
                    skill => cell.push_span(Span::styled(format!("+{skill}"), theme::INFO)),
                }
                if life::passion(world, id) == Some(work) {
                    cell.push_span(Span::styled("*", theme::KEY));
                }
                cell
            };
            [name_tag(world, id)]
                .into_iter()
                .chain(world.defs.ids().map(cell))
                .chain([type_keyword(world, id)])
                .collect()
        };
        world.crew().roster[range].iter().map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Change"), (Action::More, "Sooner"), (Action::Less, "Later")]
    }

    fn changes_in_place(&self) -> bool {
        true
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, _: &mut Seat) -> Flow {
        if action == Action::Follow { Flow::Follow(world.crew().roster[at.row]) } else { Flow::Pass }
    }

    fn takes_many(&self) -> bool {
        true
    }

    fn act_on_all(&mut self, action: Action, at: Cursor, rows: &[usize], world: &World, seat: &mut Seat) -> Flow {
        let Some(work) = world.defs.ids().nth(at.column - 1) else { return Flow::Pass };
        let step: fn(usize) -> usize = match action {
            Action::Confirm => |rank| rank.checked_sub(1).unwrap_or(LEVELS.len() - 2),
            Action::More => |rank| rank.saturating_sub(1),
            Action::Less => |rank| (rank + 1).min(LEVELS.len() - 1),
            _ => return Flow::Pass,
        };
        for unit in rows.iter().map(|&row| world.crew().roster[row]).filter(|&unit| can_do(world, unit, work)) {
            let level = world.work_priority(unit, work).level();
            let rank = LEVELS.iter().position(|&known| known == i64::from(level)).unwrap_or(0);
            seat.command(world, &Command::Priority(unit, work, WorkPriority::new(LEVELS[step(rank)])));
        }
        Flow::Stay
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let (work, def) = world.defs.all::<WorkDef>().nth(at.column - 1)?;
        let unit = world.crew().roster[at.row];
        let kind = world.unit(unit).kind;
        if world.never_does(unit, work) {
            return Some(
                format!(
                    "{}: {} never does it ({}).",
                    def.name,
                    world.unit(unit).name,
                    views::why_never(world, unit, work)
                )
                .into(),
            );
        }
        if !duty::can_ever_do(world, kind, work) {
            return Some(
                format!(
                    "{}: no {} staffs a building where this is done.",
                    def.name,
                    world.defs[kind].name.to_lowercase()
                )
                .into(),
            );
        }
        let able: Vec<_> = world.crew().kinds().filter(|&kind| duty::can_ever_do(world, kind, work)).collect();
        let doers =
            world.crew().roster.iter().filter(|&&unit| world.does(unit, work) && able.contains(&world.unit(unit).kind));
        Some(format!("{}: {} {} of the crew do it.", def.name, def.about, doers.count()).into())
    }

    fn is_grid(&self) -> bool {
        true
    }
}
