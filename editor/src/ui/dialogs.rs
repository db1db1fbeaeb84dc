//! Questions that have to be answered before anything else.

use std::path::Path;

use bevy_egui::egui::{self, Context, Key, Ui};
use chrysalis_core::path;
use chrysalis_document::Draft;
use egui_file_dialog::{DialogState, FileDialog};

use super::chooser::{Choice, Chooser};
use super::theme;
use crate::actions::Action;
use crate::editor::Editor;
use crate::files::{Leaving, Saving};

const HELP: [(&str, &str); 14] = [
    ("Select", "Click, or drag a box. Shift adds"),
    ("Orbit", "Middle drag, or Alt and drag"),
    ("Pan", "The same with Shift"),
    ("Zoom", "Wheel"),
    ("Fly", "Hold the right button: W A S D, Q E, Shift"),
    ("Add here", "Right click"),
    ("Move, turn, scale", "W, E, R. Ctrl snaps, and Esc cancels"),
    ("Focus", "F"),
    ("Drop to the floor", "End"),
    ("Hide, show all", "H, Shift+H"),
    ("Front, side, top", "1, 3, 7. With Ctrl, the opposite"),
    ("No perspective", "5"),
    ("Play and stop", "Right Alt+P, F5, or Start on a pad"),
    ("Size of the interface", "Ctrl and + or -"),
];

pub enum Dialog {
    Unsaved(Leaving),
    /// The file at this path has changed both here and on disk.
    Conflict(String, Option<Saving>),
    /// Saving has cost the level its comments. The action was to follow it.
    Stripped(String, Option<Action>),
    Recover(Draft),
    Failure(&'static str, String),
    SaveAs {
        path: String,
        then: Option<Action>,
    },
    Choose(Chooser),
    Import(Box<FileDialog>),
    Keys,
}

impl Dialog {
    pub fn choose(choice: Choice) -> Self {
        Self::Choose(Chooser { choice, search: String::new(), row: 0 })
    }

    pub fn import(root: &Path) -> Self {
        let mut dialog = FileDialog::new()
            .title("Import")
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .initial_directory(root.parent().unwrap_or(root).into());
        dialog.pick_multiple();
        Self::Import(Box::new(dialog))
    }

    /// Says whether it has been answered.
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let name = editor.session.destination().unwrap_or("the new level").to_string();
        match self {
            Self::Unsaved(leaving) => {
                let text = format!("The changes to {name} are lost unless they are saved.");
                let answer = ask(ui, "Save the changes?", &text, &["Save", "Discard", "Cancel"]);
                match answer {
                    Some(0) => editor.save(Some(Action::Leave(leaving.clone()))),
                    Some(1) => editor.leave(leaving.clone()),
                    _ => {}
                }
                answer.is_some()
            }
            Self::Conflict(path, saving) => {
                let text = format!(
                    "Another program has changed {path}, and saving would replace that. Loading it can be undone."
                );
                ui.heading("The file has changed");
                ui.label(text);
                // It comes unbidden, so Enter may have been meant for something else.
                let Some(answer) = clicked(ui, &["Keep Mine", "Load Theirs"], false) else {
                    return false;
                };
                match (editor.session.settle(path, answer == 1), saving.take()) {
                    (Err(why), _) => editor.fail("The file cannot be loaded", why),
                    (Ok(()), Some(Saving { path, then })) if answer == 0 => {
                        editor.save_as(&path, then)
                    }
                    // Another file may be in conflict too.
                    (Ok(()), _) => editor.files_changed = true,
                }
                editor.tasks.keeper.follow(&editor.session);
                true
            }
            Self::Recover(draft) => {
                let text =
                    format!("The editor was not closed properly, and {name} had unsaved changes.");
                let Some(answer) = ask(ui, "Recover unsaved work?", &text, &["Recover", "Discard"])
                else {
                    return false;
                };
                if answer == 0
                    && let Err(why) = editor.session.recover(draft)
                {
                    editor.fail("Not all is as it was", why);
                }
                editor.tasks.keeper.adopt(&editor.session);
                // The files may have changed since the crash.
                editor.files_changed = true;
                true
            }
            Self::Stripped(warning, then) => {
                let is_read = ask(ui, "Saved without its comments", warning, &["Go On"]).is_some();
                editor.actions.extend(then.take_if(|_| is_read));
                is_read
            }
            Self::Failure(title, why) => ask(ui, title, why, &["Close"]).is_some(),
            Self::SaveAs { path, then } => save_as(ui, editor, path, then),
            Self::Choose(chooser) => chooser.show(ui, editor),
            Self::Import(_) => true,
            Self::Keys => {
                ui.heading("Mouse and keys");
                egui::Grid::new("keys").show(ui, |ui| {
                    for (what, how) in HELP {
                        ui.weak(what);
                        ui.label(how);
                        ui.end_row();
                    }
                });
                buttons(ui, &["Close"]).is_some()
            }
        }
    }
}

