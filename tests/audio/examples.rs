//! The examples that make sound, without their window and their device.

use std::path::Path;

use chrysalis_testing::sound::*;

use crate::studio::*;

#[path = "../../examples/sound.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod sound;
#[path = "../../examples/write_sounds.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod write_sounds;

#[test]
fn the_sound_example_runs() {
    let mut studio = Studio::with_assets();
    studio.app.add_plugins(sound::game);
    let take = studio.take(400);
    assert!(level(&take.left) > 0.02 && signal_to_noise(&take.left, &take.right) < 30.0);
    let heard = studio.heard();
    assert!(heard.problems.is_empty() && heard.ends.len() >= 3, "the robot's steps are heard");
}

#[test]
fn the_write_sounds_example_makes_the_sounds_in_assets() {
    let folder = tempfile::tempdir().unwrap();
    write_sounds::write_all(folder.path()).unwrap();
    for name in ["fountain.wav", "step.wav", "tune.wav"] {
        let [kept, made] =
            [&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sounds"), folder.path()]
                .map(|folder| from_i16(&std::fs::read(folder.join(name)).unwrap()));
        // Sines differ in their last bit from one C library to another.
        expect_near(&made, &kept, 1.0 / 32768.0);
    }
}
