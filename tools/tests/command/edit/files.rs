//! No work is lost.

use chrysalis_editor::egui::Key;

use super::desk::{CTRL, Desk, LEVEL};
use crate::project::Project;

fn on_disk(project: &Project) -> String {
    std::fs::read_to_string(project.path("assets/a.level")).unwrap()
}

fn edited(project: &Project) -> Desk {
    let mut desk = Desk::with(project, LEVEL);
    desk.click_at(desk.row("left"));
    desk.fill("Position", "-7");
    assert_eq!(desk.text(), LEVEL.replace("-2", "-7.0"));
    desk
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let project = Project::new();
    let mut desk = edited(&project);
    let mine = desk.text();
    desk.key(CTRL, Key::Q);
    desk.click("Cancel");
    assert_eq!((desk.text(), on_disk(&project).as_str()), (mine.clone(), LEVEL));
    desk.key(CTRL, Key::N);
    desk.click("Save");
    assert_eq!((desk.level().nodes.len(), on_disk(&project)), (0, mine.clone()));
    ["File", "Open Recent", "a.level"].into_iter().for_each(|label| desk.click(label));
    assert_eq!(desk.text(), mine);
}

#[test]
fn after_a_crash_the_work_is_offered_and_the_file_is_as_it_was() {
    let project = Project::new();
    let mut desk = edited(&project);
    let is_kept =
        |file: std::fs::DirEntry| file.path().extension().is_some_and(|end| end == "json");
    let any_kept =
        || project.path("home/recovery").read_dir().into_iter().flatten().flatten().any(is_kept);
    desk.until("keeping the work", |_| any_kept());
    let mine = desk.text();
    drop(desk);

    let mut desk = Desk::open(&project, None, None, |_| {});
    desk.click("Recover");
    assert_eq!((desk.text(), on_disk(&project).as_str()), (mine.clone(), LEVEL));
    desk.key(CTRL, Key::S);
    desk.until("forgetting it", |_| !any_kept());
    assert_eq!(on_disk(&project), mine);
}

#[test]
fn an_outside_edit_prompts_and_is_never_saved_over_unasked() {
    let project = Project::new();
    let mut desk = edited(&project);
    let theirs = LEVEL.replace("Mine", "Theirs");
    project.write("assets/a.level", &theirs);
    desk.key(CTRL, Key::S);
    assert_eq!(on_disk(&project), theirs);
    desk.click("Load Theirs");
    assert_eq!(desk.text(), theirs);

    project.write("assets/a.level", LEVEL);
    desk.until("reloading", |desk| desk.text() == LEVEL);

    project.write("assets/a.level", "node { position");
    desk.key(CTRL, Key::S);
    assert!(desk.shows("Keep Mine") && on_disk(&project) == "node { position");
}
