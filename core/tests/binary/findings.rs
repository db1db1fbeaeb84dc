//! Assertions on what a reader reports.

use chrysalis_core::{Diagnostic, Parsed, Place, Severity};

/// The value of a file about which there is nothing to say.
#[track_caller]
pub fn clean<T>(parsed: Parsed<T>) -> T {
    assert_eq!(parsed.diagnostics, []);
    parsed.value.unwrap()
}

/// The only diagnostic, which must be the error `code` at byte `at`.
#[track_caller]
pub fn refused<T>(mut parsed: Parsed<T>, code: &str, at: usize) -> Diagnostic {
    assert_only(&parsed, Severity::Error, code, at);
    assert!(parsed.value.is_none());
    parsed.diagnostics.remove(0)
}

/// The value of a file whose only diagnostic is the warning `code` at byte `at`.
#[track_caller]
pub fn warned<T>(parsed: Parsed<T>, code: &str, at: usize) -> T {
    assert_only(&parsed, Severity::Warning, code, at);
    parsed.value.unwrap()
}

#[track_caller]
fn assert_only<T>(parsed: &Parsed<T>, severity: Severity, code: &str, at: usize) {
    let found = &parsed.diagnostics;
    let brief: Vec<_> = found.iter().map(|own| (own.severity, own.code, &own.place)).collect();
    assert_eq!(brief, [(severity, code, &Place::Byte(at))], "{found:#?}");
}

/// What holds for any input of `size` bytes: it is refused if and only if there is an error, and
/// every place is in the file.
#[track_caller]
pub fn assert_coherent<T>(parsed: &Parsed<T>, size: usize) {
    let found = &parsed.diagnostics;
    assert_eq!(parsed.value.is_none(), found.iter().any(|own| own.severity == Severity::Error));
    assert!(
        found.iter().all(|own| matches!(own.place, Place::Byte(at) if at <= size)),
        "{found:?}"
    );
}
