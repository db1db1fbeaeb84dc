//! Decides when a frame is needed, and when the scene has to be drawn again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};
use chrysalis_asset::{Library, Loading};
use chrysalis_core::material::MaterialFile;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::texture::Texture;
use chrysalis_render::offscreen::is_compiling;

/// A model that is spawned in one frame asks for its files in the next, and shows in the third.
const SCENE_FRAMES: u8 = 2;
/// Rendering runs behind, on a thread of its own, and the counters come back after that.
const TRAILING_FRAMES: u8 = 3;
/// The engine looks for files that have come or gone once a second.
const FILE_DELAY: Duration = Duration::from_millis(1800);

pub struct Activity {
    /// Those that are still to come. The scene is in all but the last [`TRAILING_FRAMES`].
    frames: u8,
    until: Instant,
    assets: u64,
    compiling: Arc<AtomicBool>,
}

impl Default for Activity {
    fn default() -> Self {
        Self { frames: 10, until: Instant::now(), assets: 0, compiling: default() }
    }
}

impl Activity {
    pub fn redraw(&mut self) {
        self.frames = self.frames.max(SCENE_FRAMES + TRAILING_FRAMES + 1);
    }

    /// Keeps frames coming until the engine has noticed a change on disk.
    pub fn expect_files(&mut self) {
        self.until = Instant::now() + FILE_DELAY;
        self.redraw();
    }

    pub fn draws_scene(&self) -> bool {
        self.frames > TRAILING_FRAMES
    }

    pub fn is_compiling(&self) -> bool {
        self.compiling.load(Ordering::Relaxed)
    }

    /// Whether the scene is drawn, and the engine has had the time to notice the changes on disk.
    pub fn is_quiet(&self) -> bool {
        !self.draws_scene() && Instant::now() + FILE_DELAY / 4 > self.until
    }

    /// Ends a frame, and says whether another has to follow.
    pub fn advance(&mut self, world: &mut World, moves: bool, has_thumbnail: bool) -> bool {
        let mut time = world.resource_mut::<Time<Virtual>>();
        if moves {
            time.unpause()
        } else {
            time.pause()
        }
        // Bevy keeps messages until a fixed step has run, and an old `RequestRedraw` never stops asking.
        world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
        let assets = world.resource::<Library<Mesh>>().revision()
            + world.resource::<Library<MaterialFile>>().revision()
            + world.resource::<Library<Texture>>().revision()
            + world.resource::<Library<SkeletonFile>>().revision();
        // What a thumbnail loads is not in the scene.
        let have_changed = !has_thumbnail && std::mem::replace(&mut self.assets, assets) != assets;
        if moves || have_changed || self.is_compiling() {
            self.redraw();
        }
        self.frames = self.frames.saturating_sub(1);
        self.frames > 0 || !world.resource::<Loading>().is_done() || Instant::now() < self.until
    }

    pub(super) fn watch_shaders(&self, app: &mut App) {
        let flag = self.compiling.clone();
        let note =
            move |cache: Res<PipelineCache>| flag.store(is_compiling(&cache), Ordering::Relaxed);
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app.add_systems(Render, note.in_set(RenderSystems::Cleanup));
        }
    }
}
