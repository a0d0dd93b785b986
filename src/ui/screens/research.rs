//! The projects, what each gives, and which is being worked on.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::{Action, BuildingDef, ProjectDef, ProjectId},
    sim::{
        Command,
        core::World,
        economy::research::{self, Research},
        views::{self, NextStep},
    },
    ui::text,
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};

pub struct Projects;

/// The project in hand, or the one that the guide would choose.
pub fn first_row(world: &World) -> usize {
    let suggested = || {
        views::next_steps(world)
            .into_iter()
            .find_map(|step| if let NextStep::Research(project) = step { Some(project) } else { None })
    };
    world.part::<Research>().chosen.or_else(suggested).map_or(0, ProjectId::index)
}

fn state(world: &World, id: ProjectId) -> Line<'static> {
    let (research, percent) = (&world.part::<Research>(), research::percent_researched(world, id));
    let missing = world.defs[id].after.iter().filter(|first| !research.done.contains(first));
    match missing.map(|&first| &*world.defs[first].name).next() {
        _ if research.done.contains(&id) => Line::styled("done", theme::GOOD),
        _ if let Some(place) = research.queue.iter().position(|&queued| queued == id) => {
            Line::styled(format!("queued: {}", place + 1), theme::INFO)
        }
        Some(first) => Line::styled(format!("after {first}"), theme::DIM),
        None if research.chosen == Some(id) => {
            text::gauge(percent, 10, theme::NOTICE).into_iter().chain([format!(" {percent}%").into()]).collect()
        }
        None if percent > 0 => format!("open, {percent}% done").into(),
        None => "open".into(),
    }
}

fn gives(world: &World, id: ProjectId) -> String {
    let def = &world.defs[id];
    let unlocked = world
        .defs
        .all::<BuildingDef>()
        .filter(|(_, building)| building.project == Some(id))
        .map(|(_, building)| building.name.to_string());
    let rates = def.effects.iter().filter(|effect| effect.is_standing());
    let boosts = rates.clone().any(|it| it.productivity > 0 || !it.boosts.is_empty()).then(|| "Faster work".into());
    let armour = rates.filter(|effect| effect.armour > 0).map(|effect| format!("Armour +{}%", effect.armour));
    unlocked.chain(boosts).chain(armour).collect::<Vec<_>>().join(", ")
}

impl Listing for Projects {
    fn title(&self, _: &World) -> String {
        "Research".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("Project", 16), ("Work", 4), ("State", 22), ("Gives", 0)])
    }

    fn len(&self, world: &World) -> usize {
        world.defs.ids::<ProjectDef>().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |(id, def): (ProjectId, &ProjectDef)| {
            let style = if research::can_research(world, id) { theme::PLAIN } else { theme::DIM };
            vec![
                Line::styled(def.name.to_string(), style),
                Line::styled(def.takes.to_string(), style).right_aligned(),
                state(world, id),
                Line::styled(gives(world, id), style),
            ]
        };
        slice(world.defs.all().map(row), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Choose, or stop"), (Action::More, "Queue"), (Action::Less, "Unqueue")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let Some(project) = world.defs.ids().nth(at.row) else { return Flow::Pass };
        let command = match action {
            Action::Confirm if world.part::<Research>().chosen == Some(project) => Command::Research(None),
            Action::Confirm if research::can_research(world, project) => Command::Research(Some(project)),
            Action::Confirm | Action::More => Command::Queue(project, true),
            Action::Less => Command::Queue(project, false),
            _ => return Flow::Pass,
        };
        seat.command(world, &command);
        Flow::Stay
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        world.defs.all::<ProjectDef>().nth(at.row).map(|(_, def)| def.about.to_string().into())
    }
}
