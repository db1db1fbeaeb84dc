//! `chrysalis cook`: a folder as one pack.

use std::path::PathBuf;

use chrysalis_core::{Diagnostic, Place, pack};
use clap::Args;
use indicatif::HumanBytes;

use super::{Job, Summary, cook, files_below};
use crate::export::Platform;
use crate::output;
use crate::report::{Failed, Reporter};

#[derive(Args)]
pub struct Options {
    /// The asset root
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The platform that will load the pack
    #[arg(long)]
    target: Platform,
    /// The .pack file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The platform that the textures were made for, which settles their channel and block order
    #[arg(long, value_name = "PLATFORM")]
    made_for: Option<Platform>,
}

pub fn run(options: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    let Options { folder, target, out, made_for } = options;
    output::require_extension(&out, &[pack::EXTENSION]);
    let files = files_below(&folder, reporter)?;
    if files.is_empty() {
        let error =
            Diagnostic::error("nothing-to-cook", Place::File, "the folder holds no engine files");
        return Err(reporter.refuse(&folder, &error.with_hint("name the asset root")));
    }
    let made_for = made_for.map(Into::into);
    let job = Job { target: target.into(), files, raw: Vec::new(), made_for, out };
    let Summary { cooked, reused, source_bytes, pack_bytes } = cook(&job, reporter)?;
    let [from, to] = [source_bytes, pack_bytes].map(HumanBytes);
    let summary =
        format!("{}: {cooked} cooked, {reused} reused, {to} from {from}", job.out.display());
    output::print(&summary, reporter)
}
