//! The title menu.

use std::{path::PathBuf, sync::Arc};

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{
    Input, Looks, ModLine, ModState, Mouse, bars,
    mod_list::{self, NO_MODS},
    seat::Hotspot,
    theme,
};
use super::{palette::Palette, text};
use crate::defs::source::printable;
use crate::{
    defs::{Action, Defs, Key, Keymap, ModeDef, ModeId, ThemeDef, ThemeId},
    scenario,
};

const BANNER: [&str; 5] = [
    r" _   _             _     _                 _ ",
    r"| | | | __ _ _   _| |___| |_ ___  __ _  __| |",
    r"| |_| |/ _` | | | | / __| __/ _ \/ _` |/ _` |",
    r"|  _  | (_| | |_| | \__ \ ||  __/ (_| | (_| |",
    r"|_| |_|\__,_|\__,_|_|___/\__\___|\__,_|\__,_|",
];

#[derive(Clone, Debug, PartialEq)]
pub enum TitleChoice {
    Begin(Beginning),
    Load(PathBuf),
    LoadWithoutMods(PathBuf),
    SwitchMod(String),
    /// By its name in files.
    Theme(String),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Beginning {
    Fresh(ModeId),
    Daily,
    Scenario(String),
}

/// A saved colony as the menu lists it.
pub struct SaveLine {
    pub path: PathBuf,
    pub name: String,
    /// Its day and its crew.
    pub state: String,
    pub date: String,
    pub is_over: bool,
}

#[derive(Clone)]
enum Outcome {
    Choose(TitleChoice),
    Open(Vec<Entry>),
    Back,
    Stay,
}

#[derive(Clone)]
struct Entry {
    text: String,
    about: String,
    outcome: Outcome,
}

fn entry(text: impl Into<String>, about: impl Into<String>, outcome: Outcome) -> Entry {
    Entry { text: text.into(), about: about.into(), outcome }
}

fn page(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    entries.into_iter().chain([entry("Back", "", Outcome::Back)]).collect()
}

fn mods_entry(defs: &Defs, mods: &[ModLine]) -> Entry {
    let warning = mod_list::warning(defs);
    let line = |it: &ModLine| {
        let switch = Outcome::Choose(TitleChoice::SwitchMod(it.name.clone()));
        entry(it.label(), &*it.about, if it.can_be_switched() { switch } else { Outcome::Stay })
    };
    let mut entries = page(mods.iter().map(line));
    if let Some(back) = entries.last_mut() {
        back.about = warning.clone().unwrap_or(NO_MODS.into());
    }
    let text = match mods.iter().filter(|it| it.state != ModState::Off).count() {
        0 => "Mods".into(),
        count if warning.is_some() => format!("Mods: {count} on, with a warning"),
        count => format!("Mods: {count} on"),
    };
    entry(
        text,
        warning.unwrap_or("Choose the mods for new colonies. A saved one keeps its own.".into()),
        Outcome::Open(entries),
    )
}

fn themes_entry(defs: &Defs, chosen: Option<&str>) -> Entry {
    let line = |(id, def): (ThemeId, &ThemeDef)| {
        entry(&*def.name, &*def.about, Outcome::Choose(TitleChoice::Theme(defs.key(id).into())))
    };
    entry(
        format!("Theme: {}", defs.theme(chosen).name),
        "The colours of the game.",
        Outcome::Open(page(defs.all().map(line))),
    )
}

pub struct Title {
    entries: Vec<Entry>,
    selected: usize,
    /// The first page and its selection, while another is open.
    behind: Option<(Vec<Entry>, usize)>,
    hotspots: Vec<(Rect, Hotspot)>,
    looks: Looks,
    theme: ThemeDef,
    /// Why the last choice failed.
    pub trouble: Option<String>,
}

impl Title {
    /// `saves` are newest first.
    pub fn new(defs: &Arc<Defs>, saves: Vec<SaveLine>, mods: Vec<ModLine>, looks: Looks, theme: Option<&str>) -> Self {
        use Outcome::{Choose, Open};
        let newest = saves.first().map(|save| {
            entry(
                format!("{} {}, {}", if save.is_over { "Look back on" } else { "Continue" }, save.name, save.state),
                format!("Saved {}.", save.date),
                Choose(TitleChoice::Load(save.path.clone())),
            )
        });
        let modes = defs
            .all::<ModeDef>()
            .map(|(id, mode)| entry(&*mode.name, &*mode.about, Choose(TitleChoice::Begin(Beginning::Fresh(id)))));
        let daily =
            entry("Daily world", "The same world for everyone today.", Choose(TitleChoice::Begin(Beginning::Daily)));
        let scenarios = scenario::challenges(defs).into_iter().map(|it| {
            entry(
                format!("Scenario: {}", it.name),
                &*it.about,
                Choose(TitleChoice::Begin(Beginning::Scenario(it.file))),
            )
        });
        let listed = saves.iter().map(|save| {
            entry(
                format!("{} {} {}", text::fitted(&save.name, 14), text::fitted(&save.state, 22), save.date),
                printable(&format!("In {}.", save.path.file_name().unwrap_or_default().display())).replace('\n', "?"),
                Choose(TitleChoice::Load(save.path.clone())),
            )
        });
        let usual = &defs[defs.world.mode];
        let entries = (newest.into_iter())
            .chain([entry(
                "New colony",
                format!("{}. {}", usual.name, usual.about),
                Choose(TitleChoice::Begin(Beginning::Fresh(defs.world.mode))),
            )])
            .chain([entry(
                "Modes and scenarios",
                "An easier or a harder start, or a set challenge.",
                Open(page(modes.chain([daily]).chain(scenarios))),
            )])
            .chain((!saves.is_empty()).then(|| entry("Load a colony", "", Open(page(listed)))))
            .chain([mods_entry(defs, &mods), themes_entry(defs, theme), entry("Quit", "", Choose(TitleChoice::Quit))]);
        Self {
            entries: entries.collect(),
            selected: 0,
            behind: None,
            hotspots: Vec::new(),
            looks,
            theme: defs.theme(theme).clone(),
            trouble: None,
        }
    }

