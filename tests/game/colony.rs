//! Drawn maps for tests. A digit in a drawing is plain ground with a name.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, LazyLock},
};

use haulstead::{
    defs::{Defs, ItemId, Mod, Source},
    save::{self, Mods},
    scenario,
    sim::{
        Command, Game, audit,
        core::{BuildingId, Fault, Standing, Store, UnitId, World},
        map::{Area, Pos},
        people::{mind, needs},
        views::{self, JobView},
        work::ending,
    },
};
use haulstead::{
    sim::{
        Witness,
        core::Stir,
        people::{fate::Deaths, gauge::Gauge, health::Health},
    },
    steward,
};

pub const WOOD: &str = "wood_log";
pub const STONE: &str = "stone_brick";
pub const HOUR: u32 = 240;
pub const DAY: u32 = 24 * HOUR;

pub static DEFS: LazyLock<Arc<Defs>> = LazyLock::new(|| Defs::load(&[]).unwrap());

pub fn modded(text: &str) -> Result<Arc<Defs>, String> {
    let files = vec![Source { path: "mod.toml".into(), text: text.into() }];
    Defs::with_mods(vec![Mod::new("mod", files)]).map_err(|problems| problems.to_string())
}

/// A save that opens with no flag, and needs no repair.
pub fn loaded(path: &Path) -> Game {
    let opened = save::load(path, &[], Mods::WithCarried).unwrap();
    assert_eq!(opened.changes(), [""; 0]);
    opened.game
}

pub fn scenario(text: &str, defs: &Arc<Defs>) -> Result<Game, String> {
    scenario::read(&Source { path: "test.toml".into(), text: text.into() }, defs)
        .map_err(|problems| problems.to_string())
}

type Labels = BTreeMap<char, Vec<Pos>>;

/// A scenario in the making.
#[derive(Clone)]
pub struct Drawn {
    defs: Arc<Defs>,
    labels: Labels,
    map: String,
    start: &'static str,
    without: Vec<&'static str>,
    tables: String,
}

impl Drawn {
    /// Adds a table. `at` and `to` span every tile with the label.
    fn table(mut self, name: &str, label: char, fields: &str) -> Self {
        let Area { min, max } = span(&self.labels, label);
        let to = if name == "command" && min != max { format!("to = [{}, {}]\n", max.x, max.y) } else { String::new() };
        self.tables += &format!("[[{name}]]\nat = [{}, {}]\n{to}{fields}\n", min.x, min.y);
        self
    }

    pub fn pile(self, at: char, item: &str, count: u32) -> Self {
        self.table("pile", at, &format!("item = '{item}'\ncount = {count}"))
    }

    pub fn command(self, at: char, verb: &str, fields: &str) -> Self {
        self.table("command", at, &format!("do = '{verb}'\n{fields}"))
    }

    pub fn zone(self, at: char) -> Self {
        self.command(at, "zone", "")
    }

    pub fn site(self, at: char, kind: &str) -> Self {
        self.command(at, "build", &format!("kind = '{kind}'"))
    }

    pub fn building(self, at: char, kind: &str, fields: &str) -> Self {
        self.table("building", at, &format!("kind = '{kind}'\n{fields}"))
    }

    pub fn unit(self, at: char, kind: &str, fields: &str) -> Self {
        self.table("unit", at, &format!("kind = '{kind}'\n{fields}"))
    }

    /// A helot who does only these kinds of work.
    pub fn worker(self, at: char, work: &[&str]) -> Self {
        self.unit(at, "helot", &format!("work = {work:?}"))
    }

    pub fn with(mut self, feature: &str) -> Self {
        self.without.retain(|&off| off != feature);
        self
    }

    /// With needs and the timetable, from this time of day.
    pub fn living(self, start: &'static str) -> Self {
        Self { start, ..self.with("needs").with("timetable") }
    }

    /// A helot whose needs are as given: "food = 10".
    pub fn needy(self, at: char, needs: &str) -> Self {
        self.unit(at, "helot", &format!("needs = {{ {needs} }}"))
    }

    /// Whatever is not among these projects is locked.
    pub fn researched(self, projects: &str) -> Self {
        Self { tables: format!("researched = [{projects}]\n{}", self.tables), ..self }
    }

    pub fn modded(self, text: &str) -> Self {
        Self { defs: modded(text).unwrap_or_else(|problems| panic!("{problems}")), ..self }
    }

    /// Runs the first tick, in which the commands are given.
    pub fn begin(self) -> Colony {
        let text = format!(
            "start = '{}'\nwithout = {:?}\nmap = '''\n{}'''\n{}",
            self.start, self.without, self.map, self.tables
        );
        let game = scenario(&text, &self.defs).unwrap_or_else(|problems| panic!("{problems}"));
        let mut colony = Colony { labels: self.labels, ..Colony::of(game) };
        colony.run(1);
        colony
    }
}

