use bevy::prelude::*;
use bevy::render::settings::{Backends, WgpuFeatures, WgpuSettings, WgpuSettingsPriority};
use bevy_chrysalis::formats::texture::{PixelFormat, cube_face_paths};
use bevy_chrysalis::prelude::*;

use crate::stage::*;

const YELLOW: Vec3 = vec3(1.0, 1.0, 0.0);
const POINT: &str = "filtering point point none";

/// Red and green below, blue and yellow above.
fn with_corners(stage: Stage) -> Stage {
    stage.texture(
        "corners.tex",
        2,
        &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]],
    );
    stage
}

/// The texel of `corners.tex` at a coordinate, unless that is on an edge between two.
fn corner(uv: Vec2) -> Option<Vec3> {
    let texel = (uv * 2.0).rem_euclid(Vec2::splat(2.0));
    let clear = (texel - texel.round()).abs().min_element() > 0.03;
    clear.then(|| [RED, GREEN, BLUE, YELLOW][texel.x as usize + 2 * texel.y as usize])
}

fn uv(at: Vec2) -> Vec2 {
    (at + 1.0) / 2.0
}

fn unit(settings: &str) -> String {
    format!("texture_unit {{ texture corners.tex {settings} }}")
}

#[test]
fn the_first_stored_row_is_at_the_bottom_and_coordinates_are_scaled_then_scrolled() {
    let mut stage = with_corners(Stage::with_card());
    stage.pass(&unit(POINT)).expect_all(|at| corner(uv(at)));
    stage
        .pass(&unit(&format!("{POINT} scale 2 3")))
        .expect_all(|at| corner(uv(at) * vec2(2.0, 3.0)));
    stage
        .pass(&unit(&format!("{POINT} scroll 0.2 -0.1 scale 2 1")))
        .expect_all(|at| corner(uv(at) * vec2(2.0, 1.0) + vec2(0.2, -0.1)));
}

#[test]
fn every_colour_op_follows_its_table() {
    let mut stage = Stage::with_card();
    stage.texture("one.tex", 1, &[[204, 102, 51, 153]]);
    let (t, t_alpha, f, f_alpha) = (vec3(0.8, 0.4, 0.2), 0.6, vec3(0.5, 0.25, 0.75), 0.8);
    for (op, rgb, alpha) in [
        ("replace colour", t, f_alpha),
        ("replace alpha", t, t_alpha),
        ("modulate colour", t * f, f_alpha),
        ("modulate alpha", t * f, t_alpha * f_alpha),
        ("add colour", (t + f).min(Vec3::ONE), f_alpha),
        ("add alpha", (t + f).min(Vec3::ONE), t_alpha * f_alpha),
        ("alpha_blend colour", f * (1.0 - t), f_alpha),
        ("alpha_blend alpha", f * (1.0 - t), t_alpha * f_alpha),
        ("decal colour", t, f_alpha),
        ("decal alpha", f.lerp(t, t_alpha), f_alpha),
    ] {
        let blend = "diffuse 0.5 0.25 0.75 0.8 scene_blend src_alpha one_minus_src_alpha";
        stage
            .pass(&format!("{blend} texture_unit {{ texture one.tex colour_op {op} }}"))
            .expect(BACKGROUND.lerp(rgb, alpha));
    }
}

#[test]
fn without_a_colour_op_a_texture_is_lit_and_translucent_but_not_tinted() {
    let mut stage = Stage::with_card();
    stage.texture("one.tex", 1, &[[204, 102, 51, 153]]);
    stage.spawn(Light::directional(Color::srgb(0.5, 0.5, 0.5)));
    let pass = "lighting on diffuse 0.1 0.2 0.3 0.5 scene_blend src_alpha one_minus_src_alpha texture_unit { texture one.tex }";
    stage.pass(pass).expect(BACKGROUND.lerp(vec3(0.8, 0.4, 0.2) * 0.5, 0.6 * 0.5));
}

#[test]
fn texture_units_apply_in_order_up_to_eight() {
    let mut stage = with_corners(Stage::with_card());
    stage.texture("grey.tex", 1, &[[102, 102, 102, 255]]);
    stage.texture("dim.tex", 1, &[[10, 10, 10, 255]]);
    let (add, modulate) = (
        "texture_unit { texture dim.tex colour_op add colour }",
        "texture_unit { texture grey.tex }",
    );
    let shot = stage.pass(&format!("{} {modulate} {}", unit(POINT), add.repeat(6)));
    shot.expect_all(|at| Some(corner(uv(at))? * 0.4 + 60.0 / 255.0));
}

