//! The one kind of screen besides the map: a list that scrolls, filters and answers keys.

use std::ops::Range;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Paragraph, Widget, Wrap},
};

use super::{
    Request,
    bars::Hint,
    seat::{Hotspot, Seat, movement},
    theme,
    tool::ToolKind,
};
use crate::{
    defs::{Action, Key},
    sim::{Game, map::Pos, world::World},
};

pub type Row = Vec<Line<'static>>;

/// A heading and a width. Width 0 takes what is left.
pub type Column = (String, u16);

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
}

/// What follows a key.
pub enum Flow {
    Stay,
    /// This screen has no use for it.
    Pass,
    Close,
    Open(Table),
    /// Close every screen, and look here.
    Show(Pos),
    Use(ToolKind),
    /// Close every screen, and do this.
    Do(Action),
    /// Stay, and move the cursor.
    Move(Action),
    Ask(Request),
}

/// The contents of a screen. Rows are asked for by range, so a long list costs what is shown.
pub trait Listing {
    fn title(&self, world: &World) -> String;
    fn columns(&self, world: &World) -> Vec<Column>;
    fn len(&self, world: &World) -> usize;
    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row>;

    fn hints(&self, _world: &World) -> Vec<Hint> {
        Vec::new()
    }

    /// Only called with the cursor on a row.
    fn act(&mut self, _action: Action, _at: Cursor, _game: &mut Game, _seat: &mut Seat) -> Flow {
        Flow::Pass
    }

    fn above(&self, _world: &World) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// Two rows about the row under the cursor.
    fn below(&self, _world: &World, _at: Cursor) -> Option<Line<'static>> {
        None
    }

    /// The width of a screen that floats over the map, instead of filling the terminal.
    fn floats(&self) -> Option<u16> {
        None
    }

    /// Whether the cursor picks a column too: any but the first.
    fn is_grid(&self) -> bool {
        false
    }

    /// Whether the colony stands still while it is open.
    fn holds_time(&self) -> bool {
        false
    }

    /// Whether what it is about has ceased to be.
    fn is_gone(&self, _world: &World) -> bool {
        false
    }
}

pub struct Table {
    listing: Box<dyn Listing>,
    /// Its row counts among those that pass the filter.
    cursor: Cursor,
    top: usize,
    first_column: usize,
    page: usize,
    filter: String,
    typing: bool,
}

impl Table {
    pub fn of(listing: impl Listing + 'static) -> Self {
        let cursor = Cursor { row: 0, column: usize::from(listing.is_grid()) };
        Self {
            listing: Box::new(listing),
            cursor,
            top: 0,
            first_column: 1,
            page: 1,
            filter: String::new(),
            typing: false,
        }
    }

    pub fn searching(self) -> Self {
        Self { typing: true, ..self }
    }

    pub fn holds_time(&self) -> bool {
        self.listing.holds_time()
    }

    pub fn is_gone(&self, world: &World) -> bool {
        self.listing.is_gone(world)
    }

    pub fn hints(&self, world: &World) -> Vec<Hint> {
        if self.typing {
            return vec![(Action::Up, "Move"), (Action::Confirm, "Choose"), (Action::Back, "Back")];
        }
        let filter = (self.listing.floats().is_none()).then_some((Action::Filter, "Filter"));
        let own = self.listing.hints(world).into_iter();
        own.chain([(Action::Back, "Back")])
            .chain(filter)
            .chain([(Action::Pause, "Pause"), (Action::Help, "Help")])
            .collect()
    }

    /// The rows that pass the filter, or `None` when all do.
    fn matches(&self, world: &World) -> Option<Vec<usize>> {
        let words: Vec<String> = self.filter.split_whitespace().map(str::to_lowercase).collect();
        let passes = |row: &[Line]| {
            let text = row.iter().map(|cell| cell.to_string().to_lowercase()).collect::<Vec<_>>().join(" ");
            words.iter().all(|word| text.contains(word))
        };
        let rows = (!words.is_empty()).then(|| self.listing.rows(world, 0..self.listing.len(world)))?;
        // Cells beyond the last column are keywords. A row found by those alone comes after the rest.
        let shown = self.listing.columns(world).len();
        let mut found: Vec<usize> = (0..rows.len()).filter(|&index| passes(&rows[index])).collect();
        found.sort_by_cached_key(|&index| !passes(&rows[index][..shown.min(rows[index].len())]));
        Some(found)
    }

