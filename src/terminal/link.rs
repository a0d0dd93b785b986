//! The way to the player's eyes. It takes a frame only when there is room, so frames are skipped and never queued.
//!
//! An SSH server buffers megabytes for a client that has gone quiet, so a write that succeeds proves nothing.
//! Each frame therefore ends by asking where the cursor is, and counts as under way until the terminal answers.

use std::{
    collections::VecDeque,
    io::Write,
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use super::events::{Event, Stimulus};

const QUESTION: &[u8] = b"\x1b[6n";
/// How many frames may be under way, and how many bytes. That is enough for a round trip of half a second.
const WINDOW: (usize, usize) = (5, 1500);
/// An answer can be lost, so after this long a key is answered whatever is under way.
const OVERDUE: Duration = Duration::from_secs(3);
/// A question is given up after this long; the first one sooner, since some terminals never answer.
const LOST: Duration = Duration::from_secs(10);
const IGNORED: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Haste {
    /// The colony has moved on.
    Routine,
    /// The player has done something, and gets room that routine frames leave.
    Reply,
}

pub struct Link {
    writer: Sender<Vec<u8>>,
    /// When each write that has not returned was begun.
    writing: VecDeque<Instant>,
    /// When each frame that is under way was sent, and its size.
    unseen: VecDeque<(Instant, usize)>,
    /// A terminal that has never answered is not waited for, and not asked again.
    answers: bool,
    /// When each question that is still open was asked. Unlike a frame, none is written off to make room.
    questions: VecDeque<Instant>,
    last_answer: Option<Instant>,
    /// The slowest of the recent ones.
    round_trip: Duration,
}

impl Link {
    /// Writes on a thread of its own, since a write to a stalled terminal never returns.
    pub fn open(mut terminal: impl Write + Send + 'static, events: Sender<Stimulus>) -> Self {
        let (writer, frames) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            for frame in frames {
                let is_written = terminal.write_all(&frame).and_then(|()| terminal.flush()).is_ok();
                _ = events.send(if is_written { Stimulus::Written } else { Stimulus::Event(Event::HangUp) });
            }
        });
        let (writing, unseen, questions, round_trip) = Default::default();
        Self { writer, writing, unseen, answers: false, questions, last_answer: None, round_trip }
    }

    pub fn has_room(&mut self, haste: Haste) -> bool {
        if haste == Haste::Reply && self.answers && self.unseen.front().is_some_and(|frame| frame.0.elapsed() > OVERDUE)
        {
            self.unseen.clear();
        }
        let (share, bytes) =
            (if haste == Haste::Reply { 4 } else { 1 }, self.unseen.iter().map(|frame| frame.1).sum::<usize>());
        self.writing.is_empty() && (!self.answers || self.unseen.len() < share * WINDOW.0 && bytes < share * WINDOW.1)
    }

    pub fn send_frame(&mut self, mut frame: Vec<u8>) {
        if self.answers || self.unseen.is_empty() {
            self.unseen.push_back((Instant::now(), frame.len()));
            self.questions.push_back(Instant::now());
            frame.extend(QUESTION);
        }
        self.send(frame);
    }

    pub fn send(&mut self, bytes: Vec<u8>) {
        self.writing.push_back(Instant::now());
        _ = self.writer.send(bytes);
    }

    pub fn written(&mut self) {
        self.writing.pop_front();
    }

    pub fn answered(&mut self) {
        (self.answers, self.last_answer) = (true, Some(Instant::now()));
        self.unseen.pop_front();
        if let Some(asked) = self.questions.pop_front() {
            self.round_trip = asked.elapsed().max(self.round_trip * 7 / 8);
        }
    }

    /// Answers are told apart only by their order, so after a lost one every question seems to be answered by the next.
    /// That shows when the link falls quiet with one still open, although an answer has come since it was asked.
    pub fn make_up_for_lost_answers(&mut self) {
        let (Some(answered), Some(&asked)) = (self.last_answer, self.questions.back()) else { return };
        if answered > asked
            && answered.elapsed() > Duration::from_secs(1) + 2 * self.round_trip
            && self.questions.len() == 1
        {
            self.forget_questions();
        }
    }

    /// While the game was stopped, the shell got their answers.
    pub fn forget_questions(&mut self) {
        if self.answers {
            self.unseen.clear();
            self.questions.clear();
        }
    }

    pub fn has_answered(&self) -> bool {
        self.answers
    }

    /// How long the oldest frame has been on its way.
    pub fn lag(&self) -> Duration {
        let unseen = self.unseen.front().filter(|_| self.answers).map(|frame| frame.0);
        unseen.into_iter().chain(self.writing.front().copied()).min().map_or(Duration::ZERO, |sent| sent.elapsed())
    }

    pub fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }

    /// Whether an answer may yet come, which would be typed into the shell if the game had left.
    pub fn expects_answer(&self) -> bool {
        self.questions.back().is_some_and(|asked| asked.elapsed() < if self.answers { LOST } else { IGNORED })
    }

    /// How long it is worth waiting for what has just been sent to be answered.
    pub fn longest_wait(&self) -> Duration {
        let is_stalled = self.lag() > LOST;
        match self.answers {
            true if is_stalled => Duration::from_millis(400),
            true => (Duration::from_secs(2) + 2 * self.round_trip.max(self.lag())).min(LOST),
            false => IGNORED,
        }
    }
}