    /// The mods that are on cannot be played.
    pub fn leave_mods_out(&mut self, why: &str) {
        self.trouble = Some(format!("Your mods are left out. {why}"));
        for entry in self.entries.iter_mut().filter(|entry| entry.text.starts_with("Mods:")) {
            entry.text = "Mods: left out".into();
            if let Outcome::Open(lines) = &mut entry.outcome {
                for line in lines {
                    line.about = format!("{why} {}", line.about);
                }
            }
        }
    }

    /// With the page of a choice open on it, as it was when that was made.
    pub fn on(mut self, choice: &TitleChoice) -> Self {
        let is_it = |entry: &Entry| matches!(&entry.outcome, Outcome::Choose(it) if it == choice);
        for (place, Entry { outcome, .. }) in self.entries.clone().into_iter().enumerate() {
            if let Outcome::Open(entries) = outcome
                && let Some(row) = entries.iter().position(is_it)
            {
                self.selected = place;
                self.open(entries);
                self.selected = row;
            }
        }
        self
    }

    /// A save could not be read, but this earlier copy of it can.
    pub fn offer_earlier(&mut self, copy: SaveLine) {
        let text = format!("Open the earlier copy: {}", copy.state);
        self.open(page([entry(text, format!("Saved {}.", copy.date), Outcome::Choose(TitleChoice::Load(copy.path)))]));
    }

    /// A save needs a mod that is not there. The safe choice comes first.
    pub fn offer_without_mods(&mut self, path: PathBuf) {
        self.open(vec![
            entry("Back: start with --data DIR to give it its mod", "", Outcome::Back),
            entry("Forget all that, and go on in a copy", "", Outcome::Choose(TitleChoice::LoadWithoutMods(path))),
        ]);
    }

    fn open(&mut self, entries: Vec<Entry>) {
        let covered = (std::mem::replace(&mut self.entries, entries), std::mem::take(&mut self.selected));
        self.behind.get_or_insert(covered);
    }

