//! Writes small ASCII files.

use std::path::Path;

use chrysalis_core::Diagnostic;
use glam::{Affine3A, Vec3};

use crate::scene::Scene;
use crate::source::Source;

const TICKS_A_SECOND: f64 = 46_186_158_000.0;
pub const TRIANGLE: [f64; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// Objects are known by their ids, and the root's is 0.
pub struct Fbx {
    pub settings: String,
    objects: String,
    connections: String,
    last_id: u32,
}

pub fn array(name: &str, values: &[impl ToString]) -> String {
    let texts: Vec<_> = values.iter().map(ToString::to_string).collect();
    format!("{name}: *{} {{\na: {}\n}}\n", values.len(), texts.join(","))
}

pub fn properties(list: &[(&str, &str)]) -> String {
    let lines: Vec<_> = list
        .iter()
        .map(|(name, value)| format!("P: \"{name}\",\"\",\"\",\"A\",{value}\n"))
        .collect();
    format!("Properties70: {{\n{}}}\n", lines.concat())
}

/// Normals, colours, texture coordinates or material numbers.
pub fn layer(kind: &str, mapping: &str, values: &str) -> String {
    format!(
        "LayerElement{kind}: 0 {{\nMappingInformationType: \"{mapping}\"\nReferenceInformationType: \"Direct\"\n{values}}}\n"
    )
}

impl Fbx {
    /// In metres, with Y up.
    pub fn new() -> Self {
        let settings = properties(&[("UnitScaleFactor", "100")]);
        Self { settings, objects: String::new(), connections: String::new(), last_id: 0 }
    }

    pub fn object(&mut self, class: &str, name: &str, kind: &str, body: &str, owner: u32) -> u32 {
        self.last_id += 1;
        self.objects +=
            &format!("{class}: {}, \"{class}::{name}\", \"{kind}\" {{\n{body}}}\n", self.last_id);
        if owner != 0 || class == "Model" {
            self.connect(self.last_id, owner);
        }
        self.last_id
    }

    pub fn connect(&mut self, id: u32, owner: u32) {
        self.connections += &format!("C: \"OO\",{id},{owner}\n");
    }

    pub fn feed(&mut self, id: u32, owner: u32, property: &str) {
        self.connections += &format!("C: \"OP\",{id},{owner},\"{property}\"\n");
    }

    pub fn node(&mut self, name: &str, parent: u32, list: &[(&str, &str)]) -> u32 {
        self.object("Model", name, "Null", &properties(list), parent)
    }

    /// The last corner of each polygon is written as `!index`.
    pub fn mesh(&mut self, node: u32, points: &[f64], corners: &[i32], layers: &str) -> u32 {
        let body = array("Vertices", points) + &array("PolygonVertexIndex", corners) + layers;
        self.object("Geometry", "", "Mesh", &body, node)
    }

    /// The node and its geometry.
    pub fn triangle(&mut self, name: &str, parent: u32, list: &[(&str, &str)]) -> (u32, u32) {
        let node = self.node(name, parent, list);
        (node, self.mesh(node, &TRIANGLE, &[0, 1, !2], ""))
    }

    pub fn material(&mut self, node: u32, name: &str, list: &[(&str, &str)]) -> u32 {
        self.object(
            "Material",
            name,
            "",
            &format!("ShadingModel: \"unknown\"\n{}", properties(list)),
            node,
        )
    }

    pub fn texture(
        &mut self,
        material: u32,
        property: &str,
        path: &str,
        list: &[(&str, &str)],
    ) -> u32 {
        let texture = self.object(
            "Texture",
            "file",
            "",
            &format!("RelativeFilename: \"{path}\"\n{}", properties(list)),
            0,
        );
        self.feed(texture, material, property);
        texture
    }

    /// Binds the first point to each bone, which was `y` above the mesh.
    pub fn skin(&mut self, mesh: u32, bones: &[(u32, f64)], y: f64) {
        let skin = self.object("Deformer", "", "Skin", "", mesh);
        let raised =
            |y| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, y, 0.0, 1.0];
        for &(bone, weight) in bones {
            let binding = array("Transform", &raised(-y)) + &array("TransformLink", &raised(y));
            let body = array("Indexes", &[0]) + &array("Weights", &[weight]) + &binding;
            let cluster = self.object("Deformer", "", "Cluster", &body, skin);
            self.connect(bone, cluster);
        }
    }

    /// Each target is reached at a percentage, and moves the second point along Z.
    pub fn blend_channel(&mut self, mesh: u32, percent: &str, targets: &[(f64, f64)]) -> u32 {
        let deformer = self.object("Deformer", "", "BlendShape", "", mesh);
        let levels: Vec<_> = targets.iter().map(|target| target.0).collect();
        let body = properties(&[("DeformPercent", percent)]) + &array("FullWeights", &levels);
        let channel = self.object("Deformer", "smile", "BlendShapeChannel", &body, deformer);
        for &(_, z) in targets {
            self.object(
                "Geometry",
                "",
                "Shape",
                &(array("Indexes", &[1]) + &array("Vertices", &[0.0, 0.0, z])),
                channel,
            );
        }
        channel
    }

    /// Its layer.
    pub fn take(&mut self, name: &str, start: f64, stop: f64) -> u32 {
        let [start, stop] = [start, stop].map(|time| (time * TICKS_A_SECOND).to_string());
        let take = self.object(
            "AnimationStack",
            name,
            "",
            &properties(&[("LocalStart", &start), ("LocalStop", &stop)]),
            0,
        );
        self.object("AnimationLayer", "", "", "", take)
    }

    /// Linear keys for a number, or for the X of a vector.
    pub fn animate(&mut self, layer: u32, target: u32, property: &str, keys: &[(f64, f64)]) {
        self.animate_with(layer, target, property, keys, "");
    }

    /// `more` goes in the curve.
    pub fn animate_with(
        &mut self,
        layer: u32,
        target: u32,
        property: &str,
        keys: &[(f64, f64)],
        more: &str,
    ) {
        let values = self.object("AnimationCurveNode", "", "", "", layer);
        self.feed(values, target, property);
        let (times, numbers): (Vec<_>, Vec<_>) =
            keys.iter().map(|&(time, value)| (time * TICKS_A_SECOND, value)).unzip();
        let linear = array("KeyAttrFlags", &[4])
            + &array("KeyAttrDataFloat", &[0; 4])
            + &array("KeyAttrRefCount", &[keys.len()]);
        let body = array("KeyTime", &times) + &array("KeyValueFloat", &numbers) + &linear + more;
        let curve = self.object("AnimationCurve", "", "", &body, 0);
        self.feed(curve, values, "d|X");
    }

    pub fn text(&self) -> String {
        let Self { settings, objects, connections, .. } = self;
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\n{settings}}}\n\
             Objects: {{\n{objects}}}\nConnections: {{\n{connections}}}\n"
        )
    }

    /// The scene, and the codes of the warnings.
    pub fn read(&self) -> (Scene, Vec<&'static str>) {
        read_in(tempfile::tempdir().unwrap().path(), self.text().as_bytes()).unwrap()
    }
}

