//! The file formats of the Chrysalis engine, and the rules that every platform shares.
//!
//! This crate is `no_std` and does no I/O: a reader takes bytes and gives a [`Parsed`] value.

#![no_std]

extern crate alloc;

mod diagnostic;
pub mod level;
pub mod material;
pub mod mesh;
pub mod path;
pub mod pose;
pub mod skeleton;
pub mod text;
pub mod texture;

pub use diagnostic::{Diagnostic, Parsed, Place, Severity};
