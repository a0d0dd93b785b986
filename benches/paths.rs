//! The game's route search against other crates': `cargo bench --bench paths -- [DIR]`.
//!
//! DIR holds Moving AI maps, each with its `.scen` file. Without it, maps are generated.

use std::{fs, hint::black_box, path::Path, time::Instant};

use bracket_pathfinding::prelude::{BaseMap, SmallVec, a_star_search};
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use haulstead::{
    defs::Defs,
    sim::{
        dice::Dice,
        map::{Area, Direction, Footing, Grid, Map, PLAIN, Pos, Reach, generate},
    },
};

/// So many of a map's queries are run, spread evenly over its lengths.
const QUERIES: usize = 100;

struct Course {
    name: String,
    open: Grid<bool>,
    queries: Vec<(Pos, Pos)>,
}

impl Course {
    fn exits(&self, at: Pos) -> impl Iterator<Item = (Pos, u32)> + use<'_> {
        let is_open = |at| self.open.get(at) == Some(true);
        Direction::ALL.into_iter().filter_map(move |direction| {
            let ((dx, dy), next) = (direction.offset(), at.step(direction));
            let is_clear = is_open(next) && is_open(at.offset(dx, 0)) && is_open(at.offset(0, dy));
            is_clear.then_some((next, direction.length().0))
        })
    }

    fn index(&self, at: Pos) -> usize {
        at.y as usize * self.open.size().0 as usize + at.x as usize
    }

    fn tile(&self, index: usize) -> Pos {
        let width = self.open.size().0 as usize;
        Pos::new((index % width) as i16, (index / width) as i16)
    }

    /// By the `pathfinding` crate, whose routes are the shortest.
    fn optimum(&self, from: Pos, to: Pos) -> Option<u32> {
        pathfinding::prelude::astar(&from, |&at| self.exits(at), |at| at.distance(to).0, |&at| at == to)
            .map(|found| found.1)
    }
}

impl BaseMap for Course {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        self.exits(self.tile(index)).map(|(at, length)| (self.index(at), length as f32 / 100.0)).collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        self.tile(from).distance(self.tile(to)).0 as f32 / 100.0
    }
}

fn read(map: &Path) -> Option<Course> {
    let (text, queries) = (fs::read_to_string(map).ok()?, fs::read_to_string(map.with_added_extension("scen")).ok()?);
    let rows: Vec<_> = text.lines().skip(4).filter(|row| !row.is_empty()).collect();
    let cells = rows.iter().flat_map(|row| row.chars().map(|tile| matches!(tile, '.' | 'G' | 'S'))).collect();
    let query = |line: &str| {
        let numbers: Vec<i16> =
            line.split_whitespace().rev().skip(1).take(4).map_while(|word| word.parse().ok()).collect();
        let [to_y, to_x, from_y, from_x] = numbers[..] else { return None };
        Some((Pos::new(from_x, from_y), Pos::new(to_x, to_y)))
    };
    let all: Vec<_> = queries.lines().filter_map(query).collect();
    Some(Course {
        name: map.file_stem()?.display().to_string(),
        open: Grid::from_cells((rows.first()?.len() as i16, rows.len() as i16), cells)?,
        queries: (0..QUERIES.min(all.len())).map(|number| all[number * all.len() / QUERIES.min(all.len())]).collect(),
    })
}

fn generated(defs: &Defs) -> Vec<Course> {
    let mut dice = Dice::seeded(1);
    let mut drawn = |is_open: fn(Pos, &mut Dice) -> bool| {
        let area = Area::sized(Pos::default(), (400, 400));
        Grid::from_cells(area.size(), area.tiles().map(|at| is_open(at, &mut dice)).collect()).expect("it is that size")
    };
    let rubble = drawn(|_, dice| dice.below(100) >= 20);
    let rooms = drawn(|at, dice| (at.x % 21 != 0 && at.y % 13 != 0) || dice.below(12) == 0);
    let land =
        generate::landscape(&defs.world, Pos::new(80, 48).into(), &mut dice).map(|terrain| defs[terrain].walk > 0);
    let course = |(name, open): (&str, Grid<bool>)| {
        let (map, tiles) = (map_of(&open, defs), open.bounds().tiles().filter(|&at| open[at]).collect::<Vec<_>>());
        let pairs = std::iter::from_fn(|| Some((*dice.pick(&tiles)?, *dice.pick(&tiles)?)));
        Course {
            name: name.into(),
            queries: pairs.filter(|&(from, to)| map.reaches(from, to)).take(QUERIES).collect(),
            open,
        }
    };
    [("landscape", land), ("rubble", rubble), ("rooms", rooms)].map(course).into()
}

