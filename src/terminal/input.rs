//! The thread that reads the terminal: keys, the mouse, and its word that a frame has arrived.
//!
//! crossterm's reader keeps cursor reports to itself, and spins once the terminal has gone, so termina parses the bytes.

use std::{io, sync::mpsc::Sender, thread, time::Duration};

use ratatui::layout::Position;
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
};
use termina::{
    Event as Parsed, Parser,
    escape::csi::{Csi, Cursor},
    event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind},
};

use super::events::Event;
use crate::{
    defs::Key,
    ui::{Input, Mouse},
};

const ESC: u8 = 0x1b;
/// How long the rest of a report may take to follow its first byte, which is also the Esc key.
const SPLIT: Duration = Duration::from_millis(25);
/// A sequence that is unfinished after this long was a slip, such as Alt+[, and must not swallow the next key.
const ABANDONED: Duration = Duration::from_millis(250);

/// The thread is never joined, since a read cannot be called off.
pub fn listen(events: Sender<Event>) {
    thread::spawn(move || {
        read(&events);
        events.send(Event::HangUp)
    });
}

fn arrives_within(time: Duration) -> bool {
    let timeout = time.try_into().ok();
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], timeout.as_ref()) != Ok(0)
}

fn read(events: &Sender<Event>) -> Option<()> {
    let (mut parser, mut bytes, mut reports) = (Parser::default(), [0; 1024], false);
    loop {
        if !arrives_within(ABANDONED) {
            parser = Parser::default();
        }
        let count = match rustix::io::read(io::stdin(), &mut bytes) {
            Err(Errno::INTR | Errno::AGAIN) => continue,
            read => read.ok().filter(|&count| count > 0)?,
        };
        let mut parsed = Vec::new();
        for piece in bytes[..count].chunk_by(|_, &next| next != ESC) {
            // An Esc ends whatever came before it, so that the key and a report are told apart.
            if piece[0] == ESC {
                parser.parse(&[], false);
                parsed.extend(std::mem::take(&mut parser).pop());
            }
            parser.parse(piece, true);
            parsed.extend(std::iter::from_fn(|| parser.pop()));
        }
        if bytes[count - 1] == ESC && !(reports && arrives_within(SPLIT)) {
            parser.parse(&[], false);
            parsed.extend(parser.pop());
        }
        for event in parsed.into_iter().flat_map(translate) {
            reports |= matches!(event, Event::Seen);
            events.send(event).ok()?;
        }
    }
}

fn translate(parsed: Parsed) -> Vec<Event> {
    match parsed {
        Parsed::Key(key) if key.kind != KeyEventKind::Release => keys(key).map(Input::Key).map(Event::Input).collect(),
        Parsed::Mouse(event) => {
            let at = Position::new(event.column, event.row);
            Vec::from_iter(mouse(event.kind).map(|mouse| Event::Input(Input::Mouse(mouse, at))))
        }
        Parsed::Csi(Csi::Cursor(Cursor::ActivePositionReport { .. })) => vec![Event::Seen],
        _ => Vec::new(),
    }
}

fn keys(event: KeyEvent) -> impl Iterator<Item = Key> {
    let shift = if event.modifiers.contains(Modifiers::SHIFT) { "S-" } else { "" };
    let key = match event.code {
        KeyCode::Char(letter) if event.modifiers.contains(Modifiers::CONTROL) => match letter {
            'h' => Some(Key::BACKSPACE),
            'j' => Some(Key::ENTER),
            letter => Some(Key::Control(letter)),
        },
        KeyCode::Char(letter) => (!letter.is_control()).then_some(Key::Char(letter)),
        KeyCode::Escape => Some(Key::ESC),
        KeyCode::BackTab => "S-Tab".parse().ok(),
        code => format!("{shift}{code:?}").parse().or_else(|_| format!("{code:?}").parse()).ok(),
    };
    // Over a slow link, Esc and the next key arrive together and read as Alt.
    let esc = event.modifiers.contains(Modifiers::ALT).then_some(Key::ESC);
    esc.into_iter().chain(key)
}

fn mouse(kind: MouseEventKind) -> Option<Mouse> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Mouse::Press,
        MouseEventKind::Down(MouseButton::Right) => Mouse::RightPress,
        MouseEventKind::Drag(MouseButton::Left) => Mouse::Drag,
        MouseEventKind::Up(MouseButton::Left) => Mouse::Release,
        MouseEventKind::ScrollUp => Mouse::ScrollUp,
        MouseEventKind::ScrollDown => Mouse::ScrollDown,
        _ => return None,
    })
}
