//! Fonts on their way into a pack.

use crate::project::Project;

#[path = "../../../../tests/engine/hud/square_font.rs"]
mod square_font;

#[test]
fn a_font_is_checked_and_packed_as_it_is() {
    let (project, font) = (Project::new(), square_font::bytes());
    project.write("assets/fonts/Square.TTF", &font);
    assert!(project.run("info assets/fonts/Square.TTF --json").stdout.contains("\"glyphs\": 3"));
    let cook = || project.run("cook assets --target psp --out game.pack");
    cook().expect(0, &[]);
    let pack = std::fs::read(project.path("game.pack")).unwrap();
    assert!(pack.windows(font.len()).any(|entry| entry == font));
    project.run("check game.pack").expect(0, &[]);

    project.write("assets/cut.otf", &font[..200]);
    cook().expect(1, &["cut.otf", "cut-short", "`glyf`"]);
    project.run("check assets").expect(1, &["cut.otf", "cut-short"]);
}
