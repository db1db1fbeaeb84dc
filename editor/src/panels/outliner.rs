//! The level as a tree.

use std::collections::HashSet;

use bevy::prelude::World;
use bevy_egui::egui::{self, Color32, Key, Rect, Response, Sense, Ui, vec2};
use chrysalis_document::{Event, Id, Thing, Tree};

use super::rows::{self, GROUPS, Row};
use crate::actions::Action;
use crate::assets::Dragged;
use crate::create::{Creation, Site};
use crate::editor::Editor;
use crate::ui::{Icon, menus, theme};

const HEIGHT: f32 = 21.0;
const INDENT: f32 = 13.0;

/// The selection is being dragged to another place in the tree.
struct Moving;

#[derive(Default)]
pub struct Outliner {
    /// `None` when they have to be listed again.
    rows: Option<Vec<(Row, u8)>>,
    closed: HashSet<Row>,
    search: String,
    /// With the text so far, and whether the field has been shown yet.
    renaming: Option<(Id, String, bool)>,
    /// The heights in the list that were in view.
    view: (f32, f32),
}

impl Outliner {
    pub fn follow(&mut self, events: &[Event]) {
        if events.iter().any(|event| {
            matches!(event, Event::Moved(_) | Event::Replaced) || !self.search.is_empty()
        }) {
            self.rows = None;
        }
    }

    pub fn rename(&mut self, id: Option<Id>, tree: &Tree) {
        self.renaming = id.and_then(|id| {
            Some((id, tree.thing(id).clone().name_mut()?.take().unwrap_or_default(), false))
        });
    }

