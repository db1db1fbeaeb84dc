//! Takes from an ELF file what is loaded, and the relocations that loading needs.

use object::LittleEndian as LE;
use object::elf::{self, FileHeader32, Rel32};
use object::read::elf::{FileHeader, SectionHeader, SymbolTable};

use super::{Module, Section, Unfit};

/// All the memory that a game has on a PSP-1000.
const MEMORY_BYTES: u32 = 24 << 20;

pub fn read(file: &[u8]) -> Result<Module<'_>, Unfit> {
    let header = FileHeader32::<LE>::parse(file)?;
    header.endian()?;
    if header.e_machine(LE) != elf::EM_MIPS || header.e_type(LE) != elf::ET_EXEC {
        return Err("it is not an executable for MIPS".into());
    }
    let table = header.sections(LE, file)?;
    let symbols = table.symbols(LE, file, elf::SHT_SYMTAB)?;
    let mut module = Module {
        entry: header.e_entry(LE),
        flags: header.e_flags(LE).0,
        image: Vec::new(),
        sections: Vec::new(),
    };
    for (index, section) in table.enumerate() {
        if !section.sh_flags(LE).contains(elf::SHF_ALLOC) {
            continue;
        }
        let start = section.sh_addr(LE);
        let end = start.checked_add(section.sh_size(LE)).filter(|&end| end <= MEMORY_BYTES);
        let addresses = start..end.ok_or("it does not fit in the PSP's 24 MiB of memory")?;
        let bytes = section.data(LE, file)?;
        if !bytes.is_empty() {
            module.image.resize(module.image.len().max(addresses.end as usize), 0);
            module.image[start as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        let mut relocations = Vec::new();
        for other in table.iter().filter(|other| other.info_link(LE) == index) {
            for relocation in other.rel(LE, file)?.map_or(&[][..], |(all, _)| all) {
                let address = relocation.r_offset.get(LE);
                if is_needed(relocation, &symbols)? {
                    if address < start || u64::from(address) + 4 > addresses.end.into() {
                        return Err("a relocation lies outside its section".into());
                    }
                    relocations.push([address, relocation.r_type(LE).0]);
                }
            }
        }
        module.sections.push(Section {
            name: table.section_name(LE, section)?,
            kind: section.sh_type(LE).0,
            flags: section.sh_flags(LE).0 as u32,
            alignment: section.sh_addralign(LE),
            addresses,
            relocations,
        });
    }
    // Each may get a section of relocations, and section numbers have 16 bits.
    if module.sections.len() > 10_000 {
        return Err("it has too many sections".into());
    }
    if module.sections.iter().all(|section| section.relocations.is_empty()) {
        return Err("its relocations have been stripped".into());
    }
    Ok(module)
}

/// Whether the place changes when the program moves.
fn is_needed(
    relocation: &Rel32<LE>,
    symbols: &SymbolTable<FileHeader32<LE>>,
) -> Result<bool, Unfit> {
    match relocation.r_type(LE) {
        elf::R_MIPS_32 | elf::R_MIPS_26 | elf::R_MIPS_HI16 | elf::R_MIPS_LO16 => {
            let symbol = symbols.symbols().get(relocation.r_sym(LE) as usize);
            // An undefined weak symbol has to stay null.
            Ok(symbol.ok_or("a relocation has no symbol")?.st_shndx.get(LE) != elf::SHN_UNDEF)
        }
        // Distances within the program, and hints.
        elf::R_MIPS_NONE
        | elf::R_MIPS_PC16
        | elf::R_MIPS_GPREL16
        | elf::R_MIPS_GPREL32
        | elf::R_MIPS_JALR => Ok(false),
        other => Err(format!("the loader has no relocations of type {}", other.0).into()),
    }
}
