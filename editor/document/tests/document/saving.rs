//! What an edit does to the text.

use chrysalis_core::level::{Entity, LevelFile, Value};
use glam::{Vec3, vec3};

use super::*;

/// The text has to be [`TOWN`], but for these replacements.
#[track_caller]
fn expect(document: &Document, changes: &[(&str, &str)]) {
    let expected = changes.iter().fold(TOWN.to_string(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    });
    assert_eq!(document.write(), expected);
}

#[test]
fn an_untouched_level_keeps_every_byte_in_every_encoding() {
    let accented = TOWN.replace("A town", "Un café");
    let utf16 = "\u{feff}".encode_utf16().chain(accented.encode_utf16()).flat_map(u16::to_le_bytes);
    let files = [
        accented.clone().into_bytes(),
        accented.replace('\n', "\r\n").into_bytes(),
        accented.replace('\n', "\r").into_bytes(),
        accented.chars().map(|c| c as u8).chain([0x1a]).collect(),
        utf16.collect(),
        Vec::new(),
    ];
    for bytes in files {
        assert_eq!(Document::read(&bytes).unwrap().to_bytes(), bytes);
    }
}

#[test]
fn moving_changes_one_number() {
    let mut document = town();
    change_node(&mut document, "statue", |node| node.position.x = 1.5);
    expect(&document, &[("position 0 0 -4 // measured", "position 1.5 0 -4 // measured")]);
}

#[test]
fn a_new_setting_follows_the_layout_of_its_block() {
    let mut document = town();
    change_node(&mut document, "square", |node| node.entities[0].cast_shadows = true);
    change_node(&mut document, "statue", |node| node.scale = Vec3::splat(3.0));
    expect(
        &document,
        &[
            ("art/ground.mesh }", "art/ground.mesh cast_shadows true }"),
            ("// measured\n", "// measured\n        scale 3.0 3.0 3.0\n"),
        ],
    );
}

#[test]
fn new_lines_have_the_files_line_ends_and_encoding() {
    let mut document = Document::read(b"// caf\xe9\r\nnode\r\n{\r\n}\r\n").unwrap();
    let node = document.children(document.root())[0];
    document.add(node, Thing::Node(Node::default())).unwrap();
    assert_eq!(
        document.to_bytes(),
        b"// caf\xe9\r\nnode\r\n{\r\n    node\r\n    {\r\n    }\r\n}\r\n"
    );

    change(&mut document, node, |thing| *thing.name_mut().unwrap() = Some("門".into()));
    let level = LevelFile::read(&document.to_bytes()).value.unwrap();
    assert_eq!(level.nodes[0].name.as_deref(), Some("門"));
}

#[test]
fn one_field_of_a_component_changes_alone() {
    let mut document = town();
    change_node(&mut document, "statue", |node| {
        node.components[0].words[1] = Value::Bare("5".into()).into()
    });
    expect(&document, &[("worth 3 // coins", "worth 5 // coins")]);
}

#[test]
fn swapping_a_components_lines_touches_nothing_outside_it() {
    let mut document = town();
    change_node(&mut document, "statue", |node| node.components[0].words.rotate_left(2));
    let text = document.write();
    let (before, after) =
        (TOWN.find("worth").unwrap(), TOWN.find("\n        }\n    } //").unwrap());
    assert!(text.starts_with(&TOWN[..before]) && text.ends_with(&TOWN[after..]), "{text}");
    assert!(text.find("tint") < text.find("worth") && text.contains("// coins"), "{text}");
}

#[test]
fn a_camera_that_is_moved_does_not_turn_to_its_old_target() {
    let mut document = town();
    let id = named(&document, "view");
    let before = document.level().cameras[0].orientation;
    document.place(id, glam::Affine3A::from_translation(Vec3::X) * document.world(id)).unwrap();
    let text = document.write();
    let camera = &LevelFile::read(text.as_bytes()).value.unwrap().cameras[0];
    assert_eq!((camera.position, camera.orientation), (vec3(1.0, 2.0, 5.0), before));
    assert!(
        text.contains("camera \"view\" { position 1.0 2 5  orientation ")
            && text.contains("# dusk")
    );
}

#[test]
fn a_deleted_node_takes_only_its_own_comments() {
    let mut document = town();
    document.remove(&[named(&document, "statue")]);
    let gone =
        &TOWN[TOWN.find("\n\n    // Faces").unwrap()..TOWN.find("\n    node \"a\"").unwrap()];
    expect(&document, &[(gone, "")]);
}

#[test]
fn a_node_takes_its_comments_and_unknown_words_to_a_new_parent_and_into_copies() {
    let mut document =
        Document::read(b"node a\n{\n}\n\n// Mine.\nnode b\n{\n    odd 1\n}\n").unwrap();
    let [a, b] = ["a", "b"].map(|name| named(&document, name));
    document.reparent(b, a, None).unwrap();
    document.duplicate(&[b]).unwrap();
    let moved = "    // Mine.\n    node b\n    {\n        odd 1\n    }\n";
    assert_eq!(document.write(), format!("node a\n{{\n{moved}{moved}}}\n"));
}

#[test]
fn lists_and_settings_change_in_place() {
    let mut document = town();
    let root = document.root();
    document.add(root, Thing::Collision("art/roof.mesh".into())).unwrap();
    change(&mut document, root, |thing| {
        let Thing::Level(settings) = thing else { panic!() };
        settings.world.ambient.z = 0.5;
    });
    expect(
        &document,
        &[("0.2 0.25 ", "0.2 0.5 1.0 "), ("wall.mesh\"\n", "wall.mesh\"\n    \"art/roof.mesh\"\n")],
    );
}

#[test]
fn of_several_entities_the_right_one_goes() {
    let mut document =
        Document::read(b"node {\n entity { mesh a.mesh }\n entity { mesh b.mesh } // b\n}")
            .unwrap();
    let id = document.children(document.root())[0];
    change(&mut document, id, |thing| {
        let Thing::Node(node) = thing else { panic!() };
        node.entities = vec![Entity::new("b.mesh")];
    });
    assert_eq!(document.write(), "node {\n entity { mesh b.mesh } // b\n}");
}

#[test]
fn a_place_in_the_text_leads_to_its_thing() {
    let document = town();
    let offsets = ["art/statue.mesh", "direction -1", "art/missing", "town.material"]
        .map(|word| TOWN.find(word).unwrap());
    let found = document.locate(TOWN, &offsets);
    assert_eq!(found[..2], [named(&document, "statue"), named(&document, "sun")]);
    assert_eq!(*document.thing(found[2]), Thing::Collision("art/missing wall.mesh".into()));
    assert_eq!(found[3], document.root());
}
