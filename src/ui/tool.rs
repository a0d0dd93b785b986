//! Tools that turn a rectangle on the map into a command.

use crate::{
    defs::{Action, BuildingKind, LayoutId},
    sim::{
        Command,
        core::{Refusal, World},
        economy::preview::{self, Preview},
        map::{Area, Pos},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum ToolKind {
    Gather,
    Zone,
    Unzone,
    Cancel,
    Demolish,
    Urgent,
    Room,
    Build(BuildingKind),
    Layout(LayoutId),
    /// Choosing what to copy.
    Copy,
    /// Choosing where the copy goes.
    Paste(Area),
}

impl ToolKind {
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Gather => Self::Gather,
            Action::Zone => Self::Zone,
            Action::Unzone => Self::Unzone,
            Action::Cancel => Self::Cancel,
            Action::Demolish => Self::Demolish,
            Action::Urgent => Self::Urgent,
            Action::Room => Self::Room,
            Action::Copy => Self::Copy,
            _ => return None,
        })
    }

    /// What confirming does, and how it is reported afterwards.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Gather => ("Gather", "Marked"),
            Self::Zone => ("Zone", "Painted"),
            Self::Unzone => ("Erase zone", "Erased"),
            Self::Cancel => ("Cancel", "Cancelled"),
            Self::Demolish => ("Demolish", "To be demolished"),
            Self::Urgent => ("Flag", "Flagged"),
            Self::Room | Self::Build(_) | Self::Layout(_) => ("Build", "Planned"),
            Self::Paste(_) => ("Paste", "Planned"),
            Self::Copy => ("Copy", "Copied"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Tool {
    pub kind: ToolKind,
    /// The corner opposite the cursor.
    pub corner: Pos,
}

impl Tool {
    /// The size of what is placed whole, centred on the cursor. Other tools stretch.
    pub fn stamp(self, world: &World) -> Option<(i16, i16)> {
        match self.kind {
            ToolKind::Build(kind) if !world.defs[kind].is_one_tile() => Some(world.defs[kind].picture.size()),
            ToolKind::Layout(layout) => Some(world.defs.layout(layout).size),
            ToolKind::Paste(original) => Some(original.size()),
            _ => None,
        }
    }

    pub fn area(self, world: &World, cursor: Pos) -> Area {
        match self.stamp(world) {
            // A copy takes the whole of every building that it touches.
            None if self.kind == ToolKind::Copy => {
                let chosen = Area::between(self.corner, cursor);
                world.buildings_in(chosen).fold(chosen, |area, id| area.around(world.building(id).area))
            }
            Some((width, height)) => Area::sized(cursor.offset(-width / 2, -height / 2), (width, height)),
            None => Area::between(self.corner, cursor),
        }
    }

    pub fn command(self, world: &World, cursor: Pos) -> Option<Command> {
        let area = self.area(world, cursor);
        Some(match self.kind {
            ToolKind::Gather => Command::Gather(area),
            ToolKind::Zone => {
                // Painting from a zone, or over one, enlarges it and keeps its rules.
                let zone = world.zone_at(self.corner).or_else(|| area.tiles().find_map(|at| world.zone_at(at)));
                let store = zone.map(|(_, zone)| zone.store.clone()).unwrap_or_default();
                Command::Zone { area, store, into: zone.map(|(id, _)| id) }
            }
            ToolKind::Unzone => Command::Unzone(area),
            ToolKind::Cancel => Command::Cancel(area),
            ToolKind::Demolish => Command::Demolish(area),
            ToolKind::Urgent => toggle_urgent(world, area),
            ToolKind::Room => Command::Room(area),
            ToolKind::Build(kind) => Command::Build(kind, area),
            ToolKind::Layout(layout) => Command::Layout(layout, area.min),
            ToolKind::Paste(original) => Command::Copy(original, area.min),
            ToolKind::Copy => return None,
        })
    }

    pub fn preview(self, world: &World, cursor: Pos) -> Result<Preview, Refusal> {
        let choosing = || {
            let names =
                world.buildings_in(self.area(world, cursor)).map(|id| &*world.defs[world.building(id).kind].name);
            let summary =
                Some(preview::census(names)).filter(|names| !names.is_empty()).ok_or(Refusal::NothingToCopy)?;
            Ok(Preview { summary, ..Preview::default() })
        };
        self.command(world, cursor).map_or_else(choosing, |command| command.check(world))
    }
}

/// Flags the area's jobs or, if all are flagged already, unflags them.
pub fn toggle_urgent(world: &World, area: Area) -> Command {
    Command::Urgent(area, Command::Urgent(area, true).check(world).is_ok())
}
