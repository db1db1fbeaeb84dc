//! Sounds in levels, and at animation markers.

use bevy::prelude::*;
use bevy_chrysalis::formats::level::LevelFile;
use bevy_chrysalis::prelude::*;
use chrysalis_testing::sound::*;

use crate::studio::*;

fn level_of(studio: &mut Studio, text: &str) -> Entity {
    let file = LevelFile::read(text.as_bytes()).into_result().unwrap();
    studio.world().resource_mut::<Library<LevelFile>>().insert("a.level", file);
    let sound = Sound::new(RATE, 1, &[1.0; 10]).unwrap();
    studio.world().resource_mut::<Library<Sound>>().insert("one.wav", sound);
    studio.spawn(Level::new("a.level"))
}

#[test]
fn a_level_is_heard_from_its_camera_until_it_is_despawned() {
    let mut studio = Studio::with_assets();
    let level = level_of(
        &mut studio,
        "camera { position 0 0 5 }
        sound music { file one.wav loop on volume 0.5 pan -1 bus music }
        sound { file one.wav loop on position 0 0 -1 range 1 11 muffle off }
        node { position 2 0 5 entity { mesh courtyard/ball.mesh
            sound { file one.wav loop on position 1 0 0 range 0 4 muffle off } } }",
    );
    studio.audio().bus("music").set_volume(0.2);
    expect_near(&studio.take(1).last(), &[0.1 + 0.5 * CENTER, 0.5 * CENTER + 0.25], 1e-5);
    studio.world().despawn(level);
    assert_eq!((studio.take(2).last(), studio.heard().ends.len()), ([0.0; 2], 3));
}

#[test]
fn each_marker_plays_its_sound_on_time_and_by_its_weight() {
    let mut studio = Studio::with_assets();
    level_of(
        &mut studio,
        "node { entity { mesh robot/robot.mesh animation walk { enable on loop on weight 0.5 }
            sound { file one.wav marker step spatial off pan -1 volume 0.5 }
            sound { file one.wav marker other } } }",
    );
    let take = studio.take(350);
    let starts = (0..take.left.len()).step_by(BLOCK).filter(|&at| take.left[at] != 0.0);
    let seconds: Vec<_> = starts.map(|at| at as f32 / RATE as f32).collect();
    expect_near(&seconds, &[0.25, 0.75, 1.25, 1.75], BLOCK as f32 / RATE as f32);
    expect_near(&[take.left.iter().sum(), level(&take.right)], &[4.0 * 10.0 * 0.25, 0.0], 1e-4);
}

#[test]
fn the_sound_of_a_marker_never_loops() {
    let text = "node { entity { mesh m.mesh sound { file a.wav marker step loop on } } }";
    let found = LevelFile::read(text.as_bytes()).into_result().unwrap_err();
    assert!(matches!(&found[..], [only] if only.code == "out-of-range"), "{found:?}");

    let mut studio = Studio::with_assets();
    level_of(
        &mut studio,
        "node { entity { mesh robot/robot.mesh animation walk { enable on loop on } } }",
    );
    let world = studio.settle().world();
    let robot = world.query_filtered::<Entity, With<Animator>>().single(world).unwrap();
    let sounds = MarkerSounds::default().with("step", Voice::new("one.wav").looped());
    world.entity_mut(robot).insert(sounds);
    assert_eq!((studio.take(170).last(), studio.heard().ends.len()), ([0.0; 2], 2));
}

#[test]
fn a_sound_block_is_written_as_it_was_read() {
    let text = r#"sound "é" { file a\b.ogg volume 0.5 pan -0.25 pitch 2 loop on loop_points 10 16777216
        stream on bus "x y" priority -3 position 1 2 3 spatial off range 2 2 muffle off doppler 1 }
        sound { file b.wav position 0 0 0 } sound { file c.wav }
        node { entity { mesh m.mesh sound { file d.wav marker step } sound { file e.wav spatial off } } }"#;
    let parsed = LevelFile::read(text.as_bytes());
    let level = parsed.value.unwrap();
    let all = level.sounds.iter().chain(&level.nodes[0].entities[0].sounds);
    assert_eq!(Vec::from_iter(all.map(|sound| sound.spatial)), [false, true, false, true, false]);
    assert_eq!((&*level.sounds[0].file, parsed.diagnostics), ("a/b.ogg", vec![]));
    assert_eq!(LevelFile::read(level.write().as_bytes()).value, Some(level));
}

#[test]
fn a_sound_block_that_cannot_be_played_is_refused() {
    let settings = [
        "volume 2",
        "pan -2",
        "pitch 0",
        "range 5 1",
        "loop_points 5 5",
        "loop_points 0.5 2",
        "priority 0.5",
        "doppler -1",
        "marker step",
    ];
    let cases = settings.map(|own| (format!("file a.wav {own}"), "out-of-range"));
    for (text, code) in cases
        .into_iter()
        .chain([("".into(), "missing-field"), ("file ../a.wav".into(), "path-outside-root")])
    {
        let found =
            LevelFile::read(format!("sound {{ {text} }}").as_bytes()).into_result().unwrap_err();
        assert!(matches!(&found[..], [only] if only.code == code), "{text}: {found:?}");
    }
}
