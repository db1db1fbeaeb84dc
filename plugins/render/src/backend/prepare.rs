//! Makes the frame's commands, once Bevy has made the cameras' targets.

use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::view::{ExtractedView, ViewTarget};

use super::commands::{Stock, Workshop};
use super::extract::Renderer;
use super::outbox::Outbox;
use super::pipelines::Target;
use super::post::Subject;
use crate::RenderStats;

pub(super) fn viewport_of(view: &ExtractedView) -> URect {
    URect { min: view.viewport.xy(), max: view.viewport.xy() + view.viewport.zw() }
}

pub(super) fn whole_of(picture: &wgpu::TextureView) -> URect {
    URect::new(0, 0, picture.texture().width(), picture.texture().height())
}

pub(super) fn prepare(
    mut renderer: ResMut<Renderer>,
    cameras: Query<(&ExtractedView, &ExtractedCamera, &ViewTarget, &Msaa)>,
    outbox: Res<Outbox>,
) {
    let Renderer {
        gpu,
        meshes,
        materials,
        emitters,
        pipelines,
        compositor,
        stages,
        shadows,
        possible,
        views,
        offstage_order,
        seconds,
        ..
    } = &mut *renderer;
    let workshop = &mut Workshop {
        gpu,
        pipelines,
        stock: Stock { meshes, materials, emitters },
        outbox: &outbox,
    };
    shadows.prepare(workshop);

    offstage_order.clear();
    for (&entity, view) in views.iter_mut() {
        let Some((picture, target)) = view.prepare_offstage(workshop.gpu, compositor) else {
            continue;
        };
        let subject = Subject { textures: [&picture; 2], target, area: whole_of(&picture) };
        view.post.prepare(workshop.gpu, (stages, compositor), subject, *seconds);
        view.prepare_commands(workshop, (target, false), picture.texture(), possible);
        offstage_order.extend(view.offstage.as_ref().map(|offstage| (offstage.order, entity)));
    }
    offstage_order.sort_unstable();

    for (extracted, camera, textures, msaa) in &cameras {
        let Some(view) = views.get_mut(&extracted.retained_view_entity.main_entity.id()) else {
            continue;
        };
        let linear = camera.compositing_space != Some(CompositingSpace::Srgb);
        let own =
            Target { format: textures.main_texture_format(), samples: msaa.samples(), linear };
        let (picture, area) = (textures.main_texture_view(), viewport_of(extracted));
        let target = view.prepare_canvas((workshop.gpu, compositor), (picture, own), area);
        let subject =
            Subject { textures: [picture, textures.main_texture_other_view()], target: own, area };
        view.post.prepare(workshop.gpu, (stages, compositor), subject, *seconds);
        view.prepare_commands(
            workshop,
            (target, extracted.invert_culling),
            textures.main_texture(),
            possible,
        );
    }

    let mut stats = RenderStats {
        uploaded_bytes: core::mem::take(&mut gpu.uploaded_bytes),
        shadow_draws: shadows.commands.tally.draws,
        shadow_triangles: shadows.commands.tally.triangles,
        shadow_maps: shadows.job_count() as u64,
        new_pipelines: core::mem::take(&mut pipelines.made),
        ..default()
    };
    for view in views.values() {
        let tally = view.commands.tally;
        stats.draws += tally.draws;
        stats.triangles += tally.triangles;
        stats.state_changes += tally.state_changes;
        stats.particles += tally.particles;
        stats.visible += view.visible as u64;
        stats.culled += view.culled as u64;
    }
    gpu.disk_cache.iter_mut().for_each(|cache| cache.tend(stats.new_pipelines > 0));
    outbox.publish(stats);
}
