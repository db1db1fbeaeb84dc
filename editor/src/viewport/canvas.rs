//! An image that the engine draws into, and egui shows.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_egui::egui::TextureId;
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

pub struct Canvas {
    pub image: Handle<Image>,
    pub texture: TextureId,
}

impl Canvas {
    /// `None` in an app that draws nothing.
    pub fn new(world: &mut World, size: UVec2) -> Option<Self> {
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let image = world.get_resource_mut::<Assets<Image>>()?.add(image);
        let texture = world
            .get_resource_mut::<EguiUserTextures>()?
            .add_image(EguiTextureHandle::Strong(image.clone()));
        Some(Self { image, texture })
    }

    pub fn release(self, world: &mut World) {
        world.resource_mut::<EguiUserTextures>().remove_image(&self.image);
    }
}
