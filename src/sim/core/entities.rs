//! The hecs world, behind handles that know what they point at.
//!
//! Shared access borrows `&self` and changes borrow `&mut self`, so the compiler rules out the
//! clashes that hecs would otherwise meet at run time.

use std::{fmt, hash::Hash, marker::PhantomData, num::NonZeroU64};

use hecs::{Component, DynamicBundle, Entity, Ref};

use crate::defs::id_traits;

/// The colony's own number for a thing. Numbers count up, and none is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serial(pub u64);

impl Serial {
    /// No save may begin above this, which leaves as many again to be made.
    pub const LIMIT: Self = Self(1 << (63 - SLOT_BITS));
}

/// An entity whose main component is `T`: its serial, and below that the slot where hecs keeps it.
///
/// Handles sort by age. The slot differs after a load, and never decides anything.
pub struct Handle<T>(NonZeroU64, PhantomData<fn() -> T>);

id_traits!(Handle);

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.serial().0)
    }
}

const SLOT_BITS: u32 = 26;
const NO_SLOT: u32 = (1 << SLOT_BITS) - 1;
/// Set in the hecs generation of all that exists, and so not in that of an empty slot.
const ALIVE: u64 = 1 << 63;

impl<T> Handle<T> {
    /// Without a slot, it stands for something that is gone.
    pub fn new(serial: Serial, slot: Option<u32>) -> Self {
        let bits = serial.0 << SLOT_BITS | u64::from(slot.unwrap_or(NO_SLOT));
        Self(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MAX), PhantomData)
    }

    pub fn serial(self) -> Serial {
        Serial(self.0.get() >> SLOT_BITS)
    }

    fn slot(self) -> u32 {
        self.0.get() as u32 & NO_SLOT
    }

    /// The serial serves as hecs's generation, so that a stale handle finds nothing.
    /// Only its low 31 bits fit there, so a handle could be mistaken only for one made two thousand million things later.
    pub(super) fn entity(self) -> Entity {
        Entity::from_bits(ALIVE | self.serial().0 << 32 | u64::from(self.slot())).unwrap_or(Entity::DANGLING)
    }
}

#[derive(Default)]
pub(super) struct Entities {
    pub hecs: hecs::World,
    /// By slot.
    serials: Vec<Serial>,
    empty_slots: Vec<u32>,
    last: Serial,
}

const DANGLING: &str = "handles are dropped before their entity is";

impl Entities {
    /// For a colony that has been loaded, and has used the serials up to `last`.
    pub fn after(last: Serial) -> Self {
        Self { last, ..Self::default() }
    }

    pub fn last_serial(&self) -> Serial {
        self.last
    }

    pub fn next_serial(&mut self) -> Serial {
        self.last.0 += 1;
        self.last
    }

    pub fn spawn<T>(&mut self, components: impl DynamicBundle) -> Handle<T> {
        let slot = self.empty_slots.pop().unwrap_or(self.serials.len() as u32);
        let handle = Handle::new(self.next_serial(), Some(slot));
        self.spawn_as(handle, components);
        handle
    }

    pub fn spawn_as<T>(&mut self, handle: Handle<T>, components: impl DynamicBundle) {
        while self.serials.len() <= handle.slot() as usize {
            self.clear(self.serials.len() as u32);
            self.serials.push(Serial::default());
        }
        self.serials[handle.slot() as usize] = handle.serial();
        self.hecs.spawn_at(handle.entity(), components);
    }

    pub fn despawn<T>(&mut self, handle: Handle<T>) {
        assert!(self.hecs.contains(handle.entity()), "{DANGLING}");
        self.clear(handle.slot());
        self.empty_slots.push(handle.slot());
    }

    /// An entity with no components holds the slot, since hecs would search its whole free list to reuse it.
    fn clear(&mut self, slot: u32) {
        self.hecs.spawn_at(Entity::from_bits(1 << 32 | u64::from(slot)).unwrap_or(Entity::DANGLING), ());
    }

    pub fn find<T: Component>(&self, handle: Handle<T>) -> Option<Ref<'_, T>> {
        self.try_get(handle)
    }

    pub fn has<C: Component, T>(&self, handle: Handle<T>) -> bool {
        self.hecs.entity(handle.entity()).is_ok_and(|entity| entity.has::<C>())
    }

    pub fn try_get<C: Component, T>(&self, handle: Handle<T>) -> Option<Ref<'_, C>> {
        self.hecs.get::<&C>(handle.entity()).ok()
    }

    pub fn try_get_mut<C: Component, T>(&mut self, handle: Handle<T>) -> Option<&mut C> {
        self.hecs.query_one_mut::<&mut C>(handle.entity()).ok()
    }

    pub fn get<C: Component, T>(&self, handle: Handle<T>) -> Ref<'_, C> {
        self.try_get(handle).expect(DANGLING)
    }

    pub fn get_mut<C: Component, T>(&mut self, handle: Handle<T>) -> &mut C {
        self.try_get_mut(handle).expect(DANGLING)
    }

    /// Every entity with a `C` that passes a test, oldest first, since query order depends on history.
    pub fn those<C: Component, T>(&self, passes: impl Fn(&C) -> bool) -> Vec<Handle<T>> {
        let mut found = Vec::new();
        for (entity, component) in &mut self.hecs.query::<(Entity, &C)>() {
            if passes(component) {
                found.push(Handle::new(self.serials[entity.id() as usize], Some(entity.id())));
            }
        }
        found.sort_unstable();
        found
    }
}
