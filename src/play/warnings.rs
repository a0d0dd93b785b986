//! Which dangers and alerts are news.

use std::collections::BTreeMap;

use crate::{
    defs::Ticks,
    sim::{
        core::{LogEntry, Tick, Tone, World},
        views,
    },
};

#[derive(Default)]
pub struct Warnings {
    /// Each trouble that has been seen lately, and when last.
    known_alerts: BTreeMap<String, Tick>,
    /// When the latest danger that has been noticed came, and what it was.
    last_danger: Option<(Tick, String)>,
}

impl Warnings {
    /// For a colony whose past dangers have been seen.
    pub fn knowing(world: &World) -> Self {
        let last = world.colony.log.iter().rfind(|entry| entry.tone == Tone::Danger);
        Self { last_danger: last.map(|entry| (entry.tick, entry.text.clone())), ..Self::default() }
    }

    /// The life that the last tick has put at stake, once.
    pub fn new_danger(&mut self, world: &World) -> Option<LogEntry> {
        // A scenario's commands are logged under the tick before.
        let mut latest = world.colony.log.iter().rev().take_while(|entry| world.now() - entry.tick <= Ticks(1));
        let danger = latest.find(|entry| entry.tone == Tone::Danger)?;
        let noticed = Some((danger.tick, danger.text.clone()));
        (std::mem::replace(&mut self.last_danger, noticed) != self.last_danger).then(|| danger.clone())
    }

    /// The gravest that has not been seen for a day.
    pub fn new_alert(&mut self, world: &World) -> Option<String> {
        let mut gravest = None;
        for alert in views::alerts(world) {
            if self.known_alerts.insert(alert.gist(), world.now()).is_none() {
                gravest.get_or_insert(alert.text);
            }
        }
        self.known_alerts.retain(|_, seen| world.now() - *seen < Ticks::DAY);
        gravest
    }
}
