//! Each example, without its window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::light::LightPlugin;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::formats::mesh::Mesh as ModelMesh;
use bevy_chrysalis::prelude::{Flow, RenderStats, Texture};
use bevy_chrysalis::render::offscreen::OffscreenApp;

use crate::stage::*;

macro_rules! examples {
    ($($name:ident $path:literal)*) => {$(
        #[path = $path]
        #[expect(dead_code, reason = "its `main` is not called")]
        mod $name;
    )*};
}

examples! {
    character "../../examples/character.rs"
    hud "../../examples/hud.rs"
    level "../../examples/level.rs"
    made_in_code "../../examples/made_in_code.rs"
    particles "../../examples/particles.rs"
    post_processing "../../examples/post_processing.rs"
    programs "../../examples/programs.rs"
    shadows "../../examples/shadows.rs"
    shared_camera "../../examples/shared_camera.rs"
    write_character "../../examples/write_character.rs"
    write_files "../../examples/write_files.rs"
    cameras "../../examples/cameras.rs"
    collision "../../examples/collision.rs"
    game_flow "../../examples/game_flow.rs"
    input "../../examples/input.rs"
    level_components "../../examples/level_components.rs"
    sample_fog "../../examples/sample_fog.rs"
    sample_materials "../../examples/sample_materials.rs"
    sample_morph "../../examples/sample_morph.rs"
    sample_touch "../../examples/sample_touch.rs"
    write_morph "../../examples/write_morph.rs"
}

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")
}

/// Runs an example, and checks that it moves and lacks nothing. `EXAMPLE_PICTURES` names a folder
/// in which to keep its picture.
fn run<M>(name: &str, plugins: impl bevy::app::Plugins<M>) -> RenderStats {
    let keeps = std::env::var_os("EXAMPLE_PICTURES").is_some();
    let mut app = offscreen(
        &assets(),
        if keeps { uvec2(1280, 720) } else { uvec2(480, 270) },
        default(),
        false,
    );
    app.add_plugins(plugins);
    let first = app.capture().unwrap();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)));
    let mut found = problems(&mut app);
    found.retain(|problem| problem != "audio no-audio-device");
    assert_eq!(found, [""; 0], "{name}");
    while *app.world().resource::<State<Flow>>() != Flow::Playing {
        app.settle().settle().settle().settle();
    }
    let later = app.capture().unwrap();
    assert!(later.stats.draws > 0 && first.pixels != later.pixels, "{name}");
    if let Some(folder) = std::env::var_os("EXAMPLE_PICTURES") {
        let file = Path::new(&folder).join(name).with_extension("png");
        image::save_buffer(
            file,
            &later.pixels,
            later.size.x,
            later.size.y,
            image::ColorType::Rgba8,
        )
        .unwrap();
    }
    later.stats
}

#[test]
fn the_hud_example_runs() {
    run("hud", hud::game);
}

#[test]
fn the_particles_example_runs() {
    assert!(run("particles", particles::game).particles > 300);
}

#[test]
fn the_post_processing_example_runs() {
    run("post_processing", post_processing::game);
}

#[test]
fn the_programs_example_runs() {
    run("programs", programs::game);
}

#[test]
fn the_shadows_example_runs() {
    assert!(run("shadows", shadows::game).shadow_draws > 0);
}

#[test]
fn the_gameplay_examples_run() {
    run("cameras", cameras::game);
    run("collision", collision::game);
    run("game_flow", game_flow::game);
    run("input", input::game);
    run("level_components", level_components::game);
}

#[test]
fn our_versions_of_the_four_samples_run() {
    run("sample_fog", sample_fog::game);
    assert!(run("sample_materials", sample_materials::game).shadow_draws > 0);
    assert_eq!(run("sample_morph", sample_morph::game).draws, 2);
    run("sample_touch", sample_touch::game);
}

