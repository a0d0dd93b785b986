//! The features' own state, which the core keeps without knowing it.

use std::any::{Any, TypeId};

#[derive(Default)]
pub struct Parts(Vec<(TypeId, Box<dyn Any + Send + Sync>)>);

const UNREGISTERED: &str = "every part is listed in the registry";

impl Parts {
    pub fn with<T: Any + Default + Send + Sync>(mut self) -> Self {
        self.0.push((TypeId::of::<T>(), Box::new(T::default())));
        self
    }

    pub(super) fn get<T: Any>(&self) -> &T {
        let part = self.0.iter().find(|part| part.0 == TypeId::of::<T>());
        part.and_then(|part| part.1.downcast_ref()).expect(UNREGISTERED)
    }

    pub(super) fn get_mut<T: Any>(&mut self) -> &mut T {
        let part = self.0.iter_mut().find(|part| part.0 == TypeId::of::<T>());
        part.and_then(|part| part.1.downcast_mut()).expect(UNREGISTERED)
    }
}
