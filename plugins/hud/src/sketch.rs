//! What is kept for each thing on the HUD, so that only what changes is laid out again.

use alloc::string::String;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use chrysalis_asset::{Format, Key, Library};
use chrysalis_core::texture::Texture;
use chrysalis_render::{Overlay, Quads};

use crate::FontFile;
use crate::menu::Rows;

/// How many things there have been.
#[derive(Resource, Default)]
pub(crate) struct Spawned(u64);

#[derive(Component, Default)]
#[component(on_add = number, clone_behavior = Ignore)]
pub(crate) struct Sketch {
    /// The order of spawning, which neither entities nor queries keep.
    pub serial: u64,
    /// In pixels from the thing's place, so that moving it changes none of them.
    pub quads: Quads,
    pub rows: Rows,
    /// Whether those are out of date.
    pub stale: bool,
    pub visible: bool,
    /// The anchor, and whether there was an image, a text and a menu.
    pub made_for: (Vec2, [bool; 3]),
    pub texture: Held<Texture>,
    pub text_font: Held<FontFile>,
    pub menu_font: Held<FontFile>,
}

fn number(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut spawned) = world.get_resource_mut::<Spawned>() else { return };
    spawned.0 += 1;
    let serial = spawned.0;
    world.resource_mut::<Overlay>().used = true;
    if let Some(mut sketch) = world.get_mut::<Sketch>(entity) {
        sketch.serial = serial;
    }
}

/// A file that is kept loaded: its path as it was given, its key, and the revision that was seen.
pub(crate) struct Held<T>(Option<(String, Key<T>, u64)>);

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Format> Held<T> {
    pub fn key(&self) -> Option<&Key<T>> {
        self.0.as_ref().map(|(_, key, _)| key)
    }

    pub fn name(&mut self, path: Option<&str>, library: &mut Library<T>) {
        if path != self.0.as_ref().map(|(own, ..)| own.as_str()) {
            self.0 = path.map(|path| (path.into(), library.load_for(path, "the HUD"), 0));
        }
    }

    /// Whether it has arrived, failed or been edited since the last call.
    pub fn has_news(&mut self, library: &Library<T>) -> bool {
        self.0.as_mut().is_some_and(|(_, key, seen)| {
            core::mem::replace(seen, library.revision_of(key)) != *seen
        })
    }
}
