use crate::probe::QUIET;

fn seconds(name: &str) -> f32 {
    QUIET.value(name).parse().unwrap()
}

#[test]
fn the_cpu_runs_at_full_speed() {
    assert_eq!(QUIET.value("megahertz"), "333");
}

#[test]
fn half_a_second_of_start_up_is_not_in_the_first_delta() {
    assert!(seconds("first delta") < 1.5 / 60.0, "{}", QUIET.stdout);
}

#[test]
fn thirty_frames_take_half_a_second() {
    assert!((seconds("elapsed") - 0.5).abs() < 2.0 / 60.0, "{}", QUIET.stdout);
}