fn footing(is_open: bool) -> Footing {
    Footing { cost: if is_open { PLAIN } else { 0 }, sealed: !is_open }
}

fn map_of(open: &Grid<bool>, defs: &Defs) -> Map {
    Map::new(open.map(|_| defs.world.ground), &open.map(footing))
}

/// Microseconds a query, and how many were solved: the best of so many rounds.
fn time(course: &Course, rounds: usize, mut solve: impl FnMut(Pos, Pos) -> bool) -> (f64, usize) {
    let mut round = |_| {
        let start = Instant::now();
        let solved = course.queries.iter().filter(|&&(from, to)| black_box(solve(from, to))).count();
        (start.elapsed().as_secs_f64() * 1e6 / course.queries.len() as f64, solved)
    };
    (0..rounds).map(&mut round).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a round")
}

/// A route's length, checking each step against the map as it was read.
fn length(course: &Course, map: &Map, from: Pos, to: Pos) -> u32 {
    let (mut at, mut length) = (from, 0);
    for next in map.route(from, to, Reach::On).expect("every route is found").tiles(from) {
        length += course.exits(at).find(|exit| exit.0 == next).expect("no corner is cut").1;
        at = next;
    }
    assert_eq!(at, to);
    length
}

/// Microseconds to close a tile or to open it again.
fn update(course: &Course, map: &mut Map, defs: &Defs) -> f64 {
    let start = Instant::now();
    for &(at, _) in &course.queries {
        [false, true].into_iter().for_each(|is_open| _ = map.set(at, defs.world.ground, footing(is_open)));
    }
    start.elapsed().as_secs_f64() * 1e6 / (2 * course.queries.len()) as f64
}

fn main() {
    let defs = Defs::load(&[]).expect("the built-in definitions are sound");
    let courses = std::env::args().skip(1).find(|word| !word.starts_with("--")).map_or_else(
        || generated(&defs),
        |folder| {
            let mut files: Vec<_> =
                fs::read_dir(&folder).expect("the folder can be read").flatten().map(|file| file.path()).collect();
            files.sort();
            files.iter().filter_map(|file| read(file)).filter(|course| !course.queries.is_empty()).collect()
        },
    );
    assert!(!courses.is_empty(), "the folder has no map with a .scen file");

    println!("Microseconds a query, and [how many were solved] where not all. grid_pathfinding cuts corners.");
    println!(
        "{:<16}{:>10}{:>18}{:>14}{:>16}{:>9}{:>9}",
        "map", "haulstead", "grid_pathfinding", "pathfinding", "bracket", "length", "update"
    );
    let mut logs = 0.0;
    for course in &courses {
        let mut map = map_of(&course.open, &defs);
        let (width, height) = course.open.size();
        let mut jumps = PathingGrid::new(width as usize, height as usize, false);
        course.open.bounds().tiles().for_each(|at| jumps.set(at.x.into(), at.y.into(), !course.open[at]));
        jumps.initialize();
        jumps.generate_components();
        let point = |at: Pos| Point::new(at.x.into(), at.y.into());

        let ours = time(course, 5, |from, to| map.route(from, to, Reach::On).is_some());
        let peers = [
            time(course, 5, |from, to| jumps.get_path_single_goal(point(from), point(to), false).is_some()),
            time(course, 1, |from, to| course.optimum(from, to).is_some()),
            time(course, 1, |from, to| a_star_search(course.index(from), course.index(to), course).success),
        ];
        let excess = course.queries.iter().map(|&(from, to)| {
            f64::from(length(course, &map, from, to).max(1)) / f64::from(course.optimum(from, to).unwrap_or(0).max(1))
        });
        let excess = excess.sum::<f64>() / course.queries.len() as f64;
        let cell = |(time, solved): (f64, usize)| {
            if solved == course.queries.len() { format!("{time:.1}") } else { format!("{time:.1} [{solved}]") }
        };
        let update = update(course, &mut map, &defs);
        println!(
            "{:<16}{:>10}{:>18}{:>14}{:>16}{excess:>9.3}{update:>9.1}",
            course.name,
            cell(ours),
            cell(peers[0]),
            cell(peers[1]),
            cell(peers[2])
        );
        logs += (peers.iter().map(|peer| peer.0).fold(f64::MAX, f64::min) / ours.0).ln();
    }
    println!("speed-up over the fastest peer: {:.2}", (logs / courses.len() as f64).exp());
}
