//! `meshtool` and `texturetool`, as ChrisslyEngine's export scripts call them.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use chrysalis_import::Finding;
use chrysalis_import::legacy::{Failure, meshtool, texturetool};

use crate::report::Reporter;

type Tool = (&'static str, &'static str, fn(&[OsString]) -> Result<Vec<Finding>, Failure>);

const TOOLS: [Tool; 2] = [
    ("meshtool", meshtool::USAGE, meshtool::run),
    ("texturetool", texturetool::USAGE, texturetool::run),
];

/// Runs the tool that the program's own name or its first argument is, if either is one. Their flags
/// have one dash, which clap would misread.
pub fn run(arguments: &[OsString], reporter: &mut Reporter) -> Option<ExitCode> {
    let program = Path::new(arguments.first()?).file_stem()?;
    let named =
        |name: &std::ffi::OsStr| TOOLS.into_iter().find(|tool| name.eq_ignore_ascii_case(tool.0));
    let ((name, usage, run), flags) = match named(program) {
        Some(tool) => (tool, &arguments[1..]),
        None => (named(arguments.get(1)?)?, &arguments[2..]),
    };
    if matches!(flags, [flag] if ["--help", "-help", "-h"].iter().any(|help| flag == help)) {
        return Some(
            crate::output::print(usage.trim_end(), reporter)
                .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
        );
    }
    Some(match run(flags) {
        Ok(findings) => {
            findings.iter().for_each(|finding| reporter.print(&finding.file, &finding.diagnostic));
            ExitCode::SUCCESS
        }
        Err(Failure::Input(finding)) => {
            reporter.print(&finding.file, &finding.diagnostic);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(why)) => {
            eprintln!("error: {name}: {why}\n\n{}", usage.trim_end());
            ExitCode::from(2)
        }
    })
}
