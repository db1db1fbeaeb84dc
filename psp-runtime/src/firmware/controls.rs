//! The buttons and the nub.

use psp::sys::{self, CtrlMode, SceCtrlData};

use crate::pad::Sample;

/// Has the firmware sample them at every vertical blank.
pub(super) fn start() {
    // SAFETY: both take plain numbers.
    unsafe {
        sys::sceCtrlSetSamplingCycle(0);
        sys::sceCtrlSetSamplingMode(CtrlMode::Analog);
    }
}

/// The latest sample, without waiting for a new one.
pub fn sample() -> Sample {
    let mut data = SceCtrlData::default();
    // SAFETY: there is room for the one sample that is asked for.
    match unsafe { sys::sceCtrlPeekBufferPositive(&mut data, 1) } {
        1 => Sample { buttons: data.buttons.bits(), nub: [data.lx, data.ly] },
        _ => Sample::REST,
    }
}
