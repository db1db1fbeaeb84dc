//! The row of tools above the viewport, and the compass in its corner.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Align2, Color32, DragValue, FontId, Rect, Sense, Ui};

use super::Tool;
use crate::actions::Action;
use crate::editor::Editor;
use crate::ui::{Icon, menus, theme};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    egui::Frame::new()
        .inner_margin(egui::Margin::symmetric(6, 4))
        .show(ui, |ui| ui.horizontal(|ui| tools(ui, editor)));
    ui.add_space(-ui.spacing().item_spacing.y);
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let (label, color) =
        if editor.play.is_some() { ("Stop", theme::BAD) } else { ("Play", theme::GOOD) };
    let button = egui::Button::new(egui::RichText::new(label).color(Color32::WHITE))
        .fill(color.gamma_multiply(0.5));
    if ui.add(button.min_size(egui::vec2(52.0, 0.0))).on_hover_text("Right Alt+P, or F5").clicked()
    {
        editor.actions.push(Action::Play);
    }
    ui.separator();
    if editor.play.is_some() {
        ui.weak("Right Alt+P or F5 stops. Shift+F1 frees the mouse.");
        return;
    }
    let (viewport, preferences) = (&mut editor.viewport, &mut editor.preferences);
    for (tool, icon, tip) in [
        (Tool::Move, Icon::Move, "Move (W)"),
        (Tool::Turn, Icon::Turn, "Turn (E)"),
        (Tool::Scale, Icon::Scale, "Scale (R)"),
    ] {
        if icon.button(ui, viewport.tool == tool).on_hover_text(tip).clicked() {
            viewport.tool = tool;
        }
    }
    let space = ui.add(
        egui::Button::new(if viewport.is_local { "Local" } else { "World" })
            .min_size(egui::vec2(50.0, 0.0)),
    );
    viewport.is_local ^= space.on_hover_text("The axes of the gizmo").clicked();
    ui.separator();
    let snapping = &mut preferences.snapping;
    ui.toggle_value(&mut snapping.enabled, "Snap")
        .on_hover_text("Ctrl does the opposite during a drag");
    ui.add(match viewport.tool {
        Tool::Move => DragValue::new(&mut snapping.distance).range(0.001..=1000.0).speed(0.01),
        Tool::Turn => DragValue::new(&mut snapping.degrees).range(0.1..=180.0).suffix("°"),
        Tool::Scale => {
            DragValue::new(&mut snapping.scale).range(0.01..=10.0).speed(0.01).prefix("× ")
        }
    });
    ui.separator();
    let stays_open = egui::containers::menu::MenuConfig::new()
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    egui::containers::menu::MenuButton::new("Show")
        .config(stays_open)
        .ui(ui, |ui| menus::display(ui, &mut preferences.display));
    ui.toggle_value(&mut preferences.display.animate, "Animate")
        .on_hover_text("Run clips, particles and moving textures");
    ui.toggle_value(&mut preferences.display.psp, "PSP").on_hover_text("Show what a PSP will show");
    ui.toggle_value(&mut viewport.camera.is_orthographic, "Ortho")
        .on_hover_text("No perspective (5)");
}

/// A click on the end of an axis looks from there.
pub fn compass(ui: &Ui, editor: &mut Editor) {
    let sight = editor.viewport.sight;
    if sight.rect.size().min_elem() < 160.0 {
        return;
    }
    let (centre, painter) =
        (sight.rect.right_top() + egui::vec2(-46.0, 46.0), ui.painter_at(sight.rect));
    let mut ends = Vec::from_iter(
        (0..6).map(|end| (end, Vec3::AXES[end % 3] * if end < 3 { 1.0 } else { -1.0 })),
    );
    let seen = |way: Vec3| sight.eye.rotation.inverse() * way;
    ends.sort_by(|a, b| seen(a.1).z.total_cmp(&seen(b.1).z));
    for (end, way) in ends {
        let at = centre + egui::vec2(seen(way).x, -seen(way).y) * 28.0;
        let response = ui.interact(
            Rect::from_center_size(at, egui::Vec2::splat(16.0)),
            egui::Id::new(("compass", end)),
            Sense::CLICK | Sense::DRAG,
        );
        let color = if response.hovered() { Color32::WHITE } else { theme::AXES[end % 3] };
        if end < 3 {
            painter.line_segment([centre, at], (2.0, color));
            painter.circle_filled(at, 8.0, color);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][end],
                FontId::monospace(10.0),
                Color32::BLACK,
            );
        } else {
            painter.circle(at, 6.0, color.gamma_multiply(0.25), (1.0, color.gamma_multiply(0.7)));
        }
        if response.clicked() {
            editor.viewport.camera.align(way);
        }
    }
}
