//! What people wear and wield, and what each would rather have.

use std::collections::BTreeMap;

use super::{
    mind::{self, Mind},
    skills,
};
use crate::{
    defs::{GearSlot, ItemId, Weapon},
    sim::core::{Refusal, Stir, UnitId, World},
};

/// The component of a person who has any, or has been told what to wear. Both are by slot.
#[derive(Clone, Default)]
pub struct Equipment {
    pub worn: [Option<ItemId>; GearSlot::ALL.len()],
    pub told: [Wanted; GearSlot::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wanted {
    /// Whatever suits its work best.
    #[default]
    Best,
    Nothing,
    Only(ItemId),
}

pub fn of(world: &World, unit: UnitId) -> Equipment {
    world.get::<Equipment>(unit).map(|it| Equipment::clone(&it)).unwrap_or_default()
}

pub fn worn(world: &World, unit: UnitId) -> impl Iterator<Item = ItemId> + use<> {
    of(world, unit).worn.into_iter().flatten()
}

pub fn slot_of(world: &World, item: ItemId) -> Option<GearSlot> {
    world.defs[item].gear.as_ref().map(|gear| gear.slot)
}

pub fn weapon(world: &World, unit: UnitId) -> Option<Weapon> {
    worn(world, unit).find_map(|item| world.defs[item].gear.as_ref()?.weapon).or(world.type_of(unit).weapon)
}

pub fn filters_the_air(world: &World, unit: UnitId) -> bool {
    worn(world, unit).any(|item| world.defs[item].gear.as_ref().is_some_and(|gear| gear.filters))
}

/// How much of each item people have on.
pub fn all_worn(world: &World) -> BTreeMap<ItemId, u64> {
    let mut counts = BTreeMap::new();
    for item in world.units_with::<Equipment>().into_iter().flat_map(|unit| worn(world, unit)) {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

fn edit(world: &mut World, unit: UnitId, change: impl FnOnce(&mut Equipment)) {
    let mut equipment = of(world, unit);
    change(&mut equipment);
    world.attach(unit, equipment);
    world.stir(Stir::Rouse(unit));
}

/// For an item that is in no stock. What it wore there before is left on the ground.
pub fn put_on(world: &mut World, unit: UnitId, item: ItemId) {
    if let Some(slot) = slot_of(world, item) {
        take_off(world, unit, slot);
        edit(world, unit, |equipment| equipment.worn[slot as usize] = Some(item));
    }
}

pub fn arrive_with(world: &mut World, unit: UnitId, item: ItemId) {
    world.colony.flows.entry(item).or_default().brought += 1;
    put_on(world, unit, item);
}

pub fn take_off(world: &mut World, unit: UnitId, slot: GearSlot) {
    if let Some(item) = of(world, unit).worn[slot as usize] {
        edit(world, unit, |equipment| equipment.worn[slot as usize] = None);
        let at = world.body(unit).at;
        world.take_off(item, at);
    }
}

/// Takes off whatever is no longer worn there, or by a unit like this.
pub fn refit(world: &mut World, unit: UnitId) {
    for (slot, item) in GearSlot::ALL.into_iter().zip(of(world, unit).worn) {
        if item.is_some_and(|item| slot_of(world, item) != Some(slot) || !world.is::<Mind>(unit)) {
            take_off(world, unit, slot);
        }
    }
}

pub fn check_telling(world: &World, unit: UnitId, slot: GearSlot, wanted: Wanted) -> Result<(), Refusal> {
    match wanted {
        _ if !world.is::<Mind>(unit) => Err(Refusal::NotAPerson),
        Wanted::Only(item) if slot_of(world, item) != Some(slot) => Err(Refusal::NotGear),
        _ => Ok(()),
    }
}

pub fn tell(world: &mut World, unit: UnitId, slot: GearSlot, wanted: Wanted) {
    edit(world, unit, |equipment| equipment.told[slot as usize] = wanted);
    if wanted == Wanted::Nothing {
        take_off(world, unit, slot);
    }
}

/// Whether a unit would change what it has on for this.
pub fn would_wear(world: &World, unit: UnitId, item: ItemId) -> bool {
    let Some(slot) = slot_of(world, item) else { return false };
    let Equipment { worn, told } = of(world, unit);
    match (told[slot as usize], worn[slot as usize]) {
        (Wanted::Nothing, _) => false,
        (Wanted::Only(wanted), worn) => item == wanted && worn != Some(item),
        // It must be clearly better, or a change of skill would send it back and forth.
        (Wanted::Best, worn) => 2 * merit(world, unit, item) > 3 * worn.map_or(0, |worn| merit(world, unit, worn)),
    }
}

/// Weapons and armour are left to those who fight, and a tool counts by the skill that it serves.
pub fn merit(world: &World, unit: UnitId, item: ItemId) -> u64 {
    let def = &world.defs[item];
    let Some(gear) = &def.gear else { return 0 };
    let force = |weapon: Weapon| u64::from(weapon.damage * weapon.hits * 100 / weapon.reload.0);
    let mut boosts = def.effects.iter().flat_map(|effect| effect.boosts.iter()).peekable();
    if matches!(gear.slot, GearSlot::Weapon | GearSlot::Armour) && !mind::fights(world, unit) {
        0
    } else if let Some(weapon) = gear.weapon {
        force(weapon).saturating_sub(world.type_of(unit).weapon.map_or(0, force))
    } else if boosts.peek().is_some() {
        let used = boosts.filter(|&(work, _)| world.does(unit, work));
        used.map(|(work, percent)| percent.max(0) as u64 * u64::from(skills::level(world, unit, work))).sum()
    } else {
        def.worth.max(1)
    }
}