#[test]
fn magnifying_and_minifying_have_their_own_filters() {
    let mut stage = Stage::with_card();
    stage.texture("corners.tex", 2, &[[0, 0, 0, 255], [255; 4]]);
    let smooth = |u: f32| Vec3::splat(1.0 - ((u * 2.0 - 0.5).rem_euclid(2.0) - 1.0).abs());
    let hard = |u: f32| {
        ((u * 2.0 - (u * 2.0).round()).abs() > 0.05).then(|| Vec3::splat((u.fract() * 2.0).floor()))
    };
    stage.pass(&unit("")).expect_all(|at| Some(smooth(uv(at).x)));
    stage.pass(&unit("filtering point linear none")).expect_all(|at| Some(smooth(uv(at).x)));
    stage.pass(&unit("filtering linear none none")).expect_all(|at| hard(uv(at).x));
    stage
        .pass(&unit("filtering linear point none scale 40 1"))
        .expect_all(|at| Some(smooth(uv(at).x * 40.0)));
    stage
        .pass(&unit("filtering point linear none scale 40 1"))
        .expect_all(|at| hard(uv(at).x * 40.0));
}

#[test]
fn the_mip_filter_picks_mixes_or_ignores_levels() {
    let mut stage = Stage::with_card();
    let levels = [(64, [255, 0, 0, 255]), (16, [0, 255, 0, 255]), (4, [0, 0, 255, 255])]
        .map(|(count, rgba)| rgba.repeat(count));
    stage.write(
        "corners.tex",
        Texture::from_levels(PixelFormat::Rgba8, 8, 8, &levels).unwrap().write(),
    );
    let mut draw = |mip: &str, level: f32| {
        let scale = SIDE as f32 / 8.0 * level.exp2();
        stage.pass(&unit(&format!("filtering linear linear {mip} scale {scale} {scale}")))
    };
    draw("none", 2.0).expect(RED);
    draw("point", 1.2).expect(GREEN);
    draw("point", 5.0).expect(BLUE);
    let mixed = draw("linear", 1.5).at(0.0, 0.0);
    // Devices may approximate the logarithm.
    assert!(mixed.abs_diff_eq(GREEN.lerp(BLUE, 0.5), 0.1), "{mixed}");
}

#[test]
fn each_axis_repeats_mirrors_clamps_or_has_a_white_border() {
    let mut stage = with_corners(Stage::with_card());
    let wide = |at: Vec2| uv(at) * 3.0 - 1.0;
    let mut draw = |modes: &str| {
        stage.pass(&unit(&format!("{POINT} scale 3 3 scroll -1 -1 addressing {modes}")))
    };
    let mirror = |value: f32| 1.0 - (value.rem_euclid(2.0) - 1.0).abs();
    draw("repeat").expect_all(|at| corner(wide(at)));
    draw("mirror").expect_all(|at| corner(wide(at).map(mirror)));
    draw("clamp repeat").expect_all(|at| corner(wide(at).with_x(wide(at).x.clamp(0.25, 0.75))));
    draw("repeat border").expect_all(|at| {
        if (0.0..1.0).contains(&wide(at).y) { corner(wide(at)) } else { Some(Vec3::ONE) }
    });
}

#[test]
fn a_sphere_map_follows_the_normal_in_view_space() {
    let mut stage = with_corners(Stage::new());
    stage.shape(shapes::sphere("card", 1.0, 128), default());
    for eye in [vec3(0.0, 0.0, 5.0), vec3(-3.0, 2.0, -3.0)] {
        stage.set(stage.view, Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y));
        let shot = stage.pass(&unit(&format!("{POINT} env_map spherical")));
        shot.expect_all(|at| corner(uv(at)).filter(|_| at.length() < 0.9));
    }
}

const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, RED),
    (Vec3::NEG_X, vec3(0.0, 1.0, 1.0)),
    (Vec3::Y, GREEN),
    (Vec3::NEG_Y, Vec3::ONE),
    (Vec3::Z, BLUE),
    (Vec3::NEG_Z, YELLOW),
];

/// Each face has its colour, but for a black first texel.
fn with_cube(stage: Stage) -> Stage {
    for (path, (_, rgb)) in cube_face_paths("sky.tex").iter().zip(FACES) {
        let texel = color(rgb).to_srgba().to_u8_array();
        stage.texture(path, 2, &[[0, 0, 0, 255], texel, texel, texel]);
    }
    stage
}

