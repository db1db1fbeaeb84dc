//! A level of 200 meshes and 20 rigs, as GLB files, as project files and as a pack.

use std::io::Cursor;
use std::path::Path;

use bevy::prelude::*;
use bevy_chrysalis::formats::level::LevelFile;
use bevy_chrysalis::formats::material::MaterialFile;
use bevy_chrysalis::formats::pack::{Packed, Target};
use bevy_chrysalis::formats::skeleton::SkeletonFile;
use bevy_chrysalis::prelude::*;
use chrysalis_import::{Import, Status};

use crate::character;
use crate::glb::Glb;
use crate::props::random;

pub const MODELS: usize = MESHES + RIGS;
const MESHES: usize = 200;
const MATERIALS: usize = 20;
const RIGS: usize = 20;
const BONES: usize = 24;
const TEXTURE_SIDE: u32 = 256;

/// From here all of it is in view, along -Z.
pub const EYE: Vec3 = vec3(0.0, -2.0, 26.0);
pub const FILE: &str = "level.level";

/// Writes the folders `gltf` and `files`, and `level.pack`.
pub fn write(root: &Path) {
    write_sources(&root.join("gltf"));
    let files = import(root, "gltf", "files", |source| source.ends_with("level.glb"));
    write_pack(&root.join("files"), &files, &root.join("level.pack"));
}

pub fn spawn_gltf(world: &mut World) {
    let places = (0..RIGS).map(|rig| (format!("rig{rig}.glb"), rig_place(rig)));
    for (path, place) in places.chain([("level.glb".into(), Transform::IDENTITY)]) {
        let scene = world.resource::<AssetServer>().load(GltfAssetLabel::Scene(0).from_asset(path));
        world.spawn((WorldAssetRoot(scene), place));
    }
}

/// What is not in [`FILE`].
pub fn spawn_our_rigs(world: &mut World) {
    for rig in 0..RIGS {
        world.spawn((Model::new(format!("rig{rig}.mesh")), Animator::default(), rig_place(rig)));
    }
}

fn rig_place(rig: usize) -> Transform {
    Transform::from_xyz(rig as f32 * 2.0 - 19.0, -14.0, 0.0)
}

fn write_sources(folder: &Path) {
    let png = |seed: usize| {
        // Smooth, with some grain, as a painted texture is.
        let texel = |x: u32, y: u32| {
            let grain = (random((y * TEXTURE_SIDE + x) as usize, seed as u32) * 12.0) as u32;
            let [r, g, b] = [x / 2, y / 2, seed as u32 * 3].map(|part| (60 + part + grain) as u8);
            image::Rgba([r, g, b, 255])
        };
        let mut bytes = Cursor::new(Vec::new());
        image::RgbaImage::from_fn(TEXTURE_SIDE, TEXTURE_SIDE, texel)
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    };
    std::fs::create_dir_all(folder).unwrap();
    let mut level = Glb::default();
    (0..MATERIALS).for_each(|seed| _ = level.material(&png(seed)));
    for index in 0..MESHES {
        // From 360 to 3,480 triangles, and no two alike.
        let ball = shapes::sphere("", 0.7 + index as f32 / 1000.0, 20 + (index % 41) as u32);
        level.prop(
            &ball,
            index % MATERIALS,
            vec3((index % 20) as f32 - 9.5, (index / 20) as f32 - 5.0, 0.0) * 2.0,
        );
    }
    std::fs::write(folder.join("level.glb"), level.finish()).unwrap();
    for rig in 0..RIGS {
        let mut file = Glb::default();
        let material = file.material(&png(MATERIALS + rig));
        file.character(
            &character::body(BONES, 40 + rig as u32),
            material,
            &character::skeleton(BONES),
        );
        std::fs::write(folder.join(format!("rig{rig}.glb")), file.finish()).unwrap();
    }
}

/// Gives the paths of all that it wrote.
pub fn import(root: &Path, from: &str, to: &str, is_level: impl Fn(&Path) -> bool) -> Vec<String> {
    let (import, mut files) = (Import::new(root.join(to)), Vec::new());
    for source in root.join(from).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let level = is_level(&source);
        import.run(import.plan(&[source], |settings| settings.level = level), |report| {
            assert_eq!(report.status, Status::Imported, "{report:?}");
            files.extend(report.files);
        });
    }
    files
}

fn write_pack(root: &Path, files: &[String], pack: &Path) {
    fn entry<T: Packed>(bytes: &[u8]) -> Vec<u8> {
        T::from_entry(bytes.into()).value.unwrap().to_entry(Target::Desktop).value.unwrap()
    }

    let cook = |path: &String| {
        let entry = match path.rsplit('.').next() {
            Some("mesh") => entry::<ModelMesh>,
            Some("tex") => entry::<Texture>,
            Some("skeleton") => entry::<SkeletonFile>,
            Some("level") => entry::<LevelFile>,
            _ => entry::<MaterialFile>,
        };
        (path.clone(), entry(&std::fs::read(root.join(path)).unwrap()))
    };
    std::fs::write(pack, crate::pack(Target::Desktop, &files.iter().map(cook).collect::<Vec<_>>()))
        .unwrap();
}
