//! Gathers the diagnostics of one text file, up to a cap.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;

use super::lines::Lines;
use super::{MAX_DIAGNOSTICS, Span};
use crate::{Diagnostic, Place, Severity};

/// The most characters of a file's own text that a message quotes.
const EXCERPT_CHARS: usize = 80;

pub(super) struct Report<'a> {
    text: &'a str,
    /// Built on demand, since a clean file needs no positions.
    lines: OnceCell<Lines<'a>>,
    found: Vec<Diagnostic>,
    /// By severity, so that a flood of warnings cannot crowd out an error.
    counts: [usize; 3],
    stopped: bool,
}

impl<'a> Report<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lines: OnceCell::new(), found: Vec::new(), counts: [0; 3], stopped: false }
    }

    pub fn place(&self, span: Span) -> Place {
        let (line, column) = self.position(span);
        Place::Text { span: span.range(), line, column }
    }

    /// The line and column at which `span` starts.
    pub fn position(&self, span: Span) -> (u32, u32) {
        self.lines.get_or_init(|| Lines::new(self.text)).position(span.range().start)
    }

    /// Whether reading is to go no further.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Whether another diagnostic of this severity would make any difference.
    pub fn wants(&self, severity: Severity) -> bool {
        !self.stopped && self.counts[severity as usize] <= MAX_DIAGNOSTICS
    }

    pub fn add(&mut self, severity: Severity, code: &'static str, at: Span, why: &str, hint: &str) {
        if !self.wants(severity) {
            return;
        }
        self.counts[severity as usize] += 1;
        let place = self.place(at);
        if self.wants(severity) {
            let found = Diagnostic::error(code, place, why).with_hint(hint);
            self.found.push(Diagnostic { severity, ..found });
        } else {
            let message =
                format!("more than {MAX_DIAGNOSTICS} {severity}s: the rest are not shown");
            let last = Diagnostic::note("too-many-diagnostics", place, message);
            self.found.push(last.with_hint("deal with these, and try again"));
            self.stopped = severity == Severity::Error;
        }
    }

    pub fn error(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        self.add(Severity::Error, code, at, why, hint);
    }

    /// Reports an error after which nothing more is read.
    pub fn stop(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        self.error(code, at, why, hint);
        self.stopped = true;
    }

    pub fn over_limit(&mut self, at: Span, limit: usize, what: &str) {
        let why = format!("more than {limit} {what}");
        self.stop("over-limit", at, &why, &format!("the limit is {limit}: use fewer"));
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|found| offset(&found.place));
        self.found
    }
}

/// The key that puts places in file order.
pub(super) fn offset(place: &Place) -> usize {
    match place {
        Place::Text { span, .. } => span.start,
        Place::File | Place::Byte(_) => 0,
    }
}

/// A file's own text, made short and safe to print on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    for c in chars.by_ref().take(EXCERPT_CHARS) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    if chars.next().is_some() {
        shown.push_str("...");
    }
    shown
}
