#![allow(clippy::result_large_err, reason = "the tool's own error is passed on")]

use std::ffi::OsString;
use std::path::Path;

use chrysalis_core::mesh::{Chunk, MeshFile, Vertex};
use chrysalis_import::legacy::{Failure, meshtool};
use chrysalis_testing::corpus;

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

/// What it wrote, and the codes of its warnings.
fn run(input: &Path, flags: &str) -> Result<(Vec<u8>, Vec<&'static str>), Failure> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out");
    let mut arguments: Vec<_> = flags.split_whitespace().map(OsString::from).collect();
    arguments.extend(["-dst".into(), output.clone().into(), "-src".into(), input.into()]);
    let findings = meshtool::run(&arguments).inspect_err(|_| assert!(!output.exists()))?;
    Ok((std::fs::read(output).unwrap(), findings.iter().map(|own| own.diagnostic.code).collect()))
}

/// Runs it on `a1.obj`, or with `-morphanim` on all the texts.
fn run_on(texts: &[&str], flags: &str) -> Result<(Vec<u8>, Vec<&'static str>), Failure> {
    let folder = tempfile::tempdir().unwrap();
    for (number, text) in (1..).zip(texts) {
        std::fs::write(folder.path().join(format!("a{number}.obj")), text).unwrap();
    }
    run(&folder.path().join(if flags.contains("-morphanim") { "a" } else { "a1.obj" }), flags)
}

fn chunks(bytes: &[u8]) -> Vec<Chunk> {
    match MeshFile::read(bytes).into_result().unwrap() {
        MeshFile::Chunks { chunks, .. } => chunks,
        other => panic!("{other:?}"),
    }
}

fn assert_near(ours: &[f32], theirs: &[f32], tolerance: f32, name: &str) {
    assert!(
        ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() <= tolerance),
        "{name}: {ours:?}, not {theirs:?}"
    );
}

fn assert_alike(ours: &[Vertex], theirs: &[Vertex], name: &str) {
    assert_eq!(ours.len(), theirs.len(), "{name}");
    for (ours, theirs) in ours.iter().zip(theirs) {
        assert_eq!(ours.color, theirs.color, "{name}");
        assert_near(&ours.uv, &theirs.uv, 2e-7, name);
        assert_near(&ours.position, &theirs.position, 2e-7, name);
        assert_near(&ours.normal, &theirs.normal, 1e-5, name);
    }
}

#[test]
fn the_meshes_of_the_original_are_reproduced() {
    let Some(corpus) = corpus() else { return };
    let files = chrysalis_testing::files(&corpus.join("cli"), "mesh");
    assert!(files.len() >= 12);
    for file in files.iter().filter(|file| !file.ends_with("quad.mesh")) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let (input, flags) = match name {
            "grow" => ("cli/probes/inputs/grow".into(), "-morphanim -length 2 -numKeys 3"),
            "cerberus_walk" => (
                format!("sources/original_assets/animations/cerberus/{name}"),
                "-morphanim -length 3.0 -numKeys 31",
            ),
            _ if file.parent().unwrap().ends_with("probes") => {
                (format!("cli/probes/inputs/{name}.obj"), "")
            }
            _ => (format!("sources/original_assets/meshes/{name}.obj"), ""),
        };
        let (ours, theirs) =
            (run(&corpus.join(input), flags).unwrap().0, std::fs::read(file).unwrap());
        assert_eq!(ours.len(), theirs.len(), "{name}");
        for (ours, theirs) in chunks(&ours).iter().zip(&chunks(&theirs)) {
            assert_alike(ours.vertices(), theirs.vertices(), name);
            match (ours, theirs) {
                (Chunk::Submesh { material: a, .. }, Chunk::Submesh { material: b, .. }) => {
                    assert_eq!(a, b)
                }
                (Chunk::MorphKey { time: a, .. }, Chunk::MorphKey { time: b, .. }) => {
                    assert_eq!(a, b)
                }
                (
                    Chunk::Bounds { center: a, radius: r },
                    Chunk::Bounds { center: b, radius: s },
                ) => {
                    assert_near(&[a[0], a[1], a[2], *r], &[b[0], b[1], b[2], *s], 2e-7, name);
                }
                _ => assert_eq!(ours, theirs, "{name}"),
            }
        }
    }
}

#[test]
fn a_quad_is_what_the_original_makes_of_its_two_triangles() {
    let Some(corpus) = corpus() else { return };
    let ours = chunks(&run(&corpus.join("cli/probes/inputs/quad.obj"), "").unwrap().0);
    let theirs = chunks(&std::fs::read(corpus.join("cli/probes/no_normals.mesh")).unwrap());
    assert_alike(ours[1].vertices(), theirs[1].vertices(), "quad");
}

