use serde_json::{Value, json};

use crate::project::*;

#[test]
fn info_says_what_each_kind_of_file_holds() {
    let project = Project::new();
    project.write(
        "a.level",
        "light { } node { node { entity { mesh a.mesh } } entity { mesh a.mesh } }",
    );
    project.write("a.skeleton", "skeleton { num_bones 1 bone \"hip\" { index 0 parent -1 } } animation \"idle\" { length 0.1 }");
    for (file, pointer, expected) in [
        ("assets/props/card.mesh", "/submeshes/0/welded_vertices", json!(4)),
        ("assets/props/card.mesh", "/bounds/max", json!([1.0, 1.0, 0.0])),
        ("assets/props/card.material", "/materials/0/textures", json!(["art/Two.tex"])),
        ("assets/art/two.tex", "/format", json!("PF_R8G8B8A8")),
        ("a.level", "/entities", json!(2)),
        ("a.skeleton", "/animations/0/length", json!(0.1)),
    ] {
        let facts: Value = serde_json::from_str(
            &project.run(&format!("info {file} --json")).expect(0, &[]).stdout,
        )
        .unwrap();
        assert_eq!(facts.pointer(pointer), Some(&expected));
    }
    assert!(project.run("info assets/art/two.tex").stdout.contains("width: 1\nheight: 2\n"));
}

#[test]
fn a_texture_is_exported_upright() {
    let project = Project::new();
    project.run("export assets/art/two.tex --out new/two.png").expect(0, &[]);
    assert_eq!(project.picture("new/two.png").into_raw(), [GREEN, RED].concat());
}

#[test]
fn a_mesh_is_exported_with_its_names_as_mere_text() {
    let project = Project::new();
    project.card("a.mesh", "odd name\nv 9 9 9");
    project.run("export a.mesh --out a.obj").expect(0, &[]);
    let obj = std::fs::read_to_string(project.path("a.obj")).unwrap();
    let lines =
        |start: &str| obj.lines().filter(|line| line.starts_with(start)).collect::<Vec<_>>();
    assert_eq!(lines("v "), ["v -1 -1 0", "v 1 -1 0", "v 1 1 0", "v -1 1 0"]);
    assert_eq!(lines("f "), ["f 1/1/1 2/2/2 3/3/3", "f 1/1/1 3/3/3 4/4/4"]);
    assert_eq!(lines("usemtl "), ["usemtl odd name_v 9 9 9"]);
}

#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let project = Project::new();
    project.write("out/a.png", "precious");
    project.write("bad.tex", [5, 4, 0, 4, 0, 0, 0, 1]);
    project.run("export bad.tex --out out/a.png").expect(1, &["error[cut-short]"]);
    project
        .run("export assets/art/two.tex --out out/a.png/b.png")
        .expect(1, &["error[unwritable]"]);
    project.run("export assets/art/two.tex --out out/a.obj").expect(2, &[".png"]);
    assert_eq!(std::fs::read(project.path("out/a.png")).unwrap(), b"precious");
    assert_eq!(project.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn exported_corpus_textures_match_an_independent_decoder() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    let project = Project::new();
    for (root, name) in [
        ("psp", "floor"),
        ("psp", "sphere_env_map"),
        ("windows", "gothic_alpha"),
        ("android", "cerberus"),
    ] {
        project
            .run_on("export --out a.png", &[&corpus.join(format!("cli/{root}/{name}.tex"))])
            .expect(0, &[]);
        let expected =
            image::open(corpus.join(format!("decoded/{root}_{name}.png"))).unwrap().into_rgba8();
        let found = project.picture("a.png");
        assert!(
            found.len() == expected.len()
                && found.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{name}"
        );
    }
}
