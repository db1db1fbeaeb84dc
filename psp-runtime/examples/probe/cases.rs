//! The games that the probe can be.

use alloc::vec::Vec;
use core::fmt;
use core::hint::black_box;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use chrysalis_gameplay::Saves;
use chrysalis_psp_runtime::heap;
use log::{debug, error, info, warn};

use crate::{console, machine, recorder};

pub fn add(case: &str, app: &mut App) {
    app.add_systems(Last, report_exit.run_if(on_message::<AppExit>));
    match case {
        "quiet" => app
            .add_systems(Startup, (machine::report, log_lines, || console::sleep(500_000)))
            .add_systems(Update, watch_frames),
        "pad" => app.add_systems(Update, report_pad),
        "sound" => app.add_plugins(recorder::recorder),
        "saves" => {
            chrysalis_psp_runtime::equip(app, "probe");
            app.add_systems(Update, use_saves)
        }
        "error" => app.add_systems(Update, |mut exit: MessageWriter<AppExit>| {
            exit.write(AppExit::from_code(7));
        }),
        "home" => app.add_systems(Startup, console::quit_from_home_menu),
        "hang" => app.add_systems(Startup, (console::quit_from_home_menu, console::hang).chain()),
        "panic" => app.add_systems(Update, panic_at_the_worst_time),
        "panic twice" => app.add_systems(Update, panic_while_panicking),
        "exhaust" => app.add_systems(Update, exhaust_memory),
        _ => panic!("there is no case called {case:?}"),
    };
}

fn report_exit() {
    info!("saw exit = true");
}

fn log_lines() {
    debug!("a detail");
    info!("a remark");
    warn!("a warning");
    error!("an error, numéro {}", 2);
}

fn watch_frames(
    frame: Res<FrameCount>,
    time: Res<Time<Real>>,
    mut allocations: Local<usize>,
    mut exit: MessageWriter<AppExit>,
) {
    match frame.0 {
        1 => info!("first delta = {}", time.delta_secs()),
        10 => *allocations = heap().allocations,
        30 => {
            info!("elapsed = {}", time.elapsed_secs());
            info!("steady allocations = {}", heap().allocations - *allocations);
            exit.write(AppExit::Success);
        }
        _ => {}
    }
}

fn use_saves(mut saves: ResMut<Saves>, mut exit: MessageWriter<AppExit>) {
    info!("none = {:?}", saves.load::<u32>("a"));
    info!(
        "saved = {:?}",
        [saves.save("a", &1), saves.save("a", &2), saves.save("b", &3), saves.remove("b")]
    );
    info!("loaded = {:?}", ["a", "b"].map(|name| saves.load::<u32>(name)));
    exit.write(AppExit::Success);
}

fn report_pad(pad: Single<&Gamepad>, mut stick: Local<Vec2>) {
    pad.get_just_pressed().for_each(|button| info!("pad = +{button:?}"));
    pad.get_just_released().for_each(|button| info!("pad = -{button:?}"));
    if core::mem::replace(&mut *stick, pad.left_stick()) != *stick {
        info!("stick = {} {}", (stick.x * 1.01) as i32, (stick.y * 1.01) as i32);
    }
}

fn panic_at_the_worst_time() {
    console::stall_the_ge();
    let words = "It is long enough to need a second line on the screen, which has 66 columns.";
    critical_section::with(|_| panic!("the answer was {}. {words}", black_box(41)));
}

fn panic_while_panicking() {
    struct Unprintable;

    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("{self}")
        }
    }

    panic!("{Unprintable}");
}

fn exhaust_memory() {
    loop {
        black_box(Vec::<u8>::with_capacity(100_000)).leak();
    }
}
