//! Cube maps, and their irradiance.

use std::f32::consts::{PI, TAU};

use chrysalis_core::psp::CUBE_FACES;
use chrysalis_core::texture::{Texture, check_cube, cube_face_paths};
use chrysalis_import::{Cube, Report, TextureFormat};
use glam::Vec3;
use image::RgbaImage;

use super::files::{Dds, hdr, png};
use super::{display, import_png, noise, paint, stored};
use crate::folder::{Folder, codes};

const SUFFIXES: [&str; 6] = ["px", "nx", "py", "ny", "pz", "nz"];

fn cube(folder: &Folder, name: &str) -> [Texture; 6] {
    let faces = cube_face_paths(&format!("{name}.tex")).map(|file| folder.texture(&file));
    check_cube(faces.each_ref()).unwrap();
    faces
}

/// The most that any pixel is from the colour, 0 to 255, that is expected where the engine shows it.
fn error(faces: &[Texture; 6], expected: impl Fn(Vec3) -> Vec3) -> f32 {
    let mut worst = 0f32;
    for (face, [u, v, middle]) in faces.iter().zip(CUBE_FACES) {
        let along = |at: u32| (2 * at + 1) as f32 / face.width() as f32 - 1.0;
        for (x, y, pixel) in stored(face, 0).enumerate_pixels() {
            let ours = Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
            worst = worst.max(
                (ours - expected((middle + u * along(x) + v * along(y)).normalize()))
                    .abs()
                    .max_element(),
            );
        }
    }
    worst
}

/// Every direction has a colour of its own.
fn compass(toward: Vec3) -> Vec3 {
    127.5 + 127.5 * toward
}

fn rgba(color: Vec3) -> [u8; 4] {
    color.extend(255.0).round().to_array().map(|value| value as u8)
}

/// Someone who faces -Z with +Y up has +X on their right.
fn panorama_direction(x: u32, y: u32, height: u32) -> Vec3 {
    let to_the_right = ((x as f32 + 0.5) / (2 * height) as f32 - 0.5) * TAU;
    let upward = (0.5 - (y as f32 + 0.5) / height as f32) * PI;
    (Vec3::NEG_Z * to_the_right.cos() + Vec3::X * to_the_right.sin()) * upward.cos()
        + Vec3::Y * upward.sin()
}

/// By the table of faces in OpenGL's specification, with t = 0 at the top of the picture.
fn opengl_face(face: usize, side: u32, color: impl Fn(Vec3) -> Vec3) -> RgbaImage {
    paint(side, side, |x, y| {
        let [s, t] = [x, y].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
        let toward = [
            [1.0, -t, -s],
            [-1.0, -t, s],
            [s, 1.0, t],
            [s, -1.0, -t],
            [s, -t, 1.0],
            [-s, -t, -1.0],
        ];
        rgba(color(Vec3::from(toward[face]).normalize()))
    })
}

fn import_faces(folder: &Folder, file: &str) -> Report {
    folder
        .import_all(file, |own| (own.textures.cube, own.textures.irradiance) = (Cube::Faces, true))
        .remove(0)
}

#[test]
fn a_panorama_shows_its_colour_in_each_direction() {
    for (max_size, side, said) in [(None, 64, vec![]), (Some(16), 16, vec!["scaled-down"])] {
        let folder = Folder::new();
        folder.write(
            "sky.png",
            png(&paint(256, 128, |x, y| rgba(compass(panorama_direction(x, y, 128))))),
        );
        let report = folder.import_with("sky.png", |own| {
            (own.textures.cube, own.textures.max_size) = (Cube::Panorama, max_size)
        });
        let faces = cube(&folder, "sky");
        assert_eq!((faces[0].width(), report.files.len(), codes(&report)), (side, 6, said));
        assert!(error(&faces, compass) < 1.2, "{}", error(&faces, compass));
    }
}

#[test]
fn a_panorama_of_another_shape_is_stretched() {
    let folder = Folder::new();
    folder.write("sky.png", png(&paint(1, 3, |_, _| [9, 9, 9, 255])));
    let report = folder.import_with("sky.png", |own| {
        (own.textures.cube, own.textures.irradiance) = (Cube::Panorama, true)
    });
    assert_eq!(codes(&report), ["panorama-shape"]);
    assert_eq!(
        ["sky", "sky_irradiance"].map(|name| error(&cube(&folder, name), |_| Vec3::splat(9.0))),
        [0.0; 2]
    );
}

