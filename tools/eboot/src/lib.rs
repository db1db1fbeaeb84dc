//! Builds a game for the PlayStation Portable and puts it on a memory stick, with no SDK.
//!
//! ```no_run
//! use chrysalis_eboot::{Build, Cover};
//!
//! let cover = Cover::new("My Game")?;
//! let elf = Build::new("Cargo.toml").run()?;
//! std::fs::write("EBOOT.PBP", chrysalis_eboot::eboot(&elf, &cover)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod cache;
pub mod doctor;
mod error;
mod flash;
mod pbp;
mod prx;
mod sfo;
mod toolchain;

pub use build::{Build, Program};
pub use cache::{cache_folder, last_package, record_package};
pub use error::Error;
pub use flash::{Flash, Flashed, is_package};
pub use pbp::{Cover, EBOOT, ICON_SIZE, eboot, read_title};
