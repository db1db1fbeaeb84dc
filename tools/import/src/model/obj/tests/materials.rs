use std::io::Cursor;

use chrysalis_core::material::Address;
use glam::{Vec2, Vec3, Vec4};
use image::{ImageFormat, Rgb, RgbImage};

use super::*;
use crate::scene::{Gloss, ImageData, Material};

/// A triangle of each of some materials.
fn model(libraries: &str, materials: &[&str]) -> Vec<u8> {
    let faces: String = materials.iter().map(|name| format!("usemtl {name}\nf 1 2 3\n")).collect();
    format!("{libraries}\n{SQUARE}{faces}").into()
}

fn with_images(statements: &str, images: &[(&str, &[u8])]) -> (Scene, Source) {
    let (model, library) = (model("mtllib a.mtl", &["m"]), format!("newmtl m\n{statements}"));
    let (scene, source) =
        read_files(&[&[("model.obj", &*model), ("a.mtl", library.as_bytes())], images].concat());
    (scene.unwrap(), source)
}

fn material(statements: &str) -> Material {
    with_images(statements, &[("a.png", b"")]).0.materials.remove(0)
}

fn encoded(pixels: [[u8; 3]; 2], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(2, 1, |x, _| Rgb(pixels[x as usize])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn libraries_may_be_several_and_have_spaces_in_their_names() {
    for statement in [
        "mtllib my first.mtl\nmtllib second.mtl\nmtllib second.mtl",
        "mtllib my first.mtl second.mtl",
        "mtllib \"my first.mtl\" \"second.mtl\"",
        "mtllib my\\ first.mtl SECOND.MTL #both",
        "mtllib C:\\Users\\me\\my first.mtl\nmtllib ./second.mtl",
    ] {
        let (scene, source) = read_files(&[
            (
                "model.obj",
                &model(statement, &["Material #25", "dark  red", "Material #25", "(null)"]),
            ),
            ("my first.mtl", b"newmtl Material #24\nKd 0 0 1\nnewmtl Material #25 \nKd 0 1 0"),
            ("second.mtl", b"newmtl Dark_Red\nKd 1 0 0\nnewmtl unused\nmap_Kd none.png\nKd x"),
        ]);
        let scene = scene.unwrap();
        let found: Vec<_> =
            scene.materials.iter().map(|own| (&*own.name, own.color.truncate())).collect();
        assert_eq!(found, [("Material #25", Vec3::Y), ("dark  red", Vec3::X)], "{statement}");
        let parts: Vec<_> = scene.meshes[0]
            .parts
            .iter()
            .map(|part| (part.material, part.triangles.len()))
            .collect();
        assert_eq!(parts, [(Some(0), 2), (Some(1), 1), (None, 1)]);
        assert_eq!(
            (codes(&source), source.incomplete, source.inputs.len()),
            (vec![], false, 3),
            "{statement}"
        );
    }
}

#[test]
fn a_material_that_is_not_defined_keeps_its_name() {
    for (statement, code) in [
        ("", "missing-material"),
        ("mtllib a.mtl", "missing-material"),
        ("mtllib b.mtl", "missing-file"),
    ] {
        let (scene, source) =
            read_files(&[("model.obj", &model(statement, &["m", "m"])), ("a.mtl", b"")]);
        assert_eq!((&*scene.unwrap().materials[0].name, codes(&source)), ("m", vec![code]));
    }
}

#[test]
fn a_renamed_library_is_found_by_the_name_of_the_model() {
    let (scene, source) = read_files(&[
        ("new.obj", &model("mtllib old.mtl", &["m"])),
        ("new.mtl", b"newmtl m\nKd 0"),
    ]);
    assert_eq!(
        (scene.unwrap().materials[0].color, codes(&source)),
        (Vec4::W, vec!["missing-file"])
    );
}

#[test]
fn colors_and_gloss_carry_over() {
    let own = material("Kd 1 0.5 0\nKS 0.25\nNs 40\nKe 0 0 3\nillum 2");
    assert_eq!(
        (own.color, own.emissive, own.unlit),
        (Vec4::new(1.0, 0.5, 0.0, 1.0), Vec3::Z, false)
    );
    assert_eq!(own.gloss, Gloss::Phong { specular: Vec3::splat(0.25), shininess: 40.0 });
    assert_eq!(
        material("Ks 1\nNs 40\nillum 1").gloss,
        Gloss::Phong { specular: Vec3::ZERO, shininess: 40.0 }
    );
    assert_eq!(material("Ks 1\nNs 0").gloss, Gloss::Phong { specular: Vec3::ZERO, shininess: 0.0 });
    assert_eq!(
        material("Ks 1\nPr 0.25\nPm 1").gloss,
        Gloss::Physical { metallic: 1.0, roughness: 0.25 }
    );
    assert_eq!(material("Ns 30\nPm 1").gloss, Gloss::Physical { metallic: 1.0, roughness: 0.5 });
    assert!(material("illum 0").unlit);
}

#[test]
fn d_counts_before_tr() {
    for (statements, alpha) in [
        ("d 0.25", 0.25),
        ("Tr 0.25", 0.75),
        ("d 0.5\nTr 0", 0.5),
        ("Tr 0\nd 0.5", 0.5),
        ("Tr 1", 1.0),
    ] {
        assert_eq!(material(statements).color.w, alpha, "{statements}");
    }
}

#[test]
fn a_map_is_tinted_by_any_color_but_black() {
    assert_eq!(material("Kd 1 0 0\nmap_Kd a.png").color.truncate(), Vec3::X);
    assert_eq!(material("Kd 0 0 0\nmap_Kd a.png").color, Vec4::ONE);
    assert_eq!(material("map_Ke a.png").emissive, Vec3::ONE);
    assert_eq!(material("map_Ke missing.png").emissive, Vec3::ZERO);
}

#[test]
fn map_options_come_before_a_name_with_spaces() {
    let statements = "map_Kd -blendu off -mm 0 1 -s 2 3 1 -o 0.5 -bm 1 -clamp on -texres 64 2 old  bricks.png\nmap_Ke 2 old  bricks.png";
    let (scene, source) = with_images(statements, &[("2 old  bricks.png", b"")]);
    let [color, emissive] =
        [scene.materials[0].color_texture, scene.materials[0].emissive_texture].map(Option::unwrap);
    assert_eq!(
        (color.scale, color.scroll, color.address),
        (Vec2::new(2.0, 3.0), Vec2::new(0.5, 0.0), [Address::Clamp; 2])
    );
    assert_eq!(
        (emissive.image, emissive.scale, emissive.address),
        (color.image, Vec2::ONE, [Address::Repeat; 2])
    );
    assert_eq!((scene.images.len(), codes(&source)), (1, vec![]));
}

#[test]
fn a_map_is_looked_for_from_its_library() {
    let library = b"newmtl m\nmap_Kd a.png\nmap_Ke ..\\glow\\b.png";
    let model = model("mtllib looks/a.mtl", &["m"]);
    let (scene, source) = read_files(&[
        ("model.obj", &model),
        ("looks/a.mtl", library),
        ("looks/a.png", b""),
        ("glow/b.png", b""),
    ]);
    assert_eq!((scene.unwrap().images.len(), source.incomplete), (2, false));
}

#[test]
fn an_opacity_map_becomes_the_alpha_of_the_color_map() {
    let color = encoded([[9, 8, 7], [1, 2, 3]], ImageFormat::Png);
    let mask = encoded([[0; 3], [200; 3]], ImageFormat::Tga);
    let images = [("a.png", &*color), ("b.tga", &mask), ("bad.png", b"?")];
    for (statements, expected) in [
        ("map_Kd a.png\nmap_d b.tga", [9, 8, 7, 0, 1, 2, 3, 200]),
        ("map_d b.tga", [255, 255, 255, 0, 255, 255, 255, 200]),
    ] {
        let scene = with_images(statements, &images).0;
        let ImageData::Embedded(png) = &scene.images[0].data else { panic!("{statements}") };
        assert_eq!(image::load_from_memory(png).unwrap().as_bytes(), expected);
    }
    for (mask, warnings) in [
        ("a.png", vec![]),
        ("bad.png", vec!["dropped-material"]),
        ("none.png", vec!["missing-file"]),
    ] {
        let (scene, source) = with_images(&format!("map_Kd a.png\nmap_d {mask}"), &images);
        assert!(matches!(&scene.images[0].data, ImageData::File(file) if file.ends_with("a.png")));
        assert_eq!(codes(&source), warnings);
    }
}

#[test]
fn a_fault_in_a_library_is_a_warning_at_its_place() {
    let (scene, source) = with_images(
        "Kd 0,5 0 0\nKs 1 1\nshiny\nd 0.5\nmap_Kd none.png\nbump a.png\nPs 0\nPc 1\nmap_Ke none.png",
        &[],
    );
    assert_eq!(scene.materials[0].color, Vec4::new(1.0, 1.0, 1.0, 0.5));
    assert!(
        source.incomplete && source.findings.iter().all(|finding| finding.file.ends_with("a.mtl"))
    );
    let found: Vec<_> =
        source.findings.iter().map(|finding| located(&finding.diagnostic)).collect();
    let dropped = ("dropped-material", 0, 0);
    assert_eq!(
        found,
        [
            ("decimal-comma", 2, 4),
            ("number-count", 3, 1),
            ("unknown-word", 4, 1),
            ("missing-file", 6, 8),
            dropped,
            dropped
        ]
    );
}
