//! A file that has been picked in the browser.

use bevy_egui::egui::{self, vec2};
use chrysalis_core::level::Sound;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::texture::Texture;

use super::form::Form;
use super::{material, sound};
use crate::actions::Action;
use crate::assets::{Entry, Kind};
use crate::create::{Creation, Site};
use crate::files::Leaving;
use crate::panels::browser::picture;
use crate::ui::{Icon, theme};

pub fn show(form: &mut Form, path: &str) {
    let icon = Icon::of_file(Kind::of(path).unwrap_or(Kind::Other));
    form.ui.horizontal(|ui| {
        icon.show(ui, icon.color());
        ui.add(egui::Label::new(path).truncate());
    });
    let Some(entry) = form.editor.catalog.get(path).cloned() else {
        return drop(form.ui.colored_label(theme::BAD, "There is no such file in the asset root."));
    };
    match entry.kind {
        Kind::Material => return material::show(form, path),
        Kind::Mesh | Kind::Texture => {
            let (_, rect) = form.ui.allocate_space(vec2(form.ui.available_width(), 160.0));
            picture(form.ui.painter(), rect, &entry, &mut form.editor.thumbnails);
        }
        _ => {}
    }
    let memory = egui::Id::new((path, entry.stamp));
    let facts = form.ui.data_mut(|data| {
        data.get_temp_mut_or_insert_with(memory, || facts(&entry, &form.editor.places.root)).clone()
    });
    facts
        .into_iter()
        .for_each(|(label, fact)| _ = form.row(label, |ui| ui.add(egui::Label::new(fact).wrap())));
    if entry.kind == Kind::Sound {
        sound::listen(form, &Sound::new(path));
    }
    let action = match Creation::of_asset(path) {
        Some(creation) => {
            form.button("Add to the Level").then_some(Action::Create(creation, Site::InView))
        }
        None => (entry.kind == Kind::Level && form.button("Open"))
            .then(|| Action::Leave(Leaving::Open(path.into()))),
    };
    form.editor.actions.extend(action);
}

fn facts(entry: &Entry, root: &std::path::Path) -> Vec<(&'static str, String)> {
    let bytes = || std::fs::read(root.join(&entry.path)).unwrap_or_default();
    let facts = match entry.kind {
        Kind::Mesh => Mesh::read(&bytes()).into_result().map(|mesh| {
            let (bounds, parts) = (mesh.bounds(), mesh.submeshes.iter());
            let triangles: usize = parts.clone().map(|it| it.list_indices().len() / 3).sum();
            vec![
                ("Triangles", triangles.to_string()),
                ("Size", format!("{:.2}", bounds.max - bounds.min)),
                ("Materials", Vec::from_iter(parts.map(|it| it.material.as_str())).join(", ")),
                ("Skeleton", mesh.skeleton.clone().unwrap_or("none".into())),
            ]
        }),
        Kind::Texture => Texture::read(&bytes()).into_result().map(|texture| {
            let size = format!("{} × {}", texture.width(), texture.height());
            vec![
                ("Size", size),
                ("Format", format!("{:?}", texture.format())),
                ("Mip levels", texture.levels().to_string()),
            ]
        }),
        _ => Ok(Vec::new()),
    };
    let mut facts = facts
        .unwrap_or_else(|errors| errors.into_iter().map(|why| ("Problem", why.message)).collect());
    facts.push(("File", format!("{:.1} kB", entry.stamp.1 as f64 / 1000.0)));
    facts
}
