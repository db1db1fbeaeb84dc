//! Commands, and steps of undo.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::*;

#[test]
fn a_node_stays_where_it_is_under_a_new_parent() {
    let mut document = town();
    change_node(&mut document, "a", |node| {
        (node.position, node.orientation) =
            (vec3(2.0, 0.0, 0.0), Quat::from_rotation_y(90_f32.to_radians()));
    });
    let [statue, a] = ["statue", "a"].map(|name| named(&document, name));
    let before = document.world(statue);
    document.reparent(statue, a, None).unwrap();
    assert!(document.world(statue).abs_diff_eq(before, 1e-4));
    // (-2, 0, -4) from the parent, turned back by a quarter and halved.
    assert_eq!(document.thing(statue).placement().unwrap().2, vec3(2.0, 0.0, -1.0));
}

#[test]
fn a_drag_is_one_step_and_one_that_comes_back_is_none() {
    let mut document = town();
    let statue = named(&document, "statue");
    let start = document.world(statue);
    let drag = |document: &mut Document, path: &[f32]| {
        for &x in path {
            document.place(statue, Affine3A::from_translation(Vec3::X * x) * start).unwrap();
        }
        document.commit();
    };
    drag(&mut document, &[1.0, 0.0]);
    assert!(!document.is_modified());
    drag(&mut document, &[1.0, 2.0, 3.0]);
    assert!(document.is_modified());
    assert_eq!(document.undo(), Some(vec![statue]));
    assert_eq!(
        (document.write().as_str(), document.is_modified(), document.undo()),
        (TOWN, false, None)
    );
}

#[test]
fn edits_that_no_file_could_hold_are_refused() {
    let mut document = town();
    let [square, statue, sun, view] =
        ["square", "statue", "sun", "view"].map(|name| named(&document, name));
    assert!(document.reparent(square, statue, None).unwrap_err().message.contains("inside itself"));
    assert!(document.reparent(sun, square, None).unwrap_err().message.contains("only a node"));
    assert!(document.place(statue, Affine3A::from_translation(Vec3::NAN)).is_err());
    assert_eq!(document.paste(square, "node { position 1").unwrap_err().code, "cut-short");
    assert!(document.add(square, Thing::Collision("../out.mesh".into())).is_err());
    let Thing::Camera(mut camera) = document.thing(view).clone() else { panic!() };
    camera.far = 0.01;
    assert!(document.set(view, Thing::Camera(camera)).unwrap_err().message.contains("`far`"));
    assert_eq!((document.write().as_str(), document.is_modified()), (TOWN, false));

    let deepest = std::iter::successors(Some(square), |&parent| {
        document.add(parent, Thing::Node(Node::default())).ok()
    });
    assert!((100..128).contains(&deepest.take(200).count()));
    assert!(Document::read(&document.to_bytes()).is_ok());
}

#[test]
fn a_mirrored_node_stays_mirrored_on_the_same_axis() {
    let mut document = town();
    change_node(&mut document, "a", |node| node.scale = vec3(1.0, 1.0, -1.0));
    let id = named(&document, "a");
    document.place(id, Affine3A::from_rotation_y(1.0) * document.world(id)).unwrap();
    let (scale, rotation, _) = document.thing(id).placement().unwrap();
    assert_eq!(scale, vec3(1.0, 1.0, -1.0));
    assert!(rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-6));
}
