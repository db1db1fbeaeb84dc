//! Sounds from files and packs, buffered and streamed.

use std::convert::Infallible;
use std::io::Cursor;

use bevy::prelude::*;
use bevy_chrysalis::asset::{FileAsset, PackPlugin};
use bevy_chrysalis::formats::pack::{Target, Writer};
use bevy_chrysalis::formats::sound::Clip;
use bevy_chrysalis::formats::sound::mixer::{self, Command, Controls, Loop, Mixer};
use bevy_chrysalis::prelude::*;
use chrysalis_testing::corpus;
use chrysalis_testing::sound::*;

use crate::heap;
use crate::studio::*;

/// Plays a file both ways, through a seek, a change of pitch and a pause, and expects the same samples.
#[track_caller]
fn expect_streamed_as_buffered(file: &[u8], blocks: usize, set_up: fn(&mut Voice)) {
    let [buffered, streamed] =
        [Voice::new("a.ogg"), Voice::streamed(r".\A.OGG")].map(|mut voice| {
            let mut studio = Studio::new();
            studio.write("a.ogg", file);
            set_up(&mut voice);
            let entity = studio.spawn(voice);
            let mut positions = Vec::new();
            let take = studio.take_while(blocks, |studio, block| {
                let Some(mut voice) = studio.world().get_mut::<Voice>(entity) else { return };
                positions.push(voice.position());
                match block {
                    20 => _ = voice.seek(0.7),
                    40 => voice.pitch = 2.7,
                    50 | 55 => voice.paused ^= true,
                    60 => _ = voice.seek(0.1),
                    _ => {}
                }
            });
            assert_eq!(studio.heard().problems, [""; 0]);
            (take.left, take.right, positions, studio.heard().ends.len())
        });
    assert!(level(&buffered.0) > 0.01);
    expect_near(&streamed.0, &buffered.0, 0.0);
    assert!(streamed == buffered);
}

#[test]
fn streamed_equals_buffered() {
    let (stereo, mono) =
        (wav(48_000, 2, &music(48_000, 2, 60_000)), wav(8000, 1, &music(8000, 1, 9000)));
    for file in [pipe("oggenc -Q -", &stereo), mono] {
        expect_streamed_as_buffered(&file, 160, |_| {});
        expect_streamed_as_buffered(&file, 160, |voice| voice.looping = true);
        expect_streamed_as_buffered(&file, 160, |voice| {
            (voice.looping, voice.loop_points) = (true, Some(7000..7031))
        });
    }
}

#[test]
fn the_intro_of_the_corpus_streamed_equals_buffered() {
    let Some(corpus) = corpus() else { return };
    expect_streamed_as_buffered(
        &std::fs::read(corpus.join("cli/windows/intro.ogg")).unwrap(),
        1500,
        |_| {},
    );
}

#[test]
fn a_stream_whose_loop_is_let_go_plays_out_without_a_gap() {
    let mut studio = Studio::new();
    studio.write("a.wav", wav(RATE, 2, &[0.5; 2000]));
    let entity = studio.spawn(Voice::streamed("a.wav").looped());
    studio.take(10);
    studio.voice(entity).looping = false;
    let take = studio.take(160);
    let end = take.left.iter().position(|&sample| sample != 0.5).unwrap();
    assert_eq!(((10 * BLOCK + end) % 1000, level(&take.left[end..])), (0, 0.0));
    assert_eq!(studio.heard().ends, [(entity, EndCause::Finished)]);
}

#[test]
fn a_stream_that_is_told_to_loop_once_it_has_been_read_to_its_end_has_no_seam() {
    let samples = sine(441.0, 1.0, RATE, 3000);
    let mut clip = Clip::new(RATE, 1, &samples).unwrap();
    let ((mut mixer, mut remote), (mut feeder, stream)) =
        (Mixer::new(RATE), mixer::stream(clip.format().clone()));
    let channel = remote.play(stream.into(), 0, 0, Controls::default()).unwrap();
    let looping = Controls { looping: Loop::new(clip.format(), None), ..Controls::default() };
    let mut frames = [[0.0; 2]; 40 * BLOCK];
    for (index, block) in frames.chunks_mut(BLOCK).enumerate() {
        if index == 8 {
            remote.command(channel, Command::Controls(looping));
        }
        remote.flush();
        while feeder.feed(&mut clip).unwrap() {}
        mixer.mix(block);
    }
    expect_near(&frames.map(|frame| frame[0]), &samples.repeat(4)[..frames.len()], 0.0);
}

#[test]
fn a_starved_stream_fades_to_silence_and_goes_on_at_its_pitch_and_place() {
    let samples = sine(100.0, 1.0, RATE, RATE as usize);
    let mut clip = Clip::new(RATE, 1, &samples).unwrap();
    let ((mut mixer, mut remote), (mut feeder, stream)) =
        (Mixer::new(RATE), mixer::stream(clip.format().clone()));
    remote.play(stream.into(), 0, 0, Controls::default());
    remote.flush();
    let mut heard = Vec::new();
    for _ in 0..2 {
        (0..10).for_each(|_| assert!(feeder.feed(&mut clip).unwrap()));
        let mut frames = [[0.0; 2]; 40 * BLOCK];
        mixer.mix(&mut frames);
        heard.extend(frames.map(|frame| frame[0]));
    }
    let played = heard[..40 * BLOCK].iter().rposition(|&sample| sample != 0.0).unwrap() + 1;
    assert!((4096..=5120).contains(&played) && steepest(&heard) < 0.02);
    assert_eq!(heard[..played - BLOCK], samples[..played - BLOCK]);
    assert_eq!(heard[41 * BLOCK..][..2000], samples[played + BLOCK..][..2000]);
}

