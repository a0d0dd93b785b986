//! Keys, the mouse and signals, on one channel.

use std::{
    io,
    sync::{Arc, mpsc::Sender},
    thread,
};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::{
    defs::{Defs, Key, Problems},
    ui::{Input, Mouse},
};

pub enum Event {
    Input(Input),
    Resized,
    /// The definition files have changed.
    Definitions(Result<Arc<Defs>, Problems>),
    /// The terminal has gone, or the process is told to end.
    HangUp,
}

/// Catches signals from now on. Input is read once the returned function is called.
pub fn listen(sender: Sender<Event>) -> io::Result<impl FnOnce()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let sender = sender.clone();
        thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Event::HangUp)));
    }
    // Never joined: once the terminal has gone, crossterm's `read` may not return.
    Ok(move || _ = thread::spawn(move || read_input(&sender)))
}

fn read_input(sender: &Sender<Event>) {
    while let Ok(read) = event::read() {
        let events = match read {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                keys(key).map(Input::Key).map(Event::Input).collect()
            }
            event::Event::Mouse(event) => {
                let at = Position::new(event.column, event.row);
                Vec::from_iter(mouse(event.kind).map(|mouse| Event::Input(Input::Mouse(mouse, at))))
            }
            event::Event::Resize(..) => vec![Event::Resized],
            _ => Vec::new(),
        };
        if events.into_iter().try_for_each(|event| sender.send(event)).is_err() {
            return;
        }
    }
    _ = sender.send(Event::HangUp);
}

fn keys(event: KeyEvent) -> impl Iterator<Item = Key> {
    let shift = if event.modifiers.contains(KeyModifiers::SHIFT) { "S-" } else { "" };
    let key = match event.code {
        // AltGr arrives as Ctrl and Alt together, and only types a character.
        KeyCode::Char(letter) if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => match letter {
            'h' => Some(Key::BACKSPACE),
            'j' => Some(Key::ENTER),
            letter => Some(Key::Control(letter)),
        },
        KeyCode::Char(letter) => (!letter.is_control()).then_some(Key::Char(letter)),
        KeyCode::BackTab => "S-Tab".parse().ok(),
        code => format!("{shift}{code:?}").parse().or_else(|_| format!("{code:?}").parse()).ok(),
    };
    // Over a slow link, Esc and the next key arrive together and read as Alt.
    let esc = (event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT).then_some(Key::ESC);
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
