//! Things filed by tag and by place, so that "the nearest" looks outward and stops.

use std::{collections::hash_map::Entry, hash::Hash};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Area, Chunk, Distance, Map, Pos,
    page::{ChunksByFlight, Page, may_have_any_within},
    survey::Survey,
};

/// Where the ways wind, and so many regions hold nothing, everything is far and any will do.
const COUNTRYSIDE: usize = 800;
/// After measuring the walk to so many things, a search looks in no further chunk.
const MOST_AIMED_AT: usize = 8;
/// A walk that is this much over twice the flight shows that the ways wind.
const WINDING: Distance = Distance::steps(30);
/// Beyond this, the crow's flight is measure enough.
const AFAR: Distance = Distance::steps(200);

pub type Tags<H> = SmallVec<[H; 6]>;

#[derive(Debug)]
pub struct Directory<H, T> {
    pages: FxHashMap<H, Page<T>>,
    filed: FxHashMap<T, (Pos, SmallVec<[H; 2]>)>,
    /// Pages empty and fill again all the time, and a new one is dear.
    blank: Vec<Page<T>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Found<T> {
    pub thing: T,
    pub at: Pos,
    /// The walk there, plus any handicap.
    pub distance: Distance,
}

impl<H: Copy + Eq + Hash, T: Copy + Ord + Hash> Directory<H, T> {
    /// Files `thing` under exactly these tags.
    pub fn file(&mut self, thing: T, at: Pos, tags: &[H]) {
        let (was_at, had) = match self.filed.entry(thing) {
            Entry::Occupied(filed) if tags.is_empty() => filed.remove(),
            Entry::Occupied(filed) if filed.get().0 == at && *filed.get().1 == *tags => return,
            Entry::Occupied(mut filed) => filed.insert((at, tags.into())),
            Entry::Vacant(_) if tags.is_empty() => return,
            Entry::Vacant(place) => (place.insert((at, tags.into())).0, SmallVec::new()),
        };
        for tag in had.iter().filter(|tag| was_at != at || !tags.contains(tag)) {
            let Some(page) = self.pages.get_mut(tag) else { continue };
            page.remove(was_at, thing);
            if page.count == 0 {
                self.blank.extend(self.pages.remove(tag));
            }
        }
        for &tag in tags.iter().filter(|tag| was_at != at || !had.contains(tag)) {
            self.pages.entry(tag).or_insert_with(|| self.blank.pop().unwrap_or_default()).add(at, thing);
        }
    }

    pub fn remove(&mut self, thing: T) {
        self.file(thing, Pos::default(), &[]);
    }

    /// The tags that have anything under them, in no fixed order.
    pub fn tags(&self) -> impl Iterator<Item = H> {
        self.pages.keys().copied()
    }

    pub fn listed(&self) -> usize {
        self.filed.len()
    }

    pub fn lists(&self, thing: T) -> bool {
        self.filed.contains_key(&thing)
    }

    pub fn lists_under(&self, thing: T, tag: H) -> bool {
        self.filed.get(&thing).is_some_and(|(_, tags)| tags.contains(&tag))
    }

    pub fn count(&self, tag: H) -> usize {
        self.pages.get(&tag).map_or(0, |page| page.count)
    }

    pub fn has(&self, tag: H) -> bool {
        self.pages.contains_key(&tag)
    }

    /// Everything under a tag in no fixed order, which suits sums and nothing else.
    pub fn unordered(&self, tag: H) -> impl Iterator<Item = (Pos, T)> {
        self.pages.get(&tag).into_iter().flat_map(Page::things)
    }

    /// Everything under a tag, in reading order.
    pub fn sorted(&self, tag: H) -> Vec<T> {
        let mut things: Vec<_> = self.unordered(tag).collect();
        things.sort_unstable();
        things.into_iter().map(|(_, thing)| thing).collect()
    }

    /// Everything under a tag in an area, in a fixed order.
    pub fn within(&self, area: Area, tag: H) -> impl Iterator<Item = (Pos, T)> {
        let page = self.pages.get(&tag);
        Chunk::covering(area).flat_map(move |chunk| {
            let things = page.into_iter().flat_map(move |page| page.touching(chunk)).copied();
            things.filter(move |&(at, _)| Chunk::of(at) == chunk && area.contains(at))
        })
    }

