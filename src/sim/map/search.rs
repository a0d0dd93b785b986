//! A* over tiles, one region's worth at a time.

use std::{array::from_fn, sync::LazyLock};

use super::{
    Chunk, Direction, Map, Pos, Reach,
    frontier::Frontier,
    regions::RegionId,
    scratch::{Borrowed, Scratch, Spare},
};

/// What the search hopes for while it is in one region.
#[derive(Clone, Copy)]
pub struct Leg {
    /// Its place along a corridor, from 1, or 0 if the search may go anywhere.
    pub stage: u32,
    /// A tile further along, what each tile is hoped to cost as far as that, and the cost from there.
    pub aim: Pos,
    pub hope: u8,
    pub beyond: u32,
}

impl Leg {
    /// Leaning on the estimate keeps the search from going back far for a small gain.
    /// Over a long way small losses add up, so it leans less there.
    #[inline]
    fn estimate(&self, at: Pos) -> u32 {
        let left = at.distance(self.aim).0 * u32::from(self.hope) + self.beyond;
        left + left / 8 * if self.stage == 0 { 3 } else { 1 }
    }
}

/// Where a search may go.
pub enum Bounds<'a> {
    Corridor(&'a [(RegionId, Leg)]),
    /// Anywhere, but it gives up after looking around from so many tiles.
    Open(Leg, usize),
}

/// Costs stop here, so that no sum of them overflows. It is some 500,000 steps on plain ground.
pub const DEAREST: u32 = 1 << 29;
const UNSEEN: u32 = u32::MAX;
const SETTLED: u32 = 0;

/// What is known of one region's tiles.
struct Sheet {
    leg: Leg,
    /// The cost so far.
    costs: [u32; 256],
    /// The step that led there, and whether the other steps from the tile before were put by.
    came_by: [(Direction, bool); 256],
}

fn slot(at: Pos) -> usize {
    const SIDE: usize = Chunk::SIDE as usize;
    at.y as usize % SIDE * SIDE + at.x as usize % SIDE
}

/// A tile that the search has come to.
#[derive(Clone, Copy)]
struct Arrival {
    at: Pos,
    sheet: u32,
    cost: u32,
    /// The step straight on has been taken from here, and the others are still to be tried.
    has_gone_on: bool,
}

#[derive(Default)]
pub struct SearchScratch {
    sheet_of_region: Scratch<u32>,
    sheets: Vec<Sheet>,
    frontier: Frontier<Arrival>,
}

/// After a step in a direction, from a tile with these exits: the directions that lead back to that tile or to
/// one that it could step to itself. Nothing is gained by trying those again.
static SHARED: LazyLock<[[u8; 256]; 8]> = LazyLock::new(|| {
    Direction::ALL.map(|step| {
        from_fn(|exits| {
            let is_shared = |&onward: &Direction| {
                let both = Pos::default().step(step).step(onward);
                both == Pos::default()
                    || Direction::of(both.x, both.y).is_some_and(|direct| exits >> direct as u8 & 1 != 0)
            };
            Direction::ALL.into_iter().filter(is_shared).map(|onward| 1 << onward as u8).sum()
        })
    })
});

struct Search<'a> {
    map: &'a Map,
    /// For the regions that it comes upon, if it may go anywhere.
    roving: Option<Leg>,
    scratch: &'a mut SearchScratch,
}

thread_local! {
    static SCRATCH: Spare<SearchScratch> = const { Spare::new(None) };
}

impl Map {
    /// The steps of a route, last first.
    pub(super) fn search(&self, from: Pos, to: Pos, reach: Reach, bounds: Bounds) -> Option<Vec<Direction>> {
        let scratch = &mut *Borrowed::from(&SCRATCH);
        scratch.sheet_of_region.begin(self.regions.capacity());
        scratch.sheets.clear();
        scratch.frontier.clear();
        let (roving, legs, patience) = match bounds {
            Bounds::Corridor(legs) => (None, legs, usize::MAX),
            Bounds::Open(leg, patience) => (Some(leg), &[][..], patience),
        };
        let mut search = Search { map: self, roving, scratch };
        for &(region, leg) in legs.iter() {
            search.add_sheet(region, leg);
        }
        let end = search.run(from, patience, |at| reach.is_met(at, to))?;
        search.retrace(from, end)
    }
}

