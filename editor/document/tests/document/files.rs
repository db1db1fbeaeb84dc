//! Saving, other programs, and crashes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use chrysalis_document::{Outside, Session};
use tempfile::TempDir;

use super::*;

pub fn opened() -> (TempDir, Session) {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join("town.level"), TOWN).unwrap();
    fs::write(root.path().join("town.material"), "material a {}").unwrap();
    let session = Session::open(root.path(), "town.level").unwrap();
    (root, session)
}

pub fn text(root: &TempDir, path: &str) -> String {
    fs::read_to_string(root.path().join(path)).unwrap()
}

pub fn nudge(session: &mut Session) {
    change_node(&mut session.document, "b", |node| node.position.x += 1.0);
}

pub fn edit_material(session: &mut Session, path: &str, text: &str) {
    session.open_material(path).unwrap();
    session.document.set_material(path, text);
    session.document.commit();
}

#[test]
fn references_to_missing_assets_survive_saving() {
    let (root, mut session) = opened();
    nudge(&mut session);
    session.save("town.level").unwrap();
    assert_eq!(text(&root, "town.level"), TOWN.replace("position 1 0 0", "position 2.0 0 0"));
    assert!(!session.document.is_modified());
}

#[test]
fn an_outside_edit_is_taken_in_unless_it_would_cost_an_edit() {
    let (root, mut session) = opened();
    let theirs = TOWN.replace("A town", "A city");
    fs::write(root.path().join("town.level"), &theirs).unwrap();
    assert_eq!(session.look_outside(), Ok(Outside::Reloaded));
    assert_eq!((session.document.write(), session.document.is_modified()), (theirs, false));

    nudge(&mut session);
    let mine = session.document.write();
    fs::write(root.path().join("town.level"), TOWN).unwrap();
    assert_eq!(session.look_outside(), Ok(Outside::Conflict("town.level".into())));
    assert_eq!(session.document.write(), mine);
    session.settle("town.level", true).unwrap();
    assert_eq!(
        (session.document.write().as_str(), session.look_outside()),
        (TOWN, Ok(Outside::Unchanged))
    );
    session.document.undo();
    assert_eq!((session.document.write(), session.document.is_modified()), (mine, true));
}

#[test]
fn a_material_is_undone_and_saved_with_the_level() {
    let (root, mut session) = opened();
    session.open_material("town.material").unwrap();
    assert!(!session.document.is_modified());
    session.document.set_material("town.material", "material b {}");
    session.save("town.level").unwrap();
    assert_eq!(text(&root, "town.material"), "material b {}");
    session.document.undo();
    session.save("town.level").unwrap();
    assert_eq!(text(&root, "town.material"), "material a {}");
}

#[test]
fn a_file_that_appears_where_a_new_level_is_meant_to_go_is_a_conflict() {
    let root = TempDir::new().unwrap();
    let mut session = Session::untitled(root.path(), TOWN).unwrap().meant_for("new.level");
    nudge(&mut session);
    assert_eq!((session.conflict_in_saving("new.level"), session.path()), (None, None));
    fs::write(root.path().join("new.level"), "// Theirs.").unwrap();
    assert_eq!(session.conflict_in_saving("new.level").unwrap(), "new.level");
    session.settle("new.level", false).unwrap();
    assert!(session.conflict_in_saving("new.level").is_none() && session.document.is_modified());
}

#[test]
fn saving_under_another_name_minds_only_the_materials() {
    let (root, mut session) = opened();
    nudge(&mut session);
    edit_material(&mut session, "town.material", "material mine {}");
    fs::write(root.path().join("town.level"), "// Theirs.").unwrap();
    assert_eq!(session.conflict_in_saving("copy.level"), None);
    fs::write(root.path().join("town.material"), "material theirs {}").unwrap();
    assert_eq!(session.conflict_in_saving("copy.level").unwrap(), "town.material");
}

#[test]
fn an_outside_edit_of_a_material_is_a_step_only_if_undo_could_drop_it() {
    let (root, mut session) = opened();
    session.open_material("town.material").unwrap();
    fs::write(root.path().join("town.material"), "material first {}").unwrap();
    session.look_outside().unwrap();
    assert_eq!(session.document.next_steps(), [None, None]);

    edit_material(&mut session, "town.material", "material mine {}");
    session.save("town.level").unwrap();
    fs::write(root.path().join("town.material"), "material theirs {}").unwrap();
    session.look_outside().unwrap();
    assert_eq!(session.document.next_steps()[0], Some("Reload"));
    assert!(!session.document.is_modified());
    session.document.undo();
    assert_eq!(session.material_lines("town.material"), "material mine {}");
    assert!(session.document.is_modified());
}

