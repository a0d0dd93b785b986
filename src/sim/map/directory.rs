//! Things filed by heading and by place, so that "the nearest" walks outward and stops.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Area, Chunk, Distance, Map, Pos, survey::Survey};

/// How many regions are always walked outward.
const NEIGHBOURHOOD: usize = 12;
const MOST_AIMED_AT: usize = 16;

pub type Headings<H> = SmallVec<[H; 3]>;

/// The things under one heading. Each chunk's are sorted, so that history leaves no trace.
#[derive(Debug, PartialEq)]
struct Page<T> {
    count: usize,
    chunks: FxHashMap<Chunk, Vec<(Pos, T)>>,
}

#[derive(Debug)]
pub struct Directory<H, T> {
    pages: FxHashMap<H, Page<T>>,
    filed: FxHashMap<T, (Pos, Headings<H>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Found<T> {
    pub thing: T,
    pub at: Pos,
    /// The walk there, plus any handicap.
    pub distance: Distance,
}

impl<H: Copy + Eq + Hash, T: Copy + Ord + Hash> Directory<H, T> {
    /// Files `thing` under exactly these headings.
    pub fn file(&mut self, thing: T, at: Pos, headings: Headings<H>) {
        let old = if headings.is_empty() {
            self.filed.remove(&thing)
        } else {
            self.filed.insert(thing, (at, headings.clone()))
        };
        let (was_at, had) = old.unwrap_or_default();
        for heading in had.iter().filter(|heading| was_at != at || !headings.contains(heading)) {
            let Some(page) = self.pages.get_mut(heading) else { continue };
            page.count -= 1;
            for chunk in chunks_touching(was_at) {
                let Some(things) = page.chunks.get_mut(&chunk) else { continue };
                if let Ok(index) = things.binary_search(&(was_at, thing)) {
                    things.remove(index);
                }
                if things.is_empty() {
                    page.chunks.remove(&chunk);
                }
            }
            if page.count == 0 {
                self.pages.remove(heading);
            }
        }
        for &heading in headings.iter().filter(|heading| was_at != at || !had.contains(heading)) {
            let page = self.pages.entry(heading).or_insert_with(|| Page { count: 0, chunks: FxHashMap::default() });
            page.count += 1;
            for chunk in chunks_touching(at) {
                let things = page.chunks.entry(chunk).or_default();
                things.insert(things.partition_point(|&other| other < (at, thing)), (at, thing));
            }
        }
    }

    pub fn remove(&mut self, thing: T) {
        self.file(thing, Pos::default(), Headings::new());
    }

    pub fn listed(&self) -> usize {
        self.filed.len()
    }

    pub fn lists(&self, thing: T) -> bool {
        self.filed.contains_key(&thing)
    }

    pub fn lists_under(&self, thing: T, heading: H) -> bool {
        self.filed.get(&thing).is_some_and(|(_, headings)| headings.contains(&heading))
    }

    pub fn count(&self, heading: H) -> usize {
        self.pages.get(&heading).map_or(0, |page| page.count)
    }

    pub fn has(&self, heading: H) -> bool {
        self.pages.contains_key(&heading)
    }

    /// Everything under a heading in no fixed order, which suits sums and nothing else.
    pub fn unordered(&self, heading: H) -> impl Iterator<Item = (Pos, T)> {
        self.pages.get(&heading).into_iter().flat_map(Page::things)
    }

    /// Everything under a heading, in reading order.
    pub fn sorted(&self, heading: H) -> Vec<T> {
        let mut things: Vec<_> = self.unordered(heading).collect();
        things.sort_unstable();
        things.into_iter().map(|(_, thing)| thing).collect()
    }

    /// Everything under a heading in an area, in a fixed order.
    pub fn within(&self, area: Area, heading: H) -> impl Iterator<Item = (Pos, T)> {
        let page = self.pages.get(&heading);
        Chunk::covering(area).flat_map(move |chunk| {
            let things = page.and_then(|page| page.chunks.get(&chunk)).into_iter().flatten().copied();
            things.filter(move |&(at, _)| Chunk::of(at) == chunk && area.contains(at))
        })
    }

    /// Whatever is filed on a tile, in no fixed order and once for each heading.
    pub fn on(&self, at: Pos) -> impl Iterator<Item = T> {
        let nearby = self.pages.values().filter_map(move |page| page.chunks.get(&Chunk::of(at))).flatten();
        nearby.filter(move |filed| filed.0 == at).map(|filed| filed.1)
    }

    /// The nearest thing by walking that `suits`, if there is one within `limit`.
    pub fn nearest(
        &self,
        map: &Map,
        from: Pos,
        headings: impl IntoIterator<Item = H>,
        limit: Distance,
        suits: impl Fn(T) -> bool,
    ) -> Option<Found<T>> {
        self.best(map, from, headings, limit, |thing| suits(thing).then_some(Distance::ZERO))
    }

    /// Like `nearest`, with a handicap added to each thing's distance, or `None` to rule it out.
    pub fn best(
        &self,
        map: &Map,
        from: Pos,
        headings: impl IntoIterator<Item = H>,
        limit: Distance,
        handicap: impl Fn(T) -> Option<Distance>,
    ) -> Option<Found<T>> {
        let pages: SmallVec<[_; 6]> = headings.into_iter().filter_map(|heading| self.pages.get(&heading)).collect();
        let count: usize = pages.iter().map(|page| page.count).sum();
        if count == 0 {
            return None;
        }
        let mut best = None;
        let mut to_beat = limit + Distance(1);
        let mut candidates = Vec::new();
        let mut survey = Survey::new(map, from, None).enumerate();
        while let Some((surveyed, (region, visit))) = survey.next().filter(|(_, (_, visit))| visit.walked < to_beat) {
            // Once the walk has cost as much as a look at everything, it is cheaper to look and then aim.
            if surveyed == NEIGHBOURHOOD + count / 8 && best.is_none() {
                drop(survey);
                return aim(map, from, pages.iter().flat_map(|page| page.things()), limit, handicap);
            }
            let chunk = Chunk::of(visit.entry);
            let things = pages.iter().filter_map(|page| page.chunks.get(&chunk)).flatten();
            let bounded =
                things.map(|&(at, thing)| Found { thing, at, distance: visit.walked + visit.entry.distance(at) });
            candidates.extend(bounded.filter(|found| found.distance < to_beat));
            while let Some(index) = (0..candidates.len()).min_by_key(|&index| candidates[index].distance) {
                let Found { thing, at, distance: at_least } = candidates.swap_remove(index);
                if at_least >= to_beat {
                    candidates.clear();
                } else if map.serves(region, at)
                    && let Some(handicap) = handicap(thing).filter(|&handicap| at_least + handicap < to_beat)
                {
                    let distance = visit.walked + map.walk_within(region, visit.entry, at) + handicap;
                    if distance < to_beat {
                        (best, to_beat) = (Some(Found { thing, at, distance }), distance);
                    }
                }
            }
        }
        best
    }
}

/// The best of the few things that are nearest as the crow flies.
fn aim<T: Copy + Ord>(
    map: &Map,
    from: Pos,
    things: impl Iterator<Item = (Pos, T)>,
    limit: Distance,
    handicap: impl Fn(T) -> Option<Distance>,
) -> Option<Found<T>> {
    let in_reach = things.filter(|&(at, _)| from.distance(at) <= limit && map.reaches(from, at));
    let mut hopefuls: Vec<_> =
        in_reach.filter_map(|(at, thing)| Some((from.distance(at) + handicap(thing)?, at, thing))).collect();
    hopefuls.sort_unstable();
    let (mut best, mut to_beat) = (None, limit + Distance(1));
    for (at_least, at, thing) in hopefuls.into_iter().take(MOST_AIMED_AT) {
        if at_least < to_beat {
            let distance = map.walk(from, at)? + at_least.minus(from.distance(at));
            if distance < to_beat {
                (best, to_beat) = (Some(Found { thing, at, distance }), distance);
            }
        }
    }
    best
}

impl<T: Copy> Page<T> {
    fn things(&self) -> impl Iterator<Item = (Pos, T)> {
        let own =
            |(&chunk, things)| <&Vec<_>>::into_iter(things).copied().filter(move |&(at, _)| Chunk::of(at) == chunk);
        self.chunks.iter().flat_map(own)
    }
}

/// A blocked tile is worked from its side, which may lie in the next chunk.
fn chunks_touching(at: Pos) -> impl Iterator<Item = Chunk> {
    let own = Chunk::of(at);
    at.sides().into_iter().map(Chunk::of).filter(move |&chunk| chunk != own).chain([own])
}

impl<H, T> Default for Directory<H, T> {
    fn default() -> Self {
        Self { pages: FxHashMap::default(), filed: FxHashMap::default() }
    }
}

impl<H: Eq + Hash, T: PartialEq> PartialEq for Directory<H, T> {
    fn eq(&self, other: &Self) -> bool {
        self.pages == other.pages
    }
}
