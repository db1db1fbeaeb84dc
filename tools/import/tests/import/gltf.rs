//! glTF, from the file to the engine's pose.

use glam::{Vec3, vec3};
use serde_json::{Value, json};

use crate::folder::{Folder, codes, error};

#[test]
fn the_fox_poses_as_in_blender() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    let folder = Folder::new();
    folder.import(corpus.join("sources/gltf/Fox.glb"));
    let truth: Value =
        serde_json::from_slice(&std::fs::read(corpus.join("blender/fox/truth.json")).unwrap())
            .unwrap();
    let errors = truth["samples"].as_array().unwrap().iter().map(|sample| {
        let (clip, time) =
            (sample["animation"].as_str().unwrap(), sample["time"].as_f64().unwrap() as f32);
        let expected: Vec<[f32; 3]> = serde_json::from_value(sample["positions"].clone()).unwrap();
        let expected: Vec<_> = expected.into_iter().map(Vec3::from).collect();
        (clip, time, error(&expected, &folder.posed("Fox.mesh", clip, time)))
    });
    let errors: Vec<_> = errors.collect();
    assert!(errors.len() == 15 && errors.iter().all(|&(.., error)| error < 1e-3), "{errors:?}");
}

/// A strip with a vertex for each joint of a chain, whose first joint rises by 2 in a second.
fn chain(folder: &Folder, joints: usize, vertices: usize) {
    let floats =
        |values: Vec<f32>| values.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>();
    let lists = [
        (
            "VEC3",
            5126,
            vertices,
            floats((0..vertices).flat_map(|at| corner(at).to_array()).collect()),
        ),
        (
            "VEC4",
            5123,
            vertices,
            (1..=vertices).flat_map(|at| ((joints - at) as u64).to_le_bytes()).collect(),
        ),
        ("VEC4", 5121, vertices, [255, 0, 0, 0].repeat(vertices)),
        ("SCALAR", 5126, 2, floats(vec![0., 1.])),
        ("VEC3", 5126, 2, floats(vec![0., 0., 0., 0., 2., 0.])),
    ];
    let (mut binary, mut accessors) = (Vec::new(), Vec::new());
    for (shape, component, count, bytes) in lists {
        let offset = binary.len();
        accessors.push(
            json!({"bufferView": 0, "byteOffset": offset, "type": shape, "componentType": component, "count": count}),
        );
        binary.extend(bytes);
    }
    let mut nodes: Vec<_> = (1..joints).map(|next| json!({"children": [next]})).collect();
    nodes.extend([
        json!({}),
        json!({"name": "snake", "mesh": 0, "skin": 0, "translation": [9, 9, 9]}),
    ]);
    let file = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": binary.len()}],
        "accessors": accessors,
        "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "nodes": nodes,
        "scenes": [{"nodes": [joints]}, {"nodes": [0]}],
        "skins": [{"joints": Vec::from_iter(0..joints)}],
        "animations": [{
            "name": "rise",
            "samplers": [{"input": 3, "output": 4}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
    });
    folder.write("a.gltf", file.to_string());
    folder.write("a.bin", binary);
}

fn corner(at: usize) -> Vec3 {
    vec3((at / 2) as f32, (at % 2) as f32, 0.0)
}

#[track_caller]
fn rises(joints: usize, vertices: usize) {
    let folder = Folder::new();
    chain(&folder, joints, vertices);
    folder.import("a.gltf");
    let expected: Vec<_> = (0..vertices).map(|at| corner(at) + Vec3::Y).collect();
    assert!(error(&expected, &folder.posed("a.mesh", "rise", 0.5)) < 1e-5);
}

#[test]
fn a_skin_from_another_scene_with_8_bit_weights_and_no_skeleton_plays() {
    rises(3, 3);
}

#[test]
fn a_skin_of_1484_joints_plays_if_few_enough_have_weights() {
    rises(1484, 200);
}

#[test]
fn a_skin_that_uses_1484_joints_names_the_node_and_the_limit() {
    let folder = Folder::new();
    chain(&folder, 1484, 1484);
    let why = folder.attempt("a.gltf").findings.remove(0).diagnostic;
    assert!(
        why.code == "over-limit" && why.message.contains("snake") && why.message.contains("1024"),
        "{why}"
    );
}

/// A triangle with a shape key, a lamp and a camera. A clip holds the key at rest, and another moves the camera.
fn stage(folder: &Folder) {
    let numbers = [0f32, 0., 0., 1., 0., 0., 0., 1., 0.];
    folder.write("stage.bin", numbers.map(f32::to_le_bytes).concat());
    let list = |offset: u32, shape, count: u32| json!({"bufferView": 0, "byteOffset": offset, "type": shape, "componentType": 5126, "count": count});
    let clip = |name, node: u32, path, output: u32| {
        json!({"name": name, "samplers": [{"input": 1, "output": output}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]})
    };
    let file = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "stage.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [list(0, "VEC3", 3), list(8, "SCALAR", 2), list(0, "SCALAR", 2), list(0, "VEC3", 2)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 50}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 8}]}},
        "nodes": [{"mesh": 0}, {"camera": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "animations": [clip("hold", 0, "weights", 2), clip("pan", 1, "translation", 3)],
    });
    folder.write("stage.gltf", file.to_string());
}

#[test]
fn clips_that_move_nothing_that_is_drawn_make_no_morph_and_are_named() {
    let folder = Folder::new();
    stage(&folder);
    let report = folder.import("stage.gltf");
    let said = format!("{:?}", report.findings);
    assert!(
        said.contains("hold")
            && said.contains("pan")
            && !codes(&report).contains(&"separate-morph"),
        "{said}"
    );
    assert_eq!(folder.mesh("stage.mesh").morph_length, None);
}

#[test]
fn a_scaled_level_is_lit_and_seen_as_it_was() {
    let [plain, doubled] = [1.0, 2.0].map(|scale| {
        let folder = Folder::new();
        stage(&folder);
        folder
            .import_with("stage.gltf", |settings| (settings.level, settings.scale) = (true, scale));
        folder.level("stage.level")
    });
    let (near, far) = (&plain.lights[0], &doubled.lights[0]);
    let dimming = |terms: Vec3, distance: f32| terms.dot(vec3(1.0, distance, distance * distance));
    assert!((dimming(near.attenuation, 3.0) / dimming(far.attenuation, 6.0) - 1.0).abs() < 1e-5);
    assert_eq!(
        (far.range, doubled.cameras[0].near, doubled.cameras[0].far),
        (2.0 * near.range, 2.0, 100.0)
    );
}
