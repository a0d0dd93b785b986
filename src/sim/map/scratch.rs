//! Working memory for searches, which is never cleared and so costs nothing to reuse.

#[derive(Default)]
pub struct Scratch<T> {
    search: u32,
    slots: Vec<(u32, T)>,
}

impl<T: Copy + Default> Scratch<T> {
    /// Forgets the last search, and makes room for `slots` values.
    pub fn begin(&mut self, slots: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
        if self.slots.len() < slots {
            self.slots.resize(slots, (0, T::default()));
        }
    }

    pub fn get(&self, slot: usize) -> Option<T> {
        let (search, value) = self.slots[slot];
        (search == self.search).then_some(value)
    }

    pub fn set(&mut self, slot: usize, value: T) {
        self.slots[slot] = (self.search, value);
    }
}
