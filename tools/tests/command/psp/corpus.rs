//! Real models, on the GE and in the PSP look.

use std::path::Path;

use chrysalis_testing::corpus;

use super::studio::SUN;
use crate::project::Project;

/// A project with a copy of an asset root, and a level of one entity.
fn staged(root: &Path, entity: &str) -> Project {
    let project = Project::new();
    copy(root, &project.path("assets"));
    let world = "world_settings { ambient 0.4 0.4 0.4 background 0.2 0.3 0.4 }";
    project.write("assets/a.level", format!("{world} {SUN} node {{ entity {{ {entity} }} }}"));
    project
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        match entry.path() {
            folder if folder.is_dir() => copy(&folder, &to.join(entry.file_name())),
            file => {
                std::fs::write(to.join(entry.file_name()), std::fs::read(file).unwrap()).unwrap()
            }
        }
    }
}

fn held(clip: &str, time: f32, weight: f32) -> String {
    format!("animation {clip} {{ enable true speed 0 time {time} weight {weight} }}")
}

#[test]
fn the_fox_of_24_bones_in_mid_blend() {
    let Some(corpus) = corpus() else { return };
    let (root, aim) =
        (corpus.join("blender/fox/export"), "assets/a.level --eye 150,70,60 --at 0,35,-5");
    let blended = format!("mesh fox.mesh {} {}", held("Survey", 1.0, 0.5), held("Run", 0.4, 0.5));
    let pair = staged(&root, &blended).both("fox", aim);
    pair.agree();
    assert!(pair.look != staged(&root, "mesh fox.mesh").look(aim), "it is not posed");
}

#[test]
fn the_monster_between_two_of_its_31_morph_keys() {
    let Some(corpus) = corpus() else { return };
    let (root, mesh) =
        (corpus.join("cli/psp"), "mesh cerberus_walk.mesh material cerberus_material_psp");
    let pair = staged(&root, &format!("{mesh} {}", held("default", 1.75, 1.0)))
        .both("monster", "assets/a.level --eye 1,0.3,0.8");
    pair.agree();
    assert!(
        pair.look != staged(&root, mesh).look("assets/a.level --eye 1,0.3,0.8"),
        "it is not posed"
    );
}

#[test]
fn the_other_models_of_the_originals_psp_samples() {
    let Some(corpus) = corpus() else { return };
    let project = staged(&corpus.join("cli/psp"), "mesh cube.mesh");
    for model in ["gothic_woman", "cube", "cone"] {
        project.both(model, &format!("assets/{model}.mesh")).agree();
    }
}
