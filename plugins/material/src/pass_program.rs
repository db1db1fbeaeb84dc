//! Loads the program that a pass names.

use alloc::string::String;

use chrysalis_asset::{Key, Library};
use chrysalis_core::material::{Pass, program_path};

use crate::Program;

pub(crate) struct PassProgram {
    name: String,
    pub(crate) key: Key<Program>,
    /// The revision that the next two were read from.
    read: u64,
    pub(crate) moves_vertices: bool,
    pub(crate) reads_time: bool,
}

impl PassProgram {
    /// Makes `held` the program of `pass`. The PSP loads none.
    pub(crate) fn follow(
        held: &mut Option<Self>,
        pass: &Pass,
        material: &str,
        library: &mut Library<Program>,
    ) {
        let name = pass.gpu_program.as_ref().filter(|_| !cfg!(target_os = "psp"));
        if name != held.as_ref().map(|held| &held.name) {
            *held = name.map(|name| Self {
                name: name.clone(),
                key: library
                    .load_for(&program_path(name), format_args!("the material \"{material}\"")),
                read: 0,
                moves_vertices: false,
                reads_time: false,
            });
        }
        let Some(held) = held else { return };
        let revision = library.revision_of(&held.key);
        if core::mem::replace(&mut held.read, revision) != revision {
            let source = library.get(&held.key).map_or("", Program::source);
            held.moves_vertices = Program::mentions(source, &["fn", "vertex"]);
            held.reads_time = Program::mentions(source, &["time"]);
        }
    }
}
