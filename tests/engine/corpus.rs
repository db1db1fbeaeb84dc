use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;

use crate::stage::*;

#[test]
fn textures_are_drawn_as_an_independent_decoder_shows_them() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    for png in chrysalis_testing::files(&corpus.join("decoded"), "png") {
        let Some((root, name)) = png.file_stem().unwrap().to_str().unwrap().split_once('_') else {
            continue;
        };
        let expected = image::open(&png).unwrap().into_rgba8();
        let mut stage = Stage::with(expected.dimensions().into(), default(), false);
        stage.write("a.tex", std::fs::read(corpus.join(format!("cli/{root}/{name}.tex"))).unwrap());
        stage.card("card", 0.0);
        let shot = stage.pass("scene_blend src_alpha one_minus_src_alpha texture_unit { texture a.tex filtering point point none }");
        for (x, y, pixel) in expected.enumerate_pixels() {
            let rgba = Vec4::from(pixel.0.map(f32::from)) / 255.0;
            // Graphics cards may round DXT colours in their own way.
            assert!(
                shot.pixel(x, y).abs_diff_eq(BACKGROUND.lerp(rgba.xyz(), rgba.w), 0.02),
                "{png:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn the_woman_the_monster_and_the_fox_load_whole_from_every_root() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    for (root, mesh, eye) in [
        ("cli/psp", "gothic_woman", 2.0),
        ("cli/windows", "gothic_woman", 2.0),
        ("cli/psp", "cerberus_walk", 2.0),
        ("cli/android", "cerberus_walk", 2.0),
        ("blender/fox/export", "fox", 250.0),
        ("blender/fox_as_imported/export", "fox", 250.0),
        ("blender/fox_morph/export", "fox_walk", 250.0),
        ("blender/windows_paths/export", "actors/sea-life/tentacle", 12.0),
    ] {
        let mut app = offscreen(&corpus.join(root), UVec2::splat(96), default(), false);
        app.insert_resource(Environment::new(Color::WHITE, Color::WHITE));
        app.world_mut().spawn(Model::new(format!("{mesh}.mesh")));
        app.world_mut().spawn((
            View::perspective(1.0),
            Transform::from_translation(vec3(0.7, 0.2, 0.7) * eye).looking_at(Vec3::ZERO, Vec3::Y),
        ));
        let picture = app.capture().unwrap();
        let colours: std::collections::HashSet<_> = picture.pixels.chunks(4).collect();
        assert!(colours.len() > 10 && !colours.contains(&[255, 0, 255, 255][..]), "{root}/{mesh}");
        assert_eq!(problems(&mut app), [""; 0], "{root}/{mesh}");
    }
}
