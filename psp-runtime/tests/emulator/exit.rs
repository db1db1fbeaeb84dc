use crate::probe::{self, QUIET};

#[test]
fn app_exit_returns_to_the_menu() {
    assert!(QUIET.exited, "{}", QUIET.stdout);
}

#[test]
fn an_error_code_is_logged() {
    let run = probe::run("error", |emulator| emulator.frames(120));
    assert!(run.exited && run.text("log.txt").contains("error code 7"), "{}", run.stdout);
}

#[test]
fn quitting_from_the_home_menu_gives_the_game_a_frame_to_see_it() {
    let run = probe::run("home", |emulator| emulator.frames(120));
    assert!(run.exited, "{}", run.stdout);
    assert_eq!(run.value("saw exit"), "true");
}

#[test]
fn a_game_that_hangs_can_still_be_quit() {
    let run = probe::run("hang", |emulator| emulator.frames(300));
    assert!(run.exited && run.frame >= 180, "frame {}: {}", run.frame, run.stdout);
}
