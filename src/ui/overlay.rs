//! What can be laid over the map.

use ratatui::style::Style;

use super::theme;
use crate::sim::{
    core::{Stock, Way, World},
    habitat::rooms,
    map::Pos,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Air,
    Heat,
    Routes,
    Reservations,
    Traffic,
    Damage,
    /// One of the dearest flows of goods, by its place among them, or the first few.
    Flows(Option<usize>),
}

impl Overlay {
    pub fn after(current: Option<Self>) -> Option<Self> {
        match current {
            None => Some(Self::Air),
            Some(Self::Air) => Some(Self::Routes),
            Some(Self::Routes) => Some(Self::Reservations),
            Some(Self::Reservations) => Some(Self::Traffic),
            Some(Self::Traffic) => Some(Self::Damage),
            Some(Self::Damage) => Some(Self::Heat),
            Some(Self::Heat) => Some(Self::Flows(None)),
            Some(Self::Flows(_)) => None,
        }
    }

    pub fn caption(self) -> &'static str {
        match self {
            Self::Reservations => "Reservations: v room, ^ goods, 1-5 zone priority",
            Self::Air => "Air: 0 none to 9 full",
            Self::Heat => "Heat: - below freezing, then tens of degrees",
            Self::Flows(_) => "The dearest flows of goods: 1 is the worst",
            Self::Routes => "Route of the colonist last pointed at",
            Self::Traffic => "Foot traffic: 1 light to 9 heavy",
            Self::Damage => "Damage: 0 sound to 9 worn out",
        }
    }

    pub fn mark(self, world: &World, at: Pos) -> Option<(char, Style)> {
        let digit =
            |value: u32| (char::from_digit(value.min(9), 10).unwrap_or('9'), theme::HEAT[(value.min(8) / 3) as usize]);
        match self {
            Self::Reservations => match world.ledger().claims_on(Stock::Tile(at)).first().map(|claim| claim.way) {
                Some(Way::Arriving) => Some(('v', theme::NOTICE)),
                Some(Way::Leaving(_)) => Some(('^', theme::GOOD)),
                None => world.zone_at(at).map(|(_, zone)| (digit(zone.store.priority.level().into()).0, theme::DIM)),
            },
            Self::Air => rooms::at(world, at).filter(|room| room.is_aired()).map(|room| {
                (digit(room.air.percent() / 10).0, if room.is_breathable { theme::INFO } else { theme::TROUBLE })
            }),
            Self::Heat => rooms::closed_at(world, at).map(|room| match room.warmth.rounded().0 {
                ..0 => ('-', theme::INFO),
                degrees => (digit(degrees as u32 / 10).0, theme::HEAT[(degrees as usize / 16).min(2)]),
            }),
            Self::Routes | Self::Flows(_) => None,
            Self::Traffic => u32::from(world.map.traffic(at)).checked_ilog2().map(|power| digit(1 + power * 8 / 7)),
            Self::Damage => {
                let building = world.building(world.building_at(at)?);
                let wears = building.built && (world.defs[building.kind].wear.0 > 0 || building.damage.percent() > 0);
                wears.then(|| digit(building.damage.percent() / 10))
            }
        }
    }
}
