//! Rows of a label and a widget. A widget changes its value only when the user does.

use std::ops::RangeInclusive;

use bevy::math::{EulerRot, Quat, Vec3, Vec4};
use bevy::prelude::World;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use super::widgets::{ANY, color, combo, fields, numbers, optional_text};
use crate::assets::{Dragged, Kind};
use crate::editor::Editor;
use crate::ui::{Icon, theme};

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    pub editor: &'a mut Editor,
    pub world: &'a mut World,
}

impl Form<'_> {
    pub fn row<T>(&mut self, label: &str, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        row_of(self.ui, label, widgets)
    }

    pub fn section(&mut self, title: &str, rows: impl FnOnce(&mut Form)) {
        self.block((title, 0), false, rows);
    }

    /// A section that can be removed. Says whether it stays.
    pub fn part(&mut self, title: &str, index: usize, rows: impl FnOnce(&mut Form)) -> bool {
        self.block((title, index), true, rows)
    }

    pub fn parts<T>(
        &mut self,
        title: &str,
        list: &mut Vec<T>,
        mut rows: impl FnMut(&mut Form, usize, &mut T),
    ) {
        let mut indices = 0..;
        list.retain_mut(|own| {
            indices
                .next()
                .is_some_and(|index| self.part(title, index, |form| rows(form, index, own)))
        });
    }

    fn block(
        &mut self,
        key: (&str, usize),
        is_removable: bool,
        rows: impl FnOnce(&mut Form),
    ) -> bool {
        let Self { ui, editor, world } = self;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK);
        let memory = egui::Id::new(("closed", key));
        let is_closed = ui.data_mut(|data| {
            let is_closed = data.get_temp_mut_or_default::<bool>(memory);
            *is_closed ^= response.clicked();
            *is_closed
        });
        let painter = ui.painter();
        painter.rect_filled(rect, 3.0, theme::RAISED.gamma_multiply(0.7));
        if is_closed { Icon::Closed } else { Icon::Open }.paint(
            painter,
            rect.left_center() + vec2(10.0, 0.0),
            14.0,
            theme::WEAK,
        );
        let title = theme::line(painter, key.0, 13.0, rect.width() - 48.0, theme::TEXT);
        painter.galley(rect.left_center() + vec2(22.0, -title.size().y / 2.0), title, theme::TEXT);
        let cross = is_removable.then(|| {
            ui.interact(
                rect.with_min_x(rect.right() - 22.0),
                response.id.with("remove"),
                Sense::CLICK,
            )
        });
        if let Some(cross) = &cross {
            Icon::Cross.paint(
                painter,
                cross.rect.center(),
                14.0,
                if cross.hovered() { theme::BAD } else { theme::WEAK },
            );
        }
        if !is_closed {
            let margin = egui::Margin { left: 6, bottom: 4, ..Default::default() };
            ui.push_id(key, |ui| {
                egui::Frame::new()
                    .inner_margin(margin)
                    .show(ui, |ui| rows(&mut Form { ui, editor, world }))
            });
        }
        !cross.is_some_and(|cross| cross.on_hover_text("Remove").clicked())
    }

    pub fn button(&mut self, label: &str) -> bool {
        self.row("", |ui| {
            ui.add_sized([ui.available_width().max(1.0), 20.0], egui::Button::new(label).truncate())
                .clicked()
        })
    }

    pub fn switch(&mut self, label: &str, value: &mut bool) {
        self.row(label, |ui| ui.checkbox(value, ""));
    }

    pub fn number<T: Numeric>(&mut self, label: &str, value: &mut T, range: RangeInclusive<T>) {
        self.row(label, |ui| numbers(ui, std::slice::from_mut(value), range, false));
    }

    pub fn pair<T: Numeric>(&mut self, label: &str, values: &mut [T; 2], range: RangeInclusive<T>) {
        self.row(label, |ui| numbers(ui, values, range, false));
    }

    pub fn vector(&mut self, label: &str, value: &mut Vec3) {
        self.row(label, |ui| numbers(ui, value.as_mut(), ANY, true));
    }

    /// As degrees about X, Y and Z. It is turned about Y last.
    pub fn rotation(&mut self, label: &str, value: &mut Quat) {
        let memory = self.ui.id().with(label);
        // Many angles give one rotation, so those that the user typed are kept.
        let typed = self.ui.data(|data| data.get_temp::<[f32; 3]>(memory));
        let rotation = |[x, y, z]: [f32; 3]| {
            Quat::from_euler(EulerRot::YXZ, y.to_radians(), x.to_radians(), z.to_radians())
        };
        let before =
            typed.filter(|&typed| rotation(typed).abs_diff_eq(*value, 1e-5)).unwrap_or_else(|| {
                let (y, x, z) = value.to_euler(EulerRot::YXZ);
                [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0)
            });
        let mut degrees = before;
        self.row(label, |ui| fields(ui, &mut degrees, ANY, true, 0.5));
        if degrees != before {
            *value = Quat::from_array(
                rotation(degrees)
                    .to_array()
                    .map(|part| (f64::from(part) * 1e7).round() as f32 / 1e7 + 0.0),
            );
            self.ui.data_mut(|data| data.insert_temp(memory, degrees));
        }
    }

    /// A direction, which is kept at unit length while the numbers that were typed stay on show.
    pub fn direction(&mut self, label: &str, value: &mut Vec3) {
        let memory = self.ui.id().with(label);
        let typed = self.ui.data(|data| data.get_temp::<Vec3>(memory));
        let before = typed
            .filter(|typed| typed.normalize_or(*value).abs_diff_eq(*value, 1e-5))
            .unwrap_or(*value);
        let mut own = before;
        self.vector(label, &mut own);
        if own != before {
            *value = own.normalize_or(*value);
            self.ui.data_mut(|data| data.insert_temp(memory, own));
        }
    }

    pub fn color(&mut self, label: &str, value: &mut Vec3) {
        self.row(label, |ui| color(ui, value.as_mut()));
    }

    pub fn color_with_alpha(&mut self, label: &str, value: &mut Vec4) {
        self.row(label, |ui| color(ui, value.as_mut()));
    }

    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        label: &str,
        value: &mut T,
        choices: &[(&str, T)],
    ) {
        let shown = choices.iter().find(|(_, own)| own == value).map_or("", |(name, _)| name);
        self.row(label, |ui| {
            combo(ui, shown, |ui| {
                choices
                    .iter()
                    .for_each(|(name, own)| _ = ui.selectable_value(value, own.clone(), *name))
            });
        });
    }

    pub fn mobility(&mut self, value: &mut Option<bool>) {
        self.choice(
            "Static",
            value,
            &[("As it behaves", None), ("Yes", Some(true)), ("No", Some(false))],
        );
    }

    pub fn text(&mut self, label: &str, value: &mut Option<String>, hint: &str) {
        self.row(label, |ui| optional_text(ui, value, hint));
    }

    /// A file from a list, or one that is dropped on it. One that is missing is red.
    pub fn asset(&mut self, label: &str, path: &mut String, kind: Kind) {
        let catalog = &self.editor.catalog;
        let is_there = catalog.get(path).is_some()
            || catalog.paths(kind).any(|own| own.eq_ignore_ascii_case(path));
        let shown =
            RichText::new(path.as_str()).color(if is_there { theme::TEXT } else { theme::BAD });
        let editor = &*self.editor;
        let response = row_of(self.ui, label, |ui| {
            combo(ui, shown, |ui| {
                for own in editor.catalog.paths(kind) {
                    if ui.selectable_label(own == path, own).clicked() {
                        *path = own.into();
                    }
                }
            })
        });
        if let Some(dragged) = response
            .dnd_hover_payload::<Dragged>()
            .filter(|dragged| Kind::of(&dragged.0) == Some(kind))
        {
            self.ui.painter().rect_stroke(
                response.rect,
                3.0,
                (1.5, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
            if self.ui.input(|input| input.pointer.any_released()) {
                path.clone_from(&dragged.0);
            }
        }
    }

    /// A list of files, and the others to add to it.
    pub fn assets(&mut self, label: &str, paths: &mut Vec<String>, kind: Kind) {
        self.parts(label, paths, |form, _, path| form.asset("File", path, kind));
        let others =
            self.editor.catalog.paths(kind).filter(|own| !paths.iter().any(|path| path == own));
        let mut picked = None;
        row_of(self.ui, "", |ui| {
            combo(ui, format!("Add a {label}"), |ui| {
                picked = others.filter(|own| ui.selectable_label(false, *own).clicked()).last()
            })
        });
        paths.extend(picked.map(String::from));
    }

    /// The name of a material in any file, which the level then lists if it has to.
    pub fn material(
        &mut self,
        label: &str,
        name: &mut Option<String>,
        none: Option<&str>,
        mesh: Option<&str>,
    ) {
        let (before, catalog) = (name.clone(), &mut self.editor.catalog);
        let (edits, shown) = (&mut false, before.as_deref().or(none).unwrap_or_default());
        row_of(self.ui, label, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                *edits = Icon::Material.button(ui, false).on_hover_text("Edit its text").clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    combo(ui, shown, |ui| {
                        none.into_iter().for_each(|none| _ = ui.selectable_value(name, None, none));
                        let all = catalog
                            .material_files()
                            .flat_map(|(_, file)| &file.materials)
                            .map(|it| it.name.as_str());
                        let all = std::collections::BTreeSet::from_iter(all);
                        all.into_iter()
                            .for_each(|own| _ = ui.selectable_value(name, Some(own.into()), own));
                    })
                })
            })
        });
        if let Some(name) = name.as_deref().filter(|&name| before.as_deref() != Some(name)) {
            self.editor.find_material(name, mesh);
        }
        if *edits {
            self.editor.edit_material(before.as_deref(), mesh, &mut self.world.resource_mut());
        }
    }
}

fn row_of<T>(ui: &mut Ui, label: &str, widgets: impl FnOnce(&mut Ui) -> T) -> T {
    let width = (ui.available_width() * 0.34).clamp(40.0, 130.0);
    let row = ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(width, 20.0));
        let text = theme::line(ui.painter(), label, 13.0, width, theme::WEAK);
        ui.painter().galley(rect.left_center() - vec2(0.0, text.size().y / 2.0), text, theme::WEAK);
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.push_id(label, widgets).inner
    });
    row.inner
}