impl Search<'_> {
    fn add_sheet(&mut self, region: RegionId, leg: Leg) -> u32 {
        let number = self.scratch.sheets.len() as u32;
        self.scratch.sheets.push(Sheet { leg, costs: [UNSEEN; 256], came_by: [(Direction::North, false); 256] });
        self.scratch.sheet_of_region.set(region.index(), number);
        number
    }

    fn sheet_at(&mut self, at: Pos) -> Option<u32> {
        let region = self.map.regions.at(at)?;
        self.scratch.sheet_of_region.get(region.index()).or_else(|| Some(self.add_sheet(region, self.roving?)))
    }

    /// A step that stays in the chunk stays in the region.
    #[inline]
    fn sheet_after(&mut self, sheet: u32, at: Pos, next: Pos) -> Option<u32> {
        if Chunk::holds_both(at, next) { Some(sheet) } else { self.sheet_at(next) }
    }

    /// Takes a step, if that is the best way yet to the next tile.
    #[inline(always)]
    fn step(&mut self, from: Arrival, direction: Direction, is_straight_on: bool) -> Option<Arrival> {
        let at = from.at.step(direction);
        let number = self.sheet_after(from.sheet, from.at, at)?;
        let sheet = &mut self.scratch.sheets[number as usize];
        let known = Some(sheet.costs[slot(at)]).filter(|&known| known != SETTLED)?;
        let cost = (from.cost + self.map.step_cost(from.at, direction)).min(DEAREST);
        (cost < known).then(|| {
            sheet.costs[slot(at)] = if is_straight_on { SETTLED } else { cost };
            sheet.came_by[slot(at)] = (direction, is_straight_on);
            Arrival { at, sheet: number, cost, has_gone_on: false }
        })
    }

    /// While the way is as good as was hoped, the other steps are put by. Few of them are ever wanted.
    #[inline(always)]
    fn straight_on(&mut self, here: Arrival) -> Option<Arrival> {
        let Leg { aim, hope, .. } = self.scratch.sheets[here.sheet as usize].leg;
        let way = here.at.towards(aim).filter(|&way| self.map.can_step(here.at, way))?;
        if self.map.tiles[here.at.step(way)].cost <= hope { self.step(here, way, true) } else { None }
    }

    #[inline(always)]
    fn estimate(&self, arrival: Arrival) -> u32 {
        arrival.cost + self.scratch.sheets[arrival.sheet as usize].leg.estimate(arrival.at)
    }

    /// The last tile must be paid for whichever way one comes, so the first way there ends the search.
    fn run(&mut self, from: Pos, patience: usize, is_there: impl Fn(Pos) -> bool) -> Option<Arrival> {
        let mut here = Arrival { at: from, sheet: self.sheet_at(from)?, cost: 1, has_gone_on: false };
        let (shared, mut furthest) = (&*SHARED, 0);
        for _ in 0..patience {
            self.scratch.sheets[here.sheet as usize].costs[slot(here.at)] = SETTLED;
            while !here.has_gone_on
                && let Some(next) = self.straight_on(here)
            {
                if is_there(next.at) {
                    return Some(next);
                }
                here = next;
            }
            let sheet = &self.scratch.sheets[here.sheet as usize];
            let (came_by, was_put_by) = sheet.came_by[slot(here.at)];
            furthest = furthest.max(sheet.leg.stage);
            let at = here.at.step_back(came_by);
            if was_put_by {
                let cost = here.cost.saturating_sub(self.map.step_cost(at, came_by));
                let sheet = self.sheet_after(here.sheet, here.at, at)?;
                self.scratch.frontier.push(self.estimate(here), Arrival { at, sheet, cost, has_gone_on: true });
            }
            let known_ways =
                if here.at == from { 0 } else { shared[came_by as usize][usize::from(self.map.tiles[at].exits)] };
            for direction in Direction::each_of(self.map.tiles[here.at].exits & !known_ways) {
                let Some(next) = self.step(here, direction, false) else { continue };
                if is_there(next.at) {
                    return Some(next);
                }
                self.scratch.frontier.push(self.estimate(next), next);
            }
            here = self.most_promising(furthest)?;
        }
        None
    }

    /// Regions are connected inside, so those left well behind are never needed again.
    /// A tile that was put by always counts, since the ones before it are found only through it.
    fn most_promising(&mut self, furthest: u32) -> Option<Arrival> {
        loop {
            let arrival = self.scratch.frontier.pop()?;
            let sheet = &self.scratch.sheets[arrival.sheet as usize];
            if arrival.has_gone_on || sheet.costs[slot(arrival.at)] == arrival.cost && sheet.leg.stage + 1 >= furthest {
                return Some(arrival);
            }
        }
    }

    fn retrace(&mut self, from: Pos, Arrival { mut at, mut sheet, .. }: Arrival) -> Option<Vec<Direction>> {
        let mut steps = Vec::with_capacity(from.distance(at).in_steps() as usize + 8);
        while at != from {
            let (direction, _) = self.scratch.sheets[sheet as usize].came_by[slot(at)];
            let before = at.step_back(direction);
            steps.push(direction);
            (at, sheet) = (before, self.sheet_after(sheet, at, before)?);
        }
        Some(steps)
    }
}
