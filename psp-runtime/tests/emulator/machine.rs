use crate::probe::QUIET;

#[test]
fn the_fpu_traps_on_nothing_and_flushes_denormals() {
    assert_eq!(QUIET.value("fpu"), "0x1000000");
    assert_eq!(QUIET.value("normalised"), "[NaN, NaN, NaN]");
    assert_eq!(QUIET.value("divided"), "inf");
}

#[test]
fn the_c_maths_functions_are_right() {
    let values = ["truncated", "remainder", "least", "greatest"].map(|name| QUIET.value(name));
    assert_eq!(values, ["-2", "1.5 1.25", "-1.5", "2.5"]);
}

#[test]
fn memory_is_read_copied_filled_and_compared_at_any_alignment() {
    assert_eq!(QUIET.value("unaligned"), "0x4030201");
    assert_eq!(QUIET.value("wrong bytes"), "0");
}

#[test]
fn the_heap_has_most_of_a_psp_1000_and_counts_its_use() {
    assert!((19 << 20..24 << 20).contains(&QUIET.value("capacity").parse().unwrap()));
    assert_eq!(QUIET.value("counted"), "2 3000 0");
    assert_eq!([QUIET.value("aligned"), QUIET.value("too much")], ["true"; 2]);
}

#[test]
fn a_frame_in_which_nothing_changes_allocates_nothing() {
    assert_eq!(QUIET.value("steady allocations"), "0");
}
