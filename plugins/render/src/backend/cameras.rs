//! Drives a Bevy camera from each [`View`], and builds a draw list for every 3D camera.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, CameraProjection, RenderTarget, SubCameraView, Viewport};
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::math::Vec3A;
use bevy::prelude::*;
use bevy::render::camera::NormalizedRenderTargetExt;
use bevy::render::renderer::RenderAdapter;
use bevy::render::texture::ManualTextureViews;
use bevy::window::PrimaryWindow;

use super::canvas::CANVAS_FORMAT;
use super::visibility::layer_mask;
use crate::{DrawList, Environment, Eye, Look, RenderTexture, View};

pub(super) fn require_components(app: &mut App) {
    app.register_required_components::<Camera3d, DrawList>()
        .register_required_components_with::<View, Tonemapping>(|| Tonemapping::None)
        .register_required_components_with::<View, DebandDither>(|| DebandDither::Disabled)
        .register_required_components::<View, Camera3d>();
}

/// A view's projection, for Bevy.
#[derive(Clone, Debug)]
struct ViewProjection {
    view: View,
    aspect: f32,
}

impl CameraProjection for ViewProjection {
    fn get_clip_from_view(&self) -> Mat4 {
        self.view.clip_from_view(self.aspect)
    }

    fn get_clip_from_view_for_sub(&self, part: &SubCameraView) -> Mat4 {
        let (whole, size) = (part.full_size.as_vec2(), part.size.as_vec2());
        let centre = ((part.offset + size / 2.0) / whole * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        Mat4::from_scale((whole / size).extend(1.0))
            * Mat4::from_translation(-centre.extend(0.0))
            * self.view.clip_from_view(whole.x / whole.y)
    }

    fn update(&mut self, width: f32, height: f32) {
        let size = match self.view.look {
            Look::Psp => Look::PSP_SIZE.as_vec2(),
            Look::Native => Vec2::new(width, height),
        };
        self.aspect = size.x / size.y;
    }

    fn far(&self) -> f32 {
        self.view.far
    }

    fn get_frustum_corners(&self, near: f32, far: f32) -> [Vec3A; 8] {
        let clip = self.get_clip_from_view();
        core::array::from_fn(|index| {
            let z = -(if index < 4 { near } else { far }).abs();
            let corner = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)][index % 4];
            let axis = clip * Vec4::new(0.0, 0.0, z, 1.0);
            let scale = Vec2::new(clip.x_axis.x, clip.y_axis.y);
            ((Vec2::from(corner) * axis.w - axis.xy()) / scale).extend(z).into()
        })
    }
}

pub(super) fn follow_views(
    mut views: Query<(
        Ref<View>,
        &RenderTarget,
        &mut Camera,
        &mut Projection,
        &mut Msaa,
        Has<RenderTexture>,
    )>,
    environment: Res<Environment>,
    primary_window: Query<Entity, With<PrimaryWindow>>,
    windows: Query<(Entity, &Window)>,
    images: Res<Assets<Image>>,
    manual_views: Res<ManualTextureViews>,
    adapter: Res<RenderAdapter>,
) {
    for (view, target, mut camera, mut projection, mut msaa, offstage) in &mut views {
        if view.is_changed() {
            *projection = Projection::custom(ViewProjection { view: *view, aspect: 1.0 });
            msaa.set_if_neq(supported_msaa(&view, &adapter));
        }
        let size = target
            .normalize(primary_window.iter().next())
            .and_then(|target| target.get_render_target_info(windows, &images, &manual_views).ok())
            .map_or(UVec2::ZERO, |info| info.physical_size);
        let pixels = view.pixels(size);
        camera.is_active = view.is_on_screen(size, offstage);
        camera.order = view.order;
        camera.viewport = (pixels.size() != size).then(|| Viewport {
            physical_position: pixels.min,
            physical_size: pixels.size(),
            ..default()
        });
        camera.clear_color =
            view.background.color(&environment).map_or(ClearColorConfig::None, Into::into);
        if let CameraOutputMode::Write { clear_color, .. } = &mut camera.output_mode {
            // Shows outside every viewport, as in the bars beside the PSP look.
            *clear_color = Color::BLACK.into();
        }
    }
}

fn supported_msaa(view: &View, adapter: &RenderAdapter) -> Msaa {
    let wanted = if view.look == Look::Psp { 1 } else { view.samples };
    let supported = |count: u32| {
        [CANVAS_FORMAT, CANVAS_FORMAT.add_srgb_suffix(), CORE_3D_DEPTH_FORMAT].iter().all(
            |&format| {
                adapter.get_texture_format_features(format).flags.sample_count_supported(count)
            },
        )
    };
    [Msaa::Sample8, Msaa::Sample4, Msaa::Sample2]
        .into_iter()
        .find(|msaa| msaa.samples() <= wanted && supported(msaa.samples()))
        .unwrap_or(Msaa::Off)
}

pub(super) fn open_eyes(
    mut cameras: Query<(
        &Camera,
        &GlobalTransform,
        &Projection,
        Option<&RenderLayers>,
        Option<&View>,
        Option<&RenderTexture>,
        &mut DrawList,
    )>,
) {
    for (camera, transform, projection, layers, view, texture, mut list) in &mut cameras {
        let clip_from_view = match view.zip(texture) {
            Some((view, texture)) => {
                let size = texture.size.max(UVec2::ONE).as_vec2();
                view.active.then(|| view.clip_from_view(size.x / size.y))
            }
            None => camera.is_active.then(|| camera.clip_from_view()),
        };
        list.eye = clip_from_view.map(|clip_from_view| Eye {
            world_from_view: transform.to_matrix(),
            clip_from_view,
            look: view.map(|view| view.look).unwrap_or_default(),
            far: projection.far(),
            layers: layers.map_or(1, layer_mask),
        });
    }
}
