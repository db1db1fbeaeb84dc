use std::path::Path;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::WgpuFeatures;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::PipelineCacheFolder;

use crate::stage::*;

#[test]
fn a_levels_pipelines_are_all_made_before_its_parts_come_into_view() {
    let mut stage = Stage::new();
    stage.world().resource_mut::<Shadows>().map_size = 64;
    stage.set(stage.view, EmissiveBloom::default());
    stage.mesh_file("card.mesh", &[card("")]);
    stage.write(
        "materials.material",
        "material a { pass { lighting on emissive 1 0 0 alpha_test greater 0.5 } pass { scene_blend one one diffuse 0 1 0 } }
        material b { pass { fog_override true 0 0 0 50 90 } }",
    );
    stage.write(
        "a.level",
        "world_settings { shadow_technique texture }
        node { position 50 0 0
            entity { mesh card.mesh material a cast_shadows true receives_shadows true }
            node { position 0 0 -1 scale -1 1 1 entity { mesh card.mesh material b cast_shadows true } }
            particles { material b burst 1 size 0.01 box 1 1 0 }
        }
        light { position 50 0 2 diffuse 0.1 0 0 attenuation 5 1 0 0 cast_shadows true }",
    );
    stage.spawn(Level::new("a.level"));
    assert_eq!(stage.shot().picture.stats.draws, 0);
    stage.set(stage.view, Transform::from_xyz(50.0, 0.0, 5.0));
    let stats = stage.shot().expect_at(0.9, 0.9, RED + GREEN).picture.stats;
    assert!(stats.new_pipelines == 0 && stats.draws == 5 && stats.shadow_draws > 0, "{stats:?}");
    stage.material("a", &["cull_hardware none"]);
    assert!(stage.shot().picture.stats.new_pipelines > 0, "the counter counts");
}

/// Draws a frame, and says whether the driver offers a cache.
fn run_with(folder: &Path) -> bool {
    let mut stage = Stage::with_card();
    stage.app.insert_resource(PipelineCacheFolder(Some(folder.into())));
    stage.pass("diffuse 1 0 0").expect(RED);
    stage.world().resource::<RenderDevice>().features().contains(WgpuFeatures::PIPELINE_CACHE)
}

#[test]
fn the_drivers_cache_is_kept_on_disk_and_a_damaged_one_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let offered = run_with(folder.path());
    let files: Vec<_> =
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), usize::from(offered));
    let Some(file) = files.first() else { return };
    let good = std::fs::read(file).unwrap();
    let written = || file.metadata().unwrap().modified().unwrap();
    let first = written();
    run_with(folder.path());
    assert_eq!(written(), first, "it was read, and had all that was needed");

    let mut flipped = good.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for damaged in [&flipped[..], &good[..good.len() / 2], b""] {
        std::fs::write(file, damaged).unwrap();
        run_with(folder.path());
        let now = std::fs::read(file).unwrap();
        assert!(now != damaged && now.len() == good.len());
    }
    // A file is in the way of the folder.
    run_with(&file.join("below"));
}
