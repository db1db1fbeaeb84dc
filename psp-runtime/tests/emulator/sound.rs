//! The console's mixer against the desktop's.

use std::convert::Infallible;

use bevy::prelude::*;
use chrysalis_asset::Loading;
use chrysalis_audio::{OfflineMixer, SoundPlugin};
use chrysalis_core::pack::{GAME_PACK, Target, Writer};
use chrysalis_core::sound::{BASE_RATE, Clip, Decode, adpcm};
use chrysalis_testing::sound::*;

#[path = "../../examples/probe/band.rs"]
mod band;

/// Each file's path, sample rate, channels and frames.
const FILES: [(&str, u32, usize, usize); 2] =
    [("music.wav", 48_000, 2, 40_000), ("mono.wav", 22_050, 1, 6000)];

/// The band's interleaved samples, from the first that is not silent in 16 bits.
fn on_desktop(files: &[Vec<f32>; 2]) -> Vec<f32> {
    let root = tempfile::tempdir().unwrap();
    for ((path, rate, channels, _), samples) in FILES.iter().zip(files) {
        std::fs::write(root.path().join(path), wav(*rate, *channels as u16, samples)).unwrap();
    }
    let assets = AssetPlugin {
        file_path: root.path().to_str().unwrap().into(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        assets,
        SoundPlugin::offline(BASE_RATE),
        band::band,
    ));
    let mut loaded = 0;
    while loaded < 10 {
        app.update();
        loaded += u32::from(app.world().resource::<Loading>().is_done());
    }
    let mut frames = vec![[0.0; 2]; 2 * band::FRAMES];
    app.world_mut().resource_mut::<OfflineMixer>().mix(&mut frames);
    let sounding =
        frames.into_iter().skip_while(|frame| frame.iter().all(|own| own.abs() < 0.5 / 32768.0));
    sounding.take(band::FRAMES).flatten().collect()
}

fn decoded(entry: &[u8]) -> Vec<f32> {
    let mut clip = Clip::from_adpcm(entry.into()).unwrap();
    let (channels, frames) = (clip.format().channels, clip.format().frames as usize);
    let mut sides = [0, 1].map(|_| vec![0.0; frames]);
    let [left, right] = &mut sides;
    clip.read(0, left, right).unwrap();
    (0..frames * channels).map(|index| sides[index % channels][index / channels]).collect()
}

#[test]
fn the_console_plays_what_the_desktop_plays_in_real_time_and_survives_bad_streams() {
    // Loud from the first frame, so that the codec cannot move the start.
    let sources = FILES.map(|(_, rate, channels, frames)| {
        music(rate, channels, frames + 20).split_off(20 * channels)
    });
    let cooked = [0, 1].map(|at| {
        adpcm::cook(&mut Clip::new(FILES[at].1, FILES[at].2, &sources[at]).unwrap()).unwrap()
    });
    let (mut writer, mut pack, mut damaged) =
        (Writer::new(Target::Psp), Vec::new(), cooked[0].clone());
    *damaged.last_mut().unwrap() ^= 1;
    for (path, entry) in
        [(FILES[0].0, &cooked[0]), (FILES[1].0, &cooked[1]), ("damaged.wav", &damaged)]
    {
        writer.add(path, entry, entry).unwrap();
    }
    let Ok::<_, Infallible>(_) = writer.write(Ok, |bytes| {
        pack.extend_from_slice(bytes);
        Ok(())
    });
    let run =
        crate::probe::run_with("sound", &[(GAME_PACK, &pack)], |emulator| emulator.frames(400));

    let console = from_i16(&run.files["sound.raw"]);
    let (original, as_cooked) =
        (on_desktop(&sources), on_desktop(&cooked.map(|entry| decoded(&entry))));
    let (off, ratio) =
        (distance(&console, &as_cooked) * 32768.0, signal_to_noise(&console, &original));
    println!(
        "{off:.2} steps of 16 bits from the cooked sounds, and {ratio:.1} dB from the original ones"
    );
    assert!(level(&console) > 0.1 && off < 1.0);
    assert!(ratio > 30.0 && ratio > signal_to_noise(&as_cooked, &original) - 0.1);

    let seconds: f32 = run.value("seconds").parse().unwrap();
    assert!((seconds - band::FRAMES as f32 / BASE_RATE as f32).abs() < 0.04, "{seconds}");
    assert_eq!(run.value("allocations"), "0");
    assert_eq!((run.values("ended"), run.exited), (vec!["Finished", "Failed", "Failed"], true));
    let log = run.text("log.txt");
    assert!(
        log.contains("missing.wav: error[missing-file]") && log.contains("damaged.wav: byte"),
        "{log}"
    );
}
