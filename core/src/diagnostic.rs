//! What a reader has to say about a file: where, why, and what to do.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The file is fine, but may not mean what it seems to.
    Note,
    /// The file can be used, but part of it has no effect.
    Warning,
    /// The file cannot be used.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// Where in a file something is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    /// The file as a whole.
    #[default]
    File,
    /// An offset into a binary file.
    Byte(usize),
    /// A stretch of a text file.
    Text {
        /// Byte offsets into the text once it is decoded to UTF-8, without a byte-order mark.
        span: Range<usize>,
        /// The line on which it starts, from 1.
        line: u32,
        /// The character at which it starts, from 1.
        column: u32,
    },
}

/// One finding about a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A name for this kind of finding that no release changes, such as `cut-short`.
    pub code: &'static str,
    /// Where it is.
    pub place: Place,
    /// The cause, in lower case and without a full stop.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
}

impl Diagnostic {
    /// A finding that makes the file unusable.
    pub fn error(code: &'static str, place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, place, message: message.into(), hint: None }
    }

    /// A finding that leaves the file usable.
    pub fn warning(code: &'static str, place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, place, message) }
    }

    /// A remark on a file that is fine.
    pub fn note(code: &'static str, place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, place, message) }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Shows it on one line, as `file:3:5: error[code]: cause (hint)`.
    pub fn in_file<'a>(&'a self, file: &'a str) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match self.place {
            Place::File => write!(f, "{file}: {self}"),
            Place::Byte(offset) => write!(f, "{file}: byte {offset}: {self}"),
            Place::Text { line, column, .. } => write!(f, "{file}:{line}:{column}: {self}"),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.code, self.message)?;
        match &self.hint {
            Some(hint) => write!(f, " ({hint})"),
            None => Ok(()),
        }
    }
}

impl core::error::Error for Diagnostic {}

/// The outcome of reading a file.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Parsed<T> {
    /// What the file holds, or `None` if any diagnostic is an error.
    pub value: Option<T>,
    /// Everything that was found, in file order.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Parsed<T> {
    /// Keeps `value` unless one of `diagnostics` is an error.
    pub fn new(value: T, diagnostics: Vec<Diagnostic>) -> Self {
        let usable = diagnostics.iter().all(|found| found.severity != Severity::Error);
        Self { value: usable.then_some(value), diagnostics }
    }

    /// A file that was refused for one reason.
    pub fn refused(error: Diagnostic) -> Self {
        Self { value: None, diagnostics: vec![error] }
    }

    /// Converts the value, keeping the diagnostics.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: self.value.map(convert), diagnostics: self.diagnostics }
    }

    /// The value without its warnings, or else all the diagnostics.
    pub fn into_result(self) -> Result<T, Vec<Diagnostic>> {
        self.value.ok_or(self.diagnostics)
    }
}
