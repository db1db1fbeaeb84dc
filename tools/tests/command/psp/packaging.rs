use std::path::Path;

use chrysalis_testing::emulator::Emulator;

use super::pictures::FRAMES;
use crate::project::Project;

fn level() -> Project {
    let project = Project::new();
    project.write(
        "assets/a.level",
        "camera { position 0 0 5 } node { entity { mesh props/card.mesh } }",
    );
    project
}

fn read(project: &Project, file: &str) -> Vec<u8> {
    std::fs::read(project.path(file)).unwrap()
}

/// The second part of an EBOOT.
fn icon(eboot: &[u8]) -> image::RgbaImage {
    let [start, end] = [3, 4].map(|word| u32::from_le_bytes(eboot.as_chunks().0[word]) as usize);
    image::load_from_memory(&eboot[start..end]).unwrap().into_rgba8()
}

#[test]
fn a_package_has_its_title_its_icon_and_only_what_the_level_needs_and_is_the_same_each_time() {
    let project = level();
    project.write("assets/unused.tex", "not even a texture");
    project.write("game/save.dat", "kept");
    image::RgbaImage::from_pixel(20, 20, image::Rgba([9, 8, 7, 255]))
        .save(project.path("icon.png"))
        .unwrap();
    let package =
        || project.package("assets/a.level --title Café --icon icon.png", &[]).expect(0, &[]);
    package();
    let first = ["game/EBOOT.PBP", "game/game.pack"].map(|file| read(&project, file));
    assert!(package().stdout.contains("0 cooked, 3 reused"));
    assert!(first == ["game/EBOOT.PBP", "game/game.pack"].map(|file| read(&project, file)));

    assert_eq!(chrysalis_eboot::read_title(&project.path("game/EBOOT.PBP")).unwrap(), "Café");
    let icon = icon(&first[0]);
    assert_eq!(
        (icon.dimensions(), icon[(72, 40)].0, icon[(0, 0)][3]),
        ((144, 80), [9, 8, 7, 255], 0)
    );
    assert_eq!(read(&project, "game/save.dat"), b"kept");
}

#[test]
fn what_cannot_be_packaged_is_refused_before_anything_is_built_or_replaced() {
    let project = level();
    project.write("game/EBOOT.PBP", "old");
    project.write("assets/bad.level", "node {\n entity { mesh props/cart.mesh } }");
    project.write("own/Cargo.toml", "");
    project.write("own/chrysalis.ron", "(\n titel: \"x\")");
    project.package("assets/bad.level", &[]).expect(1, &["bad.level:2", "props/card.mesh"]);
    project.package("gone.level", &[]).expect(1, &["missing-file"]);
    project.package("assets", &[]).expect(1, &["no Cargo.toml"]);
    project.package("own", &[]).expect(1, &["chrysalis.ron:2", "titel"]);
    project.package("own --fov 30", &[]).expect(2, &["not a project"]);
    project.package("assets/a.level --icon assets/a.level", &[]).expect(1, &["bad-icon"]);
    project
        .package(&format!("assets/a.level --title {}", "x".repeat(200)), &[])
        .expect(1, &["bad-title"]);
    assert_eq!(read(&project, "game/EBOOT.PBP"), b"old");
}

#[test]
fn a_damaged_pack_is_refused_on_the_screen_and_in_a_file() {
    let project = level();
    project.package("assets/a.level", &[]).expect(0, &[]);
    let whole = read(&project, "game/game.pack");
    let mut flipped = whole.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for (pack, words) in [(&whole[..whole.len() / 2], "cut-short"), (&flipped[..], "start.level")] {
        project.write("game/game.pack", pack);
        let run = Emulator::new(project.path("game")).may_crash().frames(FRAMES);
        assert!(run.text("crash.txt").contains(words), "{}", run.stdout);
        assert!(
            run.screen.pixels().any(|pixel| *pixel != run.screen[(0, 0)]),
            "the screen is blank"
        );
    }
}

#[test]
fn the_sample_level_plays_and_the_stick_flies_through_it() {
    let project = Project::new();
    let level = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/courtyard.level");
    project.package("--title Courtyard", &[&level]).expect(0, &["psp-cube-map"]);
    let still = Emulator::new(project.path("game")).frames(100);
    let flown = Emulator::new(project.path("game")).press("stick-up", 70..95).frames(100);
    let changed = still.screen.pixels().zip(flown.screen.pixels()).filter(|(a, b)| a != b).count();
    assert!(changed > 480 * 272 / 3 && flown.files.is_empty(), "{changed}\n{}", flown.stdout);
}
