//! A game's own components in level files.

mod fill;
mod plain;
mod words;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;

use bevy::prelude::*;
use bevy::reflect::Typed;
use chrysalis_core::text::closest;
use chrysalis_core::{Diagnostic, level};

/// Lets levels place a game's own components.
pub trait RegisterLevelComponent {
    /// From now on `component Name { field value }` on a node gives its entity a `T`, where `Name`
    /// is the type's. A field that is left out has its value from `T::default()`.
    fn register_level_component<T: Component + Reflect + Typed + Default>(&mut self) -> &mut Self;
}

impl RegisterLevelComponent for App {
    fn register_level_component<T: Component + Reflect + Typed + Default>(&mut self) -> &mut Self {
        let kind = Kind {
            make: || Box::new(T::default()),
            insert: |value, entity| _ = value.downcast::<T>().map(|value| entity.insert(*value)),
        };
        self.world_mut()
            .get_resource_or_init::<LevelComponents>()
            .0
            .insert(T::short_type_path(), kind);
        self
    }
}

struct Kind {
    make: fn() -> Box<dyn Reflect>,
    insert: fn(Box<dyn Reflect>, &mut EntityCommands),
}

/// The registered types, by name.
#[doc(hidden)]
#[derive(Resource, Default)]
pub struct LevelComponents(BTreeMap<&'static str, Kind>);

impl LevelComponents {
    /// In order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// The value that a block stands for.
    pub fn read(&self, written: &level::Component) -> Result<Box<dyn Reflect>, Diagnostic> {
        let level::Component { name, place, .. } = written;
        let Some(kind) = self.0.get(name.as_str()) else {
            let cause = format!("no component `{name}` has been registered, so it has no effect");
            let hint = match closest(name, self.names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("a game calls `app.register_level_component::<{name}>()`"),
            };
            return Err(
                Diagnostic::warning("unknown-component", place.clone(), cause).with_hint(hint)
            );
        };
        let mut value = (kind.make)();
        fill::whole(value.as_partial_reflect_mut(), &mut words::Words::new(&written.words, place))?;
        Ok(value)
    }

    pub(crate) fn insert(
        &self,
        written: &level::Component,
        entity: &mut EntityCommands,
    ) -> Result<(), Diagnostic> {
        let value = self.read(written)?;
        (self.0[written.name.as_str()].insert)(value, entity);
        Ok(())
    }
}
