//! What the render world keeps for each camera, and how its draw list becomes commands.

use core::ops::Range;

use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::view::{ExtractedView, ViewTarget};
use bytemuck::{Pod, Zeroable};
use chrysalis_core::psp;

use super::canvas::{CANVAS_FORMAT, Canvas, CanvasShape, Snapshot};
use super::composite::{Compositor, Transfer};
use super::extract::{Outbox, Renderer};
use super::gpu::{Gpu, Uniform};
use super::pipelines::{PipelineKey, Target};
use crate::light::encoded;
use crate::{Draw, DrawList, Environment, Lights, Look, RenderStats, Variant};

/// `Frame` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    clip_from_world: Mat4,
    right: Vec4,
    up: Vec4,
    back: Vec4,
    eye: Vec4,
    guard: Vec4,
    ambient: Vec3,
    sun_count: u32,
    suns: [[Vec4; 4]; 8],
}

impl Frame {
    pub(super) fn new(
        camera: &Camera,
        transform: &GlobalTransform,
        environment: &Environment,
        lights: &Lights,
        look: Look,
    ) -> Self {
        let (clip_from_view, world_from_view) = (camera.clip_from_view(), transform.to_matrix());
        let [right, up, back] =
            [0, 1, 2].map(|axis| world_from_view.col(axis).xyz().normalize_or_zero());
        let position = transform.translation();
        let mut frame = Self {
            clip_from_world: clip_from_view * world_from_view.inverse(),
            right: right.extend(0.0),
            up: up.extend(0.0),
            back: back.extend(-back.dot(position)),
            eye: if clip_from_view.z_axis.w == 0.0 {
                back.extend(0.0)
            } else {
                position.extend(1.0)
            },
            guard: (2.0 * psp::GUARD_BAND / Look::PSP_SIZE.as_vec2())
                .extend(psp::NEAR_MARGIN)
                .extend(0.0),
            ambient: encoded(environment.ambient),
            ..Self::zeroed()
        };
        let most = if look == Look::Psp { psp::MAX_LIGHTS } else { frame.suns.len() };
        for (sun, light) in frame.suns.iter_mut().zip(lights.directional()).take(most) {
            let halfway = (back - light.direction.xyz()).normalize_or_zero();
            *sun = [-light.direction, halfway.extend(0.0), light.diffuse, light.specular];
            frame.sun_count += 1;
        }
        frame
    }
}

/// A draw, with only the state that differs from the draw before it.
pub(super) struct Command {
    pub(super) draw: Draw,
    pub(super) pipeline: Option<u32>,
    pub(super) new_pass: bool,
    pub(super) new_geometry: bool,
}

/// Commands that go into one render pass.
pub(super) struct Segment {
    pub(super) commands: Range<usize>,
    /// Whether it waits for Bevy's opaque meshes.
    pub(super) late: bool,
    /// Whether it reads the picture so far.
    pub(super) snapshot: bool,
}

pub(super) struct GpuView {
    /// `None` for a camera without a `View`, which draws straight into its linear target.
    pub(super) look: Option<Look>,
    pub(super) frame: Uniform<Frame>,
    pub(super) bind_group: Option<wgpu::BindGroup>,
    pub(super) instances: Option<wgpu::Buffer>,
    sent_instances: Vec<u32>,
    draws: Vec<Draw>,
    opaque_draws: usize,
    visible: usize,
    culled: usize,
    pub(super) commands: Vec<Command>,
    pub(super) segments: Vec<Segment>,
    pub(super) linear: bool,
    pub(super) canvas: Option<Canvas>,
    /// What the canvas starts from: a colour, or else the camera's picture through `import`.
    pub(super) clear: Option<Vec3>,
    pub(super) import: Option<Transfer>,
    pub(super) export: Option<Transfer>,
    pub(super) snapshot: Option<Snapshot>,
}

impl GpuView {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            look: None,
            frame: Uniform::new(gpu),
            bind_group: None,
            instances: None,
            sent_instances: Vec::new(),
            draws: Vec::new(),
            opaque_draws: 0,
            visible: 0,
            culled: 0,
            commands: Vec::new(),
            segments: Vec::new(),
            linear: false,
            canvas: None,
            clear: None,
            import: None,
            export: None,
            snapshot: None,
        }
    }

    pub(super) fn follow(&mut self, gpu: &mut Gpu, list: &DrawList) {
        if self.sent_instances != list.instances {
            self.sent_instances.clone_from(&list.instances);
            gpu.fill(
                &mut self.instances,
                wgpu::BufferUsages::VERTEX,
                bytemuck::cast_slice(&list.instances),
            );
        }
        self.draws.clear();
        self.draws.extend(list.opaque.iter().chain(&list.blended).cloned());
        (self.opaque_draws, self.visible, self.culled) =
            (list.opaque.len(), list.visible(), list.culled);
    }

    /// The texture that holds the picture so far.
    pub(super) fn picture<'a>(&'a self, target: &'a ViewTarget) -> &'a wgpu::Texture {
        self.canvas.as_ref().map_or(target.main_texture(), |canvas| canvas.picture.texture())
    }

    /// Sets up a canvas if there is a look, and gives what the view's passes draw into.
    fn prepare_canvas(
        &mut self,
        gpu: &mut Gpu,
        compositor: &mut Compositor,
        target: &ViewTarget,
        own: Target,
        viewport: URect,
    ) -> Target {
        let Some(look) = self.look else {
            (self.canvas, self.import, self.export) = (None, None, None);
            return own;
        };
        let whole = target.main_texture().size();
        let (shape, area) = match look {
            Look::Native => {
                let size = UVec2::new(whole.width, whole.height);
                (CanvasShape { size, samples: own.samples, own_depth: false }, viewport)
            }
            Look::Psp => (
                CanvasShape { size: Look::PSP_SIZE, samples: 1, own_depth: true },
                URect { min: UVec2::ZERO, max: Look::PSP_SIZE },
            ),
        };
        let kept = self.canvas.take().filter(|canvas| canvas.shape == shape);
        let canvas = self.canvas.insert(kept.unwrap_or_else(|| Canvas::new(gpu, shape)));
        let drawn = Target { format: CANVAS_FORMAT, samples: shape.samples, linear: false };
        compositor.prepare(gpu, &mut self.export, (&canvas.picture, area, false), own);
        match self.clear {
            Some(_) => self.import = None,
            None => compositor.prepare(
                gpu,
                &mut self.import,
                (target.main_texture_view(), viewport, own.linear),
                drawn,
            ),
        }
        drawn
    }
}

