//! Small glTF files, built in memory.

use chrysalis_core::Diagnostic;
use serde_json::{Value, json};

use crate::scene::{Part, Scene};
use crate::source::Source;

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
const F32: u32 = 5126;

#[derive(Clone)]
pub struct Fixture {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Fixture {
    /// One node with one primitive, whose positions are accessor 0.
    pub fn of(positions: &[f32]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "buffers": [{}], "bufferViews": [], "accessors": [],
            "nodes": [{"name": "thing", "mesh": 0}],
            "meshes": [{"primitives": [{}]}],
        });
        let mut file = Self { json, binary: Vec::new() };
        let positions = file.floats("VEC3", positions);
        file.attribute("POSITION", positions);
        file
    }

    pub fn triangle() -> Self {
        Self::of(&[0., 0., 0., 1., 0., 0., 0., 1., 0.])
    }

    /// Replaces members of the root.
    pub fn with(mut self, members: Value) -> Self {
        for (name, member) in members.as_object().unwrap() {
            self.json[name] = member.clone();
        }
        self
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute(&mut self, name: &str, accessor: usize) {
        self.primitive()["attributes"][name] = accessor.into();
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "type": shape, "componentType": component, "count": count}),
        )
    }

    pub fn floats(&mut self, shape: &str, values: &[f32]) -> usize {
        let width = match shape {
            "SCALAR" => 1,
            "MAT4" => 16,
            vector => vector[3..].parse().unwrap(),
        };
        let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.accessor(shape, F32, values.len() / width, &bytes)
    }

    pub fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor("SCALAR", U8, indices.len(), indices).into();
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.binary.len()),
            word(text.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    /// The scene, and the code of each warning.
    pub fn read(&self) -> (Scene, Vec<&'static str>) {
        read(&self.glb()).unwrap()
    }

    pub fn part(&self) -> Part {
        self.read().0.meshes[0].parts[0].clone()
    }

    #[track_caller]
    pub fn refused(&self, code: &str, words: &str) -> Diagnostic {
        let why = read(&self.glb()).unwrap_err();
        assert!(why.code == code && why.message.contains(words), "{why}");
        why
    }
}

pub fn read(bytes: &[u8]) -> Result<(Scene, Vec<&'static str>), Diagnostic> {
    let mut source = Source::new("absent/a.glb");
    let scene = crate::model::gltf::scene(bytes, &mut source)?;
    Ok((scene, source.findings.iter().map(|finding| finding.diagnostic.code).collect()))
}

#[track_caller]
pub fn close<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N]) {
    let found = found.into();
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3),
        "{found:?} is not {expected:?}"
    );
}
