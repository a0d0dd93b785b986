//! Seeded landscapes, each with a fair start.

use fastnoise_lite::{FastNoiseLite, FractalType};

use super::{Area, Direction, Distance, Grid, Pos};
use crate::{
    defs::{TerrainId, WorldDef},
    sim::dice::Dice,
};

/// The terrain of a new world. `clearing` is left bare for the hall.
pub fn landscape(world: &WorldDef, clearing: Area, dice: &mut Dice) -> Grid<TerrainId> {
    let home = clearing.centre();
    let [height, damp, woods, veins] = [0.022, 0.03, 0.035, 0.16].map(|frequency| Noise::new(frequency, dice));
    let mut terrain = Grid::filled((world.width, world.height), world.ground);
    for at in terrain.bounds().tiles() {
        // The land flattens towards home, so that no cliff or lake hems the crew in.
        let wildness = (stretched(at, home) as f32 / 3000.0).min(1.0);
        let (height, luck) = (height.at(at) * wildness, dice.below(1000));
        terrain[at] = match height {
            0.3.. if veins.at(at) > 0.52 => world.ore,
            0.3.. => world.rock,
            ..-0.42 => world.water,
            ..-0.33 if damp.at(at) > 0.0 => world.marsh,
            _ => match woods.at(at) {
                0.2.. if luck < 330 => world.tree,
                0.0.. if luck < 50 => world.tree,
                ..-0.55 if luck < 70 => world.fruit_tree,
                _ if luck < 6 => world.tree,
                _ => world.ground,
            },
        };
    }
    let ruins = i32::from(world.width) * i32::from(world.height) / 3000;
    for _ in 0..ruins {
        for _try in 0..20 {
            if ruin(&mut terrain, world, home, dice) {
                break;
            }
        }
    }
    necessities(&mut terrain, world, clearing, dice);
    terrain
}

/// Distance as it looks on a terminal, where a tile is twice as tall as wide.
fn stretched(a: Pos, b: Pos) -> u32 {
    let (dx, dy) = (u32::from(a.x.abs_diff(b.x)), 2 * u32::from(a.y.abs_diff(b.y)));
    Distance::steps((dx * dx + dy * dy).isqrt()).0
}

/// Returns whether the place that it tried would do.
fn ruin(terrain: &mut Grid<TerrainId>, world: &WorldDef, home: Pos, dice: &mut Dice) -> bool {
    let corner = Pos::new(dice.below(world.width as u32) as i16, dice.below(world.height as u32) as i16);
    let walls = Area::sized(corner, (6 + dice.below(5) as i16, 4 + dice.below(2) as i16));
    let is_dry = |at| terrain.get(at).is_some_and(|found| found == world.ground || found == world.tree);
    if stretched(corner, home) < Distance::steps(45).0 || !walls.grown(1).tiles().all(is_dry) {
        return false;
    }
    for at in walls.tiles() {
        terrain[at] = match (walls.is_edge(at), dice.below(10)) {
            (true, 0..7) => world.ruin,
            (false, 0) => world.salvage,
            _ => world.ground,
        };
    }
    true
}

/// Puts wood, stone, ore and fruit in sight of the hall, whatever the noise gave.
fn necessities(terrain: &mut Grid<TerrainId>, world: &WorldDef, clearing: Area, dice: &mut Dice) {
    let home = clearing.centre();
    let side = if dice.below(2) == 0 { 1 } else { -1 };
    let (_, dy) = Direction::from(4 + dice.below(4) as u8).offset();
    let reach = clearing.size().0 / 2;
    let mut patch = |centre: Pos, radius: u32, share: u32, what: TerrainId| {
        for at in Area::from(centre).grown(radius as i16 + 2).within(terrain.bounds()).tiles() {
            if stretched(at, centre) <= Distance::steps(radius + dice.below(2)).0 && dice.below(100) < share {
                terrain[at] = what;
            }
        }
    };
    patch(home.offset(side * (reach + 8), 2 * dy), 9, 40, world.tree);
    patch(home.offset(-side * (reach + 10), -3 * dy), 8, 100, world.rock);
    patch(home.offset(-side * (reach + 12), -3 * dy), 3, 70, world.ore);
    let orchard = home.offset(-side * (reach + 4), 6 * dy);
    patch(orchard, 6, 100, world.ground);
    patch(orchard, 5, 25, world.fruit_tree);
    for at in clearing.within(terrain.bounds()).tiles() {
        terrain[at] = world.ground;
    }
}

struct Noise(FastNoiseLite);

impl Noise {
    fn new(frequency: f32, dice: &mut Dice) -> Self {
        let mut noise = FastNoiseLite::with_seed(dice.below(i32::MAX as u32 / 2) as i32);
        noise.set_frequency(Some(frequency / 2.0));
        noise.set_fractal_type(Some(FractalType::FBm));
        Self(noise)
    }

    fn at(&self, at: Pos) -> f32 {
        self.0.get_noise_2d(f32::from(at.x), 2.0 * f32::from(at.y))
    }
}