pub fn read_in(folder: &Path, bytes: &[u8]) -> Result<(Scene, Vec<&'static str>), Diagnostic> {
    let mut source = Source::new(folder.join("a.fbx"));
    let scene = crate::model::fbx::parse(bytes.into(), &mut source)?;
    Ok((scene, source.findings.iter().map(|finding| finding.diagnostic.code).collect()))
}

pub fn world(scene: &Scene, node: usize) -> Affine3A {
    let node = &scene.nodes[node];
    node.parent.map_or(Affine3A::IDENTITY, |parent| world(scene, parent)) * node.rest.affine()
}

/// The vertices of each mesh in turn, in the world, must be these.
#[track_caller]
pub fn assert_points(scene: &Scene, wanted: &[[f32; 3]]) {
    let mut points = Vec::new();
    for (index, node) in scene.nodes.iter().enumerate() {
        let vertices = node
            .mesh
            .iter()
            .flat_map(|&mesh| &scene.meshes[mesh].parts)
            .flat_map(|part| &part.vertices);
        points.extend(
            vertices.map(|vertex| world(scene, index).transform_point3(vertex.position.into())),
        );
    }
    let near = points
        .iter()
        .zip(wanted)
        .all(|(point, &wanted)| point.abs_diff_eq(Vec3::from(wanted), 1e-5));
    assert!(near && points.len() == wanted.len(), "{points:?}");
}
