//! The real renderer without a window, for screenshots, tests and benchmarks.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::time::Duration;
use std::sync::mpsc;
use std::time::Instant;

use bevy::app::{PluginGroupBuilder, PluginsState};
use bevy::asset::RenderAssetUsages;
use bevy::camera::{CameraPlugin, RenderTarget};
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::diagnostic::FrameCountPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::{WgpuSettings, WgpuSettingsPriority};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::shader::ShaderCacheError;
use bevy::time::TimePlugin;
use bevy::window::ExitCondition;
use chrysalis_asset::Loading;

use super::outbox::Outbox;
use crate::RenderStats;

/// Why there is no picture.
#[derive(Clone, Debug)]
pub struct OffscreenError(String);

impl fmt::Display for OffscreenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for OffscreenError {}

/// Takes the place of Bevy's `DefaultPlugins`. Every camera that would draw to a window draws to
/// an image, which [`OffscreenApp::capture`] reads. No pipelines are kept on disk.
pub struct OffscreenPlugins {
    size: UVec2,
    settings: WgpuSettings,
}

impl OffscreenPlugins {
    /// For a picture of this many pixels. Fails if no graphics device can draw it.
    pub fn new(size: UVec2) -> Result<Self, OffscreenError> {
        Self::with_settings(size, WgpuSettings::default())
    }

    /// Like [`new`](Self::new), with a choice of backend and limits.
    pub fn with_settings(size: UVec2, settings: WgpuSettings) -> Result<Self, OffscreenError> {
        let limit = largest_picture(&settings)?;
        if size.min_element() == 0 || size.max_element() > limit {
            let UVec2 { x, y } = size;
            return Err(OffscreenError(format!(
                "cannot draw {x}x{y}: each side must be from 1 to {limit}"
            )));
        }
        Ok(Self { size, settings })
    }
}

/// The longest side that the graphics device can draw. Bevy panics where this gives an error.
pub fn largest_picture(settings: &WgpuSettings) -> Result<u32, OffscreenError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or(wgpu::Backends::empty()),
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let options =
        wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    match bevy::tasks::block_on(instance.request_adapter(&options)) {
        Ok(adapter) => {
            let asked = (!matches!(settings.priority, WgpuSettingsPriority::Functionality)).then_some(&settings.limits);
            let further = asked.into_iter().chain(&settings.constrained_limits).map(|limits| limits.max_texture_dimension_2d);
            Ok(further.fold(adapter.limits().max_texture_dimension_2d, u32::min))
        }
        Err(_) => Err(OffscreenError(
            "no graphics device was found; install a Vulkan driver (without a GPU: mesa-vulkan-drivers)".into(),
        )),
    }
}

