use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

/// 2,000 lit cubes of two materials, a quarter of them outside the view.
fn crowd() -> (Stage, Vec<Entity>) {
    let mut stage = Stage::new();
    stage.material("a", &["lighting on"]);
    stage.material("b", &["lighting on diffuse 1 0 0"]);
    stage.spawn((Light::point(Color::WHITE), Transform::from_xyz(0.0, 0.0, 3.0)));
    let cube = stage.model(shapes::cuboid("", Vec3::splat(0.01)));
    let props = (0..2000).map(|index| {
        let place =
            Transform::from_xyz(index as f32 / 2000.0, if index < 1500 { 0.0 } else { 9.0 }, 0.0);
        stage.spawn((cube.clone().with_material(["a", "b"][index % 2]), place))
    });
    let props = props.collect();
    (stage, props)
}

#[test]
fn equal_models_are_one_draw_and_only_the_state_that_differs_is_set() {
    let RenderStats { draws, triangles, state_changes, visible, culled, .. } =
        crowd().0.shot().picture.stats;
    assert_eq!((draws, triangles, visible, culled), (2, 1500 * 12, 1500, 500));
    assert_eq!(state_changes, 4, "one pipeline, one mesh and two materials");
}

#[test]
fn nothing_is_uploaded_but_what_changed() {
    let (mut stage, props) = crowd();
    stage.shot();
    assert_eq!(stage.shot().picture.stats.uploaded_bytes, 0);

    let mut move_every_tenth = || {
        for &prop in props.iter().step_by(10) {
            stage.world().get_mut::<Transform>(prop).unwrap().translation.z += 0.01;
        }
        stage.shot().picture.stats.uploaded_bytes
    };
    move_every_tenth();
    assert_eq!(move_every_tenth(), 200 * 80, "one record for each");

    stage.world().resource_mut::<Materials>().get_mut("a").unwrap().passes[0].diffuse.x = 0.5;
    assert!((1..=512).contains(&stage.shot().picture.stats.uploaded_bytes));
}

#[test]
fn a_file_of_loose_triangles_is_welded() {
    let mut stage = Stage::new();
    stage.mesh_file("a.mesh", &[card("")]);
    let key = stage.world().resource_mut::<Library<ModelMesh>>().load("a.mesh");
    stage.shot();
    let submesh = &stage.world().resource::<Library<ModelMesh>>().get(&key).unwrap().submeshes[0];
    assert_eq!((submesh.vertices.len(), submesh.indices.len()), (4, 6));
}
