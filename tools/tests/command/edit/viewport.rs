//! Picking, gizmos and the camera.

use bevy::math::{Quat, Vec3, vec3};
use chrysalis_editor::egui::{self, Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};

use super::desk::{CTRL, Desk, LEVEL};
use crate::project::Project;

const RIGHT: Vec3 = vec3(2.0, 0.0, 0.0);

fn scroll(desk: &mut Desk, at: egui::Pos2) {
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    desk.send([Event::PointerMoved(at), wheel]);
    desk.until("the end of the scroll", |desk| desk.editor.is_idle());
}

/// With the right card selected.
fn selected(project: &Project) -> Desk {
    let mut desk = Desk::with(project, LEVEL);
    desk.click_at(desk.at(RIGHT + 0.8 * Vec3::Y));
    desk
}

#[test]
fn the_scene_ignores_input_that_a_panel_took() {
    let project = Project::new();
    let mut desk = selected(&project);
    let before = desk.editor.view().0;
    let row = desk.row("left");
    scroll(&mut desk, row);
    desk.click("Search assets");
    desk.write("fh7");
    desk.tap(Key::Delete);
    assert_eq!((desk.editor.view().0, desk.text().as_str()), (before, LEVEL));

    // The same input counts in the viewport.
    desk.click_at(desk.at(RIGHT + vec3(-0.8, -0.8, 0.0)));
    desk.tap(Key::F);
    let focused = desk.editor.view().0.translation;
    assert!(focused.truncate().abs_diff_eq(RIGHT.truncate(), 1e-4), "{focused}");
    let middle = desk.at(RIGHT);
    scroll(&mut desk, middle);
    assert!(desk.editor.view().0.translation.z < focused.z);
}

#[test]
fn picking_is_exact_at_each_scale() {
    let project = Project::new();
    let mut desk = Desk::with(&project, LEVEL);
    for scale in [1.0, 1.5, 2.0] {
        desk.editor.scale = scale;
        desk.send([]);
        // The camera is 10 away, and sees 50 degrees from the bottom of its pixels to their top.
        let unit = desk.editor.view().1[1] as f32 / scale / (20.0 * 25_f32.to_radians().tan());
        let middle = desk.editor.project(Vec3::ZERO).unwrap();
        for (offset, expected) in [(-2.0, &["left"][..]), (2.0, &[])] {
            desk.click_at(middle + vec2(-unit + offset, 0.7 * unit));
            assert_eq!(desk.editor.selected(), expected, "at scale {scale}");
        }
    }
}

#[test]
fn a_window_of_any_size_does_no_harm() {
    let project = Project::new();
    let mut desk = selected(&project);
    let (camera, pixels) = desk.editor.view();
    for side in (0..60).chain([199, 240, 260]) {
        desk.editor.size = egui::Vec2::splat(side as f32);
        desk.editor.frame(vec![Event::PointerMoved(egui::pos2(0.5, 0.5))]);
        assert!(desk.editor.view().1.iter().all(|&pixels| pixels >= 1));
    }
    desk.editor.size = vec2(1280.0, 720.0);
    desk.send([]);
    assert_eq!((desk.editor.view(), desk.text().as_str()), ((camera, pixels), LEVEL));
}

#[test]
fn the_gizmos_move_turn_and_scale_by_what_the_pointer_did() {
    let project = Project::new();
    let mut desk = selected(&project);
    desk.click("Snap");
    let centre = desk.at(RIGHT);
    let (arm, unit) = (vec2(70.0, 0.0), desk.at(RIGHT + Vec3::X) - centre);
    desk.drag(centre + arm, centre + arm + unit * 1.4 + vec2(0.0, 30.0));
    assert_eq!(desk.text(), LEVEL.replace("position 2 ", "position 3.5 "));
    desk.key(CTRL, Key::Z);
    assert_eq!(desk.text(), LEVEL);

    desk.tap(Key::R);
    desk.drag(centre + arm, centre + arm * 2.0);
    assert_eq!(desk.node("right").scale, vec3(2.0, 1.0, 1.0));

    // The ring about Z, from the upper right to the upper left.
    desk.tap(Key::E);
    desk.drag(centre + vec2(59.0, -59.0), centre + vec2(-59.0, -59.0));
    let node = desk.node("right");
    assert!(
        node.orientation.abs_diff_eq(Quat::from_rotation_z(90_f32.to_radians()), 1e-5),
        "{node:?}"
    );

    // Its own X now points up.
    desk.tap(Key::W);
    desk.click("World");
    desk.drag(centre + vec2(0.0, -70.0), centre + vec2(0.0, -70.0 - unit.x));
    assert_eq!(desk.node("right").position, vec3(2.0, 1.0, 0.0));
}

#[test]
fn a_box_selects_what_is_shown_and_end_drops_it_to_the_floor() {
    let project = Project::new();
    let floor = "node { position 0 -3 0  scale 9 9 9  orientation -1 0 0 1  entity { mesh props/card.mesh } }";
    let mut desk = Desk::with(&project, &[LEVEL, floor, "game { spawn_point 0 9 0 }"].concat());
    let corners = [vec3(-4.0, 2.0, 0.0), vec3(4.0, -2.0, 0.0)].map(|point| desk.at(point));
    desk.drag(corners[0], corners[1]);
    assert_eq!(desk.editor.selected(), ["left", "right"]);
    desk.tap(Key::End);
    assert_eq!(["left", "right"].map(|name| desk.node(name).position.y), [-2.0; 2]);
    desk.key(CTRL, Key::Z);
    desk.click_at(desk.row("left"));
    desk.tap(Key::H);
    desk.drag(corners[0], corners[1]);
    assert_eq!(desk.editor.selected(), ["right"]);
}
