//! `chrysalis flash`. What becomes of the stick when things fail is tested in `chrysalis_eboot`.

use chrysalis_eboot::Cover;

use crate::project::{Outcome, Project};

/// Has the packages `fox` and `owl`, and an empty `stick`.
fn project() -> Project {
    let project = Project::new();
    for (folder, title) in [("fox", "Red Fox"), ("owl", "Owl")] {
        project.write(&format!("{folder}/EBOOT.PBP"), Cover::new(title).unwrap().around(b"code"));
        project.write(&format!("{folder}/assets/{folder}.level"), "");
        project
            .run(&format!("cook {folder}/assets --target psp --out {folder}/game.pack"))
            .expect(0, &[]);
    }
    std::fs::create_dir_all(project.path("stick/PSP/GAME")).unwrap();
    project
}

fn flash_in(project: &Project, folder: &str, arguments: &str) -> Outcome {
    project.run_with(&format!("flash {arguments}"), |command| {
        command.current_dir(project.path(folder)).env("XDG_CACHE_HOME", project.path("cache"))
    })
}

/// Which package's pack a game on the stick has.
fn pack(project: &Project, game: &str) -> &'static str {
    let read = |folder: &str| std::fs::read(project.path(&format!("{folder}/game.pack"))).unwrap();
    ["fox", "owl"]
        .into_iter()
        .find(|package| read(package) == read(&format!("stick/PSP/GAME/{game}")))
        .unwrap()
}

#[test]
fn a_damaged_pack_does_not_replace_a_good_one() {
    let project = project();
    flash_in(&project, "", "stick --package fox --name Game").expect(0, &[]);
    let whole = std::fs::read(project.path("owl/game.pack")).unwrap();
    project.write("owl/game.pack", &whole[..whole.len() - 1]);
    flash_in(&project, "", "stick --package owl --name Game --force").expect(1, &["cut-short"]);
    assert_eq!(pack(&project, "Game"), "fox");
}

#[test]
fn a_package_goes_to_a_folder_named_after_its_title_and_the_save_there_is_kept() {
    let project = project();
    project.write("stick/PSP/GAME/Red_Fox/slot.sav", "");
    let said = flash_in(&project, "", "stick --package fox").expect(0, &[]).stdout;
    assert!(said.contains("verified 2 files") && said.contains("kept 1 file "), "{said}");
    assert_eq!(pack(&project, "Red_Fox"), "fox");
}

#[test]
fn without_a_package_it_takes_the_working_folder_and_else_the_one_made_last() {
    let project = project();
    flash_in(&project, "", "stick").expect(1, &["not-a-package", "--package"]);

    let owl = project.path("owl");
    project.write("cache/chrysalis/last-psp-package", owl.to_str().unwrap());
    let said = flash_in(&project, "", "stick").expect(0, &[]).stdout;
    assert!(said.starts_with(&format!("Flashing {}\n", owl.display())), "{said}");
    flash_in(&project, "fox", "../stick").expect(0, &[]);
    assert_eq!([pack(&project, "Owl"), pack(&project, "Red_Fox")], ["owl", "fox"]);

    std::fs::remove_dir_all(owl).unwrap();
    flash_in(&project, "", "stick").expect(1, &["not-a-package", "owl"]);
}

#[test]
fn force_overrides_the_checks_of_the_stick_and_of_the_title_but_not_of_the_name() {
    let project = project();
    let flash = |arguments| flash_in(&project, "", arguments);
    flash("assets --package fox").expect(1, &["not-a-stick", "--force"]);
    flash("assets --package fox --force").expect(0, &[]);

    flash("stick --package fox --name Game").expect(0, &[]);
    flash("stick --package owl --name Game").expect(1, &["name-taken", "\"Red Fox\", not \"Owl\""]);
    flash("stick --package owl --name Game --force").expect(0, &[]);
    assert_eq!(pack(&project, "Game"), "owl");

    flash("stick --package owl --name ../SAVEDATA --force").expect(1, &["bad-name"]);
}