#[test]
fn six_faces_in_opengls_convention_are_found_by_name_and_are_seamless() {
    let schemes = [
        ("sky_", SUFFIXES, "sky"),
        ("", ["posx", "negx", "posy", "negy", "posz", "negz"], "day"),
        ("Sky", ["Right", "Left", "Up", "Down", "Front", "Back"], "Sky"),
        ("sky2-", ["right", "left", "top", "bottom", "front", "back"], "sky2"),
    ];
    for (prefix, words, name) in schemes {
        let folder = Folder::new();
        for (face, word) in words.iter().enumerate() {
            folder.write(&format!("day/{prefix}{word}.png"), png(&opengl_face(face, 8, compass)));
        }
        let reports = folder.import_all("day", |own| own.textures.cube = Cube::Faces);
        assert_eq!((reports.len(), codes(&reports[0])), (1, vec![]));
        assert!(error(&cube(&folder, name), compass) <= 0.51);
    }
}

#[test]
fn a_face_that_is_missing_or_unlike_the_others_is_named() {
    let folder = Folder::new();
    let message = |file| {
        let report = import_faces(&folder, file);
        assert_eq!(codes(&report), ["cube-face"]);
        report.findings[0].diagnostic.message.clone()
    };
    let write = |name: &str, side| {
        folder.write(&format!("{name}.png"), png(&opengl_face(0, side, compass)))
    };
    SUFFIXES[..5].iter().for_each(|suffix| write(&format!("sky_{suffix}"), 4));
    assert_eq!(message("sky_px.png"), "the cube map lacks sky_nz.png");
    write("sky_nz", 2);
    assert_eq!(message("sky_px.png"), "the -Z face of the cube map is 2x2, but the +X face is 4x4");
    write("laptop", 2);
    assert!(message("laptop.png").contains("does not say which face"));
}

#[test]
fn a_dds_cube_keeps_its_blocks_as_they_are() {
    let blocks = noise(6 * 56);
    for header in [Dds::four_cc(8, 8, b"DXT1"), Dds::dx10(8, 8, 71)] {
        let folder = Folder::new();
        folder.write("sky.dds", header.levels(4).cube().file(&blocks));
        folder.import("sky.dds");
        assert_eq!(cube(&folder, "sky").map(|face| face.write()[7..].to_vec()).concat(), blocks);
    }
}

#[test]
fn a_white_dome_lights_a_surface_by_the_share_of_it_that_is_seen() {
    let folder = Folder::new();
    for (face, suffix) in SUFFIXES.iter().enumerate() {
        let dome =
            |toward: Vec3| Vec3::select(toward.cmpgt(Vec3::ZERO), Vec3::splat(255.0), Vec3::ZERO);
        folder.write(&format!("sky_{suffix}.png"), png(&opengl_face(face, 2, dome)));
    }
    assert_eq!(import_faces(&folder, "sky_ny.png").files.len(), 12);
    let error =
        error(&cube(&folder, "sky_irradiance"), |normal| ((1.0 + normal) / 2.0).map(display));
    assert!(error < 1.5, "{error}");
}

#[test]
fn a_sun_lights_a_surface_by_the_cosine() {
    let (folder, (x, y), sun) = (Folder::new(), (300, 70), 16384.0);
    folder.write(
        "sky.hdr",
        hdr(512, 256, |column, row| [if (column, row) == (x, y) { sun } else { 0.0 }; 3]),
    );
    folder.import_with("sky.hdr", |own| {
        (own.textures.cube, own.textures.irradiance, own.textures.max_size) =
            (Cube::Panorama, true, Some(16));
        own.textures.format = TextureFormat::Rgb8;
    });
    let toward = panorama_direction(x, y, 256);
    let solid_angle = (PI / 256.0).powi(2) * toward.with_y(0.0).length();
    let expected =
        |normal: Vec3| Vec3::splat(display(sun * solid_angle * normal.dot(toward).max(0.0) / PI));
    assert!(error(&cube(&folder, "sky_irradiance"), expected) < 0.6);
}

#[test]
fn a_flat_picture_has_no_irradiance() {
    assert_eq!(
        import_png(&paint(1, 1, |_, _| [255; 4]), |own| own.irradiance = true).1,
        ["setting-ignored"]
    );
}
