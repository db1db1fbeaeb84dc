//! What happens to a view's picture once it is drawn: bloom, and then the game's own passes.
//!
//! The picture is copied out as display-encoded values, goes through them, and is copied back.

mod bloom;
mod chain;
mod stage;

use bevy::prelude::*;

use self::bloom::Bloom;
use self::chain::Chain;
pub(super) use self::chain::{PostPrograms, load_programs};
pub(super) use self::stage::Stages;
use super::canvas::{CANVAS_FORMAT, Canvas, CanvasShape};
use super::composite::{Compositor, Transfer};
use super::gpu::Gpu;
use super::pipelines::Target;
use super::screen::{begin, color_attachment};
use crate::EmissiveBloom;

/// The picture to work on.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// It is in one of these by then. Bevy's own effects swap a camera's two textures.
    pub(super) textures: [&'a wgpu::TextureView; 2],
    pub(super) target: Target,
    pub(super) area: URect,
}

#[derive(Default)]
pub(super) struct Post {
    pub(super) settings: Option<EmissiveBloom>,
    pub(super) chain: Chain,
    /// The light that surfaces give off. It is as large as the view's depth buffer.
    pub(super) glow: Option<Canvas>,
    bloom: Bloom,
    /// The chain goes back and forth between these.
    pictures: Option<[wgpu::TextureView; 2]>,
    imports: [Option<Transfer>; 2],
    export: Option<Transfer>,
}

impl Post {
    pub(super) fn is_active(&self) -> bool {
        self.export.is_some()
    }

    pub(super) fn prepare(
        &mut self,
        gpu: &mut Gpu,
        (stages, compositor): (&mut Stages, &mut Compositor),
        subject: Subject,
        seconds: f32,
    ) {
        let Subject { textures, target, area } = subject;
        if self.settings.is_none() {
            (self.glow, self.bloom) = default();
            if self.chain.is_empty() {
                (self.pictures, self.imports, self.export) = default();
                return;
            }
        }
        let size_of =
            |view: &wgpu::TextureView| uvec2(view.texture().width(), view.texture().height());
        let kept = self.pictures.take().filter(|[picture, _]| size_of(picture) == area.size());
        let create =
            || [(); 2].map(|()| gpu.attachment("chrysalis_post", area.size(), stages.format));
        let pictures = &*self.pictures.insert(kept.unwrap_or_else(create));
        let own = Target { format: stages.format, samples: 1, linear: false };
        for (import, texture) in self.imports.iter_mut().zip(textures) {
            compositor.prepare(gpu, import, (texture, area.as_rect(), target.linear), own);
        }
        if let Some(settings) = self.settings {
            let (size, samples) = (size_of(textures[0]), target.samples);
            let format = gpu.float_format(samples).unwrap_or(CANVAS_FORMAT);
            let glow = Canvas::fit(
                &mut self.glow,
                gpu,
                CanvasShape { size, samples, format, own_depth: false },
            );
            self.bloom.prepare(gpu, stages, settings, (&glow.picture, area), &pictures[0]);
        }
        let result = self.chain.prepare(gpu, stages, pictures, seconds);
        let whole = Rect { min: Vec2::ZERO, max: area.size().as_vec2() };
        compositor.prepare(
            gpu,
            &mut self.export,
            (result, whole, false),
            Target { samples: 1, ..target },
        );
    }

    /// The glow has to be drawn.
    pub(super) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        area: URect,
    ) {
        let import = self.imports.iter().flatten().find(|import| import.reads(picture));
        let (Some(import), Some([first, _]), Some(export)) = (import, &self.pictures, &self.export)
        else {
            return;
        };
        import.draw(&mut begin(encoder, Some(color_attachment(first, true)), None, None));
        self.bloom.stages().chain(self.chain.stages()).for_each(|stage| stage.record(encoder));
        export.draw(&mut begin(encoder, Some(color_attachment(picture, false)), None, Some(area)));
    }
}
