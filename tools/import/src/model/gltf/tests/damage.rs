use chrysalis_core::Place;
use serde_json::{Value, json};

use super::animations::animated;
use super::fixture::{Fixture, U8, read};
use super::lights::lit;
use super::materials::painted;
use super::skins::skinned;

fn of_everything() -> Fixture {
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let mut file = painted(skinned(&[0, 1, 0, 0], &[200, 55, 0, 0]), material);
    file.indices(&[0, 1, 2]);
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.json["bufferViews"][0]["byteStride"] = json!(12);
    file.json["nodes"][1]["matrix"] = json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    let indices = json!({"bufferView": file.view(&[0]), "componentType": U8});
    file.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    let file = lit(file, json!({"type": "spot", "intensity": 2, "spot": {"innerConeAngle": 0.1}}));
    animated(file, "translation", "LINEAR", &[0., 1., 2.], 0)
        .with(json!({"scenes": [{"nodes": [0]}]}))
}

/// Whatever is not refused holds only finite numbers.
fn survives(bytes: &[u8]) {
    if let Ok((scene, _)) = read(bytes) {
        let text = format!("{scene:?}");
        let mut words = text.split([' ', '(', '[', '-', ',', ']', ')']);
        assert!(!words.any(|word| ["NaN", "inf"].contains(&word)), "{text}");
    }
}

#[test]
fn every_prefix_is_refused_and_trailing_bytes_are_ignored() {
    let glb = of_everything().glb();
    for length in 0..glb.len() {
        assert!(read(&glb[..length]).is_err(), "{length} bytes");
    }
    read(&[&glb[..], b"more"].concat()).unwrap();
}

#[test]
fn no_changed_byte_panics() {
    let glb = of_everything().glb();
    for at in 0..glb.len() {
        for byte in [0, b'9', 0x7f, 0xff, glb[at] ^ 1] {
            let mut changed = glb.clone();
            changed[at] = byte;
            survives(&changed);
        }
    }
}

#[test]
fn no_changed_number_panics() {
    fn numbers(value: &Value, at: String) -> Vec<String> {
        match value {
            Value::Number(_) => vec![at],
            Value::Array(all) => {
                (0..).zip(all).flat_map(|(key, own)| numbers(own, format!("{at}/{key}"))).collect()
            }
            Value::Object(all) => {
                all.iter().flat_map(|(key, own)| numbers(own, format!("{at}/{key}"))).collect()
            }
            _ => Vec::new(),
        }
    }
    let file = of_everything();
    for place in numbers(&file.json, String::new()) {
        for number in
            json!([null, 0, 1, 2, -1, u32::MAX, u64::MAX, 1e300, 1e-40]).as_array().unwrap()
        {
            let mut changed = file.clone();
            *changed.json.pointer_mut(&place).unwrap() = number.clone();
            survives(&changed.glb());
        }
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let mut file = Fixture::triangle();
    file.json["accessors"][0]["count"] = json!(4_000_000_000_u32);
    file.refused("out-of-range", "node `thing`: mesh 0: accessor 0");
    file.json["accessors"][0]["bufferView"] = json!(null);
    file.refused("over-limit", "mesh 0");
    let mut file = Fixture::triangle();
    file.indices(&[0, 1, 3]);
    file.refused("out-of-range", "vertex 3");
    Fixture::triangle()
        .with(json!({"nodes": [{}, {"mesh": "a"}]}))
        .refused("bad-gltf", "`nodes[1]`");
    Fixture::triangle().with(json!({"asset": {"version": "1.0"}})).refused("gltf-version", "1.0");
    let why = read("{\n\"é\": ?}".as_bytes()).unwrap_err();
    assert!(
        why.code == "bad-json" && matches!(why.place, Place::Text { line: 2, column: 6, .. }),
        "{why:?}"
    );
}

#[test]
fn what_is_not_finite_is_zero_and_said() {
    let file = Fixture::of(&[f32::NAN, 0., 0., 1., 0., 0., 0., 1., f32::INFINITY]);
    assert_eq!(
        (file.part().vertices[2].position, file.read().1),
        ([0., 1., 0.], vec!["not-finite"])
    );
}