    fn open_down_to(&mut self, id: Id, tree: &Tree) {
        let group = rows::group(tree.thing(id)).map(Row::Group);
        for row in tree.ancestry(id).skip(1).map(Row::Thing).chain(group) {
            if self.closed.remove(&row) {
                self.rows = None;
            }
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, world: &mut World) {
    editor.sync(world);
    let (outliner, document) = (&mut editor.panels.outliner, &editor.session.document);
    let is_searched = ui
        .add(
            egui::TextEdit::singleline(&mut outliner.search)
                .hint_text("Filter")
                .desired_width(f32::INFINITY),
        )
        .changed();
    let mut list = egui::ScrollArea::vertical().auto_shrink(false);
    if is_searched {
        outliner.rows = None;
        list = list.vertical_scroll_offset(0.0);
    }
    let is_new = std::mem::take(&mut editor.selection.is_new)
        || matches!(outliner.renaming, Some((.., false)));
    let revealed = editor.selection.primary().filter(|_| is_new);
    revealed.into_iter().for_each(|id| outliner.open_down_to(id, document));
    let rows = outliner
        .rows
        .take()
        .unwrap_or_else(|| rows::flatten(document, &outliner.closed, &outliner.search));
    if let Some(index) =
        revealed.and_then(|id| rows.iter().position(|(row, _)| *row == Row::Thing(id)))
    {
        let (top, (from, to)) = (index as f32 * HEIGHT, outliner.view);
        if top + HEIGHT <= from || top >= to {
            list = list.vertical_scroll_offset((top - (to - from) / 2.0).max(0.0));
        }
    }
    let behind = ui.interact(ui.available_rect_before_wrap(), ui.id().with("behind"), Sense::CLICK);
    respond(ui, editor, &behind, Row::Group(0), &rows);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut is_stale = false;
    // One more, so that there is always room to click on nothing.
    let shown = list.show_rows(ui, HEIGHT, rows.len() + 1, |ui, range| {
        for &(row, depth) in rows.iter().take(range.end).skip(range.start) {
            is_stale |= show_row(ui, editor, world, (row, depth), &rows);
        }
    });
    let outliner = &mut editor.panels.outliner;
    outliner.view = (shown.state.offset.y, shown.state.offset.y + shown.inner_rect.height());
    outliner.rows = (!is_stale).then_some(rows);
}

/// Says whether it was opened or closed.
fn show_row(
    ui: &mut Ui,
    editor: &mut Editor,
    world: &mut World,
    (row, depth): (Row, u8),
    rows: &[(Row, u8)],
) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let response = ui.interact(rect, egui::Id::new(row), Sense::CLICK | Sense::DRAG);
    let (document, painter) = (&editor.session.document, ui.painter().clone());
    let id = if let Row::Thing(id) = row { Some(id) } else { None };
    if id.is_some_and(|id| editor.selection.contains(id)) {
        painter.rect_filled(rect, 3.0, theme::CHOSEN);
    } else if response.hovered() {
        painter.rect_filled(rect, 3.0, theme::RAISED);
    }
    let cell = |x: f32| Rect::from_center_size(egui::pos2(x, rect.center().y), vec2(16.0, HEIGHT));
    let mut x = rect.left() + 8.0 + f32::from(depth) * INDENT;
    let has_children = editor.panels.outliner.search.trim().is_empty()
        && id.is_none_or(|id| id != document.root() && !document.children(id).is_empty());
    let toggles = has_children
        && ui.interact(cell(x), response.id.with("arrow"), Sense::CLICK).clicked()
        || id.is_none() && response.clicked();
    let closed = &mut editor.panels.outliner.closed;
    if toggles && !closed.remove(&row) {
        closed.insert(row);
    }
    if has_children {
        if closed.contains(&row) { Icon::Closed } else { Icon::Open }.paint(
            &painter,
            cell(x).center(),
            14.0,
            theme::WEAK,
        );
    }
    x += 16.0;
    let (text, color) = match row {
        Row::Group(index) => (GROUPS[index], theme::WEAK),
        Row::Thing(id) => {
            let (thing, is_dim) =
                (document.thing(id), editor.scene.row(id).is_some_and(|row| row.is_hidden));
            let dimmed = |color: Color32| color.gamma_multiply(if is_dim { 0.45 } else { 1.0 });
            Icon::of(thing).paint(
                &painter,
                cell(x).center(),
                14.0,
                dimmed(Icon::of(thing).color()),
            );
            x += 19.0;
            (rows::label(thing), dimmed(theme::TEXT))
        }
    };
    let galley = theme::line(&painter, text, 13.0, rect.right() - x - 16.0, color);
    painter.galley(egui::pos2(x - 7.0, rect.center().y - galley.size().y / 2.0), galley, color);
    if let Some(id) = id.filter(|&id| id != document.root()) {
        let (is_hidden, eye) = (editor.hidden.contains(&id), cell(rect.right() - 18.0));
        if is_hidden || response.contains_pointer() {
            if is_hidden { Icon::ShutEye } else { Icon::Eye }.paint(
                &painter,
                eye.center(),
                14.0,
                theme::WEAK,
            );
        }
        if ui.interact(eye, response.id.with("eye"), Sense::CLICK).clicked() {
            editor.set_hidden(world, id, !is_hidden);
        }
        rename(ui, editor, id, rect.with_min_x(x - 11.0));
    }
    respond(ui, editor, &response, row, rows);
    toggles
}

fn rename(ui: &mut Ui, editor: &mut Editor, id: Id, rect: Rect) {
    let Some((_, text, is_shown)) =
        editor.panels.outliner.renaming.as_mut().filter(|(own, ..)| *own == id)
    else {
        return;
    };
    let key = egui::Id::new("renaming");
    if !std::mem::replace(is_shown, true) {
        let mut state = egui::text_edit::TextEditState::default();
        let all = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(all[0], all[1])));
        state.store(ui.ctx(), key);
        ui.memory_mut(|memory| memory.request_focus(key));
    }
    if ui.place(rect, egui::TextEdit::singleline(text).id(key)).has_focus() {
        return;
    }
    let mut thing = editor.session.document.thing(id).clone();
    thing
        .name_mut()
        .into_iter()
        .for_each(|name| *name = Some(text.trim().to_string()).filter(|name| !name.is_empty()));
    editor.panels.outliner.renaming = None;
    if !ui.input(|input| input.key_pressed(Key::Escape)) {
        editor.session.document.name_step("Rename");
        let renamed = editor.session.document.set(id, thing);
        editor.accept(renamed);
    }
}

