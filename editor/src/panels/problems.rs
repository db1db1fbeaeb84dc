//! What `check` finds, and the PSP's budgets.

use bevy_egui::egui::{self, Sense, Ui, vec2};
use chrysalis_core::Severity;

use crate::actions::Action;
use crate::editor::Editor;
use crate::ui::theme;

const HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let checked = match &editor.tasks.report {
        Some(Ok(checked)) => checked,
        Some(Err(why)) => return drop(ui.colored_label(theme::WARNING, why)),
        None => return drop(ui.weak("Checking…")),
    };
    if !checked.budgets.is_empty() {
        ui.columns(checked.budgets.len(), |columns| {
            for (ui, budget) in columns.iter_mut().zip(&checked.budgets) {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
                let color = [theme::GOOD, theme::WARNING, theme::BAD]
                    [usize::from(budget.share > 0.8) + usize::from(budget.share > 1.0)];
                ui.painter().rect_filled(rect, 3.0, theme::WELL);
                ui.painter().rect_filled(
                    rect.with_max_x(rect.lerp_inside([budget.share.min(1.0), 0.0]).x),
                    3.0,
                    color.gamma_multiply(0.45),
                );
                let text = theme::line(
                    ui.painter(),
                    &format!("PSP {}: {}", budget.name, budget.amounts),
                    12.0,
                    rect.width() - 12.0,
                    theme::TEXT,
                );
                ui.painter().galley(
                    rect.left_center() + vec2(6.0, -text.size().y / 2.0),
                    text,
                    theme::TEXT,
                );
            }
        });
    }
    let faults = &editor.scene.faults;
    let count = faults.len() + checked.findings.len();
    if count == 0 {
        return drop(ui.weak("Nothing is wrong with this level."));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, HEIGHT, count, |ui, rows| {
        let own = faults
            .iter()
            .map(|(&id, why)| (why.severity, why.code, &why.message, &why.hint, None, Some(id)));
        let found = checked
            .findings
            .iter()
            .map(|(it, cause)| (it.severity(), &*it.code, &it.message, &it.hint, Some(it), *cause));
        for (severity, code, message, hint, finding, cause) in
            own.chain(found).take(rows.end).skip(rows.start)
        {
            let place = finding.map(|it| {
                it.place.map_or(it.file.clone(), |(line, _)| format!("{}:{line}", it.file))
            });
            let tip =
                format!("{severity}[{code}]: {message}\n{}", hint.as_deref().unwrap_or_default());
            if !row(ui, severity, message, &place.unwrap_or_default())
                .on_hover_text(tip.trim_end())
                .clicked()
            {
                continue;
            }
            match (cause.filter(|&id| editor.session.document.contains(id)), finding) {
                (Some(id), _) => editor.selection.set([id]),
                (None, Some(finding)) => {
                    editor.panels.inspector.line = finding.place.map(|(line, _)| line);
                    editor.actions.push(Action::Inspect(finding.file.clone()));
                }
                (None, None) => {}
            }
        }
    });
}

fn row(ui: &mut Ui, severity: Severity, message: &str, place: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let painter = ui.painter();
    if response.hovered() {
        painter.rect_filled(rect, 3.0, theme::RAISED);
    }
    painter.circle_filled(rect.left_center() + vec2(9.0, 0.0), 4.0, theme::severity(severity));
    let place = theme::line(painter, place, 12.0, rect.width() / 3.0, theme::WEAK);
    let message =
        theme::line(painter, message, 13.0, rect.width() - place.size().x - 44.0, theme::TEXT);
    painter.galley(rect.left_center() + vec2(20.0, -message.size().y / 2.0), message, theme::TEXT);
    painter.galley(
        rect.right_center() - vec2(place.size().x + 12.0, place.size().y / 2.0),
        place,
        theme::WEAK,
    );
    response
}
