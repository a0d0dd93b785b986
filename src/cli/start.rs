//! Where a colony comes from, and where files are kept.

use std::{path::PathBuf, sync::Arc};

use crate::{
    defs::{DataFolders, Defs, Problems},
    save::{self, SaveFolder},
    scenario,
    sim::{Game, founding},
    terminal::{Opening, seeds},
};

#[derive(clap::Args)]
pub struct Start {
    #[command(flatten)]
    origin: Origin,
    /// The mode of a new colony: peaceful, normal or hard
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scenario", "load", "resume"])]
    mode: Option<String>,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Origin {
    /// Start a new colony on this seed's world
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start a new colony on the world that everyone gets today
    #[arg(long)]
    daily: bool,
    /// Start a built-in scenario, or one from a file
    #[arg(long, value_name = "NAME_OR_FILE")]
    scenario: Option<PathBuf>,
    /// Load a saved colony
    #[arg(long, value_name = "NAME_OR_FILE")]
    load: Option<PathBuf>,
    /// Load the newest save
    #[arg(long = "continue")]
    resume: bool,
}

impl Start {
    pub fn is_given(&self) -> bool {
        let Origin { seed, daily, scenario, load, resume } = &self.origin;
        seed.is_some() || *daily || scenario.is_some() || load.is_some() || *resume || self.mode.is_some()
    }

    pub fn opening(&self, places: &Places, defs: &Arc<Defs>) -> Result<Option<Opening>, Problems> {
        let origin = &self.origin;
        let mode = self.mode.as_ref().map_or(Ok(defs.world.mode), |name| defs.find(name)).map_err(Problems::plain)?;
        let seed = origin.seed.or(origin.daily.then(seeds::daily)).or(self.mode.as_ref().map(|_| seeds::fresh()));
        Ok(Some(match (seed, &origin.scenario, &origin.load) {
            (Some(seed), ..) => Opening::New(founding::found(Arc::clone(defs), seed, mode).into()),
            (_, Some(name), _) => Opening::New(scenario::load(name, defs)?.into()),
            (.., Some(name)) => Opening::Saved(places.saves.find(name)?),
            _ if origin.resume => Opening::Saved(places.saves.newest()?),
            _ => return Ok(None),
        }))
    }

    /// The game, and whether it was loaded from a save.
    pub fn open(&self, places: &Places, defs: &Arc<Defs>) -> Result<Option<(Game, bool)>, Problems> {
        Ok(match self.opening(places, defs)? {
            Some(Opening::New(game)) => Some((*game, false)),
            Some(Opening::Saved(file)) => Some((save::load(&file, defs)?, true)),
            None => None,
        })
    }
}

pub struct Places {
    pub data: DataFolders,
    pub saves: SaveFolder,
}

impl Places {
    pub fn new(data: Vec<PathBuf>, saves: Option<PathBuf>) -> Self {
        let own = dirs::data_dir().unwrap_or_default().join("haulstead");
        let data = DataFolders { own: own.join("data"), named: data };
        Self { data, saves: SaveFolder(saves.unwrap_or(own.join("saves"))) }
    }

    pub fn definitions(&self) -> Result<Arc<Defs>, Problems> {
        Defs::load(&self.data.present())
    }
}