    /// Whatever is filed on a tile, in no fixed order and once for each tag.
    pub fn on(&self, at: Pos) -> impl Iterator<Item = T> {
        let nearby = self.pages.values().flat_map(move |page| page.touching(Chunk::of(at)));
        nearby.filter(move |filed| filed.0 == at).map(|filed| filed.1)
    }

    /// The nearest thing by walking that `suits`, if there is one within `limit`.
    pub fn nearest(
        &self,
        map: &Map,
        from: Pos,
        tags: impl IntoIterator<Item = H>,
        limit: Distance,
        suits: impl Fn(T) -> bool,
    ) -> Option<Found<T>> {
        self.best(map, from, tags, limit, |thing| suits(thing).then_some(Distance::ZERO))
    }

    /// Like `nearest`, with a handicap added to each thing's distance, or `None` to rule it out.
    pub fn best(
        &self,
        map: &Map,
        from: Pos,
        tags: impl IntoIterator<Item = H>,
        limit: Distance,
        handicap: impl Fn(T) -> Option<Distance>,
    ) -> Option<Found<T>> {
        let pages: SmallVec<[_; 6]> = tags.into_iter().filter_map(|tag| self.pages.get(&tag)).collect();
        if pages.is_empty() || !may_have_any_within(&pages, from, limit) {
            return None;
        }

        let aimed = |afar| aim(map, from, &pages, limit, &handicap, afar).ok();
        let patience = if limit == Distance::ANY { COUNTRYSIDE } else { usize::MAX };
        let walked = || outward(map, from, &pages, limit, &handicap, patience).ok();
        aimed(AFAR).or_else(walked).or_else(|| aimed(Distance::ZERO)).flatten()
    }
}

/// One way of searching has given up, and another must be tried.
struct Unsuited;

/// Walks the regions outward. It gives up if so many hold nothing.
fn outward<T: Copy + Ord>(
    map: &Map,
    from: Pos,
    pages: &[&Page<T>],
    limit: Distance,
    handicap: impl Fn(T) -> Option<Distance>,
    patience: usize,
) -> Result<Option<Found<T>>, Unsuited> {
    let (mut best, mut to_beat) = (None, limit + Distance(1));
    let mut candidates = Vec::with_capacity(32);
    let mut survey = Survey::new(map, from, None).enumerate();
    while let Some((surveyed, (region, visit))) = survey.next().filter(|(_, (_, visit))| visit.walked < to_beat) {
        if surveyed == patience && best.is_none() {
            return Err(Unsuited);
        }
        for page in pages {
            let bounded = page
                .touching(Chunk::of(visit.entry))
                .iter()
                .map(|&(at, thing)| (visit.walked + visit.entry.distance(at), at, thing));
            candidates.extend(bounded.filter(|found| found.0 < to_beat));
        }
        if candidates.is_empty() {
            continue;
        }
        let mut walk = map.walks_within(region, visit.entry);

        let mut tried = 0;
        while let Some((at_least, at, thing)) = take_least(&mut candidates, tried) {
            tried += 1;
            if map.serves(region, at)
                && let Some(handicap) = handicap(thing).filter(|&handicap| at_least + handicap < to_beat)
            {
                let distance = visit.walked + walk(at) + handicap;
                if distance < to_beat {
                    (best, to_beat) = (Some(Found { thing, at, distance }), distance);
                    candidates.retain(|found| found.0 < to_beat);
                }
            }
        }
    }
    Ok(best)
}

/// One of the first few nearly always settles a search, so the rest are sorted only if none does.
fn take_least<T: Ord>(candidates: &mut Vec<(Distance, Pos, T)>, taken: usize) -> Option<(Distance, Pos, T)> {
    const BY_SCAN: usize = 5;
    match taken {
        0..BY_SCAN => {
            let least = candidates.iter().map(|found| found.0).min()?;
            let index = (0..candidates.len())
                .filter(|&index| candidates[index].0 == least)
                .min_by_key(|&index| &candidates[index])?;
            return Some(candidates.swap_remove(index));
        }
        BY_SCAN => candidates.sort_unstable_by(|a, b| b.cmp(a)),
        _ => {}
    }
    candidates.pop()
}

/// The best of the few things that are nearest as the crow flies. It gives up where the ways wind
/// too much for that to mean anything. A flight beyond `afar` is taken for the walk.
fn aim<T: Copy + Ord>(
    map: &Map,
    from: Pos,
    pages: &[&Page<T>],
    limit: Distance,
    handicap: impl Fn(T) -> Option<Distance>,
    afar: Distance,
) -> Result<Option<Found<T>>, Unsuited> {
    let (mut best, mut to_beat, mut measured) = (None, limit + Distance(1), 0);
    let mut things = Vec::with_capacity(32);
    for (flight, chunk) in ChunksByFlight::new(pages, from) {
        // What is only a little nearer by the crow's measure will not be much nearer by the walker's.
        let margin = if best.is_some() { Distance(flight.0 / 8) } else { Distance::ZERO };
        if flight + margin >= to_beat || measured >= MOST_AIMED_AT && best.is_some() {
            break;
        }
        things.clear();
        for page in pages {
            for &(at, thing) in page.touching(chunk) {
                let flight = from.distance(at);
                if flight < to_beat && Chunk::of(at) == chunk {
                    things.push((flight, at, thing));
                }
            }
        }
        let region = |at: Pos| map.regions.at(at).or_else(|| map.regions.at(map.footholds(at).next()?));
        while let Some(Found { thing, at, distance: at_least }) = hopeful(map, from, &mut things, to_beat, &handicap) {
            measured += 1;
            let flight = from.distance(at);
            let (winding, worthwhile) = (flight + flight + WINDING, flight + to_beat.minus(at_least));
            let walk = if flight > afar { Some(flight) } else { map.walk_up_to(from, at, winding.min(worthwhile)) };
            match walk.map(|walk| at_least + walk.minus(flight)) {
                Some(distance) if distance < to_beat => {
                    (best, to_beat) = (Some(Found { thing, at, distance }), distance)
                }
                None if winding < worthwhile => return Err(Unsuited),
                _ => {}
            }
            // Its neighbours would take the same detour, unless a wall parts them from it.
            things.retain(|other| other.0 < to_beat);
            if let Some(tried) = region(at).filter(|_| !things.is_empty()) {
                let mut walk = map.walks_within(tried, at);
                things.retain(|other| region(other.1) != Some(tried) || walk(other.1) > at.distance(other.1));
            }
        }
    }
    Ok(best)
}

/// The thing that would be best if the crow's flight were the walk. Those that are tried are taken off the list.
fn hopeful<T: Copy + Ord>(
    map: &Map,
    from: Pos,
    things: &mut Vec<(Distance, Pos, T)>,
    mut to_beat: Distance,
    handicap: impl Fn(T) -> Option<Distance>,
) -> Option<Found<T>> {
    let (mut best, mut tried) = (None, 0);
    while let Some((flight, at, thing)) = take_least(things, tried) {
        tried += 1;
        let distance = if map.reaches(from, at) { handicap(thing).map(|handicap| flight + handicap) } else { None };
        if let Some(distance) = distance.filter(|&distance| distance < to_beat) {
            (best, to_beat) = (Some(Found { thing, at, distance }), distance);
            // The rest stay on the list, since this one may yet prove to lie behind a wall.
            if things.iter().all(|other| other.0 >= to_beat) {
                break;
            }
        }
        if flight >= to_beat {
            break;
        }
    }
    best
}

impl<H, T> Default for Directory<H, T> {
    fn default() -> Self {
        Self { pages: FxHashMap::default(), filed: FxHashMap::default(), blank: Vec::new() }
    }
}

impl<H: Eq + Hash, T: PartialEq> PartialEq for Directory<H, T> {
    fn eq(&self, other: &Self) -> bool {
        self.pages == other.pages
    }
}
