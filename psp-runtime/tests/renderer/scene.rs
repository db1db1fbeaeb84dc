//! An app with the portable plugins and the PSP's renderer.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use chrysalis_animation::AnimatorPlugin;
use chrysalis_asset::Library;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::texture::Texture;
use chrysalis_effects::ParticlePlugin;
use chrysalis_hud::HudPlugin;
use chrysalis_material::Materials;
use chrysalis_mesh::Model;
use chrysalis_psp_runtime::ge::Device;
use chrysalis_psp_runtime::render::{self, GeStats, Renderer};
use chrysalis_render::View;
use chrysalis_shadows::ShadowPlugin;

use crate::model::{self, Frame};

pub struct Scene {
    pub app: App,
    pub view: Entity,
}

impl Scene {
    /// The view is at the origin, and looks along -Z.
    pub fn new() -> Self {
        Self::with(model::Model::default(), render::LIST_BYTES)
    }

    pub fn with(device: impl Device, list_bytes: usize) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AnimatorPlugin))
            .add_plugins((ShadowPlugin, ParticlePlugin, HudPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        render::install(&mut app, device, list_bytes);
        Self { view: app.world_mut().spawn(View::default()).id(), app }
    }

    pub fn material(&mut self, name: &str, settings: &str) {
        let file =
            MaterialFile::read(format!("material {name} {{ pass {{ {settings} }} }}").as_bytes());
        self.app
            .world_mut()
            .resource_mut::<Materials>()
            .insert(file.into_result().unwrap().materials.remove(0));
    }

    /// Noise, so that no two are alike.
    pub fn texture(&mut self, path: &str, side: u32) -> Texture {
        let seed = path.bytes().fold(1_u32, |seed, byte| seed.wrapping_mul(31) ^ u32::from(byte));
        let texel = |at: u32| {
            ((at + 1).wrapping_mul(seed.wrapping_mul(0x9E37_79B1)) | 0xff << 24).to_le_bytes()
        };
        let texture =
            Texture::from_rgba8(side, side, (0..side * side).flat_map(texel).collect()).unwrap();
        self.app.world_mut().resource_mut::<Library<Texture>>().insert(path, texture.clone());
        texture
    }

    pub fn model(&mut self, mesh: impl Into<Mesh>) -> Model {
        Model::new(self.app.world_mut().resource_mut::<Library<Mesh>>().add(mesh))
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn set(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn ge(&mut self) -> &mut model::Model {
        self.app.world_mut().resource_mut::<Renderer<model::Model>>().into_inner().device()
    }

    /// The scene as it is now. A frame reaches the screen when the next one is handed over.
    pub fn frame(&mut self) -> Frame {
        self.app.update();
        self.app.update();
        self.ge().shown.clone()
    }

    pub fn stats(&self) -> GeStats {
        *self.app.world().resource()
    }
}
