//! The crew, the job list and the alerts, beside the map.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    next,
    seat::{Hotspot, Seat},
    theme,
};
use crate::{
    defs::Action,
    sim::{
        core::{Downed, UnitId, World},
        economy::research::{self, Research},
        people::{mind, needs},
        views,
    },
};

type Entry = (Line<'static>, Hotspot);

pub fn draw(world: &World, seat: &mut Seat, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let next = next_step(world, seat, width);
    let alerts = shortened(alerts(world, width), (height / 4).max(2), Action::Alert);
    let jobs = shortened(jobs(world, width), (height / 3).max(2), Action::Jobs);
    let room = height.saturating_sub(jobs.len() + alerts.len() + next.len());
    let sections = [crew(world, width, room), jobs, alerts, next];
    let mut gaps = height.saturating_sub(sections.iter().map(Vec::len).sum());
    let mut rows = area.rows();
    for section in sections.into_iter().filter(|section| !section.is_empty()) {
        for ((line, hotspot), row) in section.into_iter().zip(&mut rows) {
            theme::write(buffer, row, &line);
            seat.hotspots.push((row, hotspot));
        }
        if gaps > 0 {
            gaps -= 1;
            rows.next();
        }
    }
}

fn heading(title: String, aside: String, width: usize, opens: Action) -> Entry {
    let aside = format!("{aside:>0$}", width.saturating_sub(title.len()));
    (Line::from(vec![Span::styled(title, theme::HEADING), Span::styled(aside, theme::DIM)]), Hotspot::Action(opens))
}

fn more(count: usize, opens: Action) -> Entry {
    (Line::styled(format!("  and {count} more"), theme::DIM), Hotspot::Action(opens))
}

fn shortened(mut section: Vec<Entry>, rows: usize, opens: Action) -> Vec<Entry> {
    if section.len() > rows + 1 {
        let hidden = section.split_off(rows).len();
        section.push(more(hidden, opens));
    }
    section
}

fn crew(world: &World, width: usize, rows: usize) -> Vec<Entry> {
    let (roster, idle) = (&world.crew().roster, world.crew().idle.listed());
    let shown = &roster[..if roster.len() < rows { roster.len() } else { rows.saturating_sub(2) }];
    let name_width = shown.iter().map(|&id| Span::raw(&*world.unit(id).name).width()).max().unwrap_or(0).min(9);
    let line = |&id: &UnitId| {
        let unit = world.unit(id);
        let def = &world.defs[unit.kind];
        let name = theme::fitted(&unit.name, name_width);
        let (doing, style) = match (needs::most_urgent(world, id), views::doing(world, id)) {
            (Some(need), doing) if doing != *world.defs[need].doing => {
                (format!("{}!", world.defs[need].desperate), theme::TROUBLE)
            }
            (_, doing) => (doing, if world.is_at_leisure(id) { theme::DIM } else { theme::PLAIN }),
        };
        let room = width.saturating_sub(name_width + 6);
        // The count is the first thing to go: "hauling wood".
        let words = doing.split(' ').filter(|word| doing.len() <= room || word.parse::<u32>().is_err());
        let doing = Span::styled(theme::fitted(&words.collect::<Vec<_>>().join(" "), room) + " ", style);
        let glyph = Span::styled(def.glyph.0.to_string(), theme::of(def.color));
        (Line::from(vec![glyph, format!(" {name} ").into(), doing, face(world, id)]), Hotspot::Place(world.body(id).at))
    };
    let aside = if idle > 0 { format!("{idle} idle") } else { String::new() };
    let mut section = vec![heading(format!("CREW {}", roster.len()), aside, width, Action::Crew)];
    section.extend(shown.iter().map(line));
    if shown.len() < roster.len() {
        section.push(more(roster.len() - shown.len(), Action::Crew));
    }
    section
}

pub fn face(world: &World, id: UnitId) -> Span<'static> {
    let rules = &world.defs.rules;
    match mind::morale(world, id) {
        _ if !world.type_of(id).has_mind() => Span::raw("  "),
        _ if world.is::<Downed>(id) || needs::most_urgent(world, id).is_some() => Span::styled(":(", theme::TROUBLE),
        morale if morale < rules.low_morale => Span::styled(":(", theme::TROUBLE),
        morale if morale < rules.base_morale - 10 => Span::styled(":|", theme::NOTICE),
        _ => Span::styled(":)", theme::DIM),
    }
}

fn jobs(world: &World, width: usize) -> Vec<Entry> {
    let number = |count: usize, width: usize, style| {
        let text = match count {
            0 => String::new(),
            1..1000 => count.to_string(),
            _ => format!("{}k", count / 1000),
        };
        Span::styled(format!("{text:>width$}"), style)
    };
    let line = |(name, counts): (&str, views::JobCounts)| {
        let name = theme::fitted(name, width.saturating_sub(15)).into();
        let numbers = [
            number(counts.running, 4, theme::GOOD),
            number(counts.waiting, 5, theme::PLAIN),
            number(counts.stuck, 6, theme::TROUBLE),
        ];
        (Line::from_iter([name].into_iter().chain(numbers)), Hotspot::Action(Action::Jobs))
    };
    let counts = views::job_counts(world);
    let aside = if counts.is_empty() { "none" } else { "run wait stuck" };
    [heading("JOBS".into(), aside.into(), width, Action::Jobs)]
        .into_iter()
        .chain(counts.into_iter().map(line))
        .collect()
}

fn alerts(world: &World, width: usize) -> Vec<Entry> {
    let line = |alert: views::Alert| {
        (Line::styled(format!("! {}", alert.text), theme::TROUBLE), Hotspot::Action(Action::Alert))
    };
    let mut section: Vec<_> = views::alerts(world).into_iter().map(line).collect();
    if !section.is_empty() {
        section.insert(
            0,
            heading("ALERTS".into(), format!("{}: go", world.defs.keys.label(Action::Alert)), width, Action::Alert),
        );
    }
    section
}

fn next_step(world: &World, seat: &Seat, width: usize) -> Vec<Entry> {
    let line = |title, text: String, action| {
        let key = world.defs.keys.label(action);
        let text = theme::fitted(&text, width.saturating_sub(key.len() + 8)).trim_end().to_owned();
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
        lines.push(line("AUTO ", "The steward plays".into(), Action::Steward));
    } else if let Some(words) = views::next_step(world).map(|step| next::in_words(world, step)) {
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
