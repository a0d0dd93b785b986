//! The section `memorial`: who has gone, and what has been cut into the walls.

use serde::{Deserialize, Serialize};

use super::loader::{Loader, id, on_map};
use crate::sim::{
    core::{Tick, World},
    habitat::engravings::{Engraving, Engravings},
    map::Pos,
    people::departed::{self, Departed, Departure, Remains},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memorial {
    departed: Vec<DepartureRecord>,
    /// Where, by whom, and the tick and the words of its scene.
    engravings: Vec<(Pos, String, u64, String)>,
}

#[derive(Serialize, Deserialize)]
struct DepartureRecord {
    number: u32,
    name: String,
    epitaph: String,
    sequel: String,
    /// With a bearer and no place, they are being carried.
    lies: Option<Pos>,
    bearer: Option<u64>,
    buried: bool,
    mourners: Vec<u64>,
}

impl Memorial {
    pub fn of(world: &World) -> Self {
        let departure = |it: &Departure| {
            let Departure { number, name, epitaph, sequel, remains, mourners } = it.clone();
            let (lies, bearer) = match remains {
                Remains::None => (None, None),
                Remains::Lying(at, bearer) => (Some(at), bearer.map(id)),
                Remains::Carried(bearer) => (None, Some(id(bearer))),
                Remains::Buried(at) => (Some(at), None),
            };
            let (buried, mourners) = (matches!(remains, Remains::Buried(_)), mourners.into_iter().map(id).collect());
            DepartureRecord { number, name, epitaph, sequel, lies, bearer, buried, mourners }
        };
        let engravings = world.part::<Engravings>().0.iter();
        Self {
            departed: departed::all(world).map(departure).collect(),
            engravings: engravings.map(|(&at, it)| (at, it.by.clone(), it.scene.0.0, it.scene.1.clone())).collect(),
        }
    }

    pub fn complete(self, world: &mut World, loader: &Loader) -> Result<(), &'static str> {
        for DepartureRecord { number, name, epitaph, sequel, lies, bearer, buried, mourners } in self.departed {
            let remains =
                match (lies.map(|at| on_map(world, at)).transpose()?, bearer.map(|bearer| loader.handle(bearer))) {
                    (Some(at), _) if buried => Remains::Buried(at),
                    (Some(at), bearer) => Remains::Lying(at, bearer),
                    (None, Some(bearer)) => Remains::Carried(bearer),
                    (None, None) => Remains::None,
                };
            let mourners = mourners.into_iter().map(|mourner| loader.handle(mourner)).collect();
            world.part_mut::<Departed>().0.push_back(Departure { number, name, epitaph, sequel, remains, mourners });
        }
        for (at, by, tick, words) in self.engravings {
            let at = on_map(world, at)?;
            world.part_mut::<Engravings>().0.insert(at, Engraving { by, scene: (Tick(tick), words) });
        }
        Ok(())
    }
}
