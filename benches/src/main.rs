//! Chrysalis measured beside its peers. Run it with `./dev bench [NAME]`.
//!
//! Comparisons go to standard output, and what they were measured on to standard error.

mod audio;
mod character;
mod comparison;
mod crowd;
mod editor;
mod frames;
mod glb;
mod load;
mod particles;
mod pose;
mod pose_paths;
mod props;
mod psp;
mod psp_game;
mod render;
mod scale;
mod shadows;
mod start;

use std::convert::Infallible;
use std::process::ExitCode;

use bevy_chrysalis::formats::pack::{Target, Writer};

use crate::comparison::{compare, median};

const BENCHMARKS: [(&str, fn()); 11] = [
    ("render", render::run),
    ("pose", pose::run),
    ("crowd", crowd::run),
    ("shadows", shadows::run),
    ("particles", particles::run),
    ("psp", psp::run),
    ("load", load::run),
    ("start", start::run),
    ("audio", audio::run),
    ("editor", editor::run),
    ("scale", scale::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let names = BENCHMARKS.map(|(name, _)| name);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => BENCHMARKS.iter().for_each(|(_, run)| run()),
        [name] if let Some((_, run)) = BENCHMARKS.iter().find(|(own, _)| *own == name) => run(),
        [render::GROWTH_STEP, count] if let Ok(count) = count.parse() => render::growth_step(count),
        [pose::ALONE] => pose::alone(),
        [scale::PLAY] => scale::play(),
        [start::GAME, way] => start::game(way),
        _ => {
            eprintln!("usage: ./dev bench [collision | {}]", names.join(" | "));
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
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
