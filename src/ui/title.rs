//! The title menu.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{Input, Looks, Mouse, bars, seat::Hotspot, theme};
use crate::defs::{Action, Key, Keymap};

const BANNER: [&str; 5] = [
    r" _   _             _     _                 _ ",
    r"| | | | __ _ _   _| |___| |_ ___  __ _  __| |",
    r"| |_| |/ _` | | | | / __| __/ _ \/ _` |/ _` |",
    r"|  _  | (_| | |_| | \__ \ ||  __/ (_| | (_| |",
    r"|_| |_|\__,_|\__,_|_|___/\__\___|\__,_|\__,_|",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TitleChoice {
    NewColony,
    /// By its place in the list that the menu was given.
    Load(usize),
    Quit,
}

pub struct Title {
    entries: Vec<(TitleChoice, String)>,
    selected: usize,
    hotspots: Vec<(Rect, Hotspot)>,
    looks: Looks,
    /// Why the last choice failed.
    pub trouble: Option<String>,
}

impl Title {
    /// `saves` describes each saved colony, newest first.
    pub fn new(saves: Vec<String>, looks: Looks) -> Self {
        let load = |(index, save)| {
            (TitleChoice::Load(index), format!("{} {save}", if index == 0 { "Continue" } else { "Load" }))
        };
        let mut entries: Vec<_> = saves.into_iter().enumerate().map(load).collect();
        entries.insert(entries.len().min(1), (TitleChoice::NewColony, "New colony".into()));
        entries.push((TitleChoice::Quit, "Quit".into()));
        Self { entries, selected: 0, hotspots: Vec::new(), looks, trouble: None }
    }

    pub fn handle(&mut self, input: Input, keys: &Keymap) -> Option<TitleChoice> {
        let action = match input {
            Input::Key(Key::INTERRUPT) => Action::Menu,
            Input::Key(key) => keys.action(key)?,
            Input::Mouse(Mouse::ScrollUp, _) => Action::Up,
            Input::Mouse(Mouse::ScrollDown, _) => Action::Down,
            Input::Mouse(Mouse::Press, at) => match self.hotspots.iter().find(|spot| spot.0.contains(at))?.1 {
                Hotspot::Cell(row, _) => return Some(self.entries[row].0),
                Hotspot::Action(action) => action,
                Hotspot::Place(_) | Hotspot::Build(_) => return None,
            },
            Input::Mouse(..) => return None,
        };
        let count = self.entries.len();
        match action {
            Action::Up => self.selected = (self.selected + count - 1) % count,
            Action::Down => self.selected = (self.selected + 1) % count,
            Action::Confirm => return Some(self.entries[self.selected].0),
            Action::Menu => return Some(TitleChoice::Quit),
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, keys: &Keymap, buffer: &mut Buffer) {
        self.hotspots.clear();
        self.looks.frame(buffer, |buffer| self.draw_all(keys, buffer));
    }

    fn draw_all(&mut self, keys: &Keymap, buffer: &mut Buffer) {
        let [body, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(buffer.area);
        let menu_rows = (self.entries.len() as u16).min(body.height - 12).min(12);
        let rows = [5, 3, menu_rows, 4].map(Constraint::Length);
        let [banner, motto, menu, trouble] =
            Layout::vertical(rows).areas(body.centered_vertically(Constraint::Length(12 + menu_rows)));
        Paragraph::new(BANNER.map(Line::from).to_vec()).style(theme::KEY).centered().render(banner, buffer);
        let motto_text = vec![Line::default(), "Nothing gets there unless someone carries it.".into()];
        Paragraph::new(motto_text).style(theme::DIM).centered().render(motto, buffer);

        let first = self.selected.saturating_sub(usize::from(menu_rows) - 1);
        let menu = menu.centered_horizontally(Constraint::Length(47));
        for ((index, (_, text)), row) in self.entries.iter().enumerate().skip(first).zip(menu.rows()) {
            let (arrow, style) = if index == self.selected { ("> ", theme::KEY) } else { ("  ", theme::PLAIN) };
            theme::write(buffer, row, &Line::from(vec![Span::raw(arrow), Span::raw(text)]).style(style));
            self.hotspots.push((row, Hotspot::Cell(index, 0)));
        }
        let text = vec![Line::default(), self.trouble.clone().unwrap_or_default().into()];
        Paragraph::new(text).style(theme::TROUBLE).centered().wrap(Wrap { trim: true }).render(trouble, buffer);
        let hints = [(Action::Up, "Move"), (Action::Confirm, "Choose"), (Action::Menu, "Quit")];
        bars::keys(keys, &hints, &mut self.hotspots, bar.inner(Margin::new(1, 0)), buffer);
    }
}
