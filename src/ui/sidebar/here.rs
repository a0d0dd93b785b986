//! The thing under the cursor, in full.

use ratatui::text::{Line, Span};

use super::section::{Entry, heading};
use crate::{
    defs::Action,
    sim::{
        core::{Bay, BuildingId, UnitId, World},
        map::Pos,
        people::{health, mind, needs::Needs},
    },
    ui::{
        screens::need_style,
        seat::Hotspot,
        text::{self, wrapped},
        theme,
    },
};

pub fn here(world: &World, at: Pos, width: usize) -> Vec<Entry> {
    let (title, lines) = match (world.units_in(at.into()).next(), world.building_at(at)) {
        _ if !world.map.is_seen(at) => return Vec::new(),
        (Some((_, id)), _) => (world.unit(id).name.to_uppercase(), unit(world, id, width)),
        (None, Some(id)) => (world.def_of(id).name.to_uppercase(), building(world, id, width)),
        (None, None) => return Vec::new(),
    };
    let mut section = vec![heading(title, at.to_string(), width, Action::Confirm)];
    section.extend(lines.into_iter().map(|line| (line, Hotspot::Action(Action::Confirm))));
    section
}

fn unit(world: &World, id: UnitId, width: usize) -> Vec<Line<'static>> {
    let health = health::level(world, id);
    let mut levels = vec![("Health", health, theme::of_health(world, health))];
    if world.type_of(id).has_mind() {
        levels.push(("Morale", mind::morale(world, id) as u32, theme::INFO));
    }
    for &(need, gauge) in world.get::<Needs>(id).iter().flat_map(|needs| &needs.levels) {
        levels.push((&world.defs[need].name, gauge.level(world.now()), need_style(world, id, need)));
    }
    let gauge = |&(name, level, style): &(&str, u32, _)| {
        let bar = text::gauge(level, (width / 2).saturating_sub(9) as u32, style);
        [Span::styled(text::fitted(name, 7) + " ", theme::DIM)].into_iter().chain(bar).chain([" ".into()])
    };
    let mut lines: Vec<Line> = levels.chunks(2).map(|pair| pair.iter().flat_map(gauge).collect()).collect();
    let thoughts: Vec<_> = mind::thoughts(world, id).iter().map(ToString::to_string).collect();
    if !thoughts.is_empty() {
        lines.extend(wrapped(&thoughts.join("; "), width).into_iter().map(|row| Line::styled(row, theme::DIM)));
    }
    lines
}

fn building(world: &World, id: BuildingId, width: usize) -> Vec<Line<'static>> {
    let (building, mut said) = (world.building(id), Vec::new());
    said.extend(
        world
            .trade(id)
            .map(|recipe| format!("Makes {}.", world.defs.describe(recipe)))
            .filter(|_| world.recipe(id).is_some_and(|recipe| !world.defs.products(recipe).is_empty())),
    );
    for (label, bay) in [("Delivered", Bay::Site), ("In", Bay::Input), ("Out", Bay::Output)] {
        let goods = world.defs.list_goods(building.bay(bay));
        said.extend((!goods.is_empty()).then(|| format!("{label}: {goods}.")));
    }
    let about = wrapped(&world.def_of(id).about, width).into_iter().map(|row| Line::styled(row, theme::DIM));
    about.chain(said.iter().flat_map(|fact| wrapped(fact, width)).map(Line::from)).collect()
}
