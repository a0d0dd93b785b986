//! A program on a real pseudo-terminal, with a terminal emulator at the other end.

use std::{
    collections::VecDeque,
    fs::File,
    io::{Read, Write},
    path::Path,
    process::{Child, ExitStatus},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize},
};

pub const GAME: &str = env!("CARGO_BIN_EXE_haulstead");
/// Long enough for any machine. Nothing is measured against it.
const PATIENCE: Duration = Duration::from_secs(40);
const QUESTION: &[u8] = b"\x1b[6n";

/// Nothing is read or answered except while the test waits on it.
pub struct Pty {
    master: Option<File>,
    pub child: Child,
    pub emulator: vt100::Parser,
    pub received: Vec<u8>,
    /// How many of the received bytes the emulator has been given.
    shown: usize,
    /// Answers on their way, each with when it arrives.
    replies: VecDeque<(Instant, String)>,
    pub round_trip: Duration,
    /// Characters of ambiguous width take two cells.
    pub is_east_asian: bool,
    /// Without answers, bytes seem to vanish into buffers, as they do when a network goes quiet.
    pub answers: bool,
}

impl Pty {
    /// `variables` are laid over those of a colour terminal.
    pub fn run(program: &str, arguments: &[&str], home: &Path, variables: &[(&str, &str)]) -> Self {
        let (master, slave) = pty_process::blocking::open().unwrap();
        master.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new(program)
            .args(arguments)
            .current_dir(home)
            .env_clear()
            .env("HOME", home);
        let command = command.env("PATH", "/usr/bin:/bin").env("TERM", "xterm-256color").env("LC_ALL", "C.UTF-8");
        let child = command.envs(variables.iter().copied()).spawn(slave).unwrap();
        let master = Some(File::from(std::os::fd::OwnedFd::from(master)));
        Self {
            master,
            child,
            emulator: vt100::Parser::default(),
            received: Vec::new(),
            shown: 0,
            replies: VecDeque::new(),
            round_trip: Duration::ZERO,
            is_east_asian: false,
            answers: true,
        }
    }

    pub fn game(arguments: &str, home: &Path) -> Self {
        Self::run(GAME, &Vec::from_iter(arguments.split_whitespace()), home, &[])
    }

    pub fn send(&mut self, keys: &str) {
        self.master.iter_mut().for_each(|master| _ = master.write_all(keys.as_bytes()));
    }

    /// Takes what arrives within this time, in one read. Returns how many bytes that was.
    pub fn listen(&mut self, time: Duration) -> usize {
        let Some(master) = &mut self.master else {
            std::thread::sleep(time);
            return 0;
        };
        let mut bytes = [0; 1 << 16];
        let is_ready = poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&time.try_into().unwrap())) == Ok(1);
        let count = if is_ready { master.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.received.extend(&bytes[..count]);
        self.show();
        while self.answers
            && let Some((_, reply)) = self.replies.pop_front_if(|reply| reply.0 <= Instant::now())
        {
            self.send(&reply);
        }
        count
    }

    fn show(&mut self) {
        while self.shown < self.received.len() {
            self.shown += 1;
            let so_far = &self.received[..self.shown];
            self.emulator.process(&so_far[self.shown - 1..]);
            if self.is_east_asian
                && ["─", "│", "·", "█", "…", "é", "Ж"].iter().any(|it| so_far.ends_with(it.as_bytes()))
            {
                self.emulator.process(b"!");
            }
            if so_far.ends_with(QUESTION) {
                let (row, column) = self.emulator.screen().cursor_position();
                self.replies.push_back((Instant::now() + self.round_trip, format!("\x1b[{};{}R", row + 1, column + 1)));
            }
        }
    }

    /// The next answer, for the test to deliver in its own way.
    pub fn hold_back_reply(&mut self) -> String {
        self.answers = false;
        self.until(|pty| !pty.replies.is_empty());
        self.replies.pop_front().unwrap().1
    }

    /// Until nothing more is drawn, and all is answered.
    pub fn settle(&mut self) -> &mut Self {
        self.until(|pty| pty.listen_for(Duration::from_millis(300)) == 0 && pty.replies.is_empty());
        self
    }

    pub fn listen_for(&mut self, time: Duration) -> usize {
        let (start, before) = (Instant::now(), self.received.len());
        while let Some(left) = time.checked_sub(start.elapsed()) {
            self.listen(left);
        }
        self.received.len() - before
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    pub fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened; the screen is\n{}", self.screen());
            self.listen(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(|pty| pty.screen().contains(text));
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        tcsetwinsize(
            self.master.as_ref().unwrap(),
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        self.until(Self::has_ended);
        while self.listen(Duration::ZERO) > 0 {}
        self.child.wait().unwrap()
    }

    /// Whether echo, the cursor, the main screen and the mouse are as a shell wants them.
    pub fn is_restored(&self) -> bool {
        let (screen, modes) = (self.emulator.screen(), tcgetattr(self.master.as_ref().unwrap()).unwrap().local_modes);
        modes.contains(LocalModes::ECHO | LocalModes::ICANON)
            && !screen.hide_cursor()
            && !screen.alternate_screen()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
