//! `memcpy`, `memset` and `memcmp`, a word or more at a time whatever the alignment.
//!
//! Rust moves every large value with `memcpy`. The compiler's own versions compare byte by byte, and
//! do not use `lwl` and `lwr`, the pair of instructions that loads an unaligned word.
//! They are in assembly because the compiler would turn such loops into calls to themselves.

core::arch::global_asm!(include_str!("bytes.s"), options(raw));
