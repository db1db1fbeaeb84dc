//! What is around the panels: menus, keys, dialogs and the status line.

mod chooser;
mod dialogs;
mod icon;
pub mod keys;
pub mod menus;
pub mod theme;

use bevy::prelude::World;
use bevy_egui::egui::{self, Frame, Margin, RichText, Ui};
use chrysalis_core::Severity;

pub use self::chooser::Choice;
pub use self::dialogs::Dialog;
pub use self::icon::Icon;
use crate::actions::Action;
use crate::assets::Dragged;
use crate::editor::Editor;
use crate::panels::{self, Tab};

pub fn show(ui: &mut Ui, editor: &mut Editor, world: &mut World) {
    let bar = Frame::new().fill(theme::BACK).inner_margin(Margin::symmetric(8, 3));
    egui::Panel::top("menus")
        .frame(bar)
        .show_separator_line(false)
        .show(ui, |ui| menus::bar(ui, editor));
    egui::Panel::bottom("status")
        .frame(bar)
        .show_separator_line(false)
        .show(ui, |ui| status(ui, editor));
    egui::CentralPanel::no_frame().show(ui, |ui| panels::show(ui, editor, world));
    let ctx = ui.ctx();
    dialogs::show(ctx, editor);

    let (dropped, is_offered) = ctx.input(|input| {
        (
            Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())),
            !input.raw.hovered_files.is_empty(),
        )
    });
    editor.actions.extend((!dropped.is_empty()).then_some(Action::Import(dropped)));
    let above = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "above".into()));
    if is_offered {
        above.rect_filled(ctx.content_rect(), 0.0, egui::Color32::from_black_alpha(160));
        let font = egui::FontId::proportional(24.0);
        above.text(
            ctx.content_rect().center(),
            egui::Align2::CENTER_CENTER,
            "Drop to import",
            font,
            theme::TEXT,
        );
    }
    if let Some((dragged, at)) =
        egui::DragAndDrop::payload::<Dragged>(ctx).zip(ctx.pointer_latest_pos())
    {
        theme::caption(&above, at + egui::vec2(16.0, 12.0), &dragged.0);
    }
}

fn status(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let (text, color) = match &editor.tasks.report {
                None => (String::new(), theme::WEAK),
                Some(Err(_)) => ("Not checked".into(), theme::WARNING),
                Some(Ok(checked)) => {
                    let severities = checked.findings.iter().map(|(finding, _)| finding.severity());
                    let all = Vec::from_iter(
                        severities.chain(editor.scene.faults.values().map(|fault| fault.severity)),
                    );
                    match (all.iter().filter(|&&it| it > Severity::Note).count(), all.iter().max())
                    {
                        (1, Some(&worst)) => ("1 problem".into(), theme::severity(worst)),
                        (count @ 2.., Some(&worst)) => {
                            (format!("{count} problems"), theme::severity(worst))
                        }
                        _ => ("No problems".into(), theme::WEAK),
                    }
                }
            };
            if ui.add(egui::Button::new(RichText::new(text).color(color)).frame(false)).clicked() {
                editor.actions.push(Action::Show(Tab::Problems));
            }
            if editor.selection.ids().len() > 1 {
                ui.weak(format!("{} selected", editor.selection.ids().len()));
            }
            for job in &editor.tasks.jobs {
                ui.colored_label(theme::ACCENT, format!("{}…", job.title));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let Some((severity, line)) = editor.console.last() else { return };
                let label = egui::Label::new(RichText::new(line).color(theme::severity(severity)))
                    .truncate();
                if ui.add(label.sense(egui::Sense::CLICK)).clicked() {
                    editor.actions.push(Action::Show(Tab::Console));
                }
            });
        });
    });
}
