//! Everyone, and what each is doing.

use std::ops::Range;

use ratatui::text::Line;

use super::{
    cells::{name_tag, need_style, type_keyword},
    colonist::Colonist,
};
use crate::{
    defs::{Action, NeedDef, NeedId},
    sim::{
        core::World,
        people::{
            health,
            mind::{self, Mind},
            needs::Needs,
        },
        views,
    },
    ui::{
        bars::Hint,
        fix,
        seat::Seat,
        sidebar::face,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns},
        theme,
    },
};

pub struct Crew {
    /// Those that anyone in the crew had when the list was opened.
    needs: Vec<NeedId>,
}

/// With more needs than this, their headings are cut short and the day state makes way.
const FEW: usize = 5;
/// With more than this, the list scrolls sideways.
const MANY: usize = 7;

impl Crew {
    pub fn new(world: &World) -> Self {
        let is_had = |need| world.count_crew(|_, def| def.needs.contains(&need)) > 0;
        Self { needs: world.defs.ids::<NeedDef>().filter(|&need| is_had(need)).collect() }
    }
}

impl Listing for Crew {
    fn title(&self, world: &World) -> String {
        format!("Crew ({})", self.len(world))
    }

    fn columns(&self, world: &World) -> Vec<Column> {
        let (mut all, widest) = match self.needs.len() {
            ..=FEW => (columns([("Name", 9), ("Day", 9), ("Doing", 0), ("HP", 3), ("Morale", 6)]), 7),
            count => {
                (columns([("Name", 11), ("Doing", if count > MANY { 18 } else { 0 }), ("HP", 3), ("Morale", 6)]), 4)
            }
        };
        for &need in &self.needs {
            let name = &world.defs[need].name;
            let width = Line::raw(&**name).width().clamp(3, widest);
            all.push((name.chars().take(width).collect(), width as u16));
        }
        all
    }

    fn len(&self, world: &World) -> usize {
        world.crew().roster.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&id| {
            let level = |&need| match world.get::<Needs>(id).and_then(|needs| needs.gauge(need)) {
                Some(gauge) => {
                    Line::styled(gauge.level(world.now()).to_string(), need_style(world, id, need)).right_aligned()
                }
                None => Line::default(),
            };
            let mut cells = vec![name_tag(world, id)];
            if self.needs.len() <= FEW {
                cells.push(Line::styled(views::day_state(world, id).to_owned(), theme::DIM));
            }
            let morale = if world.is::<Mind>(id) { format!("{} ", mind::morale(world, id)) } else { String::new() };
            cells.push(views::doing(world, id).into());
            let health = health::level(world, id);
            cells.push(Line::styled(health.to_string(), theme::of_health(world, health)).right_aligned());
            cells.push(Line::from(vec![morale.into(), face(world, id)]).right_aligned());
            cells.extend(self.needs.iter().map(level));
            cells.push(type_keyword(world, id));
            cells
        };
        world.crew().roster[range].iter().map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![
            (Action::Confirm, "Open"),
            (Action::Follow, "Follow"),
            (Action::Work, "Work"),
            (Action::Timetable, "Timetable"),
        ]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let id = world.crew().roster[at.row];
        match action {
            Action::Confirm => Flow::open(Table::of(Colonist(id))),
            Action::Follow => Flow::Follow(id),
            Action::Fix => fix::apply(views::remedy_for_unit(world, id), world, seat),
            _ => Flow::Pass,
        }
    }

    fn is_grid(&self) -> bool {
        self.needs.len() > MANY
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let id = world.crew().roster[at.row];
        Some((views::colonist(world, id) + &fix::offer(world, views::remedy_for_unit(world, id))).into())
    }
}
