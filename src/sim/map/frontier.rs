//! A search's open list, as a ring of buckets. Adding and taking cost the same however many wait.

/// Estimates that differ by less than this share a bucket. A straight step on plain ground is 1,000.
const GRAIN: u32 = 128;
/// An entry more than a whole ring ahead is taken early, which costs a little quality and nothing else.
const BUCKETS: usize = 256;

pub struct Frontier<T> {
    /// Each bucket's newest entry, counted from 1. Newest first makes a search run on, where it could run abreast.
    newest: [u32; BUCKETS],
    /// Each with the one that was newest before it.
    entries: Vec<(T, u32)>,
    lowest: u32,
    waiting: usize,
}

impl<T> Default for Frontier<T> {
    fn default() -> Self {
        Self { newest: [0; BUCKETS], entries: Vec::new(), lowest: u32::MAX, waiting: 0 }
    }
}

impl<T: Copy> Frontier<T> {
    pub fn clear(&mut self) {
        self.newest.fill(0);
        self.entries.clear();
        (self.lowest, self.waiting) = (u32::MAX, 0);
    }

    #[inline]
    pub fn push(&mut self, estimate: u32, entry: T) {
        let bucket = estimate / GRAIN;
        let newest = &mut self.newest[bucket as usize % BUCKETS];
        self.entries.push((entry, *newest));
        *newest = self.entries.len() as u32;
        (self.lowest, self.waiting) = (self.lowest.min(bucket), self.waiting + 1);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.waiting = self.waiting.checked_sub(1)?;
        while self.newest[self.lowest as usize % BUCKETS] == 0 {
            self.lowest += 1;
        }
        let newest = &mut self.newest[self.lowest as usize % BUCKETS];
        let (entry, before) = self.entries[*newest as usize - 1];
        *newest = before;
        Some(entry)
    }
}