impl PluginGroup for OffscreenPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(TaskPoolPlugin::default())
            .add(FrameCountPlugin)
            .add(TimePlugin)
            .add(TransformPlugin)
            .add(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .add(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
            .add(RenderPlugin {
                render_creation: self.settings.into(),
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .add(ImagePlugin::default())
            .add(MeshPlugin)
            .add(CameraPlugin)
            .add(CorePipelinePlugin)
            .add(ScreenPlugin(self.size))
    }
}

/// The image that stands in for the window.
#[doc(hidden)]
#[derive(Resource)]
pub struct Screen(pub Handle<Image>);

/// Sends what is meant for the window to a [`Screen`] of this size.
#[doc(hidden)]
pub struct ScreenPlugin(pub UVec2);

impl Plugin for ScreenPlugin {
    fn build(&self, app: &mut App) {
        let mut image = Image::new_uninit(
            wgpu::Extent3d { width: self.0.x, height: self.0.y, depth_or_array_layers: 1 },
            wgpu::TextureDimension::D2,
            wgpu::TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        image.texture_descriptor.usage |=
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        app.insert_resource(super::PipelineCacheFolder(None));
        app.insert_resource(super::overlay::OverlayTarget(image.clone().into()));
        app.insert_resource(Screen(image)).add_observer(
            |added: On<Add, Camera>, mut targets: Query<&mut RenderTarget>, screen: Res<Screen>| {
                if let Ok(mut target) = targets.get_mut(added.entity)
                    && matches!(*target, RenderTarget::Window(_))
                {
                    *target = screen.0.clone().into();
                }
            },
        );
    }
}

/// One frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Width and height.
    pub size: UVec2,
    /// Display-encoded RGBA, with the top row first.
    pub pixels: Vec<u8>,
    /// What the frame took.
    pub stats: RenderStats,
}

/// Steps an app that has [`OffscreenPlugins`] and the engine's plugins, in place of `App::run`.
pub trait OffscreenApp {
    /// Runs frames, at least one, until nothing is loading.
    fn settle(&mut self) -> &mut Self;

    /// [Settles](Self::settle), and reads the last frame.
    fn capture(&mut self) -> Result<Picture, OffscreenError>;
}

/// Bevy retries for ever a pipeline whose shader is missing.
const SHADER_PATIENCE: Duration = Duration::from_secs(30);

fn lacks_pipelines(app: &App) -> bool {
    let cache =
        app.get_sub_app(RenderApp).and_then(|app| app.world().get_resource::<PipelineCache>());
    cache.is_some_and(is_compiling)
}

/// Bevy's own shaders load in the background, and a frame without them is black.
#[doc(hidden)]
pub fn is_compiling(cache: &PipelineCache) -> bool {
    cache.pipelines().any(|pipeline| {
        // Without compute shaders, Bevy still queues compute pipelines that never come.
        matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
            && matches!(
                pipeline.state,
                CachedPipelineState::Queued
                    | CachedPipelineState::Creating(_)
                    | CachedPipelineState::Err(
                        ShaderCacheError::ShaderNotLoaded(_)
                            | ShaderCacheError::ShaderImportNotYetAvailable
                    )
            )
    })
}

impl OffscreenApp for App {
    fn settle(&mut self) -> &mut Self {
        if self.plugins_state() != PluginsState::Cleaned {
            while self.plugins_state() == PluginsState::Adding {
                bevy::tasks::tick_global_task_pools_on_main_thread();
            }
            self.finish();
            self.cleanup();
        }
        let mut last_loading = Instant::now();
        loop {
            self.update();
            if self.world().get_resource::<Loading>().is_some_and(|loading| !loading.is_done()) {
                last_loading = Instant::now();
            } else if !lacks_pipelines(self) || last_loading.elapsed() > SHADER_PATIENCE {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    fn capture(&mut self) -> Result<Picture, OffscreenError> {
        let failure = |cause: &str| OffscreenError(format!("cannot read the picture: {cause}"));
        if self.settle().should_exit().is_some_and(|exit| exit.is_error()) {
            return Err(failure("the graphics device failed"));
        }
        let (world, render_app) = (self.world(), self.get_sub_app(RenderApp));
        let image =
            world.get_resource::<Screen>().zip(render_app).and_then(|(screen, render_app)| {
                render_app.world().resource::<RenderAssets<GpuImage>>().get(&screen.0)
            });
        let texture = &image.ok_or_else(|| failure("the app has no `OffscreenPlugins`"))?.texture;
        Ok(Picture {
            size: UVec2::new(texture.width(), texture.height()),
            pixels: read_back(world, texture).map_err(|cause| failure(&cause))?,
            stats: world.get_resource::<Outbox>().map(Outbox::stats).unwrap_or_default(),
        })
    }
}

fn read_back(world: &World, texture: &wgpu::Texture) -> Result<Vec<u8>, String> {
    let device = world.resource::<RenderDevice>().wgpu_device();
    let row = texture.width() * 4;
    let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(padded_row) * u64::from(texture.height());
    if size > device.limits().max_buffer_size {
        return Err("it is larger than the device's largest buffer".into());
    }
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("chrysalis_capture"),
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    world.resource::<RenderQueue>().submit([encoder.finish()]);

    let (sender, receiver) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| error.to_string())?;
    receiver.recv().map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;
    let mapped = buffer.get_mapped_range(..);
    Ok(mapped
        .chunks(padded_row as usize)
        .flat_map(|padded| &padded[..row as usize])
        .copied()
        .collect())
}