    /// Keeps the cursor on the list, and returns the list's length and the listing's own cursor.
    fn settle(&mut self, world: &World, matches: Option<&[usize]>) -> (usize, Option<Cursor>) {
        let count = matches.map_or_else(|| self.listing.len(world), <[usize]>::len);
        self.cursor.row = self.cursor.row.min(count.saturating_sub(1));
        if self.listing.is_grid() {
            self.cursor.column = self.cursor.column.min(self.listing.columns(world).len() - 1).max(1);
        }
        let row = (count > 0).then(|| matches.map_or(self.cursor.row, |matches| matches[self.cursor.row]));
        (count, row.map(|row| Cursor { row, ..self.cursor }))
    }

    /// Takes a key as text, if a filter is being typed.
    pub fn type_key(&mut self, key: Key) -> bool {
        match key {
            Key::Char(letter) if self.typing => self.filter.extend((self.filter.len() < 60).then_some(letter)),
            Key::BACKSPACE if self.typing && !self.filter.is_empty() => _ = self.filter.pop(),
            _ => return false,
        }
        self.cursor.row = 0;
        true
    }

    pub fn click(&mut self, row: usize, column: usize, game: &mut Game, seat: &mut Seat) -> Flow {
        let again = self.cursor.row == row && (!self.listing.is_grid() || self.cursor.column == column);
        self.cursor = Cursor { row, column };
        if again { self.act(Action::Confirm, game, seat) } else { Flow::Stay }
    }

    pub fn act(&mut self, action: Action, game: &mut Game, seat: &mut Seat) -> Flow {
        let floats = self.listing.floats().is_some();
        let sideways = matches!(action, Action::Left | Action::Right) && !self.listing.is_grid();
        let action = match action {
            Action::Left if sideways => Action::Less,
            Action::Right if sideways => Action::More,
            other => other,
        };
        match (action, movement(action)) {
            (Action::FarUp, _) => self.cursor.row = self.cursor.row.saturating_sub(self.page),
            (Action::FarDown, _) => self.cursor.row = self.cursor.row.saturating_add(self.page),
            (Action::First, _) => self.cursor.row = 0,
            (Action::Last, _) => self.cursor.row = usize::MAX,
            (_, Some((across, down))) => {
                self.cursor.row = self.cursor.row.saturating_add_signed(down.into());
                self.cursor.column = self.cursor.column.saturating_add_signed(across.into());
            }
            (Action::Filter, _) => self.typing = true,
            (Action::Back, _) if floats || !self.typing && self.filter.is_empty() => return Flow::Close,
            (Action::Back, _) => (self.typing, self.filter) = (false, String::new()),
            (Action::Confirm, _) if self.typing && !floats => self.typing = false,
            _ => {
                let matches = self.matches(game.world());
                let (_, at) = self.settle(game.world(), matches.as_deref());
                return at.map_or(Flow::Pass, |at| self.listing.act(action, at, game, seat));
            }
        }
        let matches = self.matches(game.world());
        self.settle(game.world(), matches.as_deref());
        Flow::Stay
    }

