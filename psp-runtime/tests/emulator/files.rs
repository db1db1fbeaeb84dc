use crate::probe::{QUIET, run};

#[test]
fn remarks_go_to_stdout_and_only_warnings_and_errors_to_a_fresh_log() {
    assert!(QUIET.stdout.contains("INFO probe::cases: a remark\nWARN probe::cases: a warning\n"));
    assert!(!QUIET.stdout.contains("a detail"));
    let expected = "WARN probe::cases: a warning\nERROR probe::cases: an error, numéro 2\n";
    assert_eq!(QUIET.text("log.txt"), expected);
}

#[test]
fn a_file_in_the_games_folder_is_read_from_an_odd_offset_and_not_past_its_end() {
    assert_eq!(QUIET.value("read"), "5 Ok(()) uie");
    assert_eq!(QUIET.value("past the end"), "Err(CutShort)");
    assert_eq!(QUIET.value("missing"), "there is no such file");
}

#[test]
fn a_file_is_closed_when_it_is_dropped() {
    assert_eq!(QUIET.value("closed"), "true");
}

#[test]
fn a_save_is_replaced_and_removed_and_leaves_one_file() {
    let run = run("saves", |emulator| emulator.frames(300));
    assert_eq!(run.value("none"), "Ok(None)");
    assert_eq!(run.value("saved"), "[Ok(()), Ok(()), Ok(()), Ok(())]");
    assert_eq!(run.value("loaded"), "[Ok(Some(2)), Ok(None)]");
    assert_eq!((run.text("saves/a.ron"), run.files.len()), ("2\n", 1));
}