    fn follow(&mut self, outcome: Outcome) -> Option<TitleChoice> {
        self.trouble = None;
        match outcome {
            Outcome::Choose(choice) => return Some(choice),
            Outcome::Open(entries) => self.open(entries),
            Outcome::Stay => {}
            Outcome::Back => (self.entries, self.selected) = self.behind.take()?,
        }
        None
    }

    pub fn handle(&mut self, input: Input, keys: &Keymap) -> Option<TitleChoice> {
        let action = match input {
            Input::Key(Key::INTERRUPT) => Action::Menu,
            Input::Key(key) => keys.action(key)?,
            Input::Mouse(Mouse::ScrollUp, _) => Action::Up,
            Input::Mouse(Mouse::ScrollDown, _) => Action::Down,
            Input::Mouse(Mouse::Press, at) => match self.hotspots.iter().find(|spot| spot.0.contains(at))?.1 {
                Hotspot::Cell(row, _) => return self.follow(self.entries.get(row)?.outcome.clone()),
                Hotspot::Action(action) => action,
                Hotspot::Place(_) => return None,
            },
            Input::Mouse(..) => return None,
        };
        let count = self.entries.len();
        match action {
            Action::Up => self.selected = (self.selected + count - 1) % count,
            Action::Down => self.selected = (self.selected + 1) % count,
            Action::Confirm => return self.follow(self.entries[self.selected].outcome.clone()),
            Action::Back => return self.follow(Outcome::Back),
            Action::Menu => return Some(TitleChoice::Quit),
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, keys: &Keymap, buffer: &mut Buffer) {
        self.hotspots.clear();
        let (mut palette, theme) = (Palette::new(self.looks.colors), self.theme.clone());
        self.looks.frame(&mut palette, &theme, buffer, |buffer| self.draw_all(keys, buffer));
    }

    fn draw_all(&mut self, keys: &Keymap, buffer: &mut Buffer) {
        let [body, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(buffer.area);
        let menu_rows = (self.entries.len() as u16).min(body.height - 12).min(12);
        let note_rows = if self.trouble.is_some() { (body.height - 8 - menu_rows).min(8) } else { 4 };
        let rows = [5, 3, menu_rows, note_rows].map(Constraint::Length);
        let [banner, motto, menu, trouble] =
            Layout::vertical(rows).areas(body.centered_vertically(Constraint::Length(8 + menu_rows + note_rows)));
        Paragraph::new(BANNER.map(Line::from).to_vec()).style(theme::KEY).centered().render(banner, buffer);
        let motto_text = vec![Line::default(), "Nothing gets there unless someone carries it.".into()];
        Paragraph::new(motto_text).style(theme::DIM).centered().render(motto, buffer);

        let first = self.selected.saturating_sub(usize::from(menu_rows) - 1);
        let width =
            self.entries.iter().map(|entry| Span::raw(&entry.text).width() + 2).max().unwrap_or(0).clamp(45, 60);
        let menu = menu.centered_horizontally(Constraint::Length(width as u16));
        for ((index, Entry { text, .. }), row) in self.entries.iter().enumerate().skip(first).zip(menu.rows()) {
            let (arrow, style) = if index == self.selected { ("> ", theme::KEY) } else { ("  ", theme::PLAIN) };
            text::write(buffer, row, &Line::from(vec![Span::raw(arrow), Span::raw(text)]).style(style));
            self.hotspots.push((row, Hotspot::Cell(index, 0)));
        }
        let about = Line::styled(&self.entries[self.selected].about, theme::DIM);
        let text =
            vec![Line::default(), self.trouble.as_ref().map_or(about, |trouble| Line::styled(trouble, theme::TROUBLE))];
        Paragraph::new(text).centered().wrap(Wrap { trim: true }).render(trouble, buffer);
        buffer.set_style(bar, theme::BAR);
        let hints = [(Action::Up, "Move"), (Action::Confirm, "Choose"), (Action::Menu, "Quit")];
        bars::keys(keys, &hints, &mut self.hotspots, bar.inner(Margin::new(1, 0)), buffer);
    }
}
