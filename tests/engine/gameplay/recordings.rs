use std::time::Duration;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::yard::*;

/// The level is still to load when the tape starts.
fn begin(tape: Tape) -> (Yard, Entity) {
    let mut yard = Yard::new();
    yard.write("a.level", format!("{FLOOR} game {{ spawn_point 0 2 0 }} node {{ position 1 0 -3 collider {{ cube.mesh }} }}"));
    let player = yard.spawn(Player::default());
    yard.spawn(FollowCamera::new(player));
    yard.world().write_message(ChangeLevel::to("a.level"));
    yard.world().insert_resource(tape);
    (yard, player)
}

#[test]
fn a_replay_ends_in_the_same_place_to_the_bit_whatever_its_own_clock_and_devices_do() {
    let (mut yard, player) = begin(Tape::record());
    while yard.world().resource::<Tape>().recording().frames() < 150 {
        let frame = yard.world().resource::<Tape>().recording().frames() as f32;
        yard.hold("move", Vec2::from_angle(1.2 + (frame / 10.0).floor() * 0.1))
            .hold("look", Vec2::X * 0.1);
        yard.key(KeyCode::Space, frame % 50.0 > 40.0).run(1);
    }
    let text = yard.world().resource::<Tape>().recording().write();
    let recording = Recording::read(text.as_bytes()).unwrap();
    assert!(
        text.lines().count() < 40 && recording.duration() == Duration::from_micros(15_625) * 150
    );

    let (mut again, twin) = begin(Tape::play(recording));
    again.frame_time(Duration::from_millis(100)).key(KeyCode::KeyS, true);
    while !again.world().resource::<Tape>().has_ended() {
        again.run(1);
    }
    assert!(again.place(twin) == yard.place(player) && yard.place(player).length() > 5.0);
    again.run(1);
    assert_eq!(again.actions().axis("move"), Vec2::NEG_Y);
    assert_eq!(again.world().resource::<Time>().delta(), Duration::from_millis(100));
}

#[test]
fn a_damaged_or_later_recording_is_refused_with_its_cause() {
    for (text, cause) in [
        ("(version: 2, frames: [1, 2])", "version"),
        ("(version: 1, runs: [(frames: 1, nanos: 1, set: {\"a\": (NaN, 0)})])", "finite"),
        ("(version: 1, runs: [(frames: 1", "Expected"),
    ] {
        let error = Recording::read(text.as_bytes()).unwrap_err();
        assert!(error.code == "bad-recording" && error.message.contains(cause), "{error}");
    }
}
