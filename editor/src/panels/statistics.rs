//! How long frames take, what is in them, and what draws them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bevy::prelude::World;
use bevy::render::renderer::RenderAdapterInfo;
use bevy_egui::egui::{self, Rect, Ui, vec2};
use chrysalis_render::RenderStats;

use crate::ui::theme;

const FRAMES: usize = 120;

#[derive(Default)]
pub struct Statistics {
    /// In milliseconds: all of a frame, and the editor's part of it.
    times: VecDeque<[f32; 2]>,
    /// When the last frame began, unless the editor then went idle.
    last: Option<Instant>,
    /// Of the last frame that drew the scene.
    counters: RenderStats,
    /// For each of the last frames, from the lowest bit on, whether it drew the scene.
    drew: u8,
}

impl Statistics {
    pub fn record(&mut self, started: Instant, goes_on: bool, draws_scene: bool, world: &World) {
        let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
        if let Some(last) = std::mem::replace(&mut self.last, goes_on.then_some(started)) {
            self.times.drain(..self.times.len().saturating_sub(FRAMES - 1));
            self.times.push_back([started - last, started.elapsed()].map(milliseconds));
        }
        // The counters are of the frame before last, or of the one before that.
        self.drew = self.drew << 1 | u8::from(draws_scene);
        let counters = *world.resource::<RenderStats>();
        if self.drew & 0b1100 == 0b1100 && counters.visible + counters.culled > 0 {
            self.counters = counters;
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, world: &World) {
        let RenderStats {
            draws,
            triangles,
            state_changes,
            visible,
            culled,
            particles,
            shadow_draws,
            uploaded_bytes,
            ..
        } = self.counters;
        let counters = [
            [("Draws", draws), ("Models drawn", visible)],
            [("Triangles", triangles), ("Models culled", culled)],
            [("State changes", state_changes), ("Particles", particles)],
            [("Shadow draws", shadow_draws), ("Bytes uploaded", uploaded_bytes)],
        ];
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                self.graph(ui);
                ui.vertical(|ui| {
                    egui::Grid::new("counters").spacing([14.0, 0.0]).show(ui, |ui| {
                        for row in counters {
                            row.into_iter().for_each(|(name, count)| {
                                _ = (ui.weak(name), ui.label(count.to_string()))
                            });
                            ui.end_row();
                        }
                    });
                    if let Some(adapter) = world.get_resource::<RenderAdapterInfo>() {
                        ui.weak(format!(
                            "{}, {:?}, {}",
                            adapter.name, adapter.backend, adapter.driver_info
                        ));
                    }
                    ui.weak(concat!("Chrysalis ", env!("CARGO_PKG_VERSION"), " on Bevy 0.19"));
                });
            });
        });
    }

    fn graph(&self, ui: &mut Ui) {
        let (_, rect) = ui.allocate_space(vec2((ui.available_width() * 0.4).max(160.0), 122.0));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, theme::WELL);
        let top = self.times.iter().map(|[whole, _]| *whole).fold(20.0, f32::max) * 1.25;
        let (width, height) =
            (rect.width() / FRAMES as f32, |time: f32| rect.bottom() - rect.height() * time / top);
        for (age, times) in self.times.iter().rev().enumerate() {
            let right = rect.right() - age as f32 * width;
            for (&time, color) in times.iter().zip([theme::CHOSEN, theme::SELECTED]) {
                painter.rect_filled(
                    Rect::from_x_y_ranges(right - width..=right, height(time)..=rect.bottom()),
                    0.0,
                    color,
                );
            }
        }
        painter.hline(
            rect.x_range(),
            height(1000.0 / 60.0),
            (1.0, theme::GOOD.gamma_multiply(0.6)),
        );
        let [whole, own] = self.times.back().copied().unwrap_or_default();
        theme::caption(
            &painter,
            rect.min + vec2(10.0, 6.0),
            &format!("Frame {whole:.1} ms, of it the editor {own:.1} ms"),
        );
    }
}
