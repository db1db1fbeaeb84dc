use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::project::*;

/// That its code builds, for the desktop and the PSP, is shown by `examples/starter`.
#[test]
fn a_new_project_has_all_that_it_names_and_a_manifest_that_cargo_reads() {
    let (project, title) = (Project::new(), "2nd Café's \"game\"");
    let folder = project.path("games").join(if cfg!(windows) { "2nd Café's game" } else { title });
    project.run_on("new", &[&folder]).expect(0, &[]);
    assert!(
        project.run_on("check", &[&folder]).expect(0, &[]).stdout.contains("0 errors, 0 warnings")
    );
    let settings = chrysalis_desktop::Project::open(&folder).unwrap();
    assert_eq!(settings.title.as_deref(), folder.file_name().unwrap().to_str());

    let mut cargo = Command::new("cargo");
    let output = cargo
        .args(["metadata", "--no-deps", "--format-version=1"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let package = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"][0];
    assert_eq!(package["name"], "game-2nd-caf-s-game");
    assert!(
        Path::new(package["dependencies"][1]["path"].as_str().unwrap())
            .join("src/lib.rs")
            .is_file()
    );
}

#[test]
fn it_fills_an_empty_folder_and_leaves_any_other_alone() {
    let project = Project::new();
    project.run("new assets").expect(1, &["error[unwritable]", "not an empty folder"]);
    assert!(!project.path("assets/Cargo.toml").exists());
    std::fs::create_dir(project.path("empty")).unwrap();
    project.run("new empty").expect(0, &[]);
    assert_eq!(project.path("empty").read_dir().unwrap().count(), 6);
    project
        .run_with("new lost", |command| command.env("CHRYSALIS_SOURCES", "nowhere"))
        .expect(1, &["error[no-engine]"]);
    assert!(!project.path("lost").exists());
}
