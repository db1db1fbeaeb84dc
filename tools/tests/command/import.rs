//! `import`, `meshtool` and `texturetool`. What becomes of each format is tested in `chrysalis_import`.

use std::process::Command;

use crate::project::{GREEN, Project, RED};

const CARD: &str = "mtllib my card.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

fn project() -> Project {
    let project = Project::new();
    project.write("art/card.obj", CARD);
    project.write("art/my card.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd C:\\Users\\me\\Flag.PNG\n");
    image::RgbaImage::from_fn(16, 16, |_, y| image::Rgba(if y < 8 { GREEN } else { RED }))
        .save(project.path("art/flag.png"))
        .unwrap();
    project
}

#[test]
fn an_imported_model_passes_check_and_shows_its_texture_upright() {
    let project = project();
    let said = project.run("import art/card.obj --out game").expect(0, &[]).stdout;
    assert!(
        said.contains("card.mesh, card.material and 1 more") && said.contains("1 imported"),
        "{said}"
    );
    assert_eq!(project.run("check game").expect(0, &[]).stderr, "");
    project
        .run("render game/card.mesh --eye 0,0,3 --at 0,0,0 --size 32x32 --out a.png")
        .expect(0, &[]);
    let [top, bottom] = [8, 24].map(|y| project.picture("a.png")[(16, y)].0);
    assert!(top[1] > 200 && top[0] < 50 && bottom[0] > 200 && bottom[1] < 50, "{top:?} {bottom:?}");
}

#[test]
fn flags_are_remembered_until_they_are_turned_off_or_reset() {
    let project = project();
    let import = |flags: &str| {
        let said = project
            .run(format!("import art/flag.png --out game {flags}").trim())
            .expect(0, &[])
            .stdout;
        let texture = chrysalis_core::texture::Texture::read(
            &std::fs::read(project.path("game/flag.tex")).unwrap(),
        )
        .value
        .unwrap();
        (said.contains("1 unchanged"), texture.format().name(), texture.levels())
    };
    assert_eq!(import("--format dxt1 --mipmaps"), (false, "PF_DXT1", 5));
    assert_eq!(import(""), (true, "PF_DXT1", 5));
    assert_eq!(import("--mipmaps=false"), (false, "PF_DXT1", 1));
    assert_eq!(import("--reset"), (false, "PF_R8G8B8A8", 1));
}

#[test]
fn a_bad_source_fails_with_its_place_and_the_others_are_imported() {
    let project = project();
    project.write("art/bad.obj", "v 0 0 0\nf 1 2 x\n");
    project.write("scene.blend", "");
    project
        .run("import art scene.blend gone.fbx --out game")
        .expect(1, &["bad.obj:2", "add-on", "missing-file"]);
    assert!(project.path("game/card.mesh").exists());
    for usage in
        ["import art", "import art --out game --scale 0", "import art --out game --format jpeg"]
    {
        project.run(usage).expect(2, &["error"]);
    }
}

#[test]
fn the_original_tools_run_as_subcommands_and_under_their_own_names() {
    let project = project();
    project.run("meshtool -dst a.mesh -src art/card.obj").expect(0, &[]);
    project.run("meshtool -src gone.obj -dst b.mesh").expect(1, &["gone.obj"]);
    project.run("meshtool -src art/card.obj").expect(2, &["-dst"]);
    assert!(project.run("texturetool --help").expect(0, &[]).stdout.contains("-swizzled"));

    project.write("raw", RED);
    let renamed = project.path("TextureTool.exe");
    #[cfg(unix)]
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_chrysalis"), &renamed).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(env!("CARGO_BIN_EXE_chrysalis"), &renamed).unwrap();
    let flags = "-data raw -out a.tex -format PF_R8G8B8A8 -width 1 -height 1".split(' ');
    assert!(
        Command::new(renamed).args(flags).current_dir(project.path("")).status().unwrap().success()
    );
    assert_eq!(
        std::fs::read(project.path("a.tex")).unwrap(),
        [5, 1, 0, 1, 0, 0, 0, 255, 0, 0, 255]
    );
}