#[test]
fn a_stream_takes_the_same_little_memory_whatever_its_length() {
    let [short, long] = [5, 100].map(|seconds| {
        let file = pipe("oggenc -Q -q 10 -", &wav(8000, 2, &music(8000, 2, seconds * 8000)));
        let decode = || {
            _ = chrysalis_codecs::peak(
                &mut *chrysalis_codecs::open(Cursor::new(&file)).value.unwrap(),
            )
        };
        heap::used_by(decode).peak
    });
    assert!(long < short + 40_000 && long < 2_000_000, "{short} and {long} bytes");
}

#[test]
fn a_missing_or_damaged_file_is_named_once_and_its_voices_end() {
    for make in [|path| Voice::new(path), |path| Voice::streamed(path)] as [fn(&str) -> Voice; 2] {
        let mut studio = Studio::new();
        studio.write("cut.wav", &wav(RATE, 1, &[0.5; 100])[..200]);
        let paths = ["none.ogg", "cut.wav", "../out.wav"];
        let all = [paths, paths]
            .as_flattened()
            .iter()
            .map(|path| studio.spawn(make(path).looped()))
            .collect::<Vec<_>>();
        let heard = studio.heard();
        assert!(
            all.iter().all(|&own| heard.ends.contains(&(own, EndCause::Failed)))
                && heard.ends.len() == 6
        );
        let mut problems = studio.heard().problems.clone();
        problems.sort();
        let starts = [
            "../out.wav: error[path-outside-root]",
            "cut.wav: byte 200: error[cut-short]",
            "none.ogg: error[missing-file]",
        ];
        assert!(
            problems.len() == 3
                && problems.iter().zip(starts).all(|(own, start)| own.starts_with(start)),
            "{problems:?}"
        );
    }
}

#[test]
fn a_stream_whose_file_shrinks_fades_out_and_fails() {
    let mut studio = Studio::new();
    // More than the 8 MiB that Bevy reads ahead.
    studio.write("a.wav", wav(RATE, 1, &vec![0.5; 3_000_000]));
    let entity = studio.spawn(Voice::streamed("a.wav").looped().with_pitch(16.0));
    assert!(studio.take(2).last()[0] > 0.3);
    studio.write("a.wav", []);
    assert!(steepest(&studio.take(700).left) < 0.01);
    let heard = studio.heard();
    assert!(
        heard.ends == [(entity, EndCause::Failed)]
            && heard.problems[0].starts_with("a.wav: error[unreadable]")
    );
}

#[test]
fn a_pack_serves_both_ways_and_its_damage_is_found() {
    let samples = music(RATE, 2, 40 * BLOCK);
    let (file, mut writer, mut pack) =
        (wav(RATE, 2, &samples), Writer::new(Target::Desktop), Vec::<u8>::new());
    ["a.wav", "b.wav"].iter().for_each(|path| writer.add(path, &file, &file).unwrap());
    let Ok::<_, Infallible>(_) = writer.write(Ok, |bytes| {
        pack.extend(bytes);
        Ok(())
    });
    *pack.last_mut().unwrap() ^= 1;
    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&path, pack).unwrap();
    for make in [|path| Voice::new(path), |path| Voice::streamed(path)] as [fn(&str) -> Voice; 2] {
        let mut studio = Studio::after(PackPlugin::new(path.path()), RATE);
        ["a.wav", "b.wav"].iter().for_each(|path| _ = studio.spawn(make(path)));
        assert_eq!(studio.take(40).left, Vec::from_iter(samples.iter().step_by(2).copied()));
        assert!(
            matches!(&studio.heard().problems[..], [only] if only.starts_with("b.wav") && only.contains("bad-checksum"))
        );
    }
}

#[test]
fn a_sound_is_a_bevy_asset_and_a_loop_follows_a_change_to_it() {
    let mut studio = Studio::new();
    studio.write("a.wav", wav(RATE, 2, &[0.5; 20]));
    let handle: Handle<FileAsset<Sound>> = studio.world().resource::<AssetServer>().load("a.wav");
    studio.spawn(Voice::new("a.wav").looped());
    assert_eq!(studio.take(1).last(), [0.5; 2]);
    let mut assets = studio.world().resource_mut::<Assets<FileAsset<Sound>>>();
    assert_eq!(assets.get(&handle).unwrap().format().frames, 10);
    **assets.get_mut(&handle).unwrap() = Sound::new(RATE, 2, &[0.25; 4]).unwrap();
    assert_eq!(studio.take(5).last(), [0.25; 2]);
}

#[test]
fn a_file_stays_loaded_for_half_a_minute_after_it_was_played() {
    let ends: [fn(EntityWorldMut); 3] = [
        |mut entity| entity.get_mut::<Voice>().unwrap().looping = false,
        |mut entity| _ = entity.remove::<Voice>(),
        |entity| entity.despawn(),
    ];
    for end in ends {
        let mut studio = Studio::at(1024);
        studio.write("a.wav", wav(1024, 1, &[0.5]));
        let entity = studio.spawn(Voice::new("a.wav").looped());
        studio.take(4 * 10);
        end(studio.world().entity_mut(entity));
        for (blocks, count) in [(4 * 29, 1), (4 * 3, 0)] {
            studio.take(blocks);
            assert_eq!(studio.world().resource::<Library<Sound>>().count(), count);
        }
    }
}
