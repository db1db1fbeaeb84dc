//! Has the `chrysalis` command check the level as it is in the editor, saved or not.

use std::path::Path;
use std::process::{Command, Stdio};

use chrysalis_core::Severity;
use chrysalis_document::{Draft, Id, Tree};
use serde::{Deserialize, Serialize};

use super::command::cannot_start;

/// What `chrysalis check-draft` prints, as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// The worst first.
    pub findings: Vec<Finding>,
    /// Those of the PSP.
    pub budgets: Vec<Budget>,
}

/// One diagnostic.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// Its path below the asset root.
    pub file: String,
    /// In a text file, the line and the offset.
    pub place: Option<(u32, usize)>,
    /// `error`, `warning` or `note`.
    pub severity: String,
    /// Its stable code.
    pub code: String,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
}

impl Finding {
    pub(crate) fn severity(&self) -> Severity {
        let named = |severity: &Severity| severity.to_string() == self.severity;
        [Severity::Error, Severity::Warning].into_iter().find(named).unwrap_or(Severity::Note)
    }
}

/// How much of something a level takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Budget {
    /// What it is of.
    pub name: String,
    /// The share that is used. It can pass 1.
    pub share: f32,
    /// As in `3.20 MB of 18.00 MB`.
    pub amounts: String,
}

pub struct Checked {
    /// Each with the thing that causes it, if it is in the level.
    pub findings: Vec<(Finding, Option<Id>)>,
    pub budgets: Vec<Budget>,
}

pub fn run(command: &Path, root: &Path, path: &str, tree: &Tree) -> Result<Checked, String> {
    let draft = Draft::of(tree);
    let cannot_write = |why| format!("cannot write a temporary file: {why}");
    let folder = tempfile::tempdir().map_err(cannot_write)?;
    let file = folder.path().join("draft.json");
    draft.write(&file).map_err(cannot_write)?;
    let mut check = Command::new(command);
    check.args(["check-draft", "--"]).arg(root).arg(path).arg(file).stdin(Stdio::null());
    let output = check.output().map_err(|why| cannot_start(command, &why))?;
    let Report { findings, budgets } = serde_json::from_slice(&output.stdout).map_err(|_| {
        format!(
            "`{}` gave no report: {}",
            command.display(),
            String::from_utf8_lossy(&output.stderr).trim()
        )
    })?;
    let offsets = Vec::from_iter(
        findings.iter().map(|finding| finding.place.map_or(usize::MAX, |(_, at)| at)),
    );
    let causes = if offsets.is_empty() { Vec::new() } else { tree.locate(&draft.level, &offsets) };
    let findings = findings.into_iter().zip(causes).map(|(finding, cause)| {
        let cause = (finding.file == path).then_some(cause);
        (finding, cause)
    });
    Ok(Checked { findings: findings.collect(), budgets })
}
