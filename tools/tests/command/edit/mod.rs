//! The level editor: all of it with no window, and then in a real one.

mod desk;
mod files;
mod panels;
mod viewport;
mod window;

use crate::project::Project;

#[test]
fn a_broken_level_and_a_missing_display_are_refused_with_their_cause() {
    let project = Project::new();
    project.write("assets/bad.level", "node {\n position 1 x 3 }");
    project.run("edit assets/bad.level").expect(1, &["bad.level:2:"]);
    project.run("edit assets/props/card.mesh").expect(1, &[".level"]);
    project.run("edit --game").expect(1, &["error[no-project]"]);
    if cfg!(target_os = "linux") {
        project.run("edit").expect(1, &["error[no-window]"]);
    }
}
