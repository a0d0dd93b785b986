//! The one kind of screen besides the map: a list that scrolls, filters and answers keys.

use std::{collections::BTreeSet, ops::Range};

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
    filter::{Filter, Sort},
    seat::{Hotspot, Seat, movement},
    text, theme,
    tool::ToolKind,
};
use crate::{
    defs::{Action, Key},
    sim::{
        core::{Tick, UnitId, World},
        map::Pos,
    },
};

pub use super::filter::Row;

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
    Open(Box<Table>),
    /// Close every screen, and look here.
    Show(Pos),
    /// Close every screen, and keep the cursor on this unit.
    Follow(UnitId),
    Use(ToolKind),
    /// Close every screen, and do this.
    Do(Action),
    /// Stay, and move the cursor.
    Move(Action),
    Ask(Request),
}

impl Flow {
    pub fn open(screen: Table) -> Self {
        Self::Open(Box::new(screen))
    }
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
    fn act(&mut self, _action: Action, _at: Cursor, _world: &World, _seat: &mut Seat) -> Flow {
        Flow::Pass
    }

    /// Whether rows can be selected, for `act_on_all`.
    fn takes_many(&self) -> bool {
        false
    }

    /// Whether Enter changes a setting where it stands. There, the Enter that ends a filter does nothing more.
    fn changes_in_place(&self) -> bool {
        false
    }

    /// Does to each of these rows what the action would do to the one under the cursor.
    fn act_on_all(&mut self, _action: Action, _at: Cursor, _rows: &[usize], _world: &World, _seat: &mut Seat) -> Flow {
        Flow::Pass
    }

