//! From a file's text to things, and back.

mod cut;
pub(crate) mod lines;
mod locate;
mod patch;
mod statement;
mod write;

pub(crate) use cut::read;

use crate::Id;

/// The text of one thing, with its comments, and without the things inside it.
#[derive(Clone, Default)]
pub(crate) struct Source {
    text: String,
    /// Where each of those was, in order.
    holes: Vec<(usize, Id)>,
    /// What its first line began with.
    indent: String,
}
