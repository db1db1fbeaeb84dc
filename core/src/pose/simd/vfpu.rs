//! The PSP's vector unit.
//!
//! The compiler can keep nothing in its registers, so it pays only for a whole product of matrices,
//! and not as a lane type.

#![expect(unsafe_code, reason = "the compiler does not know the VFPU")]

use core::mem::MaybeUninit;

use crate::pose::SkinMatrix;

/// `lv.q` or `sv.q` between a column of a VFPU matrix and a row of ours, whose address is in `base`.
const fn transfer(opcode: u32, base: u32, matrix: u32, row: u32) -> u32 {
    opcode << 26 | base << 21 | (matrix << 2 | row) << 16 | (16 * row)
}

const LOAD: u32 = 0x36;
const STORE: u32 = 0x3e;

#[inline(always)]
pub fn product(left: &SkinMatrix, right: &SkinMatrix) -> SkinMatrix {
    let mut out = MaybeUninit::<SkinMatrix>::uninit();
    // SAFETY: on the PSP a `SkinMatrix` is aligned to 16 bytes, as these instructions need, and every
    // thread is made with the VFPU's attribute. No value is kept in the VFPU from one use to the next.
    // All of `out` is written.
    unsafe {
        core::arch::asm!(
            ".word {}, {}, {}",
            ".word {}, {}, {}",
            // vidt.q C130: the fourth row of `right`.
            ".word 0xd0038087",
            // vmmul.q M200, M100, M000: rows have become columns, so the order is reversed.
            ".word 0xf000a488",
            ".word {}, {}, {}",
            const transfer(LOAD, 4, 0, 0), const transfer(LOAD, 4, 0, 1), const transfer(LOAD, 4, 0, 2),
            const transfer(LOAD, 5, 1, 0), const transfer(LOAD, 5, 1, 1), const transfer(LOAD, 5, 1, 2),
            const transfer(STORE, 6, 2, 0), const transfer(STORE, 6, 2, 1), const transfer(STORE, 6, 2, 2),
            in("$4") left, in("$5") right, in("$6") out.as_mut_ptr(),
            options(nostack),
        );
        out.assume_init()
    }
}
