//! What the render world keeps for each view, and how its draw list becomes commands.

use core::ops::Range;

use bevy::prelude::*;

use super::canvas::{CANVAS_FORMAT, Canvas, CanvasShape, Snapshot};
use super::commands::{Commands, Draws, Purpose, Workshop};
use super::composite::{Compositor, Transfer};
use super::frame::Frame;
use super::gpu::{Gpu, Uniform};
use super::materials::Glow;
use super::pipelines::Target;
use super::post::Post;
use super::shader::Role;
use super::warming::Possible;
use crate::{DrawList, Look};

/// Commands that go into one render pass.
pub(super) struct Segment {
    pub(super) commands: Range<usize>,
    /// Whether it waits for Bevy's opaque meshes.
    pub(super) late: bool,
    /// Whether it reads the picture so far.
    pub(super) snapshot: bool,
}

/// A texture that a view draws into, with no camera.
pub(super) struct Offstage {
    pub(super) texture: wgpu::TextureView,
    pub(super) samples: u32,
    pub(super) order: isize,
}

pub(super) struct GpuView {
    /// `None` for a camera without a `View`, which draws straight into its linear target.
    pub(super) look: Option<Look>,
    pub(super) offstage: Option<Offstage>,
    pub(super) shadow_kinds: [bool; 2],
    pub(super) frame: Uniform<Frame>,
    pub(super) bind_group: Option<wgpu::BindGroup>,
    pub(super) draws: Draws,
    opaque_draws: usize,
    pub(super) visible: usize,
    pub(super) culled: usize,
    pub(super) commands: Commands,
    pub(super) segments: Vec<Segment>,
    /// The commands that draw the light that blooms.
    pub(super) glow: Range<usize>,
    pub(super) canvas: Option<Canvas>,
    /// What the canvas starts from: a colour, or else the camera's picture through `import`.
    pub(super) clear: Option<Vec3>,
    pub(super) import: Option<Transfer>,
    pub(super) export: Option<Transfer>,
    pub(super) snapshot: Option<Snapshot>,
    pub(super) post: Post,
    /// What its pipelines were last made for.
    warmed: Option<(u64, Purpose, Option<Purpose>)>,
}

