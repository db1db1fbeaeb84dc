//! Finds the screen that the overlay is on, and sees to it that some camera draws there.

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::camera::NormalizedRenderTargetExt;
use bevy::render::texture::ManualTextureViews;
use bevy::window::PrimaryWindow;

use crate::{Look, Overlay, View};

const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// The primary window by default.
#[derive(Resource, Default)]
pub(in crate::backend) struct OverlayTarget(pub RenderTarget);

/// The active cameras of the target.
#[derive(Resource, Default)]
pub(super) struct Audience {
    pub cameras: Vec<Entity>,
    /// That of the view that fills the target, if one does.
    pub look: Look,
    /// The pixels of the target that the overlay covers.
    pub area: URect,
    /// Bevy shows nothing without a camera, so this one draws black while there is no other.
    stand_in: Option<Entity>,
}

pub(super) fn follow(
    (target, mut audience, mut overlay): (Res<OverlayTarget>, ResMut<Audience>, ResMut<Overlay>),
    cameras: Query<(Entity, &Camera, &RenderTarget, Option<&View>)>,
    (primary, windows): (Query<Entity, With<PrimaryWindow>>, Query<(Entity, &Window)>),
    (images, manual_views): (Res<Assets<Image>>, Res<ManualTextureViews>),
    mut commands: Commands,
) {
    let primary = primary.iter().next();
    let screen = target.0.normalize(primary);
    let size = screen
        .as_ref()
        .and_then(|screen| screen.get_render_target_info(windows, &images, &manual_views).ok())
        .map_or(UVec2::ZERO, |info| info.physical_size);
    let Audience { cameras: active, look, area, stand_in } = &mut *audience;
    active.clear();
    (*look, *area) = (Look::Native, URect { min: UVec2::ZERO, max: size });
    *stand_in = stand_in.filter(|&entity| cameras.contains(entity));
    for (entity, camera, target, view) in &cameras {
        if camera.is_active && Some(entity) != *stand_in && target.normalize(primary) == screen {
            active.push(entity);
            if let Some(view) = view.filter(|it| it.look == Look::Psp && it.viewport == WHOLE) {
                (*look, *area) = (Look::Psp, view.pixels(size));
            }
        }
    }
    overlay.size = if *look == Look::Psp { Look::PSP_SIZE } else { size };
    let [min, max] = [area.min, area.max].map(|at| at.as_vec2() / size.max(UVec2::ONE).as_vec2());
    overlay.area = Rect { min, max };

    if !active.is_empty() || size.min_element() == 0 {
        stand_in.take().into_iter().for_each(|entity| commands.entity(entity).try_despawn());
    } else if stand_in.is_none() && overlay.used {
        let camera = Camera { clear_color: Color::BLACK.into(), order: isize::MIN, ..default() };
        let parts = (Camera2d, camera, target.0.clone(), Msaa::Off, RenderLayers::none());
        *stand_in = Some(commands.spawn(parts).id());
    }
    active.extend(*stand_in);
}
