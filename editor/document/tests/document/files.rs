//! Saving, other programs, and crashes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use chrysalis_document::{Draft, Outside, Session};
use tempfile::TempDir;

use super::*;

fn opened() -> (TempDir, Session) {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join("town.level"), TOWN).unwrap();
    fs::write(root.path().join("town.material"), "material a {}").unwrap();
    let session = Session::open(root.path(), "town.level").unwrap();
    (root, session)
}

fn text(root: &TempDir, path: &str) -> String {
    fs::read_to_string(root.path().join(path)).unwrap()
}

fn nudge(session: &mut Session) {
    change_node(&mut session.document, "b", |node| node.position.x += 1.0);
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
fn recovery_has_its_own_file_and_brings_back_the_edits() {
    let (root, mut session) = opened();
    let folder = TempDir::new().unwrap();
    nudge(&mut session);
    session.open_material("town.material").unwrap();
    session.document.set_material("town.material", "material b {");
    let draft = Draft::of(&session.document);
    draft.write(&session.recovery_file(folder.path())).unwrap();
    assert_eq!(
        (text(&root, "town.level").as_str(), root.path().read_dir().unwrap().count()),
        (TOWN, 2)
    );

    let mut again = Session::open(root.path(), "town.level").unwrap();
    again.recover(&Draft::read(&again.recovery_file(folder.path())).unwrap()).unwrap();
    assert_eq!((Draft::of(&again.document), again.document.is_modified()), (draft, true));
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
            sessions.iter_mut().for_each(|session| session.save("big.level").unwrap());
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
