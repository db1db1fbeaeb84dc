use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::Deformation;

use super::puppet::*;

fn travelling(clip: &'static str, motion: RootMotion, speed: f32) -> Puppet {
    Puppet::new(|animator| {
        animator.play(clip).looped().set_speed(speed);
        animator.set_root_motion(motion);
    })
}

#[test]
fn root_motion_moves_the_entity_and_leaves_the_rest_in_the_pose_at_any_frame_rate() {
    for (frames, speed) in [(1, 1.0), (7, 1.0), (135, 1.0), (1, -1.0), (135, -1.0)] {
        let mut puppet = travelling("walk", RootMotion::new("root"), speed);
        let start =
            Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2)).with_scale(Vec3::splat(3.0));
        puppet.app.world_mut().entity_mut(puppet.entity).insert(start);
        puppet.run(2250, frames).expect_shift("root", Vec3::Z * (0.25 * speed).rem_euclid(1.0));
        close(puppet.transform().translation, Vec3::X * 3.0 * 2.0 * 2.25 * speed);
        assert!(
            !puppet.app.world().get::<Deformation>(puppet.entity).unwrap().written,
            "nobody sees it"
        );
    }
}

#[test]
fn turning_root_motion_follows_a_circle_across_loops() {
    for frames in [1, 7, 135] {
        let mut puppet = travelling("curve", RootMotion::new(0).with_turning(), 1.0);
        let turn = Quat::from_rotation_y(5.5 * FRAC_PI_2);
        puppet.run(5500, frames).expect_shift("root", Vec3::ZERO);
        close(puppet.transform().translation, Vec3::X + turn * Vec3::NEG_X);
        close(puppet.transform().rotation * Vec3::Z, turn * Vec3::Z);
        close(puppet.world("hand").translation(), puppet.transform() * vec3(2.0, 1.0, 0.0));
    }
}

#[test]
fn root_motion_is_blended_through_a_cross_fade() {
    for frames in [1, 3, 60] {
        let mut puppet = travelling("walk", RootMotion::new("root"), 1.0);
        puppet.animator().cross_fade("long", 0.5);
        // For the half second of the fade, each clip covers half of its way.
        close(puppet.run(1000, frames).transform().translation, vec3(0.25 + 0.5, 0.0, 0.5));
    }
}

#[test]
fn a_game_can_take_the_root_motion_itself_height_included() {
    let mut motion = RootMotion::new("root").with_vertical();
    motion.moves_entity = false;
    let mut puppet = travelling("walk", motion, 1.0);
    close(
        puppet.run(500, 2).expect_shift("root", Vec3::ZERO).animator().root_step().translation,
        vec3(0.0, 0.25, 0.5),
    );
    assert_eq!(puppet.transform(), Transform::IDENTITY);
}

#[test]
fn a_socket_is_on_its_bone_in_the_same_frame_and_carries_its_children() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slide"));
    let (world, entity) = (puppet.app.world_mut(), puppet.entity);
    world.entity_mut(entity).insert(Transform::from_xyz(0.0, 0.0, 10.0));
    let socket = world
        .spawn((
            Socket::new("hand").with_offset(Transform::from_xyz(0.0, 0.0, 0.5)),
            ChildOf(entity),
        ))
        .id();
    let tip = world.spawn((Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(socket))).id();
    let at =
        |puppet: &mut Puppet| puppet.app.world().get::<GlobalTransform>(tip).unwrap().translation();
    // Each of the four bones on the way has slid.
    close(at(puppet.run(250, 1)), vec3(2.0 + 4.0 * 0.25 + 1.0, 1.5, 10.0));
    puppet.app.world_mut().entity_mut(entity).remove::<Animator>();
    close(at(puppet.run(0, 1)), vec3(3.0, 1.5, 10.0));
}

#[test]
fn a_bone_can_be_overridden_in_part_and_released() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("lift"));
    let change = BoneTransform { translation: Vec3::X, ..default() };
    puppet.animator().control("elbow", BoneControl::set(change).with_weight(0.25));
    puppet
        .run(0, 1)
        .expect_shift("elbow", vec3(0.25, 0.0, 1.5))
        .expect_shift("hand", Vec3::Z * 2.0);
    puppet.animator().release("elbow");
    puppet.run(0, 1).expect_shift("elbow", Vec3::Z * 2.0);
}

#[test]
fn ik_reaches_and_aims_at_points_in_the_world_wherever_the_character_is() {
    let (target, pole, seen) = (vec3(5.0, 1.0, 1.0), vec3(5.0, 9.0, 0.5), vec3(-3.0, 4.0, 2.0));
    let mut puppet = Puppet::new(|animator| {
        animator.control("hand", BoneControl::reach(target, Some(pole)));
        animator.control("leg", BoneControl::aim(Vec3::Z, seen));
    });
    let place = Transform::from_xyz(5.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(2.0));
    puppet.app.world_mut().entity_mut(puppet.entity).insert(place);
    close(puppet.run(0, 1).world("hand").translation(), target);
    // Two bones of length 1 over a gap of 1 are an equilateral triangle.
    close(puppet.world("elbow").translation(), vec3(5.0, 1.0 + 0.75_f32.sqrt(), 0.5));
    let leg = puppet.world("leg");
    close(*leg.back(), (seen - leg.translation()).normalize());
}

#[test]
fn a_character_lists_its_clips_and_bones() {
    let (clips, names) = Puppet::new(|_| {}).bones(|bones, entity| {
        (
            format!("{:?}", bones.clips(entity).take(2).collect::<Vec<_>>()),
            bones.names(entity).collect::<Vec<_>>().join(" "),
        )
    });
    assert_eq!(
        (&*clips, &*names),
        (r#"[("slide", 1.0), ("long", 2.0)]"#, "root shoulder elbow hand leg")
    );
}

#[test]
fn root_motion_counts_a_fading_state_only_while_it_lasts() {
    for frames in [1, 3, 100] {
        let mut puppet = travelling("walk", RootMotion::new("root"), 1.0);
        puppet.animator().fade_out("walk", 0.1);
        close(puppet.run(1000, frames).transform().translation, Vec3::Z * 0.2);

        let mut puppet = travelling("slide", RootMotion::new("root").with_turning(), 1.0);
        puppet.animator().cross_fade("curve", 0.01);
        close(
            puppet.run(1000, frames).transform().rotation * Vec3::Z,
            Quat::from_rotation_y(0.995 * FRAC_PI_2) * Vec3::Z,
        );
    }
}
