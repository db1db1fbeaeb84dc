//! A level of 200 meshes and 20 rigs, from disk to ready to draw; and importing a large mesh.

pub mod level;

use std::fmt::Write as _;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::animation::AnimationPlugin;
use bevy::asset::AssetMetaCheck;
use bevy::gltf::GltfPlugin;
use bevy::light::LightPlugin;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::render_resource::{BufferDescriptor, BufferUsages, PollType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::time::TimeUpdateStrategy;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_chrysalis::asset::{FolderPlugin, PackPlugin};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::{OffscreenApp, OffscreenPlugins, Picture};

use crate::frames::assert_same_coverage;
use crate::props::{bevy_stage, our_stage, random};
use crate::{compare, median};

const TURNS: usize = 7;
/// Small, so that the empty frames during a load cost little.
const SIZE: UVec2 = UVec2::new(160, 90);

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Files,
    /// Without the `FolderPlugin`.
    FilesThroughBevy,
    Pack,
    Gltf,
}

pub fn run() {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let root = folder.path();
    level::write(root);

    let (mut times, mut pictures) = ([const { Vec::new() }; 5], Vec::new());
    for turn in 0..TURNS {
        let ways = [Way::Files, Way::FilesThroughBevy, Way::Pack, Way::Gltf];
        for (way, times) in ways.into_iter().zip(&mut times) {
            let mut app = stage(root, way);
            times.push(load(&mut app, way).as_secs_f64() * 1e3);
            pictures.extend((turn == 0).then(|| picture(&mut app)));
        }
        times[4].push(copy(&mut stage(root, Way::Pack), root).as_secs_f64() * 1e3);
    }
    pictures[..3].iter().for_each(|ours| assert_same_coverage(ours, &pictures[3]));
    let [files, through_bevy, pack, gltf, floor] = times.map(median);
    compare("load/pack", pack, "bevy_gltf", gltf);
    compare("load/files", files, "bevy_gltf", gltf);
    compare("load/files-through-bevy", through_bevy, "bevy_gltf", gltf);
    eprintln!(
        "only copying the pack to the device takes {floor:.2} ms, which would be a ratio of {:.1}",
        gltf / floor
    );

    for side in [354, 708] {
        std::fs::create_dir_all(root.join(side.to_string())).unwrap();
        std::fs::write(root.join(format!("{side}/terrain.obj")), terrain(side)).unwrap();
        let start = Instant::now();
        level::import(root, &side.to_string(), &format!("{side}-out"), |_| false);
        println!(
            "load/import: an OBJ of {} triangles in {:.2} s",
            2 * side * side,
            start.elapsed().as_secs_f64()
        );
    }
}

fn terrain(side: usize) -> String {
    let mut text = String::new();
    for (x, z) in (0..=side).flat_map(|z| (0..=side).map(move |x| (x, z))) {
        _ = writeln!(
            text,
            "v {x} {:.4} {z}\nvt {} {}",
            random(z * side + x, 0),
            x as f32 / 8.0,
            z as f32 / 8.0
        );
    }
    for a in (0..side).flat_map(|z| (1..=side).map(move |x| z * (side + 1) + x)) {
        let [b, c, d] = [a + side + 1, a + side + 2, a + 1];
        _ = writeln!(text, "f {a}/{a} {b}/{b} {c}/{c} {d}/{d}");
    }
    text
}

/// An app with a camera that looks away, so that neither side draws while it loads.
fn stage(root: &Path, way: Way) -> App {
    let mut app = App::new();
    let file_path: String =
        root.join(if way == Way::Gltf { "gltf" } else { "files" }).to_string_lossy().into();
    match way {
        Way::Pack => _ = app.add_plugins(PackPlugin::new(root.join("level.pack"))),
        Way::Files => _ = app.add_plugins(FolderPlugin::new(&file_path)),
        Way::FilesThroughBevy | Way::Gltf => {}
    }
    let assets = AssetPlugin {
        file_path,
        watch_for_changes_override: Some(false),
        meta_check: AssetMetaCheck::Never,
        ..default()
    };
    app.add_plugins(OffscreenPlugins::new(SIZE).expect("a graphics device").set(assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let away = Transform::from_translation(level::EYE).looking_to(Vec3::Z, Vec3::Y);
    if way == Way::Gltf {
        app.add_plugins((
            WorldSerializationPlugin,
            AnimationPlugin,
            GltfPlugin::default(),
            LightPlugin,
            PbrPlugin::default(),
        ));
        // Its scenes are copied by reflection, as `DefaultPlugins` with `reflect_auto_register` allows.
        app.world().resource::<AppTypeRegistry>().write().register_derived_types();
        bevy_stage(app.world_mut(), away, 1, 100.0);
    } else {
        app.add_plugins(ChrysalisPlugins);
        our_stage(app.world_mut(), away, 1, 100.0);
    }
    (0..4).for_each(|_| _ = app.settle());
    app
}

/// A load with no work in it: reading the pack, and sending it to the device unparsed, in one frame.
fn copy(app: &mut App, root: &Path) -> Duration {
    let (start, device) = (Instant::now(), app.world().resource::<RenderDevice>().clone());
    let bytes = std::fs::read(root.join("level.pack")).unwrap();
    let size = bytes.len() / 4 * 4;
    let buffer = device.create_buffer(&BufferDescriptor {
        label: None,
        size: size as u64,
        usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    app.world().resource::<RenderQueue>().write_buffer(&buffer, 0, &bytes[..size]);
    app.update();
    device.poll(PollType::wait_indefinitely()).unwrap();
    start.elapsed()
}

/// From asking for the level until all is spawned and on the device. We make our pipelines in that
/// time, and Bevy leaves them for later.
fn load(app: &mut App, way: Way) -> Duration {
    let (start, world) = (Instant::now(), app.world_mut());
    if way == Way::Gltf {
        level::spawn_gltf(world);
    } else {
        world.spawn(Level::new(level::FILE));
        level::spawn_our_rigs(world);
    }
    loop {
        app.update();
        let world = app.world_mut();
        let spawned =
            world.query_filtered::<(), Or<(With<Mesh3d>, With<Model>)>>().iter(world).count();
        if spawned == level::MODELS && world.get_resource::<Loading>().is_none_or(Loading::is_done)
        {
            break;
        }
        assert!(start.elapsed().as_secs() < 60, "{spawned} models have loaded");
    }
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
    start.elapsed()
}

fn picture(app: &mut App) -> Picture {
    let world = app.world_mut();
    world
        .query_filtered::<&mut Transform, With<Camera3d>>()
        .iter_mut(world)
        .for_each(|mut camera| camera.rotation = Quat::IDENTITY);
    (0..8).for_each(|_| _ = app.settle());
    app.capture().unwrap()
}
