//! A whole day of a town: what it cost, and what got done.

use std::time::{Duration, Instant};

use haulstead::{
    defs::{Ticks, TimeOfDay},
    sim::{core::World, economy::construction, map::Pos, story::spawn},
};

use crate::town::{DOOR, Town, WOODS};

const BAND: usize = 4;

#[derive(Default)]
pub struct Day {
    crew: f64,
    work_time: Duration,
    work_ticks: u32,
    whole_time: Duration,
    slowest: (Duration, String),
    /// The share of the crew that was walking, at each look in work hours.
    walking: Vec<f64>,
    routes: u64,
    tiles: u64,
    finished: u64,
}

/// From when the day shift has set out until it ends.
fn is_work_time(world: &World) -> bool {
    (TimeOfDay::hour(8)..TimeOfDay::hour(17)).contains(&world.colony.clock.time())
}

/// At 13:00 a raid comes, of one pirate for every 50 colonists, in bands of four. At 14:00 one hall in four loses its
/// door. At 15:00 one is walled up, and at 16:00 opened.
pub fn trouble(town: &mut Town) {
    let door = |corner: &Pos| corner.offset(DOOR.x, DOOR.y);
    let (world, shut) = (town.game.world(), door(&town.districts[town.districts.len() - 1]));
    let swap = |world: &mut World, kind| {
        if let Some(id) = world.building_at(shut) {
            world.remove_building(id);
        }
        world.erect(kind, shut);
    };
    let bands = world.crew().roster.len().div_ceil(50 * BAND);
    let struck = town.districts.iter().step_by(town.districts.len().div_ceil(bands));
    match world.colony.clock.time() {
        time if time == TimeOfDay::hour(13) => town.game.meddle(|world| {
            let pirate = world.defs.find("pirate").expect("it is built in");
            for corner in struck {
                let edge = world.map.nearest_open(corner.offset(WOODS.max.x, WOODS.max.y)).expect("there is ground");
                for at in world.map.outward(edge).take(BAND).collect::<Vec<_>>() {
                    spawn::add_unit(world, pirate, world.defs[pirate].name.clone(), at);
                }
            }
        }),
        time if time == TimeOfDay::hour(14) => town.game.meddle(|world| {
            for corner in struck {
                if let Some(id) = world.building_at(door(corner)) {
                    construction::harm(world, id, 100);
                }
            }
        }),
        time if time == TimeOfDay::hour(15) => town.game.meddle(|world| swap(world, world.defs.world.wall)),
        time if time == TimeOfDay::hour(16) => town.game.meddle(|world| swap(world, world.defs.world.door)),
        _ => {}
    }
}

impl Day {
    pub fn of(town: &mut Town) -> Self {
        let mut day = Self { crew: town.game.world().crew().roster.len() as f64, ..Self::default() };
        for _ in 0..Ticks::DAY.0 {
            let (before, start) = (town.game.world().odometer, Instant::now());
            trouble(town);
            town.tick();
            let (time, world) = (start.elapsed(), town.game.world());
            day.whole_time += time;
            if time > day.slowest.0 {
                day.slowest = (time, world.colony.clock.time().to_string());
            }
            if is_work_time(world) {
                (day.work_time, day.work_ticks) = (day.work_time + time, day.work_ticks + 1);
                day.routes += world.odometer.routes - before.routes;
                day.tiles += world.odometer.tiles - before.tiles;
                if world.now().is_every(Ticks(30)) {
                    let walking = world.crew().roster.iter().filter(|&&id| world.body(id).route.next().is_some());
                    day.walking.push(walking.count() as f64 / day.crew);
                }
            }
        }
        day.finished = town.game.world().colony.done.values().sum();
        day
    }

    /// Nanoseconds for each colonist and tick, in work hours.
    pub fn cost(&self) -> f64 {
        self.work_time.as_nanos() as f64 / f64::from(self.work_ticks) / self.crew
    }

    /// Nanoseconds of the whole day for each task that was finished in it.
    pub fn cost_of_a_task(&self) -> f64 {
        self.whole_time.as_nanos() as f64 / self.finished.max(1) as f64
    }

    pub fn print_heading() {
        println!(
            "{:<24}{:>7}{:>8}{:>8}{:>15}{:>14}{:>7}{:>9}{:>7}",
            "", "ns/work", "ns/day", "speed", "slowest tick", "walking (min)", "route", "ns/task", "tasks"
        );
    }

    pub fn print(&self, name: &str) {
        let whole = self.whole_time.as_nanos() as f64 / f64::from(Ticks::DAY.0) / self.crew;
        let (mean, least) = (
            self.walking.iter().sum::<f64>() / self.walking.len() as f64,
            self.walking.iter().copied().fold(1.0, f64::min),
        );
        println!(
            "{name:<24}{:>7.0}{whole:>8.0}{:>7.1}x{:>6.1} ms {}{:>7.0}% ({:>2.0}%){:>7.1}{:>9.0}{:>7.1}",
            self.cost(),
            1e8 / (self.cost() * self.crew),
            self.slowest.0.as_secs_f64() * 1e3,
            self.slowest.1,
            100.0 * mean,
            100.0 * least,
            self.tiles as f64 / self.routes.max(1) as f64,
            self.cost_of_a_task(),
            self.finished as f64 / self.crew,
        );
    }
}
