//! Takes over the terminal, shows frames on it, and always gives it back.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use crossterm::terminal;
use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    events::{self, Event},
    input,
    link::{Haste, Link},
    paint::Painter,
};
use crate::ui::{Charset, Looks};

/// A larger terminal is drawn as this large.
const LARGEST: u16 = 1000;
/// The other screen, no cursor, no wrapping, and the mouse while a button is down. Then the reverse.
const TAKE_OVER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const GIVE_BACK: &[u8] = b"\x1b[m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h";
/// The longest that leaving waits for the link.
const PARTING: Duration = Duration::from_millis(400);

pub struct Screen {
    link: Link,
    painter: Painter,
    events: Receiver<Event>,
    pub sender: Sender<Event>,
    /// Why a frame is owed, if one is.
    owed: Option<Haste>,
    is_ours: bool,
}

pub fn is_there() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn looks() -> Looks {
    let is_bare =
        std::env::var("TERM").is_ok_and(|name| name == "dumb" || name.starts_with("vt") && !name.starts_with("vte"));
    let has_unicode = !is_bare && supports_unicode::on(supports_unicode::Stream::Stdout);
    Looks {
        color: !is_bare && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        charset: if has_unicode { Charset::Unicode } else { Charset::Ascii },
    }
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        // Signals are caught before the terminal is changed, so that none can leave it changed.
        let (sender, events) = mpsc::channel();
        events::catch_signals(sender.clone())?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            _ = terminal::disable_raw_mode();
            _ = io::stdout().write_all(GIVE_BACK).and_then(|()| io::stdout().flush());
            report(panic);
            // A game that has gone wrong on any thread must not go on to save.
            std::process::exit(101);
        }));
        let link = Link::open(sender.clone())?;
        let mut screen = Self { link, painter: Painter::default(), events, sender, owed: None, is_ours: false };
        screen.take_over()?;
        input::listen(screen.sender.clone());
        Ok(screen)
    }

    fn take_over(&mut self) -> io::Result<()> {
        // The shell has set the terminal its own way if the game was stopped, and crossterm must forget its note of it.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.link.send(TAKE_OVER.into());
        (self.painter, self.owed, self.is_ours) = (Painter::default(), Some(Haste::Reply), true);
        Ok(())
    }

    /// Returns whether the terminal took all that was written.
    pub fn give_back(&mut self) -> bool {
        if std::mem::take(&mut self.is_ours) {
            self.link.send(GIVE_BACK.into());
            let deadline = Instant::now() + PARTING;
            while (self.link.is_writing() || self.link.expects_answer())
                && let Ok(event) = self.events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
                && !matches!(event, Event::HangUp)
            {
                self.link.hear(&event);
            }
            _ = terminal::disable_raw_mode();
        }
        !self.link.is_writing()
    }

    /// Stops until `fg`. Where no shell could bring the game back, the system ignores the request.
    pub fn suspend(&mut self) {
        self.give_back();
        _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
        self.resume();
    }

    fn resume(&mut self) {
        if self.take_over().is_err() {
            _ = self.sender.send(Event::HangUp);
        }
    }

    pub fn owe(&mut self, haste: Haste) {
        self.owed = if self.owed > Some(haste) { self.owed } else { Some(haste) };
    }

    /// Draws the frame that is owed, if the link has room for it. Returns how many bytes that took.
    pub fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> usize {
        if self.owed.take_if(|haste| self.link.has_room(*haste)).is_none() {
            return 0;
        }
        // A terminal that was never told its size reports none.
        let size = terminal::window_size().ok().map(|size| (size.columns, size.rows));
        let (width, height) = size.filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
        let mut frame = Buffer::empty(Rect::new(0, 0, width.min(LARGEST), height.min(LARGEST)));
        draw(&mut frame);
        let bytes = self.painter.paint(frame).into_bytes();
        let count = bytes.len();
        if count > 0 {
            self.link.send_frame(bytes);
        }
        count
    }

    pub fn lag(&self) -> Duration {
        self.link.lag()
    }

    /// The next event, if one comes in time. What concerns the screen has been seen to.
    pub fn wait(&mut self, time: Duration) -> Option<Event> {
        let event = match self.events.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => return None,
            received => received.unwrap_or(Event::HangUp),
        };
        self.link.hear(&event);
        match event {
            Event::Continued => self.resume(),
            Event::Resized => (self.painter, self.owed) = (Painter::default(), Some(Haste::Reply)),
            Event::Input(_) | Event::Definitions(_) => self.owe(Haste::Reply),
            Event::Written | Event::Seen | Event::HangUp => {}
        }
        Some(event)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.give_back();
    }
}
