//! The textures that views draw into for materials to show.

use alloc::format;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use chrysalis_core::text::normalized;
use chrysalis_core::{Diagnostic, Place};

use super::canvas::CANVAS_FORMAT;
use super::gpu::Gpu;
use super::outbox::Outbox;
use super::textures::Textures;
use crate::RenderTexture;

/// By the entity of their view. A view draws on a canvas and then copies that here, so one that
/// sees its own texture sees the frame before.
#[derive(Default)]
pub(super) struct RenderTextures(EntityHashMap<(RenderTexture, wgpu::TextureView)>);

impl RenderTextures {
    pub(super) fn get(&self, view: Entity) -> Option<&wgpu::TextureView> {
        Some(&self.0.get(&view)?.1)
    }

    /// Says whether any name leads somewhere else than it did.
    pub(super) fn follow(
        &mut self,
        gpu: &Gpu,
        wanted: &Query<(Entity, &RenderTexture)>,
        textures: &mut Textures,
        outbox: &Outbox,
    ) -> bool {
        let before = self.0.len();
        self.0.retain(|&view, (held, _)| {
            let kept = wanted.get(view).is_ok_and(|(_, now)| now == held);
            if !kept {
                textures.publish(&normalized(&held.name), None);
            }
            kept
        });
        let kept = self.0.len();
        for (view, settings) in wanted {
            if self.0.contains_key(&view) {
                continue;
            }
            let warn = |code, cause| {
                outbox.report(
                    &format!("the render texture \"{}\"", settings.name),
                    Diagnostic::warning(code, Place::File, cause),
                );
            };
            let limit = gpu.limits.max_texture_dimension_2d;
            let size = settings.size.clamp(UVec2::ONE, UVec2::splat(limit));
            if size != settings.size {
                warn(
                    "over-limit",
                    format!(
                        "each side has to be from 1 to {limit}, so it is {}x{}",
                        size.x, size.y
                    ),
                );
            }
            let float = gpu.float_format(1).filter(|_| settings.float);
            if settings.float && float.is_none() {
                warn(
                    "no-float-target",
                    "this device cannot draw into floats, so it has 8 bits".into(),
                );
            }
            if self.0.values().any(|(other, _)| other.name == settings.name) {
                warn(
                    "duplicate-name",
                    "two views have this name for their textures, and only one shows".into(),
                );
            }
            let texture =
                gpu.attachment("chrysalis_render_texture", size, float.unwrap_or(CANVAS_FORMAT));
            self.0.insert(view, (settings.clone(), texture));
        }
        let changed = before != kept || self.0.len() != kept;
        for (settings, texture) in self.0.values().filter(|_| changed) {
            textures.publish(&normalized(&settings.name), Some(texture));
        }
        changed
    }
}
