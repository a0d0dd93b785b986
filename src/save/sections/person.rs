//! The record of all that makes a unit a particular person.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{Loader, Name, id},
};
use crate::{
    defs::{ActivityDef, AilmentDef, BondKind, GearSlot, ItemDef, ItemId, PastDef, Text, WishDef},
    sim::{
        core::{Biography, Tick, UnitId, World},
        people::{
            ailments::{Ailing, Ailment},
            bonds::{self, Bond, Bonds},
            gear::{self, Equipment, Wanted},
            life::Life,
        },
        society::breaks::{self, Strain},
    },
};

#[derive(Serialize, Deserialize)]
pub struct PersonRecord {
    surname: Option<Text>,
    past: Option<Name<PastDef>>,
    wish: Option<Name<WishDef>>,
    wish_granted: bool,
    began: u64,
    last_passion: u64,
    biography: Vec<(u64, String)>,
    /// With whom, the liking, and the kind.
    bonds: Vec<(u64, i32, Option<Word<BondKind>>)>,
    ailments: Vec<AilmentRecord>,
    gear: Vec<GearRecord>,
    /// When the warning was given, of which break, and whether that has come.
    strain: Option<(u64, Name<ActivityDef>, bool)>,
}

#[derive(Serialize, Deserialize)]
struct AilmentRecord {
    kind: Name<AilmentDef>,
    cause: String,
    until: Option<u64>,
    care: Option<u32>,
    over: bool,
}

#[derive(Serialize, Deserialize)]
struct GearRecord {
    slot: Word<GearSlot>,
    worn: Option<Name<ItemDef>>,
    /// It has been told to wear this, or nothing.
    only: Option<Name<ItemDef>>,
    nothing: bool,
}

impl PersonRecord {
    pub fn of(world: &World, unit: UnitId) -> Option<Self> {
        let life = world.get::<Life>(unit)?;
        let ailment = |it: &Ailment| AilmentRecord {
            kind: it.kind.into(),
            cause: it.cause.clone(),
            until: it.until.map(|tick| tick.0),
            care: it.care,
            over: it.is_over,
        };
        let Equipment { worn, told } = gear::of(world, unit);
        let slots = GearSlot::ALL
            .into_iter()
            .zip(worn)
            .zip(told)
            .filter(|&((_, worn), told)| worn.is_some() || told != Wanted::Best);
        let slot = |((slot, worn), told): ((GearSlot, Option<ItemId>), Wanted)| GearRecord {
            slot: Word(slot),
            worn: worn.map(Name::from),
            only: if let Wanted::Only(item) = told { Some(item.into()) } else { None },
            nothing: told == Wanted::Nothing,
        };
        Some(Self {
            surname: life.surname.clone(),
            past: life.past.map(Name::from),
            wish: life.wish.map(Name::from),
            wish_granted: life.is_wish_granted,
            began: life.began.0,
            last_passion: life.last_passion.0,
            biography: world
                .get::<Biography>(unit)
                .iter()
                .flat_map(|it| &it.0)
                .map(|(tick, line)| (tick.0, line.clone()))
                .collect(),
            bonds: bonds::of(world, unit)
                .iter()
                .map(|bond| (id(bond.with), bond.liking, bond.kind.map(Word)))
                .collect(),
            ailments: world.get::<Ailing>(unit).iter().flat_map(|ailing| &ailing.0).map(ailment).collect(),
            gear: slots.map(slot).collect(),
            strain: breaks::strain(world, unit).map(|it| (it.since.0, it.feared.into(), it.has_broken)),
        })
    }

    pub fn complete(self, world: &mut World, unit: UnitId, loader: &mut Loader) {
        let life = Life {
            surname: self.surname,
            past: self.past.and_then(|past| loader.keep("the past", &past)),
            wish: self.wish.and_then(|wish| wish.known()),
            is_wish_granted: self.wish_granted,
            began: Tick(self.began),
            last_passion: Tick(self.last_passion),
        };
        let biography = Biography(self.biography.into_iter().map(|(tick, line)| (Tick(tick), line)).collect());
        let bond = |(with, liking, kind): (u64, i32, Option<Word<BondKind>>)| Bond {
            with: loader.handle(with),
            liking: liking.clamp(-100, 100),
            kind: kind.map(|kind| kind.0),
        };
        let bonds = self.bonds.into_iter().map(bond).filter(|bond| world.exists(bond.with)).collect();
        world.attach_all(unit, (life, biography, Bonds(bonds)));

        let ailments: Vec<_> = self.ailments.into_iter().filter_map(AilmentRecord::restore).collect();
        if !ailments.is_empty() {
            world.attach(unit, Ailing(ailments));
        }
        if !self.gear.is_empty() {
            let mut equipment = Equipment::default();
            for GearRecord { slot: Word(slot), worn, only, nothing } in self.gear {
                let only = only.and_then(|item| item.known()).map(Wanted::Only);
                equipment.worn[slot as usize] = worn.and_then(|item| loader.keep("the gear", &item));
                equipment.told[slot as usize] = only.unwrap_or(if nothing { Wanted::Nothing } else { Wanted::Best });
            }
            world.attach(unit, equipment);
        }
        if let Some((since, Name::Known(feared), has_broken)) = self.strain {
            world.attach(unit, Strain { since: Tick(since), feared, has_broken });
        }
    }
}

impl AilmentRecord {
    /// One that the definitions no longer have is cured.
    fn restore(self) -> Option<Ailment> {
        let (until, care) = (self.until.map(Tick), self.care.map(|care| care.min(100)));
        Some(Ailment { kind: self.kind.known()?, cause: self.cause, until, care, is_over: self.over })
    }
}