#[test]
fn a_material_keeps_its_line_ends_and_encoding_even_through_errors() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let (root, mut session) = opened();
        let file = root.path().join("town.material");
        fs::write(&file, encode("// café\r\nmaterial a {\r\n")).unwrap();
        session.open_material("town.material").unwrap();
        assert_eq!(session.material_lines("town.material"), "// café\nmaterial a {\n");
        for typed in ["// café\nmaterial \"b\n", "// café\n/* b\n", "// café\nmaterial b\n{}\n"]
        {
            session.set_material_lines("town.material", typed);
            session.save("town.level").unwrap();
            assert_eq!(fs::read(&file).unwrap(), encode(&typed.replace('\n', "\r\n")));
        }
    }
}

#[test]
fn a_material_that_cannot_be_saved_leaves_the_level_unwritten() {
    let (root, mut session) = opened();
    edit_material(&mut session, "town.material", "material b {}");
    let file = root.path().join("town.material");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
    assert!(session.save("copy.level").unwrap_err().starts_with("town.material: cannot save"));
    assert!(!root.path().join("copy.level").exists() && session.path() == Some("town.level"));
    fs::write(root.path().join("copy.level"), "// Theirs.").unwrap();
    assert_eq!(session.look_outside(), Ok(Outside::Unchanged));
}

#[test]
fn a_level_that_has_to_be_written_afresh_warns_and_is_backed_up() {
    // Nothing may follow the mark that ends a DOS file.
    let (root, old) = (TempDir::new().unwrap(), "// Mine.\nnode a {}\n\x1a\u{a0}");
    fs::write(root.path().join("a.level"), old).unwrap();
    fs::write(root.path().join("a.level.1.bak"), "older").unwrap();
    let mut session = Session::open(root.path(), "a.level").unwrap();
    session.document.add(session.document.root(), Thing::Node(Node::default())).unwrap();
    for _ in 0..2 {
        assert!(session.save("a.level").unwrap().unwrap().ends_with("is in a.level.2.bak."));
    }
    assert_eq!(text(&root, "a.level"), session.document.level().write());
    assert_eq!(["a.level.1.bak", "a.level.2.bak"].map(|path| text(&root, path)), ["older", old]);
}

#[test]
fn errors_name_the_file_and_a_failed_save_leaves_the_work_unsaved() {
    let (root, mut session) = opened();
    fs::write(root.path().join("bad.level"), "node {\n position 1 x 3 }").unwrap();
    assert!(Session::open(root.path(), "bad.level").err().unwrap().starts_with("bad.level:2:"));
    nudge(&mut session);
    assert!(
        session
            .save("town.material/a.level")
            .unwrap_err()
            .starts_with("town.material/a.level: cannot save")
    );
    assert!(session.document.is_modified() && session.path() == Some("town.level"));
}

#[test]
fn killed_in_the_middle_of_saving_the_file_is_whole() {
    const FOLDER: &str = "SAVE_FOR_EVER_IN";
    let versions = ["a", "b"].map(|name| format!("// {}\nnode {name} {{}}", name.repeat(1 << 20)));
    if let Some(root) = std::env::var_os(FOLDER) {
        let mut sessions = versions.map(|text| Session::untitled(root.as_ref(), &text).unwrap());
        loop {
            sessions.iter_mut().for_each(|session| _ = session.save("big.level").unwrap());
            eprintln!("saved");
        }
    }
    let root = TempDir::new().unwrap();
    for round in 0..6 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["killed_in_the_middle", "--nocapture"]).env(FOLDER, root.path());
        let mut saver = saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stderr.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "saved");
        // A reader sees at each moment what a crash at that moment would leave.
        for _ in 0..10 + round {
            assert!(versions.contains(&text(&root, "big.level")));
            std::thread::sleep(Duration::from_millis(2));
        }
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(versions.contains(&text(&root, "big.level")));
    }
}
