//! A working colony of any size: districts of fifty, each with its own hall, works, woods and store.
//!
//! Every district is alike and gets the same work, so that a colonist has as much to do in any size of town.

use std::sync::Arc;

use haulstead::{
    defs::{BuildingKind, Defs, ItemId, TerrainId, Text, Ticks, TimeOfDay},
    sim::{
        Command, Game,
        core::{Colony, Stack, Store, World},
        dice::Dice,
        game::registry,
        map::{Area, Grid, Pos},
        story::spawn,
    },
};

const SIDE: i16 = 45;
const PEOPLE: usize = 50;
const HALL: Area = Area { min: Pos::new(1, 1), max: Pos::new(43, 12) };
pub const DOOR: Pos = Pos::new(22, 12);
const STORE: Area = Area { min: Pos::new(2, 21), max: Pos::new(43, 27) };
const DEPOT: Area = Area { min: Pos::new(2, 28), max: Pos::new(43, 29) };
/// Nothing is here, unless a shape puts it here.
const SPARE: Area = Area { min: Pos::new(3, 31), max: Pos::new(41, 34) };
pub const WOODS: Area = Area { min: Pos::new(2, 36), max: Pos::new(43, 43) };

/// Rows of buildings: the kind, how many, and where the row begins.
#[rustfmt::skip]
const BUILDINGS: [(&str, i16, i16, i16); 16] = [
    ("oxygen", 5, 2, 2), ("latrine", 4, 22, 2), ("living", 7, 2, 3), ("living", 6, 2, 6),
    ("canteen", 2, 2, 9), ("bar", 1, 14, 9), ("bar", 2, 26, 9), ("elevator", 1, 39, 11),
    ("solar", 5, 2, 14), ("turret", 1, 25, 14), ("guard_post", 1, 29, 14), ("maintenance", 1, 34, 14), ("kitchen", 2, 38, 14),
    ("battery", 4, 2, 17), ("farm", 3, 19, 17), ("smelter", 1, 38, 17),
];
const WHEN_DENSE: [(&str, i16, i16, i16); 3] = [("oxygen", 4, 2, 8), ("solar", 3, 3, 31), ("battery", 3, 20, 31)];
/// Each is stored in every other column of districts, and turns up in the columns between.
const FAR_GOODS: [&str; 2] = ["parts", "medicine"];

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub crew: usize,
    pub seed: u64,
    /// Twice the people in each district.
    pub is_dense: bool,
    /// Water between the districts, with one way from any to any other, and hedges of it inside each.
    pub is_maze: bool,
    pub is_idle: bool,
    pub has_full_stores: bool,
    /// In each district: marks behind a moat, and stacks in a second store.
    pub walled_off: usize,
    pub stored: usize,
    /// Marked forest to the south, and the factor by which empty land there enlarges the map.
    pub backlog: usize,
    pub land: i16,
}

impl Shape {
    fn people(self) -> usize {
        if self.is_dense { 2 * PEOPLE } else { PEOPLE }
    }

    fn districts(self) -> Vec<Pos> {
        let count = self.crew.div_ceil(self.people());
        let columns = (count - 1).isqrt() + 1;
        (0..count).map(|number| Pos::new((number % columns) as i16 * SIDE, (number / columns) as i16 * SIDE)).collect()
    }
}

pub struct Town {
    pub game: Game,
    pub districts: Vec<Pos>,
    shape: Shape,
    dice: Dice,
}

fn shifted(area: Area, by: Pos) -> Area {
    Area { min: area.min.offset(by.x, by.y), max: area.max.offset(by.x, by.y) }
}

fn placed(defs: &Defs, rows: &[(&str, i16, i16, i16)]) -> Vec<(BuildingKind, Pos)> {
    let mut buildings = Vec::new();
    for &(name, count, x, y) in rows {
        let kind: BuildingKind = defs.find(name).expect("it is built in");
        buildings.extend((0..count).map(|number| (kind, Pos::new(x + number * (defs[kind].picture.size().0 + 1), y))));
    }
    buildings
}

