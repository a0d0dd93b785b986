//! Takes over the terminal, shows frames on it, and always gives it back.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IsTerminal, Write},
    os::fd::AsFd,
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use crossterm::terminal;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};

use super::{
    events::{Event, Stimulus},
    input::{Decoder, Heard},
    link::{Haste, Link},
    paint::Painter,
    process,
};
use crate::ui::Charset;

/// A larger terminal is drawn as this large.
const LARGEST: u16 = 1000;
/// The other screen, no cursor, no wrapping, marked pastes, and the mouse while a button is down. Then the reverse.
const TAKE_OVER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const GIVE_BACK: &[u8] = b"\x1b[m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h";
/// A character of ambiguous width at the top left. Where the cursor ends up tells how wide those are here.
const PROBE: &str = "\x1b[H─";
const AFTER_A_WIDE_PROBE: Position = Position::new(2, 0);
/// How long a signal that has been sent may take to be heard.
const SIGNAL: Duration = Duration::from_millis(300);

pub struct Screen {
    link: Link,
    painter: Painter,
    decoder: Decoder,
    last_bytes: Instant,
    stimuli: Receiver<Stimulus>,
    pub sender: Sender<Stimulus>,
    events: VecDeque<Event>,
    /// Why a frame is owed, if one is.
    owed: Option<Haste>,
    is_ours: bool,
    is_probing: bool,
    ambiguous_is_wide: bool,
}

