use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::*;

fn assets(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets").join(path)
}

/// For each submesh, the position of each corner of each face.
fn corners(obj: &str) -> Vec<Vec<[f64; 3]>> {
    let (mut positions, mut submeshes) = (Vec::new(), Vec::<Vec<_>>::new());
    for line in obj.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["g", _] => submeshes.push(Vec::new()),
            ["v", x, y, z] => positions.push([x, y, z].map(|number| number.parse().unwrap())),
            ["f", a, b, c] => {
                let corner = |text: &str| {
                    positions[text.split('/').next().unwrap().parse::<usize>().unwrap() - 1]
                };
                submeshes.last_mut().unwrap().extend([a, b, c].map(corner));
            }
            _ => {}
        }
    }
    submeshes
}

#[test]
fn a_posed_export_matches_blender() {
    let Some(corpus) = chrysalis_testing::corpus() else { return };
    let project = Project::new();
    for (folder, mesh, clip, size) in
        [("fox", "fox", "Survey", 150.0), ("tentacle8", "tentacle_psp", "bend", 4.0)]
    {
        let folder = corpus.join("blender").join(folder);
        let truth: Value =
            serde_json::from_slice(&std::fs::read(folder.join("truth.json")).unwrap()).unwrap();
        let samples: Vec<_> = truth["samples"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|sample| sample["animation"] == clip)
            .collect();
        assert!(!samples.is_empty());
        for sample in samples {
            let arguments =
                format!("export --out a.obj --animation {clip} --time {}", sample["time"]);
            project
                .run_on(&arguments, &[&folder.join(format!("export/{mesh}.mesh"))])
                .expect(0, &[]);
            let found = corners(&std::fs::read_to_string(project.path("a.obj")).unwrap());
            for (vertex, expected) in truth["vertices"]
                .as_array()
                .unwrap()
                .iter()
                .zip(sample["positions"].as_array().unwrap())
            {
                let [submesh, index] =
                    ["submesh", "index"].map(|field| vertex[field].as_u64().unwrap() as usize);
                assert!((0..3).all(|axis| {
                    (found[submesh][index][axis] - expected[axis].as_f64().unwrap()).abs()
                        < 1e-4 * size
                }));
            }
        }
    }
}

#[test]
fn a_posed_export_has_travelled_as_far_as_its_clip_says() {
    let project = Project::new();
    let visor = |time: &str| {
        project
            .run_on(
                &format!("export --out a.obj --animation walk --time {time}"),
                &[&assets("robot/robot.mesh")],
            )
            .expect(0, &[]);
        corners(&std::fs::read_to_string(project.path("a.obj")).unwrap())[1][0][2]
    };
    assert!((visor("0.5") - visor("0") - 1.3 / 2.0).abs() < 1e-3);
    assert!((visor("99") - visor("0") - 1.3).abs() < 1e-3);
}

#[test]
fn an_unknown_clip_is_an_error_that_lists_the_clips() {
    let project = Project::new();
    for command in ["export --out a.obj", "render --out a.png"] {
        let listed = r#""idle", "walk", "run", "wave""#;
        project
            .run_on(&format!("{command} --animation Walk"), &[&assets("robot/robot.mesh")])
            .expect(1, &[listed, "did you mean \"walk\""]);
        project
            .run_on(&format!("{command} --time nan"), &[&assets("robot/robot.mesh")])
            .expect(2, &["--time"]);
    }
    project
        .run("export assets/props/card.mesh --out a.obj --time 1")
        .expect(1, &["missing-animation"]);
}

#[test]
fn render_shows_a_level_or_a_clip_at_a_time_and_the_same_every_run() {
    let project = Project::new();
    let draw = |file: &str, options: &str| {
        project
            .run_on(&format!("render --out a.png --size 96x96 {options}"), &[&assets(file)])
            .expect(0, &[]);
        project.picture("a.png")
    };
    // The robot's loops are 2 and 0.8 seconds long.
    let level = |time: &str| {
        draw("courtyard.level", &format!("--eye 1,1.4,-1.5 --at 1,1.2,-3.6 --time {time}"))
    };
    assert!(level("0.2") == level("4.2") && level("0.2") != level("0.6"));
    let mesh =
        |options: &str| draw("robot/robot.mesh", &format!("--eye 0,1,3 --at 0,1,0{options}"));
    assert!(
        mesh(" --animation wave --time 0.2") != mesh(" --animation wave --time 0.6")
            && mesh(" --time 0.5") != mesh("")
    );
}
