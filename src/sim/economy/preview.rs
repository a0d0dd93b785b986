//! What a command would do, in edits and in words.

use std::collections::BTreeMap;

use super::edit::Edit;
use crate::{
    defs::{Amounts, ItemId},
    sim::{
        core::{Refusal, World},
        map::{Area, Pos},
    },
};

#[derive(Debug, Default)]
pub struct Preview {
    pub edits: Vec<Edit>,
    /// Tiles that it passes over. Like the words, they tell only of what has been seen.
    pub refused: Vec<Pos>,
    /// "12 trees, for 120 wood".
    pub summary: String,
    /// Why it may not do what the player hopes.
    pub caution: Option<String>,
}

impl Preview {
    pub fn saying(summary: String) -> Self {
        Self { summary, ..Self::default() }
    }

    pub fn or_refuse(self, refusal: Refusal) -> Result<Self, Refusal> {
        if self.edits.is_empty() { Err(refusal) } else { Ok(self) }
    }

    /// For a command that reaches into the fog. A refusal would tell that there is nothing there.
    pub fn over(mut self, world: &World, area: Area, refusal: Refusal) -> Result<Self, Refusal> {
        if area.tiles().all(|at| world.map.is_seen(at)) {
            return self.or_refuse(refusal);
        }
        self.summary += if self.summary.is_empty() { "Whatever the fog hides" } else { ", and whatever the fog hides" };
        Ok(self)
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

/// Adds goods to a sum.
pub fn add_up(totals: &mut BTreeMap<ItemId, u32>, goods: &Amounts) {
    for (item, count) in goods.iter() {
        let total = totals.entry(item).or_default();
        *total = total.saturating_add(count);
    }
}
