//! Turns a terminal's bytes into keys, clicks, pastes and answers, however the link has cut them up.
//!
//! The byte that begins every sequence is also the Esc key, and only time tells them apart. So sequences are framed here,
//! and termina, which would swallow the keys after a lone Esc, is given only whole ones.

use std::{collections::VecDeque, time::Duration};

use ratatui::layout::Position;
use termina::{
    Event as Parsed, Parser,
    escape::csi::{Csi, Cursor},
    event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind},
};

use crate::{
    defs::Key,
    ui::{Input, Mouse},
};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 64;
/// No field takes more, so the rest of a paste is not kept.
const LONGEST_PASTE: usize = 1000;

/// How long the rest of a sequence may take to follow its Esc: as a rule, and while the terminal owes an answer.
const PROMPT: Duration = Duration::from_millis(30);
const BELATED: Duration = Duration::from_secs(3);
/// Once a paste has lasted so long, Esc or Ctrl+C by itself gets the player out of it, since its end may be lost.
const STUCK: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq)]
pub enum Heard {
    Input(Input),
    Paste(String),
    /// Where the cursor is, from 0.
    Answer(Position),
}

#[derive(Default)]
pub struct Decoder {
    /// A sequence that may not be finished.
    held: Vec<u8>,
    /// How many of those bytes have been passed on as keys, for want of the rest.
    typed: usize,
    /// The Esc that is held was followed by a pause.
    was_slow: bool,
    paste: Option<String>,
    pasting_for: Duration,
    heard: VecDeque<Heard>,
}

enum Shape {
    Unfinished,
    Whole,
    /// The last byte cannot follow the others.
    Broken,
}

impl Decoder {
    /// `silence` is the time since the last bytes came.
    pub fn feed(&mut self, bytes: &[u8], silence: Duration) {
        self.pasting_for = if self.paste.is_some() { self.pasting_for + silence } else { Duration::ZERO };
        if self.pasting_for >= STUCK && matches!(bytes, [ESC | CTRL_C]) {
            self.end_paste();
        }
        // A link may cut a sequence once, but only fingers pause after each of its first two bytes.
        match self.held[..] {
            [ESC] => self.was_slow = silence > PROMPT,
            [ESC, _] if self.was_slow && silence > PROMPT => self.stop_waiting(),
            _ => {}
        }
        for &byte in bytes {
            self.push(byte);
        }
    }

    pub fn pop(&mut self) -> Option<Heard> {
        self.heard.pop_front()
    }

    /// After how much silence [`Self::stop_waiting`] is due, if it is.
    pub fn patience(&self, expects_answer: bool) -> Option<Duration> {
        if self.held.len() == self.typed || self.held[0] != ESC || self.is_no_typing() {
            return None;
        }
        Some(if expects_answer && self.held.get(1) != Some(&b'O') { BELATED } else { PROMPT })
    }

    /// Takes what is held as keys. Should it turn out to have begun a report, the rest of that is still not typed.
    pub fn stop_waiting(&mut self) {
        for index in std::mem::replace(&mut self.typed, self.held.len())..self.held.len() {
            let heard = parse(&self.held[index..=index]);
            self.pass_on(heard);
        }
    }

    fn push(&mut self, byte: u8) {
        self.held.push(byte);
        match self.shape() {
            Shape::Unfinished => {}
            Shape::Whole => self.finish(),
            Shape::Broken if self.held.len() == 1 => self.forget(),
            Shape::Broken => {
                self.held.pop();
                self.abandon();
                self.push(byte);
            }
        }
    }

