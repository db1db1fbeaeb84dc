//! Arithmetic and memory, where a PSP differs from other machines.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

use bevy::prelude::*;
use chrysalis_psp_runtime::{File, heap};
use log::info;

use crate::console;

pub fn report() {
    info!("megahertz = {}", console::megahertz());
    info!("fpu = {:#x}", console::fpu_control());
    info!("normalised = {}", black_box(Vec3::ZERO).normalize());
    info!("divided = {}", 1.0 / black_box(0.0_f32));
    info!("truncated = {}", core::intrinsics::truncf32(black_box(-2.75)));
    info!("remainder = {} {}", black_box(7.5_f32) % 2.0, black_box(7.25_f64) % 2.0);
    info!("least = {}", black_box(f32::NAN).min(black_box(2.0)).min(black_box(-1.5)));
    info!("greatest = {}", black_box(1.0_f32).max(black_box(f32::NAN)).max(black_box(2.5)));
    let words = [0x0302_0100_u32, 0x0706_0504].map(u32::to_le_bytes);
    let odd = black_box(&words.as_flattened()[1..]).first_chunk();
    info!("unaligned = {:#x}", odd.map_or(0, |bytes| u32::from_le_bytes(*bytes)));
    info!("wrong bytes = {}", wrong_bytes());
    report_heap();
    report_file();
}

/// Copies, fills and compares at every alignment, and at lengths that take each path.
fn wrong_bytes() -> usize {
    let source: [u8; 64] = core::array::from_fn(|index| 100 + index as u8);
    let mut wrong = 0;
    for (to, from) in (4..8).flat_map(|to| (0..4).map(move |from| (to, from))) {
        for count in (0..48).map(black_box) {
            let (target, source) = (to..to + count, &source[from..from + count]);
            let (mut copied, mut filled) = ([1; 64], [1; 64]);
            black_box(&mut copied)[target.clone()].copy_from_slice(source);
            black_box(&mut filled)[target.clone()].fill(black_box(200));
            for index in 0..64 {
                let inside = target.contains(&index);
                let expected = if inside { (source[index - to], 200) } else { (1, 1) };
                wrong += usize::from((copied[index], filled[index]) != expected);
            }
            wrong += usize::from(black_box(&copied[target.clone()]).cmp(source).is_ne());
            for (index, byte) in target.clone().rev().zip([0, 255].into_iter().cycle()) {
                copied[index] = byte;
                let order = black_box(&copied[target.clone()]).cmp(source);
                wrong += usize::from(order != byte.cmp(&100));
            }
        }
    }
    wrong
}

fn report_heap() {
    let before = heap();
    let mut bytes = black_box(Vec::<u8>::with_capacity(1000));
    bytes.reserve_exact(3000);
    let during = black_box((&bytes, heap())).1;
    drop(bytes);
    let (count, used) = (during.allocations - before.allocations, during.used - before.used);
    info!("counted = {count} {used} {}", heap().used - before.used);
    info!("capacity = {}", before.capacity);
    info!("too much = {}", black_box(&mut Vec::<u8>::new()).try_reserve(64 << 20).is_err());

    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "it only gives a size")] u8);
    let lines: Vec<_> = (0..8).map(|_| black_box(Box::new(Line(0)))).collect();
    info!("aligned = {}", lines.iter().all(|line| black_box(&raw const **line).addr() % 64 == 0));
}

fn report_file() {
    let mut file = File::open("case.txt").expect("the case was read from it");
    let mut bytes = [0; 3];
    info!("read = {} {:?} {}", file.len(), file.read_at(1, &mut bytes), bytes.escape_ascii());
    info!("past the end = {:?}", file.read_at(file.len() - 2, &mut bytes));
    info!("missing = {}", File::open("missing.txt").err().expect("there is no such file"));
    info!("closed = {}", (0..100).all(|_| File::open("case.txt").is_ok()));
}
