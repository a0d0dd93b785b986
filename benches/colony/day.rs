//! A whole day of a town: what it cost, and what got done.

use std::time::{Duration, Instant};

use haulstead::{
    defs::{Ticks, TimeOfDay},
    sim::{Command, map::Pos, systems::construction, world::World},
};

use crate::town::{DOOR, Town};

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
    crossings: u64,
    finished: u64,
}

/// From when the day shift has set out until it ends.
fn is_work_time(world: &World) -> bool {
    (TimeOfDay::hour(8)..TimeOfDay::hour(17)).contains(&world.colony.clock.time())
}

/// A raid comes at 13:00, and at 14:00 one hall in fifty loses its door. At 15:00 one is walled up, and at 16:00 opened.
fn trouble(town: &mut Town) {
    let door = |corner: &Pos| corner.offset(DOOR.x, DOOR.y);
    let (world, shut) = (town.game.world(), door(&town.districts[1]));
    let wreck =
        |world: &mut World, at| world.building_at(at).into_iter().for_each(|id| construction::harm(world, id, 100));
    let swap = |world: &mut World, kind| {
        world.building_at(shut).into_iter().for_each(|id| world.remove_building(id));
        world.erect(kind, shut);
    };
    match world.colony.clock.time() {
        _ if world.now().0 == 0 => {
            let raid = Command::Event(world.defs.find("raid").expect("it is built in"), None);
            town.game.apply_all(&[raid]);
        }
        time if time == TimeOfDay::hour(14) => {
            town.game.meddle(|world| town.districts.iter().step_by(50).for_each(|corner| wreck(world, door(corner))))
        }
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
                day.crossings += world.odometer.crossings - before.crossings;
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

    pub fn print_heading() {
        println!(
            "{:<24}{:>7}{:>8}{:>8}{:>15}{:>14}{:>7}{:>9}{:>7}",
            "", "ns/work", "ns/day", "speed", "slowest tick", "walking (min)", "route", "crossing", "tasks"
        );
    }

    pub fn print(&self, name: &str) {
        let whole = self.whole_time.as_nanos() as f64 / f64::from(Ticks::DAY.0) / self.crew;
        let (mean, least) = (
            self.walking.iter().sum::<f64>() / self.walking.len() as f64,
            self.walking.iter().copied().fold(1.0, f64::min),
        );
        println!(
            "{name:<24}{:>7.0}{whole:>8.0}{:>7.1}x{:>6.1} ms {}{:>7.0}% ({:>2.0}%){:>7.1}{:>9}{:>7.1}",
            self.cost(),
            1e8 / (self.cost() * self.crew),
            self.slowest.0.as_secs_f64() * 1e3,
            self.slowest.1,
            100.0 * mean,
            100.0 * least,
            self.tiles as f64 / self.routes.max(1) as f64,
            self.routes.checked_div(self.crossings).map_or("none".into(), |one_in| format!("1 in {one_in}")),
            self.finished as f64 / self.crew,
        );
    }
}
