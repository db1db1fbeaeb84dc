//! One of the console's audio channels.

use psp::sys::{self, AUDIO_NEXT_CHANNEL, AUDIO_VOLUME_MAX, AudioFormat};

/// The frames that are handed over at once: 12 ms.
pub const FRAMES: usize = 512;

/// Stereo at 44,100 Hz.
pub type Samples = [[i16; 2]; FRAMES];

#[repr(align(64))]
struct Buffer(Samples);

pub struct Speaker {
    channel: i32,
    /// The firmware reads one while the other is filled, so they are never freed.
    buffers: &'static mut [Buffer; 2],
    next: usize,
}

impl Speaker {
    /// If the firmware has no channel to give, every [`play`](Self::play) fails.
    pub fn new() -> Self {
        // SAFETY: it takes plain numbers.
        let channel = unsafe {
            sys::sceAudioChReserve(AUDIO_NEXT_CHANNEL, FRAMES as i32, AudioFormat::Stereo)
        };
        let buffers = alloc::boxed::Box::new([0, 1].map(|_| Buffer([[0; 2]; FRAMES])));
        Self { channel, buffers: alloc::boxed::Box::leak(buffers), next: 0 }
    }

    pub fn is_open(&self) -> bool {
        self.channel >= 0
    }

    /// Has a buffer filled, and waits until the one before it has been played. Says whether it did.
    pub fn play(&mut self, fill: impl FnOnce(&mut Samples)) -> bool {
        self.next ^= 1;
        let Buffer(samples) = &mut self.buffers[self.next];
        fill(samples);
        let (start, volume) = (samples.as_mut_ptr().cast(), AUDIO_VOLUME_MAX as i32);
        // SAFETY: the buffer has the size that was reserved, lasts for ever, and is not written to
        // again before the next call has returned, when the firmware has finished with it.
        self.is_open()
            && unsafe {
                sys::sceKernelDcacheWritebackRange(start, size_of::<Samples>() as u32);
                sys::sceAudioOutputBlocking(self.channel, volume, start) >= 0
            }
    }
}
