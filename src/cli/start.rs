//! Where a colony comes from, and where files are kept.

use std::{path::PathBuf, sync::Arc};

use super::output::warn;
use crate::{
    defs::{DataFolders, Defs, Mod, Problems, ThemeDef},
    save::{self, Mods, SaveFolder},
    scenario,
    sim::{Game, game::founding},
    terminal::{Opening, Preferences, seeds},
};

#[derive(clap::Args)]
pub struct Start {
    #[command(flatten)]
    origin: Origin,
    /// The mode of a new colony: peaceful, normal or hard
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scenario", "load", "resume"])]
    mode: Option<String>,
    /// Load with only the definitions given now, list what is forgotten, and go on in a copy
    #[arg(long, conflicts_with_all = ["seed", "daily", "scenario", "mode"])]
    without_mods: bool,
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
    /// Start a built-in scenario, a mod's, or one from a file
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
        seed.is_some()
            || *daily
            || scenario.is_some()
            || load.is_some()
            || *resume
            || self.mode.is_some()
            || self.without_mods
    }

    pub fn mods(&self) -> Mods {
        if self.without_mods { Mods::GivenOnly } else { Mods::WithCarried }
    }

    pub fn opening(&self, places: &Places, given: &[Mod]) -> Result<Option<Opening>, Problems> {
        let origin = &self.origin;
        // The given mods may need those that a save carries, so they are not checked by themselves first.
        if let Some(name) = &origin.load {
            return Ok(Some(Opening::Saved(places.saves.find(name)?)));
        }
        if origin.resume {
            return Ok(Some(Opening::Saved(places.saves.newest()?)));
        }
        let defs = Defs::with_mods(given.to_vec())?;
        if let Some(name) = &origin.scenario {
            return Ok(Some(Opening::New(scenario::load(name, &defs)?.into())));
        }
        let mode = self.mode.as_ref().map_or(Ok(defs.world.mode), |name| defs.find(name)).map_err(Problems::plain)?;
        let seed = origin.seed.or(origin.daily.then(seeds::daily)).or(self.mode.as_ref().map(|_| seeds::fresh()));
        Ok(seed.map(|seed| Opening::New(founding::found(defs, seed, mode).into())))
    }

    /// For the commands that have no terminal. Whatever a load has changed is said on standard error.
    pub fn open(&self, places: &Places) -> Result<Option<Started>, Problems> {
        let given = places.data.read()?;
        Ok(match self.opening(places, &given)? {
            Some(Opening::New(game)) => Some(Started::new(*game)),
            Some(Opening::Saved(file)) => {
                let opened = save::load(&file, &given, self.mods())?;
                for change in opened.changes() {
                    warn(&change);
                }
                let fuller_save = (!opened.forgotten.is_empty()).then_some(file);
                Some(Started { is_loaded: true, fuller_save, brought: opened.brought(), game: opened.game })
            }
            None => None,
        })
    }
}

pub struct Started {
    pub game: Game,
    pub is_loaded: bool,
    /// Which mods came with its save.
    pub brought: Option<String>,
    /// The save, if something of it has been forgotten.
    pub fuller_save: Option<PathBuf>,
}

impl Started {
    pub fn new(game: Game) -> Self {
        Self { game, is_loaded: false, brought: None, fuller_save: None }
    }
}

pub struct Places {
    pub data: DataFolders,
    pub preferences: Preferences,
    pub saves: SaveFolder,
}

impl Places {
    pub fn new(data: Vec<PathBuf>, saves: Option<PathBuf>) -> Result<Self, Problems> {
        let own = dirs::data_dir().unwrap_or_default().join("haulstead");
        let preferences = Preferences::read(&own.join("settings.toml"))?;
        let data = preferences.apply_to(&DataFolders { own: Some(own.join("data")), ..DataFolders::named(data) });
        Ok(Self { data, preferences, saves: SaveFolder(saves.unwrap_or(own.join("saves"))) })
    }

    /// Mods that do not load by themselves are left to say so where they are used.
    pub fn require_theme(&self, name: Option<&str>) -> Result<(), Problems> {
        match name.and_then(|name| Some((name, self.definitions().ok()?))) {
            Some((name, defs)) => defs.find::<ThemeDef>(name).map(drop).map_err(Problems::plain),
            None => Ok(()),
        }
    }

    pub fn definitions(&self) -> Result<Arc<Defs>, Problems> {
        Defs::with_mods(self.data.read()?)
    }
}
