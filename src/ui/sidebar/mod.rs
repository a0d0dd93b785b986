//! The crew, the job list and the alerts, beside the map. A large terminal adds what is under the cursor, and a small map.

mod crew;
mod here;
mod section;

pub use crew::face;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};
use section::{Entry, heading, shortened};

use super::{
    map::{self, Scene},
    next,
    seat::{Hotspot, Seat},
    text, theme,
};
use crate::{
    defs::{Action, ThemeDef},
    sim::{
        core::World,
        economy::research::{self, Research},
        views,
    },
};

/// From this size, the sidebar has room for more.
const ROOMY: (u16, u16) = (34, 30);

pub fn draw(world: &World, seat: &mut Seat, theme: &ThemeDef, mut area: Rect, buffer: &mut Buffer) {
    let is_roomy = area.width >= ROOMY.0 && area.height >= ROOMY.1;
    let (map_width, map_height) = world.map.bounds().size();
    let shows_all =
        i32::from(seat.map_area.width) >= map_width.into() && i32::from(seat.map_area.height) >= map_height.into();
    if is_roomy && !seat.overview && !shows_all {
        let rows = area.height / 4;
        area.height -= rows + 1;
        let place = Rect { y: area.bottom() + 1, height: rows, ..area };
        map::draw_small(&Scene::plain(world, theme, seat.looks), seat, place, buffer);
        seat.hotspots.push((place, Hotspot::Action(Action::Overview)));
    }
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let next = next_step(world, seat, width);
    let alerts = alerts(world, width, (height / 3).max(2));
    let jobs = shortened(jobs(world, width, (height / 3).max(2)), (height / 3).max(2), Action::Jobs);
    let mut here = if is_roomy { here::here(world, seat.cursor, width) } else { Vec::new() };
    here.truncate(height / 4);
    let room = height.saturating_sub(jobs.len() + alerts.len() + next.len() + here.len());
    let sections = [crew::crew(world, width, room), jobs, alerts, next, here];
    let mut gaps = height.saturating_sub(sections.iter().map(Vec::len).sum());
    let mut rows = area.rows();
    for section in sections.into_iter().filter(|section| !section.is_empty()) {
        for ((line, hotspot), row) in section.into_iter().zip(&mut rows) {
            text::write(buffer, row, &line);
            seat.hotspots.push((row, hotspot));
        }
        if gaps > 0 {
            gaps -= 1;
            rows.next();
        }
    }
}

fn jobs(world: &World, width: usize, rows: usize) -> Vec<Entry> {
    let number = |count: usize, width: usize, style| {
        let text = match count {
            0 => String::new(),
            1..1000 => count.to_string(),
            _ => format!("{}k", count / 1000),
        };
        Span::styled(format!("{text:>width$}"), style)
    };
    let line = |(name, counts): (&str, views::JobCounts)| {
        let name = text::fitted(name, width.saturating_sub(15)).into();
        let numbers = [
            number(counts.running, 4, theme::GOOD),
            number(counts.waiting, 5, theme::PLAIN),
            number(counts.stuck, 6, theme::TROUBLE),
        ];
        (Line::from_iter([name].into_iter().chain(numbers)), Hotspot::Action(Action::Jobs))
    };
    let mut counts = Vec::from_iter(views::job_counts(world));
    // What is stuck must not be the part that is left out.
    if counts.len() > rows {
        counts.sort_by_key(|(_, counts)| counts.stuck == 0);
    }
    let aside = if counts.is_empty() { "none" } else { "run wait stuck" };
    [heading("JOBS".into(), aside.into(), width, Action::Jobs)]
        .into_iter()
        .chain(counts.into_iter().map(line))
        .collect()
}

/// As many whole ones as fit in so many rows.
fn alerts(world: &World, width: usize, rows: usize) -> Vec<Entry> {
    let (alerts, mut section) = (views::alerts(world), Vec::new());
    let mut hidden = alerts.len();
    for alert in &alerts {
        let parts = text::wrapped(&alert.text, width.saturating_sub(2));
        if section.len() + parts.len() > rows && !section.is_empty() {
            break;
        }
        hidden -= 1;
        for (number, part) in parts.into_iter().take(rows).enumerate() {
            let line = format!("{} {part}", if number == 0 { '!' } else { ' ' });
            section.push((
                Line::styled(line, if alert.is_grave { theme::TROUBLE } else { theme::NOTICE }),
                Hotspot::Action(Action::Alert),
            ));
        }
    }
    if !alerts.is_empty() {
        let title = if hidden > 0 { format!("ALERTS +{hidden}") } else { "ALERTS".into() };
        section
            .insert(0, heading(title, format!("{}: go", world.defs.keys.label(Action::Alert)), width, Action::Alert));
    }
    section
}

fn next_step(world: &World, seat: &Seat, width: usize) -> Vec<Entry> {
    let line = |title, text: String, action| {
        let key = world.defs.keys.label(action);
        let text = text::shortened(&text, width.saturating_sub(key.len() + 8)).trim_end().to_owned();
        let spans = vec![
            Span::styled(title, theme::HEADING),
            format!("{text} (").into(),
            Span::styled(key, theme::KEY),
            ")".into(),
        ];
        (Line::from(spans), Hotspot::Action(action))
    };
    let studied = world.part::<Research>().chosen.map(|project| {
        let (name, percent) = (&world.defs[project].name, research::percent_researched(world, project));
        line("LAB  ", format!("{percent}% {name}"), Action::Research)
    });
    let mut lines = Vec::from_iter(studied);
    if seat.controls.stewarded {
        lines.push(line("AUTO ", "Steward plays".into(), Action::Steward));
    } else if let Some(words) = next::step(world, seat).map(|step| next::in_words(world, step)) {
        match words.rsplit_once(' ').filter(|_| words.len() > width.saturating_sub(9)) {
            Some((first, last)) => {
                let first = Line::from(vec![Span::styled("NEXT ", theme::HEADING), first.to_owned().into()]);
                lines.extend([(first, Hotspot::Action(Action::Next)), line("     ", last.into(), Action::Next)]);
            }
            None => lines.push(line("NEXT ", words, Action::Next)),
        }
    }
    lines
}
