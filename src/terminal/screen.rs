//! Takes over the terminal, writes only what has changed, and always gives it back.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use crossterm::{
    cursor,
    event::{DisableMouseCapture, EnableMouseCapture},
    execute, queue, style,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
};

use super::PlayError;

/// A larger terminal is drawn as this large.
const LARGEST: u16 = 1000;

pub struct Screen {
    backend: CrosstermBackend<BufWriter<Stdout>>,
    shown: Buffer,
}

impl Screen {
    pub fn open() -> Result<Self, PlayError> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(PlayError::NoTerminal);
        }
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut screen = Self { backend, shown: Buffer::default() };
        terminal::enable_raw_mode()?;
        execute!(screen.backend, EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
        Ok(screen)
    }

    /// An unchanged frame writes nothing at all.
    pub fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let mut frame = Buffer::empty(Rect::new(0, 0, width.min(LARGEST), height.min(LARGEST)));
        draw(&mut frame);
        if frame.area != self.shown.area {
            queue!(self.backend, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let changes = self.shown.diff(&frame);
        if !changes.is_empty() {
            self.backend.draw(changes.into_iter())?;
        }
        self.shown = frame;
        Write::flush(&mut self.backend)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Errors are of no interest: after a hang-up there is no terminal to restore.
fn restore() {
    _ = execute!(io::stdout(), style::ResetColor, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}