pub fn show(ctx: &Context, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    let is_over = if let Dialog::Import(files) = &mut dialog {
        files.update(ctx);
        editor.actions.extend(files.take_picked_multiple().map(Action::Import));
        !matches!(files.state(), DialogState::Open)
    } else {
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
        let id = egui::Id::new(std::mem::discriminant(&dialog));
        let modal = egui::Modal::new(id).frame(frame).show(ctx, |ui| {
            ui.set_width(400_f32.min(ctx.content_rect().width() - 40.0).max(40.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            dialog.show(ui, editor)
        });
        // A slip of the hand must not decide over somebody's work.
        modal.inner
            || !matches!(dialog, Dialog::Recover(_) | Dialog::Conflict(..)) && modal.should_close()
    };
    if is_over {
        ctx.memory_mut(egui::Memory::stop_text_input);
        ctx.request_repaint();
    } else {
        editor.dialog.get_or_insert(dialog);
    }
}

fn ask(ui: &mut Ui, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(title);
    ui.label(text);
    buttons(ui, answers)
}

/// Enter presses the first.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    clicked(ui, labels, true).or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

fn clicked(ui: &mut Ui, labels: &[&str], marks_first: bool) -> Option<usize> {
    let mut pressed = None;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        for (index, &label) in labels.iter().enumerate() {
            let button = egui::Button::new(label).min_size(egui::vec2(84.0, 24.0));
            let is_marked = marks_first && index == 0;
            if ui.add(if is_marked { button.fill(theme::CHOSEN) } else { button }).clicked() {
                pressed = Some(index);
            }
        }
    });
    pressed
}

fn save_as(ui: &mut Ui, editor: &mut Editor, typed: &mut String, then: &Option<Action>) -> bool {
    ui.heading("Save as");
    ui.weak(format!("A path below {}", editor.places.root.display()));
    ui.add(egui::TextEdit::singleline(typed).hint_text("town.level").desired_width(f32::INFINITY))
        .request_focus();
    let name = typed.trim().strip_suffix(".level").unwrap_or(typed.trim());
    let path = path::clean(&format!("{name}.level")).map_err(|why| why.message);
    let replaces = path.as_deref().is_ok_and(|path| {
        editor.session.path() != Some(path) && editor.places.root.join(path).exists()
    });
    match &path {
        Err(why) => ui.colored_label(theme::BAD, why),
        Ok(path) if replaces => ui.colored_label(theme::WARNING, format!("{path} exists already")),
        Ok(_) => ui.label(""),
    };
    // Enter only ever makes a new file.
    match (buttons(ui, if replaces { &["Cancel", "Replace"] } else { &["Save", "Cancel"] }), path) {
        (Some(answer), _) if answer != usize::from(replaces) => true,
        (Some(_), Ok(path)) if !name.is_empty() => {
            editor.save_as(&path, then.clone());
            true
        }
        _ => false,
    }
}
