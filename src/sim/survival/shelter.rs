//! Nobody is walled off from its bed.

use crate::sim::{
    core::{Danger, Feature, Standing, Upheaval, Wakes, Why, WhyKind, World},
    people::homes,
};

pub static HOMELESSNESS: Danger = Danger { forbids, reasons: &[&CUTS_OFF_BEDS], ..Danger::NONE };

pub static CUTS_OFF_BEDS: WhyKind = WhyKind::new("cuts_off_beds", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "It would cut people off from their beds. Leave them a door.".into()
});

fn forbids(world: &World, upheaval: Upheaval) -> Option<Why> {
    let Upheaval::ShutOff(tiles) = upheaval else { return None };
    let mut buildings = tiles.iter().filter_map(|&at| world.building_at(at));
    let is_lived_in = |id| !homes::residents(world, id).is_empty() && world.crew_reaches(world.entrance(id));
    (world.has(Feature::Needs) && buildings.any(is_lived_in)).then_some(Why::of(&CUTS_OFF_BEDS))
}