#[test]
fn the_write_morph_example_makes_the_hound_in_assets() {
    let folder = tempfile::tempdir().unwrap();
    write_morph::write_all(folder.path()).unwrap();
    let [kept, made] = [&assets().join("hound"), folder.path()].map(|folder| {
        ModelMesh::read(&std::fs::read(folder.join("hound.mesh")).unwrap()).value.unwrap()
    });
    assert!(
        made.submeshes[0].morph_keys.len() == 7
            && kept.bounds().max.abs_diff_eq(made.bounds().max, 1e-5)
    );
}

#[test]
fn the_character_example_runs() {
    run("character", character::game);
}

#[test]
fn the_write_character_example_makes_the_robot_in_assets() {
    let folder = tempfile::tempdir().unwrap();
    write_character::write_all(folder.path()).unwrap();
    for name in ["robot.mesh", "robot.skeleton"] {
        let [kept, made] = [&assets().join("robot"), folder.path()]
            .map(|folder| std::fs::read(folder.join(name)).unwrap());
        assert!(kept == made, "{name}");
    }
}

#[test]
fn the_level_example_runs() {
    run("level", level::game);
}

#[test]
fn the_made_in_code_example_runs() {
    run("made_in_code", made_in_code::game);
}

/// By default it needs Bevy's glTF plugin, if that is compiled in, as it is for one benchmark.
fn pbr() -> (LightPlugin, PbrPlugin) {
    (LightPlugin, PbrPlugin { gltf_enable_standard_materials: false, ..default() })
}

#[test]
fn the_shared_camera_example_runs_with_bevy_pbr() {
    run("shared_camera", (pbr(), shared_camera::game));
}

#[test]
fn the_write_files_example_makes_the_art_in_assets() {
    let folder = tempfile::tempdir().unwrap();
    write_files::write_all(folder.path()).unwrap();
    let both = |file: &Path| {
        [file, &folder.path().join(file.file_name().unwrap())]
            .map(|file| std::fs::read(file).unwrap())
    };
    // Not byte for byte, since sines differ in their last bit between systems.
    for file in chrysalis_testing::files(&assets().join("courtyard"), "tex") {
        let [kept, made] =
            both(&file).map(|bytes| Texture::read(&bytes).into_result().unwrap().decode(0));
        assert!(kept.iter().zip(made).all(|(a, b)| a.abs_diff(b) <= 1), "{file:?}");
    }
    for file in chrysalis_testing::files(&assets().join("courtyard"), "mesh") {
        let [kept, made] =
            both(&file).map(|bytes| ModelMesh::read(&bytes).into_result().unwrap().bounds());
        assert!(kept.max.abs_diff_eq(made.max, 1e-5), "{file:?}");
    }
}

#[test]
fn our_models_and_those_of_bevy_pbr_hide_each_other() {
    for with_view in [false, true] {
        let root = tempfile::tempdir().unwrap();
        let mut app = offscreen(root.path(), UVec2::splat(SIDE), default(), false);
        app.add_plugins(pbr());
        let mut stage = Stage::around(app, root);
        stage.change_view(|view| (view.active, view.samples) = (with_view, 4));
        let plain = (Camera3d::default(), bevy::core_pipeline::tonemapping::Tonemapping::None);
        if !with_view {
            stage.spawn((plain, Transform::from_xyz(0.0, 0.0, 2.0)));
        }
        let mesh = stage.world().add_asset::<Mesh>(Rectangle::new(9.0, 9.0));
        let material =
            stage.world().add_asset(StandardMaterial { unlit: true, ..color(GREEN).into() });
        // Bevy's wall passes through ours: in front on the left, behind on the right.
        stage.spawn((
            Mesh3d(mesh),
            MeshMaterial3d::<StandardMaterial>(material),
            Transform::from_rotation(Quat::from_rotation_y(0.3)),
        ));
        stage.card("card", 0.0);
        stage.pass("diffuse 1 0 0");
        stage.wait_until(|stage| stage.shot().shows(-0.5, 0.0, GREEN));
        stage.shot().expect_at(0.5, 0.0, RED);
        if !with_view {
            stage
                .pass("diffuse 1 0 0 scene_blend one one depth_write off")
                .expect_at(-0.5, 0.0, GREEN)
                .expect_at(0.5, 0.0, RED + GREEN);
        }
    }
}
