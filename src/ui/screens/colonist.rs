//! One colonist: needs, thoughts, day and the live queue.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::{
    cells::{fact, need_style},
    life_page::LifePage,
    wardrobe::Wardrobe,
};
use crate::{
    defs::{Action, Cause, WorkDef, capitalized},
    sim::{
        Command,
        core::{UnitId, Urgency, World},
        people::{
            day, gear, health, homes,
            leave::{self, Leaving},
            life,
            mind::{self, Mind},
            needs::Needs,
            skills,
        },
        society::breaks,
        views,
    },
    ui::{
        bars::Hint,
        fix,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns, slice},
        text, theme,
    },
};

pub struct Colonist(pub UnitId);

/// Gauges in a row.
const ABREAST: usize = 3;
const MOST_THOUGHTS: usize = 7;

impl Colonist {
    fn all_rows(&self, world: &World) -> Vec<Row> {
        let row = |line: views::QueueLine| {
            let style = if line.rank.urgency == Urgency::Urgent { theme::TROUBLE } else { theme::PLAIN };
            let waits = line.waits_for.map_or(Line::styled("Nothing; it is in hand.", theme::GOOD), Line::from);
            vec![
                line.what.into(),
                Line::styled(line.rank.urgency.name(), style),
                line.rank.category.name().into(),
                waits,
            ]
        };
        let rows: Vec<_> = views::queue(world, self.0).into_iter().map(row).collect();
        if rows.is_empty() { vec![vec![Line::styled("Nothing.", theme::DIM)]] } else { rows }
    }

    fn gauges(&self, world: &World) -> Vec<Line<'static>> {
        let (own, now) = (world.get::<Needs>(self.0), world.now());
        let needs = own.iter().flat_map(|needs| &needs.levels);
        let needs =
            needs.map(|&(need, gauge)| (&*world.defs[need].name, gauge.level(now), need_style(world, self.0, need)));
        let (health, morale) = (health::level(world, self.0), mind::morale(world, self.0));
        let style = |is_low| if is_low { theme::TROUBLE } else { theme::GOOD };
        let mut others = vec![("Health", health, style(health < 50))];
        if world.is::<Mind>(self.0) {
            others.push(("Morale", morale as u32, style(morale < breaks::limit(world, self.0))));
        }
        let gauge = |&(name, level, style): &(&str, u32, _)| {
            let label = Span::styled(text::fitted(name, 8), theme::DIM);
            [label].into_iter().chain(text::gauge(level, 10, style)).chain([format!(" {level:<3}  ").into()])
        };
        needs
            .chain(others)
            .collect::<Vec<_>>()
            .chunks(ABREAST)
            .map(|row| row.iter().flat_map(gauge).collect())
            .collect()
    }
}

impl Listing for Colonist {
    fn title(&self, world: &World) -> String {
        let unit = world.unit(self.0);
        format!("{}, {}", life::full_name(world, self.0), world.defs[unit.kind].name.to_lowercase())
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("Queue", 22), ("Priority", 8), ("Category", 9), ("Waits for", 0)])
    }

    fn len(&self, world: &World) -> usize {
        self.all_rows(world).len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        slice(self.all_rows(world), range)
    }

    fn hints(&self, world: &World) -> Vec<Hint> {
        let dismiss = if world.is::<Leaving>(self.0) { "Ask to stay" } else { "Dismiss" };
        let mut hints =
            vec![(Action::Confirm, "Go there"), (Action::Follow, "Follow"), (Action::Timetable, "Timetable")];
        if world.is::<Mind>(self.0) {
            let time_off = if mind::has_time_off(world, self.0) { "Call back" } else { "Time off" };
            hints.splice(1.., [(Action::Chronicle, "Life"), (Action::Stocks, "Gear"), (Action::Skip, time_off)]);
        }
        hints.extend(leave::day_state(world, self.0).map(|_| (Action::Dismiss, dismiss)));
        hints
    }

    fn act(&mut self, action: Action, _: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let (at, is_leaving) = (world.body(self.0).at, world.is::<Leaving>(self.0));
        match action {
            Action::Confirm => return Flow::Show(at),
            Action::Follow => return Flow::Follow(self.0),
            Action::Fix => return fix::apply(views::remedy_for_unit(world, self.0), world, seat),
            Action::Chronicle if world.is::<Mind>(self.0) => return Flow::open(Table::of(LifePage(self.0))),
            Action::Stocks if world.is::<Mind>(self.0) => return Flow::open(Table::of(Wardrobe(self.0))),
            Action::Skip => _ = seat.command(world, &Command::TimeOff(self.0, !mind::has_time_off(world, self.0))),
            Action::Dismiss => _ = seat.command(world, &Command::Dismiss(self.0, !is_leaving)),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let (defs, day) = (&world.defs, day::today(world, self.0));
        let listed = |parts: Vec<String>| if parts.is_empty() { "None.".into() } else { parts.join(", ") };
        let own = world.type_of(self.0);
        let (noun, home) = (if own.has_mind() { "bed" } else { "home" }, homes::of(world, self.0));
        let bed = match home {
            Some(home) => format!("Has a {noun} at {}.", world.entrance(home.building)),
            None if own.has_home() => format!("Has no {noun}."),
            None => String::new(),
        };
        let (state, until) = (capitalized(&day.name.replace('_', " ")), world.colony.clock.date(day.until).1);
        let hours = if mind::has_time_off(world, self.0) {
            "Has time off.".into()
        } else {
            format!("{state} until {until}: hours for {}.", day.category.name())
        };
        let mut thoughts: Vec<_> = mind::thoughts(world, self.0).iter().map(ToString::to_string).collect();
        let lesser = thoughts.split_off(thoughts.len().min(MOST_THOUGHTS)).len();
        thoughts.extend((lesser > 0).then(|| format!("{lesser} lesser")));
        let skills = defs.all::<WorkDef>().map(|(work, def)| (&def.name, skills::level(world, self.0, work)));
        let skills = skills.filter(|skill| skill.1 > 0).map(|(name, level)| format!("{name} {level}"));
        let mut lines = vec![
            fact("Now", views::colonist(world, self.0) + &fix::offer(world, views::remedy_for_unit(world, self.0))),
            fact("Day", format!("{hours} {bed}")),
            Line::default(),
        ];
        lines.extend(self.gauges(world));
        lines.push(Line::default());
        if own.has_mind() {
            lines.push(fact("Thoughts", if thoughts.is_empty() { "None.".into() } else { thoughts.join("; ") }));
        }
        lines.push(fact("Skills", listed(skills.collect())));
        let never = defs
            .ids()
            .filter(|&work| world.never_does(self.0, work))
            .map(|work| format!("{} ({})", defs[work].name, views::why_never(world, self.0, work)));
        let traits = world
            .get::<Mind>(self.0)
            .iter()
            .flat_map(|mind| &mind.traits)
            .map(|&id| defs[id].name.to_string())
            .collect();
        let gear = gear::worn(world, self.0).map(|item| defs.name_of(Cause::Item(item)).to_owned()).collect();
        let (body, effects) = (views::ailments_of(world, self.0), views::effects_on(world, self.0));
        for (label, parts) in
            [("Body", body), ("Traits", traits), ("Gear", gear), ("Cannot", never.collect()), ("Effects", effects)]
        {
            if !parts.is_empty() {
                lines.push(fact(label, listed(parts)));
            }
        }
        lines
    }

    fn is_gone(&self, world: &World) -> bool {
        world.find(self.0).is_none()
    }
}