/// 0 or 1, by turns from west to east.
fn parity(corner: Pos) -> usize {
    (corner.x / SIDE % 2) as usize
}

fn item(defs: &Defs, name: &str) -> ItemId {
    defs.find(name).expect("it is built in")
}

impl Town {
    pub fn new(defs: &Arc<Defs>, shape: Shape) -> Self {
        let districts = shape.districts();
        let mut dice = Dice::seeded(shape.seed);
        let (terrain, forest) = land(defs, shape, &districts, &mut dice);
        let mut colony =
            Colony::new(Text::new("Bench").expect("it is a name"), shape.seed, defs.world.mode, TimeOfDay::hour(5));
        colony.home = DOOR.offset(0, -1);
        let mut world = registry::new_world(Arc::clone(defs), colony, terrain);
        districts.iter().for_each(|&corner| settle(&mut world, corner, shape));
        let mut town = Self { game: Game::new(world, Vec::new()), districts, shape, dice };
        let plans: Vec<_> =
            town.districts.iter().flat_map(|&corner| town.plans(corner)).chain(forest.map(Command::Gather)).collect();
        town.game.apply_all(&plans);
        town
    }

    pub fn resumed(game: Game, shape: Shape) -> Self {
        Self { game, districts: shape.districts(), shape, dice: Dice::seeded(0) }
    }

    fn plans(&self, corner: Pos) -> Vec<Command> {
        let (defs, here) = (&self.game.world().defs, |area| shifted(area, corner));
        let far = FAR_GOODS.map(|name| item(defs, name));
        let zone = |area, only: Vec<ItemId>| Command::Zone {
            area,
            store: Store { only: Some(only.into_iter().collect()), ..Store::default() },
            into: None,
        };
        let common = || defs.ids().filter(|item| !far.contains(item)).collect();
        let store = if self.shape.has_full_stores { Area::sized(STORE.min, (20, 1)) } else { STORE };
        let mut plans = vec![zone(here(store), common()), zone(here(DEPOT), vec![far[parity(corner)]])];
        plans.extend((self.shape.stored > 0).then(|| zone(here(SPARE), vec![item(defs, "apple")])));
        if self.shape.is_idle {
            plans.extend(
                placed(defs, &BUILDINGS).iter().map(|(_, at)| Command::StaffLimit(corner.offset(at.x, at.y), 0)),
            );
        } else {
            let row = |y, length| here(Area::sized(Pos::new(4, y), (length, 1)));
            let road = defs.find("road").expect("it is built in");
            plans.extend([
                Command::Gather(here(WOODS)),
                Command::Gather(here(SPARE)),
                Command::Build(road, row(13, 30)),
                Command::Build(defs.world.wall, row(20, 15)),
            ]);
        }
        plans
    }

    /// One tick. From 07:00 to 17:00, one load an hour turns up in the woods for each colonist.
    pub fn tick(&mut self) {
        let world = self.game.world();
        let (defs, time) = (Arc::clone(&world.defs), world.colony.clock.time());
        if !self.shape.is_idle && (TimeOfDay::hour(7)..TimeOfDay::hour(17)).contains(&time) {
            let loads_by = |time: u32| time as usize * self.shape.crew / Ticks::HOUR.0 as usize;
            for number in loads_by(time.0)..loads_by(time.0 + 1) {
                self.drop_load(&defs, self.districts[number % self.districts.len()]);
            }
        }
        self.game.tick();
    }

