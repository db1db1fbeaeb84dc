//! The original engine's command-line tools, for the export scripts that call them.

pub mod meshtool;
pub mod texturetool;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::str::FromStr;

use crate::source::Finding;

/// Why a tool wrote nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// A file could not be read, used or written.
    Input(Finding),
}

/// A command line of flags that take one dash and come in any order. Of a repeated flag, the last counts.
struct Flags<'a>(Vec<(&'static str, &'a OsStr)>);

impl<'a> Flags<'a> {
    /// Each of `valued` is followed by its value, and `switches` stand alone. All are given with their dash.
    fn parse(
        arguments: &'a [OsString],
        valued: &[&'static str],
        switches: &[&'static str],
    ) -> Result<Self, Failure> {
        let known = || valued.iter().chain(switches).copied();
        let mut arguments = arguments.iter();
        let mut given = Vec::new();
        while let Some(argument) = arguments.next() {
            let Some(flag) = known().find(|flag| argument == flag) else {
                let argument = argument.to_string_lossy();
                let meant = known()
                    .find(|flag| flag[1..].eq_ignore_ascii_case(argument.trim_start_matches('-')));
                let hint =
                    meant.map(|flag| format!("; did you mean `{flag}`?")).unwrap_or_default();
                return Err(Failure::Usage(format!("there is no flag `{argument}`{hint}")));
            };
            let value = if switches.contains(&flag) {
                OsStr::new("")
            } else {
                let value = arguments
                    .next()
                    .filter(|value| !value.is_empty() && !known().any(|flag| *value == flag));
                value.ok_or_else(|| Failure::Usage(format!("`{flag}` needs a value")))?
            };
            given.push((flag, value));
        }
        Ok(Self(given))
    }

    fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    fn value(&self, flag: &str) -> Option<&'a OsStr> {
        self.0.iter().rev().find(|(own, _)| *own == flag).map(|(_, value)| *value)
    }

    fn required(&self, flag: &str) -> Result<&'a OsStr, Failure> {
        self.value(flag).ok_or_else(|| Failure::Usage(format!("`{flag}` is required")))
    }

    /// The value of a required flag, as a path.
    fn path(&self, flag: &str) -> Result<&'a Path, Failure> {
        self.required(flag).map(Path::new)
    }

    /// The value of a required flag. `what` ends the sentence "it takes ...", for one that does not parse.
    fn parsed<T: FromStr>(&self, flag: &str, what: &str) -> Result<T, Failure> {
        let value = self.required(flag)?.to_string_lossy();
        value.parse().map_err(|_| Failure::Usage(format!("`{flag}` takes {what}, not `{value}`")))
    }
}
