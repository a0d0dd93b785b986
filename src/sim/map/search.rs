//! A* over tiles, one region's worth at a time.

use std::{array::from_fn, sync::LazyLock};

use super::{Chunk, Direction, Map, Pos, Reach, frontier::Frontier, regions::RegionId, scratch::Scratch};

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
        left + (left >> if self.stage == 0 { 2 } else { 3 })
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

/// What is known of one region's tiles.
struct Sheet {
    leg: Leg,
    /// The cost so far, or 0 once it is settled.
    costs: [u32; 256],
    came_by: [Direction; 256],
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

impl Map {
    /// The steps of a route, last first.
    pub(super) fn search(&self, from: Pos, to: Pos, reach: Reach, bounds: Bounds) -> Option<Vec<Direction>> {
        let scratch = &mut *self.search_scratch.borrow_mut();
        scratch.sheet_of_region.begin(self.regions.capacity());
        scratch.sheets.clear();
        scratch.frontier.clear();
        let (roving, legs, patience) = match bounds {
            Bounds::Corridor(legs) => (None, legs, usize::MAX),
            Bounds::Open(leg, patience) => (Some(leg), &[][..], patience),
        };
        let mut search = Search { map: self, roving, scratch };
        legs.iter().for_each(|&(region, leg)| _ = search.add_sheet(region, leg));
        let end = search.run(from, patience, |at| reach.is_met(at, to))?;
        search.retrace(from, end)
    }
}

impl Search<'_> {
    fn add_sheet(&mut self, region: RegionId, leg: Leg) -> u32 {
        let number = self.scratch.sheets.len() as u32;
        self.scratch.sheets.push(Sheet { leg, costs: [UNSEEN; 256], came_by: [Direction::North; 256] });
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

    /// Takes a step, if that is the best way yet to the next tile. Returns what the whole is then thought to cost.
    #[inline(always)]
    fn step(&mut self, from: Arrival, direction: Direction, dearest: u8) -> Option<(u32, Arrival)> {
        let at = from.at.step(direction);
        let footing = Some(self.map.costs[at]).filter(|&footing| footing <= dearest)?;
        let cost = (from.cost + u32::from(footing) * direction.length().0).min(DEAREST);
        let number = self.sheet_after(from.sheet, from.at, at)?;
        let sheet = &mut self.scratch.sheets[number as usize];
        (cost < sheet.costs[slot(at)]).then(|| {
            (sheet.costs[slot(at)], sheet.came_by[slot(at)]) = (cost, direction);
            (cost + sheet.leg.estimate(at), Arrival { at, sheet: number, cost, has_gone_on: false })
        })
    }

    /// The last tile must be paid for whichever way one comes, so the first way there ends the search.
    fn run(&mut self, from: Pos, mut patience: usize, is_there: impl Fn(Pos) -> bool) -> Option<Arrival> {
        let mut here = Arrival { at: from, sheet: self.sheet_at(from)?, cost: 1, has_gone_on: false };
        let (shared, mut furthest) = (&*SHARED, 0);
        loop {
            let sheet = &mut self.scratch.sheets[here.sheet as usize];
            let (leg, came_by) = (sheet.leg, sheet.came_by[slot(here.at)]);
            sheet.costs[slot(here.at)] = 0;
            furthest = furthest.max(leg.stage);
            let exits = self.map.exits[here.at];
            // While the way is clear, the other steps are put by. Few of them are ever wanted.
            let straight_on = here.at.towards(leg.aim).filter(|&way| !here.has_gone_on && exits >> way as u8 & 1 != 0);
            if let Some((estimate, next)) = straight_on.and_then(|way| self.step(here, way, leg.hope)) {
                if is_there(next.at) {
                    return Some(next);
                }
                self.scratch.frontier.push(estimate, Arrival { has_gone_on: true, ..here });
                if self.scratch.frontier.has_none_below(estimate) {
                    here = next;
                    continue;
                }
                self.scratch.frontier.push(estimate, next);
            } else {
                patience = patience.checked_sub(1)?;
                let before = (here.at != from).then(|| self.map.exits[here.at.step_back(came_by)]);
                let known_ways = before.map_or(0, |exits| shared[came_by as usize][usize::from(exits)]);
                for direction in Direction::each_of(exits & !known_ways) {
                    let Some((estimate, next)) = self.step(here, direction, u8::MAX) else { continue };
                    if is_there(next.at) {
                        return Some(next);
                    }
                    self.scratch.frontier.push(estimate, next);
                }
            }
            here = self.most_promising(furthest)?;
        }
    }

    /// Regions are connected inside, so those left well behind are never needed again.
    fn most_promising(&mut self, furthest: u32) -> Option<Arrival> {
        loop {
            let arrival = self.scratch.frontier.pop()?;
            let sheet = &self.scratch.sheets[arrival.sheet as usize];
            if (arrival.has_gone_on || sheet.costs[slot(arrival.at)] == arrival.cost) && sheet.leg.stage + 1 >= furthest
            {
                return Some(arrival);
            }
        }
    }

    fn retrace(&mut self, from: Pos, Arrival { mut at, mut sheet, .. }: Arrival) -> Option<Vec<Direction>> {
        let mut steps = Vec::with_capacity(from.distance(at).in_steps() as usize + 8);
        while at != from {
            let direction = self.scratch.sheets[sheet as usize].came_by[slot(at)];
            let before = at.step_back(direction);
            steps.push(direction);
            (at, sheet) = (before, self.sheet_after(sheet, at, before)?);
        }
        Some(steps)
    }
}
