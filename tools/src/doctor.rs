//! `chrysalis doctor`: what each target needs, what is missing, and how to install it.

use std::path::Path;

use chrysalis_eboot::doctor::{Need, Target};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::output;
use crate::report::{Failed, Reporter};

#[derive(Args)]
pub struct Options {
    /// Look at this target only, and fail if it lacks something
    #[arg(long, value_parser = target())]
    target: Option<Target>,
}

fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.map(Target::name)).try_map(|name| {
        Target::ALL.into_iter().find(|target| target.name() == name).ok_or("it is no target")
    })
}

pub fn run(options: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    let Some(target) = options.target else {
        let reports = Target::ALL.map(|target| describe(target, &target.needs()));
        return output::print(&reports.join("\n\n"), reporter);
    };
    let needs = target.needs();
    output::print(&describe(target, &needs), reporter)?;
    let missing: Vec<_> =
        needs.iter().filter(|need| !need.present).map(|need| &*need.what).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let cause = format!("this machine lacks {}", missing.join("; "));
    Err(reporter.fail(Path::new(target.name()), "missing-tool", cause))
}

fn describe(target: Target, needs: &[Need]) -> String {
    let state = match (needs.iter().all(|need| need.present), target.can_be_packaged()) {
        (true, true) => "ready",
        (false, true) => "not ready",
        (true, false) => {
            "the tools are here, but `chrysalis package` does not have this target yet"
        }
        (false, false) => "not ready, and `chrysalis package` does not have this target yet",
    };
    let lines = needs.iter().map(|Need { what, present, install }| match present {
        true => format!("\n  found    {what}"),
        false => format!("\n  missing  {what}\n           install: {install}"),
    });
    format!("{}: {state}{}", target.name(), lines.collect::<String>())
}
