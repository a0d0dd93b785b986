//! Working memory for searches, which is never cleared and so costs nothing to reuse.

use std::{
    cell::Cell,
    ops::{Deref, DerefMut},
    thread::LocalKey,
};

/// Where a thread keeps its working memory between searches. The map holds none, so any number of threads can read it.
pub type Spare<T> = Cell<Option<Box<T>>>;

/// A thread's working memory while a search has it. It goes back when this is dropped.
pub struct Borrowed<T: 'static> {
    memory: Option<Box<T>>,
    home: &'static LocalKey<Spare<T>>,
}

impl<T: Default> Borrowed<T> {
    pub fn from(home: &'static LocalKey<Spare<T>>) -> Self {
        Self { memory: Some(home.take().unwrap_or_default()), home }
    }
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.memory.as_ref().expect("it is there until the drop")
    }
}

impl<T> DerefMut for Borrowed<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.memory.as_mut().expect("it is there until the drop")
    }
}

impl<T> Drop for Borrowed<T> {
    fn drop(&mut self) {
        self.home.set(self.memory.take());
    }
}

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
