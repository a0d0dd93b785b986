//! The hecs world, behind handles that know what they point at.
//!
//! Shared access borrows `&self` and changes borrow `&mut self`, so the compiler rules out the
//! clashes that hecs would otherwise meet at run time.

use std::{fmt, hash::Hash, marker::PhantomData};

use hecs::{Component, DynamicBundle, Entity, Ref};
use serde::{Deserialize, Serialize};

use crate::defs::id_traits;

/// An entity whose main component is `T`. The free list is saved, so handles may break ties.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Handle<T>(Entity, #[serde(skip)] PhantomData<fn() -> T>);

id_traits!(Handle);

impl<T> Handle<T> {
    pub(super) fn entity(self) -> Entity {
        self.0
    }
}

/// The order of making, which handles lose as their numbers are reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Serial(u64);

impl Serial {
    pub fn take_next(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

#[derive(Default)]
pub(super) struct Entities(pub hecs::World);

const DANGLING: &str = "handles are dropped before their entity is";

impl Entities {
    pub fn spawn<T>(&mut self, components: impl DynamicBundle) -> Handle<T> {
        Handle(self.0.spawn(components), PhantomData)
    }

    pub fn despawn<T>(&mut self, handle: Handle<T>) {
        self.0.despawn(handle.0).expect(DANGLING);
    }

    pub fn find<T: Component>(&self, handle: Handle<T>) -> Option<Ref<'_, T>> {
        self.0.get::<&T>(handle.0).ok()
    }

    pub fn get<C: Component, T>(&self, handle: Handle<T>) -> Ref<'_, C> {
        self.0.get::<&C>(handle.0).expect(DANGLING)
    }

    pub fn get_mut<C: Component, T>(&mut self, handle: Handle<T>) -> &mut C {
        self.0.query_one_mut::<&mut C>(handle.0).expect(DANGLING)
    }

    /// Every `T` that passes a test, sorted, since query order depends on history.
    pub fn those<T: Component>(&self, passes: impl Fn(&T) -> bool) -> Vec<Handle<T>> {
        let mut query = self.0.query::<(Entity, &T)>();
        let mut found: Vec<_> = query.iter().filter(|it| passes(it.1)).map(|it| Handle(it.0, PhantomData)).collect();
        found.sort_unstable();
        found
    }
}
