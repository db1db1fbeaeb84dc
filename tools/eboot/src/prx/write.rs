//! Lays a PRX out: the ELF header, the segment, its relocations, and the section headers, by which
//! the loader finds the relocations. The symbols are left out.

use super::Module;

const PRX: u16 = 0xFFA0;
const MIPS: u16 = 8;
const PRX_RELOCATIONS: u32 = 0x7000_00A0;
const STRING_TABLE: u32 = 3;
const LOAD: u32 = 1;
const READ_AND_EXECUTE: u32 = 5;

const HEADER_BYTES: u16 = 52;
const SEGMENT_HEADER_BYTES: u16 = 32;
const SECTION_HEADER_BYTES: u16 = 40;
/// After both headers, at a multiple of a cache line.
const IMAGE_AT: u32 = 128;

/// `header` is the address of the module's own header.
pub fn write(module: &Module, header: u32) -> Vec<u8> {
    let mut file = vec![0; IMAGE_AT as usize];
    file.extend(&module.image);
    align(&mut file);

    let mut names = vec![0];
    let mut name = |parts: &[&[u8]]| {
        let offset = names.len() as u32;
        names.extend(parts.concat().into_iter().chain([0]));
        offset
    };
    // Name, type, flags, address, offset, size, link, info, alignment and the size of an entry.
    let mut sections = vec![[0; 10]];
    for section in &module.sections {
        let (own, start) = (sections.len() as u32, section.addresses.start);
        let (kind, flags, size) = (section.kind, section.flags, section.addresses.end - start);
        let (label, offset) =
            (name(&[section.name]), IMAGE_AT + start.min(module.image.len() as u32));
        sections.push([label, kind, flags, start, offset, size, 0, 0, section.alignment, 0]);
        if !section.relocations.is_empty() {
            let (label, offset) = (name(&[b".rel", section.name]), file.len() as u32);
            file.extend(words(section.relocations.as_flattened()));
            let size = file.len() as u32 - offset;
            sections.push([label, PRX_RELOCATIONS, 0, 0, offset, size, 0, own, 4, 8]);
        }
    }
    let label = name(&[b".shstrtab"]);
    sections.push([label, STRING_TABLE, 0, 0, file.len() as u32, names.len() as u32, 0, 0, 1, 0]);
    file.extend(names);
    align(&mut file);

    let headers = headers(module, header, file.len() as u32, sections.len() as u16);
    file[..headers.len()].copy_from_slice(&headers);
    file.extend(words(sections.as_flattened()));
    file
}

/// The ELF header, and the segment's.
fn headers(module: &Module, header: u32, sections_at: u32, sections: u16) -> Vec<u8> {
    let stored = module.image.len() as u32;
    let loaded = module.sections.iter().map(|section| section.addresses.end).fold(stored, u32::max);
    [
        // 32 bits, little-endian, version 1.
        b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec(),
        halves(&[PRX, MIPS]),
        words(&[1, module.entry, HEADER_BYTES.into(), sections_at, module.flags]),
        halves(&[
            HEADER_BYTES,
            SEGMENT_HEADER_BYTES,
            1,
            SECTION_HEADER_BYTES,
            sections,
            sections - 1,
        ]),
        words(&[LOAD, IMAGE_AT, 0, IMAGE_AT + header, stored, loaded, READ_AND_EXECUTE, 16]),
    ]
    .concat()
}

fn align(file: &mut Vec<u8>) {
    file.resize(file.len().next_multiple_of(4), 0);
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn halves(halves: &[u16]) -> Vec<u8> {
    halves.iter().flat_map(|half| half.to_le_bytes()).collect()
}
