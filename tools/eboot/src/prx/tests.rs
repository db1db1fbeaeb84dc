use object::LittleEndian as LE;
use object::elf::FileHeader32;
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};

use super::convert;
use super::write::{halves, words};

const R_32: u32 = 2;
const R_26: u32 = 4;
const R_GOT16: u32 = 9;
const R_PC16: u32 = 10;
const DEFINED: u32 = 1 << 8;
const UNDEFINED: u32 = 2 << 8;

/// A program that imports 1 function from its first library and 2 from its second, whose ids come first.
fn elf(relocations: &[[u32; 2]]) -> Vec<u8> {
    let imports = words(&[0, 0, 5, 0x50, 0, 0, 0, 5, 0x48, 0]);
    let symbols = words(&[[0; 4], [0, 0, 0, 1 << 16], [0; 4]].concat());
    let names = "\0.text\0.lib.stub\0.rodata.sceModuleInfo\0.rodata.sceNid\0.bss\0.other\0";
    // Name, type, flags, address, link, info and bytes.
    let sections = [
        (".text", 1, 6, 0, 0, 0, words(&[11, 12, 13, 14])),
        (".lib.stub", 1, 2, 0x10, 0, 0, imports),
        (".rodata.sceModuleInfo", 1, 2, 0x40, 0, 0, vec![7; 8]),
        (".rodata.sceNid", 1, 2, 0x48, 0, 0, vec![9; 12]),
        (".bss", 8, 3, 0x60, 0, 0, vec![0; 0x20]),
        (".other", 9, 0x40, 0, 7, 1, words(relocations.as_flattened())),
        (".other", 2, 0, 0, 8, 1, symbols),
        (".other", 3, 0, 0, 0, 0, names.into()),
    ];
    let (mut bodies, mut table) = (Vec::new(), vec![0; 40]);
    for (name, kind, flags, address, link, info, bytes) in sections {
        let (name, at) = (names.find(name).unwrap() as u32, 52 + bodies.len() as u32);
        table.extend(words(&[
            name,
            kind,
            flags,
            address,
            at,
            bytes.len() as u32,
            link,
            info,
            4,
            0,
        ]));
        bodies.extend(bytes);
    }
    let start = b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    let places = words(&[1, 4, 0, 52 + bodies.len() as u32, 0]);
    [start, halves(&[2, 8]), places, halves(&[52, 32, 0, 40, 9, 8]), bodies, table].concat()
}

fn good() -> Vec<u8> {
    elf(&[[0, DEFINED | R_26], [4, UNDEFINED | R_32], [8, DEFINED | R_PC16], [12, DEFINED | R_32]])
}

#[test]
fn a_prx_has_one_segment_counted_imports_and_only_the_relocations_that_move() {
    let prx = &convert(&good()).unwrap()[..];
    let header = FileHeader32::<LE>::parse(prx).unwrap();
    assert_eq!((header.e_type(LE).0, header.e_entry(LE)), (0xFFA0, 4));

    let [segment] = header.program_headers(LE, prx).unwrap() else { panic!("not one segment") };
    let image = segment.data(LE, prx).unwrap();
    assert_eq!((image.len(), segment.p_memsz(LE)), (0x54, 0x80));
    assert_eq!(prx[segment.p_paddr(LE) as usize..][..8], [7; 8]);
    assert_eq!((image[0x10 + 10], image[0x10 + 30]), (1, 2));

    let (_, moves) = header.sections(LE, prx).unwrap().section_by_name(LE, b".rel.text").unwrap();
    assert_eq!((moves.sh_type(LE).0, moves.sh_info(LE)), (0x7000_00A0, 1));
    assert_eq!(moves.data(LE, prx).unwrap(), words(&[0, R_26, 12, R_32]));
}

#[test]
fn relocations_that_the_loader_cannot_use_are_refused() {
    let cause = |relocations| convert(&elf(relocations)).unwrap_err().0;
    assert!(cause(&[]).contains("stripped"));
    assert!(cause(&[[0, DEFINED | R_GOT16]]).contains("type 9"));
    assert!(cause(&[[13, DEFINED | R_32]]).contains("outside"));
    assert!(cause(&[[0, 9 << 8 | R_32]]).contains("no symbol"));
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_damaged_one_does_not_panic() {
    let good = good();
    for index in 0..good.len() {
        assert!(convert(&good[..index]).is_err());
        for byte in [0, 1, 0x80, 0xFF] {
            let mut damaged = good.clone();
            damaged[index] = byte;
            _ = convert(&damaged);
        }
    }
}