    pub fn draw(&mut self, world: &World, seat: &mut Seat, body: Rect, buffer: &mut Buffer) {
        let matches = self.matches(world);
        let (count, at) = self.settle(world, matches.as_deref());
        let (columns, above) = (self.listing.columns(world), self.listing.above(world));
        let below = at.and_then(|at| self.listing.below(world, at));

        let width = self.listing.floats().unwrap_or(body.width).min(body.width);
        let wrapped = |line: &Line| line.width().div_ceil(usize::from(width) - 10).max(1) as u16;
        let above_rows = above.iter().map(wrapped).sum::<u16>() + u16::from(!above.is_empty() && count > 0);
        let heading_rows = u16::from(columns.iter().any(|column| !column.0.is_empty()));
        let below_rows = if below.is_some() { 3 } else { 0 };
        let all_rows = self.listing.len(world).min(body.height.into()) as u16;
        let height =
            self.listing.floats().map_or(body.height, |_| above_rows + heading_rows + all_rows + below_rows + 2);
        let area = body.centered(Constraint::Length(width), Constraint::Length(height));

        Clear.render(area, buffer);
        let rows = [
            Constraint::Max(above_rows),
            Constraint::Length(heading_rows),
            Constraint::Min(all_rows.min(4)),
            Constraint::Length(below_rows),
        ];
        let [top, heading, list, bottom] = Layout::vertical(rows).areas(area.inner(Margin::new(2, 1)));
        self.frame(world, count, list.height.into()).render(area, buffer);
        Paragraph::new(above).wrap(Wrap { trim: false }).render(top, buffer);
        if let Some(below) = below {
            let rule = Line::styled("─".repeat(bottom.width.into()), theme::FRAME);
            Paragraph::new(vec![rule, below]).wrap(Wrap { trim: true }).render(bottom, buffer);
        }

        self.page = usize::from(list.height).max(1);
        self.top = self
            .top
            .min(count.saturating_sub(self.page))
            .clamp(self.cursor.row.saturating_sub(self.page - 1), self.cursor.row);
        let shown = self.top..count.min(self.top + self.page);
        let rows = match &matches {
            Some(matches) => matches[shown].iter().flat_map(|&row| self.listing.rows(world, row..row + 1)).collect(),
            None => self.listing.rows(world, shown),
        };
        if count == 0 && matches.is_some() {
            theme::write(buffer, list, &Line::styled("Nothing matches.", theme::DIM));
        }
        let places = self.place_columns(&columns, list);
        for &(column, x, width) in &places {
            theme::write(buffer, Rect { x, width, ..heading }, &Line::styled(columns[column].0.as_str(), theme::DIM));
        }
        for ((index, row), line) in (self.top..).zip(rows).zip(list.rows()) {
            seat.hotspots.push((line, Hotspot::Cell(index, self.cursor.column)));
            for &(column, x, width) in &places {
                let cell = Rect { x, width, ..line };
                row.get(column).into_iter().for_each(|text| theme::write(buffer, cell, text));
                seat.hotspots.push((cell, Hotspot::Cell(index, column)));
                if index == self.cursor.row && (!self.listing.is_grid() || column == self.cursor.column) {
                    let lit = if self.listing.is_grid() { cell } else { line };
                    buffer.set_style(lit, Style::reset().patch(theme::SELECTED));
                }
            }
            if index == self.cursor.row {
                buffer.set_string(line.x - 1, line.y, ">", theme::KEY);
            }
        }
    }

    fn frame(&self, world: &World, count: usize, page: usize) -> Block<'static> {
        let title = Span::styled(format!(" {} ", self.listing.title(world)), theme::HEADING);
        let mut frame = Block::bordered().border_type(BorderType::Rounded).border_style(theme::FRAME).title(title);
        if self.typing || !self.filter.is_empty() {
            let caret = if self.typing { "_" } else { "" };
            frame = frame.title(Line::styled(format!(" Find: {}{caret} ", self.filter), theme::NOTICE).right_aligned());
        }
        if count > page {
            frame = frame.title_bottom(
                Line::styled(format!(" {} of {count} ", self.cursor.row + 1), theme::DIM).right_aligned(),
            );
        }
        frame
    }

    /// Each visible column's number, left edge and width. A grid scrolls sideways behind its first.
    fn place_columns(&mut self, columns: &[Column], list: Rect) -> Vec<(usize, u16, u16)> {
        let gap = u16::from(columns.len() < 20);
        let span = |range: Range<usize>| columns[range].iter().map(|column| column.1 + gap).sum::<u16>();
        if self.listing.is_grid() {
            self.first_column = self.first_column.min(self.cursor.column);
            while self.first_column < self.cursor.column
                && span(0..1) + span(self.first_column..self.cursor.column + 1) > list.width
            {
                self.first_column += 1;
            }
        }
        let rest = (list.width + gap).saturating_sub(span(0..columns.len()));
        let mut x = list.x;
        let place = |column: usize| {
            let width = if columns[column].1 == 0 { rest } else { columns[column].1 };
            let left = x;
            x += width + gap;
            (left < list.right()).then(|| (column, left, width.min(list.right() - left)))
        };
        (0..1).chain(self.first_column..columns.len()).map_while(place).collect()
    }
}

pub fn columns<const N: usize>(columns: [(&str, u16); N]) -> Vec<Column> {
    columns.map(|(heading, width)| (heading.into(), width)).into()
}

/// The part of a short list that is asked for.
pub fn slice<T>(rows: impl IntoIterator<Item = T>, range: Range<usize>) -> Vec<T> {
    rows.into_iter().skip(range.start).take(range.len()).collect()
}