    /// Takes a key as it is, whatever action it stands for.
    fn catch(&mut self, _key: Key) -> Option<Flow> {
        None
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
    filter: Filter,
    /// By their places in the whole list. Time stands still while there are any, so that those hold.
    selected: BTreeSet<usize>,
    /// The time and the length of the list when it was last looked at. If a step changes them, the selection is dropped.
    seen: (Tick, usize),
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
            filter: Filter::default(),
            selected: BTreeSet::new(),
            seen: (Tick(0), 0),
        }
    }

    pub fn on_row(self, row: usize) -> Self {
        Self { cursor: Cursor { row, ..self.cursor }, ..self }
    }

    pub fn searching(mut self) -> Self {
        self.filter.is_typing = true;
        self
    }

    pub fn holds_time(&self) -> bool {
        self.listing.holds_time() || self.filter.holds_time() || !self.selected.is_empty()
    }

    pub fn is_gone(&self, world: &World) -> bool {
        self.listing.is_gone(world)
    }

    pub fn hints(&self, world: &World) -> Vec<Hint> {
        if self.filter.is_typing {
            return vec![(Action::Up, "Move"), (Action::Confirm, "Choose"), (Action::Back, "Back")];
        }
        let filter = (self.listing.floats().is_none()).then_some((Action::Filter, "Filter"));
        let sort = self.can_sort(world).then_some((Action::Sort, "Sort"));
        let select =
            [(Action::Select, "Select"), (Action::SelectAll, "All")].into_iter().filter(|_| self.listing.takes_many());
        let own = self.listing.hints(world).into_iter();
        own.chain([(Action::Back, "Back")])
            .chain(select)
            .chain(filter)
            .chain(sort)
            .chain([(Action::Pause, "Pause"), (Action::Help, "Help")])
            .collect()
    }

    /// Keeps the cursor on the list, and returns the list's length and the listing's own cursor.
    fn settle(&mut self, world: &World) -> (usize, Option<Cursor>) {
        let (length, columns) = (self.listing.len(world), self.listing.columns(world).len());
        if std::mem::replace(&mut self.seen, (world.now(), length)) != self.seen {
            self.selected.clear();
        }
        self.filter.sift(self.seen, columns, || self.listing.rows(world, 0..length));
        let count = self.filter.rows().map_or(length, <[_]>::len);
        self.cursor.row = self.cursor.row.min(count.saturating_sub(1));
        if self.listing.is_grid() {
            self.cursor.column = self.cursor.column.min(columns - 1).max(1);
        }
        let row = (count > 0).then(|| self.place_of(self.cursor.row));
        (count, row.map(|row| Cursor { row, ..self.cursor }))
    }

    pub fn is_typing(&self) -> bool {
        self.filter.is_typing
    }

    pub fn catch(&mut self, key: Key) -> Option<Flow> {
        self.listing.catch(key)
    }

    fn can_sort(&self, world: &World) -> bool {
        self.listing.floats().is_none()
            && self.listing.columns(world).iter().filter(|column| !column.0.is_empty()).count() > 1
    }

    /// A grid goes by the cursor's column, and a list by each in turn. After the last it is as it was.
    fn sort_anew(&mut self, world: &World) {
        let (count, last) = (self.listing.columns(world).len(), self.filter.sort().map(|sort| sort.column));
        let column = if self.listing.is_grid() {
            Some(self.cursor.column).filter(|&column| Some(column) != last)
        } else {
            Some(last.map_or(0, |column| column + 1)).filter(|&column| column < count)
        };
        self.filter.sort_by(column.map(|column| Sort { column, is_reversed: false }));
        self.cursor.row = 0;
    }

    fn select(&mut self, action: Action, world: &World) {
        let (count, Some(at)) = self.settle(world) else { return };
        if action == Action::Select {
            if !self.selected.remove(&at.row) {
                self.selected.insert(at.row);
            }
            self.cursor.row += 1;
        } else if std::mem::take(&mut self.selected).is_empty() {
            self.selected = (0..count).map(|shown| self.place_of(shown)).collect();
        }
    }

    /// In the order of the whole list. A key must not change what a filter hides.
    fn selected_and_shown(&self, count: usize) -> Vec<usize> {
        if self.selected.is_empty() {
            return Vec::new();
        }
        let mut rows: Vec<_> =
            (0..count).map(|shown| self.place_of(shown)).filter(|row| self.selected.contains(row)).collect();
        rows.sort_unstable();
        rows
    }

    /// The row under the cursor, if any of it is cut off.
    fn in_full(&mut self, at: Cursor, columns: &[Column], world: &World, list: Rect) -> Option<Line<'static>> {
        let row = self.listing.rows(world, at.row..at.row + 1).pop()?;
        let is_cut =
            |&(column, _, width): &(usize, u16, u16)| row.get(column).is_some_and(|cell| cell.width() > width.into());
        let cut = self.place_columns(columns, list).into_iter().filter(is_cut);
        let texts: Vec<_> = cut.map(|(column, ..)| row[column].to_string()).collect();
        (!texts.is_empty()).then(|| texts.join(": ").into())
    }

    /// Where a row that is shown lies in the whole list.
    fn place_of(&self, shown: usize) -> usize {
        self.filter.rows().map_or(shown, |rows| rows[shown].0)
    }

    /// Takes a key as text, if a filter is being typed.
    pub fn type_key(&mut self, key: Key) -> bool {
        match key {
            Key::Char(letter) if self.filter.is_typing => self.filter.push(letter),
            Key::BACKSPACE if self.filter.is_typing && !self.filter.text.is_empty() => _ = self.filter.text.pop(),
            _ => return false,
        }
        self.cursor.row = 0;
        true
    }

    pub fn click(&mut self, row: usize, column: usize, world: &World, seat: &mut Seat) -> Flow {
        let again = self.cursor.row == row && (!self.listing.is_grid() || self.cursor.column == column);
        self.cursor = Cursor { row, column };
        if again { self.act(Action::Confirm, world, seat) } else { Flow::Stay }
    }

    pub fn act(&mut self, action: Action, world: &World, seat: &mut Seat) -> Flow {
        let floats = self.listing.floats().is_some();
        let sideways = matches!(action, Action::Left | Action::Right) && !self.listing.is_grid();
        let action = match action {
            Action::Left if sideways => Action::Less,
            Action::Right if sideways => Action::More,
            other => other,
        };
        if action == Action::Confirm && self.listing.changes_in_place() && std::mem::take(&mut self.filter.is_typing) {
            return Flow::Stay;
        }
        // In a full list, the first key that is not text ends the typing.
        self.filter.is_typing &= floats || action == Action::Back;
        match (action, movement(action)) {
            (Action::FarUp, _) => self.cursor.row = self.cursor.row.saturating_sub(self.page),
            (Action::FarDown, _) => self.cursor.row = self.cursor.row.saturating_add(self.page),
            (Action::First, _) => self.cursor.row = 0,
            (Action::Last, _) => self.cursor.row = usize::MAX,
            (_, Some((across, down))) => {
                self.cursor.row = self.cursor.row.saturating_add_signed(down.into());
                self.cursor.column = self.cursor.column.saturating_add_signed(across.into());
            }
            (Action::Filter, _) => self.filter.is_typing = true,
            (Action::Sort, _) if self.can_sort(world) => self.sort_anew(world),
            (Action::Reverse, _) if self.can_sort(world) => {
                let sort = self.filter.sort().unwrap_or(Sort { column: self.cursor.column, is_reversed: false });
                self.filter.sort_by(Some(Sort { is_reversed: !sort.is_reversed, ..sort }));
            }
            (Action::Select | Action::SelectAll, _) if self.listing.takes_many() => self.select(action, world),
            (Action::Back, _) if !self.selected.is_empty() => self.selected.clear(),
            (Action::Back, _) if floats || !self.filter.is_typing && self.filter.text.is_empty() => return Flow::Close,
            (Action::Back, _) => self.filter = Filter::default(),
            _ => {
                let (count, Some(at)) = self.settle(world) else { return Flow::Pass };
                let mut rows = self.selected_and_shown(count);
                if rows.is_empty() {
                    rows.push(at.row);
                }
                self.filter.forget();
                return match self.listing.act_on_all(action, at, &rows, world, seat) {
                    Flow::Pass => self.listing.act(action, at, world, seat),
                    flow => flow,
                };
            }
        }
        self.settle(world);
        Flow::Stay
    }

    pub fn draw(&mut self, world: &World, seat: &mut Seat, body: Rect, buffer: &mut Buffer) {
        let (count, at) = self.settle(world);
        let (columns, above) = (self.listing.columns(world), self.listing.above(world));
        let width = self.listing.floats().unwrap_or(body.width).min(body.width);
        let inside = Rect { width: width - 4, ..body };
        let below =
            at.and_then(|at| self.listing.below(world, at).or_else(|| self.in_full(at, &columns, world, inside)));
        let wrapped = |line: &Line| text::wrapped(&line.to_string(), usize::from(width) - 4).len() as u16;
        let above_rows = above.iter().map(wrapped).sum::<u16>() + u16::from(!above.is_empty() && count > 0);
        let heading_rows = u16::from(columns.iter().any(|column| !column.0.is_empty()));
        let below_rows =
            below.as_ref().map_or(0, |below| 1 + if wrapped(below) > 2 { wrapped(below).min(6) } else { 2 });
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
        let rows = match self.filter.rows() {
            Some(rows) => rows[shown].iter().map(|(_, row)| row.clone()).collect(),
            None => self.listing.rows(world, shown),
        };
        if count == 0 && self.filter.rows().is_some() {
            text::write(buffer, list, &Line::styled("Nothing matches.", theme::DIM));
        }
        let places = self.place_columns(&columns, list);
        for &(column, x, width) in &places {
            let style =
                if self.filter.sort().is_some_and(|sort| sort.column == column) { theme::KEY } else { theme::DIM };
            text::write(buffer, Rect { x, width, ..heading }, &Line::styled(columns[column].0.as_str(), style));
        }
        for ((index, row), line) in (self.top..).zip(rows).zip(list.rows()) {
            seat.hotspots.push((line, Hotspot::Cell(index, self.cursor.column)));
            for &(column, x, width) in &places {
                let cell = Rect { x, width, ..line };
                if let Some(text) = row.get(column) {
                    text::write(buffer, cell, text);
                }
                seat.hotspots.push((cell, Hotspot::Cell(index, column)));
                if index == self.cursor.row && (!self.listing.is_grid() || column == self.cursor.column) {
                    let lit = if self.listing.is_grid() { cell } else { line };
                    buffer.set_style(lit, Style::reset().patch(theme::SELECTED));
                }
            }
            if self.selected.contains(&self.place_of(index)) {
                buffer.set_string(line.x - 1, line.y, "*", theme::KEY);
            } else if index == self.cursor.row {
                buffer.set_string(line.x - 1, line.y, ">", theme::KEY);
            }
        }
    }

    fn frame(&self, world: &World, count: usize, page: usize) -> Block<'static> {
        let title = Span::styled(format!(" {} ", self.listing.title(world)), theme::HEADING);
        let mut frame = Block::bordered().border_type(BorderType::Rounded).border_style(theme::FRAME).title(title);
        if self.filter.is_typing || !self.filter.text.is_empty() {
            let held = if self.filter.holds_time() { "Time stands still. " } else { "" };
            let caret = if self.filter.is_typing { "_" } else { "" };
            frame = frame.title(
                Line::styled(format!(" {held}Find: {}{caret} ", self.filter.text), theme::NOTICE).right_aligned(),
            );
        }
        let mut state = Vec::new();
        if let Some(sort) = self.filter.sort() {
            let heading = self.listing.columns(world).into_iter().nth(sort.column).unwrap_or_default().0;
            state.push(format!(
                "By {heading}, {}; {} turns it round.",
                if sort.is_reversed { "downwards" } else { "upwards" },
                world.defs.keys.label(Action::Reverse)
            ));
        }
        if !self.selected.is_empty() {
            state.push(format!("{} selected; time stands still.", self.selected.len()));
        } else if self.filter.holds_time() && self.filter.text.is_empty() {
            state.push("Time stands still.".into());
        }
        if !state.is_empty() {
            frame = frame.title_bottom(Span::styled(format!(" {} ", state.join(" ")), theme::NOTICE));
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
