//! The file formats of the Chrysalis engine, and the rules that every platform shares.
//!
//! This crate is `no_std` and does no I/O: a reader takes bytes and gives a [`Parsed`] value.

#![no_std]
#![cfg_attr(target_os = "psp", feature(asm_experimental_arch, core_float_math))]

extern crate alloc;

pub mod collision;
mod diagnostic;
#[doc(hidden)]
pub mod float;
pub mod level;
pub mod material;
pub mod mesh;
#[doc(hidden)]
pub mod pack;
pub mod particles;
pub mod path;
pub mod pose;
#[doc(hidden)]
pub mod psp;
pub mod skeleton;
#[doc(hidden)]
pub mod sound;
pub mod text;
pub mod texture;

pub use diagnostic::{Diagnostic, Parsed, Place, Severity};
