use glam::{Mat4, vec3};
use serde_json::json;

use super::fixture::{Fixture, U8, close};

/// Every vertex has these joints and 8-bit weights, four to a set. Node 0 has the mesh.
pub fn skinned(joints: &[u8], weights: &[u8]) -> Fixture {
    let mut file = Fixture::triangle().with(json!({
        "nodes": [{"name": "body", "mesh": 0, "skin": 0}, {"name": "hip", "children": [2]}, {"name": "knee"}],
        "skins": [{"joints": [1, 2]}],
    }));
    for (name, values) in [("JOINTS", joints), ("WEIGHTS", weights)] {
        for (set, values) in values.chunks(4).enumerate() {
            let accessor = file.accessor("VEC4", U8, 3, &values.repeat(3));
            file.attribute(&format!("{name}_{set}"), accessor);
        }
    }
    file
}

#[test]
fn weights_of_8_bits_are_read_from_every_set_and_idle_joints_are_ignored() {
    let file = skinned(&[0, 99, 99, 99, 99, 1, 99, 99], &[204, 0, 0, 0, 0, 51, 0, 0]);
    assert_eq!(file.part().weights[0], [(0, 0.8), (1, 0.2)]);
}

#[test]
fn joints_in_another_scene_come_with_their_ancestors_but_not_their_meshes() {
    let mut file = skinned(&[0; 4], &[255, 0, 0, 0]);
    let binds = file.floats("MAT4", &Mat4::from_translation(vec3(1., 2., 3.)).to_cols_array());
    file.json["nodes"][1]["mesh"] = json!(0);
    let skins = json!([{"joints": [2], "inverseBindMatrices": binds}]);
    let (scene, _) =
        file.with(json!({"scenes": [{"nodes": [0]}, {"nodes": [1]}], "skins": skins})).read();
    let knee = &scene.nodes[scene.skins[0].joints[0]];
    let hip = &scene.nodes[knee.parent.unwrap()];
    assert_eq!((&*knee.name, &*hip.name, hip.mesh), ("knee", "hip", None));
    close(scene.skins[0].inverse_binds[0].translation, [1., 2., 3.]);
}

#[test]
fn weights_without_a_skin_or_a_skin_without_weights_are_rigid() {
    for file in
        [skinned(&[0; 4], &[255; 4]).with(json!({"nodes": [{"mesh": 0}]})), skinned(&[], &[])]
    {
        let (scene, warnings) = file.read();
        assert_eq!((scene.nodes[0].skin, warnings), (None, vec!["no-skeleton"]));
    }
}

#[test]
fn a_joint_that_the_skin_lacks_names_the_node() {
    skinned(&[2, 0, 0, 0], &[255, 0, 0, 0])
        .refused("out-of-range", "node `body`: its mesh uses joint 2");
}
