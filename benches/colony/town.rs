//! A working colony of any size: districts of twenty, each with its own hall, works, woods and store.

use std::sync::Arc;

use haulstead::{
    defs::{Defs, ItemId, TerrainId, Text, TimeOfDay},
    sim::{
        Command, Game,
        dice::Dice,
        founding,
        map::{Area, Grid, Pos},
        world::{Colony, Stack, Store, World},
    },
};

const SIDE: i16 = 56;
const PEOPLE: usize = 20;
const HALL: Area = Area { min: Pos::new(2, 2), max: Pos::new(24, 11) };
pub const DOOR: Pos = Pos::new(13, 11);
const STORE: Area = Area { min: Pos::new(2, 13), max: Pos::new(24, 18) };
const DEPOTS: [Area; 2] =
    [Area { min: Pos::new(27, 14), max: Pos::new(54, 18) }, Area { min: Pos::new(27, 36), max: Pos::new(54, 42) }];
/// Nothing is here, unless a shape puts it here.
const SPARE: Area = Area { min: Pos::new(27, 20), max: Pos::new(45, 28) };
const WOODS: Area = Area { min: Pos::new(2, 44), max: Pos::new(46, 53) };

#[rustfmt::skip]
const BUILDINGS: [(&str, i16, i16); 23] = [
    ("oxygen", 3, 3), ("oxygen", 7, 3), ("latrine", 11, 3), ("latrine", 16, 3), ("elevator", 21, 3),
    ("living", 3, 4), ("living", 8, 4), ("living", 13, 4), ("living", 18, 4), ("living", 18, 7),
    ("canteen", 3, 7), ("bar", 8, 7), ("bar", 13, 7),
    ("solar", 27, 2), ("solar", 31, 2), ("battery", 27, 5), ("battery", 31, 5), ("maintenance", 43, 2), ("turret", 37, 5),
    ("farm", 27, 8), ("kitchen", 33, 8),  ("smelter", 38, 11), ("guard_post", 36, 2),
];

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
    /// Hundredths of a load that are due to turn up.
    due: usize,
}

fn shifted(area: Area, by: Pos) -> Area {
    Area { min: area.min.offset(by.x, by.y), max: area.max.offset(by.x, by.y) }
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
        let mut world = World::new(Arc::clone(defs), colony, terrain);
        districts.iter().for_each(|&corner| settle(&mut world, corner, shape));
        let mut town = Self { game: Game::new(world, Vec::new()), districts, shape, dice, due: 0 };
        let plans: Vec<_> =
            town.districts.iter().flat_map(|&corner| town.plans(corner)).chain(forest.map(Command::Gather)).collect();
        town.game.apply_all(&plans);
        town
    }

    pub fn resumed(game: Game, shape: Shape) -> Self {
        Self { game, districts: shape.districts(), shape, dice: Dice::seeded(0), due: 0 }
    }

    /// Parts are stored only on the east edge and medicine only on the west, so that some hauls cross the map.
    fn plans(&self, corner: Pos) -> Vec<Command> {
        let (defs, here) = (&self.game.world().defs, |area| shifted(area, corner));
        let far = ["parts", "medicine"].map(|name| item(defs, name));
        let zone = |area, only: Vec<ItemId>| Command::Zone {
            area,
            store: Store { only: Some(only.into_iter().collect()), ..Store::default() },
            into: None,
        };
        let common = || defs.ids().filter(|item| !far.contains(item)).collect();
        let store = if self.shape.has_full_stores { Area::sized(STORE.min, (9, 1)) } else { STORE };
        let mut plans = vec![zone(here(store), common())];
        let edges = [corner.x + SIDE > self.game.world().map.bounds().max.x, corner.x == 0];
        if let Some((item, _)) = far.into_iter().zip(edges).find(|edge| edge.1) {
            plans.extend(DEPOTS.map(|depot| zone(here(depot), vec![item])));
        }
        plans.extend((self.shape.stored > 0).then(|| zone(here(SPARE), vec![item(defs, "apple")])));
        if self.shape.is_idle {
            plans.extend(BUILDINGS.map(|(_, x, y)| Command::StaffLimit(corner.offset(x, y), 0)));
        } else {
            let row = |y, length| here(Area::sized(Pos::new(4, y), (length, 1)));
            let road = defs.find("road").expect("it is built in");
            plans.extend([
                Command::Gather(here(WOODS)),
                Command::Gather(here(SPARE)),
                Command::Build(road, row(20, 12)),
                Command::Build(defs.world.wall, row(22, 6)),
            ]);
        }
        plans
    }

    /// One tick. In work hours, loads turn up in the woods about as fast as they can be carried in.
    pub fn tick(&mut self) {
        let world = self.game.world();
        if !self.shape.is_idle && (TimeOfDay::hour(7)..TimeOfDay::hour(17)).contains(&world.colony.clock.time()) {
            self.due += self.shape.crew * 59 / 100;
        }
        let (defs, middle) = (Arc::clone(&world.defs), world.map.bounds().centre().x);
        while self.due >= 100 {
            self.due -= 100;
            let woods = shifted(WOODS, self.districts[self.dice.below(self.districts.len() as u32) as usize]);
            let at = woods.min.offset(self.dice.below(45) as i16, self.dice.below(10) as i16);
            let (name, count) = match self.dice.below(100) {
                0..12 => (if at.x < middle { "parts" } else { "medicine" }, 25),
                12..36 => ("ore", 30),
                _ => ("wood_log", 30),
            };
            if self.game.world().map.is_open(at) {
                self.game.meddle(|world| founding::scatter(world, Stack { item: item(&defs, name), count }, at));
            }
        }
        self.game.tick();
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
            let is_gap =
                if opens_north { at.y == 0 && (25..27).contains(&at.x) } else { at.x == 0 && (20..22).contains(&at.y) };
            let is_hedge = at.y == 31 && at.x < 40 || at.y == 34 && at.x > 8;
            terrain[corner.offset(at.x, at.y)] = match dice.below(100) {
                _ if shape.is_maze && ((at.x == 0 || at.y == 0) && !is_gap || is_hedge) => plan.water,
                _ if shape.walled_off > 0 && moat.is_edge(at) => plan.water,
                _ if SPARE.tiles().take(shape.walled_off).any(|tile| tile == at) => plan.tree,
                _ if at.y < 23 || SPARE.grown(1).contains(at) => plan.ground,
                0..10 if WOODS.contains(at) => plan.tree,
                0..4 => plan.tree,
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
    let extra = [("oxygen", 3, 10), ("oxygen", 7, 10), ("solar", 27, 12), ("battery", 31, 12)]
        .into_iter()
        .filter(|_| shape.is_dense);
    for (kind, x, y) in BUILDINGS.into_iter().chain(extra) {
        world.erect(defs.find(kind).expect("it is built in"), corner.offset(x, y));
    }
    let stock = [("meal", 4 * people as u32), ("stone_brick", 50), ("grain", 30)];
    for (name, count) in stock {
        founding::scatter(world, Stack { item: item(&defs, name), count }, here(STORE.min));
    }
    for at in SPARE.tiles().take(shape.stored) {
        founding::scatter(world, Stack { item: item(&defs, "apple"), count: 50 }, here(at));
    }
    for number in 0..people {
        let kind = defs
            .find(["warden", "engineer", "engineer"].get(number % PEOPLE).unwrap_or(&"helot"))
            .expect("it is built in");
        let name = defs.world.colonist_names[0].numbered(world.crew().roster.len());
        world.add_unit(kind, name, corner.offset(3 + (number % PEOPLE) as i16, 6));
    }
}
