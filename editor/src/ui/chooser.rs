//! Picks a file of the asset root, with the mouse or by typing a part of its path.

use bevy_egui::egui::{self, Key, Sense, Ui, vec2};

use super::theme;
use crate::actions::Action;
use crate::assets::Kind;
use crate::create::{Creation, Site};
use crate::editor::Editor;
use crate::files::Leaving;
use crate::panels::browser::{matches, picture};

const ROW: f32 = 36.0;

/// What the file is for.
pub enum Choice {
    Level,
    Asset(Creation, Site),
}

pub struct Chooser {
    pub choice: Choice,
    pub search: String,
    pub row: usize,
}

impl Chooser {
    /// Says whether one has been picked.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let (title, kind) = match self.choice {
            Choice::Level => ("Open a level", Kind::Level),
            Choice::Asset(Creation::Sound(_), _) => ("Choose a sound", Kind::Sound),
            Choice::Asset(Creation::Collision(_), _) => {
                ("Choose a mesh to collide with", Kind::Mesh)
            }
            Choice::Asset(..) => ("Choose a mesh", Kind::Mesh),
        };
        ui.heading(title);
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .desired_width(f32::INFINITY),
        );
        field.request_focus();
        let found = Vec::from_iter(
            editor
                .catalog
                .entries()
                .iter()
                .filter(|it| it.kind == kind && matches(&it.path, &self.search)),
        );
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        self.row = if field.changed() {
            0
        } else {
            self.row.saturating_add_signed(step).min(found.len().saturating_sub(1))
        };
        let mut picked =
            found.get(self.row).filter(|_| pressed(Key::Enter)).map(|entry| entry.path.clone());
        if found.is_empty() {
            ui.weak(
                "There is no such file in the asset root. Drop one on the window to import it.",
            );
        }
        let height = (ui.ctx().content_rect().height() - 200.0).clamp(ROW, 8.0 * ROW);
        let mut list = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        if step != 0 || field.changed() {
            list = list.vertical_scroll_offset(
                ((self.row as f32 + 0.5) * (ROW + ui.spacing().item_spacing.y) - height / 2.0)
                    .max(0.0),
            );
        }
        list.show_rows(ui, ROW, found.len(), |ui, rows| {
            for (index, entry) in rows.map(|index| (index, found[index])) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
                if index == self.row || response.hovered() {
                    ui.painter().rect_filled(
                        rect,
                        3.0,
                        if index == self.row { theme::CHOSEN } else { theme::RAISED },
                    );
                }
                picture(
                    ui.painter(),
                    rect.with_max_x(rect.left() + ROW).shrink(2.0),
                    entry,
                    &mut editor.thumbnails,
                );
                let text = theme::line(
                    ui.painter(),
                    &entry.path,
                    13.0,
                    rect.width() - ROW - 12.0,
                    theme::TEXT,
                );
                ui.painter().galley(
                    rect.left_center() + vec2(ROW + 8.0, -text.size().y / 2.0),
                    text,
                    theme::TEXT,
                );
                picked = picked.take().or(response.clicked().then(|| entry.path.clone()));
            }
        });
        let Some(path) = picked else { return false };
        editor.actions.push(match self.choice {
            Choice::Level => Action::Leave(Leaving::Open(path)),
            Choice::Asset(Creation::Sound(_), site) => {
                Action::Create(Creation::Sound(Some(path)), site)
            }
            Choice::Asset(Creation::Collision(_), site) => {
                Action::Create(Creation::Collision(Some(path)), site)
            }
            Choice::Asset(_, site) => Action::Create(Creation::Entity(Some(path)), site),
        });
        true
    }
}
