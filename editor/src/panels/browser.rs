//! The files of the asset root, as tiles.

use bevy_egui::egui::{self, Color32, Painter, Rect, Sense, Ui, vec2};

use crate::actions::Action;
use crate::assets::{Dragged, Entry, Kind, Thumbnails};
use crate::create::{Creation, Site, stem};
use crate::editor::Editor;
use crate::files::Leaving;
use crate::ui::{Icon, theme};

const TILE: egui::Vec2 = vec2(84.0, 96.0);
const KINDS: [(&str, Option<Kind>); 6] = [
    ("All", None),
    ("Meshes", Some(Kind::Mesh)),
    ("Materials", Some(Kind::Material)),
    ("Textures", Some(Kind::Texture)),
    ("Sounds", Some(Kind::Sound)),
    ("Levels", Some(Kind::Level)),
];

#[derive(Default)]
pub struct Browser {
    search: String,
    kind: Option<Kind>,
    /// Indices into the catalog, and what they were found for.
    found: Option<((String, Option<Kind>, u64), Vec<usize>)>,
}

/// Whether each word of a search is in a text, in any letter case.
pub fn matches(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}

/// A file's thumbnail, or until there is one its icon.
pub fn picture(painter: &Painter, rect: Rect, entry: &Entry, thumbnails: &mut Thumbnails) {
    painter.rect_filled(rect, 3.0, theme::WELL);
    let icon = Icon::of_file(entry.kind);
    match thumbnails.get(entry) {
        Some((texture, aspect)) => {
            _ = painter.image(
                texture,
                crate::viewport::fitted(rect, aspect),
                theme::WHOLE,
                Color32::WHITE,
            )
        }
        None => icon.paint(painter, rect.center(), (rect.height() * 0.55).min(30.0), icon.color()),
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Editor { panels, catalog, thumbnails, actions, selection, .. } = editor;
    let Browser { search, kind, found } = &mut panels.browser;
    ui.horizontal(|ui| {
        ui.add(egui::TextEdit::singleline(search).hint_text("Search assets").desired_width(200.0));
        KINDS.into_iter().for_each(|(label, own)| _ = ui.selectable_value(kind, own, label));
        ui.separator();
        actions.extend(ui.button("Import…").clicked().then_some(Action::ChooseImport));
    });
    let (key, entries) = ((search.clone(), *kind, catalog.revision), catalog.entries());
    found.take_if(|(known, _)| *known != key);
    let (_, found) = found.get_or_insert_with(|| {
        let is_wanted = |entry: &Entry| {
            kind.map_or(entry.kind != Kind::Other, |kind| kind == entry.kind)
                && matches(&entry.path, search)
        };
        let mut found = Vec::from_iter((0..entries.len()).filter(|&at| is_wanted(&entries[at])));
        found.sort_by_key(|&at| entries[at].kind);
        (key, found)
    });
    if found.is_empty() {
        ui.centered_and_justified(|ui| {
            ui.weak(
                "Nothing here. Drop an OBJ, glTF, FBX, image or sound on the window to import it.",
            )
        });
        return;
    }
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let columns = (((ui.available_width() - 12.0) / (TILE.x + 2.0)) as usize).max(1);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        TILE.y,
        found.len().div_ceil(columns),
        |ui, rows| {
            for row in found.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for entry in row.iter().map(|&at| &entries[at]) {
                        tile(
                            ui,
                            entry,
                            selection.asset.as_ref() == Some(&entry.path),
                            thumbnails,
                            actions,
                        );
                    }
                });
            }
        },
    );
}

fn tile(
    ui: &mut Ui,
    entry: &Entry,
    is_selected: bool,
    thumbnails: &mut Thumbnails,
    actions: &mut Vec<Action>,
) {
    let (_, rect) = ui.allocate_space(TILE);
    let response = ui
        .interact(rect, egui::Id::new(("asset", &entry.path)), Sense::CLICK | Sense::DRAG)
        .on_hover_text(&entry.path);
    if is_selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            4.0,
            if is_selected { theme::CHOSEN } else { theme::RAISED },
        );
    }
    picture(
        ui.painter(),
        Rect::from_min_size(rect.min + vec2(6.0, 4.0), egui::Vec2::splat(72.0)),
        entry,
        thumbnails,
    );
    let name = theme::line(ui.painter(), stem(&entry.path), 12.0, TILE.x - 6.0, theme::TEXT);
    ui.painter().galley(rect.center_bottom() - vec2(name.size().x / 2.0, 18.0), name, theme::TEXT);
    if response.drag_started_by(egui::PointerButton::Primary) {
        egui::DragAndDrop::set_payload(ui.ctx(), Dragged(entry.path.clone()));
    }
    let (path, add) = (|| entry.path.clone(), |creation| Action::Create(creation, Site::InView));
    let uses = || match entry.kind {
        Kind::Level => vec![("Open", Action::Leave(Leaving::Open(path())))],
        Kind::Mesh => vec![
            ("Add Entity", add(Creation::Entity(Some(path())))),
            ("Add Collision Mesh", add(Creation::Collision(Some(path())))),
        ],
        Kind::Sound => vec![("Add Sound", add(Creation::Sound(Some(path()))))],
        Kind::Material => vec![
            ("Edit", Action::Inspect(path())),
            ("Use in the Level", add(Creation::MaterialFile(path()))),
        ],
        Kind::Texture | Kind::Other => vec![("Inspect", Action::Inspect(path()))],
    };
    if response.double_clicked() && is_selected {
        actions.push(uses().remove(0).1);
    } else if response.clicked() {
        actions.push(Action::Inspect(path()));
    }
    response.context_menu(|ui| {
        uses().into_iter().for_each(|(label, action)| {
            actions.extend(ui.button(label).clicked().then_some(action))
        });
        if ui.button("Copy Path").clicked() {
            ui.ctx().copy_text(path());
        }
    });
}
