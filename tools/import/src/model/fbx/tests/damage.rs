use chrysalis_core::{Diagnostic, Place};

use super::text::*;
use crate::scene::Scene;

/// One of everything.
fn sample() -> Vec<u8> {
    let mut fbx = Fbx::new();
    let (node, bone) = (fbx.node("a", 0, &[]), fbx.node("b", 0, &[("Lcl Scaling", "1,2,3")]));
    let layers = layer("UV", "ByVertice", &array("UV", &[0; 6]))
        + &layer("Material", "ByPolygon", &array("Materials", &[0]));
    let mesh = fbx.mesh(node, &TRIANGLE, &[0, 1, !2], &layers);
    let paint = fbx.material(node, "m", &[("Opacity", "0.5")]);
    fbx.texture(paint, "DiffuseColor", "t.png", &[]);
    fbx.skin(mesh, &[(bone, 1.0)], 1.0);
    let (channel, take) =
        (fbx.blend_channel(mesh, "10", &[(50.0, 1.0), (100.0, 2.0)]), fbx.take("t", 0.0, 1.0));
    fbx.animate(take, bone, "Lcl Rotation", &[(0.0, 0.0), (0.5, 90.0)]);
    fbx.animate(take, channel, "DeformPercent", &[(0.0, 0.0), (1.0, 100.0)]);
    fbx.object("NodeAttribute", "", "Light", "", bone);
    fbx.object("NodeAttribute", "", "Camera", "", node);
    fbx.text().into()
}

fn refusal(bytes: &[u8]) -> Diagnostic {
    read_in(tempfile::tempdir().unwrap().path(), bytes).unwrap_err()
}

/// What a reader promises of any scene.
fn assert_sound(scene: &Scene) {
    for (index, node) in scene.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < index) && node.rest.affine().is_finite());
        let joints = node.skin.map_or(0, |skin| scene.skins[skin].joints.len());
        for part in node.mesh.iter().flat_map(|&mesh| &scene.meshes[mesh].parts) {
            assert!(
                part.triangles
                    .as_flattened()
                    .iter()
                    .all(|&corner| (corner as usize) < part.vertices.len())
            );
            assert!(part.weights.iter().flatten().all(|&(joint, _)| (joint as usize) < joints));
            assert_eq!(part.shapes.len(), node.shape_weights.len());
        }
    }
    for clip in &scene.clips {
        for channel in &clip.channels {
            assert!(
                channel.times.is_sorted()
                    && channel.times.iter().all(|time| (0.0..=clip.length).contains(time))
            );
            assert_eq!(channel.values.len(), channel.times.len() * channel.property.width());
        }
    }
}

#[test]
fn every_prefix_and_every_changed_byte_is_read_or_refused() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), sample());
    assert_eq!(read_in(folder.path(), &whole).unwrap().0.clips[0].channels.len(), 5);
    for at in 0..whole.len() {
        let others: &[u8] = if whole[at].is_ascii_digit() { b"09-e" } else { b"}\xff" };
        let changed = others.iter().map(|&byte| [&whole[..at], &[byte], &whole[at + 1..]].concat());
        for bytes in changed.chain([whole[..at].to_vec()]) {
            if let Ok((scene, _)) = read_in(folder.path(), &bytes) {
                assert_sound(&scene);
            }
        }
    }
}

#[test]
fn what_is_not_fbx_is_refused() {
    assert_eq!(refusal(b"").code, "empty-file");
    assert_eq!(refusal(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").code, "bad-fbx");
    assert!(refusal(format!("{:99}", "Kaydara FBX Binary").as_bytes()).message.contains("as text"));
}

#[test]
fn a_fault_in_the_text_is_placed() {
    let text = String::from_utf8(sample()).unwrap();
    let line = 1 + text.lines().position(|line| line == "a: 0,0,0,1,0,0,0,1,0").unwrap();
    let error = refusal(text.replace("a: 0,0,0,1,0,0,0,1,0", "a: 0,0,?,1,0,0,0,1,0").as_bytes());
    assert!(error.message.ends_with(&format!("near line {line}")), "{line}: {error:?}");
}

#[test]
fn a_binary_file_that_ends_too_soon_is_placed() {
    let error = refusal(b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\x40\0");
    assert_eq!((error.code, error.place), ("cut-short", Place::Byte(29)));
}

#[test]
fn a_position_beyond_a_float_is_refused_by_name() {
    let mut fbx = Fbx::new();
    let node = fbx.node("far", 0, &[]);
    fbx.mesh(node, &TRIANGLE.map(|value| value * 1e39 + 0.5), &[0, 1, !2], "");
    let error =
        refusal(fbx.text().replace("000000000000000000000000000000000000000", "e39").as_bytes());
    assert!(error.code == "not-finite" && error.message.contains("`far`"), "{error:?}");
}

#[test]
fn an_array_that_claims_gigabytes_is_refused() {
    let record = |name: &str, count: u32, values: &[u8]| {
        let numbers = [u32::MAX, count, values.len() as u32].map(u32::to_le_bytes);
        [numbers.as_flattened(), &[name.len() as u8], name.as_bytes(), values].concat()
    };
    let deflated =
        [&b"d"[..], [300_000_000, 1, 2].map(u32::to_le_bytes).as_flattened(), b"\x78\x9c"].concat();
    let header = b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0".to_vec();
    let bytes = [
        header,
        record("Objects", 0, &[]),
        record("Geometry", 0, &[]),
        record("Vertices", 1, &deflated),
    ];
    assert_eq!(refusal(&bytes.concat()).code, "over-limit");
}
