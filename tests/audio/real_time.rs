//! The mixer neither allocates nor locks.
//!
//! It is run from a signal handler, which breaks into the game's thread at any instruction, as the
//! mixer's thread does on the PSP. A lock that the two shared, the heap's included, would soon be met
//! while the game held it, and could then never be released.

#![expect(unsafe_code, reason = "signals are a C interface")]

use std::ffi::c_int;
use std::os::unix::thread::{JoinHandleExt, RawPthread};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bevy_chrysalis::audio::Effect;
use bevy_chrysalis::formats::sound::mixer::{Controls, *};
use bevy_chrysalis::formats::sound::{Clip, adpcm};
use bevy_chrysalis::prelude::*;
use chrysalis_testing::sound::music;

use crate::heap;
use crate::studio::RATE;

/// SIGALRM.
const SIGNAL: c_int = 14;
const BLOCKS: usize = 1000;

unsafe extern "C" {
    fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
    fn pthread_kill(thread: RawPthread, number: c_int) -> c_int;
}

/// Only the handler takes it, once the test has begun.
static MIXER: Mutex<Option<Mixer>> = Mutex::new(None);
static MIXED: AtomicUsize = AtomicUsize::new(0);
static AUDIBLE: AtomicUsize = AtomicUsize::new(0);
static HEAP_CALLS: AtomicUsize = AtomicUsize::new(0);

extern "C" fn interrupt(_: c_int) {
    let (mut mixer, mut frames) = (MIXER.lock().unwrap(), [[0.0; 2]; BLOCK]);
    HEAP_CALLS.fetch_add(heap::used_by(|| mixer.as_mut().unwrap().mix(&mut frames)).calls, Relaxed);
    AUDIBLE.fetch_add(usize::from(frames[0][0] != 0.0), Relaxed);
    MIXED.fetch_add(1, Relaxed);
}

/// Gives every kind of order, over and over. Returns how many channels ended.
fn game(mut remote: Remote) -> usize {
    let mut plain = Clip::new(22_050, 2, &music(22_050, 2, 3000)).unwrap();
    let cooked = Clip::from_adpcm(adpcm::cook(&mut plain).unwrap()[..].into()).unwrap();
    let (mut feeders, mut playing, mut ended) = (Vec::new(), Vec::new(), 0);
    for turn in (0..).take_while(|_| MIXED.load(Relaxed) < BLOCKS) {
        while let Some(channel) = remote.ended() {
            playing.retain(|&own| own != channel);
            ended += 1;
        }
        feeders.retain_mut(|own: &mut Feeder| own.feed(&mut plain).is_ok() && !own.is_abandoned());
        if !remote.is_congested() {
            let controls =
                Controls { pitch: 0.5 + (turn % 5) as f32, muffle: 0.5, ..Controls::default() };
            if playing.len() < 8 {
                let (feeder, stream) = stream(plain.format().clone());
                feeders.push(feeder);
                let sources: [Source; 3] =
                    [plain.clone().into(), cooked.clone().into(), stream.into()];
                let bus = remote.add_bus().unwrap_or(turn % 3);
                playing.extend(
                    sources.into_iter().filter_map(|own| remote.play(own, 0, bus, controls)),
                );
            }
            let channel = playing[turn % playing.len()];
            let target =
                if turn % 13 == 0 { Target::Bus(turn % 3) } else { Target::Channel(channel) };
            let mut effect: Box<dyn Effect> = match turn % 5 {
                0 => Box::new(Echo::new(0.01, 0.5)),
                1 => Box::new(Reverb::new(0.5, 0.5)),
                2 => Box::new(Limiter::new(0.5)),
                3 => Box::new(HighPass::at(100.0)),
                _ => Box::new(LowPass::at(900.0)),
            };
            effect.prepare(RATE);
            remote.change(target, Change::Effect(turn % 2, Some(effect).filter(|_| turn % 7 != 0)));
            remote.change(target, Change::Parameter(0, turn % 3, 0.3));
            remote.change(target, Change::Bypass(1, turn % 3 == 0));
            remote.change(target, Change::Fade(Fade { from: None, to: 0.5, seconds: 0.01 }));
            let looping = Loop::new(plain.format(), None).filter(|_| turn % 2 == 0);
            remote.command(channel, Command::Controls(Controls { looping, ..controls }));
            match turn % 211 {
                0 => remote.command(channel, Command::Stop),
                100 => remote.command(channel, Command::Seek(1000)),
                _ => _ = remote.position(channel, remote.stamp()),
            }
        }
        remote.flush();
    }
    ended
}

#[test]
fn the_mixer_can_break_into_the_game_anywhere_and_never_touches_the_heap() {
    assert_eq!(
        heap::used_by(|| drop(std::hint::black_box(vec![1]))).calls,
        2,
        "the counter counts"
    );
    let (mixer, remote) = Mixer::new(RATE);
    *MIXER.lock().unwrap() = Some(mixer);
    // SAFETY: nothing else in this program uses the signal.
    unsafe { signal(SIGNAL, interrupt) };
    let (game, start) = (std::thread::spawn(|| game(remote)), Instant::now());
    while !game.is_finished() {
        assert!(start.elapsed() < Duration::from_secs(120), "the mixer waits for the game");
        // SAFETY: the thread has not been joined.
        unsafe { pthread_kill(game.as_pthread_t(), SIGNAL) };
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(game.join().unwrap() > 20 && AUDIBLE.load(Relaxed) > BLOCKS / 4);
    assert_eq!(HEAP_CALLS.load(Relaxed), 0);
}
