//! Reports of missing and broken assets.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use chrysalis_core::{Diagnostic, Severity};

/// Something is wrong with an asset. It is sent, and logged, once.
#[derive(Message, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// The path below the asset root, or a description of something made in code.
    pub file: String,
    /// The place and the cause.
    pub diagnostic: Diagnostic,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.in_file(&self.file).fmt(f)
    }
}

/// Where the engine's plugins hand in a [`Problem`].
#[doc(hidden)]
#[derive(Resource, Default)]
pub struct Problems {
    known: HashSet<Problem>,
    /// Each with whether it still has to be logged.
    unsent: Vec<(Problem, bool)>,
    /// Every file is missing, for a reason that has been reported.
    no_source: bool,
}

impl Problems {
    /// Sends and logs a problem, unless it is known.
    pub fn report(&mut self, file: &str, diagnostic: Diagnostic) {
        self.add(file, diagnostic, true);
    }

    /// Reports why no file can be loaded, in place of each file that is missing from now on.
    pub fn report_lost_source(&mut self, source: &str, diagnostic: Diagnostic) {
        self.report(source, diagnostic);
        self.no_source = true;
    }

    /// The number of problems since a file last changed.
    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// A file has changed, so a problem that is found from now on is news, even if it was before.
    #[cfg(feature = "backend")]
    pub(crate) fn forget(&mut self) {
        self.known.clear();
    }

    pub(crate) fn add(&mut self, file: &str, diagnostic: Diagnostic, log: bool) {
        if self.no_source && diagnostic.code == "missing-file" {
            return;
        }
        let problem = Problem { file: file.into(), diagnostic };
        if problem.diagnostic.severity > Severity::Note && self.known.insert(problem.clone()) {
            self.unsent.push((problem, log));
        }
    }
}

pub(crate) fn publish(mut problems: ResMut<Problems>, mut messages: MessageWriter<Problem>) {
    for (problem, log) in problems.unsent.drain(..) {
        match problem.diagnostic.severity {
            Severity::Error if log => log::error!("{problem}"),
            _ if log => log::warn!("{problem}"),
            _ => {}
        }
        messages.write(problem);
    }
}
