//! The tables by which the firmware's loader finds the program's entry and imports.

use psp::Align16;
use psp::sys::{SceLibAttr, SceLibraryEntry, SceLibraryEntryTable, SceModuleInfo};

use super::start::module_start;

// The target's linker script puts these sections on either side of the exports and the imports.
core::arch::global_asm!(
    r#"
    .pushsection .lib.ent.top, "a", @progbits
    .align 2
    .word 0
    .global __lib_ent_top
__lib_ent_top:
    .section .lib.ent.btm, "a", @progbits
    .align 2
    .global __lib_ent_bottom
__lib_ent_bottom:
    .word 0
    .section .lib.stub.top, "a", @progbits
    .align 2
    .word 0
    .global __lib_stub_top
__lib_stub_top:
    .section .lib.stub.btm, "a", @progbits
    .align 2
    .global __lib_stub_bottom
__lib_stub_bottom:
    .word 0
    .popsection
    "#
);

// SAFETY: the linker and the assembly above define them, and only their addresses are taken.
unsafe extern "C" {
    static _gp: u8;
    static __lib_ent_top: u8;
    static __lib_ent_bottom: u8;
    static __lib_stub_top: u8;
    static __lib_stub_bottom: u8;
}

// SAFETY: here and below, the section holds just what the loader expects to find in it.
#[unsafe(link_section = ".rodata.sceModuleInfo")]
#[used]
static MODULE: Align16<SceModuleInfo> = Align16(SceModuleInfo {
    mod_attribute: 0,
    mod_version: [1, 1],
    mod_name: SceModuleInfo::name("Chrysalis"),
    terminal: 0,
    gp_value: &raw const _gp,
    ent_top: &raw const __lib_ent_top,
    ent_end: &raw const __lib_ent_bottom,
    stub_top: &raw const __lib_stub_top,
    stub_end: &raw const __lib_stub_bottom,
});

#[unsafe(link_section = ".lib.ent")]
#[used]
static EXPORTS: SceLibraryEntry = SceLibraryEntry {
    name: core::ptr::null(),
    version: (1, 1),
    attribute: SceLibAttr::SCE_LIB_IS_SYSLIB,
    entry_len: 4,
    var_count: 1,
    func_count: 1,
    entry_table: &EXPORTED,
};

#[unsafe(link_section = ".rodata.sceResident")]
#[used]
static EXPORTED: SceLibraryEntryTable = SceLibraryEntryTable {
    module_start_nid: 0xD632_ACDB,
    module_info_nid: 0xF01D_73A7,
    module_start,
    module_info: &MODULE.0,
};
