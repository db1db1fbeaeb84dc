//! Writes the few kinds of glTF file that the benchmark of loading needs.

use bevy::prelude::*;
use bevy_chrysalis::formats::skeleton::SkeletonFile;
use bevy_chrysalis::prelude::*;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const SHORT: u32 = 5123;

#[derive(Default)]
pub struct Glb {
    lists: serde_json::Map<String, Value>,
    bytes: Vec<u8>,
    roots: Vec<usize>,
}

impl Glb {
    fn add(&mut self, list: &str, item: Value) -> usize {
        let list =
            self.lists.entry(list).or_insert(json!([])).as_array_mut().expect("it is a list");
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn floats<const N: usize>(
        &mut self,
        kind: &str,
        items: impl Iterator<Item = [f32; N]>,
    ) -> usize {
        let items: Vec<_> = items.collect();
        let view = self.view(items.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).filter_map(|at| items.iter().map(|item| item[at]).reduce(pick)).collect()
        };
        let (min, max) = (bound(f32::min), bound(f32::max));
        self.add("accessors", json!({ "bufferView": view, "componentType": FLOAT, "count": items.len(), "type": kind, "min": min, "max": max }))
    }

    fn shorts(&mut self, kind: &str, count: usize, numbers: impl Iterator<Item = u16>) -> usize {
        let view = self.view(numbers.flat_map(u16::to_le_bytes));
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": SHORT, "count": count, "type": kind }),
        )
    }

    pub fn material(&mut self, png: &[u8]) -> usize {
        let view = self.view(png.iter().copied());
        let image = self.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let texture = self.add("textures", json!({ "source": image }));
        self.add("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture }, "metallicFactor": 0 } }))
    }

    fn mesh(&mut self, submesh: &Submesh, material: usize) -> usize {
        let (vertices, skin) = (submesh.vertices.iter(), submesh.skin.iter());
        let mut attributes = json!({
            "POSITION": self.floats("VEC3", vertices.clone().map(|vertex| vertex.position)),
            "NORMAL": self.floats("VEC3", vertices.clone().map(|vertex| vertex.normal)),
            "TEXCOORD_0": self.floats("VEC2", vertices.map(|vertex| vertex.uv)),
        });
        if skin.len() > 0 {
            attributes["JOINTS_0"] =
                self.shorts("VEC4", skin.len(), skin.clone().flat_map(|own| own.bones)).into();
            attributes["WEIGHTS_0"] = self.floats("VEC4", skin.map(|own| own.weights)).into();
        }
        let indices = self.shorts(
            "SCALAR",
            submesh.list_indices().len(),
            submesh.list_indices().map(|index| index as u16),
        );
        self.add("meshes", json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] }))
    }

    pub fn prop(&mut self, submesh: &Submesh, material: usize, place: Vec3) {
        let mesh = self.mesh(submesh, material);
        let node = self.add("nodes", json!({ "mesh": mesh, "translation": place.to_array() }));
        self.roots.push(node);
    }

    /// It has to be the file's first node. The skeleton has +Z up, and its first bone is its root.
    pub fn character(&mut self, submesh: &Submesh, material: usize, skeleton: &SkeletonFile) {
        let y_up = Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
        for (index, bone) in skeleton.bones.iter().enumerate() {
            let children: Vec<_> = (0..skeleton.bones.len())
                .filter(|&own| skeleton.bones[own].parent == Some(index))
                .collect();
            let mut node = json!({ "name": bone.name, "translation": bone.local.w_axis.truncate().to_array() });
            if !children.is_empty() {
                node["children"] = children.into();
            }
            self.add("nodes", node);
        }
        let binds =
            skeleton.bones.iter().map(|bone| (bone.inverse_model * y_up.inverse()).to_cols_array());
        let (binds, joints) = (self.floats("MAT4", binds), Vec::from_iter(0..skeleton.bones.len()));
        let (skin, mesh) = (
            self.add("skins", json!({ "inverseBindMatrices": binds, "joints": joints })),
            self.mesh(submesh, material),
        );
        let armature = self.add("nodes", json!({ "name": "armature", "rotation": Quat::from_mat4(&y_up).to_array(), "children": [0] }));
        let body = self.add("nodes", json!({ "name": "body", "mesh": mesh, "skin": skin }));
        let top = self.add("nodes", json!({ "name": "top", "children": [armature, body] }));
        self.roots.push(top);

        for clip in &skeleton.animations {
            let times = self.floats("SCALAR", clip.tracks[0].keys.iter().map(|key| [key.time]));
            let (mut samplers, mut channels) = (Vec::new(), Vec::new());
            for track in &clip.tracks {
                let keys = track.keys.iter().map(|key| {
                    (skeleton.bones[track.bone].local * key.local).to_scale_rotation_translation()
                });
                let rotations = self.floats("VEC4", keys.clone().map(|key| key.1.to_array()));
                for (path, values) in [
                    ("rotation", rotations),
                    ("translation", self.floats("VEC3", keys.map(|key| key.2.to_array()))),
                ] {
                    channels.push(json!({ "sampler": samplers.len(), "target": { "node": track.bone, "path": path } }));
                    samplers.push(json!({ "input": times, "output": values }));
                }
            }
            self.add(
                "animations",
                json!({ "name": clip.name, "samplers": samplers, "channels": channels }),
            );
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.add("scenes", json!({ "nodes": self.roots }));
        self.add("buffers", json!({ "byteLength": self.bytes.len() }));
        self.lists.insert("asset".into(), json!({ "version": "2.0" }));
        let mut text = Value::Object(self.lists).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |value: usize| (value as u32).to_le_bytes();
        let [whole, of_text, of_bytes] =
            [28 + text.len() + self.bytes.len(), text.len(), self.bytes.len()].map(number);
        [
            b"glTF",
            &number(2)[..],
            &whole,
            &of_text,
            b"JSON",
            &text,
            &of_bytes,
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}