#[test]
fn a_sky_shows_the_face_that_the_eye_looks_at_in_the_usual_orientation() {
    let mut stage = with_cube(Stage::new());
    stage.shape(shapes::cuboid("card", Vec3::splat(50.0)), default());
    stage.change_view(|view| view.lens = Lens::Perspective { fov: 1.5 });
    for (direction, rgb) in FACES {
        // The cube convention puts a face's first row up, and is mirrored when seen from inside.
        let up = if direction.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z * direction.y };
        stage.set(stage.view, Transform::from_xyz(3.0, 4.0, 5.0).looking_to(direction, up));
        let shot = stage.pass(&format!(
            "cull_hardware none texture_unit {{ cubic_texture sky.tex env_map sky {POINT} }}"
        ));
        shot.expect_at(-0.5, 0.5, rgb).expect_at(0.5, -0.5, rgb).expect_at(0.5, 0.5, Vec3::ZERO);
    }
}

#[test]
fn a_reflection_shows_the_face_that_the_mirrored_ray_meets() {
    let mut stage = with_cube(Stage::new());
    let mirror = stage.card("card", 0.0);
    for (toward, rgb) in [FACES[0], FACES[1], FACES[2], FACES[3], FACES[4]] {
        // Aimed off the face's centre, away from its black texel.
        let ray = toward + if toward.y == 0.0 { Vec3::NEG_Y } else { Vec3::X } * 0.3;
        stage.set(
            mirror,
            Transform::from_rotation(Quat::from_rotation_arc(
                Vec3::Z,
                (ray.normalize() + Vec3::Z).normalize(),
            )),
        );
        for mapping in ["", "env_map reflection"] {
            stage
                .pass(&format!("texture_unit {{ cubic_texture sky.tex {mapping} {POINT} }}"))
                .expect(rgb);
        }
    }
}

#[test]
fn a_compressed_texture_looks_the_same_whether_or_not_the_device_takes_it() {
    let uploaded = [WgpuFeatures::empty(), WgpuFeatures::TEXTURE_COMPRESSION_BC].map(|disabled| {
        let settings = WgpuSettings { disabled_features: Some(disabled), ..default() };
        let mut stage = Stage::with(UVec2::splat(SIDE), settings, false);
        stage.card("card", 0.0);
        stage.pass("");
        // From red to blue, with every pixel a third of the way.
        let blocks = [0x00, 0xF8, 0x1F, 0x00, 0xAA, 0xAA, 0xAA, 0xAA].repeat(16 * 16);
        let texture = Texture::from_levels(PixelFormat::Dxt1, 64, 64, &[blocks]).unwrap();
        stage.world().resource_mut::<Library<Texture>>().insert("corners.tex", texture);
        let shot = stage.pass(&unit(""));
        shot.expect(RED.lerp(BLUE, 1.0 / 3.0));
        let features = stage.world().resource::<bevy::render::renderer::RenderDevice>().features();
        (shot.picture.stats.uploaded_bytes, features.contains(WgpuFeatures::TEXTURE_COMPRESSION_BC))
    });
    for (bytes, compressed) in uploaded {
        let texture = if compressed { 64 * 64 / 2 } else { 64 * 64 * 4 };
        assert!((texture..texture + 1024).contains(&bytes), "{bytes} bytes were sent");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_gl_backend_draws_a_lit_textured_blended_pass_within_the_limits_of_gles_3() {
    let settings = WgpuSettings {
        backends: Some(Backends::GL),
        priority: WgpuSettingsPriority::WebGL2,
        limits: bevy::render::settings::WgpuLimits::downlevel_webgl2_defaults(),
        ..default()
    };
    let mut stage = with_corners(Stage::with(UVec2::splat(SIDE), settings, false));
    stage.card("card", 0.0);
    stage.spawn((Light::point(Color::WHITE), Transform::from_xyz(0.0, 0.0, 1.0)));
    let shot = stage
        .pass(&format!("lighting on scene_blend fix fix 0.8 0.8 0.8 0.2 0.2 0.2 {}", unit(POINT)));
    shot.expect_all(|at| Some(corner(uv(at))? * 0.8 / at.extend(1.0).length() + BACKGROUND * 0.2));
    let info = stage.world().resource::<bevy::render::renderer::RenderAdapterInfo>();
    assert_eq!(Backends::from(info.backend), Backends::GL);
}
