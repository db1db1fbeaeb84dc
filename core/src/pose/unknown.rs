//! The errors for a name that a character lacks.

use alloc::format;
use alloc::vec::Vec;

use crate::text::closest;
use crate::{Diagnostic, Place};

/// The error `missing-animation`, which lists the names that there are.
pub fn unknown_animation<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    unknown("missing-animation", "animation", name, known.into_iter().collect())
}

/// The error `missing-bone`, which lists the names that there are.
pub fn unknown_bone<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    unknown("missing-bone", "bone", name, known.into_iter().collect())
}

fn unknown(code: &'static str, kind: &str, name: &str, known: Vec<&str>) -> Diagnostic {
    let listed: Vec<_> = known.iter().map(|own| format!("\"{own}\"")).collect();
    let listed = if known.is_empty() { "none".into() } else { listed.join(", ") };
    let error = Diagnostic::error(
        code,
        Place::File,
        format!("there is no {kind} \"{name}\": the mesh has {listed}"),
    );
    match closest(name, known) {
        Some(near) => error.with_hint(format!("did you mean \"{near}\"?")),
        None => error,
    }
}