    fn drop_load(&mut self, defs: &Defs, corner: Pos) {
        let (width, height) = WOODS.size();
        let (x, y) = (self.dice.below(width as u32) as i16, self.dice.below(height as u32) as i16);
        let at = shifted(WOODS, corner).min.offset(x, y);
        let (name, count) = match self.dice.below(10) {
            0 => (FAR_GOODS[1 - parity(corner)], 25),
            1..4 => ("ore", 30),
            _ => ("wood_log", 30),
        };
        if self.game.world().map.is_open(at) {
            self.game.meddle(|world| world.scatter(Stack { item: item(defs, name), count }, at));
        }
    }
}

/// The terrain, and where the backlog's forest is.
fn land(defs: &Defs, shape: Shape, districts: &[Pos], dice: &mut Dice) -> (Grid<TerrainId>, Option<Area>) {
    let plan = &defs.world;
    let town = districts
        .iter()
        .map(|&corner| Area::sized(corner, (SIDE, SIDE)))
        .reduce(Area::around)
        .expect("there is a district");
    let (width, height) = town.size();
    let forest = (shape.backlog > 0)
        .then(|| Area::sized(Pos::new(0, height), (width, shape.backlog.div_ceil(width as usize) as i16)));
    let mut terrain =
        Grid::filled((width, height * shape.land.max(1) + forest.map_or(0, |forest| forest.size().1)), plan.ground);
    forest.iter().flat_map(|forest| forest.tiles()).for_each(|at| terrain[at] = plan.tree);
    for &corner in districts {
        // Each district opens to the north or to the west, which makes a maze with no loops.
        let opens_north = corner.y > 0 && (corner.x == 0 || dice.below(2) == 0);
        let moat = Area::sized(SPARE.min, (SPARE.size().0, shape.walled_off.div_ceil(SPARE.size().0 as usize) as i16))
            .grown(1);
        for at in Area::sized(Pos::default(), (SIDE, SIDE)).tiles() {
            let is_gap = if opens_north { at == Pos::new(SIDE - 1, 0) } else { at == Pos::new(0, 13) };
            let is_hedge = at.y == 30 && at.x < 32 || at.y == 35 && at.x > 8;
            terrain[corner.offset(at.x, at.y)] = match dice.below(100) {
                _ if shape.is_maze && ((at.x == 0 || at.y == 0) && !is_gap || is_hedge) => plan.water,
                _ if shape.walled_off > 0 && moat.is_edge(at) => plan.water,
                _ if SPARE.tiles().take(shape.walled_off).any(|tile| tile == at) => plan.tree,
                _ if at.y < WOODS.min.y => plan.ground,
                0..10 => plan.tree,
                10..13 if !shape.is_maze => plan.rock,
                _ => plan.ground,
            };
        }
    }
    (terrain, forest)
}

fn settle(world: &mut World, corner: Pos, shape: Shape) {
    let people = shape.people();
    let defs = Arc::clone(&world.defs);
    let here = |at: Pos| corner.offset(at.x, at.y);
    for at in HALL.tiles().filter(|&at| HALL.is_edge(at)) {
        world.erect(if at == DOOR { defs.world.door } else { defs.world.wall }, here(at));
    }
    let rows = [&BUILDINGS[..], if shape.is_dense { &WHEN_DENSE } else { &[] }].concat();
    for (kind, at) in placed(&defs, &rows) {
        world.erect(kind, here(at));
    }
    let stock = [("meal", 4 * people as u32), ("stone_brick", 100), ("grain", 60)];
    for (name, count) in stock {
        world.scatter(Stack { item: item(&defs, name), count }, here(STORE.min));
    }
    for at in SPARE.tiles().take(shape.stored) {
        world.scatter(Stack { item: item(&defs, "apple"), count: 50 }, here(at));
    }
    for number in 0..people {
        let kind =
            defs.find(["warden", "engineer", "engineer"].get(number % 25).unwrap_or(&"helot")).expect("it is built in");
        let name = defs.world.colonist_names[0].numbered(world.crew().roster.len());
        spawn::add_unit(world, kind, name, corner.offset(2 + (number % 40) as i16, 5));
    }
}
