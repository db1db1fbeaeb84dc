use std::time::Duration;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::yard::*;

#[test]
fn a_player_starts_as_the_level_says_and_flies_its_parabola() {
    let mut yard = Yard::new();
    let player = yard.spawn(Player::default());
    yard.load(&format!("{FLOOR} game {{ spawn_point 1 11 2 spawn_velocity 3 0 0 }}"));
    near(yard.place(player), vec3(1.0, 11.0, 2.0), 1e-6);
    near(*yard.transform(player).forward(), Vec3::X, 1e-5);
    // The transform is one step behind.
    near(yard.run(33).place(player), vec3(2.5, 11.0 - 11.0 * 0.25, 2.0), 0.1);
    let landings = yard.run(64).heard::<Landed>();
    assert!(landings.len() == 1 && (landings[0].speed - 22.0).abs() < 0.5, "{landings:?}");
    assert!(yard.place(player).y.abs() < 0.02);
}

#[test]
fn it_walks_and_jumps_alike_at_any_frame_rate() {
    for rate in [16, 64, 256] {
        let mut yard = Yard::with_level(FLOOR);
        let player = yard.spawn(Player::default());
        yard.frame_time(Duration::from_secs(1) / rate).run(rate as usize / 4);
        // 4 a second, less what it loses in getting there at 40.
        near(yard.hold("move", Vec2::Y).run(rate as usize).place(player), Vec3::NEG_Z * 3.8, 0.1);
        yard.hold("jump", Vec2::X);
        let highest = (0..rate).map(|_| yard.run(1).place(player).y).fold(0.0, f32::max);
        assert!((highest - 1.2).abs() < 0.07 && yard.place(player).y < 0.02, "{rate}: {highest}");
    }
}

#[test]
fn it_turns_its_front_to_where_it_walks_as_the_camera_sees_it() {
    let mut yard = Yard::with_level(FLOOR);
    let player = yard.spawn((Player::default(), Character::default().facing(Dir3::Z)));
    yard.spawn((
        View::default(),
        Transform::from_xyz(9.0, 9.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    yard.run(2).hold("move", Vec2::Y).run(64);
    assert!(yard.place(player).x < -3.0 && yard.place(player).z.abs() < 1e-3);
    near(yard.transform(player).rotation * Vec3::Z, Vec3::NEG_X, 1e-4);
}

#[test]
fn a_set_translation_moves_it_at_once_and_a_fall_out_of_the_level_brings_it_back() {
    let mut yard = Yard::with_level(&format!("{FLOOR} game {{ spawn_point 1 0 1 }}"));
    let player = yard.spawn(Player::default());
    yard.run(2).transform(player).translation = Vec3::X * 50.0;
    assert!(yard.run(30).place(player).x == 50.0 && yard.place(player).y < -1.0);
    near(yard.run(128).place(player), vec3(1.0, 0.0, 1.0), 0.02);
}

#[test]
fn it_rides_a_platform_up_along_and_down() {
    let mut yard =
        Yard::with_level("node \"lift\" { position 0 -0.5 0 scale 3 1 3 collider { cube.mesh } }");
    let (lift, rider) = (yard.named("lift"), yard.spawn(Character::default()));
    yard.run(4);
    for way in [Vec3::Y, Vec3::X, vec3(0.0, -2.0, 1.0)] {
        for _ in 0..64 {
            yard.run(1).transform(lift).translation += way * 3.0 / 64.0;
        }
        near(yard.run(4).place(rider), yard.place(lift) + Vec3::Y * 0.5, 0.1);
    }
}

#[test]
fn a_platform_carries_no_one_through_a_floor_and_a_further_level_moves_no_one() {
    let lift = "node \"lift\" { position 0 0.5 0 scale 3 1 3 collider { cube.mesh } }";
    let mut yard = Yard::with_level(&format!("{FLOOR} {lift} game {{ spawn_point 1 1 0 }}"));
    let (lift, rider) = (yard.named("lift"), yard.spawn(Player::default()));
    for _ in 0..8 {
        yard.run(1).transform(lift).translation.y -= 0.9;
    }
    yard.write("props.level", "");
    yard.spawn(Level::new("props.level"));
    assert!(yard.problems().is_empty());
    near(yard.run(30).place(rider), Vec3::X, 0.02);
}
