//! `chrysalis package`: a game's program and its cooked assets, in one folder.

mod contents;
mod icon;

use std::path::PathBuf;

use chrysalis_core::pack::{GAME_PACK, Target};
use chrysalis_core::{Diagnostic, Place};
use chrysalis_eboot::{Build, Cover, EBOOT};
use clap::{Args, ValueEnum};
use indicatif::HumanBytes;

use self::contents::Contents;
use crate::bake::{BakeOptions, Stage};
use crate::cook::{self, Job, Summary};
use crate::export::Platform;
use crate::output;
use crate::report::{Failed, Reporter};
use crate::root::RootOption;
use crate::viewer::Aim;

#[derive(Args)]
pub struct Options {
    /// A game's folder, with its Cargo.toml; or a .level or .mesh file, for the stock player
    #[arg(value_name = "LEVEL or PROJECT", default_value = ".")]
    source: PathBuf,
    /// The platform to run on
    #[arg(long)]
    target: Console,
    /// The folder to put the game in. Other files there are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name in the console's menu [default: from chrysalis.ron, else the file's or folder's name]
    #[arg(long)]
    title: Option<String>,
    /// A PNG for the console's menu, which is fitted into 144x80 [default: from chrysalis.ron, else the title]
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
    #[command(flatten)]
    aim: Aim,
    /// The platform that the textures were made for, where their headers leave it open
    #[arg(long, value_name = "PLATFORM")]
    made_for: Option<Platform>,
    #[command(flatten)]
    root: RootOption,
    #[command(flatten)]
    bake: BakeOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Console {
    Psp,
}

pub fn run(options: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    let Console::Psp = options.target;
    if options.out.join("Cargo.toml").exists() {
        // On the desktop the game would find the PSP's pack, and take it for its own.
        let error = Diagnostic::error(
            "unwritable",
            Place::File,
            "a package cannot go in a project's own folder",
        );
        return Err(
            reporter.refuse(&options.out, &error.with_hint("give --out a folder of its own"))
        );
    }
    let mut stage = Stage::default();
    let contents = Contents::gather(&options, &mut stage, reporter)?;
    let title = options.title.unwrap_or(contents.title);
    let cover =
        Cover::new(&title).map_err(|error| reporter.refuse(&options.source, &error.diagnostic))?;
    let icon = icon::png(options.icon.or(contents.icon).as_deref(), &title, reporter)?;
    if let Err(error) = std::fs::create_dir_all(&options.out) {
        return Err(reporter.fail(
            &options.out,
            "unwritable",
            format!("cannot make the folder: {error}"),
        ));
    }

    // Nothing is replaced until the slow and fallible steps are behind.
    let program = cover
        .with_icon(icon)
        .and_then(|cover| chrysalis_eboot::eboot(&Build::new(&contents.manifest).run()?, &cover));
    let program = program.map_err(|error| reporter.refuse(&error.path, &error.diagnostic))?;
    let job = Job {
        target: Target::Psp,
        files: contents.files,
        baked_from: stage.levels.clone(),
        raw: contents.raw,
        made_for: options.made_for.map(Into::into),
        out: options.out.join(GAME_PACK),
    };
    let Summary { cooked, reused, pack_bytes, .. } = cook::cook(&job, reporter)?;
    output::write(&options.out.join(EBOOT), reporter, |out| out.write_all(&program))?;
    // Without the record, `flash` asks for `--package`.
    _ = chrysalis_eboot::record_package(&options.out);

    let [program, pack] = [program.len() as u64, pack_bytes].map(HumanBytes);
    let summary = format!(
        "{}: \"{title}\", {EBOOT} {program}, {GAME_PACK} {pack} ({cooked} cooked, {reused} reused)\n\
         `chrysalis flash STICK` copies it to a memory stick",
        options.out.display()
    );
    output::print(&summary, reporter)
}
