//! What each player has of their own.

use crate::sim::{Receipt, core::Tone, map::Pos};

const UNDO_DEPTH: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerId(pub(super) usize);

/// The latest thing that a player has been told.
#[derive(Clone, Debug)]
pub struct Notice {
    /// It counts up, so that a seat can tell a new one.
    pub number: u64,
    pub tone: Tone,
    pub text: String,
    /// Where to look.
    pub at: Option<Pos>,
}

#[derive(Default)]
pub(super) struct Player {
    /// Oldest first.
    pub receipts: Vec<Receipt>,
    pub notice: Option<Notice>,
}

impl Player {
    pub fn tell(&mut self, tone: Tone, text: String, at: Option<Pos>) {
        let number = self.notice.as_ref().map_or(1, |last| last.number + 1);
        self.notice = Some(Notice { number, tone, text, at });
    }

    pub fn remember(&mut self, receipt: Receipt) {
        if !receipt.undo.is_empty() {
            self.receipts.push(receipt);
            self.receipts.drain(..self.receipts.len().saturating_sub(UNDO_DEPTH));
        }
    }
}