pub fn is_there() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Screen {
    pub fn open(charset: Charset) -> io::Result<Self> {
        // Signals are caught before the terminal is changed, so that none can leave it changed.
        let (sender, stimuli) = mpsc::channel();
        process::catch_signals(&sender)?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            _ = terminal::disable_raw_mode();
            _ = io::stdout().write_all(GIVE_BACK).and_then(|()| io::stdout().flush());
            report(panic);
            // A game that has gone wrong on any thread must not go on to save.
            std::process::exit(101);
        }));
        let mut screen = Self {
            link: Link::open(File::from(io::stdout().as_fd().try_clone_to_owned()?), sender.clone()),
            painter: Painter::default(),
            decoder: Decoder::default(),
            last_bytes: Instant::now(),
            stimuli,
            sender,
            events: VecDeque::new(),
            owed: None,
            is_ours: false,
            is_probing: false,
            ambiguous_is_wide: false,
        };
        screen.take_over()?;
        if screen.is_ours && charset == Charset::Unicode {
            screen.link.send_frame(PROBE.into());
            screen.is_probing = true;
        }
        process::read_input(screen.sender.clone());
        Ok(screen)
    }

    /// Waits until the game is in the foreground, unless it is told to end first, as by `kill %1`.
    fn take_over(&mut self) -> io::Result<()> {
        while process::is_in_background() {
            if self.hears_within(SIGNAL, |event| matches!(event, Event::HangUp)) {
                return Ok(());
            }
            if process::is_in_background() {
                process::stop_for_the_terminal();
            }
        }
        // The shell has set the terminal its own way if the game was stopped, and crossterm must forget its note of it.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.link.forget_questions();
        self.link.send(TAKE_OVER.into());
        (self.painter, self.owed, self.is_ours) = (Painter::default(), Some(Haste::Reply), true);
        Ok(())
    }

    /// Returns whether the terminal took all that was written.
    pub fn give_back(&mut self) -> bool {
        if !std::mem::take(&mut self.is_ours) {
            return !self.link.is_writing();
        }
        // Whatever the terminal sent before it answers this last question would otherwise be typed into the shell.
        let can_listen = !process::is_in_background();
        if can_listen && self.link.has_answered() {
            self.link.send_frame(GIVE_BACK.into());
        } else {
            self.link.send(GIVE_BACK.into());
        }
        let deadline = Instant::now() + self.link.longest_wait();
        while Instant::now() < deadline && (self.link.is_writing() || can_listen && self.link.expects_answer()) {
            self.listen(Duration::from_millis(50));
            if self.has(|event| matches!(event, Event::HangUp)) {
                break;
            }
        }
        self.events.retain(|event| !matches!(event, Event::Input(_) | Event::Paste(_)));
        // A shell that has taken the terminal back has set it its own way.
        if !process::is_in_background() {
            _ = terminal::disable_raw_mode();
        }
        !self.link.is_writing()
    }

    /// Stops until `fg`. On Ctrl+Z the rest of the job is stopped too; a signal has reached whom it was meant for.
    pub fn suspend(&mut self, is_by_key: bool) {
        self.give_back();
        if is_by_key && process::signal_the_whole_job() {
            self.hears_within(SIGNAL, |event| matches!(event, Event::Suspend));
        }
        self.events.retain(|event| !matches!(event, Event::Suspend));
        if !self.has(|event| matches!(event, Event::HangUp)) {
            process::stop();
            // Its SIGCONT must not bring on a second take-over.
            let deadline = Instant::now() + SIGNAL;
            while Instant::now() < deadline && !matches!(self.listen(SIGNAL / 10), Listened::Continued) {}
            self.resume();
        }
    }

    fn resume(&mut self) {
        if self.take_over().is_err() {
            self.events.push_back(Event::HangUp);
        }
    }

    pub fn owe(&mut self, haste: Haste) {
        self.owed = if self.owed > Some(haste) { self.owed } else { Some(haste) };
    }

    /// Draws the frame that is owed, if the link has room for it. Returns how many bytes that took.
    pub fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> usize {
        if !self.is_ours || self.owed.take_if(|haste| self.link.has_room(*haste)).is_none() {
            return 0;
        }
        // A terminal that was never told its size reports none.
        let size = terminal::window_size().ok().map(|size| (size.columns, size.rows));
        let (width, height) = size.filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
        let mut frame = Buffer::empty(Rect::new(0, 0, width.min(LARGEST), height.min(LARGEST)));
        draw(&mut frame);
        if self.ambiguous_is_wide {
            Charset::Unambiguous.fit(&mut frame);
        }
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
        if self.events.is_empty() {
            match self.listen(time) {
                Listened::Nothing => return None,
                Listened::Continued => self.resume(),
                Listened::Something => {}
            }
        }
        let event = self.events.pop_front().unwrap_or(Event::Other);
        if matches!(event, Event::Input(_) | Event::Paste(_) | Event::Mods) {
            self.owe(Haste::Reply);
        }
        Some(event)
    }

    fn has(&self, is_it: fn(&Event) -> bool) -> bool {
        self.events.iter().any(is_it)
    }

    fn hears_within(&mut self, time: Duration, is_it: fn(&Event) -> bool) -> bool {
        let deadline = Instant::now() + time;
        while !self.has(is_it) && Instant::now() < deadline {
            self.listen(deadline.saturating_duration_since(Instant::now()));
        }
        self.has(is_it)
    }

    /// Takes in one stimulus, or what the decoder has stopped waiting for.
    fn listen(&mut self, time: Duration) -> Listened {
        self.link.make_up_for_lost_answers();
        let patience = self.decoder.patience(self.link.expects_answer());
        let left = patience.map(|patience| patience.saturating_sub(self.last_bytes.elapsed())).filter(|&it| it <= time);
        match self.stimuli.recv_timeout(left.unwrap_or(time)) {
            Ok(Stimulus::Bytes(bytes)) => {
                self.decoder.feed(&bytes, self.last_bytes.elapsed());
                self.last_bytes = Instant::now();
            }
            Ok(Stimulus::Resized) => self.repaint(),
            Ok(Stimulus::Continued) => return Listened::Continued,
            Ok(Stimulus::Written) => self.link.written(),
            Ok(Stimulus::Event(event)) => self.events.push_back(event),
            Err(_) if left.is_some() => self.decoder.stop_waiting(),
            Err(_) => return Listened::Nothing,
        }
        while let Some(heard) = self.decoder.pop() {
            match heard {
                Heard::Input(input) => self.events.push_back(Event::Input(input)),
                Heard::Paste(text) => self.events.push_back(Event::Paste(text)),
                Heard::Answer(cursor) => self.answered(cursor),
            }
        }
        Listened::Something
    }

    fn answered(&mut self, cursor: Position) {
        self.link.answered();
        if std::mem::take(&mut self.is_probing) && cursor == AFTER_A_WIDE_PROBE {
            self.ambiguous_is_wide = true;
            self.repaint();
        }
    }

    fn repaint(&mut self) {
        (self.painter, self.owed) = (Painter::default(), Some(Haste::Reply));
    }
}

enum Listened {
    Nothing,
    Something,
    Continued,
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.give_back();
    }
}
