//! The widgets that go in a form's rows.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, ComboBox, DragValue, Ui, vec2};

use crate::ui::theme;

pub const ANY: RangeInclusive<f32> = -1e9..=1e9;
pub const POSITIVE: RangeInclusive<f32> = 0.0..=1e9;

/// As many fields as there are numbers, which share the rest of the row.
pub fn numbers<T: Numeric>(
    ui: &mut Ui,
    values: &mut [T],
    range: RangeInclusive<T>,
    are_axes: bool,
) {
    let span = range.end().to_f64() - range.start().to_f64();
    fields(
        ui,
        values,
        range,
        are_axes,
        if T::INTEGRAL {
            0.2
        } else if span <= 360.0 {
            span / 400.0
        } else {
            0.02
        },
    );
}

pub fn fields<T: Numeric>(
    ui: &mut Ui,
    values: &mut [T],
    range: RangeInclusive<T>,
    are_axes: bool,
    speed: f64,
) {
    let count = values.len() as f32;
    let width = ((ui.available_width() - 3.0 * (count - 1.0)) / count).floor().max(8.0);
    ui.spacing_mut().interact_size.x = width;
    ui.spacing_mut().button_padding.x = 2.0;
    // A field does not grow with its digits, so they have to fit.
    let room = (width / 7.0) as usize;
    let digits = |value: f64, _| {
        let whole = format!("{value:.0}").len();
        let text = format!("{value:.*}", room.saturating_sub(whole + 1).clamp(1, 4));
        text.trim_end_matches('0').trim_end_matches('.').to_string()
    };
    for (axis, value) in values.iter_mut().enumerate() {
        let shown = digits(value.to_f64(), 0..=0);
        let field = DragValue::new(value)
            .speed(speed)
            .range(range.clone())
            .clamp_existing_to_range(false)
            // A number that is half typed could change places with its neighbour.
            .update_while_editing(false)
            .custom_formatter(digits)
            // Entering a field and leaving it would otherwise round it to the digits on show.
            .custom_parser(|text| text.trim().parse().ok().filter(|_| text != shown));
        let response = ui.add_sized([width, 20.0], field);
        if are_axes && axis < 3 {
            ui.painter().rect_filled(
                response.rect.with_max_x(response.rect.left() + 2.0).shrink2(vec2(0.0, 2.0)),
                1.0,
                theme::AXES[axis],
            );
        }
    }
}

/// Three or four parts, display-encoded: a picker, and the numbers.
pub fn color(ui: &mut Ui, parts: &mut [f32]) {
    ui.spacing_mut().interact_size.x = 26.0;
    let before = [0, 1, 2].map(|part| (parts[part] * 255.0).round() as u8);
    let mut picked = before;
    ui.color_edit_button_srgb(&mut picked);
    if picked != before {
        parts[..3].copy_from_slice(&picked.map(|byte| f32::from(byte) / 255.0));
    }
    fields(ui, parts, POSITIVE, false, 0.004);
}

pub fn combo(
    ui: &mut Ui,
    shown: impl Into<egui::WidgetText>,
    choices: impl FnOnce(&mut Ui),
) -> egui::Response {
    let list =
        ComboBox::from_id_salt("list").selected_text(shown).width(ui.available_width()).truncate();
    list.show_ui(ui, choices).response
}

pub fn optional_text(ui: &mut Ui, value: &mut Option<String>, hint: &str) {
    let mut text = value.clone().unwrap_or_default();
    if ui
        .add(egui::TextEdit::singleline(&mut text).hint_text(hint).desired_width(f32::INFINITY))
        .changed()
    {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}
