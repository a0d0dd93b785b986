//! Notices when definition files change.

use std::{sync::mpsc::Sender, thread, time::Duration};

use super::events::{Event, Stimulus};
use crate::defs::DataFolders;

/// A change must be seen twice, so that a half-written file is not read. Both looks fit in a second.
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// Looks, instead of asking to be told: that also works on network disks, and for folders yet to be made.
pub fn watch(folders: DataFolders, events: Sender<Stimulus>) {
    thread::spawn(move || {
        let mut loaded = folders.stamps();
        let mut last = loaded.clone();
        loop {
            thread::sleep(BETWEEN_LOOKS);
            let now = folders.stamps();
            if now == last && now != loaded {
                loaded = now.clone();
                if events.send(Stimulus::Event(Event::Mods)).is_err() {
                    return;
                }
            }
            last = now;
        }
    });
}
