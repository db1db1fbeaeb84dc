//! The program that the emulator tests run. It is one program because linking one takes long.
//!
//! `case.txt` in its folder says what it does. It logs what it finds, and the tests judge that.

#![cfg_attr(target_os = "psp", no_std, feature(asm_experimental_arch, core_intrinsics))]
#![cfg_attr(target_os = "psp", expect(internal_features, reason = "to reach the C `truncf`"))]

#[cfg(target_os = "psp")]
extern crate alloc;

#[cfg(target_os = "psp")]
mod band;
#[cfg(target_os = "psp")]
mod cases;
#[cfg(target_os = "psp")]
mod console;
#[cfg(target_os = "psp")]
mod machine;
#[cfg(target_os = "psp")]
mod recorder;

#[cfg(target_os = "psp")]
fn main() -> bevy::app::AppExit {
    chrysalis_psp_runtime::run(|app| cases::add(&console::case(), app))
}

#[cfg(not(target_os = "psp"))]
fn main() {
    eprintln!("The probe runs on a PSP. `./dev test --test emulator` builds it and runs it.");
}