    fn shape(&self) -> Shape {
        match self.held[..] {
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => Shape::Unfinished,
            [ESC, .., 0..b' '] => Shape::Broken,
            // The old form of a mouse report: three more bytes follow.
            [ESC, b'[', b'M', ref rest @ ..] if self.typed == 0 && rest.len() < 3 => Shape::Unfinished,
            [ESC, b'[', b'M', _, _, _] | [ESC, b'[' | b'O', .., b'@'..=b'~'] => Shape::Whole,
            [ESC, b'[', b'[', _] => Shape::Broken,
            [ESC, b'[', .., b'0'..=b'?'] if self.held.len() < LONGEST_SEQUENCE => Shape::Unfinished,
            [ESC, ..] => Shape::Broken,
            _ => match str::from_utf8(&self.held) {
                Ok(_) => Shape::Whole,
                Err(error) if error.error_len().is_none() => Shape::Unfinished,
                Err(_) => Shape::Broken,
            },
        }
    }

    fn has_numbers(&self) -> bool {
        matches!(self.held[..], [ESC, b'[', b'0'..=b'?', ..])
    }

    /// It came faster than anyone types, and has gone further than any two keys would.
    fn is_no_typing(&self) -> bool {
        self.typed == 0 && (self.has_numbers() || self.held.starts_with(b"\x1b[M"))
    }

    fn finish(&mut self) {
        if self.held == PASTE_BEGINS {
            self.paste.get_or_insert_default();
        } else if self.held == PASTE_ENDS {
            self.end_paste();
        } else if (self.typed == 0 || self.has_numbers())
            && let Some(heard) = parse(&self.held)
        {
            self.pass_on(Some(heard));
        } else {
            self.abandon();
        }
        self.forget();
    }

    /// What is held is no sequence that the game knows.
    fn abandon(&mut self) {
        if self.held[0] == ESC && !self.is_no_typing() {
            self.stop_waiting();
        }
        self.forget();
    }

    fn forget(&mut self) {
        self.held.clear();
        (self.typed, self.was_slow) = (0, false);
    }

    fn pass_on(&mut self, heard: Option<Heard>) {
        match (heard, &mut self.paste) {
            (Some(Heard::Input(Input::Key(key))), Some(paste)) if paste.len() < LONGEST_PASTE => {
                paste.push(if let Key::Char(letter) = key { letter } else { ' ' });
            }
            (Some(Heard::Input(_)), Some(_)) | (None, _) => {}
            (Some(heard), _) => self.heard.push_back(heard),
        }
    }

    fn end_paste(&mut self) {
        self.heard.extend(self.paste.take().map(Heard::Paste));
    }
}

fn parse(sequence: &[u8]) -> Option<Heard> {
    let mut parser = Parser::default();
    parser.parse(sequence, false);
    let parsed = parser.pop()?;
    // Where termina gives up on a sequence, it takes the rest for letters.
    let is_letter = matches!(parsed, Parsed::Key(KeyEvent { code: KeyCode::Char(_), .. }));
    if is_letter && sequence[0] == ESC {
        return None;
    }
    match parsed {
        Parsed::Key(event) if event.kind != KeyEventKind::Release => Some(Heard::Input(Input::Key(key(event)?))),
        Parsed::Mouse(event) => {
            Some(Heard::Input(Input::Mouse(mouse(event.kind)?, Position::new(event.column, event.row))))
        }
        Parsed::Csi(Csi::Cursor(Cursor::ActivePositionReport { line, col })) => {
            Some(Heard::Answer(Position::new(col.get_zero_based(), line.get_zero_based())))
        }
        _ => None,
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    let shift = if event.modifiers.contains(Modifiers::SHIFT) { "S-" } else { "" };
    match event.code {
        KeyCode::Char(letter) if event.modifiers.contains(Modifiers::CONTROL) => match letter {
            'h' => Some(Key::BACKSPACE),
            'j' => Some(Key::ENTER),
            letter => Some(Key::Control(letter)),
        },
        KeyCode::Char(letter) => (!letter.is_control()).then_some(Key::Char(letter)),
        KeyCode::Escape => Some(Key::ESC),
        KeyCode::BackTab => "S-Tab".parse().ok(),
        KeyCode::Function(number) => format!("F{number}").parse().ok(),
        code => format!("{shift}{code:?}").parse().or_else(|_| format!("{code:?}").parse()).ok(),
    }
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