#[test]
fn the_header_of_the_original_is_reproduced() {
    let Some(corpus) = corpus() else { return };
    let ours =
        run(&corpus.join("cli/probes/inputs/no_material.obj"), "-header -arrayName tri").unwrap().0;
    let (ours, theirs) = (
        String::from_utf8(ours).unwrap(),
        std::fs::read_to_string(corpus.join("cli/probes/no_material.h")).unwrap(),
    );
    assert_eq!(ours.len(), theirs.len());
    let vertex = |row: &str| {
        let bytes = row
            .trim_end_matches([',', '\r'])
            .split(',')
            .map(|byte| u8::from_str_radix(&byte[2..], 16).unwrap());
        let bytes: Vec<_> = bytes.collect();
        bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect::<Vec<_>>()
    };
    for (ours, theirs) in ours.split('\n').zip(theirs.split('\n')) {
        if ours.starts_with("0x") {
            assert!(
                vertex(ours).into_iter().zip(vertex(theirs)).all(|(a, b)| a.abs_diff(b) <= 1),
                "{ours}"
            );
        } else {
            assert_eq!(ours, theirs);
        }
    }
}

#[test]
fn corners_with_only_a_normal_are_accepted_and_the_normal_is_ignored() {
    let chunks =
        chunks(&run_on(&[&format!("{SQUARE}vn 1 0 0\nf 1//1 2//1 3//1 4//1")], "").unwrap().0);
    assert_eq!(chunks[0], Chunk::Bounds { center: [0.5, 0.5, 0.0], radius: 0.5_f32.sqrt() });
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    assert_eq!(chunks[1].vertices(), corners.map(|[x, y]| Vertex::new([x, y, 0.0])));
}

#[test]
fn the_box_reaches_the_origin_in_y_and_z_only() {
    let chunks = chunks(&run_on(&["v 4 1 1\nv 6 1 1\nv 6 2 1\nf 1 2 3"], "").unwrap().0);
    assert_eq!(chunks[0], Chunk::Bounds { center: [2.5, 0.5, 0.25], radius: 0.75 });
}

#[test]
fn a_model_without_size_is_not_divided_by_zero() {
    let chunks = chunks(&run_on(&["v 0 0 0\nf 1 1 1"], "").unwrap().0);
    assert_eq!(chunks[1].vertices()[0].position, [0.0; 3]);
}

#[test]
fn a_morph_says_that_it_keeps_one_material() {
    let text = format!("{SQUARE}usemtl unused\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4");
    let (bytes, warnings) = run_on(&[&text, &text], "-morphanim -length 1 -numKeys 2").unwrap();
    assert!(
        matches!(&chunks(&bytes)[2], Chunk::Submesh { material, .. } if material.as_bytes() == b"a")
    );
    assert_eq!(warnings, ["dropped-geometry"]);
}

#[test]
fn a_wrong_command_line_is_refused() {
    assert!(matches!(meshtool::run(&[]), Err(Failure::Usage(why)) if why.contains("-src")));
    for (flags, words) in [
        ("-numkeys 2", "did you mean `-numKeys`"),
        ("-length", "`-length` needs a value"),
        ("-morphanim -numKeys 2", "`-length` is required"),
        ("-morphanim -length 1,5 -numKeys 2", "`1,5`"),
        ("-morphanim -length 0 -numKeys 2", "more than 0"),
        ("-morphanim -length 1 -numKeys 0", "`-numKeys`"),
        ("-morphanim -header", "cannot hold"),
        ("-header", "`-arrayName` is required"),
        ("-header -arrayName 3d", "C identifier"),
        ("-header -arrayName a[];", "C identifier"),
        ("-header -arrayName float", "C identifier"),
    ] {
        assert!(
            matches!(run_on(&[], flags), Err(Failure::Usage(why)) if why.contains(words)),
            "{flags}"
        );
    }
}

#[test]
fn bad_input_fails_and_names_its_file() {
    let (triangle, quad) = (&*format!("{SQUARE}f 1 2 3"), &*format!("{SQUARE}f 1 2 3 4"));
    let long_name = &*format!("usemtl {}\n{triangle}", "m".repeat(256));
    let morph = "-morphanim -length 1 -numKeys 4000000000";
    for (texts, flags, file, code) in [
        (&[][..], "", "a1.obj", "missing-file"),
        (&["f 1 2 3"], "", "a1.obj", "bad-index"),
        (&[long_name], "", "a1.obj", "over-limit"),
        (&[triangle, triangle], morph, "a3.obj", "missing-file"),
        (&[triangle, quad], morph, "a2.obj", "unequal-keys"),
    ] {
        let Err(Failure::Input(finding)) = run_on(texts, flags) else { panic!("{code}") };
        assert!(finding.file.ends_with(file) && finding.diagnostic.code == code, "{finding:?}");
    }
}
