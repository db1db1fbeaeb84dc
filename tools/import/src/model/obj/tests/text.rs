use glam::Vec3;

use super::*;

const MODEL: &str = "# café\nmtllib a.mtl\no Würfel #2\nv 0 0 0\nv 1.5 0 0 1 0 0\nv 1 1e0 0\nv 0 +1. 0\nv 1 .5 0\nvt 0.5 1\nvn 0 0 1\n\
    g side\nusemtl m\ns 1\nf 1/1/1 2//1 -3/1 4 5\n";
const LIBRARY: &str = "newmtl m\nKd 1 0.5 0\nKs 1\nNs 20\nd -halo 0.5\nPr 1\nmap_Kd -s 2 2 -clamp on a b.png\nmap_d c.png\n";

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, pair: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(pair).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{MODEL}");
    let texts = [
        marked.clone(),
        MODEL.replace('\n', "\r\n"),
        MODEL.replace('\n', "\r"),
        MODEL.replace('\n', " # a remark \\\n\n\t"),
        MODEL.replace("\nv ", "\n\u{feff}V\t \u{a0}"),
        MODEL.replace(" 0", " \\\r\n0").replace(" -3", "\\ \n -3").replace("o W", "o \\\nW"),
        MODEL.trim_end().into(),
        MODEL.to_owned() + "\u{1a}\0\0",
    ];
    let latin1 = MODEL.chars().map(|c| c as u8).collect();
    let others = [
        latin1,
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(MODEL, u16::to_le_bytes),
    ];
    let (plain, warnings) = read(MODEL);
    assert_eq!(plain.nodes[0].name, "Würfel #2");
    for bytes in texts.map(String::into_bytes).into_iter().chain(others) {
        assert_eq!(
            format!("{:?}", read(&bytes)),
            format!("{:?}", (&plain, &warnings)),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn an_error_has_its_line_and_column() {
    for (line, code, column) in [
        ("v 1 0,5 0", "decimal-comma", 5),
        ("vt -1,5e-3 0", "decimal-comma", 4),
        ("v 1, 2, 3", "bad-number", 3),
        ("v\u{a0}1 x 3", "bad-number", 5),
        ("v 1 2 1e99", "not-finite", 7),
        ("v 1.#QNAN 2 3", "not-finite", 3),
        ("  v 1 2", "number-count", 3),
        ("v1 2 3", "unknown-word", 1),
        ("f 1 2 0", "bad-index", 7),
        ("f 1 -5 2", "bad-index", 5),
        ("f 1 5 2", "bad-index", 5),
        ("f 1 2 99999999999999999999999", "bad-index", 7),
        ("f 1/2 2 3\nvt 0 0", "bad-index", 3),
        ("f 1 2.5 3", "bad-face", 5),
        ("f 1 /2 3", "bad-face", 5),
        ("f 1/1/1/1 2 3", "bad-face", 3),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                refusal(format!("{SQUARE}f 1 2 \\\n3\n{line}").replace('\n', end)),
                (code, 7, column),
                "{line}"
            );
        }
    }
}

#[test]
fn a_file_without_faces_is_refused() {
    for text in ["", SQUARE, "<html>\n</html>"] {
        assert_eq!(refusal(text).0, "no-geometry");
    }
    assert_eq!(refusal(b"\x64\x86\x03\0\0\0\0\0.text").0, "not-text");
}

#[test]
fn no_prefix_or_mutation_panics_or_gives_an_unsound_scene() {
    let damaged = |text: &'static str| {
        (0..text.len()).flat_map(move |at| {
            let (before, after) = (&text.as_bytes()[..at], &text.as_bytes()[at + 1..]);
            let others =
                ["", "\\", "\n", "#", "-", "/", "9", "\"", "\u{a0}", " 3e38 "].map(str::as_bytes);
            others.map(|other| [before, other, after].concat()).into_iter().chain([before.to_vec()])
        })
    };
    let models = damaged(MODEL).map(|model| (model, LIBRARY.into()));
    let folder = folder(&[]);
    for (model, library) in models.chain(damaged(LIBRARY).map(|library| (MODEL.into(), library))) {
        for (name, bytes) in [("a.obj", model), ("a.mtl", library)] {
            // Some file systems wait for the disk when a file is overwritten.
            std::fs::remove_file(folder.path().join(name)).ok();
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let Ok(scene) = super::super::read(&mut Source::new(folder.path().join("a.obj"))) else {
            continue;
        };
        for vertex in triangles(&scene).as_flattened() {
            assert!(
                Vec3::from(vertex.position).is_finite() && Vec3::from(vertex.normal).is_finite()
            );
        }
        assert!(scene.materials.iter().all(|material| material.color.is_finite()));
    }
}
