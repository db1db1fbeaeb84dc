//! Chrysalis measured beside its peers. Run it with `./dev bench [NAME]`.
//!
//! Comparisons go to standard output, and what they were measured on to standard error.

mod audio;
mod character;
mod crowd;
mod frames;
mod glb;
mod load;
mod particles;
mod pose;
mod props;
mod psp;
mod render;
mod shadows;

use std::convert::Infallible;
use std::process::ExitCode;

use bevy_chrysalis::formats::pack::{Target, Writer};

const BENCHMARKS: [(&str, fn()); 8] = [
    ("render", render::run),
    ("pose", pose::run),
    ("crowd", crowd::run),
    ("shadows", shadows::run),
    ("particles", particles::run),
    ("psp", psp::run),
    ("load", load::run),
    ("audio", audio::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let names = BENCHMARKS.map(|(name, _)| name);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => BENCHMARKS.iter().for_each(|(_, run)| run()),
        [name] if let Some((_, run)) = BENCHMARKS.iter().find(|(own, _)| *own == name) => run(),
        [render::GROWTH_STEP, count] if let Ok(count) = count.parse() => render::growth_step(count),
        [pose::ALONE] => pose::alone(),
        _ => {
            eprintln!("usage: ./dev bench [{}]", names.join(" | "));
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// Prints one comparison. A ratio above 1 is in our favour.
fn compare(case: &str, ours: f64, peer: &str, theirs: f64) {
    println!("{case}: ours {ours:.2} ms, {peer} {theirs:.2} ms, ratio {:.1}", theirs / ours);
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The bytes of a pack of these paths and entries.
fn pack(target: Target, entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let (mut writer, mut pack) = (Writer::new(target), Vec::new());
    entries.iter().for_each(|(path, bytes)| writer.add(path, bytes, bytes).unwrap());
    let Ok::<_, Infallible>(_) = writer.write(Ok, |bytes| {
        pack.extend_from_slice(bytes);
        Ok(())
    });
    pack
}
