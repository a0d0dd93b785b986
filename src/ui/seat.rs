//! One player's place at the colony: where they look, what they hold, and what they have asked for.

use ratatui::layout::{Position, Rect};

use super::{Looks, ModLine, overlay::Overlay, tool::Tool};
use crate::{
    defs::Action,
    play::{Controls, Intent, Speed},
    sim::{
        Command,
        core::{Tone, UnitId, World},
        map::Pos,
    },
};

/// What a click on a part of the last frame does.
#[derive(Clone, Copy)]
pub enum Hotspot {
    Action(Action),
    Place(Pos),
    /// A row and a column of the open list.
    Cell(usize, usize),
}

pub struct Seat {
    pub cursor: Pos,
    /// The tile at the top left of the map, once a frame has placed it.
    pub camera: Option<Pos>,
    /// Where the last frame drew the map.
    pub map_area: Rect,
    pub hotspots: Vec<(Rect, Hotspot)>,
    pub tool: Option<Tool>,
    /// The mouse button went down on the map, and is still down.
    pub is_dragging: bool,
    pub overlay: Option<Overlay>,
    /// The colonist whose route the overlay shows.
    pub pointed_at: Option<UnitId>,
    /// The unit that the cursor stays on.
    pub followed: Option<UnitId>,
    /// The steps of the NEXT line that the player has passed over, in words, which outlast a reload.
    pub skipped: Vec<String>,
    pub looks: Looks,
    /// By its name in files. Without one, it is the first.
    pub theme: Option<String>,
    /// The whole world is shown in the map's place.
    pub overview: bool,
    /// As they stood when the seat last looked.
    pub controls: Controls,
    /// The answer to the last thing done. It stays until the next.
    pub notice: Option<(Tone, String)>,
    pub alerts_visited: usize,
    pub mods: Vec<ModLine>,
    /// What the input that is being handled asks of the colony.
    pub intents: Vec<Intent>,
}

impl Seat {
    pub fn new(world: &World, controls: Controls, looks: Looks) -> Self {
        Self {
            cursor: world.colony.home,
            camera: None,
            map_area: Rect::default(),
            hotspots: Vec::new(),
            tool: None,
            is_dragging: false,
            overlay: None,
            pointed_at: None,
            followed: None,
            skipped: Vec::new(),
            looks,
            theme: None,
            mods: Vec::new(),
            overview: false,
            controls,
            notice: None,
            alerts_visited: 0,
            intents: Vec::new(),
        }
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some((tone, text.into()));
    }

    pub fn ask(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// Asks for a command. Returns its summary, unless it will be refused; the player then hears why.
    pub fn command(&mut self, world: &World, command: &Command) -> Option<String> {
        self.ask(Intent::Command(command.clone()));
        command.check(world).ok().map(|preview| preview.summary)
    }

    /// Whether the movement keys walk the captain. A tool borrows them for the cursor.
    pub fn is_walking(&self, world: &World) -> bool {
        world.steered().is_some() && self.tool.is_none() && !self.overview
    }

    /// Whether days pass in seconds.
    pub fn is_rushing(&self) -> bool {
        self.controls.speed >= Speed::Fastest && !self.controls.paused
    }

    pub fn hotspot(&self, at: Position) -> Option<Hotspot> {
        self.hotspots.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, hotspot)| hotspot)
    }

    pub fn tile_under(&self, at: Position) -> Option<Pos> {
        let area = self.map_area;
        let camera = self.camera.filter(|_| area.contains(at))?;
        Some(camera.offset((at.x - area.x) as i16, (at.y - area.y) as i16))
    }
}

/// How far a movement action goes across and down, if it is one.
pub fn movement(action: Action) -> Option<(i16, i16)> {
    Some(match action {
        Action::Up => (0, -1),
        Action::Down => (0, 1),
        Action::Left => (-1, 0),
        Action::Right => (1, 0),
        Action::UpLeft => (-1, -1),
        Action::UpRight => (1, -1),
        Action::DownLeft => (-1, 1),
        Action::DownRight => (1, 1),
        Action::FarUp => (0, -5),
        Action::FarDown => (0, 5),
        Action::FarLeft => (-10, 0),
        Action::FarRight => (10, 0),
        _ => return None,
    })
}
