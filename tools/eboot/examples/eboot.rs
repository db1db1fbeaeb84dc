//! Builds a package's program for the PSP, and writes its `EBOOT.PBP`.
//!
//! `cargo run --example eboot -- MANIFEST OUT_DIR [EXAMPLE]`

use std::path::Path;

use chrysalis_eboot::{Build, Cover, EBOOT, Program};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let (Some(manifest), Some(out)) = (arguments.next(), arguments.next()) else {
        return Err("give MANIFEST, OUT_DIR and, if it is not the main program, EXAMPLE".into());
    };
    let program = arguments.next().map_or(Program::Main, Program::Example);
    let elf = Build { program, ..Build::new(manifest) }.run()?;
    std::fs::create_dir_all(&out)?;
    let eboot = chrysalis_eboot::eboot(&elf, &Cover::new("Chrysalis")?)?;
    Ok(std::fs::write(Path::new(&out).join(EBOOT), eboot)?)
}