fn respond(ui: &Ui, editor: &mut Editor, response: &Response, row: Row, rows: &[(Row, u8)]) {
    let (selection, modifiers) = (&mut editor.selection, ui.input(|input| input.modifiers));
    let mut site = Site::InView;
    if let Row::Thing(id) = row {
        let index = |id| rows.iter().position(|(row, _)| *row == Row::Thing(id));
        if response.double_clicked() && selection.ids() == [id] {
            editor.actions.push(Action::Focus);
        } else if response.clicked() {
            match selection.primary().filter(|_| modifiers.shift).and_then(index).zip(index(id)) {
                Some((from, to)) => {
                    let between = rows[from.min(to)..=from.max(to)].iter();
                    selection.extend(between.filter_map(|(row, _)| {
                        if let Row::Thing(id) = row { Some(*id) } else { None }
                    }));
                }
                None if modifiers.command => selection.toggle(id),
                None => selection.set([id]),
            }
        } else if (response.secondary_clicked() || response.drag_started())
            && !selection.contains(id)
        {
            selection.set([id]);
        }
        if response.drag_started_by(egui::PointerButton::Primary) {
            egui::DragAndDrop::set_payload(ui.ctx(), Moving);
        }
        if matches!(editor.session.document.thing(id), Thing::Node(_)) {
            site = Site::Under(id);
        }
    } else if response.clicked() && response.rect.height() > HEIGHT {
        selection.set([]);
    }
    response.context_menu(|ui| {
        menus::add(ui, &mut editor.actions, site);
        if matches!(row, Row::Thing(_)) {
            ui.separator();
            menus::edit(ui, &mut editor.actions, true);
        }
    });
    // The rows are in front of what is behind them, which gets only what is dropped below the last.
    let at = ui.ctx().pointer_latest_pos().unwrap_or_default();
    let is_behind = response.rect.height() > HEIGHT;
    if !is_behind
        || at.y > response.rect.top() + rows.len() as f32 * HEIGHT - editor.panels.outliner.view.0
    {
        receive(ui, editor, response, row, site, at.y < response.rect.top() + 5.0);
    }
}

fn receive(
    ui: &Ui,
    editor: &mut Editor,
    response: &Response,
    row: Row,
    site: Site,
    is_at_top: bool,
) {
    let (is_dropped, stroke) =
        (ui.input(|input| input.pointer.any_released()), (1.5, theme::ACCENT));
    let outline =
        || _ = ui.painter().rect_stroke(response.rect, 3.0, stroke, egui::StrokeKind::Inside);
    if let Some(creation) =
        response.dnd_hover_payload::<Dragged>().and_then(|dragged| Creation::of_asset(&dragged.0))
    {
        let creation = match (creation, row) {
            (Creation::Entity(path), Row::Group(2)) => Creation::Collision(path),
            (creation, _) => creation,
        };
        outline();
        editor.actions.extend(is_dropped.then_some(Action::Create(creation, site)));
    }
    if response.dnd_hover_payload::<Moving>().is_none() {
        return;
    }
    let document = &mut editor.session.document;
    let (parent, before) = match (row, site) {
        (Row::Thing(id), _) if editor.selection.contains(id) => return,
        (_, Site::Under(id)) if !is_at_top => (id, None),
        (Row::Thing(id), _) => (document.parent(id).unwrap_or(id), Some(id)),
        (Row::Group(_), _) => (document.root(), None),
    };
    if before.is_some() {
        _ = ui.painter().hline(response.rect.x_range(), response.rect.top(), stroke)
    } else {
        outline()
    }
    if is_dropped {
        document.name_step("Reparent");
        for id in document.topmost(editor.selection.ids()) {
            let moved = editor.session.document.reparent(id, parent, before);
            editor.accept(moved);
        }
        editor.selection.is_new = true;
    }
}
