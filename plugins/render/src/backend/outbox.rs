//! What the render world has to tell the main world.

use alloc::sync::Arc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use chrysalis_asset::Problems;
use chrysalis_core::Diagnostic;

use crate::{RenderStats, ShadowPlan, ShelfSize};

#[derive(Default)]
struct News {
    /// `None` until a frame has been drawn.
    stats: Option<RenderStats>,
    problems: Vec<(String, Diagnostic)>,
    maps_lost: bool,
}

#[derive(Resource, Clone, Default)]
pub(super) struct Outbox(Arc<Mutex<News>>);

impl Outbox {
    pub(super) fn report(&self, file: &str, diagnostic: Diagnostic) {
        self.open().problems.push((file.into(), diagnostic));
    }

    pub(super) fn publish(&self, stats: RenderStats) {
        self.open().stats = Some(stats);
    }

    pub(super) fn stats(&self) -> RenderStats {
        self.open().stats.unwrap_or_default()
    }

    pub(super) fn has_drawn(&self) -> bool {
        self.open().stats.is_some()
    }

    /// Has every shadow map drawn again.
    pub(super) fn lose_maps(&self) {
        self.open().maps_lost = true;
    }

    fn open(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn read(
    outbox: Res<Outbox>,
    device: Option<Res<bevy::render::renderer::RenderDevice>>,
    mut stats: ResMut<RenderStats>,
    mut problems: ResMut<Problems>,
    mut shadows: ResMut<ShadowPlan>,
) {
    let mut news = outbox.open();
    stats.set_if_neq(news.stats.unwrap_or_default());
    shadows.lost |= core::mem::take(&mut news.maps_lost);
    for (file, diagnostic) in news.problems.drain(..) {
        problems.report(&file, diagnostic);
    }
    if let Some(limits) = device.filter(|device| device.is_changed()).map(|device| device.limits())
    {
        // A shelf may get a spare layer. Larger maps than these would exhaust most devices.
        let layers = limits.max_texture_array_layers.min(2048) - 1;
        shadows.limit = ShelfSize { side: limits.max_texture_dimension_2d.min(8192), layers };
    }
}
