//! Checks that everything which must always hold does.

use crate::{
    defs::Ticks,
    sim::{
        core::{Fault, World, require},
        economy::{
            self,
            carts::Paving,
            growth::{self, Growth},
        },
        habitat::{interior, rooms},
        orders::stages,
        people::{bonds, gear, homes::Homes},
        work,
    },
};

/// The audit for one tick: on the hour, the full one.
pub fn after_tick(world: &World) -> Result<(), Fault> {
    if world.now().is_every(Ticks::HOUR) { full(world) } else { quick(world) }
}

/// The quick audit, and a comparison of every index with a fresh rebuild.
pub fn full(world: &World) -> Result<(), Fault> {
    quick(world)?;
    rooms::audit(world)?;
    interior::audit(world)?;
    require!(world.crew().roster.iter().all(|&unit| bonds::are_sound(world, unit)), "a bond is one-sided");
    require!(*world.part::<Paving>() == Paving::of(world), "a rebuild differs in the paving");
    require!(*world.part::<Homes>() == Homes::rebuilt(world), "a rebuild differs in the homes");
    require!(world.part::<Growth>().fruit == growth::find_fruit(world), "a rebuild differs in the fruit");
    world.stale_index().map_or(Ok(()), |index| Err(Fault(format!("a rebuild differs in {index}"))))
}

pub fn quick(world: &World) -> Result<(), Fault> {
    economy::audit::check(world, &gear::all_worn(world))?;
    work::audit::check(world)?;
    stages::audit(world)
}
