//! The way to a real device: kira, cpal and ALSA, whose `file` plugin writes to a pipe.
//!
//! ALSA is set up by the environment, so each test runs the game in a process of its own.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;
use chrysalis_testing::sound::*;

use crate::studio::*;

const FOLDER: &str = "CHRYSALIS_TEST_DEVICE";
/// What cpal chooses, of all that the `null` device offers.
const DEVICE_RATE: u32 = 48_000;

/// Plays a sound, and then a stream, and prints all that it was told. It is run by the other tests.
#[test]
#[ignore = "it is the game that the other tests start"]
fn game() {
    let Some(folder) = std::env::var_os(FOLDER) else { return };
    let mut app = app((), folder.as_ref(), SoundPlugin::default());
    for (done, voice) in [Voice::new("a.wav"), Voice::streamed("a.wav")].into_iter().enumerate() {
        let start = Instant::now();
        app.world_mut().spawn(voice.with_pan(-1.0));
        while app.settle().world().resource::<Heard>().ends.len() == done {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let Heard { ends, problems } = app.settle().world().resource::<Heard>();
    println!("ends: {:?}\nproblems: {problems:?}", Vec::from_iter(ends.iter().map(|own| own.1)));
}

/// Plays a loop, and prints each problem once a short sound has ended, until its input is closed.
#[test]
#[ignore = "it is a game that the other tests start"]
fn endless_game() {
    let Some(folder) = std::env::var_os(FOLDER) else { return };
    let mut app = app((), folder.as_ref(), SoundPlugin::default());
    app.world_mut().spawn_batch([Voice::new("a.wav"), Voice::new("a.wav").looped()]);
    let (input, start) = (std::thread::spawn(|| std::io::stdin().lines().count()), Instant::now());
    while !input.is_finished() {
        assert!(start.elapsed() < Duration::from_secs(60));
        let mut heard = app.settle().world_mut().resource_mut::<Heard>();
        if !heard.ends.is_empty() {
            heard.problems.drain(..).for_each(|problem| println!("\nproblem: {problem}"));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn tone() -> Vec<f32> {
    [vec![0.5], sine(440.0, 0.5, DEVICE_RATE, 20_000)].concat()
}

fn start(game: &str, folder: &Path, alsa: &str) -> Child {
    std::fs::write(folder.join("a.wav"), wav(DEVICE_RATE, 1, &tone())).unwrap();
    std::fs::write(folder.join("alsa.conf"), alsa).unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([game, "--exact", "--ignored", "--nocapture"]);
    command.env(FOLDER, folder).env("ALSA_CONFIG_PATH", folder.join("alsa.conf"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// ALSA's settings for a device that plays into the pipe `speaker`. It hangs until that is opened.
fn device(folder: &Path) -> String {
    let pipe = folder.join("speaker");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    format!("pcm.default {{ type file slave.pcm {{ type null }} format raw file {pipe:?} }}")
}

/// A game, and what its device plays.
fn start_with_device(folder: &Path) -> (Child, File) {
    (start("device::game", folder, &device(folder)), File::open(folder.join("speaker")).unwrap())
}

/// The left side of the next hundredth of a second, at about the pace of a speaker.
fn listen(speaker: &mut File) -> Option<Vec<f32>> {
    std::thread::sleep(Duration::from_millis(10));
    let mut bytes = [0; 480 * 8];
    speaker.read_exact(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().step_by(2).map(|own| f32::from_le_bytes(*own)).collect())
}

/// Expects both voices to have finished, and gives the problems and all that went to standard error.
#[track_caller]
fn outcome(game: Child) -> (String, String) {
    let output = game.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|own| String::from_utf8(own).unwrap());
    assert!(stdout.contains("ends: [Finished, Finished]"), "{stdout}\n{stderr}");
    (stdout.lines().find_map(|line| line.strip_prefix("problems: ")).unwrap().into(), stderr)
}

#[test]
fn a_device_gets_the_samples_of_a_sound_and_of_a_stream() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut speaker) = start_with_device(folder.path());
    let mut heard = Vec::from_iter(std::iter::from_fn(|| listen(&mut speaker)).flatten());
    assert_eq!(outcome(game).0, "[]");
    // The last of it is still in ALSA's buffer when the game ends.
    for length in [tone().len(), 4000] {
        heard.drain(..heard.iter().position(|&sample| sample != 0.0).unwrap());
        expect_near(&Vec::from_iter(heard.drain(..length)), &tone()[..length], 1e-6);
    }
}

#[test]
fn without_a_device_the_game_is_told_once_and_its_sounds_take_their_time() {
    let (folder, begun) = (tempfile::tempdir().unwrap(), Instant::now());
    let (problems, stderr) = outcome(start("device::game", folder.path(), ""));
    assert_eq!((problems.matches("no-audio-device").count(), &*stderr), (1, ""), "{problems}");
    assert!(begun.elapsed().as_secs_f32() > 2.0 * 20_000.0 / DEVICE_RATE as f32);
}

#[test]
fn when_the_device_goes_in_mid_sound_the_game_is_told_once_and_runs_on() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut speaker) = start_with_device(folder.path());
    while level(&listen(&mut speaker).unwrap()) == 0.0 {}
    std::fs::write(folder.path().join("alsa.conf"), "").unwrap();
    // Nothing reads the pipe any more, so the driver hangs.
    let problems = outcome(game).0;
    assert_eq!(problems.matches("the audio device has stopped").count(), 1, "{problems}");
}

/// Expects one problem with this cause while time goes on, and sound once `mend` has been called.
#[track_caller]
fn expect_to_recover(folder: &Path, alsa: &str, cause: &str, mend: impl FnOnce()) {
    let mut game = start("device::endless_game", folder, alsa);
    let lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut problems = lines.filter(|line| line.starts_with("problem: "));
    let first = problems.next();
    mend();
    // Opening the pipe waits for the game, perhaps for ever.
    let ((sender, speaker), pipe) = (std::sync::mpsc::channel(), folder.join("speaker"));
    std::thread::spawn(move || sender.send(File::open(pipe).unwrap()));
    let mut speaker = speaker.recv_timeout(Duration::from_secs(30));
    let heard = speaker.as_mut().is_ok_and(|speaker| {
        std::iter::from_fn(|| listen(speaker)).any(|samples| level(&samples) > 0.2)
    });
    drop(game.stdin.take());
    let (more, status) = (problems.count(), game.wait().unwrap());
    assert!(first.as_ref().is_some_and(|first| first.contains(cause)), "{first:?}");
    assert_eq!((heard, more, status.success()), (true, 0, true));
}

#[test]
fn a_device_that_is_plugged_in_later_takes_up_the_sound() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    expect_to_recover(folder, "", "no audio device can be opened", || {
        // ALSA knows a new file by its inode, or else only by the second of its last change.
        std::fs::write(folder.join("new.conf"), device(folder)).unwrap();
        std::fs::rename(folder.join("new.conf"), folder.join("alsa.conf")).unwrap();
    });
}

#[test]
fn a_driver_that_hangs_at_the_start_holds_up_no_message_and_is_used_once_it_answers() {
    let folder = tempfile::tempdir().unwrap();
    expect_to_recover(folder.path(), &device(folder.path()), "does not answer", || {});
}
