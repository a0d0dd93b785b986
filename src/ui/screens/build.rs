//! The build menu.

use std::{collections::BTreeMap, ops::Range};

use ratatui::text::{Line, Span};

use crate::{
    defs::{Action, BuildingDef, BuildingKind, Defs, LayoutDef, LayoutId, RecipeDef},
    sim::{
        core::{Feature, World},
        economy::{preview, research},
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
        tool::ToolKind,
    },
};

/// `None` stands for the room tool. The layouts come after these.
pub struct BuildMenu(Vec<Option<BuildingKind>>);

impl BuildMenu {
    fn layout_at(&self, world: &World, at: Cursor) -> Option<LayoutId> {
        world.defs.ids().nth(at.row.checked_sub(self.0.len())?)
    }

    pub fn new(world: &World) -> Self {
        let defs = &world.defs;
        let mut kinds: Vec<_> = defs.ids::<BuildingDef>().filter(|&kind| defs[kind].group.is_some()).collect();
        kinds.sort_by_key(|&kind| defs.all::<BuildingDef>().position(|(_, first)| first.group == defs[kind].group));
        Self([None].into_iter().chain(kinds.into_iter().map(Some)).collect())
    }
}

/// "3 ore make 2 metal every 40m."
pub fn recipe_in_words(defs: &Defs, recipe: Option<&RecipeDef>) -> String {
    let Some(recipe) = recipe.filter(|recipe| !defs.products(recipe).is_empty()) else { return String::new() };
    let (inputs, outputs) = (defs.list_goods(recipe.inputs.iter()), defs.products(recipe));
    let from = if inputs.is_empty() { inputs } else { format!(" from {inputs}") };
    format!("A worker makes {outputs}{from} in {}.", recipe.cycle)
}

impl Listing for BuildMenu {
    fn title(&self, _: &World) -> String {
        "Build".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 10), ("Building", 16), ("Size", 4), ("Cost (* more than you have)", 0)])
    }

    fn len(&self, world: &World) -> usize {
        self.0.len() + world.defs.ids::<LayoutDef>().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&kind: &Option<BuildingKind>| {
            let def = &world.defs[kind.unwrap_or(world.defs.world.wall)];
            let group = Line::styled(def.group.as_deref().unwrap_or_default().to_owned(), theme::DIM);
            if kind.is_none() {
                return vec![group, "Room".into(), "any".into(), "walls and a door".into()];
            }
            if let Some(project) = kind.and_then(|kind| research::lock_on(world, kind)) {
                let dimmed = |text: String| Line::styled(text, theme::DIM);
                return vec![
                    group,
                    dimmed(def.name.to_string()),
                    Line::default(),
                    dimmed(format!("research {} first", world.defs[project].name)),
                ];
            }
            let costs = def.cost.iter().enumerate().map(|(index, (item, count))| {
                let is_short = world.tally(item).at_hand() < count.into();
                let text = format!(
                    "{}{}{}",
                    if index > 0 { ", " } else { "" },
                    world.defs.count_of(item, count),
                    if is_short { "*" } else { "" }
                );
                Span::styled(text, if is_short { theme::NOTICE } else { theme::PLAIN })
            });
            let (width, height) = def.picture.size();
            vec![
                group,
                Line::styled(def.name.to_string(), theme::of(def.color)),
                format!("{width}x{height}").into(),
                costs.collect(),
            ]
        };
        let layout_row = |(id, def): (LayoutId, &LayoutDef)| {
            let (layout, mut cost) = (world.defs.layout(id), BTreeMap::new());
            for &(kind, _) in &layout.buildings {
                preview::add_up(&mut cost, &world.defs[kind].cost);
            }
            vec![
                Line::styled("Layout", theme::DIM),
                def.name.to_string().into(),
                format!("{}x{}", layout.size.0, layout.size.1).into(),
                world.defs.list_goods(cost.into_iter()).into(),
            ]
        };
        slice(self.0.iter().map(row).chain(world.defs.all().map(layout_row)), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![
            (Action::Confirm, "Place"),
            (Action::Demolish, "Demolish"),
            (Action::Copy, "Copy"),
            (Action::Cancel, "Cancel"),
        ]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, _: &mut Seat) -> Flow {
        if let Some(layout) = self.layout_at(world, at).filter(|_| action == Action::Confirm) {
            return Flow::Use(ToolKind::Layout(layout));
        }
        match self.0.get(at.row).copied().flatten() {
            _ if action != Action::Confirm => Flow::Pass,
            Some(kind) if research::lock_on(world, kind).is_some() => Flow::Do(Action::Research),
            kind => Flow::Use(kind.map_or(ToolKind::Room, ToolKind::Build)),
        }
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        if let Some(layout) = self.layout_at(world, at) {
            return Some(world.defs[layout].about.to_string().into());
        }
        let Some(kind) = self.0[at.row] else { return Some("Stretch an outline. Its door faces home.".into()) };
        let (defs, def) = (&world.defs, &world.defs[kind]);
        let power = if def.power > 0 && world.has(Feature::Power) {
            format!(" Needs {} power.", def.power)
        } else {
            String::new()
        };
        Some(format!("{}{power} {}", def.about, recipe_in_words(defs, defs.recipe_of(kind))).into())
    }

    fn floats(&self) -> Option<u16> {
        Some(78)
    }
}
