//! What a command would do, in changes and in words.

use super::{Change, Refusal};
use crate::sim::map::Pos;

pub(super) const BREACH: &str = "This would let a room's air out.";

/// What a command would do.
#[derive(Debug, Default)]
pub struct Preview {
    pub changes: Vec<Change>,
    /// Tiles that it passes over.
    pub refused: Vec<Pos>,
    /// "12 trees, for 120 wood".
    pub summary: String,
    /// Why it may not do what the player hopes.
    pub caution: Option<&'static str>,
}

impl Preview {
    pub(super) fn or_refuse(self, refusal: Refusal) -> Result<Self, Refusal> {
        if self.changes.is_empty() { Err(refusal) } else { Ok(self) }
    }
}

/// "Wall x3, Door x1", in order of first appearance.
pub fn census<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in names {
        match counts.iter_mut().find(|count| count.0 == name) {
            Some(count) => count.1 += 1,
            None => counts.push((name, 1)),
        }
    }
    let each = counts.iter().map(|(name, count)| format!("{name} x{count}"));
    each.collect::<Vec<_>>().join(", ")
}
