//! Everything that outlasts one colony.

use std::sync::Arc;

use super::screen::Screen;
use crate::{defs::Defs, save::SaveFolder, ui::Looks};

pub struct Console {
    pub screen: Screen,
    pub looks: Looks,
    pub defs: Arc<Defs>,
    pub saves: SaveFolder,
}
