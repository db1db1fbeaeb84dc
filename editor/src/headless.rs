//! The whole editor with no window and no graphics device, for tests and benchmarks.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::{App, Transform, Vec3};
use bevy_egui::egui::{self, Event, Pos2, Rect, Shape};
use chrysalis_document::Document;

use crate::editor::{Editor, Places};
use crate::tasks::Waker;
use crate::ui::theme;

/// An editor whose frames are stepped by hand.
pub struct Headless {
    /// The size of its window, in points.
    pub size: egui::Vec2,
    /// Pixels in a point.
    pub scale: f32,
    app: App,
    editor: Editor,
    ctx: egui::Context,
    frames: u32,
    texts: Vec<(String, Rect)>,
    wants_frame: bool,
}

impl Headless {
    /// `app` has the engine's plugins, with its assets in `root`. `home` is for preferences and
    /// unsaved work, and `command` is the `chrysalis` command.
    pub fn new(
        mut app: App,
        root: &Path,
        level: Option<&str>,
        [home, command]: [Option<&Path>; 2],
    ) -> Self {
        app.finish();
        app.cleanup();
        let [home, command] = [home, command].map(|path| path.map(Into::into));
        let places = Places { root: root.into(), project: None, home, command, program: None };
        let editor = Editor::new(places, level, Waker::default(), app.world_mut());
        let ctx = egui::Context::default();
        theme::apply(&ctx);
        let size = egui::vec2(1280.0, 720.0);
        Self { size, scale: 1.0, app, editor, ctx, frames: 0, texts: Vec::new(), wants_frame: true }
    }

    /// Runs a frame. Gives the time that the editor took up to its triangles, without the engine's.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            time: Some(f64::from(self.frames) / 20.0),
            events,
            ..Default::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        let started = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.editor.frame(ui, self.app.world_mut()));
        std::hint::black_box(self.ctx.tessellate(output.shapes.clone(), output.pixels_per_point));
        let taken = started.elapsed();
        output.textures_delta.clear();
        self.wants_frame =
            output.viewport_output.values().any(|it| it.repaint_delay < Duration::from_secs(5));
        self.texts.clear();
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                let rect = text.visual_bounding_rect().intersect(clipped.clip_rect);
                self.texts.extend(rect.is_positive().then(|| (text.galley.text().into(), rect)));
            }
        }
        self.app.update();
        taken
    }

    /// Drops a file on the window.
    pub fn drop_file(&mut self, file: &Path) {
        self.editor.actions.push(crate::actions::Action::Import(vec![file.into()]));
    }

    /// Presses the window's close button.
    pub fn close(&mut self) {
        self.editor.actions.push(crate::actions::Action::Leave(crate::files::Leaving::Quit));
    }

    /// Whether the last frame asked for no other.
    pub fn is_idle(&self) -> bool {
        !self.wants_frame
    }

    /// Each text on the screen, from back to front.
    pub fn texts(&self) -> &[(String, Rect)] {
        &self.texts
    }

    /// Where the viewport shows a point of the level.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.editor.viewport.sight.project(point)
    }

    /// The viewport's camera, and its size in pixels.
    pub fn view(&self) -> (Transform, [u32; 2]) {
        (self.editor.viewport.camera.transform(), self.editor.viewport.pixels().into())
    }

    /// The level.
    pub fn document(&self) -> &Document {
        &self.editor.session.document
    }

    /// The names of what is selected.
    pub fn selected(&self) -> Vec<&str> {
        let name = |&id| self.document().thing(id).name().unwrap_or_default();
        self.editor.selection.ids().iter().map(name).collect()
    }
}