impl GpuView {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            look: None,
            offstage: None,
            shadow_kinds: [false; 2],
            frame: Uniform::new(gpu),
            bind_group: None,
            draws: default(),
            opaque_draws: 0,
            visible: 0,
            culled: 0,
            commands: default(),
            segments: Vec::new(),
            glow: 0..0,
            canvas: None,
            clear: None,
            import: None,
            export: None,
            snapshot: None,
            post: default(),
            warmed: None,
        }
    }

    pub(super) fn follow(&mut self, gpu: &mut Gpu, list: &DrawList) {
        self.draws.follow(gpu, list.opaque.iter().chain(&list.blended), &list.instances);
        (self.opaque_draws, self.visible, self.culled) =
            (list.opaque.len(), list.visible().len(), list.culled);
        // A camera that Bevy leaves out is not prepared, and must not keep the last frame's commands.
        self.commands.clear();
        self.segments.clear();
        self.glow = 0..0;
    }

    /// Sets up a canvas if there is a look, and gives what the view's passes draw into.
    pub(super) fn prepare_canvas(
        &mut self,
        (gpu, compositor): (&mut Gpu, &mut Compositor),
        (picture, own): (&wgpu::TextureView, Target),
        viewport: URect,
    ) -> Target {
        let Some(look) = self.look else {
            (self.canvas, self.import, self.export) = (None, None, None);
            return own;
        };
        let (size, samples, area) = match look {
            Look::Native => (
                uvec2(picture.texture().width(), picture.texture().height()),
                own.samples,
                viewport,
            ),
            Look::Psp => (Look::PSP_SIZE, 1, URect { min: UVec2::ZERO, max: Look::PSP_SIZE }),
        };
        let shape =
            CanvasShape { size, samples, format: CANVAS_FORMAT, own_depth: look == Look::Psp };
        let canvas = Canvas::fit(&mut self.canvas, gpu, shape);
        let drawn = Target { format: CANVAS_FORMAT, samples, linear: false };
        compositor.prepare(gpu, &mut self.export, (&canvas.picture, area.as_rect(), false), own);
        match self.clear {
            Some(_) => self.import = None,
            None => compositor.prepare(
                gpu,
                &mut self.import,
                (picture, viewport.as_rect(), own.linear),
                drawn,
            ),
        }
        drawn
    }

    /// The same for a view with no camera. It gives the canvas's picture too.
    pub(super) fn prepare_offstage(
        &mut self,
        gpu: &mut Gpu,
        compositor: &mut Compositor,
    ) -> Option<(wgpu::TextureView, Target)> {
        let Offstage { texture, samples, .. } = self.offstage.as_ref()?;
        let (size, format) = (
            uvec2(texture.texture().width(), texture.texture().height()),
            texture.texture().format(),
        );
        let samples = if format == CANVAS_FORMAT || gpu.float_format(*samples).is_some() {
            *samples
        } else {
            1
        };
        let canvas = Canvas::fit(
            &mut self.canvas,
            gpu,
            CanvasShape { size, samples, format, own_depth: true },
        );
        // A texture's first row is its bottom.
        let upside_down = Rect { min: Vec2::Y * size.y as f32, max: Vec2::X * size.x as f32 };
        let drawn = Target { format, samples, linear: false };
        compositor.prepare(
            gpu,
            &mut self.export,
            (&canvas.picture, upside_down, false),
            Target { samples: 1, ..drawn },
        );
        self.import = None;
        Some((canvas.picture.clone(), drawn))
    }

    /// `picture` is the camera's, for a view without a canvas.
    pub(super) fn prepare_commands(
        &mut self,
        workshop: &mut Workshop,
        (target, inverted): (Target, bool),
        picture: &wgpu::Texture,
        possible: &[Possible; 2],
    ) {
        let (look, stock) = (self.look.unwrap_or_default(), workshop.stock);
        let purpose = Purpose {
            role: Role::Picture,
            target,
            look,
            inverted,
            shadow_kinds: self.shadow_kinds,
        };
        let glow = self.post.glow.as_ref().map(|canvas| {
            let target = Target {
                format: canvas.shape.format,
                samples: canvas.shape.samples,
                linear: false,
            };
            Purpose { role: Role::Glow, target, ..purpose }
        });
        let possible = &possible[look as usize];
        if self.warmed.replace((possible.revision, purpose, glow)) != self.warmed {
            possible.warm(workshop, purpose, glow);
        }

        // A canvas has to be cleared even when nothing is in view.
        let mut segment = Segment { commands: 0..0, late: false, snapshot: false };
        let mut shines = false;
        for (index, draw) in self.draws.all.iter().enumerate() {
            let Some(pass) = stock.pass(draw, look) else { continue };
            let late = self.canvas.is_none() && index >= self.opaque_draws;
            let snapshot = pass.blending.difference && !draw.silhouette;
            if segment.late != late || snapshot {
                self.segments.push(Segment { commands: self.commands.end_run(), ..segment });
                segment = Segment { commands: 0..0, late, snapshot };
            }
            self.commands.push(draw, &self.draws.slots, purpose, workshop);
            shines |= pass.glow == Glow::Shines;
        }
        self.segments.push(Segment { commands: self.commands.end_run(), ..segment });

        if let Some(glow) = glow.filter(|_| shines) {
            let kinds =
                self.draws.all.iter().filter_map(|draw| Some((draw, stock.pass(draw, look)?.glow)));
            for (draw, _) in kinds
                .skip_while(|(_, kind)| *kind != Glow::Shines)
                .filter(|(_, kind)| *kind != Glow::Nothing)
            {
                self.commands.push(draw, &self.draws.slots, glow, workshop);
            }
        }
        self.glow = self.commands.end_run();

        let kept = self.snapshot.take();
        if self.segments.iter().any(|segment| segment.snapshot) {
            let picture = self.canvas.as_ref().map_or(picture, |canvas| canvas.picture.texture());
            let create =
                || Snapshot::new(workshop.gpu, &workshop.pipelines.picture_layout, picture);
            self.snapshot =
                Some(kept.filter(|snapshot| snapshot.fits(picture)).unwrap_or_else(create));
        }
    }
}