fn span(labels: &Labels, label: char) -> Area {
    let tiles = &labels[&label];
    Area::between(tiles[0], tiles[tiles.len() - 1])
}

pub const HALL: &str = "
    ..............................
    .##########...................
    .#1......2#...............###.
    .#3.......#....5..........###.
    .#.....0..89..............###.
    .#4.......#....6..............
    .#........#..............7....
    .##########...................
    ..............................";

pub struct Colony {
    pub game: Game,
    labels: Labels,
    witness: Witness,
}

impl Colony {
    pub fn drawn(picture: &str) -> Drawn {
        let (mut labels, mut map) = (Labels::new(), String::new());
        for (y, row) in picture.split_whitespace().enumerate() {
            for (x, glyph) in row.chars().enumerate() {
                labels.entry(glyph).or_default().push(Pos::new(x as i16, y as i16));
                map.push(if glyph.is_ascii_digit() { '.' } else { glyph });
            }
            map.push('\n');
        }
        let without = vec!["events", "needs", "timetable", "air", "power", "fog"];
        Drawn { defs: DEFS.clone(), labels, map, start: "08:00", without, tables: String::new() }
    }

    pub fn of(game: Game) -> Self {
        Self { game, labels: Labels::new(), witness: Witness::default() }
    }

    /// A hall in the rock with its door at 8, a generator at 1 and food at 2, and open ground to the east.
    pub fn hall(start: &'static str) -> Drawn {
        Self::drawn(HALL)
            .living(start)
            .with("air")
            .building('8', "door", "")
            .building('1', "oxygen", "")
            .pile('2', "meal", 25)
    }

    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Audits every tick.
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.tick();
            let audited = self.witness.after_tick(self.game.world());
            self.require(audited);
        }
    }

    fn require(&self, audited: Result<(), Fault>) {
        audited.unwrap_or_else(|fault| panic!("tick {}: {fault}", self.world().now().0));
    }

    pub fn audit(&self) {
        self.require(audit::full(self.world()));
    }

    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..4 * DAY {
            if is_done(self) {
                return self.audit();
            }
            self.run(1);
        }
        panic!(
            "it never happened; the jobs are {:?}",
            self.jobs().iter().map(|job| (&job.what, &job.why)).collect::<Vec<_>>()
        );
    }

    /// Until nobody has worked for a while.
    #[track_caller]
    pub fn run_until_quiet(&mut self) {
        let quiet_ticks = std::cell::Cell::new(0);
        self.run_until(|colony| {
            let is_quiet = colony.jobs().iter().all(|job| job.standing != Standing::Running);
            quiet_ticks.replace(if is_quiet { quiet_ticks.get() + 1 } else { 0 }) > 20
        });
    }

    pub fn command(&mut self, command: Command) {
        self.game.apply(&command).unwrap();
        self.audit();
    }

    pub fn zone(&mut self, at: char) {
        self.command(Command::Zone { area: self.area(at), store: Store::default(), into: None });
    }

    pub fn build(&mut self, at: char, kind: &str) {
        self.command(Command::Build(self.world().defs.find(kind).unwrap(), self.area(at)));
    }

    /// Marks everything on the map.
    pub fn gather_all(&mut self) {
        self.command(Command::Gather(self.world().map.bounds()));
    }

    /// Turns tiles into other terrain.
    pub fn terraform(&mut self, at: char, terrain: &str) {
        let (area, terrain) = (self.area(at), self.world().defs.find(terrain).unwrap());
        self.game.meddle(|world| area.tiles().for_each(|at| world.set_terrain(at, terrain)));
        self.audit();
    }

    /// Brings a colonist down, bleeding, with so much health left.
    pub fn strike_down(&mut self, unit: usize, health: u32) {
        let unit = self.unit(unit);
        self.game.meddle(|world| {
            *world.get_mut(unit).unwrap() = Health { gauge: Gauge::steady(health), bleeding: true };
            world.stir(Stir::Rouse(unit));
        });
    }

    /// Does what the fix key offers on a tile. Returns its words.
    #[track_caller]
    pub fn fix(&mut self, at: Pos) -> String {
        let remedy = views::remedy_at(self.world(), at).expect("a fix is offered");
        let words = remedy.in_words(self.world());
        for command in steward::commands_for(self.world(), remedy) {
            self.command(command);
        }
        words
    }

    pub fn alerts(&self) -> Vec<String> {
        views::alerts(self.world()).into_iter().map(|alert| alert.text).collect()
    }

    pub fn deaths(&self) -> usize {
        self.world().part::<Deaths>().0.len()
    }

    pub fn interrupt(&mut self, unit: usize) {
        let unit = self.unit(unit);
        self.game.meddle(|world| ending::interrupt(world, unit));
        self.audit();
    }

    pub fn kill(&mut self, unit: usize) {
        let unit = self.unit(unit);
        self.game.meddle(|world| ending::remove_unit(world, unit));
        self.audit();
    }

    /// The same colony, by way of a save.
    pub fn reloaded(&self) -> Self {
        let opened = save::decode(&save::encode(&self.game).unwrap(), &self.world().defs).unwrap();
        assert_eq!(opened.changes(), [""; 0]);
        Self { labels: self.labels.clone(), ..Self::of(opened.game) }
    }

    pub fn hash(&self) -> String {
        save::hash(&self.game)
    }

    pub fn area(&self, label: char) -> Area {
        span(&self.labels, label)
    }

    pub fn at(&self, label: char) -> Pos {
        self.area(label).min
    }

    pub fn item(&self, name: &str) -> ItemId {
        self.world().defs.find(name).unwrap()
    }

    /// In order of appearance: drawn units, then listed ones.
    pub fn unit(&self, number: usize) -> UnitId {
        self.world().crew().roster[number]
    }

    pub fn position(&self, unit: usize) -> Pos {
        self.world().body(self.unit(unit)).at
    }

    pub fn doing(&self, unit: usize) -> String {
        views::doing(self.world(), self.unit(unit))
    }

    pub fn need(&self, unit: usize, need: &str) -> u32 {
        needs::level(self.world(), self.unit(unit), self.world().defs.find(need).unwrap())
    }

    pub fn time(&self) -> String {
        self.world().colony.clock.time().to_string()
    }

    #[track_caller]
    pub fn run_to(&mut self, time: &str) {
        self.run_until(|colony| colony.time() == time);
    }

    pub fn thinks(&self, unit: usize, thought: &str) -> bool {
        mind::thoughts(self.world(), self.unit(unit)).iter().any(|held| held.text == thought)
    }

    pub fn is_in(&self, unit: usize, building: char) -> bool {
        self.world().building(self.building_at(building)).area.contains(self.position(unit))
    }

    pub fn count_at(&self, label: char) -> u32 {
        self.labels[&label].iter().filter_map(|&at| self.world().pile(at)).map(|pile| pile.count).sum()
    }

    pub fn total(&self, item: &str) -> u64 {
        self.world().tally(self.item(item)).total
    }

    pub fn available(&self, item: &str) -> u64 {
        self.world().tally(self.item(item)).available()
    }

    pub fn carried(&self, item: &str) -> u64 {
        self.world().tally(self.item(item)).carried
    }

    pub fn made(&self, item: &str) -> u64 {
        self.world().colony.flows.get(&self.item(item)).map_or(0, |flow| flow.made)
    }

    pub fn building_at(&self, label: char) -> BuildingId {
        self.world().building_at(self.at(label)).unwrap()
    }

    /// All that the building holds of an item.
    pub fn held(&self, at: char, item: &str) -> u32 {
        let building = self.world().building(self.building_at(at));
        building.all_goods().filter(|goods| goods.1 == self.item(item)).map(|goods| goods.2).sum()
    }

    pub fn damage(&self, at: char) -> u32 {
        self.world().building(self.building_at(at)).damage.percent()
    }

    pub fn is_built(&self, label: char) -> bool {
        let world = self.world();
        self.labels[&label].iter().all(|&at| world.building_at(at).is_some_and(|id| world.building(id).built))
    }

    pub fn jobs(&self) -> Vec<JobView> {
        views::jobs_from(self.world(), 0).map(|id| views::job(self.world(), id)).collect()
    }

    /// The reason of each stuck job.
    pub fn stuck(&self) -> Vec<String> {
        self.jobs().into_iter().filter(|job| job.standing == Standing::Stuck).filter_map(|job| job.why).collect()
    }

    pub fn done(&self, kind: &str) -> u64 {
        self.world().colony.done.get(kind).copied().unwrap_or(0)
    }

    pub fn claims(&self) -> usize {
        self.world().ledger().all_claims().count()
    }

    pub fn look(&self, label: char) -> String {
        views::look(self.world(), self.at(label)).join(" ")
    }

    /// How often the log has said this.
    pub fn logged(&self, words: &str) -> u32 {
        self.world().colony.log.iter().filter(|entry| entry.text.contains(words)).map(|entry| entry.times).sum()
    }
}
