//! Turns a linked ELF file into a PRX, the relocatable ELF that the PSP's loader takes.
//!
//! A PRX has one segment, linked at address 0, whose physical address is the file offset of the
//! module's header. Its relocations name no symbols: each only adds the address of the segment.

mod imports;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

/// Why a file cannot become a PRX.
#[derive(Debug)]
pub struct Unfit(pub String);

impl<T: std::fmt::Display> From<T> for Unfit {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

/// What the loader needs of a program.
struct Module<'a> {
    entry: u32,
    /// The ELF header's, which describe the instruction set.
    flags: u32,
    /// Memory from address 0, up to the zeros at its end.
    image: Vec<u8>,
    sections: Vec<Section<'a>>,
}

/// A section that is loaded.
struct Section<'a> {
    name: &'a [u8],
    kind: u32,
    flags: u32,
    alignment: u32,
    addresses: Range<u32>,
    /// The address and the type of each.
    relocations: Vec<[u32; 2]>,
}

impl Module<'_> {
    fn addresses(&self, section: &str) -> Result<Range<u32>, Unfit> {
        let found = self.sections.iter().find(|own| own.name == section.as_bytes());
        let cause = || format!("it has no `{section}`, so it does not link chrysalis_psp_runtime");
        Ok(found.ok_or_else(cause)?.addresses.clone())
    }
}

pub fn convert(elf: &[u8]) -> Result<Vec<u8>, Unfit> {
    let mut module = read::read(elf)?;
    let header = module.addresses(".rodata.sceModuleInfo")?.start;
    imports::count(&mut module)?;
    Ok(write::write(&module, header))
}
