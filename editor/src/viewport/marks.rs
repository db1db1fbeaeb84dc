//! Icons for what has no mesh.

use bevy_egui::egui::{Color32, Painter, Pos2};
use chrysalis_document::{Id, Thing};

use crate::editor::Editor;
use crate::ui::{Icon, theme};

const RADIUS: f32 = 11.0;
/// More would hide the level. The nearest are kept.
const MOST: usize = 150;

/// From far to near.
fn shown(editor: &Editor) -> Vec<(Id, Pos2)> {
    let (scene, sight) = (&editor.scene, &editor.viewport.sight);
    let marked = scene.marked.iter().filter(|_| editor.preferences.display.icons);
    let mut all = Vec::from_iter(marked.filter_map(|&id| {
        let origin = scene.row(id).filter(|row| !row.is_hidden)?.world.translation.into();
        let at = sight.project(origin).filter(|&at| sight.rect.contains(at))?;
        Some((sight.eye.translation.distance_squared(origin), id, at))
    }));
    if all.len() > MOST {
        all.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
        all.truncate(MOST);
    }
    // A node is older than its children, and is in front of those that share its place.
    all.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    all.into_iter().map(|(_, id, at)| (id, at)).collect()
}

/// Of several at one place, each click gives the next.
pub fn at(editor: &Editor, pointer: Pos2) -> Option<Id> {
    let under = shown(editor).into_iter().rev().filter(|(_, at)| at.distance(pointer) <= RADIUS);
    let under = Vec::from_iter(under.map(|(id, _)| id));
    let next =
        under.iter().position(|&id| Some(id) == editor.selection.primary()).map_or(0, |at| at + 1);
    under.get(next).or(under.first()).copied()
}

pub fn paint(painter: &Painter, editor: &Editor) {
    for (id, at) in shown(editor) {
        let thing = editor.session.document.thing(id);
        let icon = Icon::of(thing);
        let color = match thing {
            Thing::Light(light) => theme::color(
                (light.diffuse / light.diffuse.max_element().max(1e-3))
                    .max(bevy::math::Vec3::splat(0.3)),
            ),
            _ => icon.color(),
        };
        let rim = if editor.selection.contains(id) {
            (1.5, theme::SELECTED)
        } else {
            (1.0, Color32::from_white_alpha(30))
        };
        painter.circle(at, RADIUS, Color32::from_black_alpha(170), rim);
        icon.paint(painter, at, 14.0, color);
    }
}
