//! Colours and sizes.

use bevy::math::Vec3;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Stroke, TextStyle, vec2,
};
use chrysalis_core::Severity;

pub const BACK: Color32 = Color32::from_rgb(22, 23, 27);
pub const PANEL: Color32 = Color32::from_rgb(35, 37, 43);
pub const WELL: Color32 = Color32::from_rgb(25, 26, 31);
pub const RAISED: Color32 = Color32::from_rgb(52, 55, 64);
pub const TEXT: Color32 = Color32::from_rgb(224, 226, 232);
pub const WEAK: Color32 = Color32::from_rgb(160, 165, 177);
pub const ACCENT: Color32 = Color32::from_rgb(104, 164, 255);
pub const CHOSEN: Color32 = Color32::from_rgb(48, 86, 146);
pub const SELECTED: Color32 = Color32::from_rgb(255, 170, 60);
pub const GOOD: Color32 = Color32::from_rgb(96, 200, 124);
pub const WARNING: Color32 = Color32::from_rgb(240, 196, 90);
pub const BAD: Color32 = Color32::from_rgb(245, 110, 105);
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(240, 90, 100),
    Color32::from_rgb(135, 210, 70),
    Color32::from_rgb(80, 150, 250),
];
/// All of a texture.
pub const WHOLE: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1.0, 1.0) };

pub fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    // On a slow frame a press and its release are far apart.
    ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    ctx.global_style_mut(|style| {
        for (kind, size) in [
            (TextStyle::Body, 13.0),
            (TextStyle::Button, 13.0),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        // Whatever moves by itself keeps the editor from idling.
        (style.animation_time, style.scroll_animation) =
            (0.0, egui::style::ScrollAnimation::none());
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 4.0), vec2(7.0, 2.0), vec2(36.0, 20.0));
        (spacing.indent, spacing.combo_height) = (10.0, 320.0);
        spacing.scroll =
            egui::style::ScrollStyle { bar_width: 8.0, ..egui::style::ScrollStyle::thin() };
        let visuals = &mut style.visuals;
        visuals.text_cursor.blink = false;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.weak_text_color, visuals.warn_fg_color, visuals.error_fg_color) =
            (Some(WEAK), WARNING, BAD);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (CHOSEN, Stroke::new(1.0, Color32::WHITE));
        (visuals.window_stroke, visuals.slider_trailing_fill, visuals.indent_has_left_vline) =
            (Stroke::new(1.0, RAISED), true, false);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        let fills = [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, Color32::from_rgb(68, 72, 84)),
            (&mut widgets.active, CHOSEN),
            (&mut widgets.open, RAISED),
        ];
        for (widget, fill) in fills {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(3), 0.0);
        }
    });
}

pub fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.corner_radius) =
        (BACK, PANEL, CornerRadius::ZERO);
    (dock.separator.width, dock.separator.color_idle, dock.separator.color_hovered) =
        (3.0, BACK, ACCENT);
    (dock.separator.extra, dock.main_surface_border_stroke) = (28.0, Stroke::NONE);
    let tab = &mut dock.tab;
    (tab.tab_body.stroke, tab.tab_body.bg_fill, tab.tab_body.corner_radius) =
        (Stroke::NONE, PANEL, CornerRadius::ZERO);
    tab.tab_body.inner_margin = egui::Margin::same(6);
    let shown = [
        &mut tab.active,
        &mut tab.focused,
        &mut tab.hovered,
        &mut tab.active_with_kb_focus,
        &mut tab.focused_with_kb_focus,
    ];
    let behind = [&mut tab.inactive, &mut tab.inactive_with_kb_focus];
    for (state, fill, text) in
        shown.map(|it| (it, PANEL, TEXT)).into_iter().chain(behind.map(|it| (it, BACK, WEAK)))
    {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
    }
    dock
}

pub fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Note => WEAK,
        Severity::Warning => WARNING,
        Severity::Error => BAD,
    }
}

/// From a display-encoded colour.
pub fn color(rgb: Vec3) -> Color32 {
    let [red, green, blue] = rgb.to_array().map(|part| (part * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue)
}

/// Text that can be read over any picture.
pub fn caption(painter: &Painter, corner: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), TEXT);
    painter.rect_filled(
        Rect::from_min_size(corner, galley.size()).expand2(vec2(6.0, 3.0)),
        4.0,
        Color32::from_black_alpha(200),
    );
    painter.galley(corner, galley, TEXT);
}

/// One line, cut short if it is wider than `width`.
pub fn line(
    painter: &Painter,
    text: &str,
    size: f32,
    width: f32,
    color: Color32,
) -> std::sync::Arc<egui::Galley> {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}