pub(super) fn viewport_of(view: &ExtractedView) -> URect {
    URect { min: view.viewport.xy(), max: view.viewport.xy() + view.viewport.zw() }
}

pub(super) fn prepare(
    mut renderer: ResMut<Renderer>,
    cameras: Query<(&ExtractedView, &ExtractedCamera, &ViewTarget, &Msaa)>,
    outbox: Res<Outbox>,
) {
    let Renderer { gpu, meshes, materials, pipelines, compositor, views, .. } = &mut *renderer;
    let mut stats = RenderStats::default();
    for (extracted, camera, view_target, msaa) in &cameras {
        let Some(view) = views.get_mut(&extracted.retained_view_entity.main_entity.id()) else {
            continue;
        };
        view.clear = match camera.clear_color {
            ClearColorConfig::Custom(color) => Some(encoded(color)),
            _ => None,
        };
        let linear = camera.compositing_space != Some(CompositingSpace::Srgb);
        let own =
            Target { format: view_target.main_texture_format(), samples: msaa.samples(), linear };
        let target = view.prepare_canvas(gpu, compositor, view_target, own, viewport_of(extracted));
        let materials = &materials[view.look.unwrap_or_default() as usize];
        view.linear = target.linear;

        view.commands.clear();
        view.segments.clear();
        // A canvas has to be cleared even when nothing is in view.
        let first = Segment { commands: 0..0, late: false, snapshot: false };
        view.segments.push(first);
        let mut current: Option<(PipelineKey, &Draw)> = None;
        for (index, draw) in view.draws.iter().enumerate() {
            let (Some(submesh), Some(pass)) =
                (meshes.get(draw.mesh, draw.submesh), materials.get(draw.material, draw.pass))
            else {
                continue;
            };
            let (late, snapshot) =
                (view.canvas.is_none() && index >= view.opaque_draws, pass.blending.difference);
            let at = view.commands.len();
            match view.segments.last_mut() {
                Some(segment) if segment.late == late && !snapshot => segment.commands.end += 1,
                _ => {
                    view.segments.push(Segment { commands: at..at + 1, late, snapshot });
                    current = None;
                }
            }
            let variant = Variant {
                skinned: draw.variant.skinned && submesh.skin.is_some(),
                morphed: draw.variant.morphed && submesh.morph_keys.is_some(),
                mirrored: draw.variant.mirrored != extracted.invert_culling,
            };
            let key =
                PipelineKey { state: pass.state, target, topology: submesh.topology, variant };
            let last = current.replace((key, draw));
            let command = Command {
                draw: draw.clone(),
                pipeline: last
                    .is_none_or(|(last, _)| last != key)
                    .then(|| pipelines.find(gpu, key)),
                new_pass: last.is_none_or(|(_, last)| {
                    (last.material, last.pass) != (draw.material, draw.pass)
                }),
                new_geometry: last
                    .is_none_or(|(_, last)| (last.mesh, last.submesh) != (draw.mesh, draw.submesh)),
            };
            stats.draws += 1;
            stats.state_changes +=
                [command.pipeline.is_some(), command.new_pass, command.new_geometry]
                    .map(u64::from)
                    .iter()
                    .sum::<u64>();
            if submesh.topology == wgpu::PrimitiveTopology::TriangleList {
                stats.triangles += u64::from(submesh.index_count / 3) * draw.instances.len() as u64;
            }
            view.commands.push(command);
        }
        stats.visible += view.visible as u64;
        stats.culled += view.culled as u64;

        let kept = view.snapshot.take();
        if view.segments.iter().any(|segment| segment.snapshot) {
            let picture = view.picture(view_target);
            let kept = kept.filter(|snapshot| snapshot.fits(picture));
            view.snapshot = Some(
                kept.unwrap_or_else(|| Snapshot::new(gpu, &pipelines.picture_layout, picture)),
            );
        }
    }
    stats.uploaded_bytes = core::mem::take(&mut gpu.uploaded_bytes);
    outbox.publish(stats);
}
